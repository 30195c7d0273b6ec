"""Reads files as people save them, and refuses the ones that could be misread."""

from __future__ import annotations

import json
import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import CONTROL_CODE, Problems
from rulekeep_dsl.source import COMMAND_LINE, RULES_SUFFIX, Source, Span

DATA_SUFFIXES = (".yaml", ".yml")
INSTALLED = ("venv", "node_modules", "site-packages", "__pycache__")
_SIGNS_OF_INSTALLING = ("pyvenv.cfg", "conda-meta")
_UNSEEN = re.compile(r"[\u2028\u2029\ufeff\ufffe\uffff]")
"""Editors show nothing for these, while YAML takes some for line ends and refuses the rest."""
_HEAP_OF_ACCENTS = re.compile(r"(?<![^\w\x00-\x7f])[^\w\x00-\x7f]{200}")


def whole_file(path: Path | str, pack: str = COMMAND_LINE) -> Span:
    """The place for a message about a file that has no readable text."""
    return Span(Source(str(path), "", pack), 0, 0)


def pack_files(folder: Path, problems: Problems) -> Iterator[Path]:
    """The rules and data files beneath the folder, in path order. Clutter is passed over."""
    waiting = _listing(folder, problems)
    while waiting:
        path, is_folder, is_link = waiting.pop()
        if is_link and not stays_inside(path, folder, problems):
            continue
        if not is_folder:
            yield path
        elif not is_link:  # The folder that it links to is read in its own place.
            waiting += _listing(path, problems)


def _listing(folder: Path, problems: Problems) -> list[tuple[Path, bool, bool]]:
    """Each path, whether it is a folder and whether a link. Last name first, on every system."""
    try:
        paths = [path for path in folder.iterdir() if not is_clutter(path.name)]
        paths.sort(key=lambda path: path.name, reverse=True)
        kept = (path for path in paths if is_content(path.name) or _is_own_folder(path))
        return [(path, path.is_dir(), path.is_symlink()) for path in kept]
    except OSError as error:
        problems.error(
            Code.FILE, f"this folder cannot be read: {error.strerror}", whole_file(folder)
        )
        return []


def stays_inside(path: Path, folder: Path, problems: Problems) -> bool:
    """Reports a link to anything but the pack's own files. Hidden ones, like `.git`, are not."""
    target, root = Path(os.path.realpath(path)), os.path.realpath(folder)
    if target.is_relative_to(root) and not any(map(is_clutter, target.relative_to(root).parts)):
        return True
    problems.error(Code.FILE, "this link leads out of the pack", whole_file(path), "use a copy")
    return False


def is_clutter(name: str) -> bool:
    return name.startswith((".", "#", "~")) or name == "__MACOSX"


def _is_own_folder(path: Path) -> bool:
    """Not one that holds installed programs, such as a virtual environment."""
    if not path.is_dir() or path.name in INSTALLED:
        return False
    return not any((path / sign).exists() for sign in _SIGNS_OF_INSTALLING)


def is_content(name: str) -> bool:
    return name.lower().endswith((*DATA_SUFFIXES, RULES_SUFFIX))


def read_source(path: Path, pack: str, problems: Problems) -> Source | None:
    try:
        if not path.is_file() and path.exists():
            problems.error(Code.FILE, "this is not an ordinary file", whole_file(path, pack))
            return None
        with path.open("rb") as file:
            # Asking for the limit sets that much memory aside, which is slow for every small file.
            is_small = os.fstat(file.fileno()).st_size <= limits.FILE_BYTES
            content = file.read(-1 if is_small else limits.FILE_BYTES + 1)
    except OSError as error:
        message = f"this file cannot be read: {error.strerror}"
        problems.error(Code.FILE, message, whole_file(path, pack))
        return None
    return decode(content, str(path), pack, problems)


def decode(content: bytes, path: str, pack: str, problems: Problems) -> Source | None:
    if len(content) > limits.FILE_BYTES:
        message = f"a file can be at most {limits.FILE_BYTES // 2**20} MB"
        problems.error(Code.LIMIT, message, whole_file(path, pack), "split it into several")
        return None
    encoding = json.detect_encoding(content)  # UTF-8, -16 or -32, as YAML 1.2 tells them apart.
    try:
        saved = _with_plain_line_ends(content.decode(encoding))
        text = _composed(saved)
        source = Source(path, text, pack, as_saved=None if text == saved else saved)
    except UnicodeDecodeError as error:
        before = _normalised(error.object[: error.start].decode(error.encoding, "replace"))
        after = _normalised(error.object[error.start :].decode(error.encoding, "replace"))
        span = Span(Source(path, before + after, pack), len(before), len(before) + 1)
        message = "this file is not UTF-8; it may have been saved as Windows-1252, or be damaged"
        hint = 'save it as "CSV UTF-8"' if path.lower().endswith(".csv") else "save it as UTF-8"
        problems.error(Code.ENCODING, message, span, hint)
        return None
    unseen = None if source.text.isascii() else _UNSEEN.search(source.text)
    if control := CONTROL_CODE.search(source.text) or unseen:
        message = f"the control character U+{ord(control[0]):04X} cannot be used"
        hint = "save the file as UTF-8" if control[0] == "\0" else "delete it"
        problems.error(Code.ENCODING, message, Span(source, *control.span()), hint)
        return None
    return source


def _normalised(text: str) -> str:
    return _composed(_with_plain_line_ends(text))


def _with_plain_line_ends(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _composed(text: str) -> str:
    """One spelling for accented letters, which systems save in different ways."""
    # Normalising sorts each run of accents in quadratic time, and no real text has a long one.
    if text.isascii() or _HEAP_OF_ACCENTS.search(text):
        return text
    return unicodedata.normalize("NFC", text)
