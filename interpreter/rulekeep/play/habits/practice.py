"""Plays a course's expression by any lesson, on dice that nothing else uses."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from math import inf
from random import Random
from typing import NamedTuple

from rulekeep.play.habits.habit import Key, Lesson
from rulekeep.play.habits.policy import HabitPolicy, Watch
from rulekeep.runtime.errors import RuleError
from rulekeep.simulate.sampler import Sampler
from rulekeep_dsl.typed.symbols import Entry, Variable
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import BOOL

_QUESTIONS_NOTED = 1_500
_RUNS_NOTED = range(3, 200)
_RUNS_TO_SET_UP = 8
"""About what it costs to give a lesson, or to read a run's notes."""
_SCORES = {"true": 1, "false": 0}


class Decision(NamedTuple):
    """A question as it was asked. `since_roll` is 1 for the first after a roll."""

    question: int
    since_roll: int
    features: tuple[int, ...]
    options: tuple[Key, ...]
    answer: Key | tuple[Key, ...]


class Noted(NamedTuple):
    """One run. `is_goal_met` is None unless the expression calls a rule that has a goal."""

    decisions: list[Decision]
    result: str
    is_goal_met: bool | None


class Practice:
    """The practice of one policy, while any other plays by the `rivals` settings.

    `spent` counts its runs. Two that have one seed are given the same dice in the same order.
    """

    def __init__(
        self,
        policy: HabitPolicy,
        rivals: Mapping[Variable, Value],
        goal_met: Variable,
        sampler: Sampler,
        seed: str,
    ) -> None:
        self.policy = policy
        self._rivals = rivals
        self.random = Random(f"practice {seed}")
        self.is_chance = sampler.job.roots[0].result is BOOL
        self.spent = 0
        self._goal_met, self._sampler = goal_met, sampler
        self._seed = self.random.getrandbits(63)
        self._next = 0
        sampler.expect(inf)

    def fresh_dice(self, runs: int) -> range:
        self._next += runs
        return range(self._next - runs, self._next)

    def results(self, lesson: Lesson, numbers: range) -> list[int]:
        """Raises `RuleError` if a run fails. It is given in full only for the game's own policy."""
        self.spent += len(numbers) + _RUNS_TO_SET_UP
        self._sampler.give({**self._rivals, **self.policy.settings(lesson)})
        found, *_ = self._sampler.sample(self._seed, numbers, explains=not lesson.habits)
        return list(map(_SCORES.__getitem__ if self.is_chance else int, found))

    def survey(self, lesson: Lesson, watch: Watch = Watch.NOTES, times: int = 1) -> list[Noted]:
        """Enough runs to show what is commonly asked. It always takes the same dice.

        A run that fails is left out, and a few of those end the survey.
        """
        self._sampler.give({**self._rivals, **self.policy.settings(lesson, watch)})
        found: list[Noted] = []
        wanted, questions = (self.policy.notes, self._goal_met), 0
        for number in range(times * _RUNS_NOTED.stop):
            self.spent += _RUNS_TO_SET_UP
            with suppress(RuleError):
                (result, *_), (notes, met) = self._sampler.inspect(self._seed + 1, number, wanted)
                verdict = None if met is None else bool(met)
                found.append(Noted(list(map(Decision._make, notes)), result, verdict))
                questions += len(notes)
            is_enough = questions >= times * _QUESTIONS_NOTED and len(found) >= _RUNS_NOTED.start
            if is_enough or number + 1 - len(found) >= _RUNS_NOTED.start:
                break
        return found

    def entries_in(self, run: Noted) -> tuple[set[Entry], set[Entry]]:
        """Those that were offered, and those that were taken. Copies do not count."""
        offered: set[Entry] = set()
        taken: set[Entry] = set()
        for number, _, _, options, answer in run.decisions:
            keys = self.policy.keys[number]
            answers = answer if isinstance(answer, tuple) else (answer,)
            for found, among in (offered, options), (taken, answers):
                own = (key for key in among if isinstance(key, int) and key > 0)
                found.update(filter(None, map(keys.entry, own)))
        return offered, taken
