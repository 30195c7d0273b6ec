"""Turns the forecasts of a menu's options into rows of figures under shared headings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from rulekeep.play.previews import Forecast
from rulekeep.runtime.events import Option
from rulekeep.runtime.values import text_of
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import Enumeration, Type

_FEW_OUTCOMES = 5
_NEGLIGIBLE = Fraction(1, 2000)
NO_CHANCE = "-"


@dataclass
class Row:
    """`subject` is the label of the preview whose outcomes are the row's headings, if any."""

    subject: str = ""
    details: list[str] = field(default_factory=list)
    figures: dict[str, str] = field(default_factory=dict)


def percent(chance: Fraction) -> str:
    """Only a certainty is 100%, and only an impossibility is 0%."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    text = f"{tenths // 10}.{tenths % 10}".removesuffix(".0")
    if 0 < chance < 1 and text in ("0", "100"):
        text = "<0.1" if text == "0" else ">99.9"
    return f"{text}%"


def rows_of(
    option: Option, own: Sequence[Forecast], all_forecasts: Sequence[Forecast]
) -> list[Row]:
    """A preview with several outcomes has its own row, with the details given just before it."""
    rows, used = [Row()], 0
    for forecast, before in zip(own, option.details_before, strict=False):
        outcomes = _outcomes(forecast.type, all_forecasts)
        if (outcomes and rows[-1].subject) or forecast.label in rows[-1].figures:
            rows.append(Row())
        row = rows[-1]
        row.details += option.details[used:before]
        used = before
        if outcomes:
            row.subject = forecast.label
            for value in outcomes:
                chance = forecast.chances.get(value)
                words = text_of(value, forecast.type)
                row.figures[words[:1].upper() + words[1:]] = (
                    percent(chance) if chance else NO_CHANCE
                )
        else:
            row.figures[forecast.label] = _summary(forecast)
        if forecast.unresolved > _NEGLIGIBLE:
            row.figures["Unresolved"] = percent(forecast.unresolved)
    rows[-1].details += option.details[used:]
    return rows


def _outcomes(type_: Type, all_forecasts: Sequence[Forecast]) -> list[Value]:
    """Those that get a heading each: none, if one figure says it better."""
    if type_ is types.BOOL:
        return []
    if isinstance(type_, Enumeration) and len(type_.members) <= _FEW_OUTCOMES:
        return list(range(len(type_.members)))
    seen = list(
        {
            value: None
            for forecast in all_forecasts
            if forecast.type == type_
            for value in forecast.chances
        }
    )
    if type_ is types.INT and not 1 < len(seen) <= _FEW_OUTCOMES:
        return []
    return sorted(seen) if all(isinstance(value, int) for value in seen) else seen


def _summary(forecast: Forecast) -> str:
    chances = forecast.chances
    if forecast.type is types.BOOL:
        return percent(chances.get(True, Fraction(0)))
    if len(chances) < 2:
        return "".join(map(str, chances)) or "?"
    mean = sum(value * chance for value, chance in chances.items()) / sum(chances.values())
    return f"mean {float(mean):.1f}"
