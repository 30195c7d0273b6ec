"""Finds parts of a condition that never ask whose event or value it is, so act on everyone's."""

from __future__ import annotations

from collections.abc import Iterator

from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.outline import Reaction
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Routine


def warnings(program: Program) -> Iterator[Diagnostic]:
    reactions = {reaction.instance: reaction for reaction in program.reactions}
    for body in program.bodies.values():
        for node in body:
            if isinstance(node, t.For) and node.local in reactions:
                yield from _in_reaction(reactions[node.local], node)


def _in_reaction(reaction: Reaction, loop: t.For) -> Iterator[Diagnostic]:
    condition, routine = reaction.condition, reaction.target
    assert condition is not None and isinstance(routine, Routine)
    bearer = condition.bearer.type
    parties = [
        parameter
        for parameter in routine.parameters
        if isinstance(bearer, types.Kind) and types.common(bearer, parameter.type)
    ]
    # `cancel` hands every field back, which is not asking about any.
    ignored = set(t.walk(*t.each(t.Return, loop)))
    read = {node.local for node in t.each(t.Get, loop) if node not in ignored}
    if parties and read.isdisjoint(parties):
        message = f"while anyone has `{condition}`, this applies to everyone's `{routine}`"
        hint = f"add `when {parties[0].name} == bearer`"
        yield Diagnostic("warning", Code.AFFECTS_EVERYONE, message, loop.span, hint)
