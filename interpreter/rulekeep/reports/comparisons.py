"""What `diff` found, as tables for people and as JSON and CSV."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any

import click

from rulekeep.chance import writing
from rulekeep.chance.writing import signed_percent
from rulekeep.query.changes import ChanceChange, Change, Comparison, Shift, judge
from rulekeep.query.findings import Outcome
from rulekeep.reports import charts, exports
from rulekeep.reports.exports import Json, exact

_EXTREMES = {Fraction(-1): "all to none", Fraction(0): "none seen", Fraction(1): "none to all"}


def amount_text(change: Change, found: Comparison) -> str:
    """Writes a change, claiming no more than has been shown."""
    low, high = change.interval
    if found.runs:
        return _EXTREMES.get(change.amount) or signed_percent(change.amount)
    if not writing.is_settled(change.interval):
        return writing.percent_bounds(change.interval)
    if low <= 0 <= high:
        return writing.percent(max(-low, high))
    return signed_percent((low + high) / 2)


def interval_text(change: Change) -> str:
    return " to ".join(map(signed_percent, change.interval))


def event_text(change: ChanceChange) -> str:
    """What the chance is of, as in "`2d6` is at least 7"."""
    if change.value is None:
        return f"`{change.title}` has a value that was not found"
    if not change.is_tail:
        return f"`{change.title}` is {change.value}"
    if isinstance(change.value, int):
        return f"`{change.title}` is at least {change.value}"
    return f"`{change.title}` is {change.value} or later"


def print_comparison(found: Comparison, suffix: str) -> None:
    """A table for each expression. `suffix` goes after its title."""
    for shift in found.shifts[-len(charts.worth_showing(found.after)) :]:
        _print_table(shift, found, shift.after.title + suffix)
        old, new = shift.before.odds, shift.after.odds
        if old.is_numeric and new.is_numeric:
            means = [odds.mean_text() or "unknown" for odds in (old, new)]
            click.echo("  mean {} before, {} after".format(*means))
            if found.runs:
                click.echo(f"  mean change {shift.differences.mean_text()}")
        click.echo()


def _print_table(shift: Shift, found: Comparison, title: str) -> None:
    old, new = shift.before.odds, shift.after.odds
    values = charts.commonest({value: max(c.before, c.after) for value, c in shift.values.items()})
    listed = [shift.values[value] for value in values]
    columns = {
        "value": list(map(str, values)),
        "before": [old.percent(change.before) for change in listed],
        "after": [new.percent(change.after) for change in listed],
        "change": [amount_text(change, found) for change in listed],
    }
    if found.runs:
        columns["95% interval"] = list(map(interval_text, listed))
    elif found.is_exact and charts.is_short(*(change.amount for change in listed)):
        columns["exact change"] = [str(change.amount) for change in listed]
    is_numeric = any(isinstance(value, int) for value in values)
    if shift.tails:
        tails = map(shift.tails.get, values)
        heading = "at least" if is_numeric else "or later"
        columns[heading] = [amount_text(tail, found) if tail else "" for tail in tails]
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    charts.print_table(title, rows, [] if is_numeric else [0])
    charts.note_hidden(len(shift.values) - len(listed))


def comparison_json(found: Comparison, limit: Fraction | None, seed: int) -> Json:
    def each(describe: Callable[[Shift], Any]) -> Json:
        return exports.by_expression(found.after, map(describe, found.shifts))

    described: Json = {
        "method": "sampled" if found.runs else "exact",
        "before": exports.findings_json(found.before),
        "after": exports.findings_json(found.after),
        "change": each(lambda shift: _amounts(shift.values)),
        "at_least_change": each(lambda shift: _amounts(shift.tails)),
        "largest_change": exact(abs(found.changes[0].amount)),
        "exceeded": limit is not None and judge(found.changes, limit)[0].value,
    }
    if not found.is_exact:
        described["intervals"] = each(lambda shift: _intervals(shift.values))
        described["at_least_intervals"] = each(lambda shift: _intervals(shift.tails))
    return described | {"seed": seed} if found.runs else described


def _amounts(changes: Mapping[Outcome, Change]) -> dict[Outcome, str]:
    return {value: exact(change.amount) for value, change in changes.items() if change.amount}


def _intervals(changes: Mapping[Outcome, Change]) -> dict[Outcome, list[float | None]]:
    return {value: exports.ends(change.interval) for value, change in changes.items()}


def comparison_rows(found: Comparison) -> Iterator[Json]:
    for shift in found.shifts:
        for value, change in shift.values.items():
            low, high = (None, None) if found.is_exact else exports.ends(change.interval)
            tail = shift.tails.get(value)
            yield {
                "expression": change.title,
                "value": value,
                "before": change.before,
                "after": change.after,
                "change": change.amount,
                "exact": exact(change.amount) if found.is_exact else None,
                "low": low,
                "high": high,
                "at_least_change": tail.amount if tail else None,
            }
