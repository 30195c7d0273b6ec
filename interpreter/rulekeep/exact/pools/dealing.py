"""Deals all of one value, then all of the next, merging hands that a reader cannot tell apart."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import accumulate, chain, groupby, islice, repeat
from math import comb, prod
from typing import Any

from rulekeep.chance.budget import Budget
from rulekeep.exact.pools.readers import END, Reader
from rulekeep_dsl.typed.tree import Value

Hands = tuple[tuple[Value, ...], ...]
"""One for each pool."""
_ByLeft = dict[Any, list[Any]]
"""By how many of each pool are left to deal: the number of ways to there, and the first hands."""


@dataclass(frozen=True)
class Sort:
    """Faces or cards of one pool that the reader takes as `item`. A card's weight is 1."""

    pool: int
    item: Value
    weight: int
    faces: tuple[Value, ...]


def deal(
    sorts: Sequence[Sort], sizes: Sequence[int], reader: Reader, budget: Budget, *, are_cards: bool
) -> dict[Hands, int]:
    """A stand-in for each thing that the reader can see, with the number of ways to come to it."""
    sorts = _merged(sorts, reader)
    later = [sum(sort.weight for sort in sorts if sort.pool == pool) for pool in range(len(sizes))]
    ended: dict[Any, list[Any]] = {}
    going: dict[Any, _ByLeft] = {reader.start: {tuple(sizes): [1, ((),) * len(sizes)]}}
    for place, sort in enumerate(sorts):
        pool, following = sort.pool, sorts[place + 1].item if sorts[place + 1 :] else END
        later[pool] -= sort.weight
        moves_from = cache(partial(_moves, sort, tuple(later), are_cards))
        dealt, going = going, {}
        for state, by_left in dealt.items():
            budget.check()
            # For each count of this sort: the state, where it leads, and whether that is the end.
            most = max(left[pool] for left in by_left)
            states = accumulate([state, *repeat(sort.item, most)], reader.add)
            steps = [
                (
                    after,
                    going.setdefault(reader.before(after, following), {}),
                    reader.is_done(after),
                )
                for after in states
            ]
            for left, (weight, hands) in by_left.items():
                for count, rest, ways, to_fill in moves_from(left):
                    after, onward, is_done = steps[count]
                    if is_over := is_done or rest is None:
                        known = ended.get(key := reader.before(after, END))
                        ways *= to_fill
                    else:
                        known = onward.get(rest)
                    if known:
                        known[0] += weight * ways
                    elif ways:
                        more = sort.faces[:count] if are_cards else sort.faces[:1] * count
                        longer = (*hands[:pool], hands[pool] + more, *hands[pool + 1 :])
                        if is_over:
                            ended[key] = [
                                weight * ways,
                                _filled(longer, sizes, sorts[place + 1 :], are_cards),
                            ]
                        else:
                            onward[rest] = [weight * ways, longer]
        going = {state: by_left for state, by_left in going.items() if by_left}
    if not sorts and not any(sizes):
        return {((),) * len(sizes): 1}
    return {hands: weight for weight, hands in ended.values()}


def _moves(
    sort: Sort, later: Sequence[int], are_cards: bool, left: tuple[int, ...]
) -> list[tuple[int, tuple[int, ...] | None, int, int]]:
    """Each count of the sort that can be dealt: what is then left, if anything; the ways to deal so
    many; and the ways to deal what is left from the later sorts.
    """
    filling, room, moves = comb if are_cards else pow, left[sort.pool], []
    for count in range((min(room, sort.weight) if are_cards else room) + 1):
        rest = (*left[: sort.pool], room - count, *left[sort.pool + 1 :])
        ways = comb(sort.weight, count) if are_cards else comb(room, count) * sort.weight**count
        if to_fill := prod(map(filling, later, rest)):
            moves.append((count, rest if any(rest) else None, ways, to_fill))
    return moves


def _merged(sorts: Sequence[Sort], reader: Reader) -> list[Sort]:
    merged = []
    for _, run in groupby(sorts, lambda sort: (sort.pool, reader.mark(sort.item))):
        alike = list(run)
        faces = tuple(face for sort in alike for face in sort.faces)
        merged.append(Sort(alike[0].pool, alike[0].item, sum(sort.weight for sort in alike), faces))
    return merged


def _filled(hands: Hands, sizes: Sequence[int], later: Sequence[Sort], are_cards: bool) -> Hands:
    """With any of the later faces, since those no longer matter."""

    def more(pool: int) -> tuple[Value, ...]:
        left = sizes[pool] - len(hands[pool])
        faces = chain.from_iterable(sort.faces for sort in later if sort.pool == pool)
        return tuple(islice(faces, left)) if are_cards else tuple(islice(faces, 1)) * left

    return tuple(hand + more(pool) for pool, hand in enumerate(hands))
