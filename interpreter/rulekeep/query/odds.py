"""Finds the exact odds of an expression, from the state that its query starts in."""

from __future__ import annotations

import time

from rulekeep.chance.distribution import Distribution
from rulekeep.exact import Limits, odds_after_call
from rulekeep.loading import Misuse
from rulekeep.play.game import Game
from rulekeep.play.knowledge.minds import CannotTell, minds_of
from rulekeep.play.seats import Seat
from rulekeep.query.findings import Findings, Quantity
from rulekeep.query.query import CheckedQuery, Query
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.outcomes import outcome_of
from rulekeep.runtime.values import Deferred
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import Type


def solve(query: CheckedQuery, limits: Limits | None = None) -> Findings:
    machine = query.machine()
    start = time.perf_counter()
    call, watched = Deferred(query.main, ()), list(query.watched.values())
    found = odds_after_call(machine, call, watched, query.policy, limits or Limits())
    titles = query.main.name, *query.watched
    result, *watch = (
        quantity_of(machine, title, routine.result, odds)
        for title, routine, odds in zip(titles, query.routines, found, strict=True)
    )
    return Findings(result, watch, time.perf_counter() - start, habits=query.habits)


def solve_in_game(game: Game, seat: Seat | None, expression: str, limits: Limits) -> Findings:
    """The odds by what the seat has seen. Raises `Misuse` if they cannot be told from that."""
    session, start = game.session, time.perf_counter()
    query = Query((), expression, start=session.state()).check(session.game.program)
    figure = minds_of(session).odds(seat, query.program, query.main, query.policy, limits)
    if figure is None:
        return solve(query, limits)
    if isinstance(figure, CannotTell):
        raise Misuse(figure.reason)
    result = quantity_of(session.machine, query.main.name, query.main.result, figure)
    return Findings(result, [], time.perf_counter() - start)


def quantity_of(machine: Machine, title: str, type_: Type, odds: Distribution[Value]) -> Quantity:
    """Names the solver's values. Some that differ share an id, as the copies of one record do."""
    return Quantity.of(title, type_, odds.renamed(lambda value: outcome_of(machine, value, type_)))
