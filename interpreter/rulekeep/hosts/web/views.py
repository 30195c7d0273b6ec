"""Questions, odds and reasons as plain data. Whatever a page shows of the rules is settled here."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeAlias

from rulekeep.runtime.events import Event, Menu, Option, Rolled
from rulekeep.runtime.values import text_of
from rulekeep_dsl.typed import types

if TYPE_CHECKING:
    from rulekeep.play.explaining import Reason
    from rulekeep.play.previews import Forecast
    from rulekeep.query.findings import Findings

Json: TypeAlias = dict[str, Any]

_FEW_OUTCOMES = 5
_MOST_OUTCOMES = 1000
_LONGEST_FRACTION = 10**12
_NEARLY_NEVER = 1e-12


def events(shown: Iterable[Event]) -> list[Json]:
    return [event.as_json() for event in shown]


def question(menu: Menu) -> Json:
    return {
        "prompt": menu.prompt,
        "about": menu.question.doc.text,
        "events": events(menu.events),
        "options": list(map(_option, menu.options)),
        "default": menu.default,
        "isNumeric": types.present(menu.question.result) is types.INT,
        "numbers": [str(numbers) for numbers in menu.numbers],
        "longestText": menu.longest_text,
    }


def _option(option: Option) -> Json:
    return {
        "id": option.id,
        "label": option.label,
        "details": option.details,
        "cautions": option.cautions,
        "refusal": option.refusal,
        "isHopeless": option.is_hopeless,
        "previews": [
            {"label": label, "detailsBefore": before}
            for (label, _), before in zip(option.previews, option.details_before, strict=True)
        ],
    }


def forecast(found: Forecast) -> Json:
    """One chance for a bool, a mean for a number with many outcomes, and otherwise each chance."""
    shown: Json = {"unresolved": _share(found.unresolved)}
    chances = found.chances
    if found.type is types.BOOL:
        return shown | {"chance": _share(chances.get(True, Fraction(0)))}
    if isinstance(found.type, types.Enumeration):  # Each keeps its place, and so its colour.
        values: Sequence[Any] = range(len(found.type.members))
    else:
        values = sorted(chances) if found.type is types.INT else list(chances)
    if found.type is types.INT and chances and not 1 < len(chances) <= _FEW_OUTCOMES:
        shown["mean"] = _decimal(_mean(chances), places=1)
    shown["outcomes"] = [
        {"label": text_of(value, found.type), "share": _share(chances.get(value, Fraction(0)))}
        for value in values[:_MOST_OUTCOMES]
    ]
    return shown


def odds(findings: Findings) -> Json:
    found = findings.result.odds
    at_least = found.at_least if found.is_numeric else {}
    rows = [
        {
            "label": str(id_),
            "share": _share(chance),
            "fraction": str(chance) if chance.denominator < _LONGEST_FRACTION else "",
            "atLeast": _share(at_least[id_]) if at_least else None,
        }
        for id_, chance in list(found.chances.items())[:_MOST_OUTCOMES]
    ]
    return {
        "rows": rows,
        "leftOut": len(found.chances) - len(rows),
        "mean": found.mean_text() or None,
        "unresolved": _share(findings.unresolved),
    }


def reason(found: Reason, shown: Sequence[Event]) -> Json:
    doc, line = found
    rolls = [event for event in shown if isinstance(event, Rolled)]
    return {
        "example": str((rolls or shown)[0]).partition("\n")[0] if shown else "",
        "clauses": doc.clauses,
        "text": doc.text,
        "ruling": doc.ruling,
        "place": f"{line.source.path}, line {line.line}",
    }


def _share(chance: Fraction) -> float:
    """It is 0 only for what cannot happen, and 1 only for what must."""
    is_open = 0 < chance < 1
    return min(max(float(chance), _NEARLY_NEVER), 1 - _NEARLY_NEVER) if is_open else int(chance)


def _mean(chances: Mapping[Any, Fraction]) -> Fraction:
    total = sum((value * chance for value, chance in chances.items()), Fraction(0))
    return total / sum(chances.values())


def _decimal(number: Fraction, places: int) -> str:
    return f"{float(number):,.{places}f}".rstrip("0").rstrip(".")
