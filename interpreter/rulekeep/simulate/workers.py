"""Shares batches of work among workers, such as this machine's cores."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager
from itertools import islice
from multiprocessing import get_context
from typing import Any, Protocol, TypeVar

Result = TypeVar("Result")

_MOST_WINDOWS_WORKERS = 60


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class WorkersLost(Exception):
    """The work cannot go on. What has been yielded so far is sound."""


class Workers(Protocol):
    count: int

    def submit(self, task: Callable[[range], Any], batch: range) -> None: ...

    def finished(self) -> list[Any]:
        """Waits for at least one batch."""


def share_out(
    task: Callable[[range], Result], batches: Iterator[range], workers: Workers
) -> Iterator[Result]:
    """Yields the task's result for each batch, as they finish. The task must pickle.

    A batch is taken only when a worker is about to need it, so results can decide its size.
    """
    waiting = 0
    while True:
        for batch in islice(batches, 2 * workers.count - waiting):
            workers.submit(task, batch)
            waiting += 1
        if not waiting:
            return
        for result in workers.finished():
            waiting -= 1
            yield result


class Processes:
    """No `jobs` means one for each core."""

    def __init__(self, jobs: int | None) -> None:
        self.count = jobs or cores()
        if sys.platform == "win32":
            self.count = min(self.count, _MOST_WINDOWS_WORKERS)
        self._waiting: set[Future[Any]] = set()
        self._pool = _pool(self.count)

    def submit(self, task: Callable[[range], Any], batch: range) -> None:
        with _reporting_deaths():
            self._waiting.add(self._pool.submit(task, batch))

    def finished(self) -> list[Any]:
        done, self._waiting = wait(self._waiting, return_when=FIRST_COMPLETED)
        with _reporting_deaths():
            return [future.result() for future in done]

    def close(self) -> None:
        for future in self._waiting:
            future.cancel()
        self._pool.shutdown()


def _pool(count: int) -> Executor:
    """Forked workers start at once. Where forking is unsafe, loky's start without running the
    caller's script again, as Python's own would.
    """
    ignore = signal.SIGINT, signal.SIG_IGN  # Ctrl-C is for this process, which reports what it has.
    if sys.platform == "linux" and threading.active_count() == 1:
        return ProcessPoolExecutor(count, get_context("fork"), signal.signal, ignore)
    import loky

    pool: Executor = loky.ProcessPoolExecutor(count, initializer=signal.signal, initargs=ignore)
    return pool


@contextmanager
def _reporting_deaths() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        raise WorkersLost("a worker process was killed, perhaps for lack of memory") from None
    except OSError as error:
        raise WorkersLost(f"a worker process cannot be started: {error.strerror}") from None
