"""Tests numbers where they are kept, and not after each sum.

Whatever is stored, passed or returned is narrow, so a few sums of such numbers cannot pass the
limit. In the code that this makes, `BOUNDED` stops the run unless its number is narrow.
"""

from __future__ import annotations

from dataclasses import replace
from functools import partial, reduce
from typing import Any

from rulekeep.ir import nodes as ir
from rulekeep.ir.primitives import checks_of
from rulekeep.runtime.ordinary import is_ordinary
from rulekeep_dsl import limits
from rulekeep_dsl.typed.symbols import Local, Routine
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import INT

Width = int
"""How many narrow numbers a number is at most the sum of."""
_WIDEST = 6
_SLIGHT = 256
"""Such a constant has no width: no run has the steps to pass the limit by adding it."""
_NO_WIDER = {P.MIN, P.MAX, P.ABS, P.DIVIDE_DOWN, P.DIVIDE_UP, P.MOD}
_MAKE_ANY = {P.SUM, P.TOTAL_WEIGHT, P.DICE_LEAST, P.DICE_MOST, P.DICE_MEAN, P.DICE_CONSTANT}


def narrowed(routine: Routine, body: ir.Block) -> ir.Block:
    return ir.rebuild_all(body, _Narrower(routine).statement)


def _tested(number: ir.Expression) -> ir.Expression:
    return ir.op(P.BOUNDED, INT, number)


def _without_joining(check: ir.Check) -> ir.Statement | ir.Block:
    """A list or a text that nothing uses is not made. It costs so much that no run can pay for
    one that is too long.
    """
    if not (parts := _joined(check.value)):
        return check
    counts = (ir.op(P.COUNT, INT, part) for part in parts)
    length = reduce(partial(ir.op, P.ADD, INT), counts)
    each = ir.number(check.span, len(parts) + limits.STEPS // limits.LIST_ITEMS)
    return ir.Pay(check.span, ir.op(P.MULTIPLY, INT, length, each))


def _joined(value: ir.Expression) -> list[ir.Expression]:
    match value:
        case ir.Charged(value=ir.Op(primitive=P.JOIN_LISTS | P.TEXT) as whole, by_parts=False):
            return [part for each in whole.operands for part in _joined(each) or [each]]
    return []


class _Narrower:
    def __init__(self, routine: Routine) -> None:
        self._widths: dict[Local, Width] = {}
        self._homes: dict[Local, ir.Statement | None] = dict.fromkeys(routine.parameters)
        """The loop that each variable is new in. In any other it could widen with every turn."""
        self._loop: ir.Statement | None = None

    def statement(self, node: Any) -> Any:
        if isinstance(node, ir.Set | ir.Perform | ir.For) and node.local:
            self._homes.setdefault(node.local, self._loop)
        match node:
            case ir.Set(local=local) if local.type is INT and self._homes[local] is self._loop:
                value, width = self._measured(node.value)
                self._widths[local] = max(width, self._widths.get(local, 1))
                return replace(node, value=value)
            case ir.Check():
                return ir.rebuild_all(checks_of(self._measured(node.value)[0]), _without_joining)
            case ir.Pay():
                return node
            case ir.For() | ir.Loop():
                outer, self._loop = self._loop, node
                node = ir.rebuild(node, self.statement)
                self._loop = outer
                return node
            case ir.Perform(local=Local() as local, action=ir.Throw() as throw):
                result: ir.Expression = ir.get(local)
                if throw.type is ir.THROWN:
                    result = ir.GetPart(node.span, INT, result, 0)
                test = () if ir.plain_dice(throw.dice) else (ir.Check(node.span, _tested(result)),)
                return ir.rebuild(node, self.statement), *test
        if isinstance(node, ir.Expression):
            return self._kept(node)
        return ir.rebuild(node, self.statement)

    def _kept(self, node: ir.Expression) -> ir.Expression:
        value, width = self._measured(node)
        return _tested(value) if width > 1 else value

    def _measured(self, node: Any) -> tuple[ir.Expression, Width]:
        match node:
            case ir.Get():
                return node, self._widths.get(node.local, 1)
            case ir.Const(value=int() as number):
                return node if is_ordinary(number) else _tested(node), int(abs(number) > _SLIGHT)
            case ir.Choose() if node.type is INT:
                parts, widths = zip(*map(self._measured, ir.children(node)), strict=True)
                return ir.Choose(node.span, INT, *parts), max(widths[1:])
            case ir.Op():
                return self._op(node)
        return ir.rebuild(node, self._kept), 1

    def _op(self, node: ir.Op) -> tuple[ir.Expression, Width]:
        primitive = node.primitive
        if primitive is P.BOUNDED:
            value, width = self._measured(node.operands[0])
            return replace(value, type=node.type), width
        if primitive not in {P.ADD, P.SUBTRACT, P.EQUAL, P.LESS, P.AT_MOST, *_NO_WIDER}:
            node = ir.rebuild(node, self._kept)
            if factor := safe_factor(node):
                return node, factor
            return _tested(node) if primitive in {P.MULTIPLY, *_MAKE_ANY} else node, 1
        operands, widths = zip(*map(self._measured, node.operands), strict=True)
        node = replace(node, operands=operands)
        if primitive in (P.ADD, P.SUBTRACT):
            if sum(widths) > _WIDEST:
                return replace(node, operands=tuple(map(_tested, operands))), len(operands)
            return node, sum(widths)
        match node:
            case ir.Op(primitive=P.MIN, operands=[ir.Op(primitive=P.MAX) as raised, _]):
                if not widths[1] and any(isinstance(each, ir.Const) for each in raised.operands):
                    return node, 1  # It is held between two constants.
        return node, max(widths) if primitive in _NO_WIDER else 1


def safe_factor(node: ir.Op) -> int:
    """If this multiplies a narrow number by a constant and cannot pass the limit, its width."""
    constants = (each.value for each in node.operands if isinstance(each, ir.Const))
    factor = abs(next(constants, 0) or 0) if node.primitive is P.MULTIPLY else 0
    return factor if factor <= _WIDEST else 0
