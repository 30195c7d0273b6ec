"""Finds the nodes of a game in which lots are drawn, and may be kept from the players.

A node is a *belief*: every position that would have shown the players just what they have seen,
each with its weight. They must make one choice for them all, so they can use no secret.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import Any

from rulekeep.chance.dice import DiceOdds
from rulekeep.exact.best_play.asking import MENU
from rulekeep.exact.best_play.exploring import Explorer, Position
from rulekeep.exact.best_play.graph import NodeType
from rulekeep.exact.emit import ASK, END, LOT, WEIGHTED
from rulekeep.exact.runner import Function, Runner
from rulekeep.runtime.values import Record
from rulekeep_dsl.diagnostics import InvalidInput
from rulekeep_dsl.typed.symbols import Question

Seen = tuple[Hashable, ...]
Ways = dict[tuple[Position, Seen], Fraction]

_MOST_WAYS = 20_000
_MOST_LOTS_IN_A_ROW = 2_000


class BeliefExplorer(Explorer):
    """`showing` is the question that stands for narration."""

    def __init__(
        self, runner: Runner, dice: DiceOdds, opponent: Record | None, sign: int, showing: Question
    ) -> None:
        super().__init__(runner, dice, opponent, sign)
        self._showing = showing

    def positions(self, node: int) -> Sequence[tuple[Position, int]]:
        return list(self.keys[node])

    def _begin(self, position: Position) -> None:
        root = self._add(None)
        self.graph.link(root, NodeType.CHANCE, (self._split([(position, 1)]),), (1,))

    def _expand(self, node: int, belief: Any) -> None:
        type_, values, weights = self._branches(next(iter(belief))[0][0])
        targets = [
            self._split([(self._after(position, value), weight) for position, weight in belief])
            for value in values
        ]
        self._link(node, type_, targets, weights)

    def _split(self, positions: Sequence[tuple[Position, int]]) -> int:
        """The node that leads to each belief that the players may have next."""
        beliefs: dict[tuple[Seen, Hashable], Counter[Position]] = defaultdict(Counter)
        ways = self._to_next_stop(positions)
        scale = lcm(*(chance.denominator for chance in ways.values()))
        for (position, seen), chance in ways.items():
            what, _, operand, _ = position[0]
            beliefs[() if what == END else seen, (what, operand)][position] += int(chance * scale)
        if self._opponent:
            self._refuse_private(beliefs)
        targets = tuple(map(self._belief_node, beliefs.values()))
        if len(targets) == 1:
            return targets[0]
        fork = self._add(None)
        self.graph.link(fork, NodeType.CHANCE, targets, tuple(map(Counter.total, beliefs.values())))
        return fork

    def _belief_node(self, weights: Counter[Position]) -> int:
        step, _, _ = next(iter(weights))
        if step[0] == END:
            return self._end(step[2])
        common = gcd(*weights.values())
        return self._numbered(frozenset((at, weight // common) for at, weight in weights.items()))

    def _to_next_stop(self, positions: Iterable[tuple[Position, int]]) -> Ways:
        """Through lots and narration, to a roll, a choice or the end."""
        going: Ways = defaultdict(Fraction)
        stopped: Ways = defaultdict(Fraction)
        lots: Counter[Function] = Counter()

        def reach(position: Position, seen: Seen, chance: Fraction) -> None:
            while position[0][0] == ASK and position[0][2][0] is self._showing:
                seen, position = (*seen, position[0][2][1:]), self._after(position, None)
            (going if position[0][0] in (LOT, WEIGHTED) else stopped)[position, seen] += chance

        for position, weight in positions:
            reach(position, (), Fraction(weight))
        for _ in range(_MOST_LOTS_IN_A_ROW):
            if not going:
                return stopped
            drawing, going = going, defaultdict(Fraction)
            for (position, seen), chance in drawing.items():
                values, weights = self._outcomes_at(position[0])
                lots[position[0][1]] += len(values)
                if len(going) + len(stopped) + len(values) > _MOST_WAYS:
                    raise self._too_spread(lots)
                each = chance / sum(weights)
                for value, weight in zip(values, weights, strict=True):
                    reach(self._after(position, value), seen, each * weight)
        raise self._too_spread(lots)

    def _too_spread(self, lots: Counter[Function]) -> InvalidInput:
        return self._refusal(
            [then for then, _ in lots.most_common()],
            "what is drawn here may be a secret, and it can fall in too many ways to keep it one",
            "draw each card only when it is shown; or try `rulekeep sim --policy search`",
            self._showing.span,
        )

    def _refuse_private(self, beliefs: dict[tuple[Seen, Hashable], Counter[Position]]) -> None:
        """Both sides are taken to know the same, so a question must tell its side nothing new."""
        stories: set[Seen] = set()
        for (seen, _), weights in beliefs.items():
            if (MENU,) in seen:
                if (story := seen[: seen.index((MENU,))]) in stories:
                    raise self._refusal(
                        [next(iter(weights))[0][1]],
                        "this question shows one side a secret, which `solve` cannot keep from "
                        "the other",
                        "if both may know it, `say` it before asking",
                        self._showing.span,
                    )
                stories.add(story)
