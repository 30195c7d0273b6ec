"""The built-ins that ask what the packs' YAML says. All of it is known before any rule runs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from rulekeep_dsl.checker import written_types
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.checker.expressions import lookups
from rulekeep_dsl.checker.expressions.builtins.registry import Use, built_in
from rulekeep_dsl.codes import Code
from rulekeep_dsl.roles import Role
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Computed
from rulekeep_dsl.typed.symbols import Entry
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import TEXT, CodeType, Field, Kind, ListOf, MapOf

_MAYBE_TEXT = types.optional(TEXT)


@built_in("every(kind_or_field)")
def _every(use: Use) -> t.Expression:
    """Each entry of a kind, even inside others; or for `Kind.field`, all that they hold there."""
    match use[0]:
        case _ if use.scope.role is Role.DEFAULT:
            return _too_early(use)
        case s.Name() as name:
            kind = written_types.resolve_kind(use.scope.checker, name)
            if kind is None:
                return build.invalid(use.span)
            return t.Const(use.span, ListOf(kind), tuple(_entries(use, kind)))
        case s.Member(subject=s.Name() as name) as member:
            kind = written_types.resolve_kind(use.scope.checker, name)
            return _held_in(use, kind, member.name) if kind else build.invalid(use.span)
    message = "expected a kind, or one of its fields"
    return use.scope.error(Code.TYPE, message, use[0].span, "write `Kind` or `Kind.field`")


def _entries(use: Use, kind: Kind) -> list[Entry]:
    program = use.scope.program
    family = {other for other in program.kinds if kind in other.lineage}
    return [entry for entry in program.content if entry.kind in family]


def _held_in(use: Use, kind: Kind, name: s.Name) -> t.Expression:
    """The distinct values of a field, but `none`. A list gives its items, and a map its keys."""
    program = use.scope.program
    field = use.scope.checker.find_field(kind, name)
    if field is None:
        return lookups.unknown_field(use.scope.checker, kind, name)
    default = program.defaults.get(field)
    held = types.present(field.type)
    item = held.item if isinstance(held, ListOf) else held.key if isinstance(held, MapOf) else held
    is_plain = types.is_hashable(item) and not isinstance(item, CodeType)
    if field.changing or isinstance(default, Computed) or not is_plain:
        message = f"what `{field}` holds is not known until the game runs"
        return use.scope.error(Code.TYPE, message, name.span)
    given = [program.content[entry].get(field) for entry in _entries(use, kind)]
    found = [value for each in (*given, default) if each for value in _values_in(each)]
    values = t.Const(use.span, ListOf(item), tuple(dict.fromkeys(found)))
    return _kept(use, _survey_name(kind, field), values)


def _values_in(held: t.Const) -> Iterable[t.Value]:
    if held.value is None:
        return ()
    return held.value if isinstance(types.present(held.type), ListOf | MapOf) else (held.value,)


def _survey_name(kind: Kind, field: Field) -> str:
    return f"every {kind.key}.{field.key}"


def survey_made_records(checker: Checker, *, may_widen: bool) -> None:
    """Adds what rules give a field to `every` value that it has, so that none is ever missed."""
    program = checker.program
    surveys = {variable.name: variable for variable in program.initial}
    for kind, field, value in checker.made:
        relatives = (each for each in program.kinds if types.common(each, kind) in (each, kind))
        for survey in filter(None, (surveys.get(_survey_name(each, field)) for each in relatives)):
            known = program.initial[survey]
            if isinstance(value, t.Const):
                values = tuple(dict.fromkeys((*known.value, *_values_in(value))))
                if may_widen:
                    program.initial[survey] = replace(known, value=values)
                if may_widen or values == known.value:
                    continue
            message = (
                f"`{field}` cannot be given this here: all its values must be known in advance"
            )
            checker.error(Code.TYPE, message, value.span, "write the record in YAML")
            break


@built_in("written(field)")
def _written(use: Use) -> t.Expression:
    """A field's code as text, as in `written(ability.usable)`; none if it is left out."""
    if use.scope.role is Role.DEFAULT:
        return _too_early(use)
    if isinstance(node := use[0], s.Member):
        record = use.scope.infer(node.subject)
        if record.type is types.UNKNOWN:
            return record
        if isinstance(record.type, Kind):
            field = use.scope.checker.find_field(record.type, node.name)
            if field is None:
                return lookups.unknown_field(use.scope.checker, record.type, node.name)
            if isinstance(field.type, CodeType):
                return _text_of_code(use, record, field)
    return use.scope.error(Code.TYPE, "expected a field that holds code", node.span)


def _text_of_code(use: Use, record: t.Expression, field: Field) -> t.Expression:
    program = use.scope.program
    default = program.defaults.get(field)
    usual = default.span.text.partition("=")[2].strip() if isinstance(default, t.Const) else None
    given = [code for code in program.implementations.get(field, ()) if code.text is not None]
    nothing = t.Const(use.span, _MAYBE_TEXT, None)
    if not given:
        return build.do([t.Evaluate(use.span, record)], nothing)
    texts = {code: code.text for code in given if code.text != usual}
    table = t.Const(given[0].span, MapOf(field.type, TEXT), texts)
    kept = _kept(use, f"written {field.key} {field.span.start}", table)
    return build.op(P.LOOK_UP_OR, _MAYBE_TEXT, kept, build.field(record, field), nothing)


def _kept(use: Use, name: str, value: t.Const) -> t.Expression:
    """What is read from the data stays data. The command line cannot add to the packs' own."""
    if not use.span.pack:
        return value
    return build.variable(use.scope.checker.keep_as_data(name, value), use.span)


def _too_early(use: Use) -> t.Expression:
    message = f"a default cannot use `{use.name}`"
    return use.scope.error(Code.MISPLACED, message, use.span, "use it in a rule or a formula")
