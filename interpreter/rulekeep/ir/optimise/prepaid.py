"""For runs whose lists are all short: tests a list only where it grows, and pays steps in bulk."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from math import prod
from typing import Any

from rulekeep.ir import nodes as ir
from rulekeep.ir.pricing import widths_of
from rulekeep.ir.primitives import checks_of
from rulekeep_dsl import limits
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.symbols import Routine
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import INT, Kind

_MOST_IN_DOUBT = 2_500
"""Steps that are paid beforehand for a branch or a loop that may not run."""
_PRICE_OF_MAKING = 32
"""Of a short list, map or text. No run can then pay for as much memory as it may keep."""


def with_short_lists(body: ir.Block) -> ir.Block:
    """A charge for a list's length is left only where that may be long, which ends the run."""
    gathering = {node.local for node in ir.statements(body) if isinstance(node, ir.Gather)}

    def may_be_long(value: ir.Expression) -> bool:
        if isinstance(value, ir.Op) and value.primitive is P.LIST:
            return len(value.operands) >= limits.SHORT
        if isinstance(value, ir.GetPart):
            return value.struct.type is ir.THROWN and value.place == 1
        if isinstance(value, ir.Op) and not isinstance(value, ir.Update):
            return value.primitive in (P.JOIN_LISTS, P.WITH_KEY, P.PARTS)
        return False

    def change(node: Any) -> Any:
        match node := ir.rebuild(node, change):
            case ir.Charged(by_parts=False, price=0, value=value) if _has_items(value):
                is_gathered = isinstance(value, ir.Get) and value.local in gathering
                return node if is_gathered else value
            case ir.Check():
                return checks_of(node.value)
        return ir.Charged(node.span, node.type, node, False) if may_be_long(node) else node

    return ir.rebuild_all(body, change)


def _has_items(value: ir.Expression) -> bool:
    return isinstance(types.present(value.type), types.ListOf | types.MapOf)


def prepaid(flat: ir.FlatProgram) -> ir.FlatProgram:
    """The most that some code could cost is paid before it. Questions renew nothing, so the whole
    run must keep within the steps that are allowed between two.

    Callees must come before their callers, which pay for them if they can.
    """
    payer = _Payer(widths_of(flat.program))
    indirect = (node for node in flat.nodes() if isinstance(node, ir.CallField | ir.Go))
    paying = {*flat.roots, *(callee for node in indirect for callee in flat.callees(node))}
    bodies: ir.Bodies = {}
    for routine, body in flat.bodies.items():
        price, bodies[routine] = payer.block(body)
        if routine in paying or routine in payer.called:
            bodies[routine] = _after_paying(routine.span, price, bodies[routine])
        else:
            payer.prices[routine] = price
    return replace(flat, bodies=bodies)


def _after_paying(span: Span, price: int, block: ir.Block) -> ir.Block:
    return (ir.Pay(span, ir.number(span, price)), *block) if price else block


def _most(steps: ir.Expression) -> int:
    match steps:
        case ir.Const(value=int() as number):
            return number
        case ir.Op(primitive=P.COUNT, operands=[whole]) if _has_items(whole):
            return limits.SHORT
        case ir.Op(primitive=P.ADD):
            return sum(map(_most, steps.operands))
        case ir.Op(primitive=P.MULTIPLY):
            return prod(map(_most, steps.operands))
    return limits.STEPS


class _Payer:
    def __init__(self, widths: Mapping[Kind, int]) -> None:
        self._widths = widths
        self.prices: dict[Routine, int] = {}
        self.called: set[Routine] = set()

    def block(self, block: ir.Block) -> tuple[int, ir.Block]:
        """What is to be paid before it, and the block without that."""
        paid = list(map(self._statement, block))
        return sum(price for price, _ in paid), tuple(chain(*(rest for _, rest in paid)))

    def _statement(self, node: ir.Statement) -> tuple[int, ir.Block]:
        price = sum(map(self._price, ir.walk(*ir.operands_of(node)))) + isinstance(node, ir.Gather)
        match node:
            case ir.Pay() if isinstance(node.steps, ir.Const):
                return node.steps.value, ()
            case ir.Pay() if (most := _most(node.steps)) <= _MOST_IN_DOUBT:
                return price + most, checks_of(node.steps)
            case ir.Renew():
                return limits.STEPS_PER_QUESTION if node.is_asking else 0, ()
            case ir.If():
                (yes, then), (no, otherwise) = map(self._in_doubt, (node.then, node.otherwise))
                if not (then or otherwise):
                    return price + max(yes, no), checks_of(node.condition)
                return price + max(yes, no), (replace(node, then=then, otherwise=otherwise),)
            case ir.For() if not isinstance(node.items, ir.Numbers):
                whole, statements = self._for(node)
                return price + whole, statements
            case ir.For() | ir.Loop():
                body = _after_paying(node.span, *self.block(node.body))
                return price, (replace(node, body=body),)
        return price, (node,)

    def _for(self, loop: ir.For) -> tuple[int, ir.Block]:
        each, body = self.block(loop.body)
        turns = len(loop.items.value) if isinstance(loop.items, ir.Const) else limits.SHORT
        if each * turns <= _MOST_IN_DOUBT:
            return each * turns, (replace(loop, body=body),) if body else checks_of(loop.items)
        before: list[ir.Statement] = []
        items = ir.held(loop.items, before)
        whole = ir.op(P.MULTIPLY, INT, ir.op(P.COUNT, INT, items), ir.number(loop.span, each))
        paid = ir.Pay(loop.span, whole), replace(loop, items=items, body=body)
        return 0, (*before, ir.If(loop.span, items, paid))  # To Python, it is false if empty.

    def _in_doubt(self, block: ir.Block) -> tuple[int, ir.Block]:
        price, rest = self.block(block)
        if price > _MOST_IN_DOUBT:
            return 0, _after_paying(block[0].span, price, rest)
        return price, rest

    def _price(self, node: ir.Typed) -> int:
        match node:
            case ir.Call():
                self.called.add(node.routine)
                return self.prices.get(node.routine, 0)
            case ir.New():
                return self._widths[node.kind] + 1
            case ir.Op() if node.primitive is P.LIST:
                return len(node.operands) + 1
        makes = isinstance(node, ir.Op) and (_has_items(node) or node.type is types.TEXT)
        return _PRICE_OF_MAKING if makes else 0
