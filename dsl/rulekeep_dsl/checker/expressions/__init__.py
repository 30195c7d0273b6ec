"""Types an expression, by handing each sort of node to the module that owns it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from rulekeep_dsl.checker import written_types
from rulekeep_dsl.checker.expressions import (
    calls,
    comprehensions,
    conditions,
    dice,
    lookups,
    operators,
    rolls,
)
from rulekeep_dsl.checker.scope import Scope
from rulekeep_dsl.codes import Code
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Condition
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, UNKNOWN, ListOf, MapOf, Type


def infer_any(scope: Scope, node: s.Expression, hint: Type | None = None) -> t.Expression:
    hint = hint and types.present(hint)
    match node:
        case s.Literal(value=None):
            return t.Const(node.span, types.NONE, None)
        case s.Literal():
            return build.constant(node.span, node.value)
        case s.String():
            pieces = (part if isinstance(part, str) else _gap(scope, part) for part in node.parts)
            return build.text(node.span, *pieces)
        case s.Name():
            return lookups.name(scope, node, hint)
        case s.Member():
            return lookups.member(scope, node)
        case s.Index():
            return lookups.index(scope, node)
        case s.Unary():
            return operators.unary(scope, node)
        case s.Binary():
            return operators.binary(scope, node, hint)
        case s.Choose():
            return _choose(scope, node, hint)
        case s.Classify():
            return conditions.has(scope, node) if node.operator == "has" else _is_kind(scope, node)
        case s.Call():
            return calls.call(scope, node, hint)
        case s.FieldCall():
            return calls.field_call(scope, node)
        case s.Invoke():
            return calls.invoke(scope, node)
        case s.ListOf():
            return _list(scope, node, hint)
        case s.MapOf():
            return _map(scope, node, hint)
        case s.Comprehension():
            return comprehensions.gather(scope, node, hint)
        case s.Dice():
            return dice.pool(scope, node, hint)
        case s.MixedDice():
            return dice.mixed(scope, node)
        case s.Roll():
            return rolls.roll(scope, node)
        case s.Unreadable():
            return build.invalid(node.span)
        case _:
            assert_never(node)


def _gap(scope: Scope, node: s.Expression) -> t.Expression:
    """It has the place of all that is between the braces, which a translator knows it by."""
    text = scope.text(node)
    return text if text.span == node.span else replace(text, span=node.span)


def _choose(scope: Scope, node: s.Choose, hint: Type | None) -> t.Expression:
    condition = scope.expect(node.condition, BOOL)
    then = scope.assuming(condition).infer(node.then, hint)
    otherwise = scope.assuming(condition, False).infer(node.otherwise, hint or then.type)
    (then, otherwise), type_ = scope.unify([then, otherwise], hint)
    return t.Choose(node.span, type_, condition, then, otherwise)


def _is_kind(scope: Scope, node: s.Classify) -> t.Expression:
    subject = scope.infer(node.subject)
    is_value = node.name.text == "none" or isinstance(
        types.present(subject.type), types.Enumeration
    )
    if is_value:
        hint = f"write `== {node.name.text}`"
        return scope.error(Code.TYPE, "`is` tests a record's kind", node.span, hint)
    kind = written_types.resolve_kind(scope.checker, node.name)
    if kind is None:
        return build.invalid(node.span)
    if not (types.fits(kind, subject.type) or types.fits(types.present(subject.type), kind)):
        hint = f"write `has {kind}`" if isinstance(kind, Condition) else ""
        return scope.error(Code.TYPE, f"{subject.type} can never be {kind}", node.span, hint)
    return t.Op(node.span, BOOL, P.IS_KIND, (subject, t.Const(node.name.span, types.NOTHING, kind)))


def _side_by_side(
    scope: Scope, nodes: Sequence[s.Expression], hint: Type | None
) -> tuple[list[t.Expression], Type]:
    values: list[t.Expression] = []
    for node in nodes:
        values.append(scope.plain(node, hint or (values[0].type if values else None)))
    return scope.unify(values, hint)


def _list(scope: Scope, node: s.ListOf, hint: Type | None) -> t.Expression:
    items, item = _side_by_side(scope, node.items, hint.item if isinstance(hint, ListOf) else None)
    return build.literal(ListOf(item), node.span, items)


def _map(scope: Scope, node: s.MapOf, hint: Type | None) -> t.Expression:
    key_hint, value_hint = (hint.key, hint.value) if isinstance(hint, MapOf) else (None, None)
    keys, key = _side_by_side(scope, [pair[0] for pair in node.pairs], key_hint)
    values, value = _side_by_side(scope, [pair[1] for pair in node.pairs], value_hint)
    type_ = MapOf(written_types.as_key(scope.checker, key, node), value)
    if UNKNOWN in (type_.key, value):
        return build.invalid(node.span)
    known_keys, known_values = build.known(keys), build.known(values)
    if known_keys and len(set(known_keys)) < len(known_keys):
        scope.error(Code.DUPLICATE, "this map has the same key twice", node.span)
    if known_keys is not None and known_values is not None:
        return t.Const(node.span, type_, dict(zip(known_keys, known_values, strict=True)))
    pairs = (
        build.struct(comprehensions.pair_of(k, v), k.span, k, v)
        for k, v in zip(keys, values, strict=True)
    )
    return t.Op(node.span, type_, P.MAP, (t.Op(node.span, ListOf(UNKNOWN), P.LIST, tuple(pairs)),))
