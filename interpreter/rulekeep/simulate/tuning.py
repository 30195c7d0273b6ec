"""Looks for values that bring a chance or a mean into a range."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product
from math import prod
from random import Random
from typing import NamedTuple

from rulekeep.chance.intervals import Interval
from rulekeep.loading import Misuse
from rulekeep.query.findings import Findings
from rulekeep.query.query import Query
from rulekeep.query.sweep import blaming
from rulekeep.query.variants import Setting, Values, Variants
from rulekeep.simulate.sampler import Engine
from rulekeep_dsl.typed.types import BOOL, INT

Point = tuple[int, ...]
"""The place of each value among those that it may take."""

CONFIRMING = 5
"""A find is confirmed with this many times the runs."""
_FEW = 30
_ENOUGH_FINDS = 8
_MOST_CORNERS = 16


class Target(NamedTuple):
    low: Fraction
    high: Fraction

    def miss(self, value: Fraction) -> Fraction:
        """How far it is from the middle."""
        return abs(value - (self.low + self.high) / 2)

    def holds(self, value: Fraction) -> bool:
        return self.low <= value <= self.high


@dataclass(frozen=True)
class Candidate:
    setting: Setting
    value: Fraction
    interval: Interval
    runs: int
    is_confirmed: bool


class Tuner:
    """Every candidate is tried on the same dice, so that they differ by less luck. That flatters
    the best of them, so each find is then confirmed on dice of its own.
    """

    def __init__(
        self,
        query: Query,
        varied: Mapping[str, Values],
        target: Target,
        runs: int,
        seed: int,
        jobs: int | None = 1,
        engine: Engine = Engine.AUTO,
    ) -> None:
        self.size = prod(map(len, varied.values()))
        self.seconds = 0.0
        """Spent on runs, and on changing the values between them."""
        self.tried: dict[Point, Candidate] = {}
        self._varied = varied
        self._lengths = [len(values) for values in varied.values()]
        self._target = target
        self._runs = runs
        self._seed = seed
        self._variants = Variants(query, varied, seed, jobs, engine)
        if (main := self._variants.query.main).result not in (BOOL, INT):
            raise Misuse(
                f"`tune` needs a number or a yes or no, and `{main}` is neither; "
                f"compare it with what is wanted, as in `{main} == ...`"
            )
        if self.is_chance and target.low > 1:
            raise Misuse(f"`{main}` has a chance, so write the target as in 60%..70%")

    @property
    def is_chance(self) -> bool:
        return self._variants.query.main.result is BOOL

    @property
    def ranked(self) -> list[Candidate]:
        """Best first. Any that was confirmed comes before all that were not."""
        return sorted(
            self.tried.values(),
            key=lambda each: (not each.is_confirmed, self._target.miss(each.value)),
        )

    @property
    def either_side(self) -> list[Candidate]:
        """The nearest to the target, and then the nearest on its other side, if there is one."""
        nearest, *others = self.ranked
        is_below = nearest.value < self._target.low
        across = (each for each in others if (each.value < self._target.low) != is_below)
        return [nearest, *islice(across, 1)]

    def tune(self, most: int) -> Iterator[Candidate]:
        """Yields each candidate as it is tried, and again if it is confirmed."""
        for point in islice(
            (point for point in self._points(most) if point not in self.tried), most
        ):
            self.tried[point] = self._measure(point, range(self._runs), left=min(most, self.size))
            yield self.tried[point]
        best = sorted(self.tried, key=self._miss)
        hopeful = [point for point in best if self._may_hold(self.tried[point])] or best[:1]
        for point in hopeful[:_ENOUGH_FINDS]:
            fresh = range(self._runs, (1 + CONFIRMING) * self._runs)
            self.tried[point] = self._measure(point, fresh, left=1)
            yield self.tried[point]

    def _miss(self, point: Point) -> Fraction:
        return self._target.miss(self.tried[point].value)

    def _may_hold(self, candidate: Candidate) -> bool:
        low, high = candidate.interval
        return low <= self._target.high and self._target.low <= high

    def _points(self, most: int) -> Iterator[Point]:
        """All of a few. Otherwise the corners, then halfway between the nearest on either side of
        the target, then the neighbours of the best; and a guess whenever those lead nowhere.
        """
        if self.size <= min(most, _FEW):
            yield from product(*map(range, self._lengths))
            return
        random = Random(self._seed)
        yield tuple(length // 2 for length in self._lengths)
        yield from islice(product(*((0, length - 1) for length in self._lengths)), _MOST_CORNERS)
        while len(self.tried) < self.size:
            finds = sum(self._target.holds(each.value) for each in self.tried.values())
            best = sorted(self.tried, key=self._miss)
            near = (point for centre in best[:3] for point in self._neighbours(centre))
            point = next(
                (point for point in (*self._halfway(best), *near) if point not in self.tried), None
            )
            if finds >= (_ENOUGH_FINDS if point else 1):
                return
            yield point or tuple(map(random.randrange, self._lengths))

    def _halfway(self, best: list[Point]) -> Iterator[Point]:
        middle = sum(self._target) / 2
        below = next((point for point in best if self.tried[point].value < middle), None)
        above = [point for point in best if self.tried[point].value >= middle]
        if below and above:
            nearest = min(
                above, key=lambda point: sum(abs(a - b) for a, b in zip(point, below, strict=True))
            )
            yield tuple((a + b) // 2 for a, b in zip(below, nearest, strict=True))

    def _neighbours(self, point: Point) -> Iterator[Point]:
        for axis, step in product(range(len(point)), (-1, 1)):
            if 0 <= point[axis] + step < self._lengths[axis]:
                yield (*point[:axis], point[axis] + step, *point[axis + 1 :])

    def _measure(self, point: Point, numbers: range, *, left: int) -> Candidate:
        """`left` is how many such measurements may be to come."""
        setting = {
            path: values[at] for (path, values), at in zip(self._varied.items(), point, strict=True)
        }
        with blaming(setting):
            tally = self._variants.count(setting, numbers, left)
        self.seconds += tally.seconds
        odds = Findings.of_tally(self._variants.query, tally).result.odds
        if odds.mean is None:
            value, interval = odds.chance("true"), odds.interval(odds.chance("true"))
        else:
            value, interval = odds.mean, odds.mean_interval
        return Candidate(setting, value, interval, tally.runs, numbers.start > 0)
