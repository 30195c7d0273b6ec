"""Reads a line such as `knife 1 d6` as the answers to several questions of one turn."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from rulekeep.hosts.terminal import replies
from rulekeep.languages import Language
from rulekeep.play.questions import Option, Question
from rulekeep.play.turns import Turn, Turns
from rulekeep.runtime.phrases import Joined, phrase
from rulekeep.runtime.run import BadAnswer

_LONGEST_NAME = 5
_MOST_OPENINGS = 12


def steps_in(
    turns: Turns, question: Question, words: Sequence[str], language: Language
) -> list[Option] | None:
    """None if the first word answers nothing. Nothing is given to the game itself.

    If the words do not fit as they stand, they may all belong under one of this menu's options,
    such as one that starts a queue.
    """
    refusal: BadAnswer | None = None
    openings = (option.id for option in question.allowed[::-1][:_MOST_OPENINGS])
    readings = [(None, each) for each in _without_ones(words)]
    for opening, reading in (*readings, *((opening, words) for opening in openings)):
        if (turn := turns.begin()) is None:
            break
        if opening:
            turn.answer(opening)
        try:
            if _takes(turn, reading, language):
                return turn.steps
        except BadAnswer as mistake:
            if not (opening or refusal):
                refusal = mistake
    if refusal:
        raise refusal
    return None


def _without_ones(words: Sequence[str]) -> list[Sequence[str]]:
    """A game does not ask what has only one answer, so a `1` may have no question."""
    places = (at for at, word in enumerate(words) if at and word == "1")
    return [words, *([*words[:at], *words[at + 1 :]] for at in places)]


def _takes(turn: Turn, words: Sequence[str], language: Language) -> bool:
    """A question that the next word does not answer is passed by, unless it is the first."""
    left = words
    while left and turn.pause:
        question = language.within(turn.question)
        id_, used = _longest_answer(question, left)
        if id_ is None and left is words:
            return False
        ending = None if question.several else turn.pause.menu.offering(None)
        if (id_ := id_ or (ending.id if ending else question.default)) is None:
            raise replies.not_understood(question, left[0], ())
        turn.answer(id_)
        left = left[used:]
    if left and left is not words:
        done = Joined([step.label for step in turn.steps], ", ")
        raise BadAnswer(
            phrase(
                "`{typed}` is left over after {answers}. Nothing is done.",
                typed=" ".join(left)[:40],
                answers=done,
            )
        )
    return not left


def _longest_answer(question: Question, words: Sequence[str]) -> tuple[str | None, int]:
    if question.longest_text or question.several:
        return None, 0
    for used in range(min(len(words), _LONGEST_NAME), 1, -1):
        with suppress(BadAnswer):
            if id_ := replies.answer_to(question, " ".join(words[:used])):
                return id_, used
    id_ = replies.answer_to(question, words[0])
    return id_, int(id_ is not None)
