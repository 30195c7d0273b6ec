"""Flat expressions as Python source. The helpers that it names are in `runtime.primitives`."""

from __future__ import annotations

from rulekeep.codegen.names import Symbols
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, ListOf, MapOf, Struct

LONG = 64
"""Work on a list or text shorter than this is not charged to the step budget."""
_SMALL = 2**30 - 1
"""Python compares numbers below this fastest, and they are well within the limit."""

_TEMPLATES = {
    P.ADD: "({0} + {1})",
    P.SUBTRACT: "({0} - {1})",
    P.MULTIPLY: "({0} * {1})",
    P.DIVIDE_DOWN: "({0} // {1})",
    P.DIVIDE_UP: "(-(-{0} // {1}))",
    P.MOD: "({0} % {1})",
    P.ABS: "abs({0})",
    P.BOUNDED: "{0}",
    P.NOT: "(not {0})",
    P.LESS: "({0} < {1})",
    P.AT_MOST: "({0} <= {1})",
    P.ID: "{0}.id",
    P.RANGE: "numbers({0}, {1}, meter)",
    P.COUNT: "len({0})",
    P.JOIN_LISTS: "{0} + {1}",
    P.START_GATHERING: "[]",
    P.GATHERED: "tuple({0})",
    P.LOOK_UP_OR: "{0}.get({1}, {2})",
    P.WITH_KEY: "{{**{0}, {1}: {2}}}",
    P.DICE_CONSTANT: "{0}.constant",
    P.ADD_DICE: "weighed({0}.plus({1}), meter)",
    P.SCALE_DICE: "weighed({0}.times({1}), meter)",
}
_MAKE_A_LARGE_NUMBER = {P.MULTIPLY, P.BOUNDED, P.SUM}
_MAKE_A_LONG_LIST = {P.RANGE, P.JOIN_LISTS, P.GATHERED, P.WITH_KEY, P.TEXT}
_GO_THROUGH_A_LIST = {
    P.WITH_ITEM, P.WITHOUT_ITEM, P.PLACE_OF, P.TAKE, P.DROP, P.REVERSED, P.SORTED, P.SORTED_BY_KEY,
    P.DISTINCT, P.SUM, P.LEAST, P.GREATEST, P.MAP, P.WITHOUT_KEY, P.KEYS, P.VALUES, P.TOTAL_WEIGHT,
    P.BY_WEIGHT, P.JOIN_TEXT, P.CAPITALISED,
}  # fmt: skip
_COMPARE_ITEMS = {P.WITHOUT_ITEM, P.PLACE_OF, P.DISTINCT}
_HAS_PARTS = ListOf | MapOf | Struct
_OPPOSITES = {P.LESS: ">=", P.AT_MOST: ">"}


