"""Rewrites code for the data that can reach it, leaving out whatever that data never sets off."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rulekeep.ir import nodes as ir
from rulekeep.ir.optimise.flow import Flow, Frame
from rulekeep.ir.optimise.holdings import FALSE, TRUE
from rulekeep.ir.optimise.settled import Settled, is_whole
from rulekeep.ir.primitives import checks_of, has_parts, meaning_of
from rulekeep.runtime.memory import DEEP_STACK
from rulekeep_dsl.typed.symbols import Routine
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import TEXT, Field, MapOf


def specialised(flat: ir.FlatProgram, roots: Sequence[Routine], settled: Settled) -> ir.FlatProgram:
    """A routine has a copy for each of its frames. The general one keeps its identity."""
    with DEEP_STACK:
        return _Specialiser(flat, Flow(flat, roots, settled), settled).program()


class _Specialiser:
    def __init__(self, flat: ir.FlatProgram, flow: Flow, settled: Settled) -> None:
        self._flat = flat
        self._flow = flow
        self._settled = settled
        self._routines: dict[Frame, Routine] = {}
        self._waiting: list[Frame] = []
        self._called: dict[Field, dict[Routine, None]] = defaultdict(dict)
        self._frame: Frame

    def program(self) -> ir.FlatProgram:
        flat, bodies = self._flat, ir.Bodies()
        for root in self._flow.roots:
            self._routine(root)
        for frame in self._waiting:  # It grows as they call others.
            self._frame = frame
            bodies[self._routines[frame]] = self._block(flat.bodies[frame.routine])
        nesting = {made for frame, made in self._routines.items() if frame.routine in flat.nesting}
        called = {field: list(routines) for field, routines in self._called.items()}
        holdings, changed = self._flow.holdings, self._flow.changed
        idle = {entry for entry in flat.program.content if not holdings.of(entry) & changed}
        return replace(flat, bodies=bodies, nesting=nesting, implementations=called, unchanged=idle)

    def _routine(self, frame: Frame) -> Routine:
        if frame not in self._routines:
            self._routines[frame] = frame.routine if frame.is_general else replace(frame.routine)
            self._waiting.append(frame)
        return self._routines[frame]

    def _block(self, block: ir.Block) -> ir.Block:
        out: list[ir.Statement] = []
        for node in block:
            out += (done := ir.rebuild_all((node,), self._statement))
            if not ir.falls_through(done):
                break
        return tuple(out)

    def _statement(self, node: ir.Statement) -> ir.Statement | ir.Block:
        found, span = self._frame.found, node.span
        match node:
            case ir.If():
                condition, truth = self._value(node.condition), found[node.condition]
                if truth == TRUE | FALSE:
                    return ir.If(
                        span, condition, self._block(node.then), self._block(node.otherwise)
                    )
                taken = {TRUE: node.then, FALSE: node.otherwise}.get(truth)
                rest = _never(node) if taken is None else self._block(taken)
                return *checks_of(condition), *rest
            case ir.For():
                items = self._value(node.items)
                if self._flow.holdings.is_empty(found[node.items], node.items.type):
                    return checks_of(items)
                return ir.For(span, node.local, items, self._block(node.body))
            case ir.Loop():
                return ir.Loop(span, self._block(node.body))
            case ir.Perform(action=ir.Call() | ir.CallField() as call):
                action = self._call(call)
                return ir.Perform(span, node.local, action) if action else _never(node)
            case ir.Perform():
                return ir.Perform(span, node.local, ir.rebuild(node.action, self._value))
            case ir.Go():
                [callee] = self._frame.callees[node]
                return ir.Go(span, self._routine(callee), tuple(map(self._value, node.arguments)))
        return ir.rebuild(node, self._value)

    def _call(self, call: ir.Call | ir.CallField) -> ir.Call | ir.CallField | None:
        """None if no record can come here."""
        routines = list(map(self._routine, self._frame.callees[call]))
        arguments = tuple(map(self._value, call.arguments))
        if isinstance(call, ir.CallField) and len(routines) > 1:
            self._called[call.field] |= dict.fromkeys(routines)
            return replace(call, arguments=arguments)
        return ir.Call(call.span, call.type, routines[0], arguments) if routines else None

    def _value(self, node: Any) -> Any:
        holdings, found = self._flow.holdings, self._frame.found.get(node)
        if found is None or isinstance(node, ir.Const):
            return node
        value = ir.rebuild(node, self._value)
        match value:
            case ir.GetVariable(variable=variable) if variable not in self._flow.stored:
                starts = self._settled.variables
                if variable in starts and is_whole(starts[variable]):
                    return ir.Const(node.span, node.type, starts[variable])
            case ir.Op(primitive=P.START_GATHERING):
                return value
        if holdings.is_empty(found, node.type):
            if not checks_of(*(ir.children(value) if _is_free_when_empty(value) else [value])):
                return ir.Const(node.span, node.type, {} if isinstance(node.type, MapOf) else ())
        elif holdings.is_lone(found) and not has_parts(node.type):
            known = ir.Const(node.span, node.type, next(holdings.things(found)))
            if not checks_of(value):
                return known
            if isinstance(value, ir.Op) and value.primitive in (P.LESS, P.AT_MOST):
                return ir.Choose(node.span, node.type, value, known, known)  # Bold code drops it.
        return value


def _is_free_when_empty(value: ir.Expression) -> bool:
    """Whether only its length could cost steps or stop a run."""
    if isinstance(value, ir.Op):
        return not meaning_of(value.primitive).fails
    return isinstance(value, ir.Charged) and not value.price


def _never(node: ir.Statement) -> ir.Block:
    """In place of what no run comes to, since an earlier statement always fails or leaves."""
    return (ir.Fail(node.span, ir.Const(node.span, TEXT, "this cannot be reached")),)
