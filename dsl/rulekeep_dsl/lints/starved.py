"""Finds a condition whose handler cancels the event that its own `until` is waiting for."""

from __future__ import annotations

from collections.abc import Iterator

from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.outline import Form, Reaction
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Routine


def warnings(program: Program) -> Iterator[Diagnostic]:
    reactions = {reaction.instance: reaction for reaction in program.reactions}
    for until in program.reactions:
        if until.form is Form.UNTIL and isinstance(until.target, Routine):
            for loop in program.bodies[until.target]:  # They stand in the order that they run.
                handler = reactions.get(loop.local) if isinstance(loop, t.For) else None
                if handler is until:
                    break
                if handler and handler.condition is until.condition:
                    yield from _in_handler(loop, until)


def _in_handler(loop: t.Statement, until: Reaction) -> Iterator[Diagnostic]:
    assert until.condition is not None
    if any(node.variable is until.condition.active for node in t.each(t.SetVariable, loop)):
        return  # It ends the condition itself.
    if cancel := next(t.each(t.Return, loop), None):
        message = f"`cancel` skips this condition's `until {until.name}`, so it may never end"
        hint = "count down in this handler, and `remove self` at 0; or end it on another event"
        waiting = (("the `until` is", until.span),)
        yield Diagnostic("warning", Code.STARVED_UNTIL, message, cancel.span, hint, waiting)
