"""Lowers one routine of the typed tree to flat code, which is not yet priced."""

from __future__ import annotations

from collections.abc import Container, Iterable
from dataclasses import replace
from typing import assert_never

from rulekeep.ir import nodes as ir
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Local
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import INT, NOTHING, ListOf

Out = list[ir.Statement]

_TAKES_TYPE_OF = {P.TEXT_OF: 0, P.ID_OF: 0, P.LOOK_UP: 1}
"""Helpers that write one of their operands out are told its type as well."""


def lower(body: t.Block, *, listening: bool, keeps_shuffles: bool = False) -> ir.Block:
    """When nobody is listening, narration is left out and each roll is a bare throw."""
    return _Lowering(listening, keeps_shuffles, _read_for_faces(body) if listening else ()).block(
        body
    )


def _read_for_faces(body: t.Block) -> set[t.Roll]:
    """The rolls of which nothing but the faces is ever read, so that a total would mean nothing."""
    nodes = list(t.walk(*body))
    for_faces = {node.struct for node in nodes if isinstance(node, t.GetPart) and node.place == 2}
    reads = [node for node in nodes if isinstance(node, t.Get)]
    pools = {node.local for node in reads if node in for_faces}
    pools -= {node.local for node in reads if node not in for_faces}
    kept = (node.value for node in nodes if isinstance(node, t.Set) and node.local in pools)
    return {roll for roll in (*for_faces, *kept) if isinstance(roll, t.Roll) and not roll.target}


class _Lowering:
    def __init__(self, listening: bool, keeps_shuffles: bool, pools: Container[t.Roll]) -> None:
        self._listening = listening
        self._keeps_shuffles = keeps_shuffles
        self._pools = pools

    def block(self, block: t.Block) -> ir.Block:
        out: Out = []
        for statement in block:
            if self._listening or not isinstance(statement, t.Aside | t.Log):
                out.append(self._statement(statement, out))
        return tuple(out)

    def _statement(self, node: t.Statement, out: Out) -> ir.Statement:
        """Whatever must run before the statement is added to `out`."""
        span = node.span
        match node:
            case t.Set():
                return ir.assign(span, node.local, self._value(node.value, out))
            case t.Evaluate():
                value = self._value(node.value, out)
                if isinstance(value, ir.Action):
                    return ir.Perform(span, None, value)
                return ir.Check(span, value)
            case t.If():
                condition = self._flat(node.condition, out)
                return ir.If(span, condition, self.block(node.then), self.block(node.otherwise))
            case t.Return():
                return ir.Return(span, self._flat(node.value, out))
            case t.For():
                return ir.For(span, node.local, self._items(node.items, out), self.block(node.body))
            case t.Loop():
                return ir.Loop(span, self.block(node.body))
            case t.Gather():
                return ir.Gather(span, node.local, self._flat(node.value, out))
            case t.SetVariable():
                return ir.SetVariable(span, node.variable, self._flat(node.value, out))
            case t.SetField():
                record, content = self._operands((node.record, node.value), out)
                return ir.SetField(span, record, node.field, content)
            case t.Break():
                return ir.Break(span)
            case t.Continue():
                return ir.Continue(span)
            case t.Go():
                return ir.Go(span, node.routine, self._operands(node.arguments, out))
            case t.Fail():
                return ir.Fail(span, self._flat(node.message, out))
            case t.Aside():
                return ir.Narrate(span, self.block(node.body))
            case t.Log():
                before: Out = []
                line = self._flat(node.value, before)
                return ir.Narrate(span, (*before, ir.Log(span, node.journal, line)))
            case _:
                assert_never(node)

    def _items(self, items: t.Expression, out: Out) -> ir.Expression:
        if isinstance(items, t.Op) and items.primitive is P.RANGE:
            return ir.Numbers(items.span, items.type, *self._operands(items.operands, out))
        return self._flat(items, out)

    def _operands(self, nodes: Iterable[t.Expression], out: Out) -> tuple[ir.Expression, ...]:
        """An operand is kept in a variable if a later one runs statements that might change it."""
        operands: list[ir.Expression] = []
        for node in nodes:
            before: Out = []
            operand = self._flat(node, before)
            if before:
                operands = [_kept_from(node, earlier, out) for earlier in operands]
                out += before
            operands.append(operand)
        return tuple(operands)

    def _flat(self, node: t.Expression, out: Out) -> ir.Expression:
        value = self._value(node, out)
        return ir.held(value, out) if isinstance(value, ir.Action) else value

    def _value(self, node: t.Expression, out: Out) -> ir.Expression | ir.Action:
        head = node.span, node.type
        match node:
            case t.Get():  # Even a leaf is made anew, as passes tell places apart by their nodes.
                return ir.Get(*head, node.local)
            case t.Const():
                return ir.Const(*head, node.value)
            case t.GetVariable():
                return ir.GetVariable(*head, node.variable)
            case t.GetField():
                return ir.GetField(*head, self._flat(node.record, out), node.field)
            case t.GetPart(struct=t.Roll() as roll, place=0):
                return self._roll(replace(roll, type=INT), out)
            case t.GetPart():
                return ir.GetPart(*head, self._flat(node.struct, out), node.place)
            case t.Op():
                operands = self._operands(node.operands, out)
                if (written := _TAKES_TYPE_OF.get(node.primitive)) is not None:
                    operands += (ir.Const(node.span, NOTHING, node.operands[written].type),)
                return ir.Op(*head, node.primitive, operands)
            case t.Choose():
                return self._choose(node, out)
            case t.Do():
                out += self.block(node.body)
                return self._value(node.result, out)
            case t.Call():
                return ir.Call(*head, node.routine, self._operands(node.arguments, out))
            case t.CallField():
                return ir.CallField(*head, node.field, self._operands(node.arguments, out))
            case t.New(original=None):
                return ir.New(*head, node.kind, None, node.fields, self._operands(node.values, out))
            case t.New():
                original, *changes = self._operands(t.children(node), out)
                return ir.New(*head, node.kind, original, node.fields, tuple(changes))
            case t.Roll():
                return self._roll(node, out)
            case t.Lot():
                among = self._flat(node.among, out) if node.among and self._listening else None
                return ir.Lot(*head, self._flat(node.count, out), among)
            case t.Shuffle() if self._keeps_shuffles:
                return ir.Shuffle(*head, ir.held(self._flat(node.items, out), out))
            case t.Shuffle():
                return self._value(build.shuffled(node), out)
            case t.Ask():
                arguments = self._operands(node.arguments, out)
                return ir.Ask(*head, node.question, tuple(ir.held(each, out) for each in arguments))
            case t.Deferred():
                return ir.Defer(*head, node.routine, self._operands(node.arguments, out))
            case t.HostCall(request=Request.LABELLED) if not self._listening:
                return self._value(node.arguments[0], out)
            case t.HostCall():
                return ir.HostCall(*head, node.request, self._operands(node.arguments, out))
            case _:
                assert_never(node)

    def _choose(self, node: t.Choose, out: Out) -> ir.Expression:
        condition = self._flat(node.condition, out)
        yes: Out = []
        no: Out = []
        then, otherwise = self._value(node.then, yes), self._value(node.otherwise, no)
        if not (yes or no or isinstance(then, ir.Action) or isinstance(otherwise, ir.Action)):
            return ir.Choose(node.span, node.type, condition, then, otherwise)
        result = Local("", node.type, node.span)
        yes.append(ir.assign(then.span, result, then))
        no.append(ir.assign(otherwise.span, result, otherwise))
        out.append(ir.If(node.span, condition, tuple(yes), tuple(no)))
        return ir.get(result)

    def _roll(self, node: t.Roll, out: Out) -> ir.Expression:
        more = [part for part in (node.target, node.extra) if part]
        dice, *numbers = self._operands([node.dice, *node.bonuses, *more], out)
        dice = _kept(dice, out)  # It is read again, for its price.
        held = [ir.held(value, out) for value in numbers]
        extra = held.pop() if node.extra else None
        bonuses, target = tuple(held[: len(node.bonuses)]), held[-1] if node.target else None
        if not self._listening:
            return _thrown(node, dice, bonuses, target, extra, out)
        naming: Out = []
        title = ir.held(self._flat(node.title, naming), naming)
        if naming:
            out.append(ir.Narrate(node.span, tuple(naming)))
        shown = node.labels, target, title, extra, node not in self._pools
        roll = ir.Roll(node.span, node.type, dice, bonuses, *shown)
        return ir.held(roll, out)  # Or `n = roll (n)d6` would be priced by its result.


