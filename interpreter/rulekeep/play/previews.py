"""Works out the odds that a menu's options ask to have shown."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from time import monotonic
from typing import TYPE_CHECKING

from rulekeep.runtime.events import Option
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.values import Deferred
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import Type

if TYPE_CHECKING:
    from rulekeep.exact import Distribution

_SECONDS = 3
_LEAST_SECONDS = 0.05
_MEGABYTES = 256


@dataclass(frozen=True)
class Forecast:
    """`chances` is by value of `type`. With `unresolved` they sum to 1."""

    label: str
    type: Type
    chances: dict[Value, Fraction]
    unresolved: Fraction


def forecasts(machine: Machine, options: Sequence[Option]) -> list[list[Forecast]]:
    """Those of each option, within one budget for them all. The game and its dice are untouched."""
    calls = [call for option in options for _, call in option.previews]
    found = iter(_solved(machine, calls) if calls else ())
    return [
        [
            Forecast(label, call.routine.result, dict(odds.chances), odds.unresolved)
            for (label, call), odds in zip(option.previews, found, strict=False)
        ]
        for option in options
    ]


def _solved(machine: Machine, calls: Sequence[Deferred]) -> list[Distribution]:
    """Each has a share of the time, and those that need more then share what the rest have left."""
    from rulekeep import exact as odds

    found = [odds.Distribution({}, Fraction(1), "time")] * len(calls)
    allowed = [0.0] * len(calls)
    deadline = monotonic() + _SECONDS
    for _ in range(2):
        waiting = [at for at, so_far in enumerate(found) if so_far.reason == "time"]
        for done, at in enumerate(waiting):
            left = deadline - monotonic()
            share = min(left, max(left / (len(waiting) - done), _LEAST_SECONDS))
            if share > 2 * allowed[at]:
                limits, allowed[at] = odds.Limits(seconds=share, megabytes=_MEGABYTES), share
                policy = machine.program.preview_policies.get(calls[at].routine)
                found[at] = odds.odds_of_call(machine, calls[at], policy, limits)
    return found
