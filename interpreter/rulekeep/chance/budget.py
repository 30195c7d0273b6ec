"""How much time and memory a question may take, and how much of that is gone."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from fractions import Fraction
from time import monotonic

from rulekeep.runtime.memory import MEGABYTE, Growth

WIND_DOWN = 0.55
"""The share of the budget after which long searches stop, so that their findings can be used."""
LAST_SEARCH = 0.8
"""The share after which nothing new is looked at, and what is known is only added up."""

_SEARCHING, _ADDING_UP = 0.85, 1.3
_SECONDS_BETWEEN_LOOKS = 0.01


@dataclass(frozen=True, slots=True)
class Limits:
    """`tolerance` is the chance that may be left unresolved where the outcomes never run out."""

    tolerance: Fraction = Fraction(1, 10**9)
    seconds: float = 30
    megabytes: int = 1024


def _share_of_time(elapsed: float) -> float:
    """Searching has most of the time given, and adding up may run a little over it."""
    if elapsed < _SEARCHING:
        return elapsed / _SEARCHING * WIND_DOWN
    return WIND_DOWN + (elapsed - _SEARCHING) / (_ADDING_UP - _SEARCHING) * (1 - WIND_DOWN)


class Spent(Exception):
    """The work in hand cannot be afforded. Its chance stays unresolved."""


class Budget:
    """`shortage` says what was lacking, once anything has been given up for the lack."""

    def __init__(self, limits: Limits) -> None:
        self.shortage: str | None = None
        self._limits = limits
        self._growth = Growth()
        self._time_used = self._memory_used = 0.0
        self.begin()

    def begin(self) -> None:
        """Time spent so far, as in compiling, does not count."""
        self._start = self.next_look = monotonic()

    def used(self) -> float:
        """The share that is gone of time or of memory, whichever is the greater."""
        if (now := monotonic()) >= self.next_look:
            self.next_look = now + _SECONDS_BETWEEN_LOOKS
            self._time_used = _share_of_time((now - self._start) / self._limits.seconds)
            self._memory_used = self._share_of_memory(self._growth())
        return self._time_used if self._time_used > self._memory_used else self._memory_used

    def past(self, share: float) -> bool:
        """The caller gives something up if this is true."""
        if self.used() < share:
            return False
        self.shortage = "time" if self._time_used > self._memory_used else "memory"
        return True

    def check(self) -> None:
        if monotonic() >= self.next_look and self.past(LAST_SEARCH):
            self.next_look = 0
            raise Spent

    def reserve(self, size: int) -> None:
        """Refuses beforehand a step that would take this many bytes at one go."""
        if self._memory_used + self._share_of_memory(min(size, sys.maxsize)) > WIND_DOWN:
            self.shortage = "memory"
            raise Spent

    def _share_of_memory(self, size: int) -> float:
        return size / (self._limits.megabytes * MEGABYTE)
