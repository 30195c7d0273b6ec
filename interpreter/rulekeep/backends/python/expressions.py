"""Flat expressions as Python source."""

from __future__ import annotations

from collections.abc import Container, Iterable
from dataclasses import replace
from typing import assert_never

from rulekeep.backends.python.names import Names
from rulekeep.ir import nodes as ir
from rulekeep.ir.primitives import meaning_of
from rulekeep_dsl import limits
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL

_SMALL = 2**30 - 1
"""Python compares numbers below this fastest, and they are well within the limit."""

_SPELLINGS = {
    P.ADD: "({0} + {1})",
    P.SUBTRACT: "({0} - {1})",
    P.MULTIPLY: "({0} * {1})",
    P.DIVIDE_DOWN: "({0} // {1})",
    P.DIVIDE_UP: "(-(-{0} // {1}))",
    P.MOD: "({0} % {1})",
    P.NOT: "(not {0})",
    P.LESS: "({0} < {1})",
    P.AT_MOST: "({0} <= {1})",
    P.ID: "{0}.id",
    P.JOIN_LISTS: "({0} + {1})",
    P.START_GATHERING: "[]",
    P.WITH_KEY: "{{**{0}, {1}: {2}}}",
    P.DICE_CONSTANT: "{0}.constant",
}
"""Faster than calling the primitive's helper, which is what is done with any other."""

_IN_PLACE = {P.JOIN_LISTS: "extend", P.WITH_ITEM: "put_item", P.WITH_KEY: "put_key"}
_OPPOSITES = {P.LESS: ">=", P.AT_MOST: ">"}


def tuple_of(sources: Iterable[str]) -> str:
    return f"({''.join(f'{source}, ' for source in sources)})"


def _unmade(items: ir.Expression) -> ir.Expression:
    """A list that is only to be counted, searched or gone through need not be made."""
    is_copy = isinstance(items, ir.Op) and items.primitive in (P.KEYS, P.GATHERED)
    return items.operands[0] if isinstance(items, ir.Op) and is_copy else items


def _has_items(value: ir.Expression) -> bool:
    return isinstance(value.type, types.ListOf | types.MapOf)


