"""How much memory this process has taken, and room for the work that rules may make."""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from operator import sub
from threading import Lock
from time import monotonic

from rulekeep_dsl import limits

MEGABYTE = 2**20
_BYTES_PER_OBJECT = 120
_SECONDS_BETWEEN_READINGS, _LONGEST_WAIT = 0.01, 0.1
_SHARE_OF_TIME = 0.02


class Growth:
    """The bytes taken since its first reading. Work too short to take many is never measured."""

    def __init__(self) -> None:
        self._next_reading = monotonic() + _SECONDS_BETWEEN_READINGS
        self._before: tuple[int, int] | None = None
        self._bytes = 0

    def __call__(self) -> int:
        if (now := monotonic()) >= self._next_reading:
            gauges = _, size = _gauges()
            wait = (monotonic() - now) / _SHARE_OF_TIME  # Counting many objects is slow.
            self._next_reading = now + min(max(wait, _SECONDS_BETWEEN_READINGS), _LONGEST_WAIT)
            self._before = self._before or gauges
            estimate = max(map(sub, gauges, self._before))
            self._bytes = min(estimate, size or estimate)
        return self._bytes


def _gauges() -> tuple[int, int]:
    """Two measures of the bytes in use, since each has a blind spot.

    Counting objects misses large ones, and the process's size misses memory that is used again.
    """
    by_count = sys.getallocatedblocks() * _BYTES_PER_OBJECT
    if sys.platform == "emscripten":  # A browser has no processes.
        return by_count, 0
    import psutil

    return by_count, psutil.Process().memory_info().rss


@contextmanager
def without_collecting() -> Iterator[None]:
    """For work that makes many objects and no garbage, which the collector would only rescan."""
    with ExitStack() as afterwards:
        if gc.isenabled():
            gc.disable()
            afterwards.callback(gc.enable)
        yield


class _DeepStack:
    """While any thread is inside it, Python's stack has room for the deepest calls allowed.

    The limit is put back afterwards, since it also guards the embedder's own recursion.
    """

    _FRAMES_PER_CALL = 8  # The solver's, which takes the most.
    _FRAMES = _FRAMES_PER_CALL * (limits.CALL_DEPTH + 1) * limits.CALLS_PER_LEVEL

    def __init__(self) -> None:
        self._lock = Lock()
        self._users = 0

    def __enter__(self) -> None:
        with self._lock:
            self._users += 1
            if self._users == 1:
                sys.setrecursionlimit(sys.getrecursionlimit() + self._FRAMES)

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if self._users == 0:
                sys.setrecursionlimit(sys.getrecursionlimit() - self._FRAMES)


DEEP_STACK = _DeepStack()
