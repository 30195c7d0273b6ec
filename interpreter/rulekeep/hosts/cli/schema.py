"""`rulekeep schema`."""

from __future__ import annotations

from pathlib import Path

import click

from rulekeep import loading
from rulekeep.authoring.schemas import write_schemas
from rulekeep.hosts.cli import options


@click.command("schema")
@options.packs
@options.folder("-o", "--output", "folder", default=".rulekeep", help="Where to write them.")
def command(packs: tuple[str, ...], folder: Path) -> None:
    """Write JSON Schemas with which an editor completes and validates the packs' YAML."""
    for path in write_schemas(loading.load(packs).runnable(), folder):
        click.echo(f"Wrote {path}")
