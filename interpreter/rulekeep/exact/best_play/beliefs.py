"""Finds the nodes of a game in which something may be kept from the players.

A node is a *belief*: every position that would have shown the players just what they have seen,
each with its weight. They must make one choice for them all, so they can use no secret. Where
there are two sides, a node has what they have seen between them, and `sights` says who saw what.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import Any

from rulekeep.chance.dice import DiceOdds
from rulekeep.exact.best_play.exploring import Explorer, Position
from rulekeep.exact.best_play.graph import NodeType
from rulekeep.exact.best_play.sights import UNSEEN, Audiences, Seen, Sights
from rulekeep.exact.best_play.stops import (
    MOST_POSITIONS,
    Merger,
    Spot,
    Stop,
    Stops,
    in_lowest_terms,
    place_of,
    total_of,
)
from rulekeep.exact.best_play.stretches import NoStretch, Stretches
from rulekeep.exact.emit import ASK, END
from rulekeep.exact.runner import Function, Runner
from rulekeep_dsl.diagnostics import InvalidInput
from rulekeep_dsl.typed.tree import Value

_Chances = dict[tuple[Position, Audiences, Seen], Fraction]

_MOST_LOTS_IN_A_ROW = 2_000


class BeliefExplorer(Explorer):
    """If it `tells_where`, positions at different places in the rules are never in one belief."""

    def __init__(
        self, runner: Runner, dice: DiceOdds, sign: int, sights: Sights, *, tells_where: bool
    ) -> None:
        super().__init__(runner, dice, sign)
        self.told: set[int] = set()
        """The nodes that only telling keeps apart from others."""
        self._tells_where = tells_where
        self.sights: dict[int, Sequence[Seen]] = {}
        """With two sides, what is seen on the way to each of a node's targets."""
        self._sights = sights
        self._stretches = Stretches(runner, sights, self._outcomes_at)

    def positions(self, node: int) -> Iterator[Position]:
        for (step, callers, state, _), _ in self.keys[node]:
            yield from ((step, stack, state) for stack, _ in callers)

    def _begin(self, position: Position) -> None:
        root, ways = self._add(None), self._lot_by_lot([(position, (), Fraction(1))])
        self._join(root, NodeType.CHANCE, [self._split(ways)], (1,))

    def _expand(self, node: int, belief: Any) -> None:
        type_, values, weights = self._branches(next(self.positions(node))[0])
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
        nodes = [(self._numbered(in_lowest_terms(part)), sum(part.values())) for part in parts]
        if len(nodes) > 1:
            self.told.update(node for node, _ in nodes)
        return nodes

    def _on_arrival(self, seen: Seen, what: int, operand: Any) -> Seen:
        """A side sees the question that it is asked."""
        if what != ASK or not self._sights.has_sides:
            return seen
        is_theirs = operand[-3]
        return self._sights.showing_to((not is_theirs, is_theirs), operand, seen)

    def _ways_after(self, belief: Iterable[tuple[Spot, int]], value: Value) -> Stops:
        try:
            return self._stretches.after(belief, value)
        except NoStretch:
            return self._lot_by_lot(
                (self._after((step, stack, state), value), who, Fraction(share * weight, total))
                for (step, callers, state, who), share in belief
                for total in [total_of(callers)]
                for stack, weight in callers
            )

    def _lot_by_lot(self, starts: Iterable[tuple[Position, Audiences, Fraction]]) -> Stops:
        """Through lots, hidden rolls and narration, to an open roll, a choice or the end."""
        going: _Chances = defaultdict(Fraction)
        stopped: _Chances = defaultdict(Fraction)
        lots: Counter[Function] = Counter()

        def reach(position: Position, audiences: Audiences, seen: Seen, chance: Fraction) -> None:
            while self._sights.is_narration(position[0]):
                audiences, seen = self._sights.after(position[0], audiences, seen)
                position = self._after(position, None)
            ways = going if self._sights.is_hidden(position[0], audiences) else stopped
            ways[position, audiences, seen] += chance

        for position, audiences, chance in starts:
            reach(position, audiences, UNSEEN, chance)
        for _ in range(_MOST_LOTS_IN_A_ROW):
            if not going:
                scale = lcm(*(chance.denominator for chance in stopped.values()))
                return Merger().merged(
                    (seen, int(chance * scale), _stop_at(position, audiences))
                    for (position, audiences, seen), chance in stopped.items()
                )
            drawing, going = going, defaultdict(Fraction)
            for (position, audiences, seen), chance in drawing.items():
                values, weights = self._outcomes_at(position[0])
                lots[position[0][1]] += len(values)
                is_endless = len(weights) > len(values)
                if is_endless or len(going) + len(stopped) + len(values) > MOST_POSITIONS:
                    raise self._too_spread(lots)
                each = chance / sum(weights)
                for value, weight in zip(values, weights, strict=True):
                    reach(self._after(position, value), audiences, seen, each * weight)
        raise self._too_spread(lots)

    def _too_spread(self, lots: Counter[Function]) -> InvalidInput:
        return self.refusal(
            [then for then, _ in lots.most_common()],
            "what is drawn here may be a secret, and it can fall in too many ways to keep it one",
            "draw each card only when it is shown; or try `rulekeep sim --policy search`",
            self._sights.showing.span,
        )


def _stop_at(position: Position, audiences: Audiences) -> Stop:
    step, stack, state = position
    return Stop({(step, frozenset([(stack, 1)]), state, audiences): 1})


def _by_place(belief: dict[Spot, int]) -> list[dict[Spot, int]]:
    """Its parts, by where each of the running rules will go on from."""
    parts: dict[tuple[Function, ...], dict[Spot, int]] = defaultdict(dict)
    for spot, weight in belief.items():
        step, callers, _, _ = spot
        parts[step[1], *place_of(callers)][spot] = weight
    return list(parts.values())
