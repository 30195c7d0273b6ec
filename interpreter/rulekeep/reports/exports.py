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

import click

from rulekeep.hosts.cli.output import emit
from rulekeep.query.findings import Findings, Spread
from rulekeep.query.sweep import Setting

Json = dict[str, Any]
_Item = TypeVar("_Item")
_FORMULA = re.compile(r"[=+@\t\r]|-(?![0-9.e/-]+$)")
"""How a cell starts that a spreadsheet would run."""


def exact(fraction: Fraction) -> str:
    """Python refuses to write very long numbers unless it is told to."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        return str(fraction)
    finally:
        sys.set_int_max_str_digits(limit)


def by_expression(findings: Findings, items: Iterable[_Item]) -> Json:
    """The first item is for the result, and the others for what is watched."""
    result, *watched = items
    titles = (spread.title for spread in findings.watch)
    return {"result": result, "watch": dict(zip(titles, watched, strict=True))}


def findings_json(findings: Findings) -> Json:
    def each(describe: Callable[[Spread, str], Any]) -> Json:
        described = (
            {value: describe(spread, value) for value in spread.chances}
            for spread in findings.spreads
        )
        return by_expression(findings, described)

    if findings.result.runs is None:
        found = each(lambda spread, value: exact(spread.chances[value]))
        found |= {"unresolved": exact(findings.unresolved), "reason": findings.reason}
    else:
        found = {"runs": findings.result.runs, **each(Spread.count)}
        found["intervals"] = each(Spread.interval)
    if tally := findings.tally:
        found |= {"runs_made": tally.runs, "engine": tally.engine, "replayed": tally.replays}
    means = (None if (mean := spread.mean) is None else exact(mean) for spread in findings.spreads)
    return found | {"mean": by_expression(findings, means), "seconds": findings.seconds}


def findings_rows(findings: Findings) -> Iterator[Json]:
    for spread in findings.spreads:
        at_least = spread.at_least
        for value, chance in spread.chances.items():
            row = {"expression": spread.title, "value": value, "chance": float(chance)}
            row["at_least"] = float(at_least[value]) if at_least else ""
            if spread.runs is None:
                yield row | {"exact": exact(chance), "unresolved": float(findings.unresolved)}
            else:
                counts = {"count": spread.count(value), "runs": spread.runs}
                yield row | counts | spread.interval(value)._asdict()


def print_json(swept: Sequence[tuple[Setting, Json]]) -> None:
    if swept[0][0]:
        listed = [
            {"set": {path: str(value) for path, value in setting.items()}, **found}
            for setting, found in swept
        ]
        click.echo(json.dumps({"sweep": listed}))
    else:
        click.echo(json.dumps(swept[0][1]))


def print_csv(swept: Iterable[tuple[Setting, Iterable[Json]]]) -> None:
    """One row for each value. Each swept path is a column of its own, in front."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for setting, rows in swept:
        for row in rows:
            if not text.tell():
                writer.writerow([*setting, *row])
            cells = map(str, (*setting.values(), *row.values()))
            writer.writerow(f"'{cell}" if _FORMULA.match(cell) else cell for cell in cells)
    emit(text.getvalue(), nl=False)
