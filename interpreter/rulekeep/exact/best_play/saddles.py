"""Looks for a *saddle point*: answers for each side that are the best reply to the other's.

Each side answers by its own *view*, which is all that it has seen and done. The sides take turns
to reply to one another. That need not come to rest, but where it does, the value is proved.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from rulekeep.exact.best_play.beliefs import BeliefExplorer
from rulekeep.exact.best_play.graph import NodeType

View: TypeAlias = tuple[int, ...]
"""The things that were seen. The side's own answers are among them, as numbers below 0."""
Answers: TypeAlias = dict[View, int]

_SIDES = NodeType.OURS, NodeType.THEIRS
_MOST_ROUNDS = 12
_MOST_STEPS = 500_000
_LONGEST_VIEW = 200
_SLIP = Fraction(1, 10**30)
"""So seldom a rival is taken to give each other answer, so that there is a good reply to those."""


class _TooLarge(Exception):
    pass


class _Way(NamedTuple):
    """One way of coming to a node, with each side's view of it."""

    node: int
    views: tuple[View, View]
    chance: Fraction


class Saddle(NamedTuple):
    """For each node of choice that is met: the target that is taken, and the nodes of its view."""

    targets: dict[int, int]
    alike: dict[int, tuple[int, ...]]


def saddle_point(explorer: BeliefExplorer) -> Saddle | None:
    """Finds one, if the sides' replies come to rest."""
    game = _Game(explorer)
    try:
        for _ in range(_MOST_ROUNDS):
            for side in (0, 1):
                game.answers[side] = game.reply(side, _SLIP)[1]
            if game.reply(0)[0] == -game.reply(1)[0]:
                return game.saddle()
    except _TooLarge:
        pass
    return None


class _Game:
    """Side 0 is ours. Where a side has no answer yet, it gives the first."""

    def __init__(self, explorer: BeliefExplorer) -> None:
        self.answers: list[Answers] = [{}, {}]
        self._graph, self._sights = explorer.graph, explorer.sights
        self._start = _Way(0, ((), ()), Fraction(1))
        self._steps = 0

    def reply(self, side: int, slip: Fraction = Fraction(0)) -> tuple[Fraction, Answers]:
        """The side's best answers against the other's, and what they are worth to it."""
        return self._best([self._start], side, slip)

    def saddle(self) -> Saddle | None:
        """None if two views of one node have different answers, which no table could show."""
        graph, waiting, found = self._graph, [self._start], dict[int, int]()
        met: dict[tuple[int, View], set[int]] = defaultdict(set)
        while waiting:
            way = waiting.pop()
            waiting += (onward := self._onward(way, Fraction(0)))
            if graph.types[way.node] in _SIDES:
                if found.setdefault(way.node, onward[0].node) != onward[0].node:
                    return None
                side = _SIDES.index(graph.types[way.node])
                met[side, way.views[side]].add(way.node)
        groups = (tuple(sorted(nodes)) for nodes in met.values())
        return Saddle(found, {node: nodes for nodes in groups for node in nodes})

    def _best(self, ways: Iterable[_Way], side: int, slip: Fraction) -> tuple[Fraction, Answers]:
        graph, waiting, worth = self._graph, list(ways), Fraction(0)
        asked: dict[View, list[_Way]] = defaultdict(list)
        while waiting:
            way = waiting.pop()
            if graph.types[way.node] is NodeType.END:
                worth += way.chance * graph.scores[way.node] * (-1 if side else 1)
            elif graph.types[way.node] is _SIDES[side]:
                asked[way.views[side]].append(way)
            else:
                waiting += self._onward(way, slip)
        answers: Answers = {}
        for view, alike in asked.items():
            places = range(len(graph.targets[alike[0].node]))
            tried = [
                self._best([self._step(way, at) for way in alike], side, slip) for at in places
            ]
            answers[view] = place = max(places, key=lambda at: tried[at][0])
            worth += tried[place][0]
            answers |= tried[place][1]
        return worth, answers

    def _onward(self, way: _Way, slip: Fraction) -> list[_Way]:
        """The ways on from a node of chance, or one whose answer is taken as given."""
        type_, weights = self._graph.types[way.node], self._graph.weights[way.node]
        if type_ is NodeType.UNKNOWN:
            raise _TooLarge
        if type_ in _SIDES:
            side = _SIDES.index(type_)
            given = self.answers[side].get(way.views[side], 0)
            places = range(len(self._graph.targets[way.node]))
            shares = [Fraction(1) if place == given else slip for place in places]
        else:
            total = sum(weights)
            shares = [Fraction(weight, total) for weight in weights]
        return [self._step(way, place, share) for place, share in enumerate(shares) if share]

    def _step(self, way: _Way, place: int, share: Fraction = Fraction(1)) -> _Way:
        self._steps += 1
        if self._steps > _MOST_STEPS or max(map(len, way.views)) > _LONGEST_VIEW:
            raise _TooLarge
        type_, seen = self._graph.types[way.node], self._sights[way.node][place]
        ours, theirs = (
            (*view, ~place, *shown) if type_ is side else (*view, *shown)
            for side, view, shown in zip(_SIDES, way.views, seen, strict=True)
        )
        return _Way(self._graph.targets[way.node][place], (ours, theirs), way.chance * share)
