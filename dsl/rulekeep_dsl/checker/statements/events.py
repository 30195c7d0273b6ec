"""An event becomes one routine, which runs its handlers in order and returns its fields."""

from __future__ import annotations

from itertools import pairwise

from rulekeep_dsl.checker.context import Checker, Scope
from rulekeep_dsl.checker.statements import reactions
from rulekeep_dsl.codes import Code
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Routine


def body(
    checker: Checker, event: Routine, node: s.Event, handlers: list[reactions.Reaction]
) -> t.Block:
    scope = Scope.of(checker, event, Role.HANDLER)
    scope.fixed |= {
        local
        for local, field in zip(event.parameters, node.fields, strict=True)
        if not field.changing
    }
    ordered = reactions.in_order(checker, handlers)
    _refuse_order_by_file_name(checker, [one for one in ordered if one.condition is None])
    inlined = (statement for one in ordered for statement in reactions.inline(scope, one))
    return (*inlined, finish(event, event.span, cancelled=False))


def finish(event: Routine, span: Span, *, cancelled: bool) -> t.Return:
    fields = (build.get(local, span) for local in event.parameters)
    return t.Return(
        span, build.struct(event.result, span, *fields, build.constant(span, cancelled))
    )


def _refuse_order_by_file_name(checker: Checker, ordered: list[reactions.Reaction]) -> None:
    for first, second in pairwise(ordered):
        one, other = first.node.name.span, second.node.name.span
        if (
            first.priority == second.priority
            and one.pack == other.pack
            and one.source is not other.source
        ):
            message = f"two files handle `{other.text}`, and nothing says which goes first"
            hint = f"add `priority {second.priority + 1}` to the one that should"
            checker.error(Code.HANDLER_ORDER, message, other, hint, ("the other handler is", one))
