"""Follows a recipe, while solving: finds the stand-ins for a pool, a repeated roll or a hand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import comb, prod
from typing import Any

from rulekeep.chance.budget import Budget
from rulekeep.chance.dice import DiceOdds, window
from rulekeep.chance.weights import Weights
from rulekeep.exact.pools.dealing import Sort, deal
from rulekeep.exact.pools.hands import deal_hands, hands_in
from rulekeep.exact.pools.opposed import Opposed
from rulekeep.exact.pools.readers import FAILED, All, Reader, Stream, items_for, reader_of
from rulekeep.exact.pools.recipes import Recipe, Source
from rulekeep.exact.pools.views import Verb, View, Views, are_blind, only
from rulekeep_dsl.typed.dice import KEEPS, Dice
from rulekeep_dsl.typed.symbols import Routine
from rulekeep_dsl.typed.tree import Value

Operands = Sequence[Value]
Turns = Callable[[Routine], Callable[..., Value]]
"""Gives the function of a routine that has no chance in it."""


def bound(views: Views, operands: Operands, turns: Turns) -> Views:
    """With values in place of the places of operands, and functions in place of routines."""
    return tuple(
        View(
            view.verb,
            bound(view.rest, operands, turns),
            tuple(operands[place] for place in view.given),
            turns(view.source) if view.verb is Verb.EACH else view.source,
        )
        for view in views
    )


class StandIns:
    """For lists that grow: the first that was met of each set that cannot be told apart."""

    def __init__(self, turns: Turns) -> None:
        self._turns = turns
        self._known: dict[Any, tuple[Reader, dict[Value, Any], dict[Any, Value]]] = {}

    def stand_in(self, recipe: Recipe, *operands: Value) -> Value:
        items, key = operands[0], (recipe, operands[1:])
        if key not in self._known:
            reader = reader_of(bound(recipe.views, operands, self._turns), Stream(None, 1, None))
            self._known[key] = reader, {(): reader.start}, {}
        reader, states, firsts = self._known[key]
        read = len(items) - 1 if items and items[:-1] in states else 0
        state = states[items[:read]]
        for item in items[read:]:
            state = reader.add(state, item)
        states[first := firsts.setdefault(state, items)] = state
        return first


@dataclass(frozen=True)
class _Pool:
    """So many items, each of which falls as `die` does. `finish` makes the result of a hand."""

    die: Weights
    size: int
    views: Views
    finish: Callable[[tuple[Value, ...]], Value]


class Dealer:
    """`item_of` gives the odds of a call's result."""

    def __init__(
        self, dice: DiceOdds, budget: Budget, turns: Turns, item_of: Callable[..., Weights]
    ) -> None:
        self._dice, self._budget, self._turns, self._item_of = dice, budget, turns, item_of

    def deal(self, recipes: Sequence[Recipe], *operands: Value) -> Weights:
        """Each outcome has a stand-in for each recipe."""
        pools = [self._pool(recipe, operands) for recipe in recipes]
        match pools:
            case [_Pool() as ours, _Pool() as theirs] if both := self._opposed(ours, theirs):
                return both
        found = Weights(1, {(): 1})
        for recipe, pool in zip(recipes, pools, strict=True):
            own = self._alone(pool) if pool else self._other(recipe, operands)
            found = self._dice.combined(found, own, lambda earlier, result: (*earlier, result))
        return found

    def _pool(self, recipe: Recipe, operands: Operands) -> _Pool | None:
        """None unless its items are alike and independent."""
        views = bound(recipe.views, operands, self._turns)
        first, *rest = (operands[place] for place in recipe.operands)
        if recipe.source is Source.REPEAT:
            die = self._item_of(recipe.routine, *rest) if first else Weights(1, {})
            return _Pool(die, first, views, lambda hand: hand)
        if recipe.source is not Source.DICE or len(first.terms) != 1:
            return None
        [(factor, pool)] = first.terms
        if pool.mixed or pool.symbols:
            return None
        die, steps = self._dice.die(pool)
        if any(step.word not in KEEPS and step is not pool.counting for step in steps):
            return None
        if recipe.reads_natural:
            views += (View(Verb.EACH, only(Verb.SUM), (), lambda face: (pool.score([face]),)),)
        if len(kept := window(pool.number, steps)) < pool.number:
            views = only(Verb.TAKE, only(Verb.DROP, views, kept.start), kept.stop)

        def finish(hand: tuple[Value, ...]) -> Value:
            faces = tuple(sorted(hand)[kept.start : kept.stop])
            return factor * pool.score(faces), faces

        return _Pool(die, pool.number, only(Verb.SORTED, views), finish)

    def _alone(self, pool: _Pool) -> Weights:
        values, reader = _best_way(list(pool.die.of), pool.views, pool.size)
        sorts = [Sort(0, value, pool.die.of[value], (value,)) for value in values]
        hands = deal(sorts, [pool.size], reader, self._budget, are_cards=False)
        total = pool.die.total**pool.size
        return Weights(total, hands).renamed(lambda dealt: pool.finish(dealt[0]))

    def _opposed(self, *pools: _Pool) -> Weights | None:
        sorts, ends = [], []
        for place, pool in enumerate(pools):
            steps, views = [], pool.views
            while views[0].verb is not Verb.OPPOSED:
                if views[0].verb in (Verb.TAKE, Verb.DROP):
                    return None
                steps += [items_for(views[0])] if views[0].verb is Verb.EACH else []
                views = views[0].rest
            ends.append(views)
            for face, weight in pool.die.of.items():
                if (items := _through(steps, face)) is FAILED or items[1:]:
                    return None
                sorts.append(Sort(place, (place, items[0] if items else None), weight, (face,)))
        sorts.sort(key=lambda sort: (sort.item[1] is None, -(sort.item[1] or 0), sort.pool))
        values = [sort.item[1] for sort in sorts if sort.item[1] is not None]
        reader = All([Opposed(view, values) for view in ends[0]])
        hands = deal(sorts, [pool.size for pool in pools], reader, self._budget, are_cards=False)
        total = prod(pool.die.total**pool.size for pool in pools)
        return Weights(total, hands).renamed(
            lambda dealt: (pools[0].finish(dealt[0]), pools[1].finish(dealt[1]))
        )

    def _other(self, recipe: Recipe, operands: Operands) -> Weights:
        views = bound(recipe.views, operands, self._turns)
        given = (operands[place] for place in recipe.operands)
        if recipe.source is Source.DECK:
            return self._shuffled(views, *given)
        return self._die_by_die(views, *given, reads_natural=recipe.reads_natural)

    def _shuffled(self, views: Views, cards: tuple[Value, ...]) -> Weights:
        hands, copies = hands_in(views, len(cards)), Counter(cards)
        if len(hands) == 1 and (top := next(iter(hands))).start == 0:
            return self._top_hand(hands[top], cards, len(top))

        def readers(order: list[Value]) -> dict[range, Reader]:
            return {at: reader_of(own, Stream(order, 0, len(at))) for at, own in hands.items()}

        orders = _orders(list(copies), tuple(view for own in hands.values() for view in own))
        order = min(orders, key=lambda order: All(list(readers(order).values())).cost)
        in_order = [card for card in order for _ in range(copies[card])]
        return deal_hands(in_order, readers(order), self._budget)

    def _top_hand(self, views: Views, cards: tuple[Value, ...], size: int) -> Weights:
        copies = Counter(cards)
        values, reader = _best_way(list(copies), views, size)
        sorts = [Sort(0, card, copies[card], (card,) * copies[card]) for card in values]
        hands = deal(sorts, [size], reader, self._budget, are_cards=True)

        def deck(dealt: Any) -> Value:
            return (*dealt[0], *(copies - Counter(dealt[0])).elements())

        return Weights(comb(len(cards), size), hands).renamed(deck)

    def _die_by_die(self, views: Views, dice: Dice, *, reads_natural: bool) -> Weights:
        reader = reader_of(only(Verb.SORTED, views), Stream(None, 0, None))
        total = 1
        going: dict[tuple[int, Any], list[Any]] = {(0, reader.start): [1, 0, ()]}
        for factor, pool in dice.terms:
            for handful in self._dice.independent_parts(pool):
                total, rolled, going = total * handful.total, going, {}
                for (_, before), (weight, so_far, earlier) in rolled.items():
                    self._budget.check()
                    for faces, ways in handful.of.items():
                        natural, state = so_far + factor * pool.score(faces), before
                        for face in faces:
                            state = reader.add(state, face)
                        key = natural if reads_natural else 0, state
                        going.setdefault(key, [0, natural, earlier + faces])[0] += weight * ways
        found = {
            (natural, tuple(sorted(faces))): weight for weight, natural, faces in going.values()
        }
        return Weights(total, found)


