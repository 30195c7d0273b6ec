"""Finds statements that no run can come to."""

from __future__ import annotations

from collections.abc import Iterator

from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax.words import first_word
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Routine


def warnings(program: Program) -> Iterator[Diagnostic]:
    # A question's other routines are made from the lines of its menu, with jumps that nobody wrote.
    menus = {question.menu for question in program.questions}
    for routine, body in program.bodies.items():
        if routine.role is not Role.QUESTION or routine in menus:
            yield from _in_block(program, routine, body)


def _in_block(program: Program, routine: Routine, block: t.Block) -> Iterator[Diagnostic]:
    for place, node in enumerate(block):
        match node:
            case t.If(condition=t.Const(value=truth) as test) if node.span in program.literal_tests:
                live, dead = (node.then, node.otherwise) if truth else (node.otherwise, node.then)
                yield from _first_of(dead, test.span, f"the test is always {test.span.text}")
                yield from _in_block(program, routine, live)
            case t.If():
                yield from _in_block(program, routine, node.then)
                yield from _in_block(program, routine, node.otherwise)
            case t.For() | t.Loop():
                yield from _in_block(program, routine, node.body)
        if not t.falls_through((node,)):
            # The checker ends some bodies with a statement of its own, placed at their header.
            rest = tuple(later for later in block[place + 1 :] if later.span != routine.span)
            yield from _first_of(rest, node.span, _why(node))
            return


def _why(node: t.Statement) -> str:
    match node:
        case t.If():
            return "every branch leaves"
        case t.Loop():
            return "there is no `break` in the loop"
    return f"nothing follows the `{first_word(node.span.text)}`"


def _first_of(dead: t.Block, cause: Span, why: str) -> Iterator[Diagnostic]:
    later = [
        node.span
        for node in dead
        if node.span.source is cause.source and node.span.start > cause.start
    ]
    if later:
        span, hint = min(later, key=lambda place: place.start), "remove it, or move it"
        yield Diagnostic(
            "warning", Code.UNREACHABLE_CODE, "this can never run", span, hint, ((why, cause),)
        )
