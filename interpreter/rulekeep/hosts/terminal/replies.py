"""Reads what a player types as an answer: by number, name or prefix, in any case.

A question comes here already told in the player's language.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product

from rulekeep.hosts.terminal.words import ALL, HELP, NONE, called
from rulekeep.languages import Language
from rulekeep.play.listener import DieWanted
from rulekeep.play.questions import Option, Question
from rulekeep.play.spelling import folded, is_unspaced, spellings
from rulekeep.play.subjects import ambiguity
from rulekeep.runtime import several
from rulekeep.runtime.phrases import any_of, phrase, sentences, together
from rulekeep.runtime.run import BadAnswer, number_in, refusal_of
from rulekeep_dsl.diagnostics import nearest

COMMA = re.compile("[,\u060c\u3001\uff0c]")


def keys_of(question: Question) -> list[str]:
    """The number that picks each option. Where answers are numbers, one never means another."""
    if question.is_numeric and question.several:
        return [option.id.partition("_")[0] for option in question.options]  # A copy is `7_2`.
    if question.is_numeric:
        return ["" if number_in(option.id) is None else option.id for option in question.options]
    return [str(place) for place in range(1, len(question.options) + 1)]


def _labels(option: Option) -> Sequence[str]:
    """An id that is a part of its label is one more name that the player can see."""
    names = spellings(option.label)
    return [*names, *(id_ for id_ in _ids(option) if f" {id_} " in f" {names[0]} ")]


def _ids(option: Option) -> Sequence[str]:
    return [folded(option.id)]


def exact_answer(question: Question, typed: str) -> str | None:
    """The id that Enter, a number or a whole name stands for."""
    if not typed:
        allowed = [option.id for option in question.allowed]
        if question.default is None and (question.numbers or len(allowed) != 1):
            raise _no_default(question)
        return allowed[0] if question.default is None else question.default
    if question.longest_text and not (question.options and typed in keys_of(question)):
        return _whole(question, typed)
    if (number := number_in(typed)) is not None:
        keyed = zip(keys_of(question), question.options, strict=True)
        if id_ := _the_one([option for key, option in keyed if key == str(number)][:1], typed):
            return id_
        if any(number in span for span in question.numbers):
            return str(number)
        raise _not_on_offer(question, str(number))
    if (option := question.option(typed)) and not _is_label_of_another(question, typed, option):
        return _the_one([option], typed)
    return _whole(question, typed)


def _is_label_of_another(question: Question, typed: str, option: Option) -> bool:
    """A translated name may happen to be some other option's id."""
    named = [each for each in question.allowed if folded(typed) in _labels(each)]
    return bool(named) and folded(typed) not in _labels(option)


def _whole(question: Question, typed: str) -> str | None:
    """Accents count only where they tell two names apart."""
    same = [each for each in question.allowed if each.label.casefold() == typed.casefold()]
    return same[0].id if len(same) == 1 else _matching(question, typed, str.__eq__)


def partial_answer(question: Question, typed: str) -> str | None:
    """The id of the option that starts this way, or else has a word that does."""
    return _matching(question, typed, str.startswith, _has_word)


def _has_word(name: str, start: str) -> bool:
    return (start if is_unspaced(start) else f" {start}") in name


def face_called(wanted: DieWanted, typed: str, language: Language) -> str:
    """The id of the symbols that have these names, in any order; or else what was typed."""

    def symbols(face: str) -> list[str]:
        return sorted(map(folded, face.split("+")))

    faces = wanted.faces if wanted.die.symbols else {}
    return next((id_ for id_ in faces if symbols(language(faces[id_])) == symbols(typed)), typed)


def answer_to(question: Question, typed: str) -> str | None:
    return exact_answer(question, typed) or partial_answer(question, typed)


def several_answer(question: Question, typed: str, language: Language) -> str | None:
    """The id of the options that a line lists, with commas or spaces between them.

    None if it does not begin with one. A name is typed once for each copy that is wanted.
    """
    limits = question.several
    assert limits is not None
    if not typed:
        if question.default is None:
            raise _no_default(question)
        return question.default
    if (ids := _listed(question, typed, language)) is None:
        return None
    if len(ids) not in limits:
        raise BadAnswer(
            phrase("Choose {how_many}, not {number}.", how_many=limits.as_count, number=len(ids))
        )
    return several.id_of(ids)


