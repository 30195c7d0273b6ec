"""`rulekeep odds`."""

from __future__ import annotations

from typing import Any

import click

from rulekeep.exact import Limits
from rulekeep.hosts.cli import measuring, options
from rulekeep.query.odds import solve
from rulekeep.query.sweep import blaming, sweep


@options.query("odds")
@options.watched
@measuring.csv_option
@measuring.limit_options()
def command(as_json: bool, as_csv: bool, limits: Limits, **asked: Any) -> None:
    """Work out the exact chance of each result of EXPR.

    --set PATH=1..5 gives a table, with a row for each value.
    """
    measuring.refuse_both(as_json, as_csv)
    swept = []
    for setting, query in sweep(options.make_query(**asked)):
        with blaming(setting):
            swept.append((setting, solve(measuring.practised(query.check()), limits)))
    measuring.report(swept, as_json, as_csv)
    if (left := max(findings.unresolved for _, findings in swept)) and not (as_json or as_csv):
        amount = measuring.chance_left(left)
        click.echo(f"\nUnresolved: {amount}. A chance may be up to that much higher than shown.")
    if sum(measuring.missed(setting, findings, limits.tolerance) for setting, findings in swept):
        raise SystemExit(1)
