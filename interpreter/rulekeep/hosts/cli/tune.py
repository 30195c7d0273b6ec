"""`rulekeep tune`."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from contextlib import closing
from fractions import Fraction
from typing import Any

import click

from rulekeep.hosts.cli import measuring, options
from rulekeep.query.sweep import Axis
from rulekeep.reports import charts
from rulekeep.simulate.plan import Plan
from rulekeep.simulate.tuning import Target
from rulekeep_dsl.diagnostics import plural, printable
from rulekeep_dsl.packs.assignments import Assignment

_FIGURE = r"\s*([-+]?[0-9]{0,18}\.?[0-9]{1,18})\s*(%?)\s*"
_EITHER_WAY = Fraction(2, 100)


def _target(text: str) -> Target:
    if (lone := re.fullmatch(_FIGURE, text)) and lone[2]:
        middle = Fraction(lone[1]) / 100
        return Target(middle - _EITHER_WAY, middle + _EITHER_WAY, True)
    if not (found := re.fullmatch(rf"{_FIGURE}\.\.{_FIGURE}", text)):
        raise click.BadParameter("write a range, as in 60%..70% for a chance or 3..4.5 for a mean")
    scale = 100 if found[2] or found[4] else 1
    low, high = Fraction(found[1]) / scale, Fraction(found[3]) / scale
    if low > high:
        raise click.BadParameter("write the lower figure first")
    return Target(low, high, scale > 1)


def _axis(text: str) -> Axis:
    if axis := Axis.of(Assignment.parse(text), "--vary"):
        return axis
    raise click.BadParameter("write a path and its values, as in PATH=1..12 or PATH=8,12,16")


@options.query("tune")
@options.repeated(
    "--vary",
    "axes",
    metavar="PATH=1..12",
    required=True,
    type=_axis,
    help="A value to search, with a range or a list.",
)
@click.option(
    "--target",
    required=True,
    metavar="60%..70%",
    type=_target,
    help="The range that the chance or the mean should be in.",
)
@options.seed
@measuring.number_option("--candidates", 200, "The most candidates to try.")
@measuring.plan_options(2_000, "How many times to sample each candidate.")
def command(
    as_json: bool, axes: Sequence[Axis], target: Target, plan: Plan, candidates: int, **asked: Any
) -> None:
    """Find values that bring the chance or the mean of EXPR into a range.

    Unless --policy is given, each candidate is played with habits learnt for it. Each find is
    confirmed on fresh dice. Ctrl-C prints what there is so far.
    """
    from rulekeep.query.tuning import Tuning
    from rulekeep.reports.tuning import TuningReport

    tuning = Tuning(options.make_query(**asked), axes, target, plan)
    tuner, seed = tuning.tuner, plan.seed
    with closing(tuning):
        done = (tuner.tried for _ in tuning.run(candidates))
        is_interrupted = not measuring.follow(done, "Candidates", min(candidates, tuner.size))
    report = TuningReport(tuning)
    if as_json:
        click.echo(json.dumps(report.as_json() | {"seed": seed, "interrupted": is_interrupted}))
    elif report.shown:
        charts.print_table(report.title, list(report.rows()))
        click.echo(f"\n{report.summary(seed)}")
        charts.print_habits(tuning.habits(report.shown[0]), "for the first row")
    for warning in report.warnings():
        click.echo(printable(f"warning: {warning}"), err=True)
    if is_interrupted:
        click.echo(f"Stopped after {plural(tuner.tried, 'candidate')}.", err=True)
    elif not tuner.found:
        click.echo(printable(f"error: {report.failure()}"), err=True)
    if is_interrupted or not tuner.found:
        raise SystemExit(1)
