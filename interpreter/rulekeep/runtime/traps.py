"""Finds places that no answer leads out of."""

from __future__ import annotations

from collections.abc import Callable, Sized
from random import Random

from rulekeep.runtime.events import Menu
from rulekeep.runtime.restore_points import RestorePoint
from rulekeep.runtime.run import Run, Stop, play
from rulekeep_dsl.codes import Code

_MOST_ANSWERS = 150
_MOST_STATES = 30
_MOST_NUMBERS = 10


def refuse_trap(run: Run, answer: Callable[[str], None], log: Sized) -> None:
    """Plays on, and fails if every answer leads round among a few states with no die rolled.

    `log` grows by one for each answer and each die. From one place the walk is always the same,
    so that a script meets the trap that a bot met.
    """
    play(run, _Walker(log), answer)


class _Walker:
    """A player who tries each answer in each state, until something new comes of one."""

    def __init__(self, log: Sized) -> None:
        self._log, self._start = log, len(log)
        self._random = Random(0)
        self._asked = 0
        self._states: list[object] = []
        self._untried: list[list[str]] = []

    def choose(self, run: Run) -> str:
        pause, has_rolled = run.pause, len(self._log) > self._start + self._asked
        if self._asked >= _MOST_ANSWERS or has_rolled or not pause:
            raise Stop
        if not (answers := _every_answer(pause.menu)):
            raise Stop
        self._asked += 1
        held = run.held()
        state = pause.chain, held, RestorePoint(pause.host.machine, held).content()
        if state not in self._states:
            self._states.append(state)
            self._untried.append(list(answers))
        if len(self._states) > _MOST_STATES:
            raise Stop
        if not any(self._untried):
            message = f"whatever the answer to `{pause.question}`, the game only goes round"
            raise pause.error(message, Code.DEAD_END)
        left = self._untried[self._states.index(state)]
        return left.pop() if left else self._random.choice(answers)


def _every_answer(menu: Menu) -> list[str] | None:
    """Their ids, or None if there are too many to try."""
    if menu.longest_text or menu.several:
        return None
    answers = [option.id for option in menu.allowed]
    for span in menu.numbers:
        if span.most is None or span.most - span.least > _MOST_NUMBERS:
            return None
        answers += map(str, range(span.least, span.most + 1))
    return answers
