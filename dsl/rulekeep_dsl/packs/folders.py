"""A pack's files on the disk."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs import files, manifest
from rulekeep_dsl.source import Source


@dataclass(frozen=True)
class Folder:
    """A pack's files on the disk. `root` is what their paths start with."""

    root: Path

    def has(self, path: Path) -> bool:
        with suppress(OSError):
            return path.exists()
        return False

    def find(self, inner: PurePosixPath) -> Path | None:
        """The file, though macOS may have stored its accents apart from their letters."""
        spellings = (str(inner), unicodedata.normalize("NFD", str(inner)))
        return next(filter(self.has, (self.root / each for each in spellings)), None)

    def manifest_path(self) -> Path | None:
        return next(filter(self.has, (self.root / name for name in manifest.FILE_NAMES)), None)

    def names(self) -> list[str]:
        """The names of what lies directly in it."""
        with suppress(OSError):
            return sorted(path.name for path in self.root.iterdir())
        return []

    def inside(self, folder: Path) -> list[Path]:
        """What lies directly in one of its folders."""
        return [folder / name for name in Folder(folder).names()]

    def content(self, problems: Problems) -> Iterator[Path]:
        """The rules and data files, in path order."""
        return files.pack_files(self.root, problems)

    def read(self, path: Path, pack: str, problems: Problems) -> Source | None:
        is_inside = files.stays_inside(path, self.root, problems)
        return files.read_source(path, pack, problems) if is_inside else None

    def bytes_of(self, path: Path) -> bytes | None:
        """A file's bytes as they are stored. None, unless it is an ordinary one of the pack's."""
        is_own = path.is_file() and files.stays_inside(path, self.root, Problems())
        return path.read_bytes() if is_own else None
