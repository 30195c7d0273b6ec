"""Compiles a game so that its lots can stay hidden until they are looked at."""

from __future__ import annotations

from dataclasses import replace
from operator import getitem
from weakref import WeakKeyDictionary

from rulekeep.backends.python.expressions import ExpressionWriter, tuple_of
from rulekeep.backends.python.module import ModuleWriter
from rulekeep.ir import Mode, finished
from rulekeep.ir import nodes as ir
from rulekeep.ir.primitives import meaning_of
from rulekeep.play.setup import Playable
from rulekeep.runtime.machine import Module
from rulekeep_dsl import limits
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.syntax.tree import node
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Routine
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, TEXT, ListOf, is_record, present

_MOST_ROUTINES = 300
"""A larger game with no shuffle takes longer to compile again than its few lots take to try."""

_WRITING = {P.TEXT, P.JOIN_TEXT, P.TEXT_OF, P.ID_OF}
_OWN = {P.EQUAL, P.CONTAINS, P.WITHOUT_ITEM, P.DISTINCT, P.ITEM, P.BY_WEIGHT, *_WRITING}
"""For each of these primitives, the dealer has a method of the same name."""
_VIEWS = {P.ID, P.SIGNED, P.CAPITALISED}
_NEEDS = {
    **dict.fromkeys((P.COUNT, P.REVERSED, P.GATHERED, P.KEYS, P.VALUES), ("outer",)),
    **dict.fromkeys((P.JOIN_LISTS, P.TAKE, P.DROP), ("outer", "outer")),
    **dict.fromkeys((P.WITH_ITEM, P.WITH_KEY, P.LOOK_UP_OR), ("outer", "known", "")),
    P.LOOK_UP: ("outer", "known", ""),
    P.WITHOUT_KEY: ("outer", "known"),
}
"""How much of each operand a primitive must know. Any other must know them all."""
_KNOWING = {Request.LABELLED, Request.BEGIN_SECRET, Request.NUMBER, Request.TYPED}

_MODULES: WeakKeyDictionary[Playable, Module] = WeakKeyDictionary()


def module_for(game: Playable) -> Module:
    """The code to replay the game with, which is its own where that will do."""
    if game not in _MODULES:
        own = [routine for routine in game.module.names if isinstance(routine, Routine)]
        is_worth_it = len(own) < _MOST_ROUTINES or game.shuffles
        _MODULES[game] = lazy_module(game) if is_worth_it else game.module
    return _MODULES[game]


def lazy_module(game: Playable, program: Program | None = None, *more: Routine) -> Module:
    """Code whose host has a `dealer`. `program` is the game's, with `more` routines added."""
    program = program or game.program
    roots = [*game.routines, *(preview.routine for preview in game.each(t.Deferred)), *more]
    flat = finished(program, roots, Mode(True, keeps_shuffles=True))
    return _LazyWriter(flat).module()


@node
class _Needed(ir.Typed):
    """A value of which the dealer's method `how` says how much must be known."""

    value: ir.Expression
    how: str


def _needed(value: ir.Expression, how: str = "known") -> ir.Expression:
    if not how or isinstance(value, ir.Const):
        return value
    return _Needed(value.span, value.type, value, how)  # type: ignore[return-value]


