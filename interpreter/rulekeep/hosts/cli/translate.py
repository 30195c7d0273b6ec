"""`rulekeep translate`."""

from __future__ import annotations

import click

from rulekeep import files, loading
from rulekeep.authoring.translating import Translating, existing
from rulekeep.languages.gathering import checked_locale
from rulekeep_dsl.diagnostics import printable
from rulekeep_dsl.packs.catalogues import FOLDER, SUFFIX, catalogue_paths


@click.command("translate")
@click.argument("folder")
@click.option("--locale", required=True, metavar="CODE", help="The language, such as fr or pt_BR.")
def command(folder: str, locale: str) -> None:
    """Write or update the pack's catalogue for a language, which Poedit and Weblate open."""
    locale, loaded = checked_locale(locale), loading.load([folder])
    loaded.runnable()
    [pack] = (each.manifest for each in loaded.files if each.named)
    if not pack.folder.is_dir():
        raise click.UsageError("a zip cannot be changed; unpack it first")
    if loading.is_bundled(pack) and folder in loading.bundled_names():
        hint = f"start a mod with `rulekeep new FOLDER -p {folder}`, and translate that"
        raise loading.Misuse(f"`{folder}` comes with Rulekeep", hint)
    path = catalogue_paths(pack.folder).get(locale, pack.folder / FOLDER / f"{locale}{SUFFIX}")
    before, translating = files.content_of(path), Translating(loaded, pack)
    files.write(path, translating.updated(locale, existing(path, locale)), over=[before])
    click.echo(printable(f"Wrote {files.portable(str(path))}"))
    click.echo(printable(str(translating.progress(locale))))
