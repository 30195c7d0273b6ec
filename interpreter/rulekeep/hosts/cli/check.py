"""`rulekeep check`."""

from __future__ import annotations

import click

from rulekeep import loading
from rulekeep.hosts.cli.output import emit
from rulekeep.reports import diagnostics, sarif
from rulekeep.verify.checking import diagnose
from rulekeep.verify.compatibility import breaking_changes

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
@click.option(
    "--against",
    metavar="OLD",
    help="An earlier version. Also report what would break saves, scripts or mods made for it.",
)
def command(packs: tuple[str, ...], form: str, strict: bool, against: str | None) -> None:
    """Check the packs together, and report every mistake."""
    found = diagnose(loaded := loading.load(packs))
    if against is not None and not loaded.errors:
        found += breaking_changes(loaded, against)
    write = click.echo if form == "text" else emit
    write(_FORMATS[form](found))
    raise SystemExit(1 if any(strict or problem.is_error for problem in found) else 0)
