"""An event becomes one routine, which runs its handlers in order and returns its fields."""

from __future__ import annotations

from itertools import pairwise

from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.checker.scope import Scope
from rulekeep_dsl.checker.statements import reactions
from rulekeep_dsl.codes import Code
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.outline import Reaction
from rulekeep_dsl.typed.symbols import Routine


def body(scope: Scope, node: s.Event, handlers: list[reactions.Unchecked]) -> t.Block:
    checker, event = scope.checker, scope.routine
    scope.fixed |= {
        local
        for local, field in zip(event.parameters, node.fields, strict=True)
        if not field.changing
    }
    ordered = reactions.in_order(checker, handlers)
    outside_conditions = [symbol for symbol, _ in ordered if symbol.condition is None]
    _refuse_order_by_file_name(checker, outside_conditions)
    inlined = (statement for handler in ordered for statement in reactions.inline(scope, handler))
    return (*inlined, finish(event, event.span, cancelled=False))


def finish(event: Routine, span: Span, *, cancelled: bool) -> t.Return:
    fields = (build.get(local, span) for local in event.parameters)
    return t.Return(
        span, build.struct(event.result, span, *fields, build.constant(span, cancelled))
    )


def _refuse_order_by_file_name(checker: Checker, ordered: list[Reaction]) -> None:
    for first, second in pairwise(ordered):
        is_tied = first.priority == second.priority and first.pack == second.pack
        if is_tied and first.span.source is not second.span.source:
            message = f"two files handle `{second.span.text}`, and nothing says which goes first"
            hint = f"add `priority {second.priority + 1}` to the one that should"
            other = ("the other handler is", first.span)
            checker.error(Code.HANDLER_ORDER, message, second.span, hint, other)
