"""`rulekeep sim`."""

from __future__ import annotations

from typing import Any

import click

from rulekeep.cli import measuring, options
from rulekeep.measure.sweep import sweep, written
from rulekeep_dsl.diagnostics import plural


@click.command("sim", context_settings=options.EXPRESSION_SETTINGS)
@options.query
@measuring.csv_option
@options.seed
@measuring.sampling_options
def command(
    as_json: bool,
    as_csv: bool,
    seed: int,
    runs: int,
    jobs: int | None,
    cluster: str | None,
    **asked: Any,
) -> None:
    """Evaluate EXPR many times, and count the results.

    --set PATH=1..5 gives a table, with a row for each value. Ctrl-C prints what there is so far.
    """
    measuring.refuse_both(as_json, as_csv)
    sample = measuring.Sampling(runs, seed, jobs, cluster)
    swept = []
    for setting, query in sweep(options.make_query(**asked)):
        if (findings := sample(query, ", ".join(written(setting)))).result.runs:
            swept.append((setting, findings))
        if sample.interrupted:
            break
    if swept:
        measuring.report(swept, as_json, as_csv, seed=seed, interrupted=sample.interrupted)
    done = sum(findings.result.runs or 0 for _, findings in swept)
    if sample.interrupted:
        click.echo(f"Stopped after {done:,} runs with seed {seed}.", err=True)
        raise SystemExit(1)
    if not (as_json or as_csv):
        seconds = sum(findings.seconds for _, findings in swept)
        each = " for each row" if swept[0][0] else ""
        click.echo(f"\n{plural(runs, 'run')}{each} with seed {seed}, in {seconds:.2f} s.")
