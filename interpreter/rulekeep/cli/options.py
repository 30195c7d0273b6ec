"""Options that several commands share."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from rulekeep import loading
from rulekeep.measure.query import Query

_Command = TypeVar("_Command", bound=Callable[..., Any])

DEFAULT_PACK = "heros-gambit"
EXPRESSION_SETTINGS = {"ignore_unknown_options": True}
"""So that an expression may start with a minus sign."""

packs = click.option(
    "-p",
    "--pack",
    "packs",
    metavar="PACK",
    multiple=True,
    help="A bundled name or a folder. Repeats.",
)
assignments = click.option(
    "--set",
    "assignments",
    metavar="PATH=VALUE",
    multiple=True,
    help="Change a value in the packs. Repeats.",
)
policy = click.option("--policy", metavar="NAME", help="Answer every question by this policy.")
seed = click.option(
    "--seed",
    type=int,
    default=lambda: secrets.randbelow(10**9),
    metavar="N",
    help="Fix the dice. Random if left out.",
)


def query(command: _Command) -> _Command:
    """EXPR and the options that go with it. `make_query` takes them all but `as_json`."""
    for add in (
        click.option("--json", "as_json", is_flag=True, help="Print JSON."),
        click.option(
            "--watch",
            "watched",
            metavar="EXPR",
            multiple=True,
            help="Also report this, after EXPR ends. Repeats.",
        ),
        assignments,
        policy,
        packs,
        click.argument("expression", metavar="EXPR"),
    ):
        command = add(command)
    return command


def make_query(
    expression: str,
    packs: Sequence[str],
    policy: str | None,
    assignments: Sequence[str],
    watched: Sequence[str],
) -> Query:
    for note in loading.notes_on(expression):
        click.echo(note.render(), err=True)
    return Query(
        loading.find(packs), expression, tuple(dict.fromkeys(watched)), policy, assignments
    )
