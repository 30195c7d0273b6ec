"""Looking a number up in a roll table, which is a map from ranges."""

from __future__ import annotations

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
    least, most = (t.GetPart(span, INT, build.get(row), place) for place in (0, 1))
    holds = build.both(
        build.op(P.AT_MOST, BOOL, least, number), build.op(P.AT_MOST, BOOL, number, most)
    )
    nothing = t.Const(span, found.type, None)
    take = t.If(span, holds, (t.Set(span, found, build.get(row)), t.Break(span)))
    refuse = t.Fail(span, build.text(span, "no row of this table has ", number))
    body += (
        t.Set(span, found, nothing),
        t.For(span, row, build.op(P.KEYS, ListOf(types.RANGE), table), (take,)),
        t.If(span, build.equal(build.get(found), nothing), (refuse,)),
    )
    return build.do(body, build.op(P.LOOK_UP, type_.value, table, t.Get(span, types.RANGE, found)))