class ExpressionWriter:
    """A back end that holds its state differently overrides `variable`, `field` and `is_kind`."""

    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols
        self._temporaries = 0

    def temporary(self) -> str:
        self._temporaries += 1
        return f"t{self._temporaries}"

    def __call__(self, node: t.Expression) -> str:
        match node:
            case t.Const():
                return self.symbols.constant(node.value)
            case t.Get():
                return self.symbols[node.local]
            case t.GetVariable():
                return self.variable(node)
            case t.GetField():
                return self.field(node)
            case t.GetPart():
                return f"{self(node.struct)}[{node.place}]"
            case t.Choose(type=types.Basic.BOOL, otherwise=t.Const(value=False)):
                return f"({self(node.condition)} and {self(node.then)})"
            case t.Choose(type=types.Basic.BOOL, then=t.Const(value=True)):
                return f"({self(node.condition)} or {self(node.otherwise)})"
            case t.Choose():
                return f"({self(node.then)} if {self(node.condition)} else {self(node.otherwise)})"
            case t.Op():
                return self._op(node)
        raise AssertionError(f"not flat: {node}")

    def variable(self, node: t.GetVariable) -> str:
        return self.symbols[node.variable]

    def field(self, node: t.GetField) -> str:
        return f"{self(node.record)}.{self.symbols[node.field]}"

    def is_kind(self, record: str, kind: types.Kind) -> str:
        return f"isinstance({record}, {self.symbols[kind]})"

    def tuple_of(self, nodes: tuple[t.Expression, ...]) -> str:
        return f"({''.join(f'{self(one)}, ' for one in nodes)})"

    def items(self, node: t.Expression) -> str:
        """A list that is only to be searched or gone through, and is charged for."""
        match node:
            case t.Const() if len(node.value or ()) < LONG:
                return self(node)
            case t.Op(primitive=P.KEYS | P.GATHERED, operands=[whole]):
                return self._metered(self(whole))
            case t.Op() if node.primitive in _MAKE_A_LONG_LIST:
                return self(node)
        return self._metered(self(node))

    def _once(self, source: str) -> tuple[str, str]:
        """Source that works a value out, and source that then reads it again."""
        if source.isidentifier() or source.isdecimal():
            return source, source
        name = self.temporary()
        return f"({name} := {source})", name

    def _metered(self, source: str) -> str:
        first, again = self._once(source)
        return f"({again} if len({first}) < {LONG} else meter({again}))"

    def _whole(self, node: t.Expression) -> str:
        """A value that is gone through to its last part, and is charged for."""
        if _is_nested(node.type):
            return f"weighed({self(node)}, meter)"
        return self._metered(self(node)) if isinstance(node.type, ListOf | MapOf) else self(node)

    def _op(self, node: t.Op) -> str:
        source = self._unlimited(node.primitive, node.operands)
        if node.primitive in _MAKE_A_LARGE_NUMBER:
            first, again = self._once(source)
            return f"({again} if -{_SMALL} < {first} < {_SMALL} else bounded({again}))"
        return self._metered(source) if node.primitive in _MAKE_A_LONG_LIST else source

    def _unlimited(self, primitive: P, operands: tuple[t.Expression, ...]) -> str:
        name = primitive.name.lower()
        match primitive, operands:
            case P.NOT, [t.Op(primitive=P.EQUAL, operands=[left, right])]:
                return self._equal(left, right, "is not", "!=")
            case P.NOT, [t.Op(primitive=inner, operands=[left, right])] if inner in _OPPOSITES:
                return f"({self(left)} {_OPPOSITES[inner]} {self(right)})"
            case P.EQUAL, [left, right]:
                return self._equal(left, right, "is", "==")
            case P.MIN | P.MAX, [left, right]:
                (first, one), (second, other) = self._once(self(left)), self._once(self(right))
                return (
                    f"({one} if {first} {'<' if primitive is P.MIN else '>'} {second} else {other})"
                )
            case P.MIN | P.MAX, _:
                return f"{name}{self.tuple_of(operands)}"
            case P.IS_KIND, [record, t.Const(value=kind)]:
                return self.is_kind(self(record), kind)
            case P.CERTAIN, [value]:
                first, again = self._once(self(value))
                return f"({again} if {first} is not None else certain({again}))"
            case P.LIST, _:
                return self.tuple_of(operands)
            case P.COUNT, [t.Op(primitive=P.KEYS | P.GATHERED, operands=[whole])]:
                return f"len({self(whole)})"
            case P.ITEM, [whole, place]:
                (first, items), (second, at) = self._once(self(whole)), self._once(self(place))
                return (
                    f"({items}[{at} - 1] if len({first}) >= {second} > 0 else item({items}, {at}))"
                )
            case P.CONTAINS, [whole, item]:
                searched = self(whole)
                if isinstance(whole.type, ListOf):
                    searched = self._whole(whole) if _is_nested(whole.type) else self.items(whole)
                return f"({self(item)} in {searched})"
            case P.TEXT, _:
                return f"''.join({self.tuple_of(operands)})"
            case P.TEXT_OF, [value] if isinstance(value.type, types.Kind):
                return f"{self(value)}.label()"
            case P.TEXT_OF | P.ID_OF, [value]:
                shown = (
                    f"weighed({self(value)}, meter)"
                    if isinstance(types.present(value.type), _HAS_PARTS)
                    else self(value)
                )
                return f"{name}({shown}, {self.symbols.constant(value.type)})"
            case P.LOOK_UP, [whole, key]:
                return f"look_up({self(whole)}, {self(key)}, {self.symbols.constant(key.type)})"
        if primitive in _TEMPLATES:
            return _TEMPLATES[primitive].format(*map(self, operands))
        first = self(operands[0])
        if primitive in _COMPARE_ITEMS and _is_nested(operands[0].type):
            first = f"weighed({first}, meter)"
        elif primitive in _GO_THROUGH_A_LIST:
            first = self._metered(first)
        return f"{name}_({', '.join([first, *map(self, operands[1:])])})"

    def _equal(
        self, left: t.Expression, right: t.Expression, by_identity: str, by_value: str
    ) -> str:
        found = {types.present(left.type), types.present(right.type)}
        unique = types.NONE in found or all(types.is_record(one) or one is BOOL for one in found)
        is_bounded = unique or isinstance(left, t.Const) or isinstance(right, t.Const)
        first = self(left) if is_bounded else self._whole(left)
        return f"({first} {by_identity if unique else by_value} {self(right)})"


def _is_nested(type_: types.Type) -> bool:
    """Whether a value's length alone does not tell its size."""
    match type_:
        case ListOf(inner) | MapOf(_, inner):
            return isinstance(types.present(inner), _HAS_PARTS)
    return isinstance(types.present(type_), _HAS_PARTS)
