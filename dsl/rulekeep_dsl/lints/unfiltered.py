"""Finds parts of a condition that never ask whose event or value it is, so act on everyone's."""

from __future__ import annotations

from collections.abc import Iterator

from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic
from rulekeep_dsl.roles import Role
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Condition, Routine


def warnings(program: Program) -> Iterator[Diagnostic]:
    for routine, body in program.bodies.items():
        if routine.role in (Role.EVENT, Role.VALUE):
            for node in body:
                if isinstance(node, t.For) and node.local.name == "self":
                    yield from _in_reaction(routine, node)


def _in_reaction(routine: Routine, loop: t.For) -> Iterator[Diagnostic]:
    condition = loop.local.type
    if not isinstance(condition, Condition):
        return
    bearer = condition.bearer.type
    parties = [
        one
        for one in routine.parameters
        if isinstance(bearer, types.Kind) and types.common(bearer, one.type)
    ]
    # `cancel` hands every field back, which is not asking about any.
    handed_back = (one for one in t.walk(loop) if isinstance(one, t.Return))
    ignored = set(t.walk(*handed_back))
    read = {one.local for one in t.walk(loop) if isinstance(one, t.Get) and one not in ignored}
    if parties and read.isdisjoint(parties):
        message = f"while anyone has `{condition}`, this applies to everyone's `{routine}`"
        hint = f"add `when {parties[0].name} == bearer`"
        yield Diagnostic("warning", Code.AFFECTS_EVERYONE, message, loop.span, hint)
