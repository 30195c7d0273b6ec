"""Where play may next stop, gathered by what the players would have seen on the way."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable
from math import lcm

from rulekeep.exact.best_play.exploring import Position
from rulekeep.exact.best_play.sights import UNSEEN, Audiences, Seen
from rulekeep.exact.emit import END

MOST_SPOTS = 20_000

Spot = tuple[Position, Audiences]


class Stop:
    """Spots that are all at one question, one open roll or one result, each with its weight.

    `nodes` are those that it has been found to be, each with its part of the `total`.
    """

    __slots__ = ("nodes", "operand", "total", "weights", "what")

    def __init__(self, weights: dict[Spot, int]) -> None:
        self.weights, self.total = weights, sum(weights.values())
        self.what, _, self.operand, _ = next(iter(weights))[0][0]
        self.nodes: list[tuple[int, int]] = []


Stops = list[tuple[Seen, int, Stop]]
"""Each with what is seen on the way there, and its weight among the others."""


def merged(stops: Iterable[tuple[Seen, int, Stop]]) -> Stops:
    """Those that the players cannot tell apart become one. At the end only the result counts."""
    alike: dict[Hashable, Stops] = defaultdict(list)
    for way in stops:
        seen, _, stop = way
        alike[UNSEEN if stop.what == END else seen, stop.what, stop.operand].append(way)
    return [_as_one(ways) for ways in alike.values()]


def _as_one(ways: Stops) -> tuple[Seen, int, Stop]:
    seen, _, first = ways[0]
    total = sum([weight for _, weight, _ in ways])
    if first.what == END:
        return UNSEEN, total, first
    if all(stop is first for _, _, stop in ways):
        return seen, total, first
    scale = lcm(*{stop.total for _, _, stop in ways})
    weights: dict[Spot, int] = {}
    for _, share, stop in ways:
        factor = share * (scale // stop.total)
        for spot, weight in stop.weights.items():
            weights[spot] = weights.get(spot, 0) + weight * factor
    return seen, total, Stop(weights)
