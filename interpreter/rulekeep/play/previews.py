"""Works out the odds that a menu's options ask to have shown."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from time import monotonic

from rulekeep.chance.distribution import Distribution
from rulekeep.runtime.events import Option
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.values import Deferred, text_of
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import BOOL, INT, Enumeration, Type

_SECONDS = 3
_LEAST_SECONDS = 0.05
_MEGABYTES = 256
_FEW_OUTCOMES = 5


@dataclass(frozen=True)
class Forecast:
    """The odds of one preview, by value of `type`.

    `outcomes` are the values that are worth a figure each. With none, `summary` says it better.
    """

    label: str
    type: Type
    odds: Distribution[Value]
    outcomes: Sequence[Value]

    @property
    def summary(self) -> str:
        """The chance of a yes, or a number's mean."""
        if self.type is BOOL:
            return self.percent(True)
        mean = self.odds.mean_text(places=1)
        is_sure = self.odds.is_exact and len(self.odds.chances) == 1
        if not mean:
            return "?"
        return mean if is_sure else f"mean {mean}"

    def percent(self, value: Value) -> str:
        return self.odds.percent(self.odds.chance(value), places=1, trim=True)

    def title(self, value: Value) -> str:
        words = text_of(value, self.type)
        return words[:1].upper() + words[1:]


def forecasts(machine: Machine, options: Sequence[Option]) -> list[list[Forecast]]:
    """Those of each option, within one budget for them all. The game and its dice are untouched."""
    previews = [preview for option in options for preview in option.previews]
    solved = _solved(machine, [call for _, call in previews]) if previews else []
    seen: dict[Type, dict[Value, Fraction]] = defaultdict(dict)
    for (_, call), odds in zip(previews, solved, strict=True):
        seen[call.routine.result].update(odds.chances)
    outcomes = {type_: _outcomes(type_, list(values)) for type_, values in seen.items()}
    found = (
        Forecast(label, call.routine.result, odds, outcomes[call.routine.result])
        for (label, call), odds in zip(previews, solved, strict=True)
    )
    return [list(islice(found, len(option.previews))) for option in options]


def _outcomes(type_: Type, seen: list[Value]) -> Sequence[Value]:
    """They are the same for every option, so that a menu's figures line up."""
    if isinstance(type_, Enumeration) and len(type_.members) <= _FEW_OUTCOMES:
        return range(len(type_.members))
    if type_ is BOOL or (type_ is INT and not 1 < len(seen) <= _FEW_OUTCOMES):
        return []
    return sorted(seen) if all(isinstance(value, int) for value in seen) else seen


def _solved(machine: Machine, calls: Sequence[Deferred]) -> list[Distribution[Value]]:
    """Each has a share of the time, and those that need more then share what the rest have left."""
    from rulekeep import exact

    found: list[Distribution[Value]] = [Distribution({}, Fraction(1), "time")] * len(calls)
    allowed = [0.0] * len(calls)
    deadline = monotonic() + _SECONDS
    for _ in range(2):
        waiting = [at for at, so_far in enumerate(found) if so_far.reason == "time"]
        for done, at in enumerate(waiting):
            left = deadline - monotonic()
            share = min(left, max(left / (len(waiting) - done), _LEAST_SECONDS))
            if share > 2 * allowed[at]:
                limits, allowed[at] = exact.Limits(seconds=share, megabytes=_MEGABYTES), share
                policy = machine.program.preview_policies.get(calls[at].routine)
                found[at] = exact.odds_of_call(machine, calls[at], policy, limits)
    return found
