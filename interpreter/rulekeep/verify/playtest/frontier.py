"""The checkpoints that runs have come to, so that a later run can set out from deep in a game."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from random import Random

from rulekeep.play.log import Move
from rulekeep.runtime.snapshots import Snapshot
from rulekeep.runtime.values import Record
from rulekeep.verify.playtest.host import PlaytestHost
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.symbols import Routine
from rulekeep_dsl.typed.tree import Value


@dataclass
class SavePoint:
    """A checkpoint as one run found it. `passed` are the places on its way there."""

    rule: Routine
    arguments: tuple[Value, ...]
    state: Snapshot
    log: Sequence[Move]
    passed: frozenset[Hashable]
    restarts: int = 0


class Frontier:
    """For each place it keeps the save point of the run that had seen the most of the game."""

    def __init__(self, host: PlaytestHost, random: Random) -> None:
        self._host = host
        self._random = random
        self._points: dict[Hashable, SavePoint] = {}
        self._passed: set[Hashable] = set()
        self.gains = 0
        """How often a run has come to a new place, or to an old one having seen more."""

    def start_run(self, *, from_start: bool) -> SavePoint | None:
        """Puts the host at the start of the game, or at the save point that it returns."""
        point = None if from_start or not self._points else self._pick()
        self._host.machine.reset()
        self._host.log = list(point.log if point else ())
        self._passed = set(point.passed if point else ())
        if point:
            point.restarts += 1
            point.state.restore()
        return point

    def _pick(self) -> SavePoint:
        """One that few runs have left from; and half the time, one far into the game."""
        points = list(self._points.values())
        power = self._random.choice((0, 2))
        weights = [len(point.passed) ** power / (1 + point.restarts) ** 2 for point in points]
        return self._random.choices(points, weights)[0]

    def arrive(self, rule: Routine, arguments: tuple[Value, ...]) -> None:
        place = self._place(rule, arguments)
        self._passed.add(place)
        known = self._points.get(place)
        if known is None or len(self._passed) > len(known.passed):
            state, log = Snapshot(self._host.machine, arguments), tuple(self._host.log)
            self._points[place] = SavePoint(rule, arguments, state, log, frozenset(self._passed))
            self.gains += 1

    def _place(self, rule: Routine, arguments: tuple[Value, ...]) -> Hashable:
        """The rule, with those of its arguments that can have only a few values."""
        entries = self._host.machine.entries
        return rule, *(
            entries.get(value) if isinstance(value, Record) else value
            for parameter, value in zip(rule.parameters, arguments, strict=True)
            if isinstance(value, Record | bool) or isinstance(parameter.type, types.Enumeration)
        )
