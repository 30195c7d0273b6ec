"""Turns the forecasts of a menu's options into rows of figures under shared headings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from rulekeep.play.previews import Forecast
from rulekeep.play.questions import Option

NO_CHANCE = "-"


@dataclass
class Row:
    """`subject` is the label of the preview whose outcomes are the row's headings, if any."""

    subject: str = ""
    details: list[str] = field(default_factory=list)
    figures: dict[str, str] = field(default_factory=dict)


def rows_of(option: Option, forecasts: Sequence[Forecast]) -> list[Row]:
    """A preview with several outcomes has its own row, with the details given just before it."""
    rows, used = [Row()], 0
    for forecast, (label, before) in zip(forecasts, option.previews, strict=False):
        if (forecast.outcomes and rows[-1].subject) or label in rows[-1].figures:
            rows.append(Row())
        row, odds = rows[-1], forecast.odds
        row.details += option.details[used:before]
        used = before
        if forecast.outcomes:
            row.subject = label
        else:
            row.figures[label] = forecast.summary
        for value in forecast.outcomes:
            is_possible = odds.chance(value) or odds.unresolved
            row.figures[forecast.title(value)] = (
                forecast.percent(value) if is_possible else NO_CHANCE
            )
    rows[-1].details += option.details[used:]
    return rows
