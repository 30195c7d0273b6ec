"""Passages, questions and odds as JSON. Every figure that a page shows is written here."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from heapq import nlargest
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from rulekeep.chance.writing import percent
from rulekeep.play.game import Passage
from rulekeep.play.listener import DieWanted
from rulekeep.play.previews import Forecast
from rulekeep.play.questions import Question
from rulekeep.runtime.events import Event, Rolled, Table
from rulekeep.runtime.values import face_called
from rulekeep_dsl.typed.types import BOOL

if TYPE_CHECKING:
    from rulekeep.query.findings import Findings

Json: TypeAlias = dict[str, Any]

_MOST_OUTCOMES = 1000
_MOST_ROWS = 300
_MOST_FACES = 20
_LONGEST_FRACTION = 10**12


class Turn(NamedTuple):
    """The names of the one whose turn it is, and of the one who is asked. Either may be empty."""

    spotlight: str = ""
    answerer: str = ""


def events(shown: Iterable[Event]) -> list[Json]:
    return list(map(_event, shown))


def _event(event: Event) -> Json:
    if isinstance(event, Rolled):
        return event.as_json() | {"symbols": list(map(face_called, event.symbols))}
    return event.as_json()


def passage(told: Passage, turn: Turn, reasons: Mapping[int, list[str]], roster: set[str]) -> Json:
    """`reasons` has the keys of the rules behind each event, by its `id`.

    `roster` has the names of those who are kept in view.
    """
    shown = [
        _event(event)
        | {"spotlight": event.spotlight, "why": reasons.get(id(event), [])}
        | ({"repeatsRoster": True} if _lists_only(event, roster) else {})
        for event in told.events
    ]
    if told.label is None:  # An answer that was not shown says nothing of who gave it.
        turn = Turn(turn.spotlight)
    return told._asdict() | turn._asdict() | {"events": shown}


def _lists_only(event: Event, names: set[str]) -> bool:
    rows = event.rows if isinstance(event, Table) else ()
    return len(rows) > 1 and all(row and row[0] in names for row in rows)


def die(wanted: DieWanted) -> Json:
    """With too many faces for a button each, one is typed."""
    faces = wanted.faces if wanted.sides <= _MOST_FACES else {}
    return {"prompt": wanted.request, "faces": list(faces.items())}


def question(asked: Question) -> Json:
    shown = [{"type": event.type, "text": event.text, **event.data} for event in asked.events]
    # As text, since a script's numbers are not exact beyond 2**53.
    numbers = [[str(end) for end in span if end is not None] for span in asked.numbers]
    suggested = [option.id for option in asked.taken_by(asked.default or "")]
    own = {"events": shown, "numbers": numbers, "suggested": suggested}
    return vars(asked) | own | {"options": list(map(vars, asked.options))}


def forecast(found: Forecast) -> Json:
    """The outcomes that have a figure each; or else one figure, and the shares to draw by it."""
    odds = found.odds
    if found.doubt:
        return {"doubt": found.doubt}
    if found.outcomes:
        outcomes = [
            {
                "label": found.title(value),
                "share": float(odds.chance(value)),
                "figure": found.percent(value),
                "isPossible": found.percent(value) != "0%",
            }
            for value in found.outcomes[:_MOST_OUTCOMES]
        ]
        return {"outcomes": outcomes}
    if found.type is BOOL:
        return {"figure": found.summary, "chance": float(odds.chance(True))}
    shares = [float(odds.chance(value)) for value in sorted(odds.chances)[:_MOST_OUTCOMES]]
    return {"figure": found.summary, "shares": shares}


def odds(findings: Findings) -> Json:
    """The likeliest results, in their own order."""
    found = findings.result.odds
    shares = {id_: float(chance) for id_, chance in found.chances.items()}
    likeliest = set(nlargest(_MOST_ROWS, shares, key=shares.__getitem__))
    left_out = sum(share for id_, share in shares.items() if id_ not in likeliest)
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
        for id_, chance in found.chances.items()
        if id_ in likeliest
    ]
    return {
        "rows": rows,
        "leftOut": len(found.chances) - len(rows),
        "leftOutChance": percent(Fraction(left_out), trim=True),
        "reason": found.reason,
        "mean": found.mean_text(),
        "unresolved": percent(found.unresolved, trim=True) if found.unresolved else "",
    }
