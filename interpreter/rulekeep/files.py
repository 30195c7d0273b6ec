"""Writes saves and scripts so that a crash or a full disk leaves the earlier file whole."""

from __future__ import annotations

import errno
import glob
import os
import secrets
from collections.abc import Container
from contextlib import suppress
from itertools import count
from pathlib import Path


class Overtaken(Exception):
    """Something else has written to the file."""


def content_of(path: Path) -> bytes | None:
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
        write_whole(copy, content)
    return copy


def write_whole(path: Path, text: str | bytes, over: Container[bytes | None] | None = None) -> None:
    """Raises OSError, with nothing changed, if it cannot. A link is followed, not replaced.

    With `over`, it raises `Overtaken` unless the file holds one of those; None is for no file.
    """
    path = Path(os.path.realpath(path))
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "it is not an ordinary file")
    if path.exists() and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
    is_written = False
    try:
        with partial.open("xb") as file:
            file.write(text.encode() if isinstance(text, str) else text)
            file.flush()
            os.fsync(file.fileno())
        is_written = True
        with suppress(OSError):
            partial.chmod(path.stat().st_mode)
        if over is not None and content_of(path) not in over:
            raise Overtaken
        partial.replace(path)
    except FileNotFoundError:
        if not is_written:
            raise
        write_whole(path, text, over)  # Another writer has cleared it away as a leftover.
    finally:
        with suppress(OSError):  # Also those that a killed process left.
            for leftover in path.parent.glob(f".{glob.escape(path.name)}.{'?' * 8}.partial"):
                leftover.unlink()
