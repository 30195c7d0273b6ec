"""Goes backward through a routine, dropping the work whose result nothing uses.

Work that might fail or cost steps is kept, as a `Check`.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from rulekeep.ir import nodes as ir
from rulekeep.ir.optimise.facts import Facts
from rulekeep.ir.primitives import checks_of, may_stop
from rulekeep_dsl.syntax.tree import Node
from rulekeep_dsl.typed.symbols import Local
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import INT

Live = frozenset[Local]
_LARGEST_EXPRESSION = 40


@dataclass(frozen=True, slots=True)
class _Exits:
    """What is still needed where `Break` and `Continue` lead."""

    after: Live = frozenset()
    again: Live = frozenset()


def prune(facts: Facts, body: ir.Block) -> ir.Block:
    return _Pruner(facts).block(body, frozenset(), _Exits())[0]


def _read_by(*nodes: Node) -> Live:
    return frozenset(ir.reads_in(*nodes))


def _as_choice(condition: ir.Expression, then: ir.Block, otherwise: ir.Block) -> ir.Set | None:
    """Two branches that only set one variable, as one expression, which may be merged further."""
    match then, otherwise:
        case [ir.Set() as yes], [ir.Set() as no] if yes.local is no.local:
            if len(list(ir.walk(yes.value, no.value))) <= _LARGEST_EXPRESSION:
                choice = ir.Choose(yes.span, yes.local.type, condition, yes.value, no.value)
                return ir.Set(yes.span, yes.local, choice)
    return None


def _merged(node: ir.Set, following: ir.Statement, later: Live) -> ir.Statement | None:
    """The following statement with the value in place of the variable, if that is its one use."""
    if node.local in later or isinstance(following, ir.Loop):
        return None
    inside = list(ir.walk(*ir.operands_of(following)))
    uses = [use for use in inside if isinstance(use, ir.Get) and use.local is node.local]
    if len(uses) != 1 or len(inside) > _LARGEST_EXPRESSION:
        return None
    if sum(getattr(use, "local", None) is node.local for use in ir.walk(following)) > 1:
        return None
    choices = (choice for choice in inside if isinstance(choice, ir.Choose))
    may_be_passed_over = any(uses[0] in ir.walk(side.then, side.otherwise) for side in choices)
    if may_be_passed_over and checks_of(node.value):
        return None

    def change(child: Any) -> Any:
        if child is uses[0]:
            return replace(node.value, type=child.type)
        return ir.rebuild(child, change) if isinstance(child, ir.Typed) else child

    return ir.rebuild(following, change)


def _only_checking(live: Live, *unused: ir.Expression) -> tuple[ir.Block, Live]:
    checks = checks_of(*unused)
    return checks, live | _read_by(*checks)


class _Pruner:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts

    def block(self, block: ir.Block, live: Live, exits: _Exits) -> tuple[ir.Block, Live]:
        """The statements that matter, and the variables that are needed before them."""
        kept: list[ir.Statement] = []
        later = live
        for node in reversed(block):
            may_merge = kept and self._facts.from_the_start
            if (
                may_merge
                and isinstance(node, ir.Set)
                and (merged := _merged(node, kept[-1], later))
            ):
                kept[-1], live = merged, live - {node.local} | _read_by(node.value)
                continue
            after = live
            statements, live = self._statement(node, live, exits)
            if statements:
                kept += reversed(statements)
                later = after | exits.after | exits.again | _read_by(*statements[1:])
        return tuple(reversed(kept)), live

    def _statement(self, node: ir.Statement, live: Live, exits: _Exits) -> tuple[ir.Block, Live]:
        match node:
            case ir.Set() | ir.Perform() if node.local in live:
                return (node,), live - {node.local} | _read_by(node)
            case ir.Set() | ir.Check():
                return _only_checking(live, node.value)
            case ir.Gather() if node.local not in live:
                return _only_checking(live, node.value)
            case ir.Perform() if self._facts.can_skip(node.action):
                return _only_checking(live, *ir.children(node.action))
            case ir.Perform():
                return (ir.Perform(node.span, None, node.action),), live | _read_by(node)
            case ir.If():
                return self._if(node, live, exits)
            case ir.For() | ir.Loop():
                return self._loop(node, live)
            case ir.Break():
                return (node,), exits.after
            case ir.Continue():
                return (node,), exits.again
            case ir.Return() | ir.Go() | ir.Fail():
                return (node,), _read_by(node)
        return (node,), live | _read_by(node)

    def _if(self, node: ir.If, live: Live, exits: _Exits) -> tuple[ir.Block, Live]:
        then, yes = self.block(node.then, live, exits)
        otherwise, no = self.block(node.otherwise, live, exits)
        if not (then or otherwise):
            return _only_checking(live, node.condition)
        live = yes | no | _read_by(node.condition)
        if chosen := _as_choice(node.condition, then, otherwise):
            return (chosen,), live
        if not then:
            return (ir.If(node.span, ir.negated(node.condition), otherwise),), live
        return (ir.If(node.span, node.condition, then, otherwise),), live

    def _loop(self, node: ir.For | ir.Loop, after: Live) -> tuple[ir.Block, Live]:
        own = {node.local} if isinstance(node, ir.For) else set()
        at_head = after if own else frozenset()
        while True:
            body, live = self.block(node.body, at_head, _Exits(after, at_head))
            if live - own <= at_head:
                break
            at_head |= live - own
        if isinstance(node, ir.Loop):
            return (replace(node, body=body),), at_head
        only_looks = ir.Expression | ir.If | ir.Break | ir.Continue
        if all(isinstance(part, only_looks) and not may_stop(part) for part in ir.walk(*body)):
            return _only_checking(after, node.items)
        match body:
            case [ir.Pay(steps=ir.Const() as each)] if not isinstance(node.items, ir.Numbers):
                whole = ir.op(P.MULTIPLY, INT, ir.op(P.COUNT, INT, node.items), each)
                return (ir.Pay(node.span, whole),), after | _read_by(node.items)
        return (replace(node, body=body),), at_head | _read_by(node.items)