def _thrown(
    roll: t.Roll,
    dice: ir.Expression,
    bonuses: Iterable[ir.Expression],
    target: ir.Expression | None,
    extra: ir.Expression | None,
    out: Out,
) -> ir.Expression:
    """What the roll gives, worked out from a bare throw."""
    span, wants_total = roll.span, roll.type is INT
    thrown = ir.held(ir.Throw(span, INT if wants_total else ir.THROWN, dice), out)
    natural = thrown if wants_total else ir.GetPart(span, INT, thrown, 0)
    total: ir.Expression = natural
    if not _is_pool(dice):
        total = ir.op(P.ADD, INT, total, ir.op(P.DICE_CONSTANT, INT, dice))
    if extra:
        added = ir.held(ir.Throw(span, INT, extra), out)
        bonuses = *bonuses, added, ir.op(P.DICE_CONSTANT, INT, extra)
    for bonus in bonuses:
        total = ir.op(P.ADD, INT, total, bonus)
    if wants_total:
        return total
    parts = total, natural, ir.GetPart(span, ListOf(INT), thrown, 1)
    return ir.Op(span, roll.type, P.LIST, (*parts, target) if target else parts)


def _is_pool(value: ir.Expression) -> bool:
    return isinstance(value, ir.Op) and value.primitive is P.DICE


def _kept_from(later: t.Expression, value: ir.Expression, out: Out) -> ir.Expression:
    """Even a variable is copied, if a later `draw` takes from it."""
    if isinstance(value, ir.Get) and t.is_drawn_from(value.local, later):
        copy = Local("", value.type, value.span)
        out.append(ir.assign(value.span, copy, value))
        return ir.get(copy)
    return _kept(value, out)


def _kept(value: ir.Expression, out: Out) -> ir.Expression:
    """A pool stays spelt out, so that a back end can roll it without making it."""
    if isinstance(value, ir.Op) and _is_pool(value):
        return replace(value, operands=tuple(ir.held(operand, out) for operand in value.operands))
    return ir.held(value, out)
