"""What bold code supposes of a run: that its numbers are narrow, and in Python its lists short."""

from __future__ import annotations

from collections.abc import Mapping, Sized
from typing import Any, NoReturn

from rulekeep.runtime.errors import Fault
from rulekeep.runtime.meter import Meter
from rulekeep_dsl import limits
from rulekeep_dsl.typed.tree import Value

NUMBER_BITS = 57
"""Of a narrow number. Six of them add up to less than the language's limit."""


def is_ordinary(value: Value) -> bool:
    """Whether bold code may read it. What its records hold is not looked at."""
    if isinstance(value, Mapping):
        return is_ordinary(tuple(value.items()))
    if isinstance(value, tuple):
        return len(value) < limits.SHORT and all(map(is_ordinary, value))
    return not isinstance(value, int) or abs(value) < 2**NUMBER_BITS


def give_up() -> NoReturn:
    raise Fault("this run is not an ordinary one")


class BoldMeter(Meter):
    """The meter of bold code. It never looks at memory, since that code pays for all it makes."""

    between_looks = limits.STEPS

    def __init__(self, namespace: dict[str, Any]) -> None:
        super().__init__(namespace)
        namespace["bounded"] = lambda number: number if is_ordinary(number) else give_up()

    def renew(self) -> None:
        """All that one run calls shares one budget, so it cannot pass the limit for a whole run."""

    def by_length(self, value: Sized) -> Sized:
        return super().by_length(value) if isinstance(value, str) else give_up()

    def copied(self, value: Sized) -> Sized:
        give_up()

    def by_parts(self, value: Value) -> Value:
        return value if is_ordinary(super().by_parts(value)) else give_up()
