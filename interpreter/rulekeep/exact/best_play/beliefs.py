"""Finds the nodes of a game in which something may be kept from the players.

A node is a *belief*: every position that would have shown the players just what they have seen,
each with its weight. They must make one choice for them all, so they can use no secret. Where
there are two sides, a node has what they have seen between them, and `sights` says who saw what.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import Any, NamedTuple

from rulekeep.chance.dice import DiceOdds
from rulekeep.exact.best_play.asking import BEGIN, END_SECRET, WIDEN
from rulekeep.exact.best_play.exploring import Explorer, Position
from rulekeep.exact.best_play.graph import NodeType
from rulekeep.exact.emit import ASK, END, LOT, WEIGHTED
from rulekeep.exact.runner import Function, Runner
from rulekeep_dsl.diagnostics import InvalidInput
from rulekeep_dsl.typed.symbols import Question

Audiences = tuple[tuple[bool, bool], ...]
"""For each secret that is being kept, the innermost last: whether we see it, and if they do."""
Spot = tuple[Position, Audiences]


class Seen(NamedTuple):
    """What each side is shown on the way from one node to the next. Each thing has a number."""

    ours: tuple[int, ...] = ()
    theirs: tuple[int, ...] = ()


Ways = dict[tuple[Spot, Seen], Fraction]

_MOST_WAYS = 20_000
_MOST_LOTS_IN_A_ROW = 2_000


class BeliefExplorer(Explorer):
    """`showing` is the question that stands for narration."""

    def __init__(
        self, runner: Runner, dice: DiceOdds, sign: int, showing: Question, *, has_sides: bool
    ) -> None:
        super().__init__(runner, dice, sign)
        self.sights: dict[int, Sequence[Seen]] = {}
        """With two sides, what is seen on the way to each of a node's targets."""
        self._showing = showing
        self._open = True, has_sides
        self._things: dict[Hashable, int] = {}

    def positions(self, node: int) -> Sequence[tuple[Position, int]]:
        return [(position, weight) for (position, _), weight in self.keys[node]]

    def _begin(self, position: Position) -> None:
        root = self._add(None)
        self._join(root, NodeType.CHANCE, [self._split([((position, ()), 1)])], (1,))

    def _expand(self, node: int, belief: Any) -> None:
        type_, values, weights = self._branches(self.positions(node)[0][0][0])
        ways_on = [
            self._split([((self._after(at, value), who), weight) for (at, who), weight in belief])
            for value in values
        ]
        self._join(node, type_, ways_on, weights)

    def _join(
        self, node: int, type_: NodeType, ways_on: list[tuple[int, Seen]], weights: tuple[int, ...]
    ) -> None:
        self._link(node, type_, [target for target, _ in ways_on], weights)
        if all(self._open):
            unfollowed = len(self.graph.targets[node]) - len(ways_on)
            self.sights[node] = [*(seen for _, seen in ways_on), *[Seen()] * unfollowed]

    def _split(self, spots: Sequence[tuple[Spot, int]]) -> tuple[int, Seen]:
        """The node that leads to each belief that the players may have next, and what is seen."""
        beliefs: dict[tuple[Seen, Hashable], Counter[Spot]] = defaultdict(Counter)
        ways = self._to_next_stop(spots)
        scale = lcm(*(chance.denominator for chance in ways.values()))
        for (spot, seen), chance in ways.items():
            what, _, operand, _ = spot[0][0]
            if what == ASK:
                is_theirs = operand[-3]
                seen = self._with(seen, operand, (not is_theirs, is_theirs))
            beliefs[Seen() if what == END else seen, (what, operand)][spot] += int(chance * scale)
        ways_on = [(self._belief_node(weights), seen) for (seen, _), weights in beliefs.items()]
        if len(ways_on) == 1:
            return ways_on[0]
        fork = self._add(None)
        self._join(fork, NodeType.CHANCE, ways_on, tuple(map(Counter.total, beliefs.values())))
        return fork, Seen()

    def _belief_node(self, weights: Counter[Spot]) -> int:
        (step, _, _), _ = next(iter(weights))
        if step[0] == END:
            return self._end(step[2])
        common = gcd(*weights.values())
        return self._numbered(frozenset((at, weight // common) for at, weight in weights.items()))

    def _to_next_stop(self, spots: Iterable[tuple[Spot, int]]) -> Ways:
        """Through lots, hidden rolls and narration, to an open roll, a choice or the end."""
        going: Ways = defaultdict(Fraction)
        stopped: Ways = defaultdict(Fraction)
        lots: Counter[Function] = Counter()

        def reach(spot: Spot, seen: Seen, chance: Fraction) -> None:
            (position, audiences), seen = self._narrated(spot, seen)
            what = position[0][0]
            is_hidden = what not in (ASK, END) and self._audience(audiences) != self._open
            ways = going if is_hidden or what in (LOT, WEIGHTED) else stopped
            ways[(position, audiences), seen] += chance

        for spot, weight in spots:
            reach(spot, Seen(), Fraction(weight))
        for _ in range(_MOST_LOTS_IN_A_ROW):
            if not going:
                return stopped
            drawing, going = going, defaultdict(Fraction)
            for ((position, audiences), seen), chance in drawing.items():
                values, weights = self._outcomes_at(position[0])
                lots[position[0][1]] += len(values)
                is_endless = len(weights) > len(values)
                if is_endless or len(going) + len(stopped) + len(values) > _MOST_WAYS:
                    raise self._too_spread(lots)
                each = chance / sum(weights)
                for value, weight in zip(values, weights, strict=True):
                    reach((self._after(position, value), audiences), seen, each * weight)
        raise self._too_spread(lots)

    def _narrated(self, spot: Spot, seen: Seen) -> tuple[Spot, Seen]:
        position, audiences = spot
        while position[0][0] == ASK and position[0][2][0] is self._showing:
            shown = position[0][2][1:]
            ours, theirs = self._audience(audiences)
            if shown[0] == BEGIN:
                audiences = (*audiences, (shown[1], shown[2] and self._open[1]))
            elif shown[0] == WIDEN:
                audiences = (*audiences, (ours or shown[1], theirs or shown[2]))
            elif shown[0] == END_SECRET:
                audiences = audiences[:-1]
            else:
                seen = self._with(seen, shown, (ours, theirs))
            position = self._after(position, None)
        return (position, audiences), seen

    def _audience(self, audiences: Audiences) -> tuple[bool, bool]:
        return audiences[-1] if audiences else self._open

    def _with(self, seen: Seen, thing: Hashable, audience: tuple[bool, bool]) -> Seen:
        number = self._things.setdefault(thing, len(self._things))
        sides = zip(seen, audience, strict=True)
        return Seen(*((*before, number) if sees else before for before, sees in sides))

    def _too_spread(self, lots: Counter[Function]) -> InvalidInput:
        return self.refusal(
            [then for then, _ in lots.most_common()],
            "what is drawn here may be a secret, and it can fall in too many ways to keep it one",
            "draw each card only when it is shown; or try `rulekeep sim --policy search`",
            self._showing.span,
        )
