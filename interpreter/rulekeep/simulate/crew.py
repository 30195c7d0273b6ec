"""Workers that each keep a copy of one thing, and do tasks with it until none is left."""

from __future__ import annotations

import threading
import uuid
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from time import perf_counter
from typing import Any, Generic, TypeVar

from rulekeep.loading import Misuse
from rulekeep.runtime.errors import Fault, RuleError, Unsupported
from rulekeep.simulate.cluster import Cluster
from rulekeep.simulate.workers import Processes, WorkersLost, cores
from rulekeep_dsl.diagnostics import InvalidInput

Bench = TypeVar("Bench")
Result = TypeVar("Result")

ALONE_SECONDS = 0.25
"""Less work than this is not worth starting processes for."""
_MOST_LOSSES = 3
"""In a row, with no task done between them."""

_worker = threading.local()
"""Each worker keeps its last bench, so that it compiles once and not for each task."""


class Crew(Generic[Bench]):
    """A task's result must depend on the task alone, so that it can be done anywhere, or again.

    `afresh` must pickle, and make what does as `bench` does. No `jobs` means every core.
    """

    def __init__(
        self, bench: Bench, afresh: Callable[[], Bench], jobs: int | None, cluster: str | None
    ) -> None:
        self._bench, self._afresh, self._jobs, self._cluster = bench, afresh, jobs, cluster
        self._token = uuid.uuid4().hex
        self._seconds = 0.0
        self._workers = None if cluster is None else self._hire()

    def each(self, tasks: Sequence[Callable[[Bench], Result]]) -> Iterator[tuple[int, Result]]:
        """Yields each task's place and its result, as they finish. The tasks must pickle."""
        left = dict(enumerate(tasks))
        while left and self._stays_here(len(left)):
            place, start = next(iter(left)), perf_counter()
            result = left.pop(place)(self._bench)
            self._seconds += perf_counter() - start
            yield place, result
        losses = 0
        while left:
            try:
                for place, done in self.share(iter([*left.items()])):
                    del left[place]
                    losses = 0
                    yield place, done
            except WorkersLost as loss:
                losses += 1
                self._replace_workers(loss, losses)

    def all(self, tasks: Sequence[Callable[[Bench], Result]]) -> list[Result]:
        """The results, in the order of the tasks."""
        results = dict(self.each(tasks))
        return [results[place] for place in range(len(tasks))]

    def share(
        self, tasks: Iterator[tuple[int, Callable[[Bench], Result]]]
    ) -> Iterator[tuple[int, Result]]:
        """Has the workers do these numbered tasks. If one is lost, none is done again.

        A task is taken only when a worker is about to need it, so results can decide its size.
        """
        workers = self._workers = self._workers or self._hire()
        waiting = 0
        while True:
            for place, task in islice(tasks, 2 * workers.count - waiting):
                workers.submit(partial(_do, self._token, self._afresh, place, task))
                waiting += 1
            if not waiting:
                return
            for done in workers.finished():
                if isinstance(done, Exception):
                    raise done
                waiting -= 1
                yield done

    def close(self, *, waits: bool = False) -> None:
        """Ends any task that is under way, unless it `waits` for them."""
        workers, self._workers = self._workers, None
        if workers:
            workers.close(waits=waits)

    def _stays_here(self, tasks: int) -> bool:
        if self._cluster is not None:
            return False
        is_little = not self._jobs and self._seconds < ALONE_SECONDS
        return (self._jobs or cores()) == 1 or tasks == 1 or is_little

    def _hire(self) -> Processes | Cluster:
        _worker.last = self._token, self._bench  # A forked process starts with it.
        return Processes(self._jobs) if self._cluster is None else Cluster(self._cluster)

    def _replace_workers(self, loss: WorkersLost, losses: int) -> None:
        self.close()
        if losses >= _MOST_LOSSES:
            raise loss
        try:
            self._workers = self._hire()
        except Misuse:
            raise loss from None


def _do(
    token: str, afresh: Callable[[], Any], place: int, task: Callable[[Any], Any]
) -> tuple[int, Any] | Exception:
    try:
        if getattr(_worker, "last", ("",))[0] != token:
            _worker.last = token, afresh()
        return place, task(_worker.last[1])
    except (RuleError, Fault, Misuse, Unsupported, InvalidInput) as error:
        return error  # Raised, it would be logged with a Python traceback by the worker.
