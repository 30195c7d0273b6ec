"""Writes users' files. Every command does so through `write`, so that none can lose one."""

from __future__ import annotations

import errno
import glob
import os
import re
import zlib
from collections.abc import Container
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from rulekeep_dsl.cache import cache_folder

_LOCKS = 64
_SECONDS_TO_WAIT = 30


@dataclass(frozen=True, slots=True)
class Kind:
    """A kind of file that a command writes. Those of every release have all of its `signs`."""

    name: str
    signs: tuple[bytes, ...]

    def describes(self, content: bytes) -> bool:
        return all(re.search(sign, content) for sign in self.signs)


SAVE = Kind("a save", (rb'\A\W*"', rb'"format":\s*\d', rb'"packs":\s*\[', rb'"seed":'))
RECORDING = Kind("a recording", (rb"(?m)^format: \d", rb"(?m)^packs: \[", rb"(?m)^all_dice: "))
BALANCE_REPORT = Kind("a balance report", (rb"\A<!doctype html>", rb"<title>Balance of "))
REFERENCE_PAGE = Kind(
    "a reference page",
    (
        rb"\A<!doctype html>",
        rb': rules reference</title>|<meta name="generator" content="Rulekeep reference">',
    ),
)
REFERENCE_TEXT = Kind(
    "a reference in Markdown",
    (
        rb"\A# (.+?)\s+\1 \d[\d.]*\.\s",
        rb"(?m)^## (Rules|Conditions|Settings|Tables)\s|\A[^#]*#[^#]*\Z"
        rb"|^<!-- Rulekeep reference: ",
    ),
)
TEST_REPORT = Kind("a report of rule tests", (rb'\A<\?xml .*\s+<testsuites name="rulekeep"',))
SCHEMA = Kind("one of Rulekeep's schemas", (rb'\A\{\s*"\$schema": .*\s*"title": "Rulekeep ',))
# `pack` gives each member the earliest date that a zip can hold, and no archiver does.
PACK = Kind("a zip that `pack` wrote", (rb"(?s)\APK\x03\x04.{6}\0\0!\0", rb"/pack\.ya?ml"))


class CannotWrite(OSError):
    """A file was not written, and is as it was. As text, it is a whole message for the user."""

    def __str__(self) -> str:
        return f"cannot write {self.filename}: {self.strerror}"


class Overtaken(CannotWrite):
    """The file holds something that the writer may not replace."""


def write(path: Path, content: str | bytes, over: Kind | Container[bytes | None] = ()) -> None:
    """Writes the file whole, or raises `CannotWrite` and changes nothing. A link is followed.

    `over` is what may be replaced, besides an empty file: any file of a kind, or just the contents
    listed, which the caller has read or written before. Anything else raises `Overtaken`.
    """
    target = Path(os.path.realpath(path))
    try:
        with _lock(target):
            check_writable(path, over)
            _replace(target, content.encode() if isinstance(content, str) else content)
    except CannotWrite:
        raise
    except OSError as error:
        reason = error.strerror or "another program is writing it"
        raise CannotWrite(error.errno, reason, str(path)) from None


def check_writable(path: Path, over: Kind | Container[bytes | None] = ()) -> None:
    """Raises the `CannotWrite` that `write` would, so that a long job can be refused early."""
    if not os.path.exists(path):  # noqa: PTH110, as `Path.exists` can raise.
        return
    if not path.is_file():
        raise CannotWrite(errno.EINVAL, "it is not an ordinary file", str(path))
    if not os.access(path, os.W_OK) or (found := content_of(path)) is None:
        raise CannotWrite(errno.EACCES, os.strerror(errno.EACCES), str(path))
    if isinstance(over, Kind):
        if found and not over.describes(found):
            reason = f"the file there is not {over.name}; choose another name, or delete it first"
            raise Overtaken(errno.EEXIST, reason, str(path))
    elif found and found not in over:
        raise Overtaken(errno.EEXIST, "something else has written to it", str(path))


def content_of(path: Path) -> bytes | None:
    """What the file holds. None if it is missing or cannot be read."""
    try:
        return path.read_bytes() if path.is_file() else None
    except OSError:
        return None


def keep_copy(path: Path) -> Path:
    """Copies the file to a free name beside it, unless such a copy is there. Raises OSError."""
    content = path.read_bytes()
    names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
    copy = next(name for name in names if not os.path.lexists(name) or content_of(name) == content)
    if not copy.exists():
        write(copy, content, over=[content])
    return copy


def _lock(path: Path) -> AbstractContextManager[object]:
    """Keeps other writers of the path waiting. Locks live in the cache, to leave no litter."""
    from filelock import FileLock

    folder = cache_folder()
    if folder is None or not os.access(folder, os.W_OK):
        return nullcontext()
    number = zlib.crc32(os.fsencode(path).lower()) % _LOCKS
    return FileLock(folder / f"{number}.lock", timeout=_SECONDS_TO_WAIT)


def _replace(path: Path, content: bytes) -> None:
    """Writes beside the file and renames, so that a crash or a full disk leaves the old one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}.partial")
    try:
        with partial.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            partial.chmod(path.stat().st_mode)
        partial.replace(path)
    finally:
        with suppress(OSError):  # Also those that a killed process left.
            for leftover in path.parent.glob(f".{glob.escape(path.name)}.{'?' * 8}.partial"):
                leftover.unlink()


def portable(path: str, root: Path | None = None) -> str:
    """With forward slashes, and relative to `root`, or else the current folder, if beneath it."""
    whole, root = Path(os.path.normpath(Path(path).absolute())), root or Path.cwd()
    return (whole.relative_to(root) if whole.is_relative_to(root) else whole).as_posix()
