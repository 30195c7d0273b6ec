"""The built-ins for lots."""

from __future__ import annotations

from rulekeep_dsl.checker.expressions import comprehensions
from rulekeep_dsl.checker.expressions.builtins.registry import Use, built_in
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Local
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import (
    INT,
    ListOf,
    MapOf,
    Type,
)


@built_in("pick(list_or_weights)")
def _pick(use: Use) -> t.Expression:
    """One item by even lot; or one key of a map, each as likely as its number."""
    body: list[t.Statement] = []
    written = isinstance(use[0], s.MapOf)
    hint = use.hint and (MapOf(use.hint, INT) if written else ListOf(use.hint))
    whole = build.held(use.any(0, hint), body)
    if isinstance(whole.type, MapOf) and types.fits(whole.type.value, INT):
        lot = t.Lot(use.span, INT, t.Op(use.span, INT, P.TOTAL_WEIGHT, (whole,)), whole)
        return build.do(body, build.op(P.BY_WEIGHT, whole.type.key, whole, lot))
    if not isinstance(whole.type, ListOf):
        return use.wrong("a list, or a map of weights", whole)
    return build.do(body, picked(whole, whole.type.item, use.span))


def picked(items: t.Expression, item: Type, span: Span) -> t.Expression:
    return t.Op(span, item, P.ITEM, (items, t.Lot(span, INT, build.op(P.COUNT, INT, items), items)))


@built_in("shuffle(list)")
def _shuffle(use: Use) -> t.Expression:
    """The items in a random order, each drawn by lot from those that remain."""
    items, item = use.list()
    left, drawn, card = (Local("", type_, use.span) for type_ in (items.type, items.type, item))
    draw = (
        t.Set(use.span, card, picked(build.get(left), item, use.span)),
        t.Set(
            use.span, left, build.op(P.WITHOUT_ITEM, items.type, build.get(left), build.get(card))
        ),
        t.Gather(use.span, drawn, build.get(card)),
    )
    body = (
        t.Set(use.span, left, items),
        t.For(use.span, Local("", item, use.span), build.get(left), draw),
    )
    return comprehensions.gathered(drawn, body, P.GATHERED, items.type)
