"""Translated rules, bound to one machine's records, run from one point of chance to the next."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from rulekeep.chance.budget import Budget
from rulekeep.chance.dice import DiceOdds
from rulekeep.chance.weights import Weights
from rulekeep.exact.emit import END, FACES, JUMP, LOT, SUM, WEIGHTED, Translation, translate
from rulekeep.exact.pieces import Wait
from rulekeep.exact.pools.dealer import StandIns
from rulekeep.exact.world import World
from rulekeep.runtime import helpers
from rulekeep.runtime.blame import held_at
from rulekeep.runtime.errors import FAULTS, Origin, RuleError, chain_of, origin_in
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.meter import STEPS_BETWEEN_LOOKS, Meter
from rulekeep.runtime.values import freeze, text_of, thaw
from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Policy, Question, Routine
from rulekeep_dsl.typed.tree import Value

Function = Callable[..., Any]
Step = tuple[int, Any, Value, tuple[Value, ...]]

_TRANSLATIONS: WeakKeyDictionary[Machine, dict[object, Translation]] = WeakKeyDictionary()
"""A game asks for the same previews at every turn."""


def weights_of(weights: dict[Value, int]) -> tuple[int, ...]:
    helpers.total_weight(weights)
    return tuple(weights.values())


def outcomes_of(what: int, operand: Value, dice: DiceOdds) -> Weights:
    """The odds of a step that throws dice or draws a lot."""
    if (what == LOT and operand < 1) or (what == WEIGHTED and not any(operand)):
        raise RuleError(Code.RUN_TIME, "there is nothing here to pick from", [])
    ways: dict[int, Callable[[Value], Weights]]
    ways = {SUM: dice.natural, FACES: dice.thrown, LOT: dice.lot, WEIGHTED: dice.weighted_lot}
    return ways[what](operand)


class _SolverMeter(Meter):
    """Long work also looks at the solver's own budget, which is what bounds its memory."""

    def __init__(self, namespace: dict[str, Any], budget: Budget) -> None:
        super().__init__(namespace)
        self._budget = budget

    def copying(self, length: int) -> None:
        self._budget.check()

    def _check_held(self) -> None:
        self._budget.check()

    def _check_kept(self) -> None:
        self._budget.check()


class Runner:
    """After each advance, `counters` has the meter's `steps`, `depth` and `taken`."""

    def __init__(
        self,
        machine: Machine,
        roots: Sequence[Routine],
        policy: Policy | None,
        budget: Budget,
        kept: frozenset[Question] = frozenset(),
        program: Program | None = None,
        *,
        keeps_totals: bool = False,
    ) -> None:
        """`program` is the machine's own, rewritten so as to stop at the `kept` questions."""
        known = _TRANSLATIONS.setdefault(machine, {})
        if (key := (*roots, policy, kept, keeps_totals)) not in known:
            module = machine.module
            known[key] = translate(
                program or module.program, module, roots, policy, kept, keeps_totals=keeps_totals
            )
        self.machine = machine
        self.in_hand: list[Value] = []
        """The variables of the rules that last failed."""
        self._translation = translation = known[key]
        plan, names = translation.plan, translation.names
        self.flat, self.plan = translation.flat, plan
        self.world = world = World(machine, plan)
        calls = (world.read, world.write, world.make, world.as_they_stand)
        self.counters = namespace = {
            "__builtins__": {},
            **helpers.NAMESPACE,
            **{call.__name__: call for call in (*calls, freeze, thaw, weights_of, text_of)},
            **{names[kind]: machine.class_of(kind) for kind in machine.program.kinds},
            **{name: machine.bind(value) for name, value in names.constants.items()},
            **{names[field]: column for field, column in world.columns.items()},
        }
        initial = machine.program.initial  # A deck's count of undrawn cards is not among them.
        starts = {each: machine[each] if each in initial else 0 for each in translation.variables}
        self.cells = {at: world.cell_for(at, starts[at]) for at in starts if at in plan.tracked}
        namespace |= {names[variable]: held for variable, held in (starts | self.cells).items()}
        namespace["stand_in"] = StandIns(self.turn).stand_in
        self._meter = _SolverMeter(namespace, budget)
        exec(translation.code, namespace)
        self.functions = {routine: namespace[names[routine]] for routine in plan.flat.bodies}
        self.recursive = {self.functions[routine] for routine in plan.circles}
        self.nesting = {self.functions[routine] for routine in plan.flat.nesting & {*plan.entries}}
        self._plain = {self.functions[routine] for routine in plan.plain}
        namespace["code"] = {machine.bind(to): code for to, code in self.functions.items()}

    def may_be_false_alarm(self, error: RuleError) -> bool:
        """Whether this may only be the early limit that stands for a total which was dropped."""
        return error.code is Code.LIMIT and self.plan.drops_totals

    def turn(self, routine: Routine) -> Function:
        """A routine with no chance in it, to be run ahead of its time. Its steps do not count."""

        def run(*arguments: Value) -> Value:
            counters = self.counters
            before = counters["steps"], counters["low"]
            counters["steps"], counters["low"] = limits.STEPS, limits.STEPS - STEPS_BETWEEN_LOOKS
            try:
                return freeze(self.functions[routine](*arguments))
            finally:
                counters["steps"], counters["low"] = before

        return run

    def begin(self, function: Function, arguments: Sequence[Value], depth: int = 0) -> Step:
        def run_whole(*frozen: Value) -> Step:
            return END, None, freeze(function(*map(thaw, frozen))), ()

        start = run_whole if function in self._plain else function
        return self.advance(start, arguments, limits.STEPS, depth)

    def advance(
        self, function: Function, arguments: Sequence[Value], steps: int, depth: int
    ) -> Step:
        """Runs on from the world's state, as far as the next chance or the rule's end."""
        counters = self.counters
        counters["steps"], counters["depth"], counters["taken"] = steps, depth, 0
        counters["low"] = steps - STEPS_BETWEEN_LOOKS if steps > STEPS_BETWEEN_LOOKS else 0
        counters["next_review"] = STEPS_BETWEEN_LOOKS
        try:
            if steps < 0:
                self._meter.look()
            step: Step = function(*arguments)
            while step[0] == JUMP:
                step = step[1](*step[3])
        except FAULTS as fault:
            error = RuleError.of(fault, chain_of(fault, self._translation.origins))
            self.in_hand = list(held_at(fault))
            raise error from None
        return step

    def wait_at(self, then: Function) -> Wait:
        return self._translation.waits[then.__name__]

    def ignores_outcome(self, then: Function) -> bool:
        """Whether nothing that follows a step reads what came of it."""
        wait = self.wait_at(then)
        return wait.target not in wait.then.live

    def chain_at(self, then: Function) -> list[Origin]:
        wait = self.wait_at(then)
        origin = origin_in(wait.then.routine, wait.span)
        return [origin] if origin else []
