"""`rulekeep run`."""

from __future__ import annotations

import json
import re
from dataclasses import replace
from typing import Any

import click

from rulekeep.hosts.cli import options
from rulekeep.hosts.cli.refusals import refuse_given
from rulekeep.languages import language_for
from rulekeep.query.evaluation import evaluate
from rulekeep.runtime.events import Event
from rulekeep_dsl.typed.types import NOTHING


def _faces(ctx: click.Context, parameter: click.Parameter, text: str) -> list[int | str]:
    words = text.replace(",", " ").split()
    if not all(re.fullmatch(r"[-+]?[\w+]*", word) for word in words):
        raise click.BadParameter(
            "write faces with commas between, as in 3,17 or +,-,0 or hit,blank"
        )
    return [int(word) if re.fullmatch(r"[-+]?[0-9]{1,18}", word) else word for word in words]


@options.query("run")
@options.watched
@options.seed
@click.option(
    "--dice", "faces", default="", metavar="3,17", callback=_faces, help="The first faces rolled."
)
@options.locale
@options.tracing
def command(
    as_json: bool,
    seed: int,
    faces: list[int | str],
    locale: str | None,
    trace: bool,
    trace_only: str | None,
    **asked: Any,
) -> None:
    """Evaluate EXPR once, and tell what happens."""
    if trace_only is not None:
        refuse_given(["--trace"], "with --trace-only; choose one")
    query = options.make_query(**asked).check()
    language = language_for(query.program.manifests, locale)
    if query.course:
        from rulekeep.hosts.cli.measuring import practised

        query = practised(query, seed)
    query = replace(query, program=options.traced(query.program, trace, trace_only))
    events: list[Event] = []

    def show(event: Event) -> None:
        click.echo(language(str(event)))

    outcome = evaluate(query, seed, faces, events.append if as_json else show, language)
    if as_json:
        shown = [language.within(event.as_json()) for event in events]
        found = {"result": outcome.result, "watch": outcome.watch, "seed": seed, "events": shown}
        click.echo(json.dumps(found))
        return
    if query.main.result is not NOTHING:
        click.echo(outcome.told)
    for text, value in outcome.watch.items():
        click.echo(f"{text}: {value}")
