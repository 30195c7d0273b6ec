"""`secretly`: a block in which what is shown, rolled and answered is seen by few, or by none."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rulekeep_dsl.checker.scope import Scope
from rulekeep_dsl.codes import Code
from rulekeep_dsl.roles import Role
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import ListOf

_WITNESSES = ListOf(types.optional(types.RECORD))


def check(scope: Scope, node: s.Secretly) -> t.Block:
    """The block always runs, so what it names with `let` is still there after it."""
    if scope.role in (Role.QUESTION, Role.OPTION):
        message = "`secretly` cannot be used in a question, which only its own seat sees anyway"
        scope.error(Code.MISPLACED, message, node.span, "to seal the answer, put the `ask` in it")
    begin = build.aside(Request.BEGIN_SECRET, node.span, _witnesses(scope, node))
    end = build.aside(Request.END_SECRET, node.span)
    body = _ending_at_exits(scope.block(node.body), end, is_in_loop=False)
    return (begin, *body, end) if t.falls_through(body) else (begin, *body)


def _witnesses(scope: Scope, node: s.Secretly) -> t.Expression:
    if node.audience is None:
        return t.Const(node.span, _WITNESSES, ())
    who = scope.infer(node.audience)
    listed = who if isinstance(who.type, ListOf) else build.op(P.LIST, ListOf(who.type), who)
    if not types.fits(listed.type, _WITNESSES):
        return scope.wrong("a participant or a list of them", who, node.audience.span)
    return listed


def _ending_at_exits(block: t.Block, end: t.Statement, *, is_in_loop: bool) -> t.Block:
    """The block with `end` before each way out of it, once what is handed on is worked out."""

    def change(node: Any) -> Any:
        before: list[t.Statement] = []
        match node:
            case t.Return():
                node = replace(node, value=build.held(node.value, before))
            case t.Go():
                node = replace(node, arguments=tuple(build.all_held(node.arguments, before)))
            case t.Break() | t.Continue() if not is_in_loop:
                pass
            case t.If():
                return t.rebuild(node, change)
            case t.For() | t.Loop():
                return replace(node, body=_ending_at_exits(node.body, end, is_in_loop=True))
            case _:
                return node
        return *before, end, node

    return t.rebuild_all(block, change)
