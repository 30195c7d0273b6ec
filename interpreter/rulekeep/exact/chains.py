"""Where a Markov chain comes to rest, in whole numbers over one denominator."""

from __future__ import annotations

import heapq
from collections.abc import Mapping
from fractions import Fraction
from math import gcd

from rulekeep.chance.budget import Budget
from rulekeep.chance.weights import Weights
from rulekeep.ir.graphs import components

_GRAIN = 2**160
"""Circling chance is rounded down to this fineness, and what is shaved off stays unresolved."""
_MOST_SPENT_ELIMINATING = 0.3
_MOST_SPENT_CIRCLING = 0.7
_SMALL_CIRCLE = 16


class Flow:
    """Chance that starts at node 0 and runs along `rows`, until it reaches nodes that have none.

    A node holds `held[node] / total`. `endless` says that some went round for ever, and `rounded`
    that some circle was too large to solve exactly.
    """

    def __init__(self, rows: Mapping[int, Weights], tolerance: Fraction, budget: Budget) -> None:
        self.total = 1
        self.held = {0: 1}
        self.endless = self.rounded = False
        self._tolerance = tolerance
        self._budget = budget
        for nodes in reversed(components([0], rows, lambda node: rows[node].of)):
            if budget.past(1):
                break
            if len(nodes) == 1 and nodes[0] not in rows[nodes[0]].of:
                self._pass_on(nodes[0], rows[nodes[0]])
            else:
                self._drain({node: rows[node] for node in nodes})

    def _pass_on(self, node: int, row: Weights) -> None:
        amount = self.held.pop(node, 0)
        share, left = divmod(amount, row.total)
        if left:
            factor = row.total // gcd(left, row.total)
            self._refine(factor)
            share = amount * factor // row.total
        if share:
            held = self.held
            for target, weight in row.of.items():
                held[target] = held.get(target, 0) + share * weight

    def _refine(self, factor: int) -> None:
        self.total *= factor
        self.held = {node: amount * factor for node, amount in self.held.items()}

    def _drain(self, circle: dict[int, Weights]) -> None:
        """Takes out one node at a time, cheapest first, joining its ways in to its ways out."""
        sources: dict[int, set[int]] = {node: set() for node in circle}
        for node, row in circle.items():
            for target in row.of:
                if target in sources:
                    sources[target].add(node)
        if all(target in circle for row in circle.values() for target in row.of):
            self.endless = True
            for node in circle:
                self.held.pop(node, None)
            return

        def cost(node: int) -> int:
            return len(sources[node]) * len(circle[node].of)

        waiting = sorted((cost(node), node) for node in circle)
        while waiting:
            if len(circle) > _SMALL_CIRCLE and self._budget.used() > _MOST_SPENT_ELIMINATING:
                self._circulate(circle)
                return
            expected, node = heapq.heappop(waiting)
            if cost(node) > expected:
                heapq.heappush(waiting, (cost(node), node))
                continue
            total, ways = circle.pop(node)
            row = Weights(
                total - ways.get(node, 0), {to: w for to, w in ways.items() if to != node}
            )
            self._pass_on(node, row)
            ways_in = sources.pop(node) - {node}
            for source in ways_in:
                circle[source] = _bypassing(circle[source], node, row)
            for target in row.of:
                if target in sources:
                    sources[target].discard(node)
                    sources[target] |= ways_in

    def _circulate(self, circle: dict[int, Weights]) -> None:
        """Sends the chance round and round until all but the tolerance has left."""
        self.rounded = True
        self._refine(_GRAIN)
        held = self.held
        unit = max(1, self.total // _GRAIN)
        inside = {node: held.pop(node, 0) // unit for node in circle}
        outside: dict[int, int] = {}
        shares = {
            node: [(to, weight * _GRAIN // row.total) for to, weight in row.of.items()]
            for node, row in circle.items()
        }
        enough = self._tolerance * sum(inside.values())
        while sum(inside.values()) > enough and not self._budget.past(_MOST_SPENT_CIRCLING):
            for node, ways in shares.items():
                amount, inside[node] = inside[node], 0
                for target, share in ways if amount else ():
                    side = inside if target in inside else outside
                    side[target] = side.get(target, 0) + amount * share // _GRAIN
        for node, amount in outside.items():
            held[node] = held.get(node, 0) + amount * unit


def _bypassing(row: Weights, node: int, onward: Weights) -> Weights:
    through = row.of[node]
    ways = {target: weight * onward.total for target, weight in row.of.items() if target != node}
    for target, weight in onward.of.items():
        ways[target] = ways.get(target, 0) + through * weight
    return Weights(row.total * onward.total, ways).in_lowest_terms()
