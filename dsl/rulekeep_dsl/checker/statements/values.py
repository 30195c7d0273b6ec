"""A `value` becomes one routine, which adds up its own parts and then every modifier's."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import cast

from rulekeep_dsl.checker.scope import Scope
from rulekeep_dsl.checker.statements import reactions
from rulekeep_dsl.codes import Code
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Local
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import (
    BOOL,
    DICE,
    INT,
    RECORD,
    TEXT,
    UNKNOWN,
    Enumeration,
    Kind,
    ListOf,
    MapOf,
    Struct,
)

_LABELLED = Struct("part", (*types.PART.parts, ("group", TEXT)))


@s.node
class Add(s.Node):
    """Stands for an `add` until the whole value is known."""

    amount: t.Expression
    label: t.Expression
    group: t.Expression | None
    extra: t.Expression | None = None
    """The dice of the values that `amount` adds, to be read once that has run."""


@dataclass(frozen=True, slots=True)
class _Tally:
    total: Local
    parts: Local
    best: Local
    worst: Local


def add(scope: Scope, node: s.Add) -> t.Block:
    scope.placed(node, "a `value` or a `modify`", Role.VALUE)
    amount = scope.infer(node.amount, INT)
    if amount.type is not DICE:
        amount = scope.convert(amount, INT, node.amount.span)
    label = (
        scope.text(node.label) if node.label else build.constant(node.span, s.label_of(node.amount))
    )
    group = node.group and scope.plain(node.group)
    if group and not isinstance(group.type, Enumeration | Kind) and group.type is not UNKNOWN:
        hint = "declare the groups as an enum, so that a misspelt one is caught"
        scope.error(Code.TYPE, "a group is an enum member or a record", group.span, hint)
    part = cast(t.Statement, Add(node.span, amount, label, group))
    return (part,) if scope.role is Role.VALUE else ()


def _with_groups_named(adding: t.Block, span: Span) -> t.Block:
    """Each group becomes a text. Members and records can share a name, so it holds their place."""
    write = build.Writer(span)
    met = write.local(ListOf(RECORD))

    def name(group: t.Expression) -> t.Expression:
        if isinstance(group.type, Enumeration):
            place = (
                str(group.value) if isinstance(group, t.Const) else build.op(P.ADD, INT, group, 0)
            )
            return build.text(group.span, f"{group.type.key} ", place)
        body: list[t.Statement] = []
        record = build.held(group, body)
        is_met = build.op(P.CONTAINS, BOOL, met, record)
        body.append(write.unless(is_met, write.store(met, build.appended(build.get(met), record))))
        return build.do(body, build.text(group.span, build.op(P.PLACE_OF, INT, met, record)))

    def named(part: object) -> Add | None:
        return replace(part, group=name(part.group)) if type(part) is Add and part.group else None

    if any(part.group and types.is_record(part.group.type) for part in t.each(Add, *adding)):
        adding = (write.store(met, t.Const(span, met.type, ())), *adding)
    return t.rewrite(adding, named)


def body(scope: Scope, node: s.Routine, modifiers: list[reactions.Unchecked]) -> t.Block:
    checker, value, span = scope.checker, scope.routine, scope.routine.span
    scope.fixed |= set(value.parameters)
    own = node.body
    if len(own) == 1 and isinstance(own[0], s.Return) and own[0].value:
        own = (s.Add(own[0].span, own[0].value, None, None),)
    adding = scope.inner().part_body(own)
    for modifier in reactions.in_order(checker, modifiers):
        adding += reactions.inline(scope, modifier)

    checker.adding[value] = adding = _with_groups_named(adding, span)
    groups = MapOf(TEXT, INT)
    tally = _Tally(*(Local("", type_, span) for type_ in (INT, ListOf(_LABELLED), groups, groups)))
    start: list[t.Statement] = [
        t.Set(span, tally.total, build.constant(span, 0)),
        t.Aside(span, (t.Set(span, tally.parts, t.Const(span, tally.parts.type, ())),)),
    ]
    total: t.Expression = build.get(tally.total)
    if any(isinstance(part, Add) and part.group for part in t.walk(*adding)):
        for side in (tally.best, tally.worst):
            start.append(t.Set(span, side, t.Const(span, groups, {})))
            amounts = build.op(P.VALUES, ListOf(INT), side)
            total = build.op(P.ADD, INT, total, build.op(P.SUM, INT, amounts))

    expanded = t.rewrite(adding, lambda part: _added(part, tally) if type(part) is Add else None)
    result = t.HostCall(span, INT, Request.LABELLED, (total, build.get(tally.parts)))
    return (*start, *expanded, t.Return(span, result))


def _added(part: Add, tally: _Tally) -> t.Block:
    span = part.span
    if part.amount.type is DICE:  # They are no part of the number, but a `draw` in them counts.
        return tuple(t.Evaluate(span, each) for each in t.children(part) if any(t.draws(each)))
    body: list[t.Statement] = []
    amount = build.held(part.amount, body)
    group = build.held(part.group, body) if part.group else build.constant(span, "")
    if part.group is None:
        body.append(t.Set(span, tally.total, build.op(P.ADD, INT, tally.total, amount)))
    else:
        for side, extreme in ((tally.best, P.MAX), (tally.worst, P.MIN)):
            so_far = build.op(P.LOOK_UP_OR, INT, side, group, 0)
            kept = build.op(extreme, INT, so_far, amount)
            body.append(t.Set(span, side, build.op(P.WITH_KEY, side.type, side, group, kept)))
    parts = build.appended(
        build.get(tally.parts), build.struct(_LABELLED, span, part.label, amount, group)
    )
    return (*body, t.Aside(span, (t.Set(span, tally.parts, parts),)))
