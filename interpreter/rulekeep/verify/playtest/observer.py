"""The host of a playtest. It rolls the dice, keeps the log, and notes what is reached."""

from __future__ import annotations

from random import Random

from rulekeep.play.log import Face, Move
from rulekeep.runtime.errors import Origin
from rulekeep.runtime.machine import Module
from rulekeep.runtime.values import Record
from rulekeep.verify.coverage import ProbedHost
from rulekeep_dsl.typed.symbols import Routine


class PlaytestHost(ProbedHost):
    """`read` holds the records of entries only, so its size measures what has been seen."""

    def __init__(self, module: Module, random: Random) -> None:
        self.log: list[Move] = []
        self.read: set[Record] = set()
        self._unread: set[Record] = set()
        self._random = random
        super().__init__(module, self._die)
        self._unread = set(self.machine.entries)

    def _die(self, sides: int) -> int:
        face = self._random.randint(1, sides)
        self.log.append(Face(sides, face))
        return face

    def reading(self, origin: Origin, record: Record) -> Record:
        if record in self._unread:
            self._unread.remove(record)
            self.read.add(record)
        return record

    def inspect(self, routine: Routine) -> None:
        """Runs an invariant or a command. What it only looks at, play has not reached."""
        unread, self._unread = self._unread, set()
        try:
            self.machine.call(routine, *(None for _ in routine.parameters))
        finally:
            self._unread = unread
