"""Finds the nodes of a game in which something may be kept from the players.

A node is a *belief*: every position that would have shown the players just what they have seen,
each with its weight. They must make one choice for them all, so they can use no secret. Where
there are two sides, a node has what they have seen between them, and `sights` says who saw what.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import Any

from rulekeep.chance.dice import DiceOdds
from rulekeep.exact.best_play.exploring import Explorer, Position
from rulekeep.exact.best_play.graph import NodeType
from rulekeep.exact.best_play.sights import UNSEEN, Seen, Sights
from rulekeep.exact.best_play.stops import MOST_SPOTS, Spot, Stop, Stops, merged
from rulekeep.exact.best_play.stretches import NoStretch, Stretches
from rulekeep.exact.emit import ASK, END
from rulekeep.exact.runner import Function, Runner
from rulekeep_dsl.diagnostics import InvalidInput
from rulekeep_dsl.typed.symbols import Question
from rulekeep_dsl.typed.tree import Value

_Chances = dict[tuple[Spot, Seen], Fraction]

_MOST_LOTS_IN_A_ROW = 2_000


class BeliefExplorer(Explorer):
    """`showing` is the question that stands for narration.

    If it `tells_where`, positions at different places in the rules are never in one belief.
    """

    def __init__(
        self,
        runner: Runner,
        dice: DiceOdds,
        sign: int,
        showing: Question,
        *,
        has_sides: bool,
        tells_where: bool,
    ) -> None:
        super().__init__(runner, dice, sign)
        self.told: set[int] = set()
        """The nodes that only telling keeps apart from others."""
        self._tells_where = tells_where
        self.sights: dict[int, Sequence[Seen]] = {}
        """With two sides, what is seen on the way to each of a node's targets."""
        self._sights = Sights(showing, has_sides=has_sides)
        self._stretches = Stretches(runner, self._sights, self._outcomes_at)

    def positions(self, node: int) -> Sequence[tuple[Position, int]]:
        return [(position, weight) for (position, _), weight in self.keys[node]]

    def _begin(self, position: Position) -> None:
        root, ways = self._add(None), self._lot_by_lot([((position, ()), 1)])
        self._join(root, NodeType.CHANCE, [self._split(ways)], (1,))

    def _expand(self, node: int, belief: Any) -> None:
        type_, values, weights = self._branches(self.positions(node)[0][0][0])
        ways_on = [self._split(self._ways_after(belief, value)) for value in values]
        self._join(node, type_, ways_on, weights)

    def _join(
        self, node: int, type_: NodeType, ways_on: list[tuple[int, Seen]], weights: tuple[int, ...]
    ) -> None:
        self._link(node, type_, [target for target, _ in ways_on], weights)
        if self._sights.has_sides:
            unfollowed = len(self.graph.targets[node]) - len(ways_on)
            self.sights[node] = [*(seen for _, seen in ways_on), *[UNSEEN] * unfollowed]

    def _split(self, stops: Stops) -> tuple[int, Seen]:
        """The node that leads to each belief that the players may have next, and what is seen."""
        ways_on, weights = [], []
        scale = lcm(*{stop.total for _, _, stop in stops})
        for seen, share, stop in stops:
            stop.nodes = stop.nodes or self._nodes_of(stop)
            for node, weight in stop.nodes:
                ways_on.append((node, self._on_arrival(seen, stop.what, stop.operand)))
                weights.append(share * weight * (scale // stop.total))
        if len(ways_on) == 1:
            return ways_on[0]
        fork, common = self._add(None), gcd(*weights)
        self._join(fork, NodeType.CHANCE, ways_on, tuple(weight // common for weight in weights))
        return fork, UNSEEN

    def _nodes_of(self, stop: Stop) -> list[tuple[int, int]]:
        if stop.what == END:
            return [(self._end(stop.operand), stop.total)]
        parts = _by_place(stop.weights) if self._tells_where else [stop.weights]
        nodes = [(self._belief_node(part), sum(part.values())) for part in parts]
        if len(nodes) > 1:
            self.told.update(node for node, _ in nodes)
        return nodes

    def _on_arrival(self, seen: Seen, what: int, operand: Any) -> Seen:
        """A side sees the question that it is asked."""
        if what != ASK or not self._sights.has_sides:
            return seen
        is_theirs = operand[-3]
        return self._sights.showing_to((not is_theirs, is_theirs), operand, seen)

    def _belief_node(self, weights: dict[Spot, int]) -> int:
        common = gcd(*weights.values())
        return self._numbered(frozenset([(at, weight // common) for at, weight in weights.items()]))

    def _ways_after(self, belief: Iterable[tuple[Spot, int]], value: Value) -> Stops:
        try:
            return self._stretches.after(belief, value)
        except NoStretch:
            spots = [((self._after(at, value), who), weight) for (at, who), weight in belief]
            return self._lot_by_lot(spots)

    def _lot_by_lot(self, spots: Iterable[tuple[Spot, int]]) -> Stops:
        """Through lots, hidden rolls and narration, to an open roll, a choice or the end."""
        going: _Chances = defaultdict(Fraction)
        stopped: _Chances = defaultdict(Fraction)
        lots: Counter[Function] = Counter()

        def reach(spot: Spot, seen: Seen, chance: Fraction) -> None:
            position, audiences = spot
            while self._sights.is_narration(position[0]):
                audiences, seen = self._sights.after(position[0], audiences, seen)
                position = self._after(position, None)
            ways = going if self._sights.is_hidden(position[0], audiences) else stopped
            ways[(position, audiences), seen] += chance

        for spot, weight in spots:
            reach(spot, UNSEEN, Fraction(weight))
        for _ in range(_MOST_LOTS_IN_A_ROW):
            if not going:
                scale = lcm(*(chance.denominator for chance in stopped.values()))
                return merged(
                    (seen, int(chance * scale), Stop({spot: 1}))
                    for (spot, seen), chance in stopped.items()
                )
            drawing, going = going, defaultdict(Fraction)
            for ((position, audiences), seen), chance in drawing.items():
                values, weights = self._outcomes_at(position[0])
                lots[position[0][1]] += len(values)
                is_endless = len(weights) > len(values)
                if is_endless or len(going) + len(stopped) + len(values) > MOST_SPOTS:
                    raise self._too_spread(lots)
                each = chance / sum(weights)
                for value, weight in zip(values, weights, strict=True):
                    reach((self._after(position, value), audiences), seen, each * weight)
        raise self._too_spread(lots)

    def _too_spread(self, lots: Counter[Function]) -> InvalidInput:
        return self.refusal(
            [then for then, _ in lots.most_common()],
            "what is drawn here may be a secret, and it can fall in too many ways to keep it one",
            "draw each card only when it is shown; or try `rulekeep sim --policy search`",
            self._sights.showing.span,
        )


def _by_place(belief: dict[Spot, int]) -> list[dict[Spot, int]]:
    """Its parts, by where each of the running rules will go on from."""
    places = []
    for (step, stack, _), _ in belief:
        place = [step[1]]
        while stack:
            place.append(stack[0])
            stack = stack[2]
        places.append(place)
    if places.count(places[0]) == len(places):
        return [belief]
    parts: dict[tuple[Function, ...], dict[Spot, int]] = defaultdict(dict)
    for place, (spot, weight) in zip(places, belief.items(), strict=True):
        parts[tuple(place)][spot] = weight
    return list(parts.values())
