"""Holds a run to its budgets. The counters are globals of generated code, which pays too."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sized
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NoReturn

from rulekeep.runtime import errors
from rulekeep.runtime.drafts import Drafting
from rulekeep.runtime.errors import Fault
from rulekeep.runtime.helpers import bounded, check_size
from rulekeep.runtime.memory import MEGABYTE, Growth
from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.typed.tree import Value

ITEMS_PER_STEP = 32
PRICE_OF_PARTS = 8
"""Making or going through a nested value costs this many times as much as one pass over a list."""

STEPS_BETWEEN_LOOKS = 500
_STEPS_BETWEEN_REVIEWS = 2_000
_cached = lru_cache(maxsize=1024)


def too_deep() -> NoReturn:
    raise Fault(errors.TOO_DEEP, Code.LIMIT)


class Meter:
    """`steps` are those left before the next question, `taken` those used before the last one, and
    `depth` is how many levels of calls are running. Once `steps` fall below `low`, it is time to
    `look` at the budgets.
    """

    between_looks = STEPS_BETWEEN_LOOKS

    def __init__(self, namespace: dict[str, Any]) -> None:
        self._first_low = limits.STEPS - self.between_looks
        self._counters = namespace
        calls = (self.by_length, self.by_parts, self.narrated, self.remembered, self.copied)
        limiting = (self.spend, self.look, self.review, too_deep, bounded)
        namespace |= {call.__name__: call for call in (*calls, *limiting)}
        namespace |= Drafting(self.copying).namespace | {"cached": _cached}
        self.reset()

    def reset(self) -> None:
        self._counters.update(steps=limits.STEPS, depth=0, taken=0)
        self._counters.update(next_review=_STEPS_BETWEEN_REVIEWS, low=self._first_low)
        self._kept: Growth | None = None
        self._held: Growth | None = None
        self._narration = self._all_narration = self._copies = self._long_work = 0

    @property
    def used(self) -> int:
        """The steps of the whole run so far, without narration's."""
        counters: dict[str, int] = self._counters
        return counters["taken"] + limits.STEPS - counters["steps"]

    def spend(self, steps: int) -> None:
        self._counters["steps"] -= steps
        self._long_work += steps
        if self._counters["steps"] < self._counters["low"]:
            self.look()

    def look(self) -> None:
        if (steps := self._counters["steps"]) < 0:
            is_long_work = self._long_work > limits.STEPS // 2
            raise Fault(errors.LONG_WORK if is_long_work else errors.OUT_OF_STEPS, Code.LIMIT)
        self._counters["low"] = max(0, steps - self.between_looks)
        self._check_held()

    def _check_held(self) -> None:
        self._held = self._held or Growth()
        if self._held() > limits.HELD_MEGABYTES * MEGABYTE:
            raise Fault(f"the rules hold more than {limits.HELD_MEGABYTES} MB", Code.LIMIT)

    # Questions

    def renew(self) -> None:
        self._counters["taken"] += limits.STEPS - self._counters["steps"]
        self._counters["steps"], self._counters["low"] = limits.STEPS, self._first_low
        self._all_narration += self._narration
        self._narration = self._copies = self._long_work = 0
        self._held = None

    def count_unattended_question(self) -> None:
        """Steps restart at each question, so a run that nobody watches needs a bound of its own."""
        self.renew()
        self._counters["taken"] += limits.STEPS_PER_QUESTION
        if self._all_narration > limits.UNATTENDED_STEPS:
            raise Fault(errors.TOO_MANY_QUESTIONS, Code.LIMIT)
        if self._counters["taken"] > self._counters["next_review"]:
            self.review()

    def review(self) -> None:
        """Looks, now and then, at what a run that nobody watches has used in all."""
        if (taken := self._counters["taken"]) > limits.UNATTENDED_STEPS:
            raise Fault(errors.TOO_MANY_QUESTIONS, Code.LIMIT)
        self._counters["next_review"] = min(taken + _STEPS_BETWEEN_REVIEWS, limits.UNATTENDED_STEPS)
        self._counters["low"] = self._first_low
        self._copies = self._long_work = 0
        self._check_kept()

    def _check_kept(self) -> None:
        self._kept = self._kept or Growth()
        if self._kept() > limits.KEPT_MEGABYTES * MEGABYTE:
            raise Fault(f"the rules kept more than {limits.KEPT_MEGABYTES} MB", Code.LIMIT)

    # Narration

    def spend_narrating(self, steps: int) -> None:
        self._narration += steps
        if self._narration > limits.STEPS:
            raise Fault(errors.TOO_MUCH_SHOWN, Code.LIMIT)

    def narrated(self, steps_before: int) -> None:
        """Moves the steps that some narration has just used to narration's own budget."""
        used = steps_before - self._counters["steps"]
        self._counters["steps"] = steps_before
        self._counters["low"] = min(self._counters["low"] + used, steps_before)
        self.spend_narrating(used)

    @contextmanager
    def narrating(self) -> Iterator[None]:
        before = self._counters["steps"]
        yield
        self.narrated(before)

    # Long values

    def by_length(self, value: Sized) -> Sized:
        check_size(len(value), is_text=isinstance(value, str))
        self.spend(len(value) // ITEMS_PER_STEP)
        return value

    def copying(self, length: int) -> None:
        """Changing a list or a map in its place costs no steps by length, but may copy it."""
        self._copies += length
        if self._copies > limits.COPIED_ITEMS:
            raise Fault(errors.TOO_MUCH_COPIED, Code.LIMIT)
        self._check_held()

    def copied(self, value: Sized) -> Sized:
        check_size(len(value))
        self.copying(len(value))
        return value

    def by_parts(self, value: Value) -> Value:
        """A nested value may be far larger than its length says."""
        size, waiting = 0, [value]
        while waiting:
            whole = waiting.pop()
            if isinstance(whole, tuple | dict | list):
                check_size(size := size + len(whole))
                waiting += whole.values() if isinstance(whole, dict) else whole
        if size > ITEMS_PER_STEP:
            self.spend(size // ITEMS_PER_STEP * PRICE_OF_PARTS)
        return value

    def remembered(self, function: Callable[..., Value]) -> Callable[..., tuple[Value, int]]:
        """Gives a result with the steps that it costs, which the caller pays each time."""

        @_cached
        def recall(*arguments: Value) -> tuple[Value, int]:
            before = self._counters["steps"]
            result = function(*arguments)
            price, self._counters["steps"] = before - self._counters["steps"], before
            return result, price

        return recall
