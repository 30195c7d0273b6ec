"""This machine's cores as workers."""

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
from contextlib import contextmanager, suppress
from multiprocessing import active_children, get_context
from multiprocessing.process import BaseProcess
from time import sleep
from traceback import format_exception_only
from typing import Any

_MOST_WINDOWS_WORKERS = 60
_SECONDS_BETWEEN_LOOKS = 0.2
_ENDS_BY_A_POOL = {-15: 2, -9: 1}
"""Python's pool sends SIGTERM. Loky's sends SIGKILL, but so may a system that is out of memory."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class WorkersLost(Exception):
    """The work cannot go on. What has been yielded so far is sound."""


class Processes:
    """No `jobs` means one for each core."""

    def __init__(self, jobs: int | None) -> None:
        self.count = jobs or cores()
        if sys.platform == "win32":
            self.count = min(self.count, _MOST_WINDOWS_WORKERS)
        self._waiting: set[Future[Any]] = set()
        self._pool = _pool(self.count)
        self._others = set(active_children())
        self._processes: set[BaseProcess] = set()

    def submit(self, task: Callable[[], Any]) -> None:
        try:
            with _ctrl_c_held():
                self._waiting.add(self._pool.submit(task))
                self._processes |= set(active_children()) - self._others
        except BrokenExecutor:
            raise self._death() from None
        except OSError as error:
            raise WorkersLost(f"a worker process cannot be started: {error.strerror}") from None

    def finished(self) -> list[Any]:
        """Waits for at least one task."""
        done, self._waiting = wait(self._waiting, return_when=FIRST_COMPLETED)
        for failure in filter(None, (future.exception() for future in done)):
            if isinstance(failure, BrokenExecutor):
                raise self._death()
            raise WorkersLost(f"a worker process failed: {cause_of(failure)}")
        return [future.result() for future in done]

    def close(self, *, waits: bool = False) -> None:
        """Ends any task that is under way, unless it `waits` for them."""
        for process in () if waits else self._processes:
            process.terminate()
        for future in self._waiting:
            future.cancel()
        self._pool.shutdown()

    def _death(self) -> WorkersLost:
        """The pool ends the rest once one has died, so any other end is the first."""
        self._pool.shutdown()
        ends = [process.exitcode for process in self._processes if process.exitcode]
        end = min(ends, key=lambda end: _ENDS_BY_A_POOL.get(end, 0), default=0)
        if end >= 0:
            return WorkersLost(f"a worker process ended with status {end}")
        return WorkersLost(f"a worker process was ended by signal {-end}: {signal.strsignal(-end)}")


def cause_of(failure: BaseException) -> str:
    return "".join(format_exception_only(failure)).strip()


def _pool(count: int) -> Executor:
    """Forked workers start at once. Where forking is unsafe, loky's start without running the
    caller's script again, as Python's own would.
    """
    if sys.platform == "linux" and threading.active_count() == 1:
        return ProcessPoolExecutor(count, get_context("fork"), _begin_work, (os.getpid(),))
    import loky

    pool: Executor = loky.ProcessPoolExecutor(
        count, initializer=_begin_work, initargs=(os.getpid(),)
    )
    return pool


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Python would drop one that came in the middle of a fork, so it waits until after."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin_work(parent: int) -> None:
    """Ctrl-C is for the parent, which reports what it has."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """A parent that is killed outright cannot tell its workers, so they look for themselves."""
    import psutil

    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            sleep(_SECONDS_BETWEEN_LOOKS)
    os._exit(1)
