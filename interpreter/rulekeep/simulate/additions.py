"""Routines and variables that a tool adds to a program, and that no error names."""

from __future__ import annotations

from rulekeep_dsl.roles import Role, Storage
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax.tree import Doc
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Effect, Local, Routine, Variable
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import INT, Type

Operand = t.Expression | int | bool


class Additions:
    """`program` is a copy that has them. `purpose` tells it from any other such copy."""

    def __init__(self, program: Program, span: Span, purpose: str) -> None:
        self.program = program.extensible(purpose)
        self.program.initial = dict(program.initial)
        self.span = span
        self.routines: set[Routine] = set()

    def variable(self, type_: Type, start: t.Value, role: Storage = Storage.STATE) -> Variable:
        name = f"added {len(self.program.initial)}"
        variable = Variable(name, self.span, Doc(), role, type_)
        self.program.initial[variable] = t.Const(self.span, type_, start)
        return variable

    def routine(self, parameters: tuple[Local, ...], result: Type, body: t.Block) -> Routine:
        routine = Routine(self.span.text.strip(), self.span, Doc(), Role.ASKING, parameters, result)
        self.program.bodies[routine] = (*body, t.Return(self.span, self.constant(None)))
        self.program.effects[routine] = ~Effect.NONE
        self.routines.add(routine)
        return routine

    def reader(self, variable: Variable) -> Routine:
        return self.routine((), variable.type, (t.Return(self.span, self.read(variable)),))

    def constant(self, value: int | bool | None) -> t.Const:
        return build.constant(self.span, value)

    def operand(self, value: Operand) -> t.Expression:
        return self.constant(value) if isinstance(value, int) else value

    def read(self, variable: Variable) -> t.Expression:
        return build.variable(variable, self.span)

    def store(self, variable: Variable, value: Operand) -> t.SetVariable:
        return t.SetVariable(self.span, variable, self.operand(value))

    def count(self, variable: Variable) -> t.SetVariable:
        return self.store(variable, build.op(P.ADD, INT, self.read(variable), self.constant(1)))

    def call(self, routine: Routine, *arguments: t.Expression) -> t.Call:
        return t.Call(self.span, routine.result, routine, arguments)

    def when(self, condition: t.Expression, *body: t.Statement) -> t.If:
        return t.If(self.span, condition, body)
