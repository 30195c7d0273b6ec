"""Samples an expression, here or on a cluster.

Each run's dice come from the seed and that run's number alone, so the counts do not depend on how
the runs are shared out.
"""

from __future__ import annotations

import threading
import time
import uuid
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random

from rulekeep.codegen.module import compile_module
from rulekeep.ir import Mode
from rulekeep.measure.cluster import Cluster
from rulekeep.measure.query import CheckedQuery, Query
from rulekeep.measure.workers import Processes, cores, share_out
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.outcomes import outcome_of

_BATCH_SECONDS = 0.05
_CLUSTER_BATCH_SECONDS = 0.5
_ALONE_SECONDS = 0.25
"""Work that looks shorter than this is not worth starting processes for."""

_worker = threading.local()
"""Each worker keeps the sampler that it last used, so that it compiles once and not per batch."""


@dataclass(frozen=True)
class Tally:
    """Counts by id. `seconds` leaves out loading and compiling."""

    runs: int = 0
    seconds: float = 0
    result: Counter[str] = field(default_factory=Counter)
    watch: dict[str, Counter[str]] = field(default_factory=dict)

    def __add__(self, other: Tally) -> Tally:
        watch = {text: self.watch.get(text, Counter()) + seen for text, seen in other.watch.items()}
        runs, seconds = self.runs + other.runs, self.seconds + other.seconds
        return Tally(runs, seconds, self.result + other.result, watch)


class Sampler:
    def __init__(self, query: CheckedQuery, *, fast: bool = True) -> None:
        self._query = query
        self._fast = fast
        self._random = Random()
        draw = self._random.random
        mode = Mode(listening=False, policy=query.policy, fast=fast)
        module = compile_module(query.program, query.routines, mode)
        self._machine = Machine(module, lambda sides: int(draw() * sides) + 1, random=draw)

    def sample(self, seed: int, numbers: range) -> Tally:
        start, machine, routines = time.perf_counter(), self._machine, self._query.routines
        counts: list[Counter[str]] = [Counter() for _ in routines]
        for number in numbers:
            self._random.seed((seed % 2**64 << 64) + number)
            machine.reset()
            try:
                for routine, seen in zip(routines, counts, strict=True):
                    seen[outcome_of(machine, machine.call(routine), routine.result)] += 1
            except RuleError:
                if self._fast:  # The same run fails again, this time naming every rule on its way.
                    Sampler(self._query, fast=False).sample(seed, range(number, number + 1))
                raise
        watch = dict(zip(self._query.watched, counts[1:], strict=True))
        return Tally(len(numbers), time.perf_counter() - start, counts[0], watch)


def simulate(
    query: CheckedQuery, runs: int, seed: int, jobs: int | None = None, cluster: str | None = None
) -> Iterator[Tally]:
    """Yields the total so far as it grows; the last has every run. No `jobs` means every core."""
    token, sampler = uuid.uuid4().hex, Sampler(query)
    start, total = time.perf_counter(), Tally()

    def batch(first: int, seconds: float) -> range:
        size = int(seconds * total.runs / total.seconds) if total.seconds else 1
        return range(first, min(runs, first + max(1, min(size, 20 * total.runs))))

    def shared_batches() -> Iterator[range]:
        sent = total.runs
        while sent < runs:
            numbers = batch(sent, _CLUSTER_BATCH_SECONDS if cluster else _BATCH_SECONDS)
            yield numbers
            sent = numbers.stop

    def stays_here() -> bool:
        if cluster is not None:
            return total.runs < min(10, runs // 2)  # Enough to size the batches.
        remaining = total.seconds * (runs - total.runs) / max(1, total.runs)
        return (
            (jobs or cores()) == 1 or total.runs < 10 or (not jobs and remaining < _ALONE_SECONDS)
        )

    while total.runs < runs and stays_here():
        total += sampler.sample(seed, batch(total.runs, _BATCH_SECONDS))
        yield total
    if total.runs == runs:
        return
    _worker.last = token, sampler  # A forked process starts with it.
    task = partial(_sample, token, query.asked, seed)
    with closing(Processes(jobs) if cluster is None else Cluster(cluster)) as workers:
        for part in share_out(task, shared_batches(), workers):
            if isinstance(part, RuleError):
                raise part
            total += part
            yield replace(total, seconds=time.perf_counter() - start)


def _sample(token: str, query: Query, seed: int, numbers: range) -> Tally | RuleError:
    if getattr(_worker, "last", ("",))[0] != token:
        _worker.last = token, Sampler(query.check())
    sampler: Sampler = _worker.last[1]
    try:
        return sampler.sample(seed, numbers)
    except RuleError as error:
        return error  # Raised, it would be logged with a Python traceback by the worker.
