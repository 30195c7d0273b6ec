"""The checkpoints that runs have come to, so that a later run can set out from deep in a game."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from random import Random

from rulekeep.play.log import Move
from rulekeep.runtime.snapshots import Snapshot
from rulekeep.runtime.values import Record
from rulekeep.verify.playtest.table import Table
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.symbols import Routine
from rulekeep_dsl.typed.tree import Value


@dataclass
class Camp:
    """A checkpoint as one run found it. `passed` are the places on its way there."""

    rule: Routine
    arguments: tuple[Value, ...]
    state: Snapshot
    log: Sequence[Move]
    passed: frozenset[Hashable]
    departures: int = 0


class Frontier:
    """For each place it keeps the camp of the run that had seen the most of the game."""

    def __init__(self, table: Table, random: Random) -> None:
        self._table = table
        self._random = random
        self._camps: dict[Hashable, Camp] = {}
        self._passed: set[Hashable] = set()
        self.gains = 0
        """How often a run has come to a new place, or to an old one having seen more."""

    def set_out(self, *, from_start: bool) -> Camp | None:
        """Puts the table at the start of the game, or at the camp that it returns."""
        camp = None if from_start or not self._camps else self._pick()
        self._table.machine.reset()
        self._table.log = list(camp.log if camp else ())
        self._passed = set(camp.passed if camp else ())
        if camp:
            camp.departures += 1
            camp.state.restore()
        return camp

    def _pick(self) -> Camp:
        """One that few runs have left from; and half the time, one far into the game."""
        camps, power = list(self._camps.values()), self._random.choice((0, 2))
        weights = [len(one.passed) ** power / (1 + one.departures) ** 2 for one in camps]
        return self._random.choices(camps, weights)[0]

    def arrive(self, rule: Routine, arguments: tuple[Value, ...]) -> None:
        place = self._place(rule, arguments)
        self._passed.add(place)
        known = self._camps.get(place)
        if known is None or len(self._passed) > len(known.passed):
            state, log = Snapshot(self._table.machine, arguments), tuple(self._table.log)
            self._camps[place] = Camp(rule, arguments, state, log, frozenset(self._passed))
            self.gains += 1

    def _place(self, rule: Routine, arguments: tuple[Value, ...]) -> Hashable:
        """The rule, with those of its arguments that can have only a few values."""
        entries = self._table.machine.entries
        return rule, *(
            entries.get(value) if isinstance(value, Record) else value
            for parameter, value in zip(rule.parameters, arguments, strict=True)
            if isinstance(value, Record | bool) or isinstance(parameter.type, types.Enumeration)
        )
