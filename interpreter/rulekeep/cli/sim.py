"""`rulekeep sim`."""

from __future__ import annotations

import json
from typing import Any

import click

from rulekeep.cli import options
from rulekeep.tools.simulation import Sampler


@click.command("sim", context_settings=options.EXPRESSION_SETTINGS)
@options.query
@options.seed
@click.option(
    "--runs",
    type=click.IntRange(1),
    default=10_000,
    show_default=True,
    metavar="N",
    help="How many times.",
)
def command(as_json: bool, seed: int, runs: int, **asked: Any) -> None:
    """Evaluate EXPR many times, and count the results."""
    tally = Sampler(options.make_query(**asked).check()).sample(seed, range(runs))
    if as_json:
        click.echo(
            json.dumps(
                {
                    "runs": runs,
                    "seed": seed,
                    "seconds": tally.seconds,
                    "result": tally.result,
                    "watch": tally.watch,
                }
            )
        )
        return
    for title, counts in {"result": tally.result, **tally.watch}.items():
        click.echo(title)
        for value, count in counts.most_common():
            click.echo(f"  {value}  {count / runs:.2%}")
