"""The chances of some values, whether they were worked out or sampled."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import inf
from typing import Any, Generic, TypeVar

from rulekeep.chance import intervals, writing
from rulekeep.chance.intervals import UNBOUNDED, Interval
from rulekeep_dsl.source import Span

_Value = TypeVar("_Value")
_Other = TypeVar("_Other")

_WIDEST_MEAN = Fraction(1, 10**5)
"""Bounds that are closer than this pin a mean down, to the places that it is written to."""


@dataclass(frozen=True)
class Distribution(Generic[_Value]):
    """The chance of each value. None is 0, and with `unresolved` they add up to 1.

    If there are `runs`, the chances are shares of that many samples. If not they are exact, or
    too low by at most what is unresolved.
    """

    chances: Mapping[_Value, Fraction]
    unresolved: Fraction = Fraction(0)
    reason: str | None = None
    """Why some is unresolved: `tolerance`, `time`, `memory`, `endless` or `depth`."""
    crowded: Span | None = None
    """If time or memory ran out, the point of chance that led to the most states."""
    mean_bounds: Interval = UNBOUNDED
    """What has been shown of the mean, unresolved part included. Read `mean_interval`."""
    runs: int | None = None

    @staticmethod
    def of_counts(counts: Mapping[_Other, int]) -> Distribution[_Other]:
        """The distribution of a sample, from how many runs gave each value."""
        runs = sum(counts.values())
        shares = {value: Fraction(count, runs) for value, count in counts.items() if count}
        return Distribution(shares, runs=runs)

    @property
    def is_sampled(self) -> bool:
        return self.runs is not None

    @property
    def is_exact(self) -> bool:
        return not self.is_sampled and not self.unresolved

    def renamed(self, name: Callable[[_Value], _Other]) -> Distribution[_Other]:
        """The same odds under other names, which values may share. A number must keep its size."""
        chances: dict[_Other, Fraction] = {}
        for value, chance in self.chances.items():
            new = name(value)
            chances[new] = chances[new] + chance if new in chances else chance
        return replace(self, chances=chances)  # type: ignore[arg-type, return-value]

    def chance(self, value: _Value) -> Fraction:
        return self.chances.get(value, Fraction(0))

    def count(self, value: _Value) -> int:
        """How many of the runs gave this value."""
        return int(self.chance(value) * (self.runs or 0))

    @cached_property
    def at_least(self) -> dict[_Value, Fraction]:
        """The chance of each value or a later one, in the order that they stand in."""
        return dict(zip(self.chances, self.tails(list(self.chances)), strict=True))

    def tails(self, order: Sequence[_Value]) -> list[Fraction]:
        """For each of these values, the chance of it or one that comes after it among them."""
        return list(accumulate(map(self.chance, reversed(order))))[::-1]

    def interval(self, chance: Fraction) -> Interval:
        """Where the truth lies, given the chance found for a value, a tail or any other event.

        That is for certain if it was worked out, and in 95% of samples if it was sampled.
        """
        if self.runs is None:
            return Interval(chance, chance + self.unresolved)
        return intervals.of_share(chance, self.runs) if self.runs else Interval(0, 1)

    def percent(self, chance: Fraction, places: int = 2, *, trim: bool = False) -> str:
        """Writes the chance found for an event, claiming no more than has been shown."""
        if self.is_sampled and chance in (0, 1):
            return writing.all_or_no_runs(chance)
        if self.unresolved and not writing.is_settled(self.interval(chance), places):
            return writing.percent_bounds(self.interval(chance), places)
        return writing.percent(chance + self.unresolved / 2, places, trim=trim)

    @property
    def is_numeric(self) -> bool:
        """Whether it has values, and they are all numbers. True counts as 1, and false as 0."""
        return bool(self.chances) and all(isinstance(v, int | Fraction) for v in self.chances)

    @cached_property
    def mean(self) -> Fraction | None:
        """The exact mean, that of the sample, or one that its bounds pin down. Otherwise none."""
        if not self.is_numeric:
            return None
        found = self._moment(1)
        if not self.unresolved:
            return found
        low, high = self.mean_bounds
        if not self.mean_bounds.is_bounded or high - low > _WIDEST_MEAN:
            return None
        return Fraction(min(max(found / (1 - self.unresolved), low), high))

    @cached_property
    def mean_interval(self) -> Interval:
        """Where the true mean lies, as surely as `interval` has it. Either end may be infinite."""
        if self.unresolved:
            return self.mean_bounds
        if (mean := self.mean) is None:
            return UNBOUNDED
        if self.runs is None:
            return Interval(mean, mean)
        return intervals.of_mean(mean, self._moment(2, mean), self._moment(3, mean), self.runs)

    def mean_text(self, places: int = 4) -> str:
        """Writes what is known of the mean: `7`, `7.02 ± 0.05`, `6.9 to 7.3`, or nothing."""
        if self.mean is None:
            return writing.bounds(self.mean_interval, places) if self.is_numeric else ""
        if self.is_sampled:
            return writing.estimate(self.mean, self.mean_interval, places)
        low, high = self.mean_interval
        return (
            writing.decimal(self.mean, places) if low == high else writing.fixed(self.mean, places)
        )

    def with_rest_between(
        self, least: float | Fraction, most: float | Fraction
    ) -> Distribution[_Value]:
        """The same odds, knowing that what is unresolved averages from `least` to `most`."""
        found = self._moment(1)
        low = -inf if least == -inf else found + self.unresolved * Fraction(least)
        high = inf if most == inf else found + self.unresolved * Fraction(most)
        return replace(self, mean_bounds=Interval(low, high))

    def _moment(self, power: int, about: Fraction | int = 0) -> Fraction:
        numbers: Mapping[Any, Fraction] = self.chances
        terms = (chance * (number - about) ** power for number, chance in numbers.items())
        return sum(terms, Fraction(0))
