"""Routines and variables that a tool adds to a program, and that no error names."""

from __future__ import annotations

from rulekeep_dsl.roles import Role, Storage
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax.tree import Doc
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Effect, Local, Routine, Variable
from rulekeep_dsl.typed.types import Type


class Additions(build.Writer):
    """`program` is a copy that has them."""

    def __init__(self, program: Program, span: Span) -> None:
        super().__init__(span)
        self.program = program.extensible()
        self.program.initial = dict(program.initial)
        self.routines: set[Routine] = set()

    def variable(self, type_: Type, start: t.Value, role: Storage = Storage.STATE) -> Variable:
        name = f"added {len(self.program.initial)}"
        variable = Variable(name, self.span, Doc(), role, type_)
        self.program.initial[variable] = t.Const(self.span, type_, start)
        return variable

    def routine(self, parameters: tuple[Local, ...], result: Type, body: t.Block) -> Routine:
        routine = Routine(self.span.text.strip(), self.span, Doc(), Role.ASKING, parameters, result)
        self.program.bodies[routine] = (*body, self.give(build.constant(self.span, None)))
        effects = self.program.effects  # A policy's routine is called as one that cannot pause.
        called = (effects.get(each, Effect.NONE) for each in self.program.called_by(routine))
        asks = any(t.each(t.Ask, *body)) or any(Effect.ASKS in each for each in called)
        effects[routine] = ~Effect.NONE if asks else ~Effect.ASKS
        self.routines.add(routine)
        return routine

    def reader(self, variable: Variable) -> Routine:
        return self.routine((), variable.type, (self.give(variable),))

    def verdict(self, rule: Routine, result: t.Expression) -> t.Call:
        """A call of the rule's goal, which is handed the result if it takes one."""
        goal = self.program.goals[rule]
        return self.call(goal, *[result][: len(goal.parameters)])
