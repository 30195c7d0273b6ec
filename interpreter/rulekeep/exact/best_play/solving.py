"""Finds the value of best play, as exactly as the limits allow."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from math import inf
from time import monotonic

from rulekeep.chance.budget import Budget, Limits, Spent
from rulekeep.chance.dice import DiceOdds
from rulekeep.chance.intervals import Interval
from rulekeep.exact.best_play.asking import Sides, with_choices
from rulekeep.exact.best_play.beliefs import BeliefExplorer
from rulekeep.exact.best_play.choices import Choices
from rulekeep.exact.best_play.exploring import Explorer, MayBeHidden
from rulekeep.exact.best_play.graph import Graph, NodeType
from rulekeep.exact.best_play.knowledge import Side
from rulekeep.exact.best_play.rational import exact_values
from rulekeep.exact.best_play.remembering import remember_results
from rulekeep.exact.best_play.saddles import saddle_point
from rulekeep.exact.best_play.sharing import CannotShare, SharingExplorer
from rulekeep.exact.best_play.sights import Sights
from rulekeep.exact.best_play.value_iteration import Values
from rulekeep.exact.best_play.whereabouts import WhereaboutsMatter, untold_alike, untold_answers
from rulekeep.exact.ranges import Ranges
from rulekeep.exact.runner import Runner
from rulekeep.ir import nodes as ir
from rulekeep.ir.graphs import reached
from rulekeep.runtime.errors import Origin, RuleError
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.memory import DEEP_STACK, MEGABYTE, Growth, without_collecting
from rulekeep_dsl.diagnostics import InvalidInput
from rulekeep_dsl.limits import NUMBER
from rulekeep_dsl.syntax.tree import Doc, Node
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Policy, Question, Routine
from rulekeep_dsl.typed.types import BOOL

_NODES_BETWEEN_LOOKS = 20
_FIRST_TRY = 30_000
"""An endless game may be near enough solved by its first nodes. Each later try has more."""
_EXPLORING_TIME, _EXPLORING_MEMORY = 0.95, 0.7
"""The most of the limits that finding nodes may take. Valuing them has the rest."""
_VALUING_TIME = 0.25
"""The most of the time that is kept back for valuing them."""


@dataclass(frozen=True)
class Aim:
    """Best play is found for the `chosen` questions. The policy answers the rest, and if it
    `is_judged` it will be tried on these too.
    """

    chosen: Sequence[Question]
    minimises: bool = False
    sides: Sides = field(default_factory=Sides)
    is_judged: bool = False


class NeverEnds(Exception):
    """The game may go on for ever whatever we choose, so it has no value."""


@dataclass(frozen=True)
class Solved:
    """`bounds` are on the result. `exact` has each node's value, if those are short enough.

    `alike` has the nodes that the side to answer cannot tell from a node, if there are any.
    """

    bounds: Interval
    values: Values
    exact: dict[int, Fraction] | None
    alike: dict[int, tuple[int, ...]] = field(default_factory=dict)

    @cached_property
    def choices(self) -> Choices:
        """By exact values if there are any, since floats may not tell close ones apart."""
        graph, exact = self.values.graph, self.exact
        if not exact:
            return self.values.choices

        def best_targets(node: int) -> Sequence[int]:
            if graph.types[node] is NodeType.CHANCE:
                return graph.targets[node]
            return [target for target in graph.targets[node] if exact[target] == exact[node]]

        return Choices(graph, self.values.parts, best_targets)

    def cost(self, node: int, target: int) -> float:
        """What we are shown to lose by taking this target."""
        values = self.values
        if self.exact:
            return float(self.exact[node] - self.exact[target])
        loss = values.low[node] - values.high[target]
        return loss * values.width if loss > values.tie else 0


class BestPlay:
    """The search for the best answers in a routine that gives a number, or a yes or no.

    A game that never ends is no yes, so the chance of a yes can be played for in any game. Anything
    else has a value only if the game `must_end`, so answers that risk its not ending are left out.

    `shortage` says why the search stopped short: `time`, `memory` or `interrupted`.
    """

    def __init__(
        self, machine: Machine, main: Routine, policy: Policy | None, aim: Aim, limits: Limits
    ) -> None:
        self.machine = machine
        self.main = main
        self.policy = policy
        self.aim = aim
        self.limits = limits
        self.must_end = aim.minimises or main.result is not BOOL
        self.shortage: str | None = None
        self.explorer: Explorer
        self.is_private = False
        """Whether a side must ever answer without knowing all that the other does."""
        self._has_secrets = _can_act_secretly(machine.module.program, main)
        self._keeps_totals = False
        self._tells_where = not aim.sides.theirs
        self._shares = main.result is not BOOL
        self._sign = -1 if aim.minimises else 1

    def solve(self, progress: Callable[[int], None] = lambda nodes: None) -> Solved:
        self._deadline, self._growth = monotonic() + self.limits.seconds, Growth()
        with without_collecting(), DEEP_STACK:
            while True:
                try:
                    return self._held_to_knowledge(self._untold(self._solve(progress)))
                except MayBeHidden:
                    self._has_secrets = True
                except WhereaboutsMatter:
                    self._tells_where = False
                except CannotShare:
                    self._shares = False
                except RuleError as error:
                    self._keeps_totals = self.explorer.runner.may_be_false_alarm(error)
                    if not self._keeps_totals:
                        error.chain = error.chain or [Origin(self.main, self.main.span)]
                        raise

    def _solve(self, progress: Callable[[int], None]) -> Solved:
        budget = Budget(self.limits)
        self.explorer = explorer = self._explorer(budget)
        next_try, self._valuing_a_node = _FIRST_TRY, 0.0
        try:
            explorer.start(self.main)
            while not (explorer.is_finished or self._is_short()):
                explorer.explore(_NODES_BETWEEN_LOOKS, self._last_look())
                progress(explorer.explored)
                if explorer.explored > next_try and not explorer.is_finished:
                    next_try, before = next_try * 10, monotonic()
                    values = self._values(explorer.graph)
                    if (values.high[0] - values.low[0]) * values.width <= self.limits.tolerance:
                        return self._solved(values)
                    self._valuing_a_node = (monotonic() - before) / len(explorer.graph)
        except Spent:
            self.shortage = budget.shortage
        except KeyboardInterrupt:
            self.shortage, self._deadline = "interrupted", monotonic()
        if not explorer.graph:
            explorer.graph.add()
        solved = self.valued(explorer.graph)
        if solved.values.is_hurried:
            self.shortage = self.shortage or "time"
        return solved

    def _untold(self, solved: Solved) -> Solved:
        """Raises `WhereaboutsMatter` if the value rests on the players' being told where it is."""
        explorer = self.explorer
        if not (isinstance(explorer, BeliefExplorer) and explorer.told):
            return solved
        choices, alike = solved.choices, untold_alike(explorer)
        answers = untold_answers(explorer.graph, alike, solved.values, choices)
        met = {at: to for at, to in answers.items() if at in choices.chosen}
        if self.aim.is_judged and not self.shortage and any(map(solved.cost, met, met.values())):
            raise WhereaboutsMatter  # A policy is also costed where best play does not go.
        if not (solved.exact and all(to in choices.good_targets(at) for at, to in met.items())):
            solved = self._answering(answers, solved)
        solved.choices.pin(met)
        solved.alike.update((node, nodes) for nodes in alike for node in nodes)
        return solved

    def _answering(self, answers: dict[int, int], solved: Solved) -> Solved:
        """Raises `WhereaboutsMatter` if these answers lose anything."""
        graph = self.explorer.graph.copy()
        for node, target in answers.items():
            graph.link(node, NodeType.OURS, (target,))
        try:
            sure = self._signed(self.valued(graph).bounds).low
        except NeverEnds:
            raise WhereaboutsMatter from None
        low, high = self._signed(solved.bounds)
        slack = 0 if solved.exact else float(self.limits.tolerance) * solved.values.width
        if low - sure > slack and not self.shortage:
            raise WhereaboutsMatter
        return replace(solved, bounds=self._signed(Interval(min(low, sure), high)))

    def _held_to_knowledge(self, solved: Solved) -> Solved:
        """Raises `InvalidInput` if no best answers are found that use only a side's own secrets."""
        explorer = self.explorer
        if not (isinstance(explorer, BeliefExplorer) and explorer.sights):
            return solved
        try:
            return self._as_if_shared(explorer, solved)
        except InvalidInput:
            if (saddle := saddle_point(explorer)) is None:
                raise
        graph, self.is_private = explorer.graph.copy(), True
        for node, target in saddle.targets.items():
            graph.link(node, graph.types[node], (target,))
        solved = replace(solved, bounds=self.valued(graph).bounds, alike=saddle.alike)
        solved.choices.pin(saddle.targets)
        return solved

    def _as_if_shared(self, explorer: BeliefExplorer, solved: Solved) -> Solved:
        """Raises `InvalidInput` if the value rests on one side's seeing the other's secrets."""
        slack = 0 if solved.exact else float(self.limits.tolerance) * solved.values.width
        for type_ in (NodeType.THEIRS, NodeType.OURS):
            side = Side(explorer, type_, solved.values, solved.choices)
            try:
                side.hold_to(solved.bounds, lambda graph: self.valued(graph).bounds, slack)
            except NeverEnds:
                raise side.refusal() from None
            solved.choices.pin(side.answers)
            solved.alike.update(side.alike)
            self.is_private |= bool(side.answers)
        return solved

    def valued(self, graph: Graph) -> Solved:
        return self._solved(self._values(graph))

    def _values(self, graph: Graph) -> Values:
        parts = graph.parts()
        if looping := graph.gains_in_loops(parts):
            if not self.shortage:
                raise CannotShare
            for node in looping:  # It is too late to begin again, so they count as unexplored.
                graph.link(node, NodeType.UNKNOWN, ())
                del graph.gains[node]
            parts = graph.parts()
        if self.must_end and (endless := graph.endless(parts)):
            if 0 in endless:
                raise NeverEnds
            graph = graph.avoiding(endless)
            parts = graph.parts()
        scores = [0, self._sign] if self.main.result is BOOL else graph.extremes(parts)
        return Values(graph, parts, scores, self._span, self._deadline)

    def _solved(self, values: Values) -> Solved:
        if (exact := exact_values(values)) is not None:
            value = self._sign * (exact[0] + values.worst)
            return Solved(Interval(value, value), values, exact)
        low, high = values.bounds()
        if self._span.low <= -NUMBER and values.low[0] < -1:
            low = -inf  # It says only that numbers have a limit.
        if self._span.high >= NUMBER and values.high[0] > 2:
            high = inf
        return Solved(self._signed(Interval(low, high)), values, None)

    def _signed(self, bounds: Interval) -> Interval:
        """Turns results into scores, or scores into results."""
        return Interval(-bounds.high, -bounds.low) if self.aim.minimises else bounds

    def _last_look(self) -> float:
        """When exploring must stop, for what has been found to be valued in time."""
        seconds, needed = self.limits.seconds, self._valuing_a_node * len(self.explorer.graph)
        kept_back = max(seconds * (1 - _EXPLORING_TIME), min(needed, seconds * _VALUING_TIME))
        return self._deadline - kept_back

    def _is_short(self) -> bool:
        if monotonic() > self._last_look():
            self.shortage = "time"
        elif self._growth() > self.limits.megabytes * MEGABYTE * _EXPLORING_MEMORY:
            self.shortage = "memory"
        return self.shortage is not None

    def _explorer(self, budget: Budget) -> Explorer:
        machine, main, aim = self.machine, self.main, self.aim
        showing = Question("shown", main.span, Doc(), (), main.result, main, main, main, main)
        program, policy = with_choices(
            machine.module.program,
            self.policy,
            aim.chosen,
            showing if self._has_secrets else None,
            aim.sides,
        )
        judged = self.policy if aim.is_judged else None
        ways = (judged and judged.answer_to(question) for question in aim.chosen)
        roots = [main, *(way for way in ways if isinstance(way, Routine))]
        kept = frozenset([showing, *aim.chosen])
        runner = Runner(
            machine, roots, policy, budget, kept, program, keeps_totals=self._keeps_totals
        )
        remember_results(runner)
        span = (
            Interval(0, 1) if main.result is BOOL else Ranges(runner.flat, machine, main).of(main)
        )
        self._span = self._signed(span)
        width = max(1, int(min(span.high - span.low, NUMBER**2)))
        dice = DiceOdds(self.limits.tolerance / 1000 / width, budget)
        if self._has_secrets:
            # Only whole beliefs can show whether a policy that reads the state reads a secret.
            tells = self._tells_where and runner.flat.leading_to(_reads_state).isdisjoint(roots[1:])
            sights = Sights(showing, has_sides=bool(aim.sides.theirs))
            return BeliefExplorer(runner, dice, self._sign, sights, tells_where=tells)
        if self._shares:
            return SharingExplorer(runner, dice, self._sign, is_judged=aim.is_judged)
        return Explorer(runner, dice, self._sign)


def _reads_state(node: Node) -> bool:
    return any(isinstance(part, ir.GetVariable | ir.GetField) for part in ir.walk(node))


def _can_act_secretly(program: Program, main: Routine) -> bool:
    calls = program.each(t.HostCall, reached([main], program.called_by))
    return any(call.request is Request.BEGIN_SECRET for call in calls)
