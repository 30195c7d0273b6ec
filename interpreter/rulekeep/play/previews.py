"""Works out the odds that a menu's options ask to have shown."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from rulekeep.runtime.events import Option
from rulekeep.runtime.machine import Machine
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import Type


@dataclass(frozen=True)
class Forecast:
    """`chances` is by value of `type`. With `unresolved` they sum to 1."""

    label: str
    type: Type
    chances: dict[Value, Fraction]
    unresolved: Fraction


def forecasts(machine: Machine, option: Option) -> list[Forecast]:
    """It leaves the game and its dice as they were."""
    if not option.previews:
        return []
    from rulekeep.odds import odds_of_call  # Slow to import, and many menus have no previews.

    found = []
    for label, call in option.previews:
        odds = odds_of_call(machine, call)
        found.append(Forecast(label, call.routine.result, dict(odds.chances), odds.unresolved))
    return found
