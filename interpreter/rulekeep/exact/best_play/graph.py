"""A game as numbered nodes. Node 0 is its start."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import lru_cache
from itertools import chain
from math import inf
from typing import Any

from rulekeep.ir.graphs import components


class NodeType(IntEnum):
    UNKNOWN = auto()
    """Nothing is known of what follows."""
    END = auto()
    CHANCE = auto()
    OURS = auto()
    THEIRS = auto()


@dataclass
class Graph:
    """A node of chance has a weight for each target, and one of choice has a target for each
    option. The player wants a high `score`. A node with a gain is worth that more than its target.
    """

    types: list[NodeType] = field(default_factory=list)
    targets: list[tuple[int, ...]] = field(default_factory=list)
    weights: list[tuple[int, ...]] = field(default_factory=list)
    scores: dict[int, int] = field(default_factory=dict)
    gains: dict[int, int] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.types)

    def add(self) -> int:
        self.targets.append(())
        self.weights.append(())
        self.types.append(NodeType.UNKNOWN)
        return len(self.types) - 1

    def link(
        self, node: int, type_: NodeType, targets: tuple[int, ...], weights: tuple[int, ...] = ()
    ) -> None:
        self.targets[node], self.weights[node], self.types[node] = targets, weights, type_

    def copy(self) -> Graph:
        return Graph(
            list(self.types), list(self.targets), list(self.weights), self.scores, self.gains
        )

    def parts(self) -> list[list[int]]:
        """Its strongly connected sets, each after all that it leads to."""
        return components([0], range(len(self)), self.targets.__getitem__)

    def is_loop(self, part: Sequence[int]) -> bool:
        return len(part) > 1 or part[0] in self.targets[part[0]]

    def gains_in_loops(self, parts: Sequence[Sequence[int]]) -> list[int]:
        return [node for part in parts if len(part) > 1 for node in part if node in self.gains]

    def extremes(self, parts: Sequence[Sequence[int]]) -> list[int]:
        """Scores between which lie all that were found, with the gains on the way to them."""
        found = list(self.scores.values())
        for pick, nothing in ((min, inf), (max, -inf)) if self.gains else ():
            best: list[Any] = [self.scores.get(node, nothing) for node in range(len(self))]
            for part in parts:
                targets = chain(part, *map(self.targets.__getitem__, part))
                score = pick(map(best.__getitem__, targets)) + self.gains.get(part[0], 0)
                for node in part:
                    best[node] = score
            if (score := pick(best)) != nothing:
                found.append(score)
        return found

    def endless(self, parts: Sequence[Sequence[int]]) -> set[int]:
        """The nodes from which the game may never end, whatever we choose."""
        endless: set[int] = set()
        for part in parts:
            if endless or self.is_loop(part):
                while trapped := self._trapped([at for at in part if at not in endless], endless):
                    endless |= trapped
        return endless

    def _trapped(self, nodes: list[int], endless: set[int]) -> set[int]:
        """Those that we cannot hope to get out of without a risk of an endless node."""
        trapped, size = set(nodes), None
        while trapped and size != len(trapped):
            size = len(trapped)
            for node in nodes:
                if node in trapped and self._leads_out(node, trapped, endless):
                    trapped.remove(node)
        return trapped

    def _leads_out(self, node: int, trapped: set[int], endless: set[int]) -> bool:
        type_, targets = self.types[node], self.targets[node]
        if type_ is NodeType.OURS:
            return any(target not in trapped and target not in endless for target in targets)
        if type_ is NodeType.CHANCE:
            return endless.isdisjoint(targets) and not trapped.issuperset(targets)
        return endless.isdisjoint(targets) and trapped.isdisjoint(targets)

    def avoiding(self, nodes: set[int]) -> Graph:
        """A copy without those of our options that lead to these nodes."""
        copy = self.copy()
        for node, type_ in enumerate(self.types):
            if type_ is NodeType.OURS:
                copy.targets[node] = tuple(to for to in self.targets[node] if to not in nodes)
        return copy


@lru_cache(maxsize=4096)
def chances_of(weights: tuple[int, ...]) -> tuple[float, ...]:
    total = sum(weights)
    return tuple(weight / total for weight in weights)
