"""`rulekeep preview`."""

from __future__ import annotations

from contextlib import suppress
from http.server import ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import click

from rulekeep.hosts.cli import options
from rulekeep.hosts.cli.export import locale_option, runtime_option
from rulekeep.hosts.web.previewing import LOOPBACK, Preview, server_for
from rulekeep.hosts.web.site import runtime_files
from rulekeep.languages.gathering import checked_locale
from rulekeep.play.setup import CAMPAIGN

_USUAL_PORT = 8350


@click.command("preview")
@options.packs
@runtime_option
@locale_option
@click.option("--start", metavar="EXPR", default=CAMPAIGN, help="Play this, not the campaign.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"Listen here. Otherwise it is {_USUAL_PORT}, or any that is free.",
)
def command(
    packs: tuple[str, ...], runtime: Path | None, locale: str | None, start: str, port: int | None
) -> None:
    """Serve a game's page on this machine, and follow edits to its packs."""
    if runtime:
        runtime_files(runtime)  # No edit would mend this, so it is refused now.
    preview = Preview(
        packs or [options.DEFAULT_PACK], runtime, start, locale and checked_locale(locale)
    )
    with _listening(preview, port) as server, suppress(KeyboardInterrupt):
        preview.refresh()
        Thread(target=server.serve_forever, daemon=True).start()
        click.echo(f"Open http://{LOOPBACK}:{server.server_port}/ to play. Ctrl-C stops.")
        if preview.mistake:
            click.echo(preview.mistake, err=True)
        for _ in preview.changes():
            click.echo(preview.mistake or "The page has your edit.", err=bool(preview.mistake))


def _listening(preview: Preview, port: int | None) -> ThreadingHTTPServer:
    """A browser keeps saves by port, so the same one is used whenever it can be."""
    if port is None:
        with suppress(OSError):
            return server_for(preview, _USUAL_PORT)
    try:
        return server_for(preview, port or 0)
    except OSError as error:
        raise click.ClickException(f"cannot listen on port {port}: {error.strerror}") from None
