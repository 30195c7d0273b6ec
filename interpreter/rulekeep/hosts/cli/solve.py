"""`rulekeep solve`."""

from __future__ import annotations

import json
from collections.abc import Sequence
from fractions import Fraction
from time import perf_counter
from typing import Any

import click

from rulekeep.chance.writing import percent
from rulekeep.exact import Limits
from rulekeep.exact.best_play.decision_tables import ANY
from rulekeep.exact.best_play.solving import Aim, BestPlay, Estimate
from rulekeep.exact.best_play.strategy import Table, Verdict, tables, verdict_on
from rulekeep.hosts.cli import measuring, options
from rulekeep.reports import charts
from rulekeep.reports.exports import Json, exact
from rulekeep_dsl.diagnostics import plural, printable
from rulekeep_dsl.typed.types import BOOL

_ENDLESS = 1e-6
_SHORTAGES = {
    "time": "this game is too big to solve in the time allowed, so those are only bounds",
    "memory": "this game is too big to solve in the memory allowed, so those are only bounds",
    "interrupted": "solving was interrupted, so those are only bounds",
    None: "this game goes on too long to be solved to the tolerance, so those are only bounds",
}
_ADVICE = (
    "`rulekeep sim --policy search` plays it well without solving it. Or solve less: name one "
    "question with --choose, or raise --max-seconds and --max-megabytes."
)


@click.command("solve", context_settings=options.EXPRESSION_SETTINGS)
@options.query
@click.option("--minimise", "minimises", is_flag=True, help="Play for a low EXPR.")
@click.option(
    "--opponent",
    metavar="PARTICIPANT",
    help="Questions put to this entry are answered to spoil it.",
)
@click.option(
    "--choose",
    "chosen",
    metavar="QUESTION",
    multiple=True,
    help="Find best play for this question, and leave the others to the policy. Repeats.",
)
@measuring.limit_options(seconds=240, megabytes=1_700)
def command(
    as_json: bool,
    minimises: bool,
    opponent: str | None,
    chosen: Sequence[str],
    tolerance: Fraction,
    max_seconds: int,
    max_megabytes: int,
    **asked: Any,
) -> None:
    """Find the answers that give EXPR its best chance or mean.

    With --policy it also says what that policy loses. Ctrl-C prints the bounds so far.
    """
    query, start = options.make_query(**asked).check(), perf_counter()
    play = BestPlay(
        query, Aim(minimises, opponent, chosen), Limits(tolerance, max_seconds, max_megabytes)
    )
    with measuring.progress_bar("Positions", None) as show:
        solved = play.solve(show)
    estimate, graph = solved.estimate, solved.values.graph
    is_chance = query.main.result is BOOL
    if not graph.scores and not (is_chance and play.shortage):
        raise click.ClickException(f"no way to the end of this game was found. {_ADVICE}")
    is_rough = (
        play.shortage is not None
        or estimate.error > max(tolerance, Fraction(1, 10**6)) * solved.values.width
    )
    visits, unended = ({}, 0.0) if is_rough else solved.values.visits(solved.choices)
    found = list(tables(play, solved, visits))
    verdict = (
        verdict_on(query.policy, play, solved)
        if query.policy and asked["policy"] and not is_rough
        else None
    )
    notes = []
    if not (is_chance or solved.values.is_complete):
        notes.append("The bounds assume that no result lies beyond those that were found.")
    if unended > _ENDLESS:
        notes.append("This game may never end, which counts as its worst result.")
    if opponent and not is_rough and not any(table.is_opponents for table in found):
        notes.append(f"No question has `{opponent}` as its first argument.")
    if as_json:
        described = _json(estimate, found, verdict, play.sign)
        more = {"positions": len(graph), "reason": play.shortage, "notes": notes}
        click.echo(json.dumps(described | more | {"seconds": perf_counter() - start}))
    else:
        click.secho(printable(query.main.name), bold=True)
        positions = plural(len(graph), "position")
        click.echo(f"  {_figure(estimate, is_chance)} with best play, over {positions}")
        for note in notes:
            click.echo(printable(f"  {note}"))
        for table in found:
            _print_table(table)
        if verdict:
            _print_verdict(
                asked["policy"],
                verdict,
                play.sign * (estimate.value - verdict.estimate.value),
                is_chance,
            )
    if is_rough:
        click.echo(f"error: {_SHORTAGES[play.shortage]}\n{_ADVICE}", err=True)
        raise SystemExit(1)


