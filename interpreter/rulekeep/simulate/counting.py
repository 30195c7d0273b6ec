"""Makes some of a query's runs, and counts how they end."""

from __future__ import annotations

import time
from collections import Counter
from dataclasses import dataclass, field
from itertools import compress
from typing import TYPE_CHECKING

from rulekeep.loading import SEARCH
from rulekeep.query.findings import STOPPED
from rulekeep.query.query import CheckedQuery
from rulekeep.simulate.details import Details, Observer
from rulekeep.simulate.in_python import first_seed
from rulekeep.simulate.job import Job
from rulekeep.simulate.sampler import Engine, Sampler
from rulekeep.simulate.stopping import job_for

if TYPE_CHECKING:
    from rulekeep.query.playing import Playing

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

    @property
    def engine(self) -> Engine:
        """The one that was used, apart from the first few runs and those that were observed."""
        observed = self.details.runs.total() if self.details else 0
        return (
            Engine.NATIVE
            if self.native and 2 * self.native >= self.runs - observed
            else Engine.PYTHON
        )

    def __add__(self, other: Tally) -> Tally:
        watch = {text: self.watch.get(text, Counter()) + seen for text, seen in other.watch.items()}
        runs, seconds = self.runs + other.runs, self.seconds + other.seconds
        engines = self.native + other.native, self.replays + other.replays
        details = self.details or other.details
        if self.details and other.details:
            details = self.details + other.details
        return Tally(runs, seconds, self.result + other.result, watch, *engines, details)


class Counting:
    """It takes note of what happens in the runs whose numbers are below `observed`."""

    def __init__(
        self,
        query: CheckedQuery,
        engine: Engine = Engine.AUTO,
        observed: int = 0,
        job: Job | None = None,
    ) -> None:
        self.observed = observed
        self._query = query
        self._playing: Playing | None = None
        self._observer = Observer()
        self.sampler: Sampler | None = None
        job = job or job_for(query)
        if observed or query.policy is SEARCH:
            from rulekeep.query import playing

            self._playing = playing.Playing(query, job, engine)
        if query.policy is not SEARCH:
            self.sampler = Sampler(job, engine)
            self.sampler.start_from(query.prepare if query.asked.start else None)

    def limit_observing(self, seed: int) -> None:
        """To as many runs as can be afforded, if they are like the first."""
        if self.observed and self.sampler and self._playing:
            self.count(seed, range(1))
            affordable = _QUESTIONS_OBSERVED // max(1, self._playing.questions)
            self.observed = min(self.observed, max(_FEWEST_OBSERVED, affordable))

    def count(self, seed: int, numbers: range) -> Tally:
        sampler = self.sampler
        played = numbers[: max(0, self.observed - numbers.start)] if sampler else numbers
        if sampler and (quiet := numbers[len(played) :]):
            sampler.warm_up()
            start, replays = time.perf_counter(), sampler.replays
            result, *watched = self._counted(sampler.sample(seed, quiet))
            native = len(quiet) if sampler.engine is Engine.NATIVE else 0
            watch = dict(zip(self._query.watched, map(Counter, watched), strict=True))
            seconds, engines = time.perf_counter() - start, (native, sampler.replays - replays)
            tally = Tally(len(quiet), seconds, Counter(result), watch, *engines)
            return self._played(seed, played) + tally if played else tally
        return self._played(seed, played)

    def _played(self, seed: int, numbers: range) -> Tally:
        assert self._playing is not None
        start, observer = time.perf_counter(), self._observer
        observer.details = Details()
        counts: list[Counter[str]] = [Counter() for _ in self._query.routines]
        for number in numbers:
            is_observed = number < self.observed
            row = self._playing.run(first_seed(seed) + number, observer if is_observed else None)
            columns = self._counted([[outcome] for outcome in row])
            for seen, column in zip(counts, columns, strict=True):
                seen.update(column)
            observer.end_run(next(iter(columns[0]), None) if is_observed else None)
        watch = dict(zip(self._query.watched, counts[1:], strict=True))
        search = self._playing.search
        native = len(numbers) if search and search.engine is Engine.NATIVE else 0
        seconds, details = time.perf_counter() - start, observer.details if self.observed else None
        return Tally(len(numbers), seconds, counts[0], watch, native, 0, details)

    def _counted(self, columns: list[list[str]]) -> list[list[str]]:
        """The results and the watched values, of the runs that count."""
        results, *rest = columns
        if self._query.stop:
            pairs = zip(results, rest.pop(0), strict=True)
            results = [STOPPED if was_stopped == "true" else id_ for id_, was_stopped in pairs]
        if not self._query.only:
            return [results, *rest]
        counts = [verdict == "true" for verdict in rest.pop(0)]
        return [list(compress(column, counts)) for column in (results, *rest)]
