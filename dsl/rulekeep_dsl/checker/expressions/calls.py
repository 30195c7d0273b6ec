"""Calls: of rules, code in fields, `ask`, `announce` and `new`."""

from __future__ import annotations

from functools import partial
from typing import Any

from rulekeep_dsl.checker import written_types
from rulekeep_dsl.checker.expressions import builtins, lookups
from rulekeep_dsl.checker.expressions.arguments import (
    Arguments,
    abandon,
    bind,
    call_of,
    named_fields,
    new_record,
)
from rulekeep_dsl.checker.scope import Scope
from rulekeep_dsl.codes import Code
from rulekeep_dsl.roles import Role
from rulekeep_dsl.syntax import notation
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.names import Namespace
from rulekeep_dsl.typed.symbols import Condition, Routine, locals_for
from rulekeep_dsl.typed.types import UNKNOWN, CodeType, Kind, Type


def call(scope: Scope, node: s.Call, hint: Type | None) -> t.Expression:
    routine = find_routine(scope, node.name)
    if routine is None and (made := scope.checker.find_in(scope.program.tuples, node.name)):
        return bind(scope, node, made.parts, partial(build.literal, made.type, node.span))
    if routine is None and node.name.text in builtins.BUILT_INS:
        return builtins.call(scope, node, hint)
    if routine is None:
        return unknown_routine(scope, node)
    if routine.role is Role.VIEW:
        return scope.error(
            Code.TYPE, f"`{routine}` is a view", node.span, f"write `show {routine}(...)`"
        )
    return call_of(scope, node, routine)


def find_routine(scope: Scope, name: s.Name) -> Routine | None:
    if name.text == "original" and scope.original:
        return scope.original
    return scope.checker.find_in(scope.program.routines, name)


def unknown_routine(scope: Scope, node: s.Call) -> t.Expression:
    name, program = node.name, scope.program
    others: dict[str, Namespace[Any]] = {
        "ask": program.questions,
        "announce": program.events,
        "new": program.types,
    }
    verb = next((verb for verb, namespace in others.items() if namespace.called(name.text)), None)
    if verb or name.text == "say":
        hint = f"write `{verb} {name.text}(...)`" if verb else 'write `say "..."`, with no brackets'
        scope.error(Code.UNKNOWN_NAME, f"there is no rule called `{name.text}`", name.span, hint)
    elif name.text == "roll":  # As in `5 * roll (2d6)`, where no roll can stand.
        return scope.error(Code.SYNTAX, "this roll needs brackets", name.span, "write `(roll ...)`")
    elif hint := notation.FOREIGN_RULES.get(name.text, ""):
        scope.error(Code.UNKNOWN_NAME, f"there is no rule called `{name.text}`", name.span, hint)
        return build.invalid(node.span)
    else:
        also = [*builtins.BUILT_INS, *program.tuples.by_name]
        scope.checker.unknown("rule", name, [program.routines], also)
    return abandon(scope, node)


def field_call(scope: Scope, node: s.FieldCall) -> t.Expression:
    subject, name = scope.infer(node.subject), node.call.name
    field = scope.checker.find_field(subject.type, name) if isinstance(subject.type, Kind) else None
    if field is None or not isinstance(code := field.type, CodeType):
        if scope.program.routines.called(name.text) or name.text in builtins.BUILT_INS:
            hint = f"write `{name.text}({node.subject.span.text})`"
            scope.error(Code.TYPE, f"`{name.text}` is not called with a dot", name.span, hint)
        elif lookups.member_of(scope, subject, name).type is not UNKNOWN:
            scope.error(
                Code.TYPE, f"`{name.text}` holds no code", name.span, "leave out the brackets"
            )
        return abandon(scope, node.call)
    body: list[t.Statement] = []
    if any(argument.name for argument in node.call.arguments):  # These may run ahead of the call.
        subject = build.held(subject, body)

    def run(given: Arguments) -> t.Expression:
        return t.CallField(node.span, code.result, field, (subject, *given))

    return build.do(body, bind(scope, node.call, locals_for(code.parameters, field.span), run))


def invoke(scope: Scope, node: s.Invoke) -> t.Expression:
    checker, name = scope.checker, node.call.name
    if node.verb == "ask" and (question := checker.look_up(scope.program.questions, name)):
        ask = partial(t.Ask, node.span, question.result, question)
        return bind(scope, node.call, question.parameters, ask)
    if node.verb == "announce" and (event := checker.look_up(scope.program.events, name)):
        return call_of(scope, node.call, event)
    if node.verb == "new" and scope.program.tuples.called(name.text):
        return call(scope, node.call, None)
    if node.verb == "new" and (kind := written_types.resolve_kind(checker, name)):
        if isinstance(kind, Condition):
            return scope.error(Code.TYPE, f"`{kind}` is a condition", node.span, "use `apply`")
        return new_record(scope, kind, named_fields(scope, kind, node.call.arguments), node.span)
    return abandon(scope, node.call)
