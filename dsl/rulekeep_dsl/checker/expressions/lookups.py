"""What names, dots and square brackets mean."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial

from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.checker.expressions import rows
from rulekeep_dsl.checker.narrowing import path_of
from rulekeep_dsl.checker.scope import Scope
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import suggest, write
from rulekeep_dsl.roles import Role, Storage
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.names import Namespace, split
from rulekeep_dsl.typed.symbols import Collection, Entry, Local
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import (
    BOOL,
    INT,
    TEXT,
    UNKNOWN,
    Enumeration,
    Field,
    Kind,
    ListOf,
    MapOf,
    Struct,
    Type,
)

_PLAIN_AMOUNT = re.compile(r"[-+0-9d ]+")

WATCHERS = (Role.VIEW, Role.COMMAND, Role.TEST)
"""The roles that may read what only exists while somebody is listening."""


def name(scope: Scope, node: s.Name, hint: Type | None) -> t.Expression:
    """A variable of the routine; else a member or id of the hinted type; else a pack's own name."""
    checker = scope.checker
    own = scope.names.get(node.text)
    if isinstance(own, Local):
        checker.program.references.append((node.span, own))
        return _narrowed(scope, build.get(own, node.span))
    if own:
        return replace(own, span=node.span)
    if hint and (found := named_value(checker, hint, node, scope.around)):
        return found
    match checker.find_in(scope.program.variables, node):
        case Collection() as collection:
            return t.Const(node.span, ListOf(collection.kind), tuple(collection.entries))
        case None:
            in_scope = (local for local in scope.names.values() if isinstance(local, Local))
            if renamed := checker.find_parameter(in_scope, node):
                return _narrowed(scope, build.get(renamed, node.span))
            return _enum_or_member(scope, node) or _unknown(scope, node, hint)
        case variable:
            if variable.role is Storage.JOURNAL and scope.role not in WATCHERS:
                return scope.error(Code.EFFECT, "only a view can read a journal", node.span)
            return build.variable(variable, node.span)


def named_value(
    checker: Checker, type_: Type, node: s.Name, around: tuple[Entry, ...] = ()
) -> t.Const | None:
    """The enum member or entry of this type that has this name."""
    if isinstance(type_, Enumeration):
        found = checker.find(type_.members_called(node.text), node)
        return found and t.Const(node.span, type_, type_.members.index(found))
    entry = checker.find_entry(type_, node, around) if isinstance(type_, Kind) else None
    return entry and t.Const(node.span, entry.kind, entry)


def required_value(
    checker: Checker,
    type_: Enumeration | Kind,
    node: s.Name,
    around: tuple[Entry, ...] = (),
    field: str = "",
) -> t.Const:
    """Like `named_value`, but an unknown name is reported, with the `field` that holds it."""
    if found := named_value(checker, type_, node, around):
        return found
    if isinstance(type_, Kind):
        return checker.unknown_entry(type_, node, around, field=field)
    return checker.unknown_member(type_, node, field)


def needs_hint(scope: Scope, node: s.Expression) -> bool:
    """Whether this is a bare member or id, whose type its neighbour must supply."""
    if not isinstance(node, s.Name) or node.text in scope.names:
        return False
    variables = scope.program.variables.called(node.text)
    return not any(scope.program.visibility.shows(each, node.span.pack) for each in variables)


def _enum_or_member(scope: Scope, node: s.Name) -> t.Expression | None:
    checker = scope.checker
    if enum := _enum_called(scope, node):
        return t.Const(node.span, ListOf(enum), tuple(range(len(enum.members))))
    qualifier, bare = split(node.text)
    enums = [enum for enum in scope.program.enums if enum.members_called(bare)]
    if not qualifier:  # A pack's own enum comes before one that a required pack has gained.
        enums = checker.program.visibility.nearest(enums, bare, node.span.pack)
    found = [value for enum in enums if (value := named_value(checker, enum, node))]
    if len(found) > 1:
        hint = write(*(f"{member.type}.{node.text}" for member in found))
        return scope.error(Code.AMBIGUOUS_NAME, f"`{node.text}` is in two enums", node.span, hint)
    return found[0] if found else None


def _enum_called(scope: Scope, node: s.Name) -> Enumeration | None:
    candidates = scope.program.types.called(node.text)
    return scope.checker.find(
        (type_ for type_ in candidates if isinstance(type_, Enumeration)), node
    )


