"""Goes forward through a routine, replacing what is already known: constants, copies and parts."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rulekeep.ir import nodes as ir
from rulekeep.ir.optimise.facts import Facts
from rulekeep.ir.primitives import checks_of, meaning_of
from rulekeep.runtime.errors import FAULTS
from rulekeep_dsl import limits
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.symbols import Local
from rulekeep_dsl.typed.tree import Primitive as P

Known = dict[Local, ir.Expression]
"""What a variable holds: a constant, another variable, or a struct or list of those."""


def simplify(facts: Facts, body: ir.Block) -> ir.Block:
    return _Simplifier(facts).block(body, {})


class _Simplifier:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts

    def block(self, block: ir.Block, known: Known) -> ir.Block:
        out: list[ir.Statement] = []
        for node in block:
            done = self._statement(node, known)
            out += done
            if not ir.falls_through(done):
                break
        return tuple(out)

    def _statement(self, node: ir.Statement, known: Known) -> ir.Block:
        match node:
            case ir.Set():
                return self._set(node, known)
            case ir.Perform():
                return self._perform(node, known)
            case ir.If():
                return self._if(node, known)
            case ir.For():
                items = self._expression(node.items, known)
                if isinstance(items, ir.Const) and not items.value:
                    return ()
                _forget(known, ir.stores_in((node,)))
                return (ir.For(node.span, node.local, items, self.block(node.body, dict(known))),)
            case ir.Loop():
                _forget(known, ir.stores_in(node.body))
                return (ir.Loop(node.span, self.block(node.body, dict(known))),)
        return (ir.rebuild(node, lambda child: self._expression(child, known)),)

    def _perform(self, node: ir.Perform, known: Known) -> ir.Block:
        action = ir.rebuild(node.action, lambda child: self._expression(child, known))
        span, local = node.span, node.local
        if isinstance(action, ir.Call):
            action = replace(action, arguments=tuple(self._needed(action)))
        elif local and action.type is ir.THROWN and not self._facts.reads_faces:
            before: list[ir.Statement] = []
            natural = ir.held(replace(action, type=types.INT), before)
            no_faces = ir.Const(span, types.ListOf(types.INT), ())
            thrown = ir.Op(span, ir.THROWN, P.LIST, (natural, no_faces))
            return (*before, *self._set(ir.Set(span, local, thrown), known))
        _forget(known, [local] if local else [])
        return (ir.Perform(span, local, action),)

    def _set(self, node: ir.Set, known: Known) -> ir.Block:
        value = self._expression(node.value, known)
        before: list[ir.Statement] = []
        is_simple = isinstance(value, ir.Const | ir.Get)
        match value:
            case ir.Op(primitive=P.LIST, type=types.Struct()):
                parts = tuple(ir.held(part, before) for part in value.operands)
                value, is_simple = replace(value, operands=parts), True
        _forget(known, [node.local])
        if is_simple and not _mentions(value, {node.local}):
            known[node.local] = value
        return (*before, ir.Set(node.span, node.local, value))

    def _if(self, node: ir.If, known: Known) -> ir.Block:
        condition = self._expression(node.condition, known)
        if isinstance(condition, ir.Const):
            return self.block(node.then if condition.value else node.otherwise, known)
        yes, no = dict(known), dict(known)
        then, otherwise = self.block(node.then, yes), self.block(node.otherwise, no)
        known.clear()
        if ir.falls_through(then) and ir.falls_through(otherwise):
            known.update(
                {local: value for local, value in yes.items() if ir.is_same(value, no.get(local))}
            )
        else:
            known.update(yes if ir.falls_through(then) else no)
        return (ir.If(node.span, condition, then, otherwise),)

    def _expression(self, node: Any, known: Known) -> ir.Expression:
        if isinstance(node, ir.Get):
            held = known.get(node.local)
            return replace(held, type=node.type) if isinstance(held, ir.Const | ir.Get) else node
        value: ir.Expression = ir.rebuild(node, lambda child: self._expression(child, known))
        match value:
            case ir.GetPart(struct=ir.Const(value=tuple() as parts)):
                return ir.Const(value.span, value.type, parts[value.place])
            case ir.GetPart(struct=ir.Op(primitive=P.LIST, operands=made)) if not checks_of(*made):
                return replace(made[value.place], type=value.type)
            case ir.GetPart(struct=ir.Get(local=local)) if isinstance(
                struct := known.get(local), ir.Op
            ):
                return struct.operands[value.place]
            case ir.Choose(condition=ir.Const(value=truth)):
                return value.then if truth else value.otherwise
            case ir.Choose(
                type=types.Basic.BOOL, then=ir.Const(value=yes), otherwise=ir.Const(value=no)
            ) if yes is not no:
                return value.condition if yes else ir.negated(value.condition)
            case ir.Choose(then=ir.Const(value=yes), otherwise=ir.Const(value=no)) if (
                yes is no and not checks_of(value.condition)
            ):
                return value.then
            case ir.Op(primitive=P.IS_KIND, operands=[record, ir.Const(value=kind)]) if (
                verdict := self._facts.is_of_kind(record, kind)
            ) is not None and not checks_of(record):
                return ir.Const(value.span, value.type, verdict)
            case ir.Charged(by_parts=False, price=0) if _is_short(value.value):
                return value.value
            case ir.Charged(by_parts=True, value=ir.Const(value=())):
                return value.value
            case ir.Op():
                return _folded(value)
        return value

    def _needed(self, call: ir.Call) -> Iterable[ir.Expression]:
        for parameter, value in zip(call.routine.parameters, call.arguments, strict=True):
            unread = (call.routine, parameter) in self._facts.unread_parameters
            is_idle = unread and not checks_of(value)
            yield ir.Const(value.span, value.type, None) if is_idle else value


def _is_short(value: ir.Expression) -> bool:
    match value:
        case ir.Const():
            return len(value.value or ()) < limits.SHORT
        case ir.Op(primitive=P.LIST):
            return len(value.operands) < limits.SHORT
    return False


def _folded(node: ir.Op) -> ir.Expression:
    meaning = meaning_of(node.primitive)
    values = [operand.value for operand in node.operands if isinstance(operand, ir.Const)]
    if meaning.folds and len(values) == len(node.operands):
        # A fault is left for run time, and a branch that is never taken may hold any constant.
        with suppress(*FAULTS, TypeError, AttributeError):
            return ir.Const(node.span, node.type, meaning.helper(*values))
    match node.primitive, node.operands:
        case (P.ADD, [ir.Const(value=0), other]) | (P.ADD | P.SUBTRACT, [other, ir.Const(value=0)]):
            return replace(other, type=node.type)
        case (P.MULTIPLY, [ir.Const(value=1), other]) | (P.MULTIPLY, [other, ir.Const(value=1)]):
            return replace(other, type=node.type)
        case P.COUNT, [ir.Op(primitive=P.LIST, operands=items)] if not checks_of(*items):
            return ir.number(node.span, len(items))
        case P.JOIN_LISTS, [ir.Const(value=()), other] | [other, ir.Const(value=())] if (
            not isinstance(node, ir.Update)
        ):
            return replace(other, type=node.type)
        case P.BOUNDED, [ir.Op(primitive=P.BOUNDED) as bounded]:
            return bounded
        case P.NOT, [operand]:
            return ir.negated(operand)
    return node


def _mentions(value: ir.Expression, changed: set[Local]) -> bool:
    parts = value.operands if isinstance(value, ir.Op) else (value,)
    return any(isinstance(part, ir.Get) and part.local in changed for part in parts)


def _forget(known: Known, locals_: Iterable[Local]) -> None:
    changed = set(locals_)
    for local, value in list(known.items()):
        if local in changed or _mentions(value, changed):
            del known[local]
