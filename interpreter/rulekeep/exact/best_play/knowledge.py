"""Holds each of two sides to what it has seen itself.

Best play is first found as if the sides shared all that they saw. That is the true value if each
can make sure of it with answers that rest on its own knowledge alone, whatever the other does.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache

from rulekeep.chance.intervals import Interval
from rulekeep.exact.best_play.beliefs import BeliefExplorer
from rulekeep.exact.best_play.choices import Choices
from rulekeep.exact.best_play.graph import Graph, NodeType
from rulekeep.exact.best_play.value_iteration import Values
from rulekeep.ir.graphs import reached
from rulekeep_dsl.diagnostics import InvalidInput

Knowledge = frozenset[tuple[tuple[int, ...], int]]
"""Each node that play may be on its way to, with what the side would still be shown on the way."""

_CHOICES = NodeType.OURS, NodeType.THEIRS
_ADVICE = "`rulekeep sim --policy search` plays it; or give one side a policy, with --seat"


class Side:
    """One side's answers, each chosen for all the nodes that it cannot tell apart.

    `graph` is the game with those answers given, and `answers` has them at the nodes in doubt.
    `alike` has the nodes that each of those was chosen for.
    """

    def __init__(
        self, explorer: BeliefExplorer, type_: NodeType, values: Values, choices: Choices
    ) -> None:
        self._explorer, self._game, self._type = explorer, explorer.graph, type_
        self._values, self._choices = values, choices
        self._after = cache(self._after_seeing)
        self.graph = Graph()
        self.answers: dict[int, int] = {}
        self.alike: dict[int, tuple[int, ...]] = {}
        self._ways: list[tuple[int, Knowledge, int]] = []
        """For each node of `graph`: that of the game, what is known there, and the node before."""
        self._numbers: dict[tuple[int, Knowledge], int] = {}
        self._regretted: int | None = None
        self._follow()

    def hold_to(self, bounds: Interval, valued: Callable[[Graph], Interval], slack: float) -> None:
        """Raises `InvalidInput` unless these answers are worth what best play is."""
        if self.answers:
            own = valued(self.graph)
            pairs = (own.low, bounds.low), (own.high, bounds.high)
            if not all(-slack <= found - best <= slack for found, best in pairs):
                raise self.refusal()

    def refusal(self) -> InvalidInput:
        """At the last place where something was kept from the side, before it mattered."""
        at = self._regretted
        if at is None:
            at = next(at for at, way in enumerate(self._ways) if way[0] in self.answers)
        asked = node = self._ways[at][0]
        while at and not self._is_blind(node := self._ways[at := self._ways[at][2]][0]):
            if self._game.types[node] in _CHOICES and self._game.types[node] is not self._type:
                asked = node
        if self._game.types[node] in _CHOICES:
            message = (
                "this answer is sealed, and no one reply is best whatever it is: best play needs "
                "a mixed strategy, which `solve` does not find"
            )
        else:
            node = asked
            message = (
                "one side knows a secret here and the other does not, so best play may need a "
                "mixed strategy, such as a bluff, which `solve` does not find"
            )
        explorer = self._explorer
        place = next(explorer.positions(node))[0][1]
        return explorer.refusal([place], message, _ADVICE, explorer.question_at(node)[0].span)

    def _follow(self) -> None:
        game = self._game
        self._number(0, self._closed([((), 0)]), 0)
        for at, (node, known, _) in enumerate(self._ways):
            places: Iterable[int] = range(len(game.targets[node]))
            if game.types[node] is self._type:
                nodes = tuple(sorted({node, *self._waiting(known)}))
                places = [place := self._choose(nodes, at)]
                known = self._closed(self._way(each, place) for each in nodes)
            targets = []
            for sight, target in (self._way(node, place) for place in places):
                then = known
                for thing in sight:
                    then = self._after(then, thing)
                targets.append(self._number(target, then, at))
            self.graph.link(at, game.types[node], tuple(targets), game.weights[node])

    def _number(self, node: int, known: Knowledge, before: int) -> int:
        key = node, known if self._game.targets[node] else frozenset()
        if key not in self._numbers:
            self._numbers[key] = number = self.graph.add()
            self._ways.append((*key, before))
            if node in self._game.scores:
                self.graph.scores[number] = self._game.scores[node]
        return self._numbers[key]

    def _choose(self, nodes: tuple[int, ...], at: int) -> int:
        """The option that is best at all the nodes, or else the one whose worst case is best."""
        values, sign = self._values, 1 if self._type is NodeType.OURS else -1
        options = [self._game.targets[node] for node in nodes]
        chosen = self._choices.chosen.get(nodes[0], options[0][0])
        if len(nodes) == 1:
            return options[0].index(chosen)
        worths = [[sign * values.low[target] for target in targets] for targets in options]
        places = sorted(range(len(options[0])), key=lambda place: options[0][place] != chosen)
        bars = [(row, max(row) - values.tie) for row in worths]
        if always_best := [each for each in places if all(row[each] >= bar for row, bar in bars)]:
            place = always_best[0]
        else:
            place = max(places, key=lambda place: min(row[place] for row in worths))
            self._regretted = at if self._regretted is None else self._regretted
        for node, targets in zip(nodes, options, strict=True):
            self.answers.setdefault(node, targets[place])
            self.alike.setdefault(node, nodes)
        return place

    def _waiting(self, known: Knowledge) -> list[int]:
        return [node for left, node in known if not left and self._game.types[node] is self._type]

    def _way(self, node: int, place: int) -> tuple[tuple[int, ...], int]:
        seen = self._explorer.sights[node][place]
        sight = seen.ours if self._type is NodeType.OURS else seen.theirs
        return sight, self._game.targets[node][place]

    def _after_seeing(self, known: Knowledge, thing: int) -> Knowledge:
        return self._closed((left[1:], node) for left, node in known if left[:1] == (thing,))

    def _closed(self, ways: Iterable[tuple[tuple[int, ...], int]]) -> Knowledge:
        """With every way on that would show the side nothing before it began."""
        return frozenset(reached(ways, lambda way: () if way[0] else self._others_ways(way[1])))

    def _others_ways(self, node: int) -> set[tuple[tuple[int, ...], int]]:
        """The ways on from a node, unless it is this side that chooses among them."""
        places = () if self._game.types[node] is self._type else self._game.targets[node]
        return {self._way(node, place) for place in range(len(places))}

    def _is_blind(self, node: int) -> bool:
        """Whether two ways on from the node look the same to the side, so far."""
        closed = (self._closed([way]) for way in self._others_ways(node))
        starts = [{left for left, _ in known if left} for known in closed]
        return sum(map(len, starts)) > len(set().union(*starts))