def _amount(value: Fraction | float, is_chance: bool) -> str:
    text = f"{float(value) * (100 if is_chance else 1):,.4f}".rstrip("0").rstrip(".")
    return f"{text}%" if is_chance else text


def _figure(estimate: Estimate, is_chance: bool) -> str:
    value, error = estimate
    least, most = value - error, value + error
    if is_chance:
        least, most = max(Fraction(0), least), min(Fraction(1), most)
    opening = "chance" if is_chance else "mean"
    if error > Fraction(1, 10**6):
        return f"{opening} from {_amount(least, is_chance)} to {_amount(most, is_chance)}"
    if error:
        return f"{opening} {_amount(value, is_chance)} (to within {float(error):.0e})"
    is_worth_writing = value.denominator > 1 and charts.is_short(value)
    return f"{opening} {_amount(value, is_chance)} (exactly{f' {value}' * is_worth_writing})"


def _print_table(table: Table) -> None:
    names = list(dict.fromkeys(name for row in table.rows for name in row.when))
    is_rounded = any(row.accuracy < 1 for row in table.rows)
    rows = [[*names, "answer", "how often", *["right in"] * is_rounded]]
    for when, answer, share, accuracy in table.rows:
        figures = [percent(share), *[percent(accuracy)] * is_rounded]
        rows.append([*(when.get(name, ANY) for name in names), answer, *figures])
    click.echo()
    whose = "The opponent's best" if table.is_opponents else "Best"
    charts.print_table(f"{whose} answers to `{table.question}`", rows, range(len(names) + 1))
    if (left := 1 - sum(row.share for row in table.rows)) > _ENDLESS:
        click.echo(f"  Rarer cases, {percent(left)} in all, are left out.")


def _print_verdict(policy: str, verdict: Verdict, loss: Fraction, is_chance: bool) -> None:
    click.echo()
    click.secho(printable(f"The policy `{policy}`"), bold=True)
    lost = f"so it loses {_amount(loss, is_chance)}" if verdict.mistakes else "which is as good"
    click.echo(f"  {_figure(verdict.estimate, is_chance)}, {lost}")
    for question in dict.fromkeys(mistake.question for mistake in verdict.mistakes):
        own = [mistake for mistake in verdict.mistakes if mistake.question == question]
        rows = [[*own[0].when, "answers", "best is", "times a game", "costs each"]]
        for _, when, answer, best, times, cost in own:
            figures = f"{times:.4f}", _amount(cost, is_chance)
            rows.append([*(when.get(name, ANY) for name in own[0].when), answer, best, *figures])
        click.echo()
        charts.print_table(f"Its costliest mistakes at `{question}`", rows, range(len(rows[0]) - 2))


def _json(estimate: Estimate, found: Sequence[Table], verdict: Verdict | None, sign: int) -> Json:
    described: Json = {"value": exact(estimate.value), "error": exact(estimate.error)}
    described["tables"] = [
        {"question": question, "opponent": is_opponents, "rows": [row._asdict() for row in rows]}
        for question, is_opponents, rows in found
    ]
    if verdict:
        value, error = verdict.estimate
        figures = {
            "value": value,
            "error": error,
            "loss": max(Fraction(0), sign * (estimate.value - value)),
        }
        described["policy"] = {name: exact(figure) for name, figure in figures.items()}
        described["policy"]["mistakes"] = [mistake._asdict() for mistake in verdict.mistakes]
    return described
