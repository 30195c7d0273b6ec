"""Makes many runs in batches, here or on workers."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from operator import methodcaller

from rulekeep.simulate.counting import Counting, Tally
from rulekeep.simulate.crew import ALONE_SECONDS, Crew
from rulekeep.simulate.plan import Engine, Plan
from rulekeep.simulate.workers import cores

_BATCH_SECONDS = 0.05
_CLUSTER_BATCH_SECONDS = 0.5
_TRIAL_SECONDS = 0.01
"""Less work than this says little about how long the rest will take."""


def simulate(counting: Counting, afresh: Callable[[], Counting], plan: Plan) -> Iterator[Tally]:
    """Yields the total so far as it grows; the last has every run.

    `afresh` must pickle, and give a worker what makes the same runs as `counting`.
    """
    runs, seed, _, jobs, cluster = plan
    total, last = Tally(), Tally()

    def batch(made: int, seconds: float) -> range:
        size = int(seconds * last.runs / last.seconds) if last.seconds else 1
        stop = counting.observed if made < counting.observed else runs
        return range(made, min(stop, made + max(1, min(size, 20 * last.runs))))

    def shared_batches() -> Iterator[Callable[[Counting], Tally]]:
        sent = total.runs
        while sent < runs:
            part = batch(sent, _CLUSTER_BATCH_SECONDS if cluster else _BATCH_SECONDS)
            yield methodcaller("count", seed, part)
            sent += len(part)

    def remaining() -> float:
        is_known = last.seconds > _TRIAL_SECONDS
        return last.seconds * (runs - total.runs) / last.runs if is_known else 0

    def stays_here() -> bool:
        if cluster is not None:
            return total.runs < runs // 2 and not remaining()
        return (jobs or cores()) == 1 or remaining() <= (0 if jobs else ALONE_SECONDS)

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
    start = time.perf_counter() - total.seconds
    crew = Crew(counting, partial(_prepared, afresh, counting.observed, is_native), jobs, cluster)
    try:
        for _, last in crew.share(enumerate(shared_batches())):
            total += last
            yield replace(total, seconds=time.perf_counter() - start)
    finally:
        crew.close(waits=True)


def _prepared(afresh: Callable[[], Counting], observed: int, is_native: bool) -> Counting:
    counting = afresh()
    counting.observed = observed
    for sampler in counting.samplers if is_native else ():
        sampler.expect(float("inf"))
    return counting
