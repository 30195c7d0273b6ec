"""How much memory this process has taken, and a way to make many objects cheaply."""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from operator import sub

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
