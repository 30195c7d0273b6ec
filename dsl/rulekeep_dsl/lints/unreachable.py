"""Finds statements that no run can come to."""

from __future__ import annotations

from collections.abc import Iterator

from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program


def warnings(program: Program) -> Iterator[Diagnostic]:
    # These are made from the same lines as a question's menu, with jumps that nobody wrote.
    copies = {
        one
        for question in program.questions
        for one in (question.choices, question.usual, question.allows)
    }
    for routine, body in program.bodies.items():
        if routine not in copies:
            yield from _in_block(body, routine.span)


def _in_block(block: t.Block, header: Span) -> Iterator[Diagnostic]:
    for place, node in enumerate(block):
        match node:
            case t.If(condition=t.Const(value=truth) as test) if test.span.text in (
                "true",
                "false",
            ):
                live, dead = (node.then, node.otherwise) if truth else (node.otherwise, node.then)
                if node.span.text.startswith(("if", "elif")):
                    yield from _first_of(dead, test.span, f"the test is always {test.span.text}")
                yield from _in_block(live, header)
            case t.If():
                yield from _in_block(node.then, header)
                yield from _in_block(node.otherwise, header)
            case t.For() | t.Loop():
                yield from _in_block(node.body, header)
        if not t.falls_through((node,)):
            # The checker ends some bodies with a statement of its own, placed at their header.
            rest = tuple(one for one in block[place + 1 :] if one.span != header)
            yield from _first_of(rest, node.span, _why(node))
            return


def _why(node: t.Statement) -> str:
    match node:
        case t.If():
            return "every branch leaves"
        case t.Loop():
            return "there is no `break` in the loop"
    return f"nothing follows the `{node.span.text.split()[0]}`"


def _first_of(dead: t.Block, cause: Span, why: str) -> Iterator[Diagnostic]:
    later = [
        one.span for one in dead if one.span.source is cause.source and one.span.start > cause.start
    ]
    if later:
        span, hint = min(later, key=lambda one: one.start), "remove it, or move it"
        yield Diagnostic(
            "warning", Code.UNREACHABLE_CODE, "this can never run", span, hint, ((why, cause),)
        )
