"""Resolves written types."""

from __future__ import annotations

from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import write
from rulekeep_dsl.roles import Role
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.symbols import Condition
from rulekeep_dsl.typed.types import CodeType, Enumeration, Kind, ListOf, MapOf, Type

_BUILT_IN: dict[str, Type] = {
    "int": types.INT,
    "bool": types.BOOL,
    "text": types.TEXT,
    "dice": types.DICE,
    "roll": types.ROLL,
    "trial": types.TRIAL,
    "record": types.RECORD,
}
_OTHER_SPELLINGS = {
    "integer": "int",
    "number": "int",
    "boolean": "bool",
    "string": "text",
    "str": "text",
}


def resolve(checker: Checker, written: s.Type | None) -> Type:
    """The type of anything but a field. No written type means no result."""
    match written:
        case None:
            return types.NOTHING
        case s.CodeType():
            return checker.error(Code.TYPE, "only a kind's field can hold code", written.span).type
        case s.TypeName(name=s.Name(text="list"), arguments=[item]):
            return ListOf(resolve(checker, item))
        case s.TypeName(name=s.Name(text="dice"), arguments=[symbol]):
            if isinstance(enum := resolve(checker, symbol), Enumeration):
                return types.DiceOf(enum)
            if enum is not types.UNKNOWN:
                checker.error(Code.TYPE, "a die's symbols are the members of an enum", symbol.span)
            return types.UNKNOWN
        case s.TypeName(name=s.Name(text="optional"), arguments=[inner]):
            return types.optional(resolve(checker, inner))
        case s.TypeName(name=s.Name(text="map"), arguments=[key, value]):
            return MapOf(as_key(checker, resolve(checker, key), key), resolve(checker, value))
    if written.name.text in _BUILT_IN:
        return _BUILT_IN[written.name.text]
    if declared := checker.find_in(checker.program.tuples, written.name):
        return declared.type
    if written.name.text == "range" and not checker.program.types.called("range"):
        return types.RANGE  # A pack's own type of this name comes first.
    meant = _OTHER_SPELLINGS.get(written.name.text)
    if meant and not checker.program.types.called(written.name.text):
        message = f"there is no type called `{written.name.text}`"
        return checker.error(Code.UNKNOWN_NAME, message, written.span, write(meant)).type
    others = [*_BUILT_IN, *checker.program.tuples.by_name]
    return checker.look_up(checker.program.types, written.name, others) or types.UNKNOWN


def resolve_field(checker: Checker, written: s.Type) -> Type:
    if not isinstance(written, s.CodeType):
        return resolve(checker, written)
    for parameter in written.parameters:
        checker.check_usable(parameter.name)
        if parameter.changing or parameter.default:
            checker.error(
                Code.SYNTAX, "here a parameter has only a name and a type", parameter.span
            )
    if written.form is Role.FORMULA and written.result is None:
        checker.error(
            Code.TYPE, "a formula needs a result", written.span, "add `-> int`, for example"
        )
    parameters = tuple((each.name.text, resolve(checker, each.type)) for each in written.parameters)
    result = types.TEXT if written.form is Role.TEMPLATE else resolve(checker, written.result)
    return CodeType(written.form, parameters, result)


def as_key(checker: Checker, type_: Type, where: s.Node) -> Type:
    is_plain = isinstance(type_, Enumeration | Kind | types.Basic) and type_ is not types.DICE
    if is_plain or (isinstance(type_, types.Struct) and types.is_hashable(type_)):
        return type_
    return checker.error(Code.TYPE, f"{type_} cannot be the key of a map", where.span).type


def resolve_kind(checker: Checker, name: s.Name) -> Kind | None:
    program = checker.program
    if not program.types.called(name.text) and checker.find_in(program.tuples, name):
        checker.error(Code.TYPE, f"`{name.text}` is a tuple, but a kind is needed here", name.span)
        return None
    found = checker.look_up(program.types, name)
    if isinstance(found, Enumeration):
        checker.error(Code.TYPE, f"`{found}` is an enum, but a kind is needed here", name.span)
        return None
    return found


def resolve_condition(checker: Checker, name: s.Name) -> Condition | None:
    known = checker.program.types
    found = checker.find(
        (type_ for type_ in known.called(name.text) if isinstance(type_, Condition)), name
    )
    if found is None:
        checker.unknown("condition", name, [known.of("condition", checker.program.conditions)])
    return found
