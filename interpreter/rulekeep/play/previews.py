"""Works out the odds that a menu's options ask to have shown."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from time import monotonic

from rulekeep.chance.budget import Limits
from rulekeep.chance.distribution import Distribution
from rulekeep.play.knowledge.minds import CannotTell, minds_of
from rulekeep.play.session import Session
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.phrases import Capitalised, phrase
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
    If the odds cannot be told from what the seat has seen, `doubt` says why, and all is unresolved.
    """

    label: str
    type: Type
    odds: Distribution[Value]
    outcomes: Sequence[Value]
    doubt: str = ""

    @property
    def summary(self) -> str:
        """The chance of a yes, or a number's mean."""
        if self.doubt:
            return "?"
        if self.type is BOOL:
            return self.percent(True)
        mean = self.odds.mean_text(places=1)
        is_sure = self.odds.is_exact and len(self.odds.chances) == 1
        if not mean:
            return "?"
        return mean if is_sure else phrase("mean {number}", number=mean)

    def percent(self, value: Value) -> str:
        return self.odds.percent(self.odds.chance(value), places=1, trim=True)

    def title(self, value: Value) -> str:
        return Capitalised(text_of(value, self.type))


def forecasts(session: Session, only: str | None = None) -> list[list[Forecast]]:
    """Those of each option, or of the one with this id, by what the seat that is asked has seen.

    There is one budget for them all. The game and its dice are untouched.
    """
    if not (pause := session.pause):
        return []
    options = [option for option in pause.menu.options if only in (None, option.id)]
    owned = ((option.id, each) for option in pause.menu.options for each in option.previews)
    previews = {at: each for at, (id_, each) in enumerate(owned) if only in (None, id_)}
    if not previews:
        return [[] for _ in options]
    limits = Limits(seconds=_SECONDS, megabytes=_MEGABYTES)
    figures = minds_of(session).previews(session.seats.asked(pause), [*previews], limits)
    calls = [call for _, call in previews.values()]
    plain = [call for call, figure in zip(calls, figures, strict=True) if figure is None]
    solved = iter(_solved(session.machine, plain))
    told = [figure or next(solved) for figure in figures]
    seen: dict[Type, dict[Value, Fraction]] = defaultdict(dict)
    for call, odds in zip(calls, told, strict=True):
        if isinstance(odds, Distribution):
            seen[call.routine.result].update(odds.chances)
    outcomes = {type_: _outcomes(type_, list(values)) for type_, values in seen.items()}

    def forecast(preview: tuple[str, Deferred], odds: Distribution[Value] | CannotTell) -> Forecast:
        label, type_ = preview[0], preview[1].routine.result
        if isinstance(odds, CannotTell):
            return Forecast(label, type_, Distribution({}, Fraction(1), "time"), [], odds.reason)
        return Forecast(label, type_, odds, outcomes[type_])

    found = map(forecast, previews.values(), told)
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
                limits, allowed[at] = Limits(seconds=share, megabytes=_MEGABYTES), share
                policy = machine.program.preview_policies.get(calls[at].routine)
                found[at] = exact.odds_of_call(machine, calls[at], policy, limits)
    return found
