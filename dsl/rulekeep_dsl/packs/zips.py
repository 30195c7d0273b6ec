"""A pack's files in a zip."""

from __future__ import annotations

import errno
import lzma
import stat
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path, PurePosixPath

from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import InvalidInput, Problems, mistake
from rulekeep_dsl.packs import files, manifest
from rulekeep_dsl.packs.files import whole_file
from rulekeep_dsl.packs.folders import Folder
from rulekeep_dsl.source import Source

_UNREADABLE = (
    zipfile.BadZipFile, zlib.error, lzma.LZMAError, OSError, EOFError, RuntimeError, ValueError,
)  # fmt: skip


@dataclass(frozen=True)
class Zip(Folder):
    """Nothing is unpacked on to the disk. A file's path goes on from that of the zip."""

    archive: zipfile.ZipFile
    members: dict[Path, zipfile.ZipInfo]

    @classmethod
    def open(cls, path: Path, problems: Problems) -> Zip | None:
        try:
            _limit(path, path.stat().st_size, 1)
            archive = _archive(BytesIO(path.read_bytes()))
            members = dict(_members(path, archive))
        except InvalidInput as refusal:
            problems.add_all(refusal.diagnostics)
            return None
        except _UNREADABLE as error:
            message = f"this zip cannot be read: {error}"
            problems.error(Code.FILE, message, whole_file(path), "make it again")
            return None
        manifests = (each for each in members if each.name in manifest.FILE_NAMES)
        outermost = min(manifests, key=lambda each: len(each.parts), default=None)
        return cls(outermost.parent if outermost else path, archive, members)

    def has(self, path: Path) -> bool:
        return path in self.members

    def names(self) -> list[str]:
        return sorted(path.name for path in self.members)

    def inside(self, folder: Path) -> list[Path]:
        return sorted(path for path in self.members if path.parent == folder)

    def content(self, problems: Problems) -> Iterator[Path]:
        for path in sorted(self.members, key=lambda each: each.parts):
            is_own = path.is_relative_to(self.root) or path.name in manifest.FILE_NAMES
            if is_own and files.is_content(path.name):
                yield path

    def read(self, path: Path, pack: str, problems: Problems) -> Source | None:
        try:
            if stat.S_ISLNK(self.members[path].external_attr >> 16):
                raise ValueError("it is a link, so put a copy in its place")
            with self.archive.open(self.members[path]) as file:
                content = file.read(limits.FILE_BYTES + 1)
        except _UNREADABLE as error:
            is_locked = self.members[path].flag_bits & 1
            message = f"this file cannot be read: {'it has a password' if is_locked else error}"
            problems.error(Code.FILE, message, whole_file(path, pack))
            return None
        return files.decode(content, str(path), pack, problems)

    def bytes_of(self, path: Path) -> bytes | None:
        if not self.has(path) or stat.S_ISLNK(self.members[path].external_attr >> 16):
            return None
        try:
            return self.archive.read(self.members[path])
        except _UNREADABLE as error:
            raise OSError(errno.EIO, str(error), str(path)) from None


def _limit(path: Path, size: int, count: int) -> None:
    if size > limits.ZIP_BYTES or count > limits.ZIP_FILES:
        most = f"{limits.ZIP_FILES:,} files and {limits.ZIP_BYTES // 2**20} MB"
        raise mistake(Code.LIMIT, f"a zip can hold at most {most}", whole_file(path))


def _archive(content: BytesIO) -> zipfile.ZipFile:
    """Names are UTF-8, which macOS does not say in the zip. Windows' own archiver has others."""
    try:
        return zipfile.ZipFile(content, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(content)


def _members(path: Path, archive: zipfile.ZipFile) -> Iterator[tuple[Path, zipfile.ZipInfo]]:
    """Its files, without clutter."""
    listed = archive.infolist()
    _limit(path, sum(each.file_size for each in listed), len(listed))
    seen = set()
    for member in listed:
        inner = PurePosixPath(member.filename.replace("\\", "/"))
        if inner.is_absolute() or ".." in inner.parts or ":" in "".join(inner.parts[:1]):
            raise ValueError(f"`{inner}` leads out of it")
        is_clutter = any(files.is_clutter(part) or part in files.INSTALLED for part in inner.parts)
        if not (is_clutter or member.filename.endswith(("/", "\\"))):
            if inner in seen:
                raise ValueError(f"`{inner}` is in it twice")
            seen.add(inner)
            yield path / inner, member
