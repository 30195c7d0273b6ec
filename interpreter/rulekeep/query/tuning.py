"""Tunes a query: measures its candidates on a crew, with habits that go from one to the next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from operator import methodcaller

from rulekeep.chance.distribution import Distribution
from rulekeep.loading import Misuse
from rulekeep.play import habits
from rulekeep.play.habits.learning import USEFUL_EFFORT
from rulekeep.query.query import Query
from rulekeep.query.sweep import Axis
from rulekeep.query.variants import Counted, Practised, Variants, first_variant
from rulekeep.simulate.crew import Crew
from rulekeep.simulate.plan import Plan
from rulekeep.simulate.tuning import Candidate, Measured, PassedOver, Point, Target, Tuner, distance
from rulekeep_dsl.typed.symbols import Effect
from rulekeep_dsl.typed.types import INT

_LONG_PRACTICE = 50
"""Runs of practice for each of `runs`: for the first candidate, and the first to be confirmed."""
_PRACTICE = 3
"""For any other, for each run that is counted."""
_MOST_PRACTICE = 100_000
_TASK_SECONDS = 0.3
_FIRST_TASK_RUNS = 500


class Tuning:
    """`target` is as it was written: `is_chance` if that was as percentages. Close it after use."""

    def __init__(self, query: Query, axes: Sequence[Axis], target: Target, plan: Plan) -> None:
        runs, seed, engine, jobs, cluster = plan
        query, target = _fitted(first_variant(query, axes), query, target)
        afresh = partial(Variants, query, axes, engine)
        self.variants = afresh()
        self.tuner = Tuner([len(axis.values) for axis in axes], self._measure, target, runs, seed)
        self.seed = seed
        self.practised: dict[Point, Practised] = {}
        self.careless: dict[Point, Fraction | None] = {}
        """For those that are shown, the figure with no habits. None if a run of that failed."""
        self._crew = Crew(self.variants, afresh, jobs, cluster)
        self._runs = runs
        self._long_practices = {False, True}
        """Those that are still to be had, by whether they are for confirming."""
        self._outdated: set[Point] = set()
        """Those from before the last long practice. No other starts from their habits."""
        self._numbers: dict[Point, range] = {}
        self._task_runs = _FIRST_TASK_RUNS if self.variants.query.is_compiled else 1

    @property
    def practises(self) -> bool:
        return self.variants.query.course is not None

    def habits(self, candidate: Candidate) -> list[str] | None:
        """None if the candidates were played by a named policy."""
        if practised := self.practised.get(candidate.point):
            return practised.habits
        return [] if self.practises else None

    def run(self, most: int) -> Iterator[Point]:
        """Yields each point as it is measured, trying at `most` so many."""
        yield from self.tuner.tune(most)
        points = [each.point for each in self.tuner.shown] if self.practises else []
        for point, odds in zip(points, self._count(points, with_habits=False), strict=True):
            self.careless[point] = None if isinstance(odds, PassedOver) else odds.mean

    def close(self) -> None:
        self._crew.close()

    def _measure(self, points: Sequence[Point], numbers: range) -> Iterator[tuple[Point, Measured]]:
        """Until one has needed a long practice, they go one by one, so that the rest gain by it."""
        waiting = list(points)
        self._numbers |= dict.fromkeys(points, numbers)
        while waiting:
            size = 1 if self.practises and self._is_long(numbers) else len(waiting)
            wave, waiting = waiting[:size], waiting[size:]
            failures = self._practise(wave, numbers) if self.practises else {}
            yield from failures.items()
            wave = [point for point in wave if point not in failures]
            yield from zip(wave, self._count(wave, with_habits=True), strict=True)

    def _is_long(self, numbers: range) -> bool:
        return (numbers.start > 0) in self._long_practices

    def _practise(self, points: Sequence[Point], numbers: range) -> dict[Point, PassedOver]:
        long = _LONG_PRACTICE * self._runs if self._is_long(numbers) else 0
        effort = min(max(long, _PRACTICE * len(numbers), USEFUL_EFFORT), _MOST_PRACTICE)
        tasks = []
        for point in points:
            models = (each for each in reversed(self.practised) if each not in self._outdated)
            nearest = min(models, key=partial(distance, point), default=None)
            start = self.practised[nearest].lessons if nearest else None
            seed = self.seed, point, numbers.start
            tasks.append(methodcaller("practise", point, seed, start, effort))
        failures = {}
        for point, done in zip(points, self._crew.all(tasks), strict=True):
            if isinstance(done, PassedOver):
                failures[point] = done
                continue
            if (is_thorough := 2 * done.runs > effort) and long:
                self._long_practices.remove(numbers.start > 0)
                self._outdated = set(self.practised) - {point}
            if done.habits or is_thorough or point in self.practised:
                self.practised.pop(point, None)
                self.practised[point] = done
                self._outdated.discard(point)
        return failures

    def _count(self, points: Sequence[Point], *, with_habits: bool) -> list[Measured]:
        tasks, owners = [], []
        for point in points:
            numbers, practised = self._numbers[point], self.practised.get(point)
            lessons = practised.lessons if practised and with_habits else None
            for start in range(0, len(numbers), self._task_runs):
                part = numbers[start : start + self._task_runs]
                tasks.append(methodcaller("count", point, self.seed, part, lessons))
                owners.append(point)
        parts: dict[Point, list[Counted | PassedOver]] = {point: [] for point in points}
        for point, done in zip(owners, self._crew.all(tasks), strict=True):
            parts[point].append(done)
            if isinstance(done, Counted) and done.seconds:
                self._task_runs = max(1, int(_TASK_SECONDS * done.results.total() / done.seconds))
        return [self._total(each) for each in parts.values()]

    def _total(self, parts: Sequence[Counted | PassedOver]) -> Measured:
        counts: Counter[str] = Counter()
        is_certain = True
        for part in parts:
            if isinstance(part, PassedOver):
                return part
            counts += part.results
            is_certain &= part.is_certain
        odds = Distribution.of_counts(counts)
        if is_certain:
            odds = Distribution(dict.fromkeys(odds.chances, Fraction(1)))
        return odds.renamed(lambda id_: int(id_ == "true" if self.tuner.target.is_chance else id_))


def _fitted(first: Query, query: Query, target: Target) -> tuple[Query, Target]:
    """The query with its player, and the target as its result has it. A misfit is refused."""
    checked = first.check(enrols=False)
    (low, high, is_percent), main = target, checked.main
    asks = Effect.ASKS in checked.program.effects[main]
    if asks and query.policy is None:
        query = replace(query, policy=habits.NAME)
    checked.require_figure("tune")
    if (query.policy or query.seats) and not asks:
        option = "--policy" if query.policy else "--seat"
        raise Misuse(f"`{main}` asks no question, so {option} has nothing to answer")
    if main.result is INT:
        if is_percent:
            raise Misuse(f"`{main}` has a mean, so write the target as in 3..4.5")
        return query, target
    if low > 1 or high < 0 or (high > 1 and not is_percent):
        raise Misuse(f"`{main}` has a chance, so write the target as in 60%..70%")
    return query, Target(max(low, Fraction(0)), min(high, Fraction(1)), True)