class _LazyExpressions(ExpressionWriter):
    """A truth is never hidden, so that any condition can be tested as it stands."""

    def __call__(self, node: ir.Expression | _Needed) -> str:
        source = self._lazily(node)
        is_plain = isinstance(node, ir.Const | ir.Choose) or (
            isinstance(node, ir.Op) and node.primitive in (P.NOT, P.LESS, P.AT_MOST, P.EQUAL)
        )
        return (
            self._unless(bool, source, "dealer.outer")
            if node.type is BOOL and not is_plain
            else source
        )

    def _lazily(self, node: ir.Expression | _Needed) -> str:
        match node:
            case _Needed():
                is_list = node.how == "outer" and isinstance(present(node.type), ListOf)
                return self._unless(
                    tuple if is_list else int, self(node.value), f"dealer.{node.how}"
                )
            case ir.Op():
                return self.op(node)
            case ir.GetField() if node.field.changing:
                return self.field(replace(node, record=_needed(node.record, "outer")))
            case ir.GetField():
                return self._viewed(node.record, getattr, repr(self.names[node.field]))
            case ir.GetPart():
                return self._viewed(node.struct, getitem, str(node.place))
            case ir.Numbers():
                node = ir.rebuild(node, _needed)
            case ir.Charged(price=0, by_parts=False):
                first, again = self._named(self(node.value))
                is_plain = f"type({first}) is {self.names.constant(tuple)}"
                is_short = f"{is_plain} and len({again}) < {limits.SHORT}"
                return f"({again} if {is_short} else host.measured({again}))"
        return super().__call__(node)

    def _unless(self, plain: type, source: str, method: str) -> str:
        """Calls the host's method, unless the value is of a class that has nothing hidden."""
        first, again = self._named(source)
        is_plain = f"type({first}) is {self.names.constant(plain)}"
        return f"({again} if {is_plain} else host.{method}({again}))"

    def items(self, node: ir.Expression) -> str:
        return self(_needed(node, "outer"))

    def op(self, node: ir.Op) -> str:
        primitive, operands = node.primitive, node.operands
        helper = meaning_of(primitive).helper
        if primitive is P.LIST:
            return self.all(operands)
        if primitive in _OWN:
            return f"host.dealer.{primitive.name.lower()}{self.all(operands)}"
        if primitive in _VIEWS:
            return self._viewed(operands[0], helper)
        if primitive is P.IS_KIND:
            return super().op(ir.rebuild(node, _needed))
        needs = _NEEDS.get(primitive, ("known",) * len(operands))
        call = f"{self.names.constant(helper)}{self.all(map(_needed, operands, needs))}"
        return f"host.limited({call})" if isinstance(node, ir.Update) else call

    def _viewed(self, value: ir.Expression, function: object, *more: str) -> str:
        return f"host.dealer.viewed{tuple_of([self(value), self.names.constant(function), *more])}"


class _LazyWriter(ModuleWriter):
    def __init__(self, flat: ir.FlatProgram) -> None:
        super().__init__(flat, listening=True)
        journals = {place for place in flat.program.initial if place.role is Storage.JOURNAL}
        self.write = _LazyExpressions(self.names, journals)

    def statement(self, node: ir.Statement) -> None:
        match node:
            case ir.SetField():
                value = _needed(node.value, "known" if present(node.field.type) is TEXT else "")
                node = replace(node, record=_needed(node.record, "outer"), value=value)
            case ir.Pay() | ir.Fail():
                node = ir.rebuild(node, _needed)
        super().statement(node)

    def perform(self, target: str, action: ir.Action) -> None:
        match action:
            case ir.Shuffle():
                items = self.write(_needed(action.items, "outer"))
                return self.line(f"{target} = host.shuffle({items})")
            case ir.Lot(among=among) if among:
                count = self.write(_needed(action.count))
                listed = self.write(_needed(among, "outer"))
                return self.line(f"{target} = host.pick({count}, {listed})")
            case ir.CallField(arguments=[record, *rest]):
                action = replace(action, arguments=(_needed(record, "outer"), *rest))
            case ir.Ask(arguments=[first, *rest]) if is_record(present(first.type)):
                # It says whose question this is.
                action = replace(action, arguments=(_needed(first, "outer"), *rest))
            case ir.New():
                values = (
                    _needed(value, "" if field.changing and field.type is not TEXT else "known")
                    for field, value in zip(action.fields, action.values, strict=True)
                )
                original = action.original and _needed(action.original)
                action = replace(action, original=original, values=tuple(values))
            case ir.Roll() | ir.Lot():
                action = ir.rebuild(action, _needed)
            case ir.HostCall() if action.request in _KNOWING:
                action = ir.rebuild(action, _needed)
        return super().perform(target, action)
