"""Opens whichever a pack's files are kept in: a folder, or a zip."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs.folders import Folder


def is_zip(path: Path) -> bool:
    with suppress(OSError):
        return path.suffix.lower() == ".zip" and path.is_file()
    return False


def container(path: Path, problems: Problems) -> Folder | None:
    if not is_zip(path):
        return Folder(path)
    from rulekeep_dsl.packs.zips import Zip  # Most commands never need to load `zipfile`.

    return Zip.open(path, problems)


def container_around(folder: Path, problems: Problems) -> Folder | None:
    """That of a pack's folder, which may lie inside a zip."""
    return container(next(filter(is_zip, (folder, *folder.parents)), folder), problems)
