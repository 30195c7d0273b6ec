"""Passages, questions and odds as JSON. Every figure that a page shows is written here."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, TypeAlias

from rulekeep.chance.writing import percent
from rulekeep.play.game import Passage
from rulekeep.play.previews import Forecast
from rulekeep.play.questions import Question
from rulekeep.runtime.events import Event
from rulekeep_dsl.typed.types import BOOL

if TYPE_CHECKING:
    from rulekeep.query.findings import Findings

Json: TypeAlias = dict[str, Any]

_MOST_OUTCOMES = 1000
_LONGEST_FRACTION = 10**12


def events(shown: Iterable[Event]) -> list[Json]:
    return [event.as_json() for event in shown]


def passage(told: Passage) -> Json:
    return told._asdict() | {"events": events(told.events)}


def question(asked: Question) -> Json:
    shown = [{"type": event.type, "text": event.text, **event.data} for event in asked.events]
    return asdict(asked) | {"events": shown, "numbers": list(map(str, asked.numbers))}


def forecast(found: Forecast) -> Json:
    """The outcomes that have a figure each; or else one figure, and the shares to draw by it."""
    odds = found.odds
    if found.outcomes:
        outcomes = [
            {
                "label": found.title(value),
                "share": float(odds.chance(value)),
                "figure": found.percent(value),
            }
            for value in found.outcomes[:_MOST_OUTCOMES]
        ]
        return {"outcomes": outcomes}
    if found.type is BOOL:
        return {"figure": found.summary, "chance": float(odds.chance(True))}
    shares = [float(odds.chance(value)) for value in sorted(odds.chances)[:_MOST_OUTCOMES]]
    return {"figure": found.summary, "shares": shares}


def odds(findings: Findings) -> Json:
    found = findings.result.odds
    rows = [
        {
            "label": str(id_),
            "share": float(chance),
            "chance": found.percent(chance, trim=True),
            "fraction": str(chance)
            if found.is_exact and chance.denominator < _LONGEST_FRACTION
            else "",
            "atLeast": found.percent(found.at_least[id_], trim=True) if found.is_numeric else "",
        }
        for id_, chance in list(found.chances.items())[:_MOST_OUTCOMES]
    ]
    return {
        "rows": rows,
        "leftOut": len(found.chances) - len(rows),
        "mean": found.mean_text(),
        "unresolved": percent(found.unresolved, trim=True) if found.unresolved else "",
    }
