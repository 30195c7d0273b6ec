"""Odds as people read them: bar charts, tables of a sweep, and before-and-after tables."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction

import click

from rulekeep.query.findings import Findings, Spread
from rulekeep.query.sweep import Setting
from rulekeep_dsl.diagnostics import padded, printable, width_of
from rulekeep_dsl.typed.types import NOTHING

Row = Sequence[str]

_BAR_CELLS = 24
_EIGHTHS = " ▏▎▍▌▋▊▉"
_LONGEST_FRACTION = 10**36
_MANY_ROWS = 40
_MANY_COLUMNS = 8
_RARE = Fraction(1, 20_000)
"""A chance below this rounds to 0.00%."""
_QUANTILES = {"5%": Fraction(19, 20), "median": Fraction(1, 2), "95%": Fraction(1, 20)}


def percent(chance: Fraction | float) -> str:
    """Only what is impossible shows as 0%, and only what is certain as 100%."""
    if 0 < chance < _RARE:
        return "<0.01%"
    return ">99.99%" if 0 < 1 - chance < _RARE else f"{float(chance):.2%}"


def is_short(*fractions: Fraction) -> bool:
    return all(fraction.denominator < _LONGEST_FRACTION for fraction in fractions)


def mean_of(spread: Spread) -> str:
    if (mean := spread.mean) is None:
        return ""
    text = f"{float(mean):,.4f}".rstrip("0").rstrip(".")
    return f"{text} ± {spread.mean_margin:,.4f}" if spread.runs else text


def print_table(title: str, rows: Sequence[Row], left: Collection[int] = ()) -> None:
    """The first row is the heading. Columns are set to the right unless they are among `left`."""
    rows = [[printable(cell).replace("\n", " ") for cell in row] for row in rows]
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    click.secho(printable(title), bold=True)
    for number, row in enumerate(rows):
        cells = (
            padded(cell, width, on_left=at not in left)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        click.secho(f"  {'  '.join(cells)}".rstrip(), dim=number == 0 or None)


def worth_showing(findings: Findings) -> list[Spread]:
    """A rule with no result is of interest only for what is watched."""
    return (
        findings.watch if findings.watch and findings.result.type is NOTHING else findings.spreads
    )


def commonest(chances: dict[str, Fraction]) -> list[str]:
    """The values in order, without the rare ones if there are many."""
    common = [value for value, chance in chances.items() if chance >= _RARE]
    return common if len(chances) > _MANY_ROWS and common else list(chances)


def note_hidden(count: int) -> None:
    if count:
        click.echo(f"  {count:,} rarer values are left out; --json and --csv give them all.")


def print_charts(findings: Findings) -> None:
    for number, spread in enumerate(worth_showing(findings)):
        if number:
            click.echo()
        _print_chart(spread, is_exact=not findings.unresolved and not spread.runs)


def _print_chart(spread: Spread, *, is_exact: bool) -> None:
    values, at_least = commonest(spread.chances), spread.at_least
    chances = [spread.chances[value] for value in values]
    columns = {"value": values, "chance": [percent(chance) for chance in chances]}
    if spread.runs:
        intervals = map(spread.interval, values)
        columns["95% interval"] = [f"{low:.2%} to {high:.2%}" for low, high in intervals]
    if at_least:
        heading = "or later" if spread.mean is None else "at least"
        columns[heading] = [percent(at_least[value]) for value in values]
    greatest = max(chances, default=Fraction(1))
    columns[""] = [_bar(chance / greatest) for chance in chances]
    if is_exact and is_short(*chances):
        columns["exact"] = [str(chance) for chance in chances]
    left = {at for at, name in enumerate(columns) if name in ("", "exact")}
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    print_table(spread.title, rows, left if spread.mean is not None else {0, *left})
    note_hidden(len(spread.chances) - len(values))
    if (mean := spread.mean) is not None:
        has_fraction = is_exact and mean.denominator > 1 and is_short(mean)
        click.echo(f"  mean {mean_of(spread)}" + (f" ({mean})" if has_fraction else ""))
    if is_exact and "exact" not in columns:
        click.echo("  The exact fractions are long; --json and --csv give them.")


def _bar(share: Fraction) -> str:
    cells, eighths = divmod(round(share * _BAR_CELLS * 8), 8)
    if (sys.stdout.encoding or "").lower().startswith("utf"):
        return ("█" * cells + _EIGHTHS[eighths]).rstrip()
    return "#" * cells


def print_sweep(swept: Sequence[tuple[Setting, Findings]]) -> None:
    """A table for each expression, with a row for each setting."""
    settings = [setting for setting, _ in swept]
    shown = (worth_showing(findings) for _, findings in swept)
    for number, spreads in enumerate(zip(*shown, strict=True)):
        columns = [(path, [str(setting[path]) for setting in settings]) for path in settings[0]]
        columns += _sweep_columns(spreads)
        if any(findings.reason not in (None, "tolerance") for _, findings in swept):
            columns.append(("unresolved", [percent(findings.unresolved) for _, findings in swept]))
        if number:
            click.echo()
        rows = zip(*([name, *cells] for name, cells in columns), strict=True)
        print_table(spreads[0].title, list(rows))


def _sweep_columns(spreads: Sequence[Spread]) -> Iterator[tuple[str, list[str]]]:
    totals: Counter[str] = Counter()
    for spread in spreads:
        totals.update(spread.chances)
    has_mean = any(spread.mean is not None for spread in spreads)
    if has_mean and len(totals) > _MANY_COLUMNS:
        for name, above in _QUANTILES.items():
            yield name, [_quantile(spread, above) for spread in spreads]
    else:
        likeliest = {value: Fraction(total) for value, total in totals.most_common(_MANY_COLUMNS)}
        for value in Spread.of("", spreads[0].type, likeliest).chances:
            yield value, [_chance_of(spread, value) for spread in spreads]
        if rest := totals.keys() - likeliest.keys():
            yield (
                "others",
                [
                    percent(sum(spread.chances.get(value, 0) for value in rest))
                    for spread in spreads
                ],
            )
    if has_mean:
        yield "mean", [mean_of(spread) for spread in spreads]


def _chance_of(spread: Spread, value: str) -> str:
    low, high = spread.interval(value)
    interval = f" ({low:.2%} to {high:.2%})" if spread.runs else ""
    return percent(spread.chances.get(value, 0)) + interval


def _quantile(spread: Spread, above: Fraction) -> str:
    """The greatest value that is reached with more than this chance."""
    return next((value for value, chance in spread.at_least.items() if chance > above), "")
