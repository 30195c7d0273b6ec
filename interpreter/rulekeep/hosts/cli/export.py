"""`rulekeep export`."""

from __future__ import annotations

from pathlib import Path

import click

from rulekeep import loading
from rulekeep.hosts.cli import options
from rulekeep.hosts.cli.output import quoted
from rulekeep.hosts.web.site import site_files, write_site
from rulekeep.verify.checking import sound
from rulekeep_dsl.diagnostics import printable


@click.command("export")
@options.packs
@options.folder("-o", "--output", required=True, help="Where to write the site.")
@click.option(
    "--runtime",
    metavar="FOLDER",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A copy of Pyodide's npm package, to include. Without it the page fetches a public copy.",
)
def command(packs: tuple[str, ...], output: Path, runtime: Path | None) -> None:
    """Write a static web site that plays a game with its mods."""
    loaded = sound(loading.load(packs or [options.DEFAULT_PACK]))
    try:
        write_site(site_files(loaded, runtime), output)
    except OSError as error:
        message = f"cannot export to {output}: {error.strerror} ({error.filename or output})"
        raise click.ClickException(printable(message)) from None
    click.echo(printable(f"Wrote {output}. To try it, run this and open http://localhost:8000"))
    click.echo(printable(f"  python -m http.server --bind 127.0.0.1 -d {quoted(str(output))}"))