def _unknown(scope: Scope, node: s.Name, hint: Type | None) -> t.Expression:
    checker, program = scope.checker, scope.program
    if node.text in scope.doubtful or (hint is UNKNOWN and _may_be_value(checker, node)):
        return build.invalid(node.span)
    refuse = partial(scope.error, Code.UNKNOWN_NAME, f"nothing here is called `{node.text}`")
    if any(not rule.doc.is_private for rule in program.routines.called(node.text)):
        return refuse(node.span, f"to run it, write `{node.text}(...)`")
    fitting = (
        text for text, value in scope.names.items() if hint and types.common(value.type, hint)
    )
    if isinstance(hint, Kind):
        return checker.unknown_entry(hint, node, scope.around, fitting)
    if isinstance(hint, Enumeration):
        return checker.unknown_member(hint, node, also=fitting)
    for collection, ids in program.entries.items():
        if ids.called(node.text):
            return refuse(node.span, write(f"{collection}.{node.text}"))
    if any(field.name == node.text for field in scope.own_fields):
        return refuse(node.span, write(f"self.{node.text}"))
    return checker.unknown("variable", node, [program.variables], scope.names)


def _may_be_value(checker: Checker, node: s.Name) -> bool:
    """Whether the name could be an id, had the type wanted here been known."""
    program = checker.program
    everywhere = (*program.entries.values(), *program.inner_entries.values())
    return checker.entries_missing or any(ids.called(node.text) for ids in everywhere)


def member(scope: Scope, node: s.Member) -> t.Expression:
    if isinstance(node.subject, s.Name) and (found := _qualified(scope, node.subject, node.name)):
        return replace(found, span=node.span)
    subject = scope.infer(node.subject)
    return replace(member_of(scope, subject, node.name), span=node.span)


def _qualified(scope: Scope, owner: s.Name, node: s.Name) -> t.Const | None:
    """`collection.id` or `Enum.member`."""
    if owner.text in scope.names:
        return None
    checker = scope.checker
    found = checker.find_in(scope.program.variables, owner)
    if isinstance(found, Collection):
        return _entry_in(checker, scope.program.entries[found], node)
    enum = None if found else _enum_called(scope, owner)
    return enum and required_value(checker, enum, node)


def _entry_in(checker: Checker, ids: Namespace[Entry], node: s.Name) -> t.Const:
    entry = checker.look_up_entry(ids, node)
    return t.Const(node.span, entry.kind, entry) if entry else build.invalid(node.span)


def member_of(scope: Scope, subject: t.Expression, node: s.Name) -> t.Expression:
    match subject.type:
        case types.Basic.UNKNOWN:
            return subject
        case types.Optional():
            hint = "test it with `!= none` first; keep a changing one in a `let` to test it"
            return scope.error(
                Code.TYPE, f"this is {subject.type}, so it may be none", subject.span, hint
            )
        case Kind() as kind if field := scope.checker.find_field(kind, node):
            if isinstance(field.type, types.CodeType):
                return _code_as_value(scope, subject, field, node)
            return _narrowed(scope, t.GetField(node.span, field.type, subject, field))
        case Kind() | types.Basic.RECORD if node.text == "id":
            return build.op(P.ID, TEXT, subject)
        case Kind() as kind:
            return unknown_field(scope.checker, kind, node)
        case MapOf(key=Enumeration() | Kind() as key):
            return _look_up(
                subject, subject.type, required_value(scope.checker, key, node, scope.around)
            )
        case MapOf(key=types.Basic.UNKNOWN):
            return build.invalid(node.span)
        case MapOf(key=types.Basic.TEXT):
            return _look_up(subject, subject.type, build.constant(node.span, node.text))
        case Struct() as struct:
            return _part(scope, subject, struct, node)
    match subject:
        case t.GetField(record=t.Const(value=Entry() as entry), field=listing):
            if ids := scope.program.inner_entries.get((entry, listing)):
                return _entry_in(scope.checker, ids, node)
    return scope.error(Code.TYPE, f"{subject.type} has no `{node.text}`", node.span)


def _code_as_value(scope: Scope, subject: t.Expression, field: Field, node: s.Name) -> t.Expression:
    """What a field's code gives, if it only reads and needs nothing to do so."""
    code = field.type
    assert isinstance(code, types.CodeType)
    if code.form is not Role.RULE and not code.parameters:
        return t.CallField(node.span, code.result, field, (subject,))
    if isinstance(subject, t.Const) and subject.value in scope.program.content:
        given = scope.program.content[subject.value].get(field)
        if given and given.value and _PLAIN_AMOUNT.fullmatch(given.value.text or ""):
            unread = (t.Const(node.span, type_, None) for _, type_ in code.parameters)
            return t.CallField(node.span, code.result, field, (subject, *unread))
    hint = f"to run it, write `{node.text}(...)`"
    return scope.error(Code.TYPE, f"`{node.text}` holds code", node.span, hint)


