"""`rulekeep diff`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

import click

from rulekeep.chance import writing
from rulekeep.exact import Limits
from rulekeep.hosts.cli import measuring, options
from rulekeep.hosts.cli.output import emit
from rulekeep.hosts.cli.refusals import refuse_given
from rulekeep.query import comparison
from rulekeep.query.changes import Comparison, Verdict, judge
from rulekeep.query.odds import solve
from rulekeep.query.query import Query
from rulekeep.query.sweep import Setting, blaming, sweep, two_sides, written
from rulekeep.reports import charts, comparisons, exports
from rulekeep.simulate.plan import Plan
from rulekeep_dsl.diagnostics import plural

_FOR_SOLVING = "--tolerance", "--max-seconds", "--max-megabytes"
_FOR_SAMPLING = "--runs", "--seed", "--engine", "--jobs", "--cluster"


@options.query("diff")
@options.watched
@measuring.csv_option
@options.repeated("--with", "mods", metavar="MOD", help="The mod to try.")
@click.option(
    "--max-change",
    type=measuring.chance,
    metavar="CHANCE",
    help="Fail unless every chance is shown to move by at most this, as in 5% or 0.05.",
)
@click.option(
    "--method",
    type=click.Choice(["auto", "exact", "sampled"]),
    default="auto",
    show_default=True,
    help="auto samples only if the odds cannot be solved.",
)
@measuring.limit_options()
@measuring.plan_options()
@click.option(
    "--seed", default=1, show_default=True, metavar="N", help="The dice, if it has to sample."
)
def command(
    as_json: bool,
    as_csv: bool,
    mods: Sequence[str],
    max_change: Fraction | None,
    method: str,
    limits: Limits,
    plan: Plan,
    **asked: Any,
) -> None:
    """Show what a mod, or another value, does to the odds of EXPR.

    Without --with, it compares the two values of --set PATH=FIRST,SECOND.
    """
    measuring.refuse_both(as_json, as_csv)
    if method != "auto":
        idle = _FOR_SAMPLING if method == "exact" else _FOR_SOLVING
        refuse_given(idle, f"with `--method {method}`")
    if max_change == 1:
        raise click.UsageError("no chance can move by more than 100%; for one point, write 1%")
    swept = []
    for setting, pair in _pairs(options.make_query(**asked), mods):
        with blaming(setting):
            swept.append((setting, _compare(pair, method, limits, plan)))
    if as_json:
        describe = partial(comparisons.comparison_json, limit=max_change, seed=plan.seed)
        emit(exports.json_text(swept, describe))
    elif as_csv:
        emit(exports.csv_text(swept, comparisons.comparison_rows), nl=False)
    else:
        for number, (setting, found) in enumerate(swept):
            if number:
                click.echo()
            _print(setting, found, plan.seed)
    failures = [_fails(setting, found, limits.tolerance, max_change) for setting, found in swept]
    if any(failures):
        raise SystemExit(1)


def _pairs(query: Query, mods: Sequence[str]) -> list[tuple[Setting, Sequence[Query]]]:
    if mods:
        plain, modded = comparison.without_and_with(query, mods)
        return [(at, (replace(each, files=plain.files), each)) for at, each in sweep(modded)]
    if sides := two_sides(query):
        return [({}, sides)]
    raise click.UsageError("name a mod with --with, or two values with --set PATH=FIRST,SECOND")


def _compare(pair: Sequence[Query], method: str, limits: Limits, plan: Plan) -> Comparison:
    sides = comparison.checked_sides(*pair)
    before, after = (measuring.practised(side, plan.seed, plan.engine) for side in sides)
    if method == "exact":
        return Comparison.of(solve(before, limits), solve(after, limits))
    if not (before.is_compiled and after.is_compiled):
        refuse_given(_FOR_SOLVING, "with a policy that can only be sampled")
    elif method == "auto" and (found := comparison.solved_if_possible(before, after, limits)):
        return found
    tally, is_whole = measuring.sample(before, plan, twin=after)
    if not is_whole:
        raise click.Abort
    return comparison.sampled(before, after, tally)


def _print(setting: Setting, found: Comparison, seed: int) -> None:
    comparisons.print_comparison(found, f" with {written(setting)}" if setting else "")
    if found.runs:
        click.echo(f"Sampled: {plural(found.runs, 'run')} of each, with seed {seed}.")
    elif found.unresolved:
        click.echo(f"Solved, with {measuring.chance_left(found.unresolved)} unresolved.")
    else:
        click.echo("Exact.")
    charts.print_habits(found.before.habits, "before")
    charts.print_habits(found.after.habits, "after")


def _fails(
    setting: Setting, found: Comparison, tolerance: Fraction, limit: Fraction | None
) -> bool:
    """Says why, if too much is unresolved or the gate does not pass."""
    if any(measuring.missed(setting, side, tolerance) for side in (found.before, found.after)):
        return True
    if limit is None:
        return False
    verdict, change = judge(found.changes, limit)
    chance, most = f"the chance that {comparisons.event_text(change)}", writing.limit(limit)
    interval = comparisons.interval_text(change)
    if verdict is Verdict.EXCEEDED:
        amount = interval if found.runs else comparisons.amount_text(change, found)
        measuring.complain(setting, f"{chance} moves by {amount}, which is more than {most}")
    elif verdict is Verdict.UNDECIDED:
        advice = "raise --runs or" if found.runs else "lower --tolerance, or raise"
        doubt = f"it may move by {interval}; {advice} the limit"
        measuring.complain(setting, f"cannot tell if {chance} moves by more than {most}: {doubt}")
    return verdict is not Verdict.WITHIN
