"""Odds as programs read them: JSON and CSV."""

from __future__ import annotations

import csv
import io
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, TypeVar

from rulekeep.chance.distribution import Distribution
from rulekeep.query.findings import Findings, Outcome
from rulekeep.query.sweep import Setting

Json = dict[str, Any]
_Item = TypeVar("_Item")
_FORMULA = re.compile(r"[=+@\t\r]|-(?![0-9.e/-]+$)")
"""How a cell starts that a spreadsheet would run."""


def exact(fraction: Fraction) -> str:
    """Writes a fraction in full. Python refuses to write very long numbers unless it is told to."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        return str(fraction)
    finally:
        sys.set_int_max_str_digits(limit)


def by_expression(findings: Findings, items: Iterable[_Item]) -> Json:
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
    return found | {"mean": by_expression(findings, means), "seconds": findings.seconds}


def findings_rows(findings: Findings) -> Iterator[Json]:
    for quantity in findings.quantities:
        odds, at_least = quantity.odds, quantity.at_least
        for value, chance in odds.chances.items():
            row: Json = {"expression": quantity.title, "value": value, "chance": float(chance)}
            row["at_least"] = float(at_least[value]) if at_least else ""
            if odds.is_sampled:
                counts = {"count": odds.count(value), "runs": odds.runs}
                yield row | counts | odds.interval(chance)._asdict()
            else:
                yield row | {"exact": exact(chance), "unresolved": float(odds.unresolved)}


def json_text(swept: Sequence[tuple[Setting, Json]]) -> str:
    if not swept[0][0]:
        return json.dumps(swept[0][1])
    listed = [
        {"set": {path: str(value) for path, value in setting.items()}, **found}
        for setting, found in swept
    ]
    return json.dumps({"sweep": listed})


def csv_text(swept: Iterable[tuple[Setting, Iterable[Json]]]) -> str:
    """One row for each value. Each swept path is a column of its own, in front."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for setting, rows in swept:
        for row in rows:
            if not text.tell():
                writer.writerow([*setting, *row])
            cells = map(str, (*setting.values(), *row.values()))
            writer.writerow(f"'{cell}" if _FORMULA.match(cell) else cell for cell in cells)
    return text.getvalue()
