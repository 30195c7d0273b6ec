"""Samples a query: its job and its player go down to `simulate`, and counts come back."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from rulekeep.query.query import CheckedQuery, Query
from rulekeep.query.stopping import job_for
from rulekeep.simulate import simulation
from rulekeep.simulate.counting import Counting, Roots, Tally
from rulekeep.simulate.job import Job
from rulekeep.simulate.plan import Plan
from rulekeep.simulate.sampler import Engine, Sampler


def simulate(
    query: CheckedQuery, plan: Plan, *, observes: bool = False, twin: CheckedQuery | None = None
) -> Iterator[Tally]:
    """Yields the total so far as it grows; the last has every run.

    A `twin` makes each run too, on the same dice, and the two are also counted in pairs.
    """
    engine = plan.engine
    counting = counting_of(query, engine, observes=observes)
    counting.twin = counting_of(twin, engine) if twin else None
    if observes:
        counting.observe(plan.seed, plan.runs)
    again = partial(counting_afresh, query.asked, engine, observes, twin.asked if twin else None)
    return simulation.simulate(counting, again, plan)


def counting_of(
    query: CheckedQuery, engine: Engine, job: Job | None = None, *, observes: bool = False
) -> Counting:
    """A policy is compiled into quiet runs. Any other player, or an observer, needs pauses."""
    job = job or job_for(query)
    sampler = playing = None
    if query.is_compiled:
        sampler = Sampler(job, engine)
        sampler.start_from(query.prepare if query.asked.start else None)
    if observes or not query.is_compiled:
        from rulekeep.query.playing import Playing

        playing = Playing(query, job, engine)
    return Counting(Roots(bool(query.stop), bool(query.only), [*query.watched]), sampler, playing)


def counting_afresh(
    query: Query, engine: Engine, observes: bool = False, twin: Query | None = None
) -> Counting:
    """What a worker counts with, if it starts with nothing but the query's text."""
    counting = counting_of(query.check(), engine, observes=observes)
    counting.twin = counting_afresh(twin, engine) if twin else None
    return counting
