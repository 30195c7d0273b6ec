"""`rulekeep check`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from rulekeep import loading
from rulekeep.hosts.cli.output import emit
from rulekeep.reports import diagnostics, sarif
from rulekeep.verify.checking import diagnose
from rulekeep.verify.compatibility import breaking_changes
from rulekeep_dsl.diagnostics import Diagnostic, printable
from rulekeep_dsl.packs.catalogues import catalogue_paths

if TYPE_CHECKING:
    from rulekeep.authoring.translating import Progress

_FORMATS: dict[str, Callable[[Sequence[Diagnostic]], str]] = {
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
    progress = _progress(loaded) if form in ("text", "json") else []
    if form == "json" and progress:
        emit(diagnostics.as_json(found, translations=list(map(asdict, progress))))
    elif form == "text":
        click.echo("\n".join([*(printable(str(each)) for each in progress), _FORMATS[form](found)]))
    else:
        emit(_FORMATS[form](found))
    raise SystemExit(1 if any(strict or problem.is_error for problem in found) else 0)


def _progress(loaded: loading.Loaded) -> list[Progress]:
    named = (pack.manifest for pack in loaded.files if pack.named)
    if loaded.errors or not any(catalogue_paths(pack.folder) for pack in named):
        return []
    from rulekeep.authoring.translating import progress_of  # Babel is slow to load.

    return list(progress_of(loaded))
