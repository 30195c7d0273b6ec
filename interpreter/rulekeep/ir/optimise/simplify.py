"""Goes forward through a routine, replacing what is already known: constants, copies and parts."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from rulekeep.ir.lower import THROWN
from rulekeep.ir.optimise.facts import Facts
from rulekeep_dsl import limits
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.dice import BadDice, make_dice
from rulekeep_dsl.typed.symbols import Local
from rulekeep_dsl.typed.tree import Primitive as P

Known = dict[Local, t.Expression]
"""What a variable holds: a constant, another variable, or a struct or list of those."""

_FOLDS: dict[P, Callable[..., t.Value]] = {
    P.ADD: operator.add,
    P.SUBTRACT: operator.sub,
    P.NOT: operator.not_,
    P.EQUAL: operator.eq,
    P.LESS: operator.lt,
    P.AT_MOST: operator.le,
    P.MIN: min,
    P.MAX: max,
    P.COUNT: len,
    P.CONTAINS: operator.contains,
}


def simplify(facts: Facts, body: t.Block) -> t.Block:
    return _Simplifier(facts).block(body, {})


class _Simplifier:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts

    def block(self, block: t.Block, known: Known) -> t.Block:
        out: list[t.Statement] = []
        for node in block:
            done = self._statement(node, known)
            out += done
            if not t.falls_through(done):
                break
        return tuple(out)

    def _statement(self, node: t.Statement, known: Known) -> t.Block:
        match node:
            case t.Set():
                return self._set(node, known)
            case t.If():
                return self._if(node, known)
            case t.For():
                items = self._expression(node.items, known)
                if isinstance(items, t.Const) and not items.value:
                    return ()
                _forget(known, _assigned((node,)))
                return (t.For(node.span, node.local, items, self.block(node.body, dict(known))),)
            case t.Loop():
                _forget(known, _assigned(node.body))
                return (t.Loop(node.span, self.block(node.body, dict(known))),)
        return (t.rebuild(node, lambda child: self._expression(child, known)),)

    def _set(self, node: t.Set, known: Known) -> t.Block:
        value = self._expression(node.value, known)
        before: list[t.Statement] = []
        if isinstance(value, t.Throw) and value.type is THROWN and not self._facts.reads_faces:
            natural = build.held(replace(value, type=types.INT), before)
            value = build.struct(
                THROWN, node.span, natural, t.Const(node.span, THROWN.parts[1][1], ())
            )
        is_struct = (
            isinstance(value, t.Op)
            and value.primitive is P.LIST
            and isinstance(value.type, types.Struct)
        )
        if isinstance(value, t.Op) and is_struct:
            value = replace(
                value, operands=tuple(build.held(one, before) for one in value.operands)
            )
        _forget(known, [node.local])
        if (is_struct or isinstance(value, t.Const | t.Get)) and not _mentions(value, {node.local}):
            known[node.local] = value
        return (*before, t.Set(node.span, node.local, value))

    def _if(self, node: t.If, known: Known) -> t.Block:
        condition = self._expression(node.condition, known)
        if isinstance(condition, t.Const):
            return self.block(node.then if condition.value else node.otherwise, known)
        yes, no = dict(known), dict(known)
        then, otherwise = self.block(node.then, yes), self.block(node.otherwise, no)
        known.clear()
        if t.falls_through(then) and t.falls_through(otherwise):
            known.update(
                {local: value for local, value in yes.items() if _same(value, no.get(local))}
            )
        else:
            known.update(yes if t.falls_through(then) else no)
        return (t.If(node.span, condition, then, otherwise),)

    def _expression(self, node: Any, known: Known) -> t.Expression:
        if isinstance(node, t.Get):
            held = known.get(node.local)
            return replace(held, type=node.type) if isinstance(held, t.Const | t.Get) else node
        value: t.Expression = t.rebuild(node, lambda child: self._expression(child, known))
        match value:
            case t.GetField() | t.GetVariable() if constant := self._facts.constant(value):
                return replace(constant, type=value.type)
            case t.GetPart(struct=t.Const(value=tuple() as parts)):
                return t.Const(value.span, value.type, parts[value.place])
            case t.GetPart(struct=t.Get(local=local)) if isinstance(
                struct := known.get(local), t.Op
            ):
                return struct.operands[value.place]
            case t.Choose(condition=t.Const(value=truth)):
                return value.then if truth else value.otherwise
            case t.Choose(
                type=types.Basic.BOOL, then=t.Const(value=yes), otherwise=t.Const(value=no)
            ) if yes is not no:
                return value.condition if yes else build.negated(value.condition)
            case t.Call():
                return replace(value, arguments=tuple(self._needed(value)))
            case t.Op():
                return _folded(value)
        return value

    def _needed(self, call: t.Call) -> Iterable[t.Expression]:
        for parameter, value in zip(call.routine.parameters, call.arguments, strict=True):
            unread = (call.routine, parameter) in self._facts.unread_parameters
            yield t.Const(value.span, value.type, None) if unread else value


def _folded(node: t.Op) -> t.Expression:
    values = [one.value for one in node.operands if isinstance(one, t.Const)]
    if values and len(values) == len(node.operands):
        try:
            if node.primitive in _FOLDS:
                return t.Const(node.span, node.type, _FOLDS[node.primitive](*values))
            if node.primitive is P.DICE:
                return t.Const(node.span, node.type, make_dice(*values))
            if node.primitive is P.BOUNDED and abs(values[0]) <= limits.NUMBER:
                return node.operands[0]
        except (BadDice, TypeError):  # It fails at run time instead, if it is ever reached.
            return node
    match node.primitive, node.operands:
        case (P.ADD, [t.Const(value=0), other]) | (P.ADD | P.SUBTRACT, [other, t.Const(value=0)]):
            return replace(other, type=node.type)
        case P.DICE_CONSTANT, [t.Const(value=dice)] if dice:
            return build.constant(node.span, dice.constant)
        case P.NOT, [operand]:
            return build.negated(operand)
    return node


def _same(first: t.Expression, second: t.Expression | None) -> bool:
    if isinstance(first, t.Const) and isinstance(second, t.Const):
        return first.value is second.value
    return first is second


def _assigned(block: t.Block) -> set[Local]:
    return {node.local for node in t.walk(*block) if isinstance(node, t.Set | t.For | t.Gather)}


def _mentions(value: t.Expression, changed: set[Local]) -> bool:
    parts = value.operands if isinstance(value, t.Op) else (value,)
    return any(isinstance(one, t.Get) and one.local in changed for one in parts)


def _forget(known: Known, locals_: Iterable[Local]) -> None:
    changed = set(locals_)
    for local in [
        one for one, value in known.items() if one in changed or _mentions(value, changed)
    ]:
        del known[local]