def _through(steps: Sequence[Callable[[Value], Any]], value: Value) -> Any:
    items: Any = (value,)
    for step in steps:
        made = [step(item) for item in items]
        if FAILED in made:
            return FAILED
        items = tuple(item for some in made for item in some)
    return items


def _best_way(values: list[Value], views: Views, size: int) -> tuple[list[Value], Reader]:
    """The order to deal the values in that leaves the least to remember, and its reader."""
    ways = [(order, reader_of(views, Stream(order, 0, size))) for order in _orders(values, views)]
    return min(ways, key=lambda way: way[1].cost)


def _orders(values: list[Value], views: Views, steps: Any = ()) -> Iterator[list[Value]]:
    """By each thing that the list is sorted or counted by, up and down; and as they are."""
    for view in views:
        if view.verb in (Verb.EACH, Verb.AMONG):
            yield from _orders(values, view.rest, (*steps, items_for(view)))
        elif view.verb is Verb.WIDTHS or (view.verb is Verb.SORTED and not are_blind(view.rest)):
            keys = {
                value: () if (key := _through(steps, value)) is FAILED else key for value in values
            }
            if view.verb is Verb.WIDTHS:  # Its items may have no order, so any will do.
                places = {key: (place,) for place, key in enumerate(keys.values())}
                keys = {value: places[key] for value, key in keys.items()}
            yield from (
                sorted(values, key=keys.__getitem__, reverse=down) for down in (False, True)
            )
        else:
            yield from _orders(values, view.rest, steps)
    if not steps:
        yield values
