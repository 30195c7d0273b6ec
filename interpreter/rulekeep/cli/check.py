"""`rulekeep check`."""

from __future__ import annotations

import click

from rulekeep import loading
from rulekeep.cli.output import emit
from rulekeep.verify.checking import diagnose
from rulekeep.verify.reports import diagnostics, sarif

_FORMATS = {
    "text": diagnostics.as_text,
    "json": diagnostics.as_json,
    "github": diagnostics.as_annotations,
    "sarif": sarif.as_sarif,
}


@click.command("check")
@click.argument("packs", metavar="PACK...", nargs=-1, required=True)
@click.option(
    "--format", "form", type=click.Choice(list(_FORMATS)), default="text", help="How to report."
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
def command(packs: tuple[str, ...], form: str, strict: bool) -> None:
    """Check the packs together, and report every mistake."""
    found = diagnose(loading.load(packs))
    write = click.echo if form == "text" else emit
    write(_FORMATS[form](found))
    raise SystemExit(1 if any(strict or problem.is_error for problem in found) else 0)
