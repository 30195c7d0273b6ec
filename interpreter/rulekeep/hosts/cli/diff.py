"""`rulekeep diff`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

import click

from rulekeep.chance.writing import percent, signed_percent
from rulekeep.exact import Limits
from rulekeep.hosts.cli import measuring, options
from rulekeep.hosts.cli.output import emit
from rulekeep.query.comparison import Comparison, changes, compare, without_and_with
from rulekeep.query.findings import Findings, Quantity
from rulekeep.query.query import Query
from rulekeep.query.sweep import Setting, sweep, two_sides, written
from rulekeep.reports import charts, exports
from rulekeep.reports.exports import Json, exact
from rulekeep_dsl.diagnostics import printable


@click.command("diff", context_settings=options.EXPRESSION_SETTINGS)
@options.query
@options.watched
@measuring.csv_option
@click.option("--with", "mods", metavar="MOD", multiple=True, help="The mod to try. Repeats.")
@click.option(
    "--max-change",
    type=measuring.chance,
    metavar="CHANCE",
    help="Fail if any chance moves by more than this, as in 5% or 0.05.",
)
@click.option(
    "--method",
    type=click.Choice(["auto", "exact", "sampled"]),
    default="auto",
    show_default=True,
    help="auto samples only if the odds cannot be solved.",
)
@measuring.solving_options
@measuring.sampling_options
@click.option(
    "--seed", default=1, show_default=True, metavar="N", help="The dice, if it has to sample."
)
def command(
    as_json: bool,
    as_csv: bool,
    mods: Sequence[str],
    max_change: Fraction | None,
    method: str,
    tolerance: Fraction,
    max_seconds: int,
    max_megabytes: int,
    runs: int,
    seed: int,
    jobs: int | None,
    cluster: str | None,
    engine: str,
    **asked: Any,
) -> None:
    """Show what a mod, or another value, does to the odds of EXPR.

    Without --with, it compares the two values of --set PATH=FIRST,SECOND.
    """
    measuring.refuse_both(as_json, as_csv)
    sampling = measuring.Sampling(runs, seed, jobs, cluster, engine)

    def sample(query: Query) -> Findings:
        findings = sampling(query)
        if sampling.interrupted:
            raise click.Abort
        return findings

    limits = None if method == "sampled" else Limits(tolerance, max_seconds, max_megabytes)
    swept = [
        (setting, compare(pair, limits, None if method == "exact" else sample))
        for setting, pair in _pairs(options.make_query(**asked), mods)
    ]
    if as_json:
        emit(exports.json_text([(at, _json(found, max_change, seed)) for at, found in swept]))
    elif as_csv:
        emit(exports.csv_text((at, _rows(found)) for at, found in swept), nl=False)
    else:
        for number, (setting, comparison) in enumerate(swept):
            if number:
                click.echo()
            _print(setting, comparison, seed)
    failures = [_fails(setting, comparison, tolerance, max_change) for setting, comparison in swept]
    if any(failures):
        raise SystemExit(1)


def _pairs(query: Query, mods: Sequence[str]) -> list[tuple[Setting, Sequence[Query]]]:
    if mods:
        plain, modded = without_and_with(query, mods)
        return [(at, (replace(each, files=plain.files), each)) for at, each in sweep(modded)]
    if sides := two_sides(query):
        return [({}, sides)]
    raise click.UsageError("name a mod with --with, or two values with --set PATH=FIRST,SECOND")


def _fails(
    setting: Setting, found: Comparison, tolerance: Fraction, limit: Fraction | None
) -> bool:
    if any(measuring.missed(setting, side, tolerance) for side in (found.before, found.after)):
        return True
    if limit is None or (change := found.largest) is None:
        return False
    where = f"with {', '.join(written(setting))}, " if setting else ""
    moved = f"{where}the chance that `{change.title}` is {change.value} moves by "
    moved += signed_percent(change.amount)
    if found.exceeds(limit):
        click.echo(printable(f"error: {moved}, which is more than {percent(limit)}"), err=True)
    low, high = change.interval
    if found.is_sampled and change.amount and (low < limit < high or low < -limit < high):
        click.echo("warning: the limit is within the sampling error; raise --runs", err=True)
    return found.exceeds(limit)


def _print(setting: Setting, found: Comparison, seed: int) -> None:
    left = max(found.before.unresolved, found.after.unresolved)
    shown = charts.worth_showing(found.after)
    for before, after in found.pairs[-len(shown) :]:
        title = f"{after.title} with {', '.join(written(setting))}" if setting else after.title
        _print_changes(title, before, after, is_exact=not left and not found.is_sampled)
        click.echo()
    if found.is_sampled:
        click.echo(f"Sampled: {found.after.result.odds.runs:,} runs of each, with seed {seed}.")
    else:
        click.echo(f"Solved, with {measuring.chance_left(left)} unresolved." if left else "Exact.")


def _print_changes(title: str, before: Quantity, after: Quantity, *, is_exact: bool) -> None:
    every = {change.value: change for change in changes(before, after)}
    values = charts.commonest(
        {value: max(change.before, change.after) for value, change in every.items()}
    )
    listed = [every[value] for value in values]
    columns = {
        "value": list(map(str, values)),
        "before": [percent(change.before) for change in listed],
        "after": [percent(change.after) for change in listed],
        "change": [signed_percent(change.amount) for change in listed],
    }
    if after.odds.runs:
        columns["95% interval"] = [
            "{:+.2%} to {:+.2%}".format(*change.interval) for change in listed
        ]
    elif is_exact and charts.is_short(*(change.amount for change in listed)):
        columns["exact change"] = [str(change.amount) for change in listed]
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    charts.print_table(title, rows, [0] if after.odds.mean is None else [])
    charts.note_hidden(len(every) - len(listed))
    if before.odds.mean is not None and after.odds.mean is not None:
        click.echo(f"  mean {before.odds.mean_text()} before, {after.odds.mean_text()} after")


def _json(found: Comparison, limit: Fraction | None, seed: int) -> Json:
    listed = [changes(*pair) for pair in found.pairs]
    amounts = (
        {change.value: exact(change.amount) for change in group if change.amount}
        for group in listed
    )
    largest = found.largest
    described: Json = {
        "method": "sampled" if found.is_sampled else "exact",
        "before": exports.findings_json(found.before),
        "after": exports.findings_json(found.after),
        "change": exports.by_expression(found.after, amounts),
        "largest_change": exact(abs(largest.amount)) if largest else "0",
        "exceeded": limit is not None and found.exceeds(limit),
    }
    if found.is_sampled:
        intervals = ({change.value: change.interval for change in group} for group in listed)
        described |= {"seed": seed, "intervals": exports.by_expression(found.after, intervals)}
    return described


def _rows(found: Comparison) -> Iterator[Json]:
    for change in (change for pair in found.pairs for change in changes(*pair)):
        yield {
            "expression": change.title,
            "value": change.value,
            "before": float(change.before),
            "after": float(change.after),
            "change": float(change.amount),
            "exact": "" if found.is_sampled else exact(change.amount),
            "low": change.interval.low if found.is_sampled else "",
            "high": change.interval.high if found.is_sampled else "",
        }
