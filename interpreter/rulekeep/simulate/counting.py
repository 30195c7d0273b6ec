"""Makes some of a job's runs, and counts how they end."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import compress, zip_longest
from time import perf_counter
from typing import NamedTuple, Protocol

from rulekeep.loading import Misuse
from rulekeep.runtime.outcomes import STOPPED
from rulekeep.simulate.details import Details, Observer
from rulekeep.simulate.in_python import first_seed
from rulekeep.simulate.sampler import Engine, Sampler

Columns = list[list[str]]
"""For each expression, each run's outcome."""
_QUESTIONS_OBSERVED = 150_000
_FEWEST_OBSERVED = 500


@dataclass(frozen=True)
class Tally:
    """Counts by id, of those of the `runs` that count. `seconds` leaves out loading and compiling.

    `native` runs were given to the native engine, and Python had to make `replays` of those.
    """

    runs: int = 0
    seconds: float = 0
    result: Counter[str] = field(default_factory=Counter)
    watch: dict[str, Counter[str]] = field(default_factory=dict)
    native: int = 0
    replays: int = 0
    details: Details | None = None
    twin: Tally | None = None
    joint: Sequence[Counter[tuple[str, str]]] = ()
    """For the result and then each watch, the pairs of a run's id here and its id in the twin."""

    @property
    def engine(self) -> Engine:
        """The one that was used, apart from the first few runs and those that were observed."""
        observed = self.details.runs.total() if self.details else 0
        is_native = self.native and 2 * self.native >= self.runs - observed
        return Engine.NATIVE if is_native else Engine.PYTHON

    def __add__(self, other: Tally) -> Tally:
        details, twin = self.details or other.details, self.twin or other.twin
        joint = zip_longest(self.joint, other.joint, fillvalue=Counter[tuple[str, str]]())
        return Tally(
            self.runs + other.runs,
            self.seconds + other.seconds,
            self.result + other.result,
            {text: self.watch.get(text, Counter()) + seen for text, seen in other.watch.items()},
            self.native + other.native,
            self.replays + other.replays,
            self.details + other.details if self.details and other.details else details,
            self.twin + other.twin if self.twin and other.twin else twin,
            [ours + theirs for ours, theirs in joint],
        )


class Roots(NamedTuple):
    """What a job's roots give after the result, in this order."""

    says_if_stopped: bool
    says_if_counted: bool
    watched: Sequence[str]


class Playing(Protocol):
    """Makes runs that pause at each question. It has answered so many `questions`."""

    questions: int

    @property
    def is_native(self) -> bool: ...

    def run(self, seed: int, observer: Observer | None) -> list[str]: ...


@dataclass
class Counting:
    """Gives runs to the `sampler`, if there is one, apart from the first `observed`."""

    roots: Roots
    sampler: Sampler | None
    playing: Playing | None
    twin: Counting | None = None
    observed: int = 0
    _observer: Observer = field(default_factory=Observer)

    @property
    def samplers(self) -> list[Sampler]:
        return [each.sampler for each in (self, self.twin) if each and each.sampler]

    def observe(self, seed: int, runs: int) -> None:
        """Takes note of as many of the runs as can be afforded, if they are like the first."""
        self.observed = runs
        if self.sampler and self.playing:
            self.count(seed, range(1))
            affordable = _QUESTIONS_OBSERVED // max(1, self.playing.questions)
            self.observed = min(runs, max(_FEWEST_OBSERVED, affordable))

    def count(self, seed: int, numbers: range) -> Tally:
        """Makes the runs of these numbers, of which all or none must be observed."""
        tally, columns = self._make(seed, numbers)
        if not self.twin:
            return tally
        twin, theirs = self.twin._make(seed, numbers)
        joint = [Counter(zip(*both, strict=True)) for both in zip(columns, theirs, strict=True)]
        return replace(tally, seconds=tally.seconds + twin.seconds, twin=twin, joint=joint)

    def _make(self, seed: int, numbers: range) -> tuple[Tally, Columns]:
        observer = self._observer if numbers.start < self.observed else None
        if self.sampler and not observer:
            self.sampler.warm_up()
            start, earlier = perf_counter(), self.sampler.replays
            columns = self._counted(self.sampler.sample(seed, numbers))
            is_native = self.sampler.engine is Engine.NATIVE
            replays = self.sampler.replays - earlier
        else:
            assert self.playing is not None
            start = perf_counter()
            columns = self._played(self.playing, seed, numbers, observer)
            is_native, replays = self.playing.is_native, 0
        result, *watched = map(Counter, columns)
        watch = dict(zip(self.roots.watched, watched, strict=True))
        runs, seconds = len(numbers), perf_counter() - start
        native, details = runs if is_native else 0, observer.details if observer else None
        return Tally(runs, seconds, result, watch, native, replays, details), columns

    def _played(
        self, playing: Playing, seed: int, numbers: range, observer: Observer | None
    ) -> Columns:
        columns: Columns = [[] for _ in range(1 + len(self.roots.watched))]
        self._observer.details = Details()
        for number in numbers:
            row = playing.run(first_seed(seed) + number, observer)
            counted = self._counted([[outcome] for outcome in row])
            for column, outcomes in zip(columns, counted, strict=True):
                column += outcomes
            if observer:
                observer.end_run(next(iter(counted[0]), None))
        return columns

    def _counted(self, columns: Columns) -> Columns:
        """The results and the watched values, of the runs that count."""
        results, *rest = columns
        if self.roots.says_if_stopped:
            pairs = list(zip(results, rest.pop(0), strict=True))
            if (STOPPED, "false") in pairs:
                raise Misuse(
                    f"a run gave `{STOPPED}` as its own result, which could not be told from one "
                    "that --until stopped; compare EXPR with a value, or leave out --until"
                )
            results = [STOPPED if was_stopped == "true" else id_ for id_, was_stopped in pairs]
        if not self.roots.says_if_counted:
            return [results, *rest]
        counts = [verdict == "true" for verdict in rest.pop(0)]
        return [list(compress(column, counts)) for column in (results, *rest)]
