"""Reads files as people save them, and refuses the ones that could be misread."""

from __future__ import annotations

import codecs
import os
from collections.abc import Iterator
from pathlib import Path

from rulekeep_dsl import limits
from rulekeep_dsl.diagnostics import CONTROL_CODE, Problems
from rulekeep_dsl.source import COMMAND_LINE, Source, Span

DATA_SUFFIXES = (".yaml", ".yml")
RULES_SUFFIX = ".rules"


def whole_file(path: Path | str, pack: str = COMMAND_LINE) -> Span:
    """The place for a message about a file that has no readable text."""
    return Span(Source(str(path), "", pack), 0, 0)


def pack_files(folder: Path, problems: Problems) -> Iterator[Path]:
    """Every rules and data file beneath the folder, in path order, without hidden or backup files."""
    root = folder.resolve()
    found: list[Path] = []

    def unreadable(error: OSError) -> None:
        message = f"this folder cannot be read: {error.strerror}"
        problems.error("file", message, whole_file(error.filename))

    for parent, folders, files in os.walk(folder, onerror=unreadable):
        folders[:] = [name for name in folders if not _is_clutter(name)]
        found += [path for name in folders if (path := Path(parent, name)).is_symlink()]
        found += [Path(parent, name) for name in files if _is_content(name)]
    for path in sorted(found):
        if path.is_symlink() and not Path(os.path.realpath(path)).is_relative_to(root):
            problems.error("file", "this link leads out of the pack", whole_file(path))
        elif not path.is_dir():
            yield path


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "#", "~")) or name == "__MACOSX"


def _is_content(name: str) -> bool:
    return not _is_clutter(name) and name.lower().endswith((*DATA_SUFFIXES, RULES_SUFFIX))


def read_source(path: Path, pack: str, problems: Problems) -> Source | None:
    if path.exists() and not path.is_file():
        problems.error("file", "this is not an ordinary file", whole_file(path, pack))
        return None
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        problems.error(
            "file", f"this file cannot be read: {error.strerror}", whole_file(path, pack)
        )
        return None
    if len(content) > limits.FILE_BYTES:
        message = f"a file can be at most {limits.FILE_BYTES // 2**20} MB"
        problems.error("limit", message, whole_file(path, pack), "split it into several")
        return None
    return decode(content, str(path), pack, problems)


def decode(content: bytes, path: str, pack: str, problems: Problems) -> Source | None:
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = "utf-16" if wide else "utf-8-sig"
    try:
        source = Source(path, _with_newlines(content.decode(encoding)), pack)
    except UnicodeDecodeError:
        source = Source(path, _with_newlines(content.decode(encoding, "replace")), pack)
        at = source.text.index("\ufffd")
        message = "this file is not UTF-8; it may have been saved as Windows-1252"
        problems.error("encoding", message, Span(source, at, at + 1), "save it as UTF-8")
        return None
    if control := CONTROL_CODE.search(source.text):
        message = f"the control character U+{ord(control[0]):04X} cannot be used"
        hint = "save the file as UTF-8" if control[0] == "\0" else "delete it"
        problems.error("encoding", message, Span(source, *control.span()), hint)
        return None
    return source


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
