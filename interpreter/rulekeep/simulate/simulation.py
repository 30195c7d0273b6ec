"""Makes many runs in batches, here or on workers."""

from __future__ import annotations

import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rulekeep.loading import Misuse
from rulekeep.runtime.errors import Fault, RuleError, Unsupported
from rulekeep.simulate.cluster import Cluster
from rulekeep.simulate.counting import Counting, Tally
from rulekeep.simulate.sampler import Engine
from rulekeep.simulate.workers import Processes, cores, share_out

_BATCH_SECONDS = 0.05
_CLUSTER_BATCH_SECONDS = 0.5
_TRIAL_SECONDS = 0.01
"""Less work than this says little about how long the rest will take."""
_ALONE_SECONDS = 0.25
"""Work that looks shorter than this is not worth starting processes for."""

_worker = threading.local()
"""Each worker keeps what it last counted with, so that it compiles once and not per batch."""


class _Order(NamedTuple):
    """What a worker needs to know."""

    token: str
    afresh: Callable[[], Counting]
    seed: int
    is_native: bool
    observed: int


def simulate(
    counting: Counting,
    afresh: Callable[[], Counting],
    seed: int,
    numbers: range,
    jobs: int | None = None,
    cluster: str | None = None,
) -> Iterator[Tally]:
    """Yields the total so far as it grows; the last has every run. No `jobs` means every core.

    `afresh` must pickle, and give a worker what makes the same runs as `counting`.
    """
    runs, total, last = len(numbers), Tally(), Tally()

    def batch(made: int, seconds: float) -> range:
        size = int(seconds * last.runs / last.seconds) if last.seconds else 1
        stop = counting.observed if made < counting.observed else runs
        return numbers[made : min(stop, made + max(1, min(size, 20 * last.runs)))]

    def shared_batches() -> Iterator[range]:
        sent = total.runs
        while sent < runs:
            part = batch(sent, _CLUSTER_BATCH_SECONDS if cluster else _BATCH_SECONDS)
            yield part
            sent += len(part)

    def remaining() -> float:
        is_known = last.seconds > _TRIAL_SECONDS
        return last.seconds * (runs - total.runs) / last.runs if is_known else 0

    def stays_here() -> bool:
        if cluster is not None:
            return total.runs < runs // 2 and not remaining()
        return (jobs or cores()) == 1 or remaining() <= (0 if jobs else _ALONE_SECONDS)

    while total.runs < runs and stays_here():
        last = counting.count(seed, batch(total.runs, _BATCH_SECONDS))
        total += last
        yield total
        quiet_work = remaining() * (1 - counting.observed / runs)
        for sampler in counting.samplers:
            if sampler.expect(quiet_work / (jobs or cores())) and not last.details:
                last = Tally()
    if total.runs == runs:
        return
    is_native = any(sampler.engine is Engine.NATIVE for sampler in counting.samplers)
    order = _Order(uuid.uuid4().hex, afresh, seed, is_native, counting.observed)
    _worker.last = order.token, counting  # A forked process starts with it.
    start = time.perf_counter() - total.seconds
    with closing(Processes(jobs) if cluster is None else Cluster(cluster)) as workers:
        for part in share_out(partial(_sample, order), shared_batches(), workers):
            if isinstance(part, Exception):
                raise part
            total, last = total + part, part
            yield replace(total, seconds=time.perf_counter() - start)


def _sample(order: _Order, numbers: range) -> Tally | Exception:
    try:
        if getattr(_worker, "last", ("",))[0] != order.token:
            made = order.afresh()
            made.observed = order.observed
            for sampler in made.samplers if order.is_native else ():
                sampler.expect(float("inf"))
            _worker.last = order.token, made
        counting: Counting = _worker.last[1]
        return counting.count(order.seed, numbers)
    except (RuleError, Fault, Misuse, Unsupported) as error:
        return error  # Raised, it would be logged with a Python traceback by the worker.