def _listed(question: Question, typed: str, language: Language) -> list[str] | None:
    if (word := called(typed, [NONE, ALL], language)) and not _whole(question, typed):
        return [option.id for option in question.allowed] if word == ALL else []
    ids: list[str] = []
    parts = [typed] if _is_label(question, typed) else COMMA.split(typed)
    for words in map(str.split, parts):
        while words:
            ends = (end for end in range(len(words), 1, -1) if _starts_name(question, words[:end]))
            name = " ".join(words[: (end := next(ends, 1))])
            if (id_ := _next_copy(question, name, ids)) is None:
                if ids:
                    raise not_understood(question, name, ())
                return None
            ids.append(id_)
            del words[:end]
    return ids or None


def _is_label(question: Question, typed: str) -> bool:
    return any(typed.casefold() == option.label.casefold() for option in question.options)


def _starts_name(question: Question, words: Sequence[str]) -> bool:
    start = folded(" ".join(words))
    are_keys = all(word in keys_of(question) for word in words)
    return not are_keys and any(folded(each.label).startswith(start) for each in question.options)


def _next_copy(question: Question, typed: str, taken: Sequence[str]) -> str | None:
    """The id of the first option of this name or number that is not yet taken."""
    keyed = zip(keys_of(question), question.options, strict=True)
    copies = [option for key, option in keyed if key == str(number_in(typed))]
    if not copies and number_in(typed) is not None:
        raise _not_on_offer(question, typed)
    if not copies:
        by_label = {option.label: option for option in (*question.options, *question.allowed)}
        if (id_ := answer_to(replace(question, options=(*by_label.values(),)), typed)) is None:
            return None
        label = next(each.label for each in question.options if each.id == id_)
        copies = [each for each in question.options if each.label == label]
    left = [option for option in copies if option.id not in taken]
    if not left:
        raise BadAnswer(
            phrase("{option} is named more often than it is offered.", option=copies[0].label)
        )
    return _the_one([option for option in left if option.refusal is None][:1] or left, typed)


def how_to_choose(question: Question) -> str:
    """How to answer a question that takes several options."""
    limits = question.several
    assert limits is not None
    words = [NONE] if 0 in limits else []
    words += [ALL] if len(question.allowed) in limits and question.allowed else []
    if not words:
        # For translators: {how_many} is a number of options, such as "2", "1 to 3" or "up to 3".
        return phrase("Choose {how_many}, with spaces between.", how_many=limits.as_count)
    return phrase(
        "Choose {how_many}, with spaces between, or type {words}.",
        how_many=limits.as_count,
        words=any_of(together("`", word, "`") for word in words),
    )


def not_understood(question: Question, typed: str, commands: Sequence[str]) -> BadAnswer:
    near = nearest(typed, [*(option.label for option in question.options), *commands])
    is_slip = near and near.casefold() != typed.casefold()
    advice = phrase("Did you mean `{name}`?", name=near) if is_slip else _advice(question)
    return BadAnswer(
        sentences(phrase("`{typed}` is not an answer here.", typed=typed[:40]), advice)
    )


def _no_default(question: Question) -> BadAnswer:
    return BadAnswer(sentences(phrase("There is no default here."), _advice(question)))


def _not_on_offer(question: Question, number: str) -> BadAnswer:
    return BadAnswer(
        sentences(phrase("{number} is not on offer.", number=number), _advice(question))
    )


def _matching(question: Question, typed: str, *tests: Callable[[str, str], bool]) -> str | None:
    """The player sees names and not ids, so every test is first tried on the names."""
    wanted = folded(typed)
    for names, test in product((_labels, _ids), tests) if wanted else ():
        found = [
            each for each in question.options if any(test(name, wanted) for name in names(each))
        ]
        if found:
            return _the_one(found, typed)
    return None


def _the_one(found: Sequence[Option], typed: str) -> str | None:
    match [option for option in found if option.refusal is None]:
        case [only]:
            return only.id
        case [] if found:
            raise refusal_of(found[0].label, found[0].refusal or "")
        case []:
            return None
        case several:
            doubt = str(ambiguity(typed, (option.label for option in several)))
            raise BadAnswer(sentences(doubt, phrase("Type more of it, or its number.")))


def _advice(question: Question) -> str:
    if question.several:
        return how_to_choose(question)
    if question.longest_text:
        return phrase("Type your answer, or `/{help}`.", help=HELP)
    if not question.numbers:
        return phrase("Type a number or a name from the list, or `{help}`.", help=HELP)
    ways = [str(span) for span in question.numbers]
    ways += [phrase("a name from the list")] if question.options else []
    # For translators: {a_number} is as in "a number from 1 to 6 or a name from the list".
    return phrase("Type {a_number}, or `{help}`.", a_number=any_of(ways), help=HELP)
