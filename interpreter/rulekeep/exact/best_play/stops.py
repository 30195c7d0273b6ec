"""Where play may next stop, gathered by what the players would have seen on the way."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from functools import cache
from math import gcd, lcm
from typing import TypeVar

from rulekeep.exact.best_play.exploring import Stack
from rulekeep.exact.best_play.sights import UNSEEN, Audiences, Seen
from rulekeep.exact.emit import END
from rulekeep.exact.runner import Function, Step
from rulekeep_dsl.typed.tree import Value

MOST_POSITIONS = 20_000

T = TypeVar("T")

Callers = frozenset[tuple[Stack, int]]
"""Stacks that differ only in what their rules keep, with weights in lowest terms."""
Spot = tuple[Step, Callers, int, Audiences]
"""Positions that differ only in their stacks. Play moves them as one until their rule ends."""


class Stop:
    """Spots that are all at one question, one open roll or one result, each with its weight.

    `nodes` are those that it has been found to be, each with its part of the `total`.
    """

    __slots__ = ("nodes", "operand", "total", "weights", "what")

    def __init__(self, weights: dict[Spot, int]) -> None:
        self.weights, self.total = weights, sum(weights.values())
        self.what, _, self.operand, _ = next(iter(weights))[0]
        self.nodes: list[tuple[int, int]] = []


Stops = list[tuple[Seen, int, Stop]]
"""Each with what is seen on the way there, and its weight among the others."""


def in_lowest_terms(weights: Mapping[T, int]) -> frozenset[tuple[T, int]]:
    common = gcd(*weights.values())
    return frozenset([(each, weight // common) for each, weight in weights.items()])


def total_of(callers: Callers) -> int:
    return sum(weight for _, weight in callers)


def place_of(callers: Callers) -> tuple[Function, ...]:
    """Where each of the waiting rules will go on from."""
    (stack, _), place = next(iter(callers)), []
    while stack:
        then, _, stack, _ = stack
        place.append(then)
    return tuple(place)


class Merger:
    """Merges stops, and remembers each mixture of callers, since many histories lead to it."""

    def __init__(self) -> None:
        self._pooled = cache(_pooled)

    def merged(self, stops: Iterable[tuple[Seen, int, Stop]]) -> Stops:
        """Those that look the same become one. At the end only the result counts."""
        alike: dict[tuple[Seen, int, Value], dict[Stop, int]] = defaultdict(dict)
        for seen, weight, stop in stops:
            shares = alike[UNSEEN if stop.what == END else seen, stop.what, stop.operand]
            shares[stop] = shares.get(stop, 0) + weight
        return [
            (key[0], sum(shares.values()), self._as_one(shares)) for key, shares in alike.items()
        ]

    def _as_one(self, stops: Mapping[Stop, int]) -> Stop:
        first, *others = stops
        if not others or first.what == END:
            return first
        scale = lcm(*{stop.total for stop in stops})
        alike: dict[tuple[Step, int, Audiences, Hashable], dict[Callers, int]] = defaultdict(dict)
        for stop, share in stops.items():
            factor = share * (scale // stop.total)
            for (step, callers, state, audiences), weight in stop.weights.items():
                shares = alike[step, state, audiences, place_of(callers)]
                shares[callers] = shares.get(callers, 0) + weight * factor
        weights = {
            (step, self._pooled(in_lowest_terms(shares)), state, audiences): sum(shares.values())
            for (step, state, audiences, _), shares in alike.items()
        }
        return Stop(weights)


def _pooled(shares: frozenset[tuple[Callers, int]]) -> Callers:
    scale = lcm(*(total_of(callers) for callers, _ in shares))
    pooled: Counter[Stack] = Counter()
    for callers, share in shares:
        factor = share * (scale // total_of(callers))
        pooled.update({stack: weight * factor for stack, weight in callers})
    return in_lowest_terms(pooled)
