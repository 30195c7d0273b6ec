"""`rulekeep solve`."""

from __future__ import annotations

import json
from collections.abc import Sequence
from fractions import Fraction
from time import perf_counter
from typing import Any

import click

from rulekeep.chance import writing
from rulekeep.chance.intervals import Interval, Number
from rulekeep.chance.writing import percent
from rulekeep.exact import Limits
from rulekeep.exact.best_play.decision_tables import ANY
from rulekeep.exact.best_play.strategy import Table
from rulekeep.exact.best_play.verdicts import Verdict
from rulekeep.hosts.cli import measuring, options
from rulekeep.query.best_play import Solution, estimate, find_best_play
from rulekeep.reports import charts
from rulekeep.reports.exports import Json, exact
from rulekeep_dsl.diagnostics import plural, printable
from rulekeep_dsl.typed.types import BOOL

_CLOSE = Fraction(1, 10**6)
_REASONS = {
    "time": "time ran out before this game was solved",
    "memory": "memory ran out before this game was solved",
    "interrupted": "solving was interrupted",
    "tolerance": "this game goes on too long to be solved to the tolerance",
}
_ADVICE = (
    "`rulekeep sim --policy search` plays it well without solving it. Or solve less: name one "
    "question with --choose, or raise --max-seconds and --max-megabytes."
)


@options.query("solve")
@click.option("--minimise", "minimises", is_flag=True, help="Play for a low EXPR.")
@click.option(
    "--opponent",
    metavar="PARTICIPANT",
    help="Questions put to this entry are answered to spoil it.",
)
@options.repeated(
    "--choose",
    "chosen",
    metavar="QUESTION",
    help="Find best play for this question, and leave the others to the policy.",
)
@measuring.limit_options(seconds=240, megabytes=1_700)
def command(
    as_json: bool,
    minimises: bool,
    opponent: str | None,
    chosen: Sequence[str],
    limits: Limits,
    **asked: Any,
) -> None:
    """Find the answers that give EXPR its best chance or mean.

    With --policy it also says what that policy loses. Ctrl-C prints the bounds so far.
    """
    query, start = measuring.practised(options.make_query(**asked).check()), perf_counter()
    with measuring.progress_bar("Positions", None) as show:
        solution = find_best_play(
            query, limits, show, minimises=minimises, opponent=opponent, chosen=chosen
        )
    is_chance = query.main.result is BOOL
    if as_json:
        click.echo(json.dumps(_json(solution) | {"seconds": perf_counter() - start}))
    else:
        click.secho(printable(query.main.name), bold=True)
        positions = plural(solution.positions, "position")
        click.echo(f"  {_figure(solution.bounds, is_chance)} with best play, over {positions}")
        for note in solution.notes:
            click.echo(f"  {note}")
        for table in solution.tables:
            _print_table(table)
        if solution.verdict:
            _print_verdict(asked["policy"], solution.verdict, solution.loss, is_chance)
        charts.print_habits(query.habits)
    if solution.reason:
        why = _REASONS[solution.reason]
        click.echo(f"error: {why}, so that is all that is known\n{_ADVICE}", err=True)
        raise SystemExit(1)


def _amount(value: Number, is_chance: bool) -> str:
    return percent(value, 4, trim=True) if is_chance else writing.decimal(value)


def _amounts(bounds: Interval, is_chance: bool) -> str:
    if bounds.high - bounds.low <= 2 * _CLOSE:
        return _amount(estimate(bounds)[0], is_chance)
    if is_chance:
        return writing.percent_bounds(bounds, 4)
    return writing.bounds(bounds) or "not known"


def _figure(bounds: Interval, is_chance: bool) -> str:
    text = f"{'chance' if is_chance else 'mean'} {_amounts(bounds, is_chance)}"
    if bounds.high - bounds.low > 2 * _CLOSE:
        return text
    value, error = estimate(bounds)
    if error:
        return f"{text} (to within {float(error):.0e})"
    is_worth_writing = value.denominator > 1 and charts.is_short(value)
    return f"{text} (exactly {value})" if is_worth_writing else f"{text} (exactly)"


def _print_table(table: Table) -> None:
    names = list(dict.fromkeys(name for row in table.rows for name in row.when))
    rows = [[*names, "answer", "how often", "right in"]]
    for when, answer, share, accuracy in table.rows:
        conditions = (when.get(name, ANY) for name in names)
        rows.append([*conditions, answer, percent(share), percent(accuracy)])
    if all(row.accuracy == 1 for row in table.rows):
        rows = [row[:-1] for row in rows]
    click.echo()
    whose = "The opponent's best" if table.is_opponents else "Best"
    charts.print_table(f"{whose} answers to `{table.question}`", rows, range(len(names) + 1))
    if (left := 1 - sum(row.share for row in table.rows)) > _CLOSE:
        click.echo(f"  Rarer cases, {percent(left)} in all, are left out.")


def _print_verdict(policy: str, verdict: Verdict, loss: Interval | None, is_chance: bool) -> None:
    click.echo()
    click.secho(printable(f"The policy `{policy}`"), bold=True)
    if verdict.bounds is None or loss is None:
        click.echo("  It may never end the game, so it has no value.")
        return
    comparison = ""
    if loss.low > 0:
        comparison = f", so it loses {_amounts(loss, is_chance)}"
    elif loss.is_within(-4 * _CLOSE, 4 * _CLOSE):
        comparison = ", which is as good"
    click.echo(f"  {_figure(verdict.bounds, is_chance)}{comparison}")
    if not verdict.is_fair:
        click.echo("  Its answers use what no player has seen, which best play may not.")
    for question in dict.fromkeys(mistake.question for mistake in verdict.mistakes):
        own = [mistake for mistake in verdict.mistakes if mistake.question == question]
        rows = [[*own[0].when, "answers", "best is", "times a game", "costs each"]]
        for _, when, answer, best, times, cost in own:
            figures = writing.decimal(times), _amount(cost, is_chance)
            rows.append([*when.values(), answer, best, *figures])
        click.echo()
        charts.print_table(f"Its costliest mistakes at `{question}`", rows, range(len(rows[0]) - 2))


def _json(solution: Solution) -> Json:
    described = _json_of_bounds(solution.bounds)
    described["tables"] = [
        {"question": question, "opponent": is_opponents, "rows": [row._asdict() for row in rows]}
        for question, is_opponents, rows in solution.tables
    ]
    if verdict := solution.verdict:
        described["policy"] = _json_of_bounds(verdict.bounds) | {
            "loss": None if solution.estimated_loss is None else exact(solution.estimated_loss),
            "fair": verdict.is_fair,
            "mistakes": [mistake._asdict() for mistake in verdict.mistakes],
        }
    more = {"positions": solution.positions, "reason": solution.reason, "notes": solution.notes}
    return described | more


def _json_of_bounds(bounds: Interval | None) -> Json:
    """They are null unless it is bounded on both sides."""
    if bounds and bounds.is_bounded:
        value, error = estimate(bounds)
        return {"value": exact(value), "error": exact(error)}
    return {"value": None, "error": None}
