"""How much memory this process has taken, and room for the work that rules may make."""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from operator import sub
from threading import Lock

from rulekeep_dsl import limits

MEGABYTE = 2**20
_BYTES_PER_OBJECT = 120


class Growth:
    """The bytes taken since it was made."""

    def __init__(self) -> None:
        self._before = _gauges()

    def __call__(self) -> int:
        return int(max(map(sub, _gauges(), self._before)))


def _gauges() -> tuple[int, int]:
    """Two measures of the bytes in use, since each has a blind spot.

    Counting objects misses long numbers, and the process's peak misses memory that is used again.
    """
    by_count = sys.getallocatedblocks() * _BYTES_PER_OBJECT
    if sys.platform == "win32":
        return by_count, 0
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return by_count, peak if sys.platform == "darwin" else peak * 1024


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
