"""Exact odds: the rules that are played, run over every way that the dice can fall."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import inf
from operator import itemgetter
from typing import NamedTuple

from rulekeep.chance.budget import Budget, Limits, Spent
from rulekeep.chance.distribution import Distribution
from rulekeep.chance.intervals import UNBOUNDED, Interval
from rulekeep.chance.weights import Weights
from rulekeep.exact.ranges import Ranges
from rulekeep.exact.runner import Runner
from rulekeep.exact.solver import Solver
from rulekeep.runtime.errors import TOO_DEEP, Origin, RuleError
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.memory import DEEP_STACK, without_collecting
from rulekeep.runtime.values import Deferred, freeze, thaw
from rulekeep_dsl.codes import Code
from rulekeep_dsl.limits import NUMBER
from rulekeep_dsl.typed.symbols import Policy, Routine
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import INT

__all__ = ["Limits", "odds_after_call", "odds_of_call", "result_key"]

_MOST_REDUCING = 10**12
"""Putting chances in lowest terms takes as long as their count times their bits squared."""
_ALWAYS_TALLIED = 1_000
_HEADROOM = 8
"""Each endless part gets this much less than the tolerance, as a call may meet several."""
_MEAN_ERRORS = Fraction(1, 10**6), Fraction(1, 10**15)
"""How close the bounds on a mean are brought, and how close if that is not enough."""


def odds_of_call(
    machine: Machine,
    call: Deferred,
    policy: Policy | None = None,
    limits: Limits | None = None,
    is_enough: Callable[[Interval], bool] | None = None,
) -> Distribution[Value]:
    """The odds of a call's result, from the machine's state, which is left as it was."""
    return odds_after_call(machine, call, (), policy, limits or Limits(), is_enough)[0]


def odds_after_call(
    machine: Machine,
    call: Deferred,
    watched: Sequence[Routine],
    policy: Policy | None,
    limits: Limits,
    is_enough: Callable[[Interval], bool] | None = None,
) -> list[Distribution[Value]]:
    """The odds of a call's result, and then of each routine that is watched when it has ended.

    `is_enough` says whether bounds on a mean will do. If not given, they must pin it down.
    """

    def is_close(mean: Interval) -> bool:
        return mean.high - mean.low <= max(_MEAN_ERRORS[0], limits.tolerance * 1000)

    budget = Budget(limits)
    roots, keeps_totals = [call.routine, *watched], False
    with without_collecting(), DEEP_STACK:
        while True:
            runner = Runner(machine, roots, policy, budget, keeps_totals=keeps_totals)
            if not keeps_totals:
                budget.begin()
            task = _Task(runner, call, watched, budget)
            try:
                found = _within(limits.tolerance, task)
                return _with_mean_bounds(found, task, is_enough or is_close)
            except RuleError as error:
                if not (keeps_totals := runner.may_be_false_alarm(error)):
                    error.chain = error.chain or [Origin(call.routine, call.routine.span)]
                    raise machine.blame(error, runner.in_hand) from None


class _Task(NamedTuple):
    runner: Runner
    call: Deferred
    watched: Sequence[Routine]
    budget: Budget


def _within(tolerance: Fraction, task: _Task) -> list[Distribution[Value]]:
    """Solves again, more finely, until no more than the tolerance is left or nothing is gained."""
    share = tolerance / _HEADROOM
    best = None
    while True:
        solver = Solver(task.runner, share, task.budget)
        found = _solve(solver, task, tolerance)
        if best and found[0].unresolved > best[0].unresolved * Fraction(99, 100):
            return min(found, best, key=lambda attempt: attempt[0].unresolved)
        best, missed = found, found[0].unresolved > tolerance
        if not (missed and share and "tolerance" in solver.reasons) or task.budget.shortage:
            return best
        share *= tolerance / found[0].unresolved / _HEADROOM


def _with_mean_bounds(
    found: list[Distribution[Value]], task: _Task, is_enough: Callable[[Interval], bool]
) -> list[Distribution[Value]]:
    """What is unresolved lies within the range of the result. Where that leaves a mean in doubt,
    the rules are followed further, until what is left is too unlikely to move it.
    """
    routines = task.call.routine, *task.watched
    numbers = [at for at, routine in enumerate(routines) if routine.result is INT]
    if not numbers or found[0].reason in (None, "endless", "depth"):
        return found
    ranges = Ranges(task.runner.flat, task.runner.machine, task.call.routine, task.call.arguments)
    spans = {at: ranges.of(routines[at]) for at in numbers}
    means = {at: _mean_bounds(found[at], span) for at, span in spans.items()}
    unresolved = found[0].unresolved
    for error in _MEAN_ERRORS:
        doubtful = (span for at, span in spans.items() if not is_enough(means[at]))
        width = max((int(span.high - span.low) for span in doubtful if span.is_bounded), default=0)
        if task.budget.shortage or unresolved * width <= error:
            continue
        try:
            further = _within(error / width, task)
        except RuleError as fault:
            if fault.code is not Code.LIMIT:
                raise
            break  # It is met too rarely to be an error, but nothing past it can be seen.
        if further[0].reason == "endless":
            return found
        if further[0].unresolved < unresolved:
            unresolved = further[0].unresolved
            means = {at: _mean_bounds(further[at], span) for at, span in spans.items()}
    return [replace(odds, mean_bounds=means.get(at, UNBOUNDED)) for at, odds in enumerate(found)]


def _mean_bounds(odds: Distribution[Value], span: Interval) -> Interval:
    """An end that says only that numbers have a limit is left open."""
    low, high = span
    if low <= -NUMBER and -low * odds.unresolved > 1:
        low = -inf
    if high >= NUMBER and high * odds.unresolved > 1:
        high = inf
    return odds.with_rest_between(low, high).mean_bounds


def _solve(solver: Solver, task: _Task, tolerance: Fraction) -> list[Distribution[Value]]:
    runner, call, watched, budget = task
    world = runner.world
    tallies: list[dict[Value, int]] = [defaultdict(int) for _ in (call, *watched)]
    endings = Weights(1, {})
    with suppress(Spent):
        endings = solver.endings((runner.functions[call.routine], *freeze(call.arguments)), 0)
        if len(endings.of) * endings.total.bit_length() ** 2 > _MOST_REDUCING:
            endings, budget.shortage = endings.rounded_down(solver.tolerance), "time"
        found: Iterable[tuple[Value, int]] = endings.of.items()
        if budget.shortage:
            found = sorted(found, key=itemgetter(1), reverse=True)
        for place, ((result, state, _, _), weight) in enumerate(found):
            if place > _ALWAYS_TALLIED and budget.past(1):
                break
            world.state = state
            values = (result, *[runner.begin(runner.functions[watch], ())[2] for watch in watched])
            for tally, value in zip(tallies, world.as_they_stand(values), strict=True):
                tally[value] += weight
    if not endings.of and "depth" in solver.reasons and not budget.shortage:
        raise RuleError(Code.LIMIT, TOO_DEEP, [])
    total = endings.total
    unresolved = Fraction(total - sum(tallies[0].values()), total)
    reason = None
    if unresolved > tolerance:
        causes = (cause for cause in ("endless", "depth") if cause in solver.reasons)
        reason = budget.shortage or next(causes, "tolerance")
    elif unresolved:
        reason = "endless" if "endless" in solver.reasons else "tolerance"
    crowded = None
    if reason and reason == budget.shortage:
        places = (runner.chain_at(then) for then, _ in solver.crowding.most_common())
        crowded = next((origin.span for chain in places for origin in chain), None)
    return [Distribution(_chances(tally, total), unresolved, reason, crowded) for tally in tallies]


def _chances(tally: dict[Value, int], total: int) -> dict[Value, Fraction]:
    return {thaw(value, _ResultMap): Fraction(weight, total) for value, weight in tally.items()}


def result_key(value: Value) -> Value:
    """A value as a distribution holds it."""
    return thaw(freeze(value), _ResultMap)


class _ResultMap(dict[Value, Value]):
    """A map that can be a key. Maps in different orders are written differently, so they differ."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self.items()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, dict) and list(self.items()) == list(other.items())
