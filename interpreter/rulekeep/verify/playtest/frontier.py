"""The checkpoints that runs have come to, so that a later run can set out from deep in a game."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

from rulekeep.play.log import Move
from rulekeep.runtime.restore_points import RestorePoint
from rulekeep.runtime.values import Record
from rulekeep.verify.playtest.observer import PlaytestHost
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.symbols import Routine
from rulekeep_dsl.typed.tree import Value

_MOST_IN_A_ROW = 100
"""With no answer or die between them, further checkpoints open no new way."""


@dataclass
class SavePoint:
    """A checkpoint as one run found it.

    That run's `log` and `passed` grew on, so `moves` and `places` say how long they were then.
    """

    rule: Routine
    arguments: tuple[Value, ...]
    state: RestorePoint
    log: Sequence[Move]
    moves: int
    passed: Iterable[Hashable]
    places: int
    restarts: int = 0


class Frontier:
    """For each place it keeps the save point of the run that had seen the most of the game."""

    def __init__(self, host: PlaytestHost, random: Random) -> None:
        self._host = host
        self._random = random
        self._points: dict[Hashable, SavePoint] = {}
        self._passed: dict[Hashable, None] = {}
        self._moves = self._in_a_row = 0
        self.gains = 0
        """How often a run has come to a new place, or to an old one having seen more."""

    def start_run(self, *, from_start: bool) -> SavePoint | None:
        """Puts the host at the start of the game, or at the save point that it returns."""
        point = None if from_start or not self._points else self._pick()
        self._host.machine.reset()
        self._host.log = list(point.log[: point.moves] if point else ())
        self._passed = dict.fromkeys(islice(point.passed, point.places) if point else ())
        self._in_a_row = 0
        if point:
            point.restarts += 1
            point.state.restore()
        return point

    def _pick(self) -> SavePoint:
        """One that few runs have left from; and half the time, one far into the game."""
        points = list(self._points.values())
        power = self._random.choice((0, 2))
        weights = [point.places**power / (1 + point.restarts) ** 2 for point in points]
        return self._random.choices(points, weights)[0]

    def arrive(self, rule: Routine, arguments: tuple[Value, ...]) -> None:
        log = self._host.log
        self._in_a_row = self._in_a_row + 1 if len(log) == self._moves else 0
        self._moves = len(log)
        if self._in_a_row > _MOST_IN_A_ROW:
            return
        place = self._place(rule, arguments)
        self._passed[place] = None
        known = self._points.get(place)
        if known is None or len(self._passed) > known.places:
            state, way = RestorePoint(self._host.machine, arguments), self._passed
            self._points[place] = SavePoint(rule, arguments, state, log, len(log), way, len(way))
            self.gains += 1

    def _place(self, rule: Routine, arguments: tuple[Value, ...]) -> Hashable:
        """The rule, with those of its arguments that can have only a few values."""
        entries = self._host.machine.entries
        return rule, *(
            entries.get(value) if isinstance(value, Record) else value
            for parameter, value in zip(rule.parameters, arguments, strict=True)
            if isinstance(value, Record | bool) or isinstance(parameter.type, types.Enumeration)
        )
