"""`rulekeep sim`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from rulekeep import files
from rulekeep.hosts.cli import measuring, options
from rulekeep.query.findings import Findings
from rulekeep.query.sweep import blaming, sweep, written
from rulekeep.simulate.counting import Tally
from rulekeep.simulate.plan import Plan
from rulekeep_dsl.diagnostics import plural, printable


@options.query("sim")
@options.watched
@measuring.csv_option
@options.seed
@measuring.plan_options()
@click.option(
    "--until",
    metavar="RULE|EXPR",
    multiple=True,
    help="Stop each run at this rule, or once this is true. If it repeats, all must hold.",
)
@click.option("--only", metavar="EXPR", help="Count only the runs that end with this true.")
@options.file(
    "--report",
    metavar="FILE.html",
    help="Also write a page of charts: outcomes, options and events.",
)
def command(
    as_json: bool,
    as_csv: bool,
    plan: Plan,
    until: Sequence[str],
    only: str | None,
    report: Path | None,
    **asked: Any,
) -> None:
    """Evaluate EXPR many times, and count the results.

    --set PATH=1..5 or PATH=8,12,16 gives a table, with a row for each value. Ctrl-C prints what
    there is so far.
    """
    measuring.refuse_both(as_json, as_csv)
    if only is not None and not only.strip():
        raise click.UsageError("--only needs a condition")
    queries = sweep(replace(options.make_query(**asked), until=until, only=only))
    if report and len(queries) > 1:
        raise click.UsageError("--report is of one set of values, so it cannot go with a sweep")
    if report:
        files.check_writable(report, over=files.BALANCE_REPORT)
    swept, seed = [], plan.seed
    for setting, query in queries:
        with blaming(setting):
            checked = measuring.practised(query.check(), seed, plan.engine)
            label = written(setting)
            tally, is_whole = measuring.sample(checked, plan, label, observes=bool(report))
        if tally.runs:
            swept.append((setting, Findings.of_tally(checked, tally)))
        if not is_whole:
            break
    tallies = [findings.tally for _, findings in swept if findings.tally]
    is_counted = any(findings.result.odds.runs for _, findings in swept)
    if is_counted or (swept and as_json):
        measuring.report(swept, as_json, as_csv, seed=seed, interrupted=not is_whole)
    if report and is_counted:
        from rulekeep.reports.balance import render

        files.write(report, render(queries[0][1], swept[0][1], seed), over=files.BALANCE_REPORT)
    made = sum(tally.runs for tally in tallies)
    if not is_whole:
        click.echo(f"Stopped after {made:,} runs with seed {seed}.", err=True)
        raise SystemExit(1)
    if not is_counted:
        raise click.ClickException(f"none of the {plural(made, 'run')} ended with `{only}` true")
    if not (as_json or as_csv):
        seconds = sum(findings.seconds for _, findings in swept)
        each = " for each row" if swept[0][0] else ""
        click.echo(f"\n{plural(plan.runs, 'run')}{each} with seed {seed}, in {seconds:.2f} s.")
        _print_remarks(tallies, only)
        if report:
            click.echo(f"The report is in {report}.")


def _print_remarks(tallies: Sequence[Tally], only: str | None) -> None:
    if only:
        counted = ", ".join(f"{tally.result.total():,}" for tally in tallies)
        click.echo(printable(f"Only those that ended with `{only}` true are counted: {counted}."))
    if replays := sum(tally.replays for tally in tallies):
        click.echo(f"The native engine had to leave {plural(replays, 'run')} to Python.")
