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

runtime_option = click.option(
    "--runtime",
    metavar="FOLDER",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A copy of Pyodide's npm package, to include. Without it the page fetches a public copy.",
)
locale_option = click.option(
    "--locale",
    metavar="CODE",
    help="Start in this language, such as fr. Without it the page starts in the browser's.",
)


@click.command("export")
@options.packs
@options.folder("-o", "--output", required=True, help="Where to write the site.")
@runtime_option
@locale_option
def command(packs: tuple[str, ...], output: Path, runtime: Path | None, locale: str | None) -> None:
    """Write a static web site that plays a game with its mods."""
    loaded = sound(loading.load(packs or [options.DEFAULT_PACK]))
    try:
        write_site(site_files(loaded, runtime, output, locale=locale), output)
    except OSError as error:
        message = f"cannot export to {output}: {error.strerror} ({error.filename or output})"
        raise click.ClickException(printable(message)) from None
    named = "".join(f" -p {quoted(pack)}" for pack in packs)
    click.echo(printable(f"Wrote {output}, which any web host can serve. To try the game first:"))
    click.echo(printable(f"  rulekeep preview{named}"))
