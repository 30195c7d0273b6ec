"""Flat expressions as WebAssembly text."""

from __future__ import annotations

from collections import Counter
from functools import partial, reduce
from itertools import count
from typing import assert_never

from rulekeep.backends.wasm import wat
from rulekeep.backends.wasm.kernel import dice, lists, maps, numbers, texts, words
from rulekeep.backends.wasm.kernel.texts import Shape
from rulekeep.backends.wasm.layout import START, Blocks, Layout
from rulekeep.backends.wasm.transpile import Function, Kernel, extreme
from rulekeep.ir import nodes as ir
from rulekeep.ir.optimise.narrow import safe_factor
from rulekeep.runtime.errors import Unsupported
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.symbols import Entry, Local
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import Basic, Enumeration, Kind, ListOf, MapOf, Struct, Type

VARIABLES = wat.number(START)
OWED = wat.get("owed")
_RESULT = "(result i64)"

_FUNCTIONS: dict[P, Function] = {
    P.BOUNDED: numbers.checked,
    P.MULTIPLY: numbers.multiply,
    P.DIVIDE_DOWN: numbers.divide_down,
    P.DIVIDE_UP: numbers.divide_up,
    P.MOD: numbers.modulo,
    P.ABS: numbers.absolute,
    P.CERTAIN: words.certain,
    P.RANGE: lists.numbers,
    P.ITEM: lists.item,
    P.JOIN_LISTS: lists.join_lists,
    P.WITH_ITEM: lists.with_item,
    P.WITHOUT_ITEM: lists.without_item,
    P.PLACE_OF: lists.place_of,
    P.TAKE: lists.take,
    P.DROP: lists.drop,
    P.REVERSED: lists.backwards,
    P.SORTED: lists.in_order,
    P.SORTED_BY_KEY: lists.in_order_of_keys,
    P.DISTINCT: lists.distinct,
    P.SUM: lists.total,
    P.LEAST: lists.least,
    P.GREATEST: lists.greatest,
    P.START_GATHERING: lists.start_gathering,
    P.MAP: maps.make_map,
    P.WITH_KEY: maps.with_key,
    P.WITHOUT_KEY: maps.without_key,
    P.KEYS: maps.keys,
    P.VALUES: maps.values,
    P.TOTAL_WEIGHT: maps.total_weight,
    P.BY_WEIGHT: maps.by_weight,
    P.SIGNED: texts.signed,
    P.DICE_PRICE: dice.price_of_dice,
}
"""A primitive that is neither here nor in `op` is worked out by Python, once for each operands."""


def is_plain(type_: Type) -> bool:
    """Whether its values are equal only if their words are."""
    inner = types.present(type_)
    is_number = isinstance(inner, Enumeration) or inner in (Basic.INT, Basic.BOOL, Basic.NONE)
    return is_number or types.is_record(inner) or isinstance(inner, types.CodeType)


