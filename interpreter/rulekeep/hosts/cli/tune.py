"""`rulekeep tune`."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import click

from rulekeep.hosts.cli import measuring, options
from rulekeep.hosts.cli.refusals import StrictCommand
from rulekeep.query.query import CheckedQuery
from rulekeep.query.sweep import Axis
from rulekeep.reports import charts
from rulekeep_dsl.diagnostics import plural, printable
from rulekeep_dsl.packs.assignments import Assignment
from rulekeep_dsl.typed.symbols import Effect
from rulekeep_dsl.typed.types import BOOL, INT

_FIGURE = r"\s*([-+]?[0-9]{0,18}\.?[0-9]{1,18})\s*(%?)\s*"
_EITHER_WAY = Fraction(2, 100)

_Range = tuple[Fraction, Fraction, bool]
"""Its two ends, and whether they were written as percentages."""


def _target(text: str) -> _Range:
    if (lone := re.fullmatch(_FIGURE, text)) and lone[2]:
        middle = Fraction(lone[1]) / 100
        return middle - _EITHER_WAY, middle + _EITHER_WAY, True
    if not (found := re.fullmatch(rf"{_FIGURE}\.\.{_FIGURE}", text)):
        raise click.BadParameter("write a range, as in 60%..70% for a chance or 3..4.5 for a mean")
    scale = 100 if found[2] or found[4] else 1
    low, high = Fraction(found[1]) / scale, Fraction(found[3]) / scale
    if low > high:
        raise click.BadParameter("write the lower figure first")
    return low, high, scale > 1


def _axis(text: str) -> Axis:
    if axis := Axis.of(Assignment.parse(text), "--vary"):
        return axis
    raise click.BadParameter("write a path and its values, as in PATH=1..12 or PATH=8,12,16")


@click.command("tune", cls=StrictCommand, context_settings=options.EXPRESSION_SETTINGS)
@options.query
@click.option(
    "--vary",
    "axes",
    metavar="PATH=1..12",
    multiple=True,
    required=True,
    type=_axis,
    help="A value to search, with a range or a list. Repeats.",
)
@click.option(
    "--target",
    required=True,
    metavar="60%..70%",
    type=_target,
    help="The range that the chance or the mean should be in.",
)
@options.seed
@measuring.number_option("--runs", 2_000, "How many times to sample each candidate.")
@measuring.number_option("--candidates", 200, "The most candidates to try.")
@measuring.engine_option
@measuring.jobs_option
def command(
    as_json: bool,
    axes: Sequence[Axis],
    target: _Range,
    seed: int,
    runs: int,
    candidates: int,
    engine: str,
    jobs: int | None,
    **asked: Any,
) -> None:
    """Find values that bring the chance or the mean of EXPR into a range.

    Each find is confirmed on fresh dice. Ctrl-C prints what there is so far.
    """
    from rulekeep.query.variants import Variants
    from rulekeep.reports.tuning import TuningReport
    from rulekeep.simulate.sampler import Engine
    from rulekeep.simulate.tuning import Target, Tuner
    from rulekeep.simulate.workers import WorkersLost

    variants = Variants(options.make_query(**asked), axes, seed, jobs, Engine(engine))
    aim = Target(*_fitted(target, variants.query))
    tuner = Tuner([len(axis.values) for axis in axes], variants.measure, aim, runs, seed)
    is_interrupted = False
    try:
        with measuring.progress_bar("Candidates", min(candidates, tuner.size)) as show:
            for _ in tuner.tune(candidates):
                show(tuner.tried)
    except KeyboardInterrupt:
        is_interrupted = True
    except WorkersLost as loss:
        click.echo(printable(f"error: {loss}"), err=True)
        is_interrupted = True
    report = TuningReport(tuner, variants)
    if as_json:
        click.echo(json.dumps(report.as_json() | {"seed": seed, "interrupted": is_interrupted}))
    elif report.shown:
        charts.print_table(report.title, list(report.rows()))
        click.echo(f"\n{report.summary(seed)}")
    for warning in report.warnings():
        click.echo(printable(f"warning: {warning}"), err=True)
    if is_interrupted:
        click.echo(f"Stopped after {plural(tuner.tried, 'candidate')}.", err=True)
    elif not tuner.found:
        click.echo(printable(f"error: {report.failure()}"), err=True)
    if is_interrupted or not tuner.found:
        raise SystemExit(1)


def _fitted(target: _Range, query: CheckedQuery) -> _Range:
    """The target's ends, and whether it is a chance. What does not fit the query is refused."""
    (low, high, is_percent), main = target, query.main
    if main.result not in (BOOL, INT):
        mistake = (
            f"`tune` needs a number or a yes or no, and `{main}` is neither; "
            f"compare it with what is wanted, as in `{main} == ...`"
        )
    elif query.asked.policy and Effect.ASKS not in query.program.effects[main]:
        mistake = f"`{main}` asks no question, so --policy has nothing to answer"
    elif main.result is INT and is_percent:
        mistake = f"`{main}` has a mean, so write the target as in 3..4.5"
    elif main.result is INT:
        return low, high, False
    elif low > 1 or high < 0 or (high > 1 and not is_percent):
        mistake = f"`{main}` has a chance, so write the target as in 60%..70%"
    else:
        return max(low, Fraction(0)), min(high, Fraction(1)), True
    raise click.UsageError(printable(mistake))
