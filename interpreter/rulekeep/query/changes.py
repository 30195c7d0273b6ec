"""How each chance moves between two findings, and what a limit on that makes of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import TypeVar

from rulekeep.chance import intervals
from rulekeep.chance.distribution import Distribution
from rulekeep.chance.intervals import Interval
from rulekeep.query.findings import Findings, Outcome, Quantity, in_order, outcome_called, ranked


@dataclass(frozen=True, slots=True)
class Change:
    """How a chance or a mean moves. The true change lies in `interval`, as in `Distribution`."""

    before: Fraction
    after: Fraction
    interval: Interval

    @property
    def amount(self) -> Fraction:
        return self.after - self.before


_Change = TypeVar("_Change", bound=Change)


@dataclass(frozen=True, slots=True)
class ChanceChange(Change):
    """The change in the chance of `value`, or for a tail in that of `value` or a later one.

    With no value, the chance is that of any one value that was found on neither side.
    """

    title: str
    value: Outcome | None
    is_tail: bool


@dataclass(frozen=True)
class Shift:
    """One expression's odds on both sides.

    If they are sampled, each run was made on both with the same dice, and `joint` counts the runs
    by the two ids that they gave.
    """

    before: Quantity
    after: Quantity
    joint: Mapping[tuple[str, str], int]

    @cached_property
    def values(self) -> dict[Outcome, ChanceChange]:
        """The change in the chance of each value."""
        old, new = self.before.odds, self.after.odds
        differing: Counter[Outcome] = Counter()
        for (first, second), count in self._pairs.items():
            if first != second:
                differing.update({first: count, second: count})
        return {
            value: self._change(value, old.chance(value), new.chance(value), differing[value])
            for value in in_order({**old.chances, **new.chances}, self.after.type)
        }

    @cached_property
    def tails(self) -> dict[Outcome, ChanceChange]:
        """The change in the chance of each number or member of an enum, or a later one."""
        order = ranked(self.values, self.after.type)
        ranks = {value: rank for rank, value in enumerate(order)}
        # A run is in a tail on just one side if the tail starts between its two values.
        steps = [0] * (len(order) + 1)
        for pair, count in self._pairs.items():
            lower, higher = sorted(ranks.get(value, -1) for value in pair)
            steps[lower + 1] += count
            steps[higher + 1] -= count
        old, new = self.before.odds.tails(order), self.after.odds.tails(order)
        return {
            value: self._change(value, was, now, differing, is_tail=True)
            for value, was, now, differing in zip(order, old, new, accumulate(steps), strict=False)
        }

    @property
    def changes(self) -> list[ChanceChange]:
        unseen = self._change(None, Fraction(0), Fraction(0), 0)
        return [*self.values.values(), *self.tails.values(), unseen]

    @property
    def differences(self) -> Distribution[int]:
        """For sampled numbers, how much each run's value went up by."""
        counts: Counter[int] = Counter()
        for (first, second), count in self._pairs.items():
            counts[int(second) - int(first)] += count
        return Distribution.of_counts(counts)

    @cached_property
    def _pairs(self) -> dict[tuple[Outcome, Outcome], int]:
        old, new = self.before.type, self.after.type
        return {
            (outcome_called(first, old), outcome_called(second, new)): count
            for (first, second), count in self.joint.items()
        }

    def _change(
        self,
        value: Outcome | None,
        was: Fraction,
        now: Fraction,
        differing: int,
        *,
        is_tail: bool = False,
    ) -> ChanceChange:
        """`differing` is the number of runs in which the thing happened on just one side."""
        old, new = self.before.odds, self.after.odds
        if new.runs:
            gained = (differing + int((now - was) * new.runs)) // 2
            interval = intervals.of_paired_change(gained, differing - gained, new.runs)
        else:
            interval = Interval(now - was - old.unresolved, now - was + new.unresolved)
        return ChanceChange(was, now, interval, self.after.title, value, is_tail)


class Verdict(Enum):
    """What a limit makes of a change. Its value is whether the limit is exceeded, if known."""

    WITHIN = False
    EXCEEDED = True
    UNDECIDED = None


@dataclass(frozen=True)
class Comparison:
    """What was found before a change and after it, with a shift for each expression."""

    before: Findings
    after: Findings
    shifts: Sequence[Shift]

    @classmethod
    def of(
        cls, before: Findings, after: Findings, joint: Sequence[Mapping[tuple[str, str], int]] = ()
    ) -> Comparison:
        counts = joint or [{} for _ in after.quantities]
        return cls(before, after, list(map(Shift, before.quantities, after.quantities, counts)))

    @property
    def runs(self) -> int | None:
        return self.after.result.odds.runs

    @property
    def unresolved(self) -> Fraction:
        return max(self.before.unresolved, self.after.unresolved)

    @property
    def is_exact(self) -> bool:
        return not self.runs and not self.unresolved

    @cached_property
    def changes(self) -> list[ChanceChange]:
        """Every change, the largest first."""
        every = (change for shift in self.shifts for change in shift.changes)
        return sorted(every, key=lambda change: -abs(change.amount))


def judge(changes: Sequence[_Change], limit: Fraction) -> tuple[Verdict, _Change]:
    """Whether every change is shown to be within the limit, and the change that decides it."""
    for change in changes:
        if change.interval.is_outside(-limit, limit):
            return Verdict.EXCEEDED, change
    for change in changes:
        if not change.interval.is_within(-limit, limit):
            return Verdict.UNDECIDED, change
    return Verdict.WITHIN, changes[0]
