"""`rulekeep graph`."""

from __future__ import annotations

import click

from rulekeep import loading
from rulekeep.authoring.graphs import NOTATIONS, graph_at
from rulekeep.hosts.cli import options


@click.command("graph")
@click.argument("path")
@options.packs
@click.option(
    "--format",
    "notation",
    type=click.Choice(list(NOTATIONS), case_sensitive=False),
    default="mermaid",
    help="For Mermaid, which is the default, or for Graphviz.",
)
def command(path: str, packs: tuple[str, ...], notation: str) -> None:
    """Draw the records inside an entry, and the references between them.

    PATH is `collection.id`, such as a quest, or a whole collection.
    """
    graph = graph_at(loading.load(packs).runnable(), path)
    click.echo(NOTATIONS[notation](graph).encode())  # Both notations are read as UTF-8.
