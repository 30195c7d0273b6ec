"""Checks code from outside the packs: an expression, or statements that may name new variables."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.checker.expressions.builtins.content import survey_made_records
from rulekeep_dsl.checker.statements import CodeScope, added_dice, effects, routine_body
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Fragment, Span
from rulekeep_dsl.syntax import parser
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Local, Routine


class Line(NamedTuple):
    """The routine takes the variables from before, and gives a result and then `variables`.

    The result is none if the line is statements. With `alone`, the routine gives nothing else.
    """

    program: Program
    routine: Routine
    result: types.Type
    variables: list[Local]


def check_line(
    program: Program, fragment: Fragment, variables: Sequence[Local], *, alone: bool = False
) -> Line:
    """Checks one input, or raises `InvalidInput`. A `let` may take a name that is in use."""
    problems, span = Problems(), fragment.span(0, len(fragment.text))
    checker = Checker(program.extensible(), problems)
    routine = Routine(
        fragment.source.path, span, s.Doc(), Role.RULE, tuple(variables), types.NOTHING
    )
    scope = CodeScope.of(checker, routine)
    body: list[t.Statement] = []
    value: t.Expression = build.constant(span, None)
    block = () if alone else parser.parse_block(fragment, problems)
    if alone or (len(block) == 1 and isinstance(block[0], s.Evaluate)):
        scope.rolls_freely = True
        value = _rolled(scope, scope.infer_any(parser.parse_expression(fragment, problems)), span)
        value = value if alone else build.held(value, body)
    else:
        for node in block:
            earlier = scope.names.get(node.name.text) if isinstance(node, s.Let) else None
            if isinstance(node, s.Let) and isinstance(earlier, Local):
                scope.names[node.name.text] = build.get(earlier)
            body += scope.part_body((node,))
    for exit_ in (node for node in t.walk(*body) if isinstance(node, t.Return | t.Go)):
        checker.error(Code.MISPLACED, "there is no rule here to leave", exit_.span)
    kept = [local for local in scope.names.values() if isinstance(local, Local)]
    whole = types.Struct("line", (("", value.type), *((local.name, local.type) for local in kept)))
    given = value if alone else build.struct(whole, span, value, *map(build.get, kept))
    routine.result = given.type
    checker.program.bodies[routine] = (*body, t.Return(span, given))
    _finish(checker)
    problems.raise_errors()
    return Line(checker.program, routine, value.type, kept)


def check_expressions(
    program: Program, written: Iterable[tuple[Fragment, Role]], problems: Problems
) -> tuple[Program, list[Routine]]:
    """A routine for each expression from outside the packs, and a program that has them too."""
    checker = Checker(program.extensible(), problems)
    routines = [_expression(checker, fragment, role) for fragment, role in written]
    _finish(checker)
    return checker.program, routines


def check_setup(
    program: Program, main: Routine, fragments: Sequence[Fragment], problems: Problems
) -> Program:
    """A program in which `main` begins with these statements. A `let` lasts to the last of them."""
    checker = Checker(program.extensible(), problems)
    span = fragments[0].span(0, len(fragments[0].text))
    routine = Routine(span.source.path, span, s.Doc(), Role.RULE, (), types.NOTHING)
    nodes = tuple(node for each in fragments for node in parser.parse_block(each, problems))
    checker.program.bodies[routine] = routine_body(CodeScope.of(checker, routine), nodes)
    call = t.Evaluate(main.span, t.Call(main.span, types.NOTHING, routine, ()))
    checker.program.bodies[main] = (call, *program.bodies[main])
    _finish(checker)
    checker.program.effects[main] |= checker.program.effects[routine]
    return checker.program


def _expression(checker: Checker, fragment: Fragment, role: Role) -> Routine:
    """Its dice are rolled. A call alone becomes a `go`, so that its checkpoints count."""
    program, span = checker.program, fragment.span(0, len(fragment.text))
    routine = Routine(fragment.text.strip(), span, s.Doc(), role, (), types.UNKNOWN)
    scope = CodeScope(checker, routine, Role.RULE, rolls_freely=True)
    node = parser.parse_expression(fragment, checker.problems)
    value = scope.infer_any(node)
    value = _rolled(scope, value, span) if role is Role.RULE else build.total(value)
    routine.result = value.type
    if isinstance(value, t.Call) and value.routine.role == role is Role.RULE:
        program.bodies[routine] = (t.Go(span, value.routine, value.arguments),)
    else:
        program.bodies[routine] = (t.Return(span, value),)
    return routine


def _rolled(scope: CodeScope, value: t.Expression, span: Span) -> t.Expression:
    """The value with any dice in it rolled, and a roll as its total."""
    value = scope.rolled_if_free(value)
    return scope.convert(value, types.INT, span) if value.type is types.DICE else build.total(value)


def _finish(checker: Checker) -> None:
    """Does what is left once the new routines have their bodies."""
    survey_made_records(checker, may_widen=False)
    added_dice.attach(checker)
    effects.check(checker)
