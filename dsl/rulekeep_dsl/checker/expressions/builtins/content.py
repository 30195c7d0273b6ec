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
from rulekeep_dsl.typed.program import Computed, Program, Survey
from rulekeep_dsl.typed.symbols import Entry, Routine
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
            return t.Const(use.span, ListOf(kind), tuple(_entries(use.scope.program, kind)))
        case s.Member(subject=s.Name() as name) as member:
            kind = written_types.resolve_kind(use.scope.checker, name)
            return _held_in(use, kind, member.name) if kind else build.invalid(use.span)
    message = "expected a kind, or one of its fields"
    return use.scope.error(Code.TYPE, message, use[0].span, "write `Kind` or `Kind.field`")


def _entries(program: Program, kind: Kind) -> list[Entry]:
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
    survey = Survey(kind, field)
    values = t.Const(use.span, ListOf(item), _surveyed(program, survey))
    kept = _kept(use, f"every {kind.key}.{field.key}", values)
    if isinstance(kept, t.GetVariable):
        program.surveys[kept.variable] = survey
    return kept


def _surveyed(program: Program, survey: Survey) -> tuple[t.Value, ...]:
    given = [program.content[entry].get(survey.field) for entry in _entries(program, survey.kind)]
    held = (
        each for each in (*given, program.defaults.get(survey.field)) if isinstance(each, t.Const)
    )
    return tuple(
        dict.fromkeys([*(value for each in held for value in _values_in(each)), *survey.made])
    )


def survey_again(program: Program, field: Field) -> None:
    """Brings `every` up to date, once entries have other values in this field."""
    for variable, survey in program.surveys.items():
        if survey.field is field:
            known = program.initial[variable]
            program.initial[variable] = replace(known, value=_surveyed(program, survey))


def _values_in(held: t.Const) -> Iterable[t.Value]:
    if held.value is None:
        return ()
    return held.value if isinstance(types.present(held.type), ListOf | MapOf) else (held.value,)


def survey_made_records(checker: Checker, *, may_widen: bool) -> None:
    """Adds what rules give a field to `every` value that it has, so that none is ever missed."""
    program = checker.program
    for kind, field, value in checker.made:
        for variable, survey in program.surveys.items():
            if survey.field is not field:
                continue
            if types.common(survey.kind, kind) not in (survey.kind, kind):
                continue
            if isinstance(value, t.Const) and may_widen:
                program.surveys[variable] = replace(survey, made=(*survey.made, *_values_in(value)))
                survey_again(program, field)
                continue
            if isinstance(value, t.Const) and {*_values_in(value)} <= {
                *program.initial[variable].value
            }:
                _rely_on_data(program)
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
    usual = _usual_text(program, field)
    given = [code for code in program.implementations.get(field, ()) if code.text is not None]
    nothing = t.Const(use.span, _MAYBE_TEXT, None)
    if not given:
        return build.do([t.Evaluate(use.span, record)], nothing)
    texts = {code: code.text for code in given if code.text != usual}
    table = t.Const(given[0].span, MapOf(field.type, TEXT), texts)
    kept = _kept(use, _table_name(field), table)
    return build.op(P.LOOK_UP_OR, _MAYBE_TEXT, kept, build.field(record, field), nothing)


def _usual_text(program: Program, field: Field) -> str | None:
    default = program.defaults.get(field)
    return default.span.text.partition("=")[2].strip() if isinstance(default, t.Const) else None


def _table_name(field: Field) -> str:
    return f"written {field.key} {field.span.start}"


def write_again(program: Program, field: Field, code: Routine, text: str) -> None:
    """Brings `written` up to date, once this code of the field has another text."""
    name = _table_name(field)
    for table in [variable for variable in program.initial if variable.name == name]:
        texts = program.initial[table].value | {code: text}
        if text == _usual_text(program, field):
            del texts[code]
        in_order = {each: texts[each] for each in program.implementations[field] if each in texts}
        program.initial[table] = replace(program.initial[table], value=in_order)


def _rely_on_data(program: Program) -> None:
    """Notes that code from outside the packs is right only for the values that they now have."""
    assigned = program.assigned.items()
    program.assigned = {path: replace(each, is_only_copied=False) for path, each in assigned}
    program.numbers = {}


def _kept(use: Use, name: str, value: t.Const) -> t.Expression:
    """What is read from the data stays data. The command line cannot add to the packs' own."""
    if not use.span.pack:
        _rely_on_data(use.scope.program)
        return value
    return build.variable(use.scope.checker.keep_as_data(name, value), use.span)


def _too_early(use: Use) -> t.Expression:
    message = f"a default cannot use `{use.name}`"
    return use.scope.error(Code.MISPLACED, message, use.span, "use it in a rule or a formula")
