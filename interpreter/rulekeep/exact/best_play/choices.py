"""Picks, among the options that are as good as any, one that brings the game nearer its end."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import inf

from rulekeep.exact.best_play.graph import Graph, NodeType


class Choices:
    """The target that is `chosen` at each node of choice: a best one that also leads to an end.

    An option that only leads back is worth as much as the best. So nodes are given a `rank` in the
    order in which they are seen to lead on, which is infinite for those that never are.
    """

    def __init__(
        self, graph: Graph, parts: list[list[int]], best: Callable[[int], Sequence[int]]
    ) -> None:
        self.chosen: dict[int, int] = {}
        self.rank = [inf] * len(graph)
        self._pinned: dict[int, int] = {}
        self._graph = graph
        self._best = best
        self._ranked = 0
        for part in parts:
            waiting = {node: best(node) for node in part}
            # First whatever the opponent cannot send round again at no cost.
            for is_strict in (True, False):
                while waiting and self._rank_some(waiting, is_strict=is_strict):
                    pass
            for node, targets in waiting.items():
                if graph.types[node] in (NodeType.OURS, NodeType.THEIRS):
                    self.chosen[node] = targets[0]

    def _rank_some(self, waiting: dict[int, Sequence[int]], *, is_strict: bool) -> bool:
        rank, before = self.rank, self._ranked
        for node, targets in list(waiting.items()):
            type_, onward = self._graph.types[node], [to for to in targets if rank[to] < inf]
            if is_strict and type_ is NodeType.THEIRS and len(onward) < len(targets):
                continue
            if onward or type_ is NodeType.END:
                rank[node] = self._ranked = self._ranked + 1
                del waiting[node]
                if type_ in (NodeType.OURS, NodeType.THEIRS):
                    self.chosen[node] = onward[0]
        return self._ranked > before

    def pin(self, chosen: dict[int, int]) -> None:
        """At these nodes a side cannot see where it is, so it has just the one good answer."""
        self.chosen |= chosen
        self._pinned |= chosen

    def good_targets(self, node: int) -> list[int]:
        """Those that could stand for the chosen one."""
        if node in self._pinned:
            return [self._pinned[node]]
        leading_on = [to for to in self._best(node) if self.rank[to] < self.rank[node]]
        return leading_on or [self.chosen[node]]
