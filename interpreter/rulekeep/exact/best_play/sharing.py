"""Explores just one of each set of positions that differ only in their running totals.

Each of the others is a node with a *gain*: it is worth the one that was explored, and so much more.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable

from rulekeep.chance.dice import DiceOdds
from rulekeep.exact.best_play.exploring import Explorer, Position, frames_of
from rulekeep.exact.best_play.graph import NodeType
from rulekeep.exact.best_play.totals import RunningTotals
from rulekeep.exact.emit import END
from rulekeep.exact.runner import Runner
from rulekeep_dsl.limits import NUMBER
from rulekeep_dsl.typed.symbols import Local, Variable

_LARGEST_TOTAL = NUMBER >> 24
"""Past this, one position's total might outgrow the limit on numbers where another's does not."""
_FIRST_LOOK = 100
"""After so many nodes it first looks for a total that grows in a loop."""


class CannotShare(Exception):
    """The totals are too large, or they grow in a loop."""


class SharingExplorer(Explorer):
    """Totals are looked for in the state too, unless a policy that may read it `is_judged`."""

    def __init__(self, runner: Runner, dice: DiceOdds, sign: int, *, is_judged: bool) -> None:
        super().__init__(runner, dice, sign)
        self._totals = RunningTotals(runner, of_state=not is_judged)
        self._firsts: dict[Hashable, tuple[int, int]] = {}
        """For a position without its totals: the node that is explored, and their sum there."""
        self._gaining: dict[tuple[int, int], int] = {}
        self._largest = 0
        self._next_look = _FIRST_LOOK

    def explore(self, nodes: int, deadline: float) -> None:
        super().explore(nodes, deadline)
        if self.graph.gains and self.explored > self._next_look:
            self._next_look = self.explored * 8
            if self.graph.gains_in_loops(self.graph.parts()):
                raise CannotShare

    def totals_at(self, node: int) -> Collection[Local | Variable]:
        frames = frames_of(self.keys[node])
        if not (totals := self._totals.at(tuple(then for then, _ in frames))):
            return ()
        pairs = zip(frames, totals.saved, strict=True)
        saved = (self.runner.wait_at(then).saved[at] for (then, _), own in pairs for at in own)
        return {*saved, *totals.variables}

    def _node(self, position: Position) -> int:
        if (node := self._numbers.get(position)) is not None:
            return node
        if position[0][0] == END:
            self._note_size(position[0][2])
            return self._end(position[0][2])
        if (parted := self._parted(position)) is None:
            return self._numbered(position)
        rest, total = parted
        if rest not in self._firsts:
            self._firsts[rest] = self._numbered(position), total
        first, its_total = self._firsts[rest]
        node = self._numbers[position] = self._with_gain(first, self._sign * (total - its_total))
        return node

    def _parted(self, position: Position) -> tuple[Hashable, int] | None:
        """The position without its totals, and their sum."""
        (what, _, operand, _), _, state = position
        frames = frames_of(position)
        if not (totals := self._totals.at(tuple([then for then, _ in frames]))):
            return None
        amounts = []
        for number, places in enumerate(totals.saved):
            if places:
                then, saved = frames[number]
                amounts += [saved[place] for place in places]
                frames[number] = then, tuple(v for at, v in enumerate(saved) if at not in places)
        for variable in totals.variables:
            cell = self.runner.cells[variable]
            amounts.append(cell.value_in(state))
            state &= ~cell.mask
        self._note_size(sum(map(abs, amounts)))
        return (what, operand, state, *frames), sum(amounts)

    def _with_gain(self, first: int, gain: int) -> int:
        if not gain:
            return first
        if (node := self._gaining.get((first, gain))) is None:
            node = self._gaining[first, gain] = self._add(None)
            self.graph.link(node, NodeType.CHANCE, (first,), (1,))
            self.graph.gains[node] = gain
            self._note_size(0)
        return node

    def _note_size(self, amount: int) -> None:
        self._largest = max(self._largest, abs(amount))
        if self._largest > _LARGEST_TOTAL and self.graph.gains:
            raise CannotShare
