"""Where a pack keeps its translations. They are read only when a language is wanted."""

from __future__ import annotations

from pathlib import Path

from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.locales import locale_named
from rulekeep_dsl.packs.containers import container_around
from rulekeep_dsl.packs.files import is_clutter
from rulekeep_dsl.source import Source

FOLDER, SUFFIX = "locales", ".po"


def catalogue_files(folder: Path) -> list[Path]:
    """Every catalogue of the pack in this folder, whatever it is called."""
    kept = container_around(folder, Problems())
    paths = kept.inside(folder / FOLDER) if kept else []
    return [path for path in paths if path.suffix.lower() == SUFFIX and not is_clutter(path.name)]


def catalogue_paths(folder: Path) -> dict[str, Path]:
    """The pack's catalogue for each locale."""
    named = ((locale_named(path.stem), path) for path in reversed(catalogue_files(folder)))
    return {locale: path for locale, path in named if locale}


def catalogue_source(path: Path, problems: Problems) -> Source | None:
    kept = container_around(path.parents[1], problems)
    return kept.read(path, "", problems) if kept else None
