"""Shares batches of work among this machine's cores, or among a Dask cluster's workers."""

from __future__ import annotations

import os
import signal
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from rulekeep.loading import Misuse

Result = TypeVar("Result")

_CONNECT_SECONDS = 10


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def share_out(
    task: Callable[[range], Result], batches: Iterator[range], jobs: int | None, cluster: str | None
) -> Generator[Result, None, None]:
    """Yields the task's result for each batch, as they finish. A batch is taken only when a worker
    is about to need it, so the results so far can decide its size. The task must pickle."""
    with _processes(jobs) if cluster is None else _cluster(cluster) as (executor, workers):
        waiting: set[Future[Result]] = set()
        while True:
            wanted = islice(batches, 2 * workers - len(waiting))
            waiting.update(executor.submit(task, batch) for batch in wanted)
            if not waiting:
                return
            done, waiting = wait(waiting, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)


@contextmanager
def _processes(jobs: int | None) -> Iterator[tuple[Executor, int]]:
    workers = jobs or cores()
    # Ctrl-C is for this process alone, which then reports what it has.
    ignore = signal.SIGINT, signal.SIG_IGN
    pool = ProcessPoolExecutor(workers, initializer=signal.signal, initargs=ignore)
    try:
        yield pool, workers
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError:
        raise Misuse("--cluster needs Rulekeep's `cluster` extra, which installs Dask") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Misuse(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        if not (threads := sum(client.nthreads().values())):
            raise Misuse(f"the Dask scheduler at {address} has no workers")
        yield client.get_executor(pure=False), threads