def unknown_field(checker: Checker, kind: Kind, node: s.Name, hint: str = "") -> t.Const:
    if node.text in checker.doubtful or checker.problems.is_full:
        return build.invalid(node.span)
    for other in checker.program.kinds:
        owned = [field for field in other.own_fields if field.name == node.text]
        if owned and other in kind.lineage:
            hint = f"`{owned[0].pack}` adds that field; add that pack to `requires`"
        elif owned and kind in other.lineage:
            hint = f"only {other} has one; test with `is {other}` first"
    names = [field.name for field in kind.fields]
    hint = hint or suggest(node.text, names) or (f"it has {', '.join(names[:30])}" if names else "")
    return checker.error(
        Code.UNKNOWN_FIELD, f"{kind} has no field called `{node.text}`", node.span, hint
    )


def _part(scope: Scope, subject: t.Expression, struct: Struct, node: s.Name) -> t.Expression:
    def part(of: t.Expression, place: int) -> t.GetPart:
        return t.GetPart(node.span, struct.parts[place][1], of, place)

    if (place := scope.program.place_in(struct, node.text)) is not None:
        return part(subject, place)
    derived = types.OF_A_TRIAL if struct == types.TRIAL else {}
    if node.text in derived:
        body: list[t.Statement] = []
        trial = build.held(subject, body)
        total, target = part(trial, 0), part(trial, 3)
        if node.text == "met":
            return build.do(body, build.op(P.AT_MOST, BOOL, target, total))
        return build.do(body, build.op(P.SUBTRACT, INT, total, target))
    hint = suggest(node.text, [*(label for label, _ in struct.parts), *derived])
    if struct == types.ROLL and node.text in ("met", "margin", "target"):
        hint = "only a roll `against` a target has one"
    return scope.error(Code.UNKNOWN_FIELD, f"{struct} has no `{node.text}`", node.span, hint)


def index(scope: Scope, node: s.Index) -> t.Expression:
    subject = scope.infer(node.subject)
    if isinstance(subject.type, MapOf) and subject.type.key == types.RANGE:
        key = scope.infer(node.index, INT)
        if key.type == types.RANGE:
            return replace(_look_up(subject, subject.type, key), span=node.span)
        total = scope.convert(key, INT, node.index.span)
        return replace(rows.holding(subject, subject.type, total), span=node.span)
    if isinstance(subject.type, MapOf):
        key = scope.expect(node.index, subject.type.key)
        return replace(_look_up(subject, subject.type, key), span=node.span)
    if subject.type is types.DICE:
        hint = f'write `roll {node.subject.span.text} called "{node.index.span.text}"`'
        return scope.error(Code.DICE, "dice are not named in square brackets", node.span, hint)
    place = scope.expect(node.index, INT if isinstance(subject.type, ListOf) else UNKNOWN)
    if not isinstance(subject.type, ListOf):
        return scope.wrong("a list or a map", subject)
    if isinstance(place, t.Const) and place.type is INT and place.value < 1:
        scope.error(Code.TYPE, "the places in a list count from 1", place.span)
    return t.Op(node.span, subject.type.item, P.ITEM, (subject, place))


def _look_up(subject: t.Expression, type_: MapOf, key: t.Expression) -> t.Expression:
    if missing := blank(type_.value, key.span):
        return build.op(P.LOOK_UP_OR, type_.value, subject, key, missing)
    return build.op(P.LOOK_UP, type_.value, subject, key)


def blank(type_: Type, span: Span) -> t.Const | None:
    """What a missing key reads as, for the types that have an obvious nothing."""
    match type_:
        case types.Basic.INT:
            return t.Const(span, type_, 0)
        case types.Basic.BOOL:
            return t.Const(span, type_, False)
    return empty(type_, span)


def empty(type_: Type, span: Span) -> t.Const | None:
    """What a field that is left out holds, for the types that need no written default."""
    match type_:
        case ListOf():
            return t.Const(span, type_, ())
        case MapOf():
            return t.Const(span, type_, {})
        case types.Optional() | types.Basic.UNKNOWN:
            return t.Const(span, type_, None)
    return None


def _narrowed(scope: Scope, value: t.Get | t.GetField) -> t.Expression:
    known = scope.facts.get(path_of(value) or ())
    last_word = value.local.name if isinstance(value, t.Get) else value.field.name
    if last_word in scope.doubtful and isinstance(value.type, types.Optional):
        known = UNKNOWN  # A line that could not be read may have tested it.
    return replace(value, type=known) if known else value
