"""Translated rules, bound to one machine's records, run from one point of chance to the next."""

from __future__ import annotations

from collections.abc import Callable, Sequence, Sized
from typing import Any
from weakref import WeakKeyDictionary

from rulekeep.odds.budget import Budget
from rulekeep.odds.emit import END, JUMP, Translation, translate
from rulekeep.odds.world import World, freeze, thaw
from rulekeep.runtime import primitives
from rulekeep.runtime.errors import FAULTS, Origin, RuleError, chain_of
from rulekeep.runtime.machine import Machine
from rulekeep_dsl import limits
from rulekeep_dsl.typed.symbols import Policy, Routine
from rulekeep_dsl.typed.tree import Value

Function = Callable[..., Any]
Step = tuple[int, Any, Value, tuple[Value, ...]]

_ITEMS_PER_STEP = 32
_TRANSLATIONS: WeakKeyDictionary[Machine, dict[object, Translation]] = WeakKeyDictionary()
"""A game asks for the same previews at every turn."""


def weights_of(weights: dict[Value, int]) -> tuple[int, ...]:
    primitives.total_weight_(weights)
    return tuple(weights.values())


class Runner:
    def __init__(
        self, machine: Machine, roots: Sequence[Routine], policy: Policy | None, budget: Budget
    ) -> None:
        known = _TRANSLATIONS.setdefault(machine, {})
        if (key := (*roots, policy)) not in known:
            known[key] = translate(machine.module, roots, policy)
        self._translation = translation = known[key]
        plan, names = translation.plan, translation.symbols
        self.world = world = World(machine, plan.needed, plan.tracked)
        self._budget = budget
        self._asked = 0
        self._globals: dict[str, Any] = {
            "__builtins__": {},
            **primitives.HELPERS,
            **{one.__name__: one for one in (freeze, thaw, weights_of)},
            **{one: getattr(world, one) for one in ("read", "write", "make", "named")},
            "meter": self._meter,
            "asked": self._note_question,
            "is_kind": lambda one, kind: one is not None and kind in machine.kind_of(one).lineage,
            "depth": 0,
            **{name: machine.bind(value) for name, value in names.constants.items()},
            **{names[field]: column for field, column in world.columns.items()},
            **{
                names[one]: world.cell_for(one) if one in plan.tracked else machine[one]
                for one in translation.variables
            },
        }
        exec(translation.code, self._globals)
        self.functions = {one: self._globals[names[one]] for one in (*plan.plain, *plan.entries)}
        self.recursive = {self.functions[one] for one in plan.circles}
        self._plain = {self.functions[one] for one in plan.plain}
        self._globals["code"] = {machine.bind(one): code for one, code in self.functions.items()}

    def begin(self, function: Function, arguments: Sequence[Value]) -> Step:
        if function not in self._plain:
            return self.advance(function, arguments)
        return self.advance(lambda: (END, None, freeze(function(*map(thaw, arguments))), ()), ())

    def advance(self, function: Function, arguments: Sequence[Value]) -> Step:
        """Runs on from the world's state, as far as the next chance or the rule's end."""
        self._globals["steps"], self._asked = limits.STEPS, 0
        try:
            step: Step = function(*arguments)
            while step[0] == JUMP:
                step = step[1](*step[3])
        except FAULTS as fault:
            raise RuleError.of(fault, chain_of(fault, self._translation.origins)) from None
        return step

    def origin_of(self, step: Step) -> Origin:
        return self._translation.waits[step[1].__name__]

    def _note_question(self) -> None:
        self._globals["steps"] = limits.STEPS
        self._asked += 1
        if self._asked > limits.QUESTIONS:
            primitives.too_many_questions()
        self._budget.check()

    def _meter(self, value: Sized) -> Sized:
        primitives.check_size(len(value), is_text=isinstance(value, str))
        self._globals["steps"] -= len(value) // _ITEMS_PER_STEP
        if self._globals["steps"] < 0:
            primitives.out_of_steps()
        self._budget.check()
        return value
