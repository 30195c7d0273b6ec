"""`rulekeep tune`."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import click

from rulekeep.hosts.cli import measuring, options
from rulekeep.query.sweep import Axis, written
from rulekeep.reports import charts
from rulekeep.reports.exports import Json, exact
from rulekeep_dsl.diagnostics import plural, printable
from rulekeep_dsl.packs.assignments import Assignment

if TYPE_CHECKING:
    from rulekeep.simulate.tuning import Candidate, Tuner

_FIGURE = r"\s*(-?[0-9]{0,18}\.?[0-9]{1,18})\s*(%?)\s*"
_EITHER_WAY = Fraction(2, 100)


def _target(ctx: click.Context, parameter: click.Parameter, text: str) -> tuple[Fraction, Fraction]:
    if (lone := re.fullmatch(_FIGURE, text)) and lone[2]:
        return Fraction(lone[1]) / 100 - _EITHER_WAY, Fraction(lone[1]) / 100 + _EITHER_WAY
    if not (found := re.fullmatch(rf"{_FIGURE}\.\.{_FIGURE}", text)):
        raise click.BadParameter("write a range, as in 60%..70% for a chance or 3..4.5 for a mean")
    scale = 100 if found[2] or found[4] else 1
    low, high = Fraction(found[1]) / scale, Fraction(found[3]) / scale
    if low > high:
        raise click.BadParameter("write the lower figure first")
    return low, high


def _varied(
    ctx: click.Context, parameter: click.Parameter, texts: Sequence[str]
) -> dict[str, Sequence[Any]]:
    varied: dict[str, Sequence[Any]] = {}
    for text in texts:
        if (axis := Axis.of(Assignment.parse(text), "--vary")) is None:
            raise click.BadParameter(
                "write a path and its values, as in PATH=1..12 or PATH=8,12,16"
            )
        if varied.setdefault(axis.path, axis.values) is not axis.values:
            raise click.BadParameter(printable(f"`{axis.path}` is varied twice"))
    return varied


@click.command("tune", context_settings=options.EXPRESSION_SETTINGS)
@options.query
@click.option(
    "--vary",
    "varied",
    metavar="PATH=1..12",
    multiple=True,
    required=True,
    callback=_varied,
    help="A value to search, with a range or a list. Repeats.",
)
@click.option(
    "--target",
    required=True,
    metavar="60%..70%",
    callback=_target,
    help="The range that the chance or the mean should be in.",
)
@options.seed
@measuring.number_option("--runs", 2_000, "How many times to sample each candidate.")
@measuring.number_option("--candidates", 200, "The most candidates to try.")
@measuring.engine_option
@measuring.jobs_option
def command(
    as_json: bool,
    varied: dict[str, Sequence[Any]],
    target: tuple[Fraction, Fraction],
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
    from rulekeep.simulate.sampler import Engine
    from rulekeep.simulate.tuning import Target, Tuner

    aim, is_interrupted = Target(*target), False
    tuner = Tuner(options.make_query(**asked), varied, aim, runs, seed, jobs, Engine(engine))
    try:
        with measuring.progress_bar("Candidates", min(candidates, tuner.size)) as show:
            for _ in tuner.tune(candidates):
                show(len(tuner.tried))
    except KeyboardInterrupt:
        is_interrupted = True
    ranked = tuner.ranked
    found = [
        each for each in ranked if aim.holds(each.value) and (each.is_confirmed or is_interrupted)
    ]
    if as_json:
        nearest = _json(ranked[0]) if ranked and not found else None
        described = {"found": list(map(_json, found)), "nearest": nearest, "tried": len(ranked)}
        more = {"seed": seed, "seconds": tuner.seconds, "interrupted": is_interrupted}
        click.echo(json.dumps(described | more))
    elif ranked:
        _print(tuner, found, asked["expression"], target, seed)
    if is_interrupted:
        click.echo(f"Stopped after {plural(len(ranked), 'candidate')}.", err=True)
    elif not found:
        among = "any" if len(ranked) == tuner.size else f"the {len(ranked):,} that were tried"
        nearest_set = ", ".join(written(ranked[0].setting))
        message = (
            f"the target is out of reach of {among} of these values; the nearest is {nearest_set}"
        )
        click.echo(printable(f"error: {message}, at {_figure(tuner, ranked[0].value)}"), err=True)
        if len(tuner.either_side) > 1:
            click.echo("It lies between the two rows, so vary something finer as well.", err=True)
    if is_interrupted or not found:
        raise SystemExit(1)


def _figure(tuner: Tuner, value: Fraction | float) -> str:
    return f"{float(value):.1%}" if tuner.is_chance else f"{float(value):,.2f}"


def _print(
    tuner: Tuner, found: Sequence[Candidate], title: str, target: Sequence[Fraction], seed: int
) -> None:
    shown = found or tuner.either_side
    rows = [[*shown[0].setting, "chance" if tuner.is_chance else "mean", "95% interval", "runs"]]
    for each in shown:
        interval = " to ".join(_figure(tuner, end) for end in each.interval)
        figures = _figure(tuner, each.value), interval, f"{each.runs:,}"
        rows.append([*map(str, each.setting.values()), *figures])
    aim = " to ".join(_figure(tuner, end) for end in target)
    charts.print_table(f"{title}: {'within' if found else 'nearest to'} {aim}", rows)
    dice = "on fresh dice" if all(each.is_confirmed for each in shown) else "not all confirmed"
    tried = f"Tried {len(tuner.tried):,} of {plural(tuner.size, 'candidate')} with seed {seed}."
    click.echo(f"\n{tried} These figures are {dice}.")


def _json(candidate: Candidate) -> Json:
    return {
        "set": {path: str(value) for path, value in candidate.setting.items()},
        "value": exact(candidate.value),
        "interval": list(map(float, candidate.interval)),
        "runs": candidate.runs,
        "confirmed": candidate.is_confirmed,
    }
