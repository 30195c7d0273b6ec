"""A Dask cluster as workers. Whatever goes wrong with it is noticed within a few seconds."""

from __future__ import annotations

import importlib.metadata
import logging
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any

from rulekeep.loading import Misuse
from rulekeep.simulate.workers import WorkersLost, cause_of
from rulekeep_dsl.version import VERSION

_PATIENCE = 5
"""The seconds that the scheduler may take to answer, or be without workers."""


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            message = "--cluster needs Rulekeep's `cluster` extra, which installs Dask"
            raise Misuse(message) from None
        for name in ("distributed", "distributed.client", "tornado"):  # They log tracebacks.
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._address = address
        self._done: SimpleQueue[Any] = SimpleQueue()
        self._waiting: set[Any] = set()
        try:
            self._client: Any = distributed.Client(address, timeout=_PATIENCE, set_as_default=False)
        except (OSError, ValueError) as error:
            raise Misuse(f"no Dask scheduler answers at {address}: {error}") from None
        try:
            if not (threads := self._threads()):
                raise Misuse(f"the Dask scheduler at {address} has no workers")
            self.count = threads
            self._check_versions()
        except BaseException:
            self.close()
            raise

    def submit(self, task: Callable[[], Any]) -> None:
        with self._connected():
            parcel = pickle.dumps(_Parcel(task))
            self._waiting.add(future := self._client.submit(pickle.loads, parcel, pure=False))
            future.add_done_callback(self._done.put)

    def finished(self) -> list[Any]:
        last_worked = monotonic()
        while True:
            with suppress(Empty):
                self._waiting.remove(future := self._done.get(timeout=1))
                return [self._result_of(future)]
            if self._threads():
                last_worked = monotonic()
            elif monotonic() - last_worked > _PATIENCE:
                raise WorkersLost(f"every worker of the Dask scheduler at {self._address} has gone")

    def close(self, *, waits: bool = False) -> None:
        """A cluster's workers outlive their client, so there is nothing that it `waits` for."""
        with suppress(Exception):
            self._client.close(timeout=1)

    def _result_of(self, future: Any) -> Any:
        with self._connected():
            if future.status != "error":
                return future.result(timeout=_PATIENCE)
            failure = future.exception(timeout=_PATIENCE)
        if isinstance(failure, ImportError):
            raise WorkersLost(f"a Dask worker lacks Rulekeep {VERSION}: {failure}")
        raise WorkersLost(f"a Dask worker failed: {cause_of(failure)}")

    def _threads(self) -> int:
        with self._connected():
            threads = self._client.sync(self._client.scheduler.ncores, callback_timeout=_PATIENCE)
            return int(sum(threads.values()))

    def _check_versions(self) -> None:
        with self._connected():
            found = self._client.run(importlib.metadata.version, "rulekeep", on_error="return")
        for worker, version in found.items():
            if version != VERSION:
                has = f"has Rulekeep {version}" if isinstance(version, str) else "lacks Rulekeep"
                raise WorkersLost(f"the Dask worker at {worker} {has}; install {VERSION} there")

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except (OSError, CancelledError, RuntimeError, AttributeError):
            raise self._no_scheduler() from None
        except Exception:
            if self._client.status == "running":
                raise
            raise self._no_scheduler() from None

    def _no_scheduler(self) -> WorkersLost:
        return WorkersLost(f"the Dask scheduler at {self._address} has stopped answering")


@dataclass
class _Parcel:
    """Unpickling it does the work, so the scheduler sees only bytes and needs no Rulekeep."""

    task: Callable[[], Any]

    def __reduce__(self) -> tuple[Any, ...]:
        return _work, (VERSION, self.task)


def _work(version: str, task: Callable[[], Any]) -> Any:
    """A worker may have joined since the versions were checked."""
    if version != VERSION:
        raise ImportError(f"it has {VERSION}")
    return task()
