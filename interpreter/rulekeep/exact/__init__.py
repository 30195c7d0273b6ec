"""Exact odds: the rules that are played, run over every way that the dice can fall."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from operator import itemgetter

from rulekeep.chance.budget import Budget, Limits, Spent
from rulekeep.chance.weights import Weights
from rulekeep.exact.runner import Runner
from rulekeep.exact.solver import Solver
from rulekeep.exact.world import freeze, thaw
from rulekeep.runtime.errors import TOO_DEEP, Origin, RuleError
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.memory import DEEP_STACK, without_collecting
from rulekeep.runtime.values import Deferred
from rulekeep_dsl.codes import Code
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed.symbols import Policy, Routine
from rulekeep_dsl.typed.tree import Value

__all__ = ["Distribution", "Limits", "odds_after_call", "odds_of_call"]

_MOST_REDUCING = 10**12
"""Putting chances in lowest terms takes as long as their count times their bits squared."""
_ALWAYS_TALLIED = 1_000
_HEADROOM = 8
"""Each endless part gets this much less than the tolerance, as a call may meet several."""


@dataclass(frozen=True, slots=True)
class Distribution:
    """The chances and `unresolved` add up to 1. No chance is 0, and none is too high.

    `reason` says why some is unresolved: the `tolerance` allows it, `time` or `memory` ran out,
    a loop is `endless`, or calls went past their greatest `depth`. If time or memory ran out,
    `crowded` is the point of chance that led to the most states.
    """

    chances: dict[Value, Fraction]
    unresolved: Fraction = Fraction(0)
    reason: str | None = None
    crowded: Span | None = None


def odds_of_call(
    machine: Machine, call: Deferred, policy: Policy | None = None, limits: Limits | None = None
) -> Distribution:
    """The odds of a call's result, from the machine's state, which is left as it was."""
    return odds_after_call(machine, call, (), policy, limits or Limits())[0]


def odds_after_call(
    machine: Machine,
    call: Deferred,
    watched: Sequence[Routine],
    policy: Policy | None,
    limits: Limits,
) -> list[Distribution]:
    """The odds of a call's result, and then of each routine that is watched when it has ended."""
    budget = Budget(limits)
    with without_collecting(), DEEP_STACK:
        runner = Runner(machine, [call.routine, *watched], policy, budget)
        budget.begin()
        tolerance = limits.tolerance / _HEADROOM
        best = None
        while True:
            solver = Solver(runner, tolerance, budget)
            try:
                found = _solve(solver, call, watched, limits)
            except RuleError as error:
                error.chain = error.chain or [Origin(call.routine, call.routine.span)]
                raise machine.blame(error, runner.in_hand) from None
            if best and found[0].unresolved > best[0].unresolved * Fraction(99, 100):
                return min(found, best, key=lambda attempt: attempt[0].unresolved)
            best, missed = found, found[0].unresolved > limits.tolerance
            if not (missed and tolerance and "tolerance" in solver.reasons) or budget.shortage:
                return best
            tolerance *= limits.tolerance / found[0].unresolved / _HEADROOM


def _solve(
    solver: Solver, call: Deferred, watched: Sequence[Routine], limits: Limits
) -> list[Distribution]:
    runner, world, budget = solver.runner, solver.runner.world, solver.budget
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
    if unresolved > limits.tolerance:
        causes = (cause for cause in ("endless", "depth") if cause in solver.reasons)
        reason = budget.shortage or next(causes, "tolerance")
    elif unresolved:
        reason = "tolerance"
    crowded = None
    if reason and reason == budget.shortage:
        places = (runner.chain_at(then) for then, _ in solver.crowding.most_common())
        crowded = next((origin.span for chain in places for origin in chain), None)
    return [Distribution(_chances(tally, total), unresolved, reason, crowded) for tally in tallies]


def _chances(tally: dict[Value, int], total: int) -> dict[Value, Fraction]:
    return {thaw(value, _ResultMap): Fraction(weight, total) for value, weight in tally.items()}


class _ResultMap(dict[Value, Value]):
    """A map that can be a key. Maps in different orders are written differently, so they differ."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self.items()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, dict) and list(self.items()) == list(other.items())
