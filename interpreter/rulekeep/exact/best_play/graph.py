"""A game as numbered nodes. Node 0 is its start."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import lru_cache


class Sort(IntEnum):
    UNKNOWN = auto()
    """Nothing is known of what follows."""
    END = auto()
    CHANCE = auto()
    OURS = auto()
    THEIRS = auto()


@dataclass
class Graph:
    """A node of chance has a weight for each target, and one of choice has a target for each
    option. The player wants a high `score`.
    """

    sorts: list[Sort] = field(default_factory=list)
    targets: list[tuple[int, ...]] = field(default_factory=list)
    weights: list[tuple[int, ...]] = field(default_factory=list)
    scores: dict[int, int] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.sorts)

    def add(self) -> int:
        self.targets.append(())
        self.weights.append(())
        self.sorts.append(Sort.UNKNOWN)
        return len(self.sorts) - 1

    def link(
        self, node: int, sort: Sort, targets: tuple[int, ...], weights: tuple[int, ...] = ()
    ) -> None:
        self.targets[node], self.weights[node], self.sorts[node] = targets, weights, sort

    def copy(self) -> Graph:
        return Graph(list(self.sorts), list(self.targets), list(self.weights), self.scores)


@lru_cache(maxsize=4096)
def chances_of(weights: tuple[int, ...]) -> tuple[float, ...]:
    total = sum(weights)
    return tuple(weight / total for weight in weights)
