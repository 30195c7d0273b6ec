"""Finds what a graph leads to, and its circles: of calls, or of a Markov chain's states."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from typing import TypeVar

_Node = TypeVar("_Node", bound=Hashable)


def reached(starts: Iterable[_Node], following: Callable[[_Node], Iterable[_Node]]) -> list[_Node]:
    """The starts and all that they lead to, in the order found."""
    found = dict.fromkeys(starts)
    waiting = list(found)
    while waiting:
        for node in following(waiting.pop()):
            if node not in found:
                found[node] = None
                waiting.append(node)
    return list(found)


def components(
    starts: Iterable[_Node], known: Collection[_Node], following: Callable[[_Node], Iterable[_Node]]
) -> list[list[_Node]]:
    """The strongly connected sets of `known` nodes, each after all that it leads to (Tarjan).

    Within a set too, a node comes after those that it leads to, apart from where a circle closes.
    """
    found: list[list[_Node]] = []
    finished = len(known) + 1
    lowest: dict[_Node, int] = {}
    unfinished: list[_Node] = []
    left: list[_Node] = []
    path: list[tuple[_Node, int, Iterator[_Node]]] = []

    def enter(node: _Node) -> None:
        lowest[node] = len(unfinished)
        path.append((node, len(unfinished), iter(following(node))))
        unfinished.append(node)

    for start in starts:
        if start in known and start not in lowest:
            enter(start)
        while path:
            node, place, targets = path[-1]
            for target in targets:
                if target in lowest:
                    if lowest[target] < lowest[node]:
                        lowest[node] = lowest[target]
                elif target in known:
                    enter(target)
                    break
            else:
                path.pop()
                left.append(node)
                if lowest[node] == place:
                    found.append(left[place - len(unfinished) :])
                    for member in found[-1]:
                        lowest[member] = finished
                    del left[place - len(unfinished) :], unfinished[place:]
                elif lowest[node] < lowest[path[-1][0]]:
                    lowest[path[-1][0]] = lowest[node]
    return found


def circles(
    among: Collection[_Node], following: Callable[[_Node], Collection[_Node]]
) -> list[list[_Node]]:
    """The strongly connected sets in which a node leads back to itself."""
    found = components(among, among, following)
    return [circle for circle in found if len(circle) > 1 or circle[0] in following(circle[0])]
