"""Works out expressions from outside the packs, on a copy of a session's state."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from rulekeep.codegen.module import compile_module
from rulekeep.ir.lower import Mode
from rulekeep.play.session import Session
from rulekeep.runtime.values import id_of
from rulekeep_dsl.checker import check_expression
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Fragment
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Routine
from rulekeep_dsl.typed.tree import Primitive as P


def watched(program: Program, code: Fragment, problems: Problems) -> Routine:
    return check_expression(program, code, problems, Role.WATCH)


def sides_of(program: Program, test: Routine) -> list[Routine]:
    """A routine for each thing that the test compares, unless that is written out."""
    (statement,) = program.bodies[test]
    assert isinstance(statement, t.Return)
    sides = []
    for side in _compared(statement.value):
        routine = replace(test, name=side.span.text, result=side.type)
        program.bodies[routine] = (t.Return(side.span, side),)
        program.effects[routine] = program.effects[test]
        sides.append(routine)
    return sides


def _compared(node: t.Expression) -> list[t.Expression]:
    match node:
        case t.Op(primitive=P.NOT, operands=[inner]):
            return _compared(inner)
        case t.Op(primitive=P.EQUAL | P.LESS | P.AT_MOST | P.CONTAINS):
            sides = (one for one in node.operands if not isinstance(one, t.Const))
            return sorted(sides, key=lambda one: one.span.start)
        case t.Choose(otherwise=t.Const(value=False)):
            return _compared(node.condition) + _compared(node.then)
    return []


class Watcher:
    def __init__(self, program: Program, routines: Iterable[Routine]) -> None:
        self._module = compile_module(program, routines, Mode(listening=True))

    def value(self, session: Session, routine: Routine) -> str:
        """As an id."""
        return id_of(session.copy_into(self._module).call(routine), routine.result)
