"""`rulekeep lsp`."""

from __future__ import annotations

from importlib.util import find_spec

import click


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # Some editors add it.
def command() -> None:
    """Serve an editor over standard input and output: diagnostics, completion and hover."""
    if not find_spec("pygls"):
        raise click.ClickException(
            "the language server needs pygls: install Rulekeep with its `lsp` extra"
        )
    from rulekeep.hosts.lsp.server import server

    server.start_io()
