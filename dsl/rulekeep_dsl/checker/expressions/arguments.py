"""Matches a call's arguments to its parameters, or to the fields of a record."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping, Sequence
from functools import partial

from rulekeep_dsl.checker.expressions import lookups
from rulekeep_dsl.checker.scope import Scope
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import suggest
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Computed
from rulekeep_dsl.typed.symbols import Local, Routine, typed_names
from rulekeep_dsl.typed.types import UNKNOWN, CodeType, Field, Kind, signature

Arguments = tuple[t.Expression, ...]


def call_of(scope: Scope, node: s.Call, routine: Routine) -> t.Expression:
    make = partial(t.Call, node.span, routine.result, routine)
    return bind(scope, node, routine.parameters, make)


def abandon(scope: Scope, node: s.Call) -> t.Const:
    """Still reports the mistakes inside the arguments of a call that cannot be made."""
    for argument in node.arguments:
        scope.infer(argument.value, UNKNOWN)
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
        value = scope.expect(argument.value, parameter.type if parameter else UNKNOWN)
        if parameter:
            given[parameter] = value
        complete = complete and parameter is not None
    body: list[t.Statement] = []
    if list(given) != [parameter for parameter in parameters if parameter in given]:
        given = dict(zip(given, build.all_held(given.values(), body), strict=True))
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
    return f"it is {signature(node.name.text, typed_names(parameters))}"


def named_fields(
    scope: Scope, kind: Kind, arguments: Sequence[s.Argument], taken: Container[Field] = ()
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
        elif field in given or field in taken:
            scope.error(Code.ARGUMENTS, f"`{field}` is given twice", argument.span)
        elif isinstance(field.type, CodeType):
            message = f"`{field}` holds code, so it can be given only in YAML"
            scope.error(Code.TYPE, message, argument.span, "write such an entry, and name it here")
        else:
            given[field] = scope.expect(argument.value, field.type)
            scope.checker.made.append((kind, field, given[field]))
            continue
        scope.infer(argument.value, UNKNOWN)
    return given if len(given) == len(arguments) else None


def new_record(
    scope: Scope, kind: Kind, given: dict[Field, t.Expression] | None, span: Span
) -> t.Expression:
    if given is None:
        return t.Const(span, kind, None)
    body: list[t.Statement] = []
    values = dict(zip(given, build.all_held(given.values(), body), strict=True))
    for field in kind.fields:
        if field in given:
            continue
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
    if scope.role is Role.TEST:  # A pack's tests must not limit what others add to its kinds.
        failure = t.Fail(span, build.constant(span, message))
        return build.do([failure], t.Const(span, field.type, None))
    message = f"`{field}` needs a default, since `{span.pack}` makes a new {kind} without it"
    return scope.checker.error(Code.MISSING_FIELD, message, field.span, "", ("it does so", span))
