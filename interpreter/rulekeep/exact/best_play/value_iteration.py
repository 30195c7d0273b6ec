"""Bounds on the value of each node under best play.

The scores that were found are scaled to lie from 0 to 1, and a game that never ends is worth 0. The
values are then the least solution of their equations. Repeating the equations from below gives
lower bounds. Any values that the equations would only lower are upper bounds, so those are guessed
and then checked. A node that was not explored may be worth anything in the range of the result.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from math import inf
from operator import itemgetter, mul
from time import monotonic
from typing import Any

from rulekeep.chance.intervals import Interval
from rulekeep.exact.best_play.choices import Choices
from rulekeep.exact.best_play.graph import Graph, NodeType, chances_of

_Row = tuple[int, Callable[[list[float]], Any], Any, tuple[float, ...]]

_SETTLED = 1e-13
_MARGINS = (1e-12, 1e-10, 1e-8, 1e-5, 1e-2)
_SWEEPS_TO_CHECK = 30
_ROUNDING = 2**-50
_PICKS = {NodeType.OURS: max, NodeType.THEIRS: min, NodeType.CHANCE: None}
_NEGLIGIBLE = 1e-12
_SWEEPS_OF_FLOW, _MOST_FLOWS = 300, 5_000_000
"""A loop has so many sweeps, and so many again while play is seen to leave it, up to a limit."""
_FAR = 1e250
"""Stands for an end that nothing bounds."""


class Values:
    """`parts` are those of the graph, and `span` holds every score that the game can have.

    Past the `deadline` it does the least that keeps the bounds true, and `is_hurried`. With
    `is_complete` they are as close as they can be. Values that differ by less than `tie` are equal.
    """

    def __init__(
        self,
        graph: Graph,
        parts: list[list[int]],
        scores: Collection[int],
        span: Interval,
        deadline: float,
    ) -> None:
        self.graph, self.parts = graph, parts
        self.worst = min(scores, default=0)
        self.width = max(1, max(scores, default=0) - self.worst)
        self.tie = max(_ROUNDING, min(1e-10, 1e-7 / self.width))
        self.low, self.high = [0.0] * len(graph), [0.0] * len(graph)
        self.is_complete, self.is_hurried = True, False
        self._span = span
        self._deadline = deadline
        unknown = self._scaled(max(span.low, -_FAR)), self._scaled(min(span.high, _FAR))
        for part in parts:
            node = part[0]
            if graph.types[node] is NodeType.END:
                self.low[node] = self.high[node] = self._scaled(graph.scores[node])
            elif graph.types[node] is NodeType.UNKNOWN:
                self.low[node], self.high[node] = unknown
                self.is_complete = False
            elif gain := graph.gains.get(node):
                [target] = graph.targets[node]
                self.low[node] = self.low[target] + gain / self.width
                self.high[node] = self.high[target] + gain / self.width
            else:
                self._solve(part)

    def _scaled(self, score: Fraction | float) -> float:
        return float((score - self.worst) / self.width)

    def bounds(self) -> Interval:
        """On the score of the whole game, allowing for all that floats have rounded."""
        low, high = self.low[0], max(self.low[0], self.high[0])
        loops = sum(map(self.graph.is_loop, self.parts))
        if self.graph.gains:  # What is lost may cancel a greater sum, but not its rounding.
            loops += len(self.parts)
        summed = 2 * min(high, 1) + abs(low)  # At least the size of all that was added up in `low`.
        below = _ROUNDING * (len(self.parts) * summed + loops)
        above = _ROUNDING * (len(self.parts) * abs(high) + loops)
        least = self.worst + (Fraction(low) - Fraction(below)) * self.width
        most = self.worst + (Fraction(high) + Fraction(above)) * self.width
        return Interval(max(least, self._span.low), min(most, self._span.high))

    def _solve(self, part: Sequence[int]) -> None:
        low, high, rows = self.low, self.high, list(map(self._row, part))
        if not self.graph.is_loop(part):
            _sweep(rows, low)
            _sweep(rows, high)
            return
        exits = {target for node in part for target in self.graph.targets[node]} - set(part)
        floor = min([0.0, *(low[node] for node in exits)])
        ceiling = max([0.0, *(high[node] for node in exits)])
        for node in part:
            low[node] = floor
        self._raise(rows, low)
        gap = max((high[node] - low[node] for node in exits), default=0)
        for node in part:
            high[node] = max(0.0, low[node]) + min(gap, self.tie)
        if gap > self.tie:
            self._raise(rows, high)
        guesses = [high[node] for node in part]
        for margin in () if self.is_hurried else _MARGINS:
            for node, guess in zip(part, guesses, strict=True):
                high[node] = min(ceiling, guess + margin * (1 + guess))
            if any(_sweep(rows, high) < _ROUNDING for _ in range(_SWEEPS_TO_CHECK)):
                return
        for node in part:
            high[node] = ceiling
        _sweep(rows, high)

    def _raise(self, rows: Sequence[_Row], values: list[float]) -> None:
        while _sweep(rows, values) > _SETTLED:
            if monotonic() >= self._deadline:
                self.is_complete, self.is_hurried = False, True
                return

    def _row(self, node: int) -> _Row:
        graph = self.graph
        targets, pick = graph.targets[node], _PICKS[graph.types[node]]
        read = itemgetter(*targets) if len(targets) > 1 else itemgetter(targets[0], targets[0])
        return node, read, pick, () if pick else chances_of(graph.weights[node])

    @cached_property
    def choices(self) -> Choices:
        return Choices(self.graph, self.parts, self._best_targets)

    def _best_targets(self, node: int) -> Sequence[int]:
        """Those of a choice that are as good as any, best first; or all of any other node."""
        low, type_, targets = self.low, self.graph.types[node], self.graph.targets[node]
        if not _PICKS.get(type_):
            return targets
        ordered = sorted(targets, key=low.__getitem__, reverse=type_ is NodeType.OURS)
        return [target for target in ordered if abs(low[target] - low[ordered[0]]) < self.tie]

    def visits(self, chosen: dict[int, int]) -> dict[int, float]:
        """How often each node of the graph is met in one game, on average."""
        waiting = {0: 1.0}
        visits: dict[int, float] = {}
        for part in reversed(self.parts):
            held = inf
            for sweep in range(1, _SWEEPS_OF_FLOW + _MOST_FLOWS // len(part)):
                has_moved = False
                for node in reversed(part):
                    if (flow := waiting.pop(node, 0.0)) > _NEGLIGIBLE:
                        has_moved, visits[node] = True, visits.get(node, 0.0) + flow
                        for target, chance in self._onward(node, chosen):
                            waiting[target] = waiting.get(target, 0.0) + flow * chance
                if sweep % _SWEEPS_OF_FLOW == 0:
                    before, held = held, sum(waiting.get(node, 0.0) for node in part)
                    has_moved = held < before - _NEGLIGIBLE
                if not has_moved:
                    break
        return visits

    def _onward(self, node: int, chosen: dict[int, int]) -> Iterator[tuple[int, float]]:
        if node in chosen:
            return iter([(chosen[node], 1.0)])
        return zip(self.graph.targets[node], chances_of(self.graph.weights[node]), strict=True)


def _sweep(rows: Sequence[_Row], values: list[float]) -> float:
    """Works each node out from the latest values, and gives the greatest rise."""
    rise = 0.0
    for node, read, pick, chances in rows:
        value = pick(read(values)) if pick else sum(map(mul, chances, read(values)))
        if value - values[node] > rise:
            rise = value - values[node]
        values[node] = value
    return rise
