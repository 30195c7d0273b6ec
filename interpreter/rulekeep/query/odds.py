"""Finds the exact odds of an expression, from the state that its query starts in."""

from __future__ import annotations

import time
from fractions import Fraction

from rulekeep.backends.python.module import compile_module
from rulekeep.exact import Distribution, Limits, odds_after_call
from rulekeep.query.findings import Findings, Spread
from rulekeep.query.query import CheckedQuery
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.outcomes import outcome_of
from rulekeep.runtime.scripted import ScriptedDice
from rulekeep.runtime.values import Deferred
from rulekeep_dsl.typed.types import Type


def solve(query: CheckedQuery, limits: Limits | None = None) -> Findings:
    machine = Machine(compile_module(query.program, []), ScriptedDice())
    query.prepare(machine)
    start = time.perf_counter()
    call, watched = Deferred(query.main, ()), list(query.watched.values())
    found = odds_after_call(machine, call, watched, query.policy, limits or Limits())
    titles = query.main.name, *query.watched
    result, *watch = (
        spread_of(machine, title, routine.result, odds)
        for title, routine, odds in zip(titles, query.routines, found, strict=True)
    )
    seconds = time.perf_counter() - start
    return Findings(result, watch, seconds, found[0].unresolved, found[0].reason, found[0].crowded)


def spread_of(machine: Machine, title: str, type_: Type, odds: Distribution) -> Spread:
    """Values that differ can share an id, as the copies of one record do."""
    chances: dict[str, Fraction] = {}
    for value, chance in odds.chances.items():
        id_ = outcome_of(machine, value, type_)
        chances[id_] = chances[id_] + chance if id_ in chances else chance
    return Spread.of(title, type_, chances)
