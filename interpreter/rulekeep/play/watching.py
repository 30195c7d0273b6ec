"""Works out expressions from outside the packs, on a copy of a session's state."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from rulekeep.backends.python.module import compile_module
from rulekeep.loading import check_expressions
from rulekeep.play.session import Session
from rulekeep.play.setup import Playable
from rulekeep.runtime.machine import Module
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Fragment, Source
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Routine
from rulekeep_dsl.typed.tree import Primitive as P


def with_sides(
    program: Program, tests: Iterable[Routine]
) -> tuple[Program, dict[Routine, list[Routine]]]:
    """Adds a routine for each thing that a test compares, unless that is written out."""
    program = program.extensible()
    sides: dict[Routine, list[Routine]] = defaultdict(list)
    for test in tests:
        (statement,) = program.bodies[test]
        assert isinstance(statement, t.Return)
        for side in _compared(statement.value):
            routine = replace(test, name=side.span.text, result=side.type)
            program.bodies[routine] = (t.Return(side.span, side),)
            program.effects[routine] = program.effects[test]
            sides[test].append(routine)
    return program, sides


def _compared(node: t.Expression) -> list[t.Expression]:
    match node:
        case t.Op(primitive=P.NOT, operands=[inner]):
            return _compared(inner)
        case t.Op(primitive=P.EQUAL | P.LESS | P.AT_MOST | P.CONTAINS):
            sides = (side for side in node.operands if not isinstance(side, t.Const))
            return sorted(sides, key=lambda side: side.span.start)
        case t.Choose(otherwise=t.Const(value=False)):
            return _compared(node.condition) + _compared(node.then)
    return []


def value_now(session: Session, expression: str) -> str:
    """The id of what an expression that only reads comes to now."""
    return session.value_of(*_watching(session.game, expression))


@lru_cache(maxsize=64)
def _watching(game: Playable, expression: str) -> tuple[Routine, Module]:
    problems, code = Problems(), Fragment.whole(Source("EXPR", expression))
    program, [routine] = check_expressions(game.program, [(code, Role.WATCH)], problems)
    problems.raise_errors()
    return routine, compile_module(program, [routine])
