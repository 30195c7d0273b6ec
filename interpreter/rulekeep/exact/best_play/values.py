"""Bounds on the value of each node under best play, and the choices that attain it.

Scores are scaled to lie from 0 to 1, and a game that never ends is worth 0. The values are then the
least solution of their equations. Repeating the equations from below gives lower bounds. Any values
that the equations would only lower are upper bounds, so those are guessed and then checked.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter, mul
from time import monotonic
from typing import Any

from rulekeep.exact.best_play.graph import Graph, Sort, chances_of
from rulekeep.ir.graphs import components

_Row = tuple[int, Callable[[list[float]], Any], Any, tuple[float, ...]]

TIE = 1e-10
_SETTLED = 1e-13
_MARGINS = (1e-12, 1e-10, 1e-8, 1e-5, 1e-2)
_SWEEPS_TO_CHECK = 30
_ROUNDING = 2**-50
_PICKS = {Sort.OURS: max, Sort.THEIRS: min, Sort.CHANCE: None}
_NEGLIGIBLE = 1e-12
_MOST_SWEEPS_OF_FLOW = 300


class Values:
    """`parts` are the graph's strongly connected sets, each after all that it leads to.

    Past the `deadline` it does the least that keeps the bounds true. With `is_complete` they are
    as close as they can be.
    """

    def __init__(self, graph: Graph, worst: int, best: int, deadline: float) -> None:
        self.graph = graph
        self.worst, self.width = worst, max(1, best - worst)
        self.parts = components([0], range(len(graph)), graph.targets.__getitem__)
        self.low, self.high = [0.0] * len(graph), [(best - worst) / self.width] * len(graph)
        self.rounding = _ROUNDING * len(self.parts)
        self.is_complete = True
        self._deadline = deadline
        for part in self.parts:
            node = part[0]
            if graph.sorts[node] is Sort.END:
                self.low[node] = self.high[node] = (graph.scores[node] - worst) / self.width
            elif graph.sorts[node] is Sort.UNKNOWN:
                self.is_complete = False
            else:
                self._solve(part)

    def is_loop(self, part: Sequence[int]) -> bool:
        return len(part) > 1 or part[0] in self.graph.targets[part[0]]

    def _solve(self, part: Sequence[int]) -> None:
        low, high, rows = self.low, self.high, list(map(self._row, part))
        if not self.is_loop(part):
            _sweep(rows, low)
            _sweep(rows, high)
            return
        while _sweep(rows, low)[0] > _SETTLED and self._has_time():
            pass
        exits = {target for node in part for target in self.graph.targets[node]} - set(part)
        gap = max((high[node] - low[node] for node in exits), default=0)
        for margin in _MARGINS:
            for node in part:
                high[node] = min(1.0, low[node] + gap + margin)
            if any(_sweep(rows, high)[0] < _ROUNDING for _ in range(_SWEEPS_TO_CHECK)):
                while gap > TIE and _sweep(rows, high)[1] > gap / 1000 and self._has_time():
                    pass
                return
        for node in part:
            high[node] = 1.0

    def _has_time(self) -> bool:
        self.is_complete &= (has_time := monotonic() < self._deadline)
        return has_time

    def _row(self, node: int) -> _Row:
        graph = self.graph
        targets, pick = graph.targets[node], _PICKS[graph.sorts[node]]
        read = itemgetter(*targets) if len(targets) > 1 else itemgetter(targets[0], targets[0])
        return node, read, pick, () if pick else chances_of(graph.weights[node])

    def choices(self) -> dict[int, int]:
        """The target to take at each node of choice.

        An option that only leads back here is worth as much as the best, so ours must also lead
        on: a node is *settled* once it can be left for one that is.
        """
        graph, low = self.graph, self.low
        chosen: dict[int, int] = {}
        for part in self.parts:
            unsettled, size = set(part), 0
            while len(unsettled) != size:
                size = len(unsettled)
                for node in (node for node in part if node in unsettled):
                    sort, targets = graph.sorts[node], graph.targets[node]
                    if pick := _PICKS.get(sort):
                        best = low[chosen.setdefault(node, pick(targets, key=low.__getitem__))]
                        targets = tuple(to for to in targets if abs(low[to] - best) < TIE)
                    onward = [target for target in targets if target not in unsettled]
                    if onward and sort is Sort.OURS:
                        chosen[node] = max(onward, key=low.__getitem__)
                    if onward or not targets:
                        unsettled.remove(node)
        return chosen

    def visits(self, chosen: dict[int, int]) -> tuple[dict[int, float], float]:
        """How often each node of the graph is met in one game, on average; and the chance that
        the game is not seen to end.
        """
        waiting = {0: 1.0}
        visits: dict[int, float] = {}
        for part in reversed(self.parts):
            for _ in range(_MOST_SWEEPS_OF_FLOW):
                has_moved = False
                for node in reversed(part):
                    if (flow := waiting.pop(node, 0.0)) > _NEGLIGIBLE:
                        has_moved, visits[node] = True, visits.get(node, 0.0) + flow
                        for target, chance in self._onward(node, chosen):
                            waiting[target] = waiting.get(target, 0.0) + flow * chance
                if not has_moved:
                    break
        return visits, sum(waiting.values())

    def _onward(self, node: int, chosen: dict[int, int]) -> Iterator[tuple[int, float]]:
        if node in chosen:
            return iter([(chosen[node], 1.0)])
        return zip(self.graph.targets[node], chances_of(self.graph.weights[node]), strict=True)


def _sweep(rows: Sequence[_Row], values: list[float]) -> tuple[float, float]:
    """Works each node out from the latest values. Gives the greatest rise and the greatest fall."""
    rise = fall = 0.0
    for node, read, pick, chances in rows:
        value = pick(read(values)) if pick else sum(map(mul, chances, read(values)))
        change = value - values[node]
        values[node] = value
        if change > rise:
            rise = change
        elif change < fall:
            fall = change
    return rise, -fall
