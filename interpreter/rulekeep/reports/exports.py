"""Odds as programs read them: JSON and CSV."""

from __future__ import annotations

import csv
import io
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from math import inf, nextafter
from typing import Any, TypeVar

from rulekeep.chance.distribution import Distribution
from rulekeep.chance.intervals import Interval
from rulekeep.query.findings import Findings, Outcome
from rulekeep.query.sweep import Setting

Json = dict[str, Any]
T = TypeVar("T")
_FORMULA = re.compile(r"\s*[-=+@#']|[\t\r]")
"""How a cell starts that a spreadsheet would run, or take a character from."""
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_FIGURE = re.compile(rf"(?=.*\d)(?:[\W\det]|[ap]m?|{_MONTH})*+", re.IGNORECASE)
"""What a spreadsheet would turn into a date, a time or a number: 1/12, May 3, 1:30, 007."""
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")
"""One that a spreadsheet keeps every digit of."""


def exact(fraction: Fraction) -> str:
    """Writes a fraction in full. Python refuses to write very long numbers unless it is told to."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        return str(fraction)
    finally:
        sys.set_int_max_str_digits(limit)


def ends(interval: Interval) -> list[float | None]:
    """An interval in decimals that still hold it. An end that nothing bounds is none."""
    low, high = map(float, interval)
    low = low if low <= interval.low else nextafter(low, -inf)
    high = high if high >= interval.high else nextafter(high, inf)
    return [None if abs(end) == inf else end for end in (low, high)]


def by_expression(findings: Findings, items: Iterable[T]) -> Json:
    """The first item is for the result, and the others for what is watched."""
    result, *watched = items
    titles = (quantity.title for quantity in findings.watch)
    return {"result": result, "watch": dict(zip(titles, watched, strict=True))}


def findings_json(findings: Findings) -> Json:
    every = [quantity.odds for quantity in findings.quantities]

    def each(describe: Callable[[Distribution[Outcome], Outcome], Any]) -> Json:
        described = ({value: describe(odds, value) for value in odds.chances} for odds in every)
        return by_expression(findings, described)

    if tally := findings.tally:
        found = {"runs": findings.result.odds.runs, **each(Distribution.count)}
        found["intervals"] = each(lambda odds, value: odds.interval(odds.chance(value)))
        found |= {"runs_made": tally.runs, "engine": tally.engine, "replayed": tally.replays}
    else:
        found = each(lambda odds, value: exact(odds.chance(value)))
        found |= {"unresolved": exact(findings.unresolved), "reason": findings.result.odds.reason}
    means = (None if odds.mean is None else exact(odds.mean) for odds in every)
    found["mean"] = by_expression(findings, means)
    if not findings.result.odds.is_exact:
        bounds = (ends(odds.mean_interval) if odds.is_numeric else None for odds in every)
        found["mean_interval"] = by_expression(findings, bounds)
    found |= {} if findings.habits is None else {"habits": findings.habits}
    return found | {"seconds": findings.seconds}


def findings_rows(findings: Findings) -> Iterator[Json]:
    for quantity in findings.quantities:
        odds, at_least = quantity.odds, quantity.at_least
        for value, chance in odds.chances.items():
            row: Json = {"expression": quantity.title, "value": value, "chance": chance}
            row["at_least"] = at_least.get(value)
            if odds.is_sampled:
                counts = {"count": odds.count(value), "runs": odds.runs}
                yield row | counts | odds.interval(chance)._asdict()
            else:
                fraction = exact(chance) if odds.is_exact else None
                yield row | {"exact": fraction, "unresolved": odds.unresolved}


def json_text(swept: Sequence[tuple[Setting, T]], describe: Callable[[T], Json]) -> str:
    if not swept[0][0]:
        return json.dumps(describe(swept[0][1]))
    return json.dumps({"sweep": [{"set": setting, **describe(found)} for setting, found in swept]})


def csv_text(swept: Iterable[tuple[Setting, T]], rows: Callable[[T], Iterable[Json]]) -> str:
    """One row for each value. Each swept path is a column of its own, in front."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for setting, found in swept:
        for row in rows(found):
            if not text.tell():
                writer.writerow(map(_cell, (*setting, *row)))
            writer.writerow(map(_cell, (*setting.values(), *row.values())))
    return text.getvalue()


def _cell(value: object) -> str:
    """A chance is a decimal, which is whole only if it is. Text is marked where it needs to be."""
    match value:
        case None:
            return ""
        case float():
            return str(value)
        case Fraction():
            near = float(value)
            if value.denominator > 1 and near.is_integer():
                near = nextafter(near, inf if value > near else -inf)
            return str(near)
    text = str(value)
    is_at_risk = _FORMULA.match(text) or _FIGURE.fullmatch(text)
    return f"'{text}" if is_at_risk and not _WHOLE_NUMBER.fullmatch(text) else text
