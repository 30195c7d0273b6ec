"""Odds as people read them: bar charts, and tables of a sweep."""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction

import click

from rulekeep.chance.distribution import Distribution
from rulekeep.chance.writing import percent, percents
from rulekeep.query.findings import Findings, Outcome, Quantity, in_order
from rulekeep.query.sweep import Setting
from rulekeep.runtime.outcomes import STOPPED
from rulekeep_dsl.diagnostics import aligned, printable
from rulekeep_dsl.typed.types import NOTHING, Type

Row = Sequence[str]

_BAR_CELLS = 24
_EIGHTHS = " ▏▎▍▌▋▊▉"
_LONGEST_FRACTION = 10**36
_MANY_ROWS = 40
_MANY_COLUMNS = 8
_RARE = Fraction(1, 20_000)
"""A chance below this is written as <0.01%."""
_QUANTILES = {"5%": Fraction(19, 20), "median": Fraction(1, 2), "95%": Fraction(1, 20)}


def is_short(*fractions: Fraction) -> bool:
    return all(fraction.denominator < _LONGEST_FRACTION for fraction in fractions)


def print_table(title: str, rows: Sequence[Row], left: Collection[int] = ()) -> None:
    """The first row is the heading. Columns are set to the right unless they are among `left`."""
    rows = [[printable(cell).replace("\n", " ") for cell in row] for row in rows]
    click.secho(printable(title), bold=True)
    for number, line in enumerate(aligned(rows, left)):
        click.secho(f"  {line}".rstrip(), dim=number == 0 or None)


def print_habits(habits: Sequence[str] | None, which: str = "", *, err: bool = False) -> None:
    """Says what has been learnt, if anything was practised. `which` tells it from other lessons."""
    if habits is None:
        return
    which = f" {which}" if which else ""
    if not habits:
        heading = f"No habit was found{which} that beats the game's own policy."
    else:
        heading = f"Habits learnt{which}, on top of the game's own policy:"
    for line in "", heading, *(f"  {habit}" for habit in habits):
        click.echo(printable(line), err=err)


def worth_showing(findings: Findings) -> list[Quantity]:
    """Leaves out the result of a rule that has none, if something is watched."""
    is_empty = findings.result.type is NOTHING and STOPPED not in findings.result.odds.chances
    return findings.watch if findings.watch and is_empty else findings.quantities


def commonest(chances: Mapping[Outcome, Fraction]) -> list[Outcome]:
    """The values in order, without the rare ones if there are many."""
    common = [value for value, chance in chances.items() if chance >= _RARE]
    return common if len(chances) > _MANY_ROWS and common else list(chances)


def note_hidden(count: int) -> None:
    if count:
        click.echo(f"  {count:,} rarer values are left out; --json and --csv give them all.")


def print_charts(findings: Findings) -> None:
    for number, quantity in enumerate(worth_showing(findings)):
        if number:
            click.echo()
        _print_chart(quantity)


def _print_chart(quantity: Quantity) -> None:
    odds, at_least = quantity.odds, quantity.at_least
    values = commonest(odds.chances)
    chances = [odds.chance(value) for value in values]
    columns = {"value": list(map(str, values)), "chance": list(map(odds.percent, chances))}
    if odds.is_sampled:
        columns["95% interval"] = [percents(odds.interval(chance)) for chance in chances]
    if at_least:
        heading = "at least" if odds.is_numeric else "or later"
        columns[heading] = [odds.percent(at_least[value]) for value in values]
    greatest = max(chances, default=Fraction(1))
    columns[""] = [_bar(chance / greatest) for chance in chances]
    if odds.is_exact and is_short(*chances):
        columns["exact"] = list(map(str, chances))
    left = {at for at, name in enumerate(columns) if name in ("", "exact")}
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    print_table(quantity.title, rows, left if odds.is_numeric else {0, *left})
    note_hidden(len(odds.chances) - len(values))
    if odds.is_numeric:
        click.echo(f"  mean {_mean_in_full(odds)}")
    if odds.is_exact and "exact" not in columns:
        click.echo("  The exact fractions are long; --json and --csv give them.")


def _mean_in_full(odds: Distribution[Outcome]) -> str:
    text, mean = odds.mean_text(), odds.mean
    if odds.is_exact and mean is not None and mean.denominator > 1 and is_short(mean):
        return f"{text} ({mean})"
    return text or "unknown, as what is unresolved could be any number"


def _bar(share: Fraction) -> str:
    cells, eighths = divmod(round(share * _BAR_CELLS * 8), 8)
    if (sys.stdout.encoding or "").lower().startswith("utf"):
        return ("█" * cells + _EIGHTHS[eighths]).rstrip()
    return "#" * cells


def print_sweep(swept: Sequence[tuple[Setting, Findings]]) -> None:
    """A table for each expression, with a row for each setting."""
    settings = [setting for setting, _ in swept]
    shown = max(len(worth_showing(findings)) for _, findings in swept)
    by_setting = (findings.quantities[-shown:] for _, findings in swept)
    for number, quantities in enumerate(zip(*by_setting, strict=True)):
        every = [quantity.odds for quantity in quantities]
        columns = [(path, [str(setting[path]) for setting in settings]) for path in settings[0]]
        columns += _sweep_columns(every, quantities[0].type)
        if any(odds.is_numeric for odds in every):
            columns.append(("mean", [odds.mean_text() or "?" for odds in every]))
        if any(odds.reason not in (None, "tolerance") for odds in every):
            columns.append(("unresolved", [percent(odds.unresolved) for odds in every]))
        if number:
            click.echo()
        rows = zip(*([name, *cells] for name, cells in columns), strict=True)
        print_table(quantities[0].title, list(rows))


def _sweep_columns(
    every: Sequence[Distribution[Outcome]], type_: Type
) -> Iterator[tuple[str, list[str]]]:
    totals: dict[Outcome, Fraction] = defaultdict(Fraction)
    for odds in every:
        for value, chance in odds.chances.items():
            totals[value] += chance
    if len(totals) > _MANY_COLUMNS and all(isinstance(value, int) for value in totals):
        for name, above in _QUANTILES.items():
            yield name, [_quantile(odds, above) for odds in every]
        return
    likeliest = sorted(totals, key=totals.__getitem__, reverse=True)
    for value in in_order({value: totals[value] for value in likeliest[:_MANY_COLUMNS]}, type_):
        yield str(value), [_chance_of(odds, [value]) for odds in every]
    if rest := likeliest[_MANY_COLUMNS:]:
        yield "others", [_chance_of(odds, rest) for odds in every]


def _chance_of(odds: Distribution[Outcome], values: Sequence[Outcome]) -> str:
    chance = sum(map(odds.chance, values), Fraction(0))
    text = odds.percent(chance)
    return f"{text} ({percents(odds.interval(chance))})" if odds.is_sampled else text


def _quantile(odds: Distribution[Outcome], above: Fraction) -> str:
    """The greatest value that is reached with more than this chance, if that is known."""
    for value, tail in reversed(odds.at_least.items()):
        if tail > above:
            is_known = tail - odds.chance(value) + odds.unresolved <= above
            return str(value) if is_known else "?"
    return "?"
