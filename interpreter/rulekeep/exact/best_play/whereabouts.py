"""Holds the players to what they have seen, after a search that told them where in the rules it is.

One question may be asked from two places, as for the first and the second of two hands. Players who
cannot tell which have a new belief for almost every history. So the search tells them, which can
only raise the value. That is still the true value if they do as well without being told, by giving
one answer to each question that looks the same.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable

from rulekeep.exact.best_play.beliefs import BeliefExplorer
from rulekeep.exact.best_play.choices import Choices
from rulekeep.exact.best_play.graph import Graph, NodeType
from rulekeep.exact.best_play.value_iteration import Values
from rulekeep.ir.graphs import reached


class WhereaboutsMatter(Exception):
    """The players were not shown to do as well without being told."""


def untold_alike(explorer: BeliefExplorer) -> list[tuple[int, ...]]:
    """The choices that follow a telling, grouped by the question and its arguments alone."""
    graph = explorer.graph
    alike: dict[Hashable, list[int]] = defaultdict(list)
    for node in set(reached(explorer.told, graph.targets.__getitem__)):
        if graph.types[node] is NodeType.OURS:
            (_, _, question, _), _, _ = next(explorer.positions(node))
            alike[question].append(node)
    return [*map(tuple, alike.values())]


def untold_answers(
    graph: Graph, alike: list[tuple[int, ...]], values: Values, choices: Choices
) -> dict[int, int]:
    """The target at each of those choices, by one answer for each group."""
    visits = values.visits(choices.chosen)
    answers: dict[int, int] = {}
    for nodes in alike:
        # For each option: how often it would be a mistake in a game, and at how many nodes.
        mistakes = [(0.0, 0)] * len(graph.targets[nodes[0]])
        for node in filter(choices.chosen.__contains__, nodes):
            good = choices.good_targets(node)
            mistakes = [
                (times, count) if target in good else (times + visits.get(node, 0), count + 1)
                for (times, count), target in zip(mistakes, graph.targets[node], strict=True)
            ]
        place = mistakes.index(min(mistakes))
        answers |= {node: graph.targets[node][place] for node in nodes}
    return answers
