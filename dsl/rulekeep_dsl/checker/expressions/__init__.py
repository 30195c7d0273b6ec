"""Types an expression, and fits it to the type that its place needs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import assert_never

from rulekeep_dsl.checker import written_types
from rulekeep_dsl.checker.context import Scope
from rulekeep_dsl.checker.expressions import (
    calls,
    comprehensions,
    conditions,
    dice,
    lookups,
    operators,
)
from rulekeep_dsl.checker.narrowing import facts_if
from rulekeep_dsl.codes import Code
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Condition
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import (
    BOOL,
    DICE,
    EMPTY,
    INT,
    ROLL,
    TRIAL,
    UNKNOWN,
    ListOf,
    MapOf,
    Type,
)

_MAY_BE_NONE = "it may be none: test it with `!= none`, or use `otherwise` or `certain(...)`"


def infer(scope: Scope, node: s.Expression, hint: Type | None = None) -> t.Expression:
    """The hint says which enum or collection a bare name belongs to. It is not enforced."""
    value = infer_any(scope, node, hint)
    if value.type is types.NOTHING:
        return scope.error(Code.TYPE, "this gives no result to use", node.span)
    return value


def infer_any(scope: Scope, node: s.Expression, hint: Type | None = None) -> t.Expression:
    """Like `infer`, but a call with no result is fine."""
    hint = hint and types.present(hint)
    match node:
        case s.Literal(value=None):
            return t.Const(node.span, types.NONE, None)
        case s.Literal():
            return build.constant(node.span, node.value)
        case s.String():
            pieces = (part if isinstance(part, str) else plain(scope, part) for part in node.parts)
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
            return dice.roll(scope, node)
        case s.Unreadable():
            return build.invalid(node.span)
        case _:
            assert_never(node)


def expect(scope: Scope, node: s.Expression, wanted: Type) -> t.Expression:
    return convert(scope, infer(scope, node, wanted), wanted, node.span)


def plain(scope: Scope, node: s.Expression, hint: Type | None = None) -> t.Expression:
    """Like `infer`, but a roll is just its total unless the hint asks for a roll."""
    value = infer(scope, node, hint)
    wanted = hint and types.present(hint)
    if value.type is DICE and scope.rolls_freely and wanted is not DICE:
        return convert(scope, value, INT, node.span)
    return value if wanted in (ROLL, TRIAL) else dice.total(value)


def convert(scope: Scope, value: t.Expression, wanted: Type, span: Span) -> t.Expression:
    found, inner = value.type, types.present(wanted)
    if types.fits(found, wanted):
        return value
    if found in (ROLL, TRIAL) and inner is INT:
        return dice.total(value)
    if found is INT and inner is DICE:
        return dice.flat(value)
    if found is DICE and inner is INT and scope.rolls_freely:
        return dice.total(dice.roll_of(value))
    hint = (
        dice.not_a_number(scope, span) if (found, wanted) == (DICE, INT) else _hint(found, wanted)
    )
    return scope.error(Code.TYPE, f"expected {wanted}, found {found}", span, hint)


def _hint(found: Type, wanted: Type) -> str:
    if isinstance(found, types.Optional) and types.fits(found.inner, wanted):
        return _MAY_BE_NONE
    if found is ROLL and wanted is TRIAL:
        return "only a roll `against` a target is a trial"
    if wanted is BOOL and isinstance(found, types.Optional | ListOf):
        return f"compare it, as in `!= {'[]' if isinstance(found, ListOf) else 'none'}`"
    if wanted is BOOL:
        return "use `.met`" if found is TRIAL else "compare it with something, as in `> 0`"
    if isinstance(wanted, ListOf) and types.fits(found, wanted.item):
        return "put it in square brackets"
    if isinstance(found, types.Kind) and types.fits(wanted, found):
        return f"test it first with `is {wanted}`"
    return 'put it in text as "{...}"' if wanted is types.TEXT else ""


def rolled_if_free(scope: Scope, value: t.Expression) -> t.Expression:
    """On the command line, symbol dice need no `roll` either."""
    if isinstance(value.type, types.DiceOf) and scope.rolls_freely:
        return dice.symbols_of(value, build.constant(value.span, ""), value.span)
    return value


def a_list(scope: Scope, node: s.Expression, hint: Type | None = None) -> tuple[t.Expression, Type]:
    """A list, and the type of its items. A map counts as the list of its keys."""
    value = rolled_if_free(scope, infer(scope, node, hint and ListOf(hint)))
    if isinstance(value.type, MapOf):
        return build.op(P.KEYS, ListOf(value.type.key), value), value.type.key
    if isinstance(value.type, ListOf):
        return value, value.type.item
    if value.type is not UNKNOWN:
        advice = _MAY_BE_NONE if isinstance(value.type, types.Optional) else ""
        scope.error(Code.TYPE, f"expected a list, found {value.type}", node.span, advice)
    return build.invalid(node.span), UNKNOWN


def unify(
    scope: Scope, values: Sequence[t.Expression], hint: Type | None
) -> tuple[list[t.Expression], Type]:
    """Values that stand side by side, and the one type that they all have."""
    found = {value.type for value in values}
    if hint is DICE or {DICE, INT} <= found:
        values = [dice.flat(value) if value.type is INT else value for value in values]
    elif INT in found or {ROLL, TRIAL} <= found:
        values = [dice.total(value) for value in values]
    joined: Type = EMPTY
    for value in values:
        wider = types.common(joined, value.type)
        if wider is None and hint is not None and all(types.fits(type_, hint) for type_ in found):
            return list(values), hint
        if wider is None:
            return list(values), convert(scope, value, joined, value.span).type
        joined = wider
    return list(values), joined


def _choose(scope: Scope, node: s.Choose, hint: Type | None) -> t.Expression:
    condition = expect(scope, node.condition, BOOL)
    then = infer(scope.inner(facts_if(condition, True)), node.then, hint)
    otherwise = infer(scope.inner(facts_if(condition, False)), node.otherwise, hint or then.type)
    (then, otherwise), type_ = unify(scope, [then, otherwise], hint)
    return t.Choose(node.span, type_, condition, then, otherwise)


def _is_kind(scope: Scope, node: s.Classify) -> t.Expression:
    subject = infer(scope, node.subject)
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
        values.append(plain(scope, node, hint or (values[0].type if values else None)))
    return unify(scope, values, hint)


def _list(scope: Scope, node: s.ListOf, hint: Type | None) -> t.Expression:
    items, item = _side_by_side(scope, node.items, hint.item if isinstance(hint, ListOf) else None)
    if (constants := _constants(items)) is not None:
        return t.Const(node.span, ListOf(item), tuple(constants))
    return t.Op(node.span, ListOf(item), P.LIST, tuple(items))


def _map(scope: Scope, node: s.MapOf, hint: Type | None) -> t.Expression:
    key_hint, value_hint = (hint.key, hint.value) if isinstance(hint, MapOf) else (None, None)
    keys, key = _side_by_side(scope, [pair[0] for pair in node.pairs], key_hint)
    values, value = _side_by_side(scope, [pair[1] for pair in node.pairs], value_hint)
    type_ = MapOf(written_types.as_key(scope.checker, key, node), value)
    if UNKNOWN in (type_.key, value):
        return build.invalid(node.span)
    known_keys, known_values = _constants(keys), _constants(values)
    if known_keys and len(set(known_keys)) < len(known_keys):
        scope.error(Code.DUPLICATE, "this map has the same key twice", node.span)
    if known_keys is not None and known_values is not None:
        return t.Const(node.span, type_, dict(zip(known_keys, known_values, strict=True)))
    pairs = (
        build.struct(comprehensions.pair_of(k, v), k.span, k, v)
        for k, v in zip(keys, values, strict=True)
    )
    return t.Op(node.span, type_, P.MAP, (t.Op(node.span, ListOf(UNKNOWN), P.LIST, tuple(pairs)),))


def _constants(values: Sequence[t.Expression]) -> list[t.Value] | None:
    known = [value.value for value in values if isinstance(value, t.Const)]
    return known if len(known) == len(values) else None
