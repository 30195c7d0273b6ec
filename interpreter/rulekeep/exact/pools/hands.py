"""Deals several hands from one shuffle, merging the deals that their readers cannot tell apart."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import comb
from typing import Any

from rulekeep.chance.budget import Budget
from rulekeep.chance.weights import Weights
from rulekeep.exact.pools.dealing import Hands
from rulekeep.exact.pools.readers import END, Reader
from rulekeep.exact.pools.views import WHOLE, Verb, View, Views, together
from rulekeep_dsl.typed.tree import Value

_Deals = dict[tuple[tuple[Any, ...], tuple[int, ...]], list[Any]]
"""By each reader's state and the room in each run: the number of ways to there, and the first."""


def hands_in(views: Views, size: int) -> dict[range, Views]:
    """The places of each hand in a deck, with views of it that see nothing of its order."""
    found: dict[range, list[View]] = defaultdict(list)
    for places, view in _windows(views, range(size)):
        if not view.is_blind:
            for place in places:
                found[range(place, place + 1)] += WHOLE
        elif 0 < len(places) < size:
            found[places].append(view)
    return {places: together(own) for places, own in found.items()}


def _windows(views: Views, places: range) -> Iterator[tuple[range, View]]:
    for view in views:
        if view.verb is Verb.TAKE:
            yield from _windows(view.rest, places[: max(0, view.given[0])])
        elif view.verb is Verb.DROP:
            yield from _windows(view.rest, places[max(0, view.given[0]) :])
        else:
            yield places, view


def deal_hands(cards: Sequence[Value], hands: dict[range, Reader], budget: Budget) -> Weights:
    """A deck for each thing that the readers can see. `cards` are in the order that they expect.

    Hands may overlap, so it is *runs* that are dealt: the stretches between the ends of hands.
    """
    readers = list(hands.values())
    ends = sorted({end for hand in hands for end in (hand.start, hand.stop)})
    runs = [range(*pair) for pair in pairwise(ends) if any(pair[0] in hand for hand in hands)]
    marked = groupby(cards, lambda card: [reader.mark(card) for reader in readers])
    sorts = [tuple(alike) for _, alike in marked]
    start = tuple(reader.start for reader in readers), tuple(map(len, runs))
    deals: _Deals = {start: [1, ((),) * len(runs)]}
    later = len(cards)
    for sort, following in zip(sorts, [*sorts[1:], (END,)], strict=False):
        later -= len(sort)
        by_used = {0: deals}
        for number, run in enumerate(runs):
            watching = [reader if run.start in hand else None for hand, reader in hands.items()]
            by_used = _into_run(by_used, sort, number, watching, budget)
        deals = {}
        for (states, room), (weight, dealt) in (
            each for some in by_used.values() for each in some.items()
        ):
            if sum(room) <= later:
                pairs = zip(readers, states, strict=True)
                kept = tuple(reader.before(state, following[0]) for reader, state in pairs)
                deals.setdefault((kept, room), [0, dealt])[0] += weight
    decks = {_deck(cards, runs, dealt): weight for weight, dealt in deals.values()}
    return Weights(sum(decks.values()), decks)


def _into_run(
    by_used: dict[int, _Deals],
    sort: tuple[Value, ...],
    run: int,
    watching: Sequence[Reader | None],
    budget: Budget,
) -> dict[int, _Deals]:
    """Gives the run each number of the cards of this sort that earlier runs have not used."""
    found: dict[int, _Deals] = defaultdict(dict)
    for used, deals in by_used.items():
        for (states, room), (weight, dealt) in deals.items():
            budget.check()
            for count in range(min(room[run], len(sort) - used) + 1):
                if count:
                    states = tuple(
                        reader.add(state, sort[0]) if reader else state
                        for reader, state in zip(watching, states, strict=True)
                    )
                less = (*room[:run], room[run] - count, *room[run + 1 :])
                more = (*dealt[:run], dealt[run] + sort[used : used + count], *dealt[run + 1 :])
                known = found[used + count].setdefault((states, less), [0, more])
                known[0] += weight * comb(len(sort) - used, count)
    return found


def _deck(cards: Sequence[Value], runs: Sequence[range], dealt: Hands) -> Value:
    """The runs in their places, and the cards that nobody sees around them."""
    deck = list((Counter(cards) - Counter(card for run in dealt for card in run)).elements())
    for places, run in zip(runs, dealt, strict=True):
        deck[places.start : places.start] = run
    return tuple(deck)
