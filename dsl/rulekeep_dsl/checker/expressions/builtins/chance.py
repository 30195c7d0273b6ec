"""The built-ins for lots, decks, dice and pools."""

from __future__ import annotations

from rulekeep_dsl.checker.expressions import operators, places
from rulekeep_dsl.checker.expressions.builtins.registry import Use, built_in
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import (
    BOOL,
    DICE,
    INT,
    ListOf,
    MapOf,
)


@built_in("pick(list_or_weights)")
def _pick(use: Use) -> t.Expression:
    """One item by even lot; or one key of a map, each as likely as its number."""
    body: list[t.Statement] = []
    written = isinstance(use[0], s.MapOf)
    hint = use.hint and (MapOf(use.hint, INT) if written else ListOf(use.hint))
    whole = build.held(use.plain(0, hint), body)
    if isinstance(whole.type, MapOf) and types.fits(whole.type.value, INT):
        lot = t.Lot(use.span, INT, t.Op(use.span, INT, P.TOTAL_WEIGHT, (whole,)), whole)
        return build.do(body, build.op(P.BY_WEIGHT, whole.type.key, whole, lot))
    if not isinstance(whole.type, ListOf):
        return use.scope.wrong("a list, or a map of weights", whole)
    return build.do(body, build.picked(whole, whole.type.item, use.span))


@built_in("shuffle(list)")
def _shuffle(use: Use) -> t.Expression:
    """The items in a random order, each drawn by lot from those that remain."""
    items, _ = use.list()
    return t.Shuffle(use.span, items.type, items)


@built_in("draw(deck, [how_many])")
def _draw(use: Use) -> t.Expression:
    """Takes the first item out of a list and gives it; or takes that many, and gives a list."""
    body: list[t.Statement] = []
    deck = places.pinned(use.scope.infer(use[0]), body)
    count = build.held(use.typed(1, INT), body) if len(use) == 2 else build.constant(use.span, 1)
    if not isinstance(deck.type, ListOf):
        return use.scope.wrong("a list", deck)
    too_few = build.op(P.LESS, BOOL, build.op(P.COUNT, INT, deck), count)
    message = build.constant(use.span, f"`{use[0].span.text}` has too few left to draw")
    body.append(t.If(use.span, too_few, (t.Fail(use.span, message),)))
    taking, type_ = (P.TAKE, deck.type) if len(use) == 2 else (P.ITEM, deck.type.item)
    drawn = build.held(build.op(taking, type_, deck, count), body)
    rest = build.op(P.DROP, deck.type, deck, count)
    return build.do([*body, *places.store(use.scope, deck, rest, use.span, use[0].span)], drawn)


@built_in("least(dice)", "The lowest total that they can roll.")
@built_in("most(dice)", "The highest total that they can roll. Dice that explode have none.")
def _end_of_range(use: Use) -> t.Expression:
    return build.op(P[f"DICE_{use.name.upper()}"], INT, use.typed(0, DICE))


@built_in("total_in(dice, least, most)")
def _total_in(use: Use) -> t.Expression:
    """A total between two bounds that they can roll, or none. A bound can be none too."""
    operands = use.typed(0, DICE), *(use.typed(at, types.optional(INT)) for at in (1, 2))
    return build.op(P.DICE_TOTAL_IN, types.optional(INT), *operands)


@built_in("mean(dice, [times])")
def _mean(use: Use) -> t.Expression:
    """Their mean total, rounded down. For hundredths, `mean(d6, 100)` is 350."""
    times = use.typed(1, INT) if len(use) == 2 else build.constant(use.span, 1)
    return build.op(P.DICE_MEAN, INT, use.typed(0, DICE), times)


@built_in(
    "unmatched(pool, other)",
    "What is left of a list, lowest first, once each item of the other has cancelled one like it.",
)
@built_in(
    "beating(pool, other)", "The items that are higher than all of the other's, lowest first."
)
@built_in(
    "pair_off(pool, other)",
    "Pairs two lists from the highest down: 1 for each win of the first, 0 for a tie, else -1.",
)
def _opposed(use: Use) -> t.Expression:
    primitive, (pool, item) = P[use.name.upper()], use.scope.a_list(use[0])
    if not operators.is_ordered(item):
        return use.scope.wrong("numbers or enum members", pool)
    other = use.typed(1, ListOf(INT) if item is types.EMPTY else pool.type)
    return build.op(primitive, ListOf(INT) if primitive is P.PAIR_OFF else pool.type, pool, other)
