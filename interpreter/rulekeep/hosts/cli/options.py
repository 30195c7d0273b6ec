"""Options that several commands share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import click

from rulekeep import loading
from rulekeep.hosts.cli.refusals import StrictCommand
from rulekeep.play.seeds import seed_or_any
from rulekeep.query.query import Query
from rulekeep_dsl.packs.assignments import Assignment
from rulekeep_dsl.typed.program import Program

_Command = TypeVar("_Command", bound=Callable[..., Any])

DEFAULT_PACK = "heros-gambit"

FILE = click.Path(dir_okay=False, path_type=Path)
OLD_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)


def repeated(*names: str, metavar: str, help: str, **more: Any) -> Callable[[_Command], _Command]:
    """An option that can be given many times, and says so."""
    return click.option(*names, metavar=metavar, multiple=True, help=f"{help} Repeats.", **more)


as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
packs = repeated("-p", "--pack", "packs", metavar="PACK", help="A bundled name or a folder.")
assignments = repeated(
    "--set",
    "assignments",
    metavar="PATH=VALUE",
    type=Assignment.parse,
    help="Change a value in the packs.",
)
locale = click.option("--locale", metavar="CODE", help="Tell it in this language, such as fr.")
policy = click.option("--policy", metavar="NAME", help="Answer every question by this policy.")
seats = repeated(
    "--seat",
    "seats",
    metavar="PARTICIPANT=POLICY",
    help="Give this entry, or several with commas between, a policy of its own.",
)
seed = click.option(
    "--seed",
    type=int,
    default=seed_or_any,
    metavar="N",
    help="Fix the dice. Random if left out.",
)
saved = click.option(
    "--from",
    "save",
    type=OLD_FILE,
    metavar="SAVE",
    help="Start from the state in this save, with its packs and any more that -p names.",
)
setup = repeated("--setup", metavar="CODE", help="Statements to run before EXPR, in each run.")
watched = repeated("--watch", "watched", metavar="EXPR", help="Also report this, after EXPR ends.")


def file(*names: str, help: str, metavar: str = "FILE") -> Callable[[_Command], _Command]:
    """An option that names a file to write."""
    return click.option(*names, type=FILE, metavar=metavar, help=help)


def folder(*names: str, help: str, **more: Any) -> Callable[[_Command], _Command]:
    """An option that names a folder to write in."""
    return click.option(*names, type=FOLDER, metavar="FOLDER", show_default=True, help=help, **more)


def query(name: str) -> Callable[[Any], click.Command]:
    """Makes a command of EXPR and its options. `make_query` takes them all but `as_json`."""

    def make(command: Any) -> click.Command:
        for add in (as_json, saved, setup, assignments, seats, policy, packs):
            command = add(command)
        command = click.argument("expression", metavar="EXPR")(command)
        settings = {"ignore_unknown_options": True}  # So that EXPR may start with a minus sign.
        return click.command(name, StrictCommand, context_settings=settings)(command)

    return make


def make_query(
    expression: str,
    packs: Sequence[str],
    policy: str | None,
    assignments: Sequence[Assignment],
    save: Path | None,
    watched: Sequence[str] = (),
    setup: Sequence[str] = (),
    seats: Sequence[str] = (),
) -> Query:
    if not all(code.strip() for code in setup):
        raise click.UsageError("--setup needs a statement")
    for note in loading.notes_on(expression):
        click.echo(note.render(), err=True)
    texts = tuple(dict.fromkeys(watched))
    query = Query((), expression, texts, policy, assignments, setup=setup, seats=seats)
    if save is None:
        return replace(query, files=loading.find(packs))
    from rulekeep.play.saves import BadSave
    from rulekeep.query.saved import from_save

    try:
        query, notices = from_save(query, save, packs)
    except BadSave as refusal:
        raise click.ClickException(str(refusal)) from None
    for notice in notices:
        click.echo(f"warning: {notice}", err=True)
    return query


def tracing(command: _Command) -> _Command:
    only = click.option(
        "--trace-only",
        metavar="NAME",
        help="Trace just this rule, event, state, field or condition.",
    )
    everything = click.option(
        "--trace",
        is_flag=True,
        help="Show the rules, handlers, modifiers and changes, as they run.",
    )
    return everything(only(command))


def traced(program: Program, trace: bool, trace_only: str | None) -> Program:
    if not trace and trace_only is None:
        return program
    from rulekeep.verify import tracing

    return tracing.traced(program, trace_only)
