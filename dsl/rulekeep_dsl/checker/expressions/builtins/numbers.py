"""The built-ins for numbers and enums."""

from __future__ import annotations

from rulekeep_dsl.checker.expressions import operators
from rulekeep_dsl.checker.expressions.builtins.registry import Use, built_in
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import (
    INT,
    Enumeration,
    Type,
)


@built_in("abs(number)")
def _abs(use: Use) -> t.Expression:
    """The number without its sign."""
    return build.op(P.ABS, INT, use.typed(0, INT))


@built_in("min(values, ...)", "The least of some numbers or enum members, or of a list of them.")
@built_in("max(values, ...)", "The greatest of some numbers or enum members, or of a list of them.")
def _extreme(use: Use) -> t.Expression:
    least = use.name == "min"
    if len(use) == 1:
        items, type_ = use.list()
        value = build.op(P.LEAST if least else P.GREATEST, type_, items)
    else:
        first = use.plain(0, use.hint if isinstance(use.hint, Enumeration) else None)
        rest = (use.typed(place, first.type) for place in range(1, len(use)))
        value = build.op(P.MIN if least else P.MAX, first.type, first, *rest)
    is_ordered = operators.is_ordered(value.type)
    return value if is_ordered else use.scope.wrong("numbers or enum members", value)


@built_in("clamp(number, least, most)")
def _clamp(use: Use) -> t.Expression:
    """The number, kept between two bounds."""
    return _clamped(use.typed(0, INT), use.typed(1, INT), use.typed(2, INT), INT)


def _clamped(value: t.Expression, least: t.Expression, most: t.Expression, type_: Type) -> t.Op:
    return build.op(P.MIN, type_, build.op(P.MAX, INT, value, least), most)


@built_in("shift(member, steps)")
def _shift(use: Use) -> t.Expression:
    """The enum member that many places further on, or back, stopping at either end."""
    member, steps = use.plain(0, use.hint), use.typed(1, INT)
    if not isinstance(member.type, Enumeration):
        return use.scope.wrong("an enum member", member)
    ends = build.constant(use.span, 0), build.constant(use.span, len(member.type.members) - 1)
    return _clamped(build.op(P.ADD, INT, member, steps), *ends, member.type)


@built_in("place(list_or_member, [item])")
def _place(use: Use) -> t.Expression:
    """Where an item first stands in a list, or a member in its enum, counting from 1."""
    if len(use) == 2:
        items, item = use.scope.a_list(use[0])
        return build.op(P.PLACE_OF, INT, items, use.typed(1, item))
    member = use.plain(0)
    if not isinstance(member.type, Enumeration):
        return use.scope.wrong("an enum member", member)
    return build.op(P.ADD, INT, member, build.constant(use.span, 1))
