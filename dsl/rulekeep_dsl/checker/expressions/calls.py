"""Calls and their arguments: rules, code in fields, `ask`, `announce` and `new`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rulekeep_dsl.checker import expressions, written_types
from rulekeep_dsl.checker.context import Scope
from rulekeep_dsl.checker.expressions import builtins, lookups
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import suggest
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import notation
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.names import Namespace
from rulekeep_dsl.typed.program import Computed
from rulekeep_dsl.typed.symbols import Condition, Local, Routine, Tuple
from rulekeep_dsl.typed.types import UNKNOWN, CodeType, Field, Kind, Type, signature

Arguments = tuple[t.Expression, ...]


def call(scope: Scope, node: s.Call, hint: Type | None) -> t.Expression:
    routine = find_routine(scope, node.name)
    if routine is None and (
        made := scope.checker.find(scope.program.tuples.called(node.name.text), node.name)
    ):
        return bind(scope, node, made.parts, lambda given: _tuple_of(made, given, node.span))
    if routine is None and node.name.text in builtins.BUILT_INS:
        return builtins.call(scope, node, hint)
    if routine is None:
        return unknown_routine(scope, node)
    if routine.role is Role.VIEW:
        return scope.error(
            Code.TYPE, f"`{routine}` is a view", node.span, f"write `show {routine}(...)`"
        )
    return call_of(scope, node, routine)


def _tuple_of(declared: Tuple, parts: Arguments, span: Span) -> t.Expression:
    known = tuple(part.value for part in parts if isinstance(part, t.Const))
    if len(known) == len(parts):
        return t.Const(span, declared.type, known)
    return build.struct(declared.type, span, *parts)


def call_of(scope: Scope, node: s.Call, routine: Routine) -> t.Expression:
    return bind(
        scope,
        node,
        routine.parameters,
        lambda given: t.Call(node.span, routine.result, routine, given),
    )


def find_routine(scope: Scope, name: s.Name) -> Routine | None:
    if name.text == "original" and scope.original:
        return scope.original
    return scope.checker.find(scope.program.routines.called(name.text), name)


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


def abandon(scope: Scope, node: s.Call) -> t.Const:
    """Still reports the mistakes inside the arguments of a call that cannot be made."""
    for argument in node.arguments:
        expressions.infer(scope, argument.value, UNKNOWN)
    return build.invalid(node.span)


def bind(
    scope: Scope,
    node: s.Call,
    parameters: Sequence[Local],
    make: Callable[[Arguments], t.Expression],
) -> t.Expression:
    """Matches arguments to parameters. They run in the order written, whatever their names."""
    by_name = {parameter.name: parameter for parameter in parameters}
    given: dict[Local, t.Expression] = {}
    complete = True
    for place, argument in enumerate(node.arguments):
        parameter = _parameter_for(scope, node, argument, by_name, parameters[place : place + 1])
        if parameter in given:
            scope.error(Code.ARGUMENTS, f"`{parameter.name}` is given twice", argument.span)
        value = expressions.expect(scope, argument.value, parameter.type if parameter else UNKNOWN)
        if parameter:
            given[parameter] = value
        complete = complete and parameter is not None
    body: list[t.Statement] = []
    if list(given) != [parameter for parameter in parameters if parameter in given]:
        given = {parameter: build.held(value, body) for parameter, value in given.items()}
    values = [
        given.get(local) or scope.program.parameter_defaults.get(local) for local in parameters
    ]
    missing = [
        f"`{local.name}`" for local, value in zip(parameters, values, strict=True) if not value
    ]
    if missing and complete:
        message = f"`{node.name.text}` also needs {' and '.join(missing)}"
        scope.error(Code.ARGUMENTS, message, node.span, _usage(node, parameters))
    return build.do(body, make(tuple(value or build.invalid(node.span) for value in values)))


def _parameter_for(
    scope: Scope,
    node: s.Call,
    argument: s.Argument,
    by_name: Mapping[str, Local],
    in_place: Sequence[Local],
) -> Local | None:
    if argument.name is None:
        if not in_place:
            message = f"`{node.name.text}` does not take this many arguments"
            scope.error(
                Code.ARGUMENTS, message, argument.span, _usage(node, list(by_name.values()))
            )
        return in_place[0] if in_place else None
    if argument.name.text not in by_name:
        if renamed := scope.checker.find_parameter(by_name.values(), argument.name):
            return renamed
        message = f"`{node.name.text}` has no parameter called `{argument.name.text}`"
        scope.error(
            Code.ARGUMENTS, message, argument.name.span, suggest(argument.name.text, by_name)
        )
    return by_name.get(argument.name.text)


def _usage(node: s.Call, parameters: Sequence[Local]) -> str:
    typed = [(parameter.name, parameter.type) for parameter in parameters]
    return f"it is {signature(node.name.text, typed)}"


def field_call(scope: Scope, node: s.FieldCall) -> t.Expression:
    subject, name = expressions.infer(scope, node.subject), node.call.name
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
    parameters = [Local(text, type_, field.span) for text, type_ in code.parameters]
    return bind(
        scope,
        node.call,
        parameters,
        lambda given: t.CallField(node.span, code.result, field, (subject, *given)),
    )


def invoke(scope: Scope, node: s.Invoke) -> t.Expression:
    checker, name = scope.checker, node.call.name
    if node.verb == "ask" and (question := checker.look_up(scope.program.questions, name)):
        return bind(
            scope,
            node.call,
            question.parameters,
            lambda given: t.Ask(node.span, question.result, question, given),
        )
    if node.verb == "announce" and (event := checker.look_up(scope.program.events, name)):
        return call_of(scope, node.call, event)
    if node.verb == "new" and scope.program.tuples.called(name.text):
        return call(scope, node.call, None)
    if node.verb == "new" and (kind := written_types.resolve_kind(checker, name)):
        if isinstance(kind, Condition):
            return scope.error(Code.TYPE, f"`{kind}` is a condition", node.span, "use `apply`")
        return new_record(scope, kind, named_fields(scope, kind, node.call.arguments), node.span)
    return abandon(scope, node.call)


def named_fields(
    scope: Scope, kind: Kind, arguments: Sequence[s.Argument]
) -> dict[Field, t.Expression] | None:
    """None if one of them was reported, so that nobody is also told that a field is missing."""
    given: dict[Field, t.Expression] = {}
    for argument in arguments:
        if argument.name is None:
            scope.error(
                Code.ARGUMENTS, "say which field this is", argument.span, "write `field: value`"
            )
        elif (field := scope.checker.find_field(kind, argument.name)) is None:
            lookups.unknown_field(scope.checker, kind, argument.name)
        elif field in given:
            scope.error(Code.ARGUMENTS, f"`{field}` is given twice", argument.span)
        else:
            given[field] = expressions.expect(scope, argument.value, field.type)
            scope.checker.made.append((kind, field, given[field]))
            continue
        expressions.infer(scope, argument.value, UNKNOWN)
    return given if len(given) == len(arguments) else None


def new_record(
    scope: Scope, kind: Kind, given: dict[Field, t.Expression] | None, span: Span
) -> t.Expression:
    if given is None:
        return t.Const(span, kind, None)
    body: list[t.Statement] = []
    values = {field: build.held(value, body) for field, value in given.items()}
    for field in (field for field in kind.fields if field not in given):
        match scope.program.defaults.get(field):
            case Computed(routine, inputs):
                arguments = tuple(values[field] for field in inputs)
                values[field] = build.held(t.Call(span, field.type, routine, arguments), body)
            case default:
                values[field] = default or _missing(scope, kind, field, span)
    return build.do(body, t.New(span, kind, kind, None, tuple(values), tuple(values.values())))


def _missing(scope: Scope, kind: Kind, field: Field, span: Span) -> t.Expression:
    message = f"a new {kind} also needs `{field}`"
    if scope.program.visibility.sees(span.pack, field.pack):
        return scope.error(Code.MISSING_FIELD, message, span)
    if (
        scope.role is Role.TEST
    ):  # A pack's own tests must not limit what other packs add to its kinds.
        failure = t.Fail(span, build.constant(span, message))
        return build.do([failure], t.Const(span, field.type, None))
    message = f"`{field}` needs a default, since `{span.pack}` makes a new {kind} without it"
    return scope.checker.error(Code.MISSING_FIELD, message, field.span, "", ("it does so", span))
