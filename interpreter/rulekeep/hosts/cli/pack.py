"""`rulekeep pack`."""

from __future__ import annotations

from pathlib import Path

import click

from rulekeep import files, loading
from rulekeep.authoring.packing import zipped
from rulekeep.hosts.cli import options
from rulekeep.verify.checking import sound
from rulekeep_dsl.diagnostics import printable


@click.command("pack")
@click.argument("folder")
@options.file(
    "--output", metavar="FILE.zip", help="Where to write it.  [default: NAME-VERSION.zip]"
)
def command(folder: str, output: Path | None) -> None:
    """Check the pack in FOLDER, or in a zip, and write it as one file to share."""
    if output and output.suffix.lower() != ".zip":
        raise click.UsageError("the name after --output must end in .zip")
    loaded = sound(loading.load([folder]))
    [pack] = (pack for pack in loaded.files if pack.named)
    output = output or Path(f"{pack.manifest.name}-{pack.manifest.version}.zip")
    files.write(output, zipped(pack), over=files.PACK)
    click.echo(printable(f"Wrote {output}"))
