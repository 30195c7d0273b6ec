"""Habits as plain data, which can be compared, and sent to another process."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

Key = int | str
"""Stands for an option, or for something that a question shows."""

NONE = -(10**17)
"""The key of `none`. It is below every number that a condition names."""
NO_LEAST, NO_MOST = NONE + 1, 10**17
MOST_STEPS = 3


class How(IntEnum):
    """How a step finds its option, among those that are allowed."""

    VALUE = 0
    """The key stands for one value, so no menu need be listed."""
    FIRST = 1
    """The first that has the key. Copies of one entry share theirs."""
    LAST = 2
    PLACE = 3
    """The key is a place in the menu, from 1; or 0 for the last."""
    WITH = 4
    """Of several options, as many as may be taken that have the key."""
    WITHOUT = 5


class Step(NamedTuple):
    """An answer to the question of this number."""

    question: int
    how: How
    key: Key


class Condition(NamedTuple):
    """The question's feature of this number has a key from `low` to `high`."""

    feature: int
    low: int
    high: int


class Habit(NamedTuple):
    """The conditions are on the first step's question. Later steps are the way through submenus."""

    conditions: tuple[Condition, ...]
    steps: tuple[Step, ...]

    @property
    def question(self) -> int:
        return self.steps[0].question

    def hides(self, later: Habit) -> bool:
        """Whether the later one could never be followed."""
        return self.steps == later.steps and all(
            any(f == feature and low <= a and b <= high for f, a, b in later.conditions)
            for feature, low, high in self.conditions
        )


@dataclass(frozen=True)
class Lesson:
    """What has been learnt. The first habit that fits a question, and is on offer, answers it.

    Habits could go round a menu, or put off the end, for ever. So they are set aside after more
    questions than `patience` with no roll, and for good after `longest` questions in a run.
    """

    habits: tuple[Habit, ...] = ()
    patience: int = 0
    longest: int = 0

    def led_by(self, habits: tuple[Habit, ...]) -> Lesson:
        return self.with_habits((*habits, *self.habits))

    def with_habits(self, habits: tuple[Habit, ...]) -> Lesson:
        kept = [
            habit
            for place, habit in enumerate(habits)
            if not any(earlier.hides(habit) for earlier in habits[:place])
        ]
        return replace(self, habits=tuple(kept))
