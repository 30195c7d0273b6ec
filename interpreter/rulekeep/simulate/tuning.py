"""Looks for values that bring a chance or a mean into a range."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product
from math import prod
from random import Random
from time import perf_counter
from typing import NamedTuple

from rulekeep.chance.distribution import Distribution
from rulekeep.chance.intervals import Interval

Point = tuple[int, ...]
"""The place of each value among those that it may take."""

_CONFIRMING = (5, 20, 80)
"""How many times the runs each round on fresh dice has. The later ones settle close calls."""
_MOST_SEARCHES = 3
_CLOSE_CALLS = 2
_FEW = 30
_WAVE = 4
_ENOUGH_FINDS = 8
_MOST_CORNERS = 16


class PassedOver(Exception):
    """A candidate cannot be measured, or is not allowed. The message says why."""


Measured = Distribution[int] | PassedOver
Measure = Callable[[Sequence[Point], range], Iterable[tuple[Point, Measured]]]
"""Makes the runs of some numbers at each of some points."""


class Target(NamedTuple):
    low: Fraction
    high: Fraction
    is_chance: bool

    @property
    def middle(self) -> Fraction:
        return (self.low + self.high) / 2


@dataclass(frozen=True)
class Candidate:
    """It is confirmed if its figures come from dice that had no part in choosing it."""

    point: Point
    value: Fraction
    interval: Interval
    runs: int
    is_confirmed: bool

    @property
    def widest(self) -> Interval:
        """Twice the interval, since a claim that nothing will do must hold for every candidate."""
        low, high = self.interval
        return Interval(2 * low - self.value, 2 * high - self.value)


class Tuner:
    """Tries every candidate on the same dice, so that they differ by less luck.

    That flatters the best of them, so each find is then confirmed on dice that were not yet used.
    """

    def __init__(
        self, lengths: Sequence[int], measure: Measure, target: Target, runs: int, seed: int
    ) -> None:
        self.size = prod(lengths)
        self.target = target
        self.seconds = 0.0
        """Spent on runs, and on changing the values between them."""
        self.measured: dict[Point, Candidate] = {}
        self.passed_over: dict[Point, str] = {}
        self._lengths = lengths
        self._measure = measure
        self._runs = runs
        self._seed = seed

    @property
    def tried(self) -> int:
        return len(self.measured) + len(self.passed_over)

    @property
    def ranked(self) -> list[Candidate]:
        """Nearest to the middle of the target first."""
        return sorted(self.measured.values(), key=lambda each: abs(each.value - self.target.middle))

    @property
    def found(self) -> list[Candidate]:
        """Those whose whole interval, on fresh dice, lies in the target."""
        return [each for each in self.ranked if self._is_found(each)]

    @property
    def undecided(self) -> list[Candidate]:
        """Those that have been shown neither to meet the target nor to miss it."""
        low, high, _ = self.target
        possible = (each for each in self.ranked if not each.widest.is_outside(low, high))
        return [each for each in possible if not self._is_found(each)]

    @property
    def is_out_of_reach(self) -> bool:
        """Whether some candidates can be played, and every one of those has been shown to miss."""
        return (
            bool(self.measured) and self.tried == self.size and not (self.found or self.undecided)
        )

    @property
    def either_side(self) -> list[Candidate]:
        """The nearest on each side of the target's middle; of those confirmed, if any are."""
        sides: dict[bool, Candidate] = {}
        for each in sorted(self.ranked, key=lambda each: not each.is_confirmed):
            sides.setdefault(each.value < self.target.middle, each)
        return list(sides.values())

    @property
    def shown(self) -> list[Candidate]:
        return self.found or self.either_side

    def tune(self, most: int) -> Iterator[Point]:
        """Yields each point once it has been tried, and again each time that it is confirmed.

        Points are measured in waves, which are the same however many workers share them.
        """
        first, *later = self._fresh_dice()
        for _ in range(_MOST_SEARCHES):
            self.measured = {at: each for at, each in self.measured.items() if each.is_confirmed}
            for wave in self._waves(most):
                yield from self._try(self._untried(wave)[: most - self.tried], range(self._runs))
                if self.tried >= most:
                    break
            rough = dict(self.measured)
            yield from self._confirm(first)
            if self.found or not self._has_drifted(rough):
                break
        for numbers in later:
            close_calls = [] if self.found else self.undecided[:_CLOSE_CALLS]
            yield from self._try([each.point for each in close_calls], numbers)

    def _confirm(self, numbers: range) -> Iterator[Point]:
        waiting = [each.point for each in self.undecided if not each.is_confirmed]
        while waiting and not self.found:
            yield from self._try(waiting[:_ENOUGH_FINDS], numbers)
            del waiting[:_ENOUGH_FINDS]
        sides = [] if self.found else self.either_side
        yield from self._try([each.point for each in sides if not each.is_confirmed], numbers)

    def _has_drifted(self, rough: dict[Point, Candidate]) -> bool:
        """Whether better play moved a figure as it was confirmed, so that the rest are stale."""
        return any(
            each.interval.is_outside(*rough[point].interval)
            for point, each in self.measured.items()
        )

    def _fresh_dice(self) -> Iterator[range]:
        """The numbers of the runs of each round, which no other round has."""
        start = self._runs
        for times in _CONFIRMING:
            yield range(start, start + times * self._runs)
            start += times * self._runs

    def _try(self, points: Sequence[Point], numbers: range) -> Iterator[Point]:
        start = perf_counter()
        for point, odds in self._measure(points, numbers) if points else ():
            if isinstance(odds, PassedOver):
                self.measured.pop(point, None)
                self.passed_over[point] = str(odds)
            else:
                assert odds.mean is not None
                interval = odds.interval(odds.mean) if self.target.is_chance else odds.mean_interval
                is_fresh = numbers.start >= self._runs
                self.measured[point] = Candidate(point, odds.mean, interval, len(numbers), is_fresh)
            self.seconds += perf_counter() - start
            yield point
            start = perf_counter()

    def _is_found(self, each: Candidate) -> bool:
        return each.is_confirmed and each.interval.is_within(self.target.low, self.target.high)

    def _waves(self, most: int) -> Iterator[list[Point]]:
        """The middle, and then all of a few. Otherwise the corners; halfway between the nearest
        on either side of the target; the neighbours of the best; or failing those, a guess.
        """
        yield [tuple(length // 2 for length in self._lengths)]
        if self.size <= min(most, _FEW):
            every = list(product(*map(range, self._lengths)))
            yield from (
                every[start : start + 2 * _WAVE] for start in range(0, self.size, 2 * _WAVE)
            )
            return
        random, (low, high, _) = Random(self._seed), self.target
        yield [*islice(product(*((0, length - 1) for length in self._lengths)), _MOST_CORNERS)]
        while self.tried < self.size:
            best = self.ranked
            finds = sum(low <= each.value <= high for each in best)
            near = (point for centre in best[:3] for point in self._neighbours(centre.point))
            leads = self._untried(self._halfway(best)) or self._untried(near)[:_WAVE]
            if finds >= (_ENOUGH_FINDS if leads else 1):
                return
            yield leads or [tuple(map(random.randrange, self._lengths))]

    def _untried(self, points: Iterable[Point]) -> list[Point]:
        tried = self.measured.keys() | self.passed_over.keys()
        return [point for point in dict.fromkeys(points) if point not in tried]

    def _halfway(self, best: Sequence[Candidate]) -> Iterator[Point]:
        """Towards the other side of the target or, if none is known, towards what has failed."""
        below = [each.point for each in best if each.value < self.target.middle]
        above = [each.point for each in best if each.value >= self.target.middle]
        ours, theirs = (below, above) if below else (above, below)
        if ours and (others := theirs or list(self.passed_over)):
            nearest = min(others, key=lambda point: distance(point, ours[0]))
            yield tuple((a + b) // 2 for a, b in zip(ours[0], nearest, strict=True))

    def _neighbours(self, point: Point) -> Iterator[Point]:
        for axis, step in product(range(len(point)), (-1, 1)):
            if 0 <= point[axis] + step < self._lengths[axis]:
                yield (*point[:axis], point[axis] + step, *point[axis + 1 :])


def distance(first: Point, second: Point) -> int:
    return sum(abs(a - b) for a, b in zip(first, second, strict=True))