class ExpressionWriter:
    """A back end that holds its state differently overrides `variable` and `field`."""

    def __init__(self, names: Names, drafted: Container[object] = ()) -> None:
        self.names = names
        self.drafted = drafted
        """The places that may hold a draft."""

    def __call__(self, node: ir.Expression) -> str:
        match node:
            case ir.Get():
                return self.settled(node.local, self.names[node.local])
            case ir.Const():
                return self.names.constant(node.value)
            case ir.Update():
                return self._if_long("copied", self.op(node))
            case ir.Op():
                return self.op(node)
            case ir.GetVariable():
                return self.settled(node.variable, self.variable(node))
            case ir.GetField():
                return self.settled(node.field, self.field(node))
            case ir.GetPart():
                return f"{self(node.struct)}[{node.place}]"
            case ir.Choose(type=types.Basic.BOOL, otherwise=ir.Const(value=False)):
                return f"({self(node.condition)} and {self(node.then)})"
            case ir.Choose(type=types.Basic.BOOL, then=ir.Const(value=True)):
                return f"({self(node.condition)} or {self(node.otherwise)})"
            case ir.Choose():
                return f"({self(node.then)} if {self(node.condition)} else {self(node.otherwise)})"
            case ir.Numbers():
                return f"range({self(node.least)}, {self(node.most)} + 1)"
            case ir.Charged(price=price) if price:
                return f"(spend({price}) or {self(node.value)})"
            case ir.Charged(by_parts=True):
                return f"by_parts({self(node.value)})"
            case ir.Charged():
                return self._if_long("by_length", self(node.value))
            case _:
                assert_never(node)

    def variable(self, node: ir.GetVariable) -> str:
        return self.names[node.variable]

    def field(self, node: ir.GetField) -> str:
        return f"{self(node.record)}.{self.names[node.field]}"

    def settled(self, place: object, source: str) -> str:
        return self._if_long("settle", source) if place in self.drafted else source

    def peek(self, node: ir.Expression) -> str:
        """A list or a map that is only to be counted or looked into, and so may be a draft."""
        match node:
            case ir.Get():
                return self.names[node.local]
            case ir.GetVariable():
                return self.variable(node)
            case ir.GetField():
                return self.field(node)
            case ir.Charged(by_parts=False):
                return self._if_long("by_length", self.peek(node.value))
        return self(node)

    def in_place(self, update: ir.Update) -> str:
        """The update of a place that may hold a draft."""
        whole, *rest = update.operands
        first, again = self._named(self.peek(whole))
        sources = list(map(self, rest))
        length = f"len({first})"
        if update.primitive is P.JOIN_LISTS:
            more, sources[0] = self._named(sources[0])
            length += f" + len({more})"
        if update.primitive in _SPELLINGS:
            short = _SPELLINGS[update.primitive].format(again, *sources)
        else:
            helper = self.names.constant(meaning_of(update.primitive).helper)
            short = f"{helper}{tuple_of([again, *sources])}"
        long = f"{_IN_PLACE[update.primitive]}{tuple_of([again, *sources])}"
        return f"({short} if {length} < {limits.SHORT} else {long})"

    def _if_long(self, function: str, source: str) -> str:
        """The value, put through the function unless it is short."""
        first, again = self._named(source)
        return f"({again} if len({first}) < {limits.SHORT} else {function}({again}))"

    def all(self, nodes: Iterable[ir.Expression]) -> str:
        return tuple_of(map(self, nodes))

    def items(self, node: ir.Expression) -> str:
        return self(_unmade(node))

    def op(self, node: ir.Op) -> str:
        primitive, operands = node.primitive, node.operands
        match primitive, operands:
            case P.EQUAL, [left, ir.Const(value=() | {} as empty)] if not empty and _has_items(
                left
            ):
                return f"(not {self.peek(left)})"  # No draft is empty.
            case P.NOT, [ir.Op(primitive=P.EQUAL, operands=[left, right])] if not _has_items(left):
                return self._equal(left, right, "is not", "!=")
            case P.NOT, [ir.Op(primitive=inner, operands=[left, right])] if inner in _OPPOSITES:
                return f"({self(left)} {_OPPOSITES[inner]} {self(right)})"
            case P.EQUAL, [left, right]:
                return self._equal(left, right, "is", "==")
            case P.MIN | P.MAX, [left, *rest] if rest:
                right = replace(node, operands=tuple(rest)) if rest[1:] else rest[0]
                (first, this), (second, that) = self._once(left), self._once(right)
                beats = "<" if primitive is P.MIN else ">"
                return f"({this} if {first} {beats} {second} else {that})"
            case P.IS_KIND, [record, ir.Const(value=kind)]:
                return f"isinstance({self(record)}, {self.names[kind]})"
            case P.LIST, _:
                return self.all(operands)
            case P.TEXT, _:
                return f"''.join({self.all(operands)})"
            case P.COUNT, [whole]:
                return f"len({self.peek(_unmade(whole))})"
            case P.CONTAINS, [whole, item]:
                return f"({self(item)} in {self.peek(_unmade(whole))})"
            case P.LOOK_UP_OR, [whole, key, missing]:
                return f"{self.peek(whole)}.get({self(key)}, {self(missing)})"
            case P.TEXT_OF, [value, ir.Const(value=types.Kind())]:
                return f"{self(value)}.label()"
        if primitive in _SPELLINGS:
            return _SPELLINGS[primitive].format(*map(self, operands))
        return self._calling_helper(node)

    def _calling_helper(self, node: ir.Op) -> str:
        """Of those that seldom fail, the helper is called only to do so."""
        helper = self.names.constant(meaning_of(node.primitive).helper)
        match node.primitive, node.operands:
            case P.BOUNDED, [number]:
                first, again = self._once(number)
                is_small = f"{first} < {_SMALL} and {again} > -{_SMALL}"
                return f"({again} if {is_small} else bounded({again}))"
            case P.ABS, [ir.Op(primitive=P.BOUNDED, operands=[number])]:
                first, again = self._once(replace(node, operands=(number,)))
                return f"({again} if {first} < {_SMALL} else bounded({again}))"
            case P.CERTAIN, [value]:
                first, again = self._once(value)
                return f"({again} if {first} is not None else {helper}({again}))"
            case P.ITEM, [whole, ir.Const(value=1)]:
                first, items = self._named(self.peek(whole))
                return f"({items}[0] if {first} else {helper}({items}, 1))"
            case P.ITEM, [whole, place]:
                (first, items), (second, at) = self._named(self.peek(whole)), self._once(place)
                is_there = f"len({first}) >= {second} > 0"
                return f"({items}[{at} - 1] if {is_there} else {helper}({items}, {at}))"
            case P.LOOK_UP, [whole, *rest]:
                return f"{helper}{tuple_of([self.peek(whole), *map(self, rest)])}"
        return f"{helper}{self.all(node.operands)}"

    def _once(self, node: ir.Expression) -> tuple[str, str]:
        return self._named(self(node))

    def _named(self, source: str) -> tuple[str, str]:
        """Source that works a value out, and source that then reads it again."""
        if source.isidentifier() or source.isdecimal():
            return source, source
        name = self.names.passing()
        return f"({name} := {source})", name

    def _equal(
        self, left: ir.Expression, right: ir.Expression, by_identity: str, by_value: str
    ) -> str:
        found = {types.present(left.type), types.present(right.type)}
        is_unique = types.NONE in found or all(types.is_record(of) or of is BOOL for of in found)
        return f"({self(left)} {by_identity if is_unique else by_value} {self(right)})"
