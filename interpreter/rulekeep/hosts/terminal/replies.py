"""Reads what a player types as an answer: by number, name or prefix, in any case."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from rulekeep.play.questions import Option, Question
from rulekeep.play.spelling import folded
from rulekeep.runtime import several
from rulekeep.runtime.run import BadAnswer, number_in
from rulekeep_dsl.diagnostics import either, suggest


def keys_of(question: Question) -> list[str]:
    """The number that picks each option. Where answers are numbers, one never means another."""
    if question.is_numeric and question.several:
        return [option.id.partition("_")[0] for option in question.options]  # A copy is `7_2`.
    if question.is_numeric:
        return ["" if number_in(option.id) is None else option.id for option in question.options]
    return [str(place) for place in range(1, len(question.options) + 1)]


def _names(option: Option) -> tuple[str, str]:
    return folded(option.label), folded(option.id)


def exact_answer(question: Question, typed: str) -> str | None:
    """The id that Enter, a number or a whole name stands for."""
    if not typed:
        allowed = [option.id for option in question.allowed]
        if question.default is None and (question.numbers or len(allowed) != 1):
            raise BadAnswer(f"There is no default here. {_advice(question)}")
        return allowed[0] if question.default is None else question.default
    if question.longest_text and not (question.options and typed in keys_of(question)):
        return _matching(question, typed, str.__eq__)
    if (number := number_in(typed)) is not None:
        keyed = zip(keys_of(question), question.options, strict=True)
        if id_ := _the_one([option for key, option in keyed if key == str(number)][:1], typed):
            return id_
        if any(number in span for span in question.numbers):
            return str(number)
        raise BadAnswer(f"{number} is not on offer. {_advice(question)}")
    if option := question.option(typed):
        return _the_one([option], typed)
    return _matching(question, typed, str.__eq__)


def partial_answer(question: Question, typed: str) -> str | None:
    """The id of the option that starts this way, or else has a word that does."""
    return _matching(question, typed, str.startswith) or _matching(
        question, typed, lambda name, start: f" {start}" in name
    )


def answer_to(question: Question, typed: str) -> str | None:
    return exact_answer(question, typed) or partial_answer(question, typed)


def several_answer(question: Question, typed: str) -> str | None:
    """The id of the options that a line lists, with commas or spaces between them.

    None if it does not begin with one. A name is typed once for each copy that is wanted.
    """
    limits = question.several
    assert limits is not None
    if not typed:
        if question.default is None:
            raise BadAnswer(f"There is no default here. {_advice(question)}")
        return question.default
    if (ids := _listed(question, typed)) is None:
        return None
    if len(ids) not in limits:
        raise BadAnswer(f"Choose {limits.as_count}, not {len(ids)}.")
    return several.id_of(ids)


def _listed(question: Question, typed: str) -> list[str] | None:
    wholes: dict[str, list[str]] = {"none": [], "all": [option.id for option in question.allowed]}
    if folded(typed) in wholes and not _matching(question, typed, str.__eq__):
        return wholes[folded(typed)]
    ids: list[str] = []
    parts = [typed] if _is_label(question, typed) else typed.split(",")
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
        raise BadAnswer(f"{typed} is not on offer. {_advice(question)}")
    if not copies:
        by_label = {option.label: option for option in (*question.options, *question.allowed)}
        if (id_ := answer_to(replace(question, options=(*by_label.values(),)), typed)) is None:
            return None
        label = next(each.label for each in question.options if each.id == id_)
        copies = [each for each in question.options if each.label == label]
    left = [option for option in copies if option.id not in taken]
    if not left:
        raise BadAnswer(f"{copies[0].label} is named more often than it is offered.")
    return _the_one([option for option in left if option.refusal is None][:1] or left, typed)


def how_to_choose(question: Question) -> str:
    """How to answer a question that takes several options."""
    limits = question.several
    assert limits is not None
    words = ["`none`"] if 0 in limits else []
    words += ["`all`"] if len(question.allowed) in limits and question.allowed else []
    whole = f", or type {either(words)}" if words else ""
    return f"Choose {limits.as_count}, with spaces between{whole}."


def not_understood(question: Question, typed: str, commands: Sequence[str]) -> BadAnswer:
    near = suggest(typed, [*(option.label for option in question.options), *commands])
    advice = near[0].upper() + near[1:] if near.endswith("?") else _advice(question)
    return BadAnswer(f"`{typed[:40]}` is not an answer here. {advice}")


def _matching(question: Question, typed: str, test: Callable[[str, str], bool]) -> str | None:
    wanted = folded(typed)
    found = [
        option
        for option in question.options
        if wanted and any(test(name, wanted) for name in _names(option))
    ]
    return _the_one(found, typed)


def _the_one(found: Sequence[Option], typed: str) -> str | None:
    match [option for option in found if option.refusal is None]:
        case [only]:
            return only.id
        case [] if found:
            raise BadAnswer(f"{found[0].label} cannot be chosen: {found[0].refusal}")
        case []:
            return None
        case several:
            labels = either(option.label for option in several)
            raise BadAnswer(f"`{typed}` could be {labels}. Type more of it, or its number.")


def _advice(question: Question) -> str:
    if question.several:
        return how_to_choose(question)
    ways = [str(span) for span in question.numbers]
    if question.longest_text:
        return "Type your answer, or `/help`."
    if question.options:
        ways.append("a name from the list" if ways else "a number or a name from the list")
    return f"Type {either(ways)}, or `help`."
