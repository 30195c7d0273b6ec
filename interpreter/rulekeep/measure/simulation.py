"""Samples an expression, here or on a cluster.

Each run's dice come from the seed and that run's number alone, so the counts do not depend on how
the runs are shared out.
"""

from __future__ import annotations

import os
import signal
import threading
import time
import uuid
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from random import Random

from rulekeep.codegen.module import compile_module
from rulekeep.ir import Mode
from rulekeep.loading import Misuse
from rulekeep.measure.query import CheckedQuery, Query
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.outcomes import outcome_of

_BATCH_SECONDS = 0.05
_CLUSTER_BATCH_SECONDS = 0.5
_ALONE_SECONDS = 0.25
"""Work that looks shorter than this is not worth starting processes for."""
_CONNECT_SECONDS = 10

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

    def stays_here() -> bool:
        if cluster is not None:
            return total.runs < min(10, runs // 2)  # Enough to size the batches.
        remaining = total.seconds * (runs - total.runs) / max(1, total.runs)
        return (
            (jobs or _cores()) == 1 or total.runs < 10 or (not jobs and remaining < _ALONE_SECONDS)
        )

    while total.runs < runs and stays_here():
        total += sampler.sample(seed, batch(total.runs, _BATCH_SECONDS))
        yield total
    if total.runs == runs:
        return
    _worker.last = token, sampler  # A forked process starts with it.
    sent, waiting = total.runs, set[Future[Tally | RuleError]]()
    with _executor(jobs, cluster) as (executor, workers):
        while sent < runs or waiting:
            while sent < runs and len(waiting) < 2 * workers:
                numbers = batch(sent, _CLUSTER_BATCH_SECONDS if cluster else _BATCH_SECONDS)
                waiting.add(executor.submit(_sample, token, query.asked, seed, numbers))
                sent = numbers.stop
            done, waiting = wait(waiting, return_when=FIRST_COMPLETED)
            for part in (future.result() for future in done):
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


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _executor(jobs: int | None, cluster: str | None) -> Iterator[tuple[Executor, int]]:
    """An executor, and how many batches it can work on at once."""
    if cluster is not None:
        with _cluster_executor(cluster) as connected:
            yield connected
        return
    workers = jobs or _cores()
    # Ctrl-C is for this process alone, which then reports what it has.
    ignore = signal.SIGINT, signal.SIG_IGN
    pool = ProcessPoolExecutor(workers, initializer=signal.signal, initargs=ignore)
    try:
        yield pool, workers
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster_executor(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError:
        raise Misuse("--cluster needs Rulekeep's `cluster` extra, which installs Dask") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Misuse(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        if not (threads := sum(client.nthreads().values())):
            raise Misuse(f"the Dask scheduler at {address} has no workers")
        yield client.get_executor(pure=False), threads
