"""A query as a job, with the code that stops its runs early."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rulekeep.ir import Mode
from rulekeep.ir.graphs import reached
from rulekeep.loading import Misuse
from rulekeep.query.query import CheckedQuery, Stop
from rulekeep.simulate.additions import Additions
from rulekeep.simulate.job import Job, Rewrite, all_state
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Routine
from rulekeep_dsl.typed.types import BOOL


def job_for(query: CheckedQuery) -> Job:
    """After the query's expression, its roots are whether that was stopped if it can be, whether
    it counts if it may not, and what is watched.
    """
    unsettled = all_state(query.program) if query.asked.start else frozenset()
    unsettled |= query.course.unsettled if query.course else frozenset()
    policy = query.policy if query.is_compiled else None
    mode = Mode(listening=False, policy=policy, fast=True, unsettled=unsettled)
    later = [*filter(None, [query.only]), *query.watched.values()]
    if (stop := query.stop) is None:
        return Job(query.program, [query.main, *later], mode)
    _refuse_untested(query, stop)
    more = Additions(query.program, query.main.span)
    leaving = more.variable(BOOL, False)
    check: t.Statement = more.store(leaving, True)
    for condition in stop.conditions:
        check = more.when(more.call(condition), check)

    def change(node: Any) -> Any:
        node = t.rebuild(node, change)
        if isinstance(node, t.Ask):
            return build.do([check], node)
        return (check, node) if isinstance(node, t.Go) else node

    def rewrite(routine: Routine, body: t.Block) -> t.Block:
        if stop.rule:
            return (check, *body) if routine is stop.rule else body
        return body if routine is query.main else t.rebuild_all(body, change)

    was_leaving = more.local(BOOL)
    ending = more.store(was_leaving, leaving), more.store(leaving, False), more.give(was_leaving)
    roots = [query.main, more.routine((), BOOL, ending), *later]
    return Job(
        more.program, roots, replace(mode, leaving=leaving), Rewrite(rewrite, (stop.rule, check))
    )


def _refuse_untested(query: CheckedQuery, stop: Stop) -> None:
    """Raises `Misuse` if no run can come to a place where it would be stopped."""
    program, main = query.program, query.main
    routines = reached([main], program.called_by)
    nodes = (node for routine in routines[1:] for node in t.walk(*program.bodies[routine]))
    if stop.rule and stop.rule not in routines:
        raise Misuse(f"`{main}` never comes to `{stop.rule}`, so --until would stop no run")
    if not stop.rule and not any(isinstance(node, t.Ask | t.Go) for node in nodes):
        raise Misuse(
            f"a condition is tested at each question and each `go`, and the rules of `{main}` have "
            "neither; also give --until the name of a rule to test it at"
        )