class ExpressionWriter:
    def __init__(self, layout: Layout, kernel: Kernel) -> None:
        self.layout = layout
        self.kernel = kernel
        self.constants = Blocks(layout.end, self._refer)
        self._locals: dict[Local, str] = {}
        self._labels = count()
        self._entries = Counter(kind for entry in layout.entries for kind in entry.kind.lineage)
        self._shapes: dict[tuple[Type, bool], Value] = {}

    def name(self, local: Local) -> str:
        return self._locals.setdefault(local, f"v{len(self._locals)}")

    def constant(self, value: Value) -> str:
        try:
            return wat.number(self.constants.word(value))
        except Unsupported:  # Only the runs that come to it are lost.
            return self.kernel.call(words.trap)

    def _refer(self, value: Value) -> int:
        is_entry = isinstance(value, Entry)
        return self.layout.entries[value] if is_entry else self.layout.routines[value]

    def __call__(self, node: ir.Expression) -> str:
        call = self.kernel.call
        match node:
            case ir.Get():
                return wat.get(self.name(node.local))
            case ir.Const():
                return self.constant(node.value)
            case ir.Op():
                return self.op(node)
            case ir.GetVariable():
                return wat.item(VARIABLES, self.layout.variables[node.variable])
            case ir.GetField():
                return wat.item(self(node.record), self.layout.fields[node.field])
            case ir.GetPart():
                return wat.item(self(node.struct), node.place)
            case ir.Choose():
                return self.either(node.condition, self(node.then), self(node.otherwise), _RESULT)
            case ir.Numbers():
                return call(lists.numbers, self(node.least), self(node.most))
            case ir.Charged(price=price) if price:
                return wat.sequence(self.pay(wat.number(price)), self(node.value))
            case ir.Charged(by_parts=True):
                return call(words.by_parts, self(node.value))
            case ir.Charged():
                whole = wat.get("charged")
                paid = self.pay(call(words.price_of_length, whole))
                return wat.sequence(wat.put("charged", self(node.value)), paid, whole)
            case _:
                assert_never(node)

    def pay(self, steps: str) -> str:
        """A rule adds up its steps, and pays them only before they are renewed and as it ends."""
        return wat.put("owed", f"(i64.add {steps} {OWED})")

    def either(self, condition: ir.Expression, then: str, otherwise: str, result: str = "") -> str:
        """`and` and `or` become jumps, since the compiler would test their results again."""
        inner = f"(block $otherwise {self._jump(condition, False, '$otherwise')} {then} (br $end))"
        return f"(block $end {result} {inner} {otherwise})"

    def _jump(self, condition: ir.Expression, when: bool, label: str) -> str:
        match condition:
            case ir.Const(value=truth):
                return f"(br {label})" if bool(truth) is when else ""
            case ir.Op(primitive=P.NOT, operands=[inner]):
                return self._jump(inner, not when, label)
            case ir.Choose(then=then, otherwise=otherwise):
                past = f"$past{next(self._labels)}"
                for is_then, known, other in (True, then, otherwise), (False, otherwise, then):
                    if isinstance(known, ir.Const):
                        to = label if bool(known.value) is when else past
                        first = self._jump(condition.condition, is_then, to)
                        return f"(block {past} {first} {self._jump(other, when, label)})"
                sides = (self._jump(side, when, label) for side in (then, otherwise))
                return wat.branch(self(condition.condition), *sides)
        value = self(condition)
        return f"(br_if {label} {wat.test(value if when else wat.negated(value))})"

    def items(self, node: ir.Expression) -> str:
        """A list that is only gone through. A map's block begins with its keys."""
        is_keys = isinstance(node, ir.Op) and node.primitive is P.KEYS
        return self(node.operands[0] if isinstance(node, ir.Op) and is_keys else node)

    def op(self, node: ir.Op) -> str:
        call, operands = self.kernel.call, node.operands
        match node.primitive, operands:
            case primitive, _ if primitive in (P.ADD, P.SUBTRACT) or safe_factor(node):
                how = {P.ADD: "add", P.SUBTRACT: "sub", P.MULTIPLY: "mul"}[primitive]
                return f"(i64.{how} {' '.join(map(self, operands))})"
            case P.JOIN_LISTS, [items, ir.Op(primitive=P.LIST, operands=[one])]:
                return call(lists.appended, self(items), self(one))
            case primitive, _ if primitive in _FUNCTIONS:
                return call(_FUNCTIONS[primitive], *map(self, operands))
            case P.GATHERED, [value]:
                return self(value)
            case P.MIN | P.MAX, _:
                how = "lt_s" if node.primitive is P.MIN else "gt_s"
                return reduce(partial(extreme, how), map(self, operands))
            case P.NOT, [value]:
                return wat.negated(self(value))
            case P.EQUAL | P.LESS | P.AT_MOST, [left, right]:
                return self._compared(node.primitive, left, right)
            case P.IS_KIND, [record, ir.Const(value=kind)]:
                return self._is_kind(record, self.layout.family(kind))
            case P.ID, [record]:
                return wat.item(self(record), words.ID)
            case P.LIST, _:
                return self.kernel.block_of(list(map(self, operands)))
            case P.COUNT, [whole]:
                return wat.length(self.items(whole))
            case P.CONTAINS, [whole, item]:
                finder: Function = maps.find_word if is_plain(item.type) else maps.find
                if isinstance(types.present(whole.type), MapOf):
                    finder = maps.find_among_few if self._has_few(item.type) else maps.find_key
                place = call(finder, self.items(whole), self(item))
                return wat.compare("ge_s", place, wat.number(0))
            case P.LOOK_UP, [whole, key, _]:
                return call(maps.look_up, self(whole), self(key))
            case P.LOOK_UP_OR, [_, key, _]:
                function = maps.look_up_among_few if self._has_few(key.type) else maps.look_up_or
                return call(function, *map(self, operands))
            case P.DICE_CONSTANT, [value]:
                return wat.item(self(value), 1)
            case P.TEXT, _:
                return call(texts.text, self.kernel.block_of(list(map(self, operands))))
            case P.JOIN_TEXT, [listed, between, *last]:
                before_last = self(last[0]) if last else self.constant(None)
                return call(texts.join_text, self(listed), self(between), before_last)
            case P.TEXT_OF, [value, ir.Const(value=Kind())]:
                return call(texts.label_of, self(value))
            case P.TEXT_OF | P.ID_OF, [value, ir.Const(value=type_)]:
                shape = self._shape(type_, as_id=node.primitive is P.ID_OF)
                return call(texts.written, self(value), self.constant(shape))
        request = [wat.number(node.primitive.value), *map(self, operands)]
        return call(maps.recall, self.kernel.block_of(request))

    def _has_few(self, type_: Type) -> bool:
        if isinstance(type_, Enumeration):
            return len(type_.members) < maps.FEW
        if isinstance(type_, types.CodeType):
            return len(self.layout.routines) < 4 * maps.FEW
        return isinstance(type_, Kind) and self._entries[type_] < maps.FEW

    def _compared(self, primitive: P, left: ir.Expression, right: ir.Expression) -> str:
        """`AT_MOST` is given only numbers and members, but `LESS` any key of `highest` too."""
        call, first, second = self.kernel.call, self(left), self(right)
        if primitive is P.AT_MOST or is_plain(left.type) or is_plain(right.type):
            how = {P.EQUAL: "eq", P.LESS: "lt_s", P.AT_MOST: "le_s"}[primitive]
            return wat.compare(how, first, second)
        if primitive is P.LESS:
            return call(lists.is_before, first, second)
        is_empty = isinstance(right, ir.Const) and right.value in ((), {}, "")
        if is_empty and not isinstance(left.type, types.Optional):
            return wat.negated(wat.length(first))
        return call(maps.equal, first, second)

    def _is_kind(self, record: ir.Expression, family: range) -> str:
        number = f"(i64.sub {wat.item(wat.get('record'), words.KIND)} {wat.number(family.start)})"
        is_in_family = wat.compare("lt_u", number, wat.number(len(family)))
        if isinstance(record.type, Kind):
            return wat.sequence(wat.put("record", self(record)), is_in_family)
        is_none = wat.compare("eq", f"(local.tee $record {self(record)})", self.constant(None))
        return wat.choose(is_none, wat.number(False), is_in_family)

    def _shape(self, type_: Type, *, as_id: bool) -> Value:
        if (type_, as_id) not in self._shapes:
            form, *details = self._parts_of_shape(types.present(type_), as_id=as_id)
            self._shapes[type_, as_id] = (form, "none", *details)
        return self._shapes[type_, as_id]

    def _parts_of_shape(self, type_: Type, *, as_id: bool) -> tuple[Value, ...]:
        """As `text_of` and `id_of` have them."""
        shape = partial(self._shape, as_id=as_id)
        brackets = "[]" if isinstance(type_, ListOf) else "{}"
        marks = (*(brackets if as_id else ("", "")), ", ", ": ")
        match type_:
            case Basic.BOOL:
                return Shape.NAMES, ("false", "true") if as_id else ("no", "yes")
            case Enumeration(members=members):
                return Shape.NAMES, tuple(each.name if as_id else each.label for each in members)
            case ListOf(item):
                return Shape.LIST, marks, shape(item)
            case MapOf(key, item):
                return Shape.MAP, marks, shape(key), shape(item)
            case Struct() if type_ in (types.ROLL, types.TRIAL) and not as_id:
                return Shape.FIRST, None
            case Struct(parts=parts):
                names, shapes = (name for name, _ in parts), (shape(of) for _, of in parts)
                return Shape.STRUCT, marks, tuple(names), tuple(shapes)
            case Basic.DICE | types.DiceOf():
                return Shape.DICE, None
            case _ if types.is_record(type_):
                return Shape.RECORD, words.ID if as_id else words.LABEL
        return Shape.TEXT if type_ is Basic.TEXT else Shape.NUMBER, None
