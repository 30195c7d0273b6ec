"""Looking a number up in a roll table, which is a map from ranges."""

from __future__ import annotations

from dataclasses import replace

from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Local
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, INT, ListOf, MapOf


def holding(table: t.Expression, type_: MapOf, total: t.Expression) -> t.Expression:
    """The row whose range holds the total. If there is none, the run stops."""
    span = total.span
    body: list[t.Statement] = []
    table = build.held(table, body)
    number = build.held(total, body)
    row, found = Local("", types.RANGE, span), Local("", types.optional(types.RANGE), span)
    holds = build.both(_is_within(row, 0, number), _is_within(row, 1, number))
    nothing = t.Const(span, found.type, None)
    take = t.If(span, holds, (t.Set(span, found, build.get(row)), t.Break(span)))
    refuse = t.Fail(span, build.text(span, "no row of this table has ", number))
    body += (
        t.Set(span, found, nothing),
        t.For(span, row, build.op(P.KEYS, ListOf(types.RANGE), table), (take,)),
        t.If(span, build.equal(build.get(found), nothing), (refuse,)),
    )
    return build.do(body, build.op(P.LOOK_UP, type_.value, table, t.Get(span, types.RANGE, found)))


def _is_within(row: Local, side: int, number: t.Expression) -> t.Expression:
    """Whether the number is inside one end of the range: its least, or with `side` 1 its most."""
    end = t.GetPart(number.span, types.optional(INT), build.get(row), side)
    bound = replace(end, type=INT)
    is_inside = build.op(P.AT_MOST, BOOL, *((number, bound) if side else (bound, number)))
    return build.one_of(build.equal(end, t.Const(number.span, end.type, None)), is_inside)
