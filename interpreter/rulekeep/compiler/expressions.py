"""Flat expressions as Python source. The helpers that it names are in `runtime.primitives`."""

from __future__ import annotations

from rulekeep.compiler.symbols import Symbols
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, ListOf

LONG = 64
"""Work on a list or text shorter than this is not charged to the step budget."""

_TEMPLATES = {
    P.ADD: "({0} + {1})",
    P.SUBTRACT: "({0} - {1})",
    P.MULTIPLY: "bounded({0} * {1})",
    P.DIVIDE_DOWN: "({0} // {1})",
    P.DIVIDE_UP: "(-(-{0} // {1}))",
    P.MOD: "({0} % {1})",
    P.ABS: "abs({0})",
    P.BOUNDED: "({t} if -999999999 < ({t} := {0}) < 999999999 else bounded({t}))",
    P.LESS: "({0} < {1})",
    P.AT_MOST: "({0} <= {1})",
    P.ID: "{0}.id",
    P.CERTAIN: "({t} if ({t} := {0}) is not None else certain({t}))",
    P.RANGE: "{metered}numbers({0}, {1}){done}",
    P.COUNT: "len({0})",
    P.ITEM: "item({0}, {1})",
    P.JOIN_LISTS: "{metered}{0} + {1}{done}",
    P.START_GATHERING: "[]",
    P.GATHERED: "{metered}tuple({0}){done}",
    P.LOOK_UP_OR: "{0}.get({1}, {2})",
    P.WITH_KEY: "{metered}{{**{0}, {1}: {2}}}{done}",
    P.DICE_CONSTANT: "{0}.constant",
    P.ADD_DICE: "{0}.plus({1})",
    P.SCALE_DICE: "{0}.times({1})",
}
_GO_THROUGH_A_LIST = {
    P.WITH_ITEM, P.WITHOUT_ITEM, P.PLACE_OF, P.TAKE, P.DROP, P.REVERSED, P.SORTED, P.SORTED_BY_KEY,
    P.DISTINCT, P.SUM, P.LEAST, P.GREATEST, P.MAP, P.WITHOUT_KEY, P.KEYS, P.VALUES, P.TOTAL_WEIGHT,
    P.BY_WEIGHT, P.JOIN_TEXT, P.CAPITALISED,
}  # fmt: skip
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

    def metered(self, node: t.Expression) -> str:
        if isinstance(node, t.Const) and len(node.value) < LONG:
            return self(node)
        name = self.temporary()
        return f"({name} if len({name} := {self(node)}) < {LONG} else meter({name}))"

    def _op(self, node: t.Op) -> str:
        primitive, operands = node.primitive, node.operands
        match primitive, operands:
            case P.NOT, [t.Op(primitive=P.EQUAL, operands=[left, right])]:
                return self._equal(left, right, "is not", "!=")
            case P.NOT, [t.Op(primitive=inner, operands=[left, right])] if inner in _OPPOSITES:
                return f"({self(left)} {_OPPOSITES[inner]} {self(right)})"
            case P.NOT, [operand]:
                return f"(not {self(operand)})"
            case P.EQUAL, [left, right]:
                return self._equal(left, right, "is", "==")
            case ((P.MIN | P.MAX), [left, right]):
                first, second, sign = (
                    self.temporary(),
                    self.temporary(),
                    "<" if primitive is P.MIN else ">",
                )
                return f"({first} if ({first} := {self(left)}) {sign} ({second} := {self(right)}) else {second})"
            case ((P.MIN | P.MAX), _):
                return f"{primitive.name.lower()}{self.tuple_of(operands)}"
            case P.IS_KIND, [record, t.Const(value=kind)]:
                return self.is_kind(self(record), kind)
            case P.LIST, _:
                return self.tuple_of(operands)
            case P.CONTAINS, [whole, item]:
                return f"({self(item)} in {self.metered(whole) if isinstance(whole.type, ListOf) else self(whole)})"
            case P.TEXT, _:
                name = self.temporary()
                joined = f"''.join({self.tuple_of(operands)})"
                return f"({name} if len({name} := {joined}) < {LONG} else meter({name}))"
            case ((P.TEXT_OF | P.ID_OF), [operand]):
                return f"{primitive.name.lower()}({self(operand)}, {self.symbols.constant(operand.type)})"
            case P.LOOK_UP, [whole, key]:
                return f"look_up({self(whole)}, {self(key)}, {self.symbols.constant(key.type)})"
        if primitive in _TEMPLATES:
            name = self.temporary()
            metered, done = f"({name} if len({name} := ", f") < {LONG} else meter({name}))"
            return _TEMPLATES[primitive].format(
                *map(self, operands), t=name, metered=metered, done=done
            )
        first = self.metered(operands[0]) if primitive in _GO_THROUGH_A_LIST else self(operands[0])
        return f"{primitive.name.lower()}_({', '.join([first, *map(self, operands[1:])])})"

    def _equal(
        self, left: t.Expression, right: t.Expression, by_identity: str, by_value: str
    ) -> str:
        found = {types.present(left.type), types.present(right.type)}
        unique = types.NONE in found or all(types.is_record(one) or one is BOOL for one in found)
        return f"({self(left)} {by_identity if unique else by_value} {self(right)})"
