"""Finds places that no answer leads out of."""

from __future__ import annotations

from collections.abc import Callable, Sized
from random import Random

from rulekeep.runtime.events import Menu
from rulekeep.runtime.run import Run
from rulekeep.runtime.snapshots import Snapshot
from rulekeep_dsl.codes import Code

_MOST_ANSWERS = 150
_MOST_STATES = 30
_MOST_NUMBERS = 10


def refuse_trap(run: Run, answer: Callable[[str], None], log: Sized) -> None:
    """Plays on, and fails if every answer leads round among a few states with no die rolled.

    `log` grows by one for each answer and each die. From one place the walk is always the same,
    so that a script meets the trap that a bot met.
    """
    start, random = len(log), Random(0)
    states: list[object] = []
    untried: list[list[str]] = []
    for asked in range(_MOST_ANSWERS):
        pause, has_rolled = run.pause, len(log) > start + asked
        if not pause or has_rolled or not (answers := _every_answer(pause.menu)):
            return
        held = run.held()
        state = pause.chain, held, Snapshot(pause.host.machine, held).content()
        if state not in states:
            states.append(state)
            untried.append(list(answers))
        if len(states) > _MOST_STATES:
            return
        if not any(untried):
            message = f"whatever the answer to `{pause.question}`, the game only goes round"
            raise pause.error(message, Code.DEAD_END)
        left = untried[states.index(state)]
        answer(left.pop() if left else random.choice(answers))


def _every_answer(menu: Menu) -> list[str] | None:
    """Their ids, or None if there are too many to try."""
    if menu.longest_text:
        return None
    answers = [option.id for option in menu.allowed]
    for span in menu.numbers:
        if span.most is None or span.most - span.least > _MOST_NUMBERS:
            return None
        answers += map(str, range(span.least, span.most + 1))
    return answers
