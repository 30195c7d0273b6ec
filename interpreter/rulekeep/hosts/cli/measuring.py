"""What the measuring commands share: their options, and how they report and wait."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import reduce, wraps
from inspect import signature
from time import monotonic
from typing import TYPE_CHECKING, Any

import click

from rulekeep.chance.budget import Limits
from rulekeep.chance.writing import percent
from rulekeep.hosts.cli.output import emit
from rulekeep.query.findings import Findings
from rulekeep.query.query import CheckedQuery
from rulekeep.query.sweep import Setting, written
from rulekeep.reports import charts, exports
from rulekeep.simulate.plan import Engine, Plan
from rulekeep_dsl.diagnostics import excerpt, printable

if TYPE_CHECKING:
    from rulekeep.simulate.counting import Tally

_Decorator = Callable[[Any], Any]
_SECONDS_BETWEEN_DRAWINGS = 0.05
_CHANCE = re.compile(r"(?:[0-9.]+(?:[eE]-?[0-9]{1,3})?|[0-9]+/[0-9]+)%?")


def chance(text: str) -> Fraction:
    """The type of an option that takes a chance."""
    if _CHANCE.fullmatch(text):
        with suppress(ValueError, ZeroDivisionError):
            found = Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
            if found <= 1:
                return found
    raise click.BadParameter("write a chance from 0 to 1, as in 0.05, 1/20, 5% or 1e-6")


def _gathered(name: str, make: Callable[..., object], *options: _Decorator) -> _Decorator:
    """Adds the options. The command gets what `make` takes as one value, called `name`."""

    def add(command: Any) -> Any:
        @wraps(command)
        def gathering(**given: Any) -> None:
            parts = {key: given.pop(key) for key in signature(make).parameters}
            command(**given, **{name: make(**parts)})

        return reduce(lambda inner, option: option(inner), reversed(options), gathering)

    return add


def number_option(name: str, default: int | None, help: str) -> _Decorator:
    kind = click.IntRange(1, sys.maxsize)
    return click.option(name, type=kind, default=default, show_default=True, metavar="N", help=help)


csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")


def limit_options(seconds: int = 30, megabytes: int = 1024) -> _Decorator:
    return _gathered(
        "limits",
        lambda tolerance, max_seconds, max_megabytes: Limits(tolerance, max_seconds, max_megabytes),
        click.option(
            "--tolerance",
            type=chance,
            default="1e-9",
            show_default=True,
            metavar="T",
            help="The chance that may be left unresolved.",
        ),
        number_option("--max-seconds", seconds, "The time that solving may take."),
        number_option("--max-megabytes", megabytes, "The memory that solving may take."),
    )


def plan_options(runs: int = 10_000, help: str = "How many times to sample.") -> _Decorator:
    """The command must also have a `--seed`, which goes into the plan."""
    return _gathered(
        "plan",
        _plan,
        number_option("--runs", runs, help),
        click.option(
            "--engine",
            type=click.Choice([engine.value for engine in Engine]),
            default="auto",
            show_default=True,
            help="auto takes whichever will finish first. The counts are the same.",
        ),
        number_option("--jobs", None, "How many processes. One for each core if left out."),
        click.option(
            "--cluster", metavar="ADDRESS", help="Sample on this Dask scheduler's workers."
        ),
    )


def _plan(runs: int, seed: int, jobs: int | None, cluster: str | None, engine: str) -> Plan:
    if jobs and cluster is not None:
        raise click.UsageError("choose one of --jobs and --cluster")
    return Plan(runs, seed, Engine(engine), jobs, cluster)


def refuse_both(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise click.UsageError("choose one of --json and --csv")


def practised(query: CheckedQuery, seed: int = 1, engine: str = "auto") -> CheckedQuery:
    """Has its players do any practising. A command with no seed of its own uses the default."""
    if query.course and sys.stderr.isatty():
        click.echo("Practising...\r", nl=False, err=True)
    try:
        return query.practised(seed, engine)
    finally:
        if query.course and sys.stderr.isatty():
            click.echo("\x1b[K", nl=False, err=True)


def report(
    swept: Sequence[tuple[Setting, Findings]], as_json: bool, as_csv: bool, **more: object
) -> None:
    """`more` are further keys for the JSON."""
    if as_json:
        emit(exports.json_text(swept, lambda found: exports.findings_json(found) | more))
    elif as_csv:
        emit(exports.csv_text(swept, exports.findings_rows), nl=False)
    elif swept[0][0]:
        charts.print_sweep(swept)
    else:
        charts.print_charts(swept[0][1])
    for setting, found in () if as_json else swept:
        which = f"with {written(setting)}" if setting else ""
        charts.print_habits(found.habits, which, err=as_csv)


_WHY_UNRESOLVED = {
    "time": "time ran out before every way that this can go was followed",
    "memory": "memory ran out before every way that this can go was followed",
    "endless": "the rules can go round for ever without ending",
    "depth": "rules call one another too deeply",
    "tolerance": "the outcomes never run out",
}
_ADVICE = {
    "time": "Estimate it with `rulekeep sim`, or raise --max-seconds.",
    "memory": "Estimate it with `rulekeep sim`, or raise --max-megabytes.",
    "endless": "Look for a loop that has no way out.",
    "depth": "Write the repetition as a loop, or estimate it with `rulekeep sim`.",
    "tolerance": "Raise --tolerance, or estimate it with `rulekeep sim`.",
}


_FEWER_STATES = (
    "Ask for less of what this gives: a count, a sum, the best few or a yes or no, and not each "
    "roll in its order.\nFewer dice, cards or rounds help too, and so does watching less."
)


def complain(setting: Setting, message: str) -> None:
    """Prints an error about one setting of a sweep."""
    where = f"with {written(setting)}, " if setting else ""
    click.echo(printable(f"error: {where}{message}"), err=True)


def missed(setting: Setting, findings: Findings, tolerance: Fraction) -> bool:
    """Says so if too much is unresolved."""
    odds = findings.result.odds
    if odds.reason is None or odds.unresolved <= tolerance:
        return False
    amount, why = chance_left(findings.unresolved), _WHY_UNRESOLVED[odds.reason]
    complain(setting, f"{amount} is unresolved: {why}")
    if odds.crowded:
        click.echo(printable(excerpt(odds.crowded, "the states multiply here")), err=True)
        click.echo(_FEWER_STATES, err=True)
    click.echo(_ADVICE[odds.reason], err=True)
    return True


def chance_left(unresolved: Fraction) -> str:
    if unresolved > Fraction(1, 10_000):
        return percent(unresolved)
    return f"{float(unresolved):.1e}" if unresolved > sys.float_info.min else "under 1e-307"


def sample(query: CheckedQuery, plan: Plan, label: str = "", **how: Any) -> tuple[Tally, bool]:
    """Runs `simulate` with a bar. Gives what it has counted, and whether that is every run."""
    from rulekeep.query.sampling import simulate
    from rulekeep.simulate.counting import Tally

    tally = Tally()

    def made() -> Iterator[int]:
        nonlocal tally
        for tally in simulate(query, plan, **how):
            yield tally.runs

    is_whole = follow(made(), label, plan.runs)
    return tally, is_whole


def follow(progress: Iterable[int], label: str, total: int) -> bool:
    """Has some work done, with a bar for it. False if Ctrl-C or lost workers cut it short."""
    from rulekeep.simulate.workers import WorkersLost

    try:
        with progress_bar(label, total) as show:
            show(0)
            for done in progress:
                show(done)
    except KeyboardInterrupt:
        return False
    except WorkersLost as loss:
        click.echo(printable(f"error: {loss}"), err=True)
        return False
    return True


@contextmanager
def progress_bar(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
    )
    # It is redrawn by hand, since a thread of its own would not survive the forking of workers.
    bar = progress.Progress(
        *columns, console=Console(stderr=True), transient=True, auto_refresh=False
    )
    with bar:
        task = bar.add_task(label, total=total)
        last_drawn = 0.0

        def show(done: int) -> None:
            nonlocal last_drawn
            if monotonic() - last_drawn > _SECONDS_BETWEEN_DRAWINGS:
                bar.update(task, completed=done, refresh=True)
                last_drawn = monotonic()

        yield show
