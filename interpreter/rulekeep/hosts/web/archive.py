"""The one zip that a page unpacks: this interpreter, the libraries that it needs, and the game."""

from __future__ import annotations

import copyreg
import pickle
from collections.abc import Iterator
from dataclasses import fields
from importlib import import_module, metadata
from io import BytesIO
from pathlib import Path, PurePath
from types import CodeType
from typing import Any

from rulekeep.authoring.packing import zip_of
from rulekeep.hosts.web.bridge import GAME_FILE
from rulekeep.play.rulebook import Rulebook
from rulekeep.runtime.errors import GENERATED
from rulekeep.runtime.memory import DEEP_STACK
from rulekeep_dsl.source import Source

_LIBRARIES = {
    "lark": "lark",
    "platformdirs": "platformdirs",
    "yaml": "PyYAML",
}
"""Each package, and the distribution that has its licence."""
_NOT_FOR_PAGES = {
    *("authoring", "cli", "lints", "lsp", "repl", "rulesets", "terminal", "tools", "verify")
}
_PICKLE_PROTOCOL = 5


def archive(rulebook: Rulebook) -> bytes:
    return zip_of([*_code(), *_licences(), (GAME_FILE, _pickled(rulebook))])


def _code() -> Iterator[tuple[str, bytes]]:
    for package in ("rulekeep", "rulekeep_dsl", *_LIBRARIES):
        folder = Path(import_module(package).__path__[0])
        for path in sorted([*folder.rglob("*.py"), *folder.rglob("*.lark")]):
            inside = path.relative_to(folder)
            if _NOT_FOR_PAGES.isdisjoint(inside.parts):
                yield f"{package}/{inside.as_posix()}", path.read_bytes()


def _licences() -> Iterator[tuple[str, bytes]]:
    for library in _LIBRARIES.values():
        for file in metadata.files(library) or ():
            if file.name.startswith("LICENSE"):
                yield f"licences/{library}/{file.name}", file.read_binary()


def _pickled(rulebook: Rulebook) -> bytes:
    content = BytesIO()
    with DEEP_STACK:
        _Pickler(content, rulebook).dump(rulebook)
    return content.getvalue()


class _Pickler(pickle.Pickler):
    """Writes for another version of Python, on another person's machine."""

    def __init__(self, file: BytesIO, rulebook: Rulebook) -> None:
        super().__init__(file, _PICKLE_PROTOCOL)
        self._text = rulebook.playable().module.text
        self._paths = {
            source.path: PurePath(
                pack.manifest.name, PurePath(source.path).relative_to(pack.manifest.folder)
            ).as_posix()
            for pack in rulebook.files
            for source in (pack.manifest.data.span.source, *pack.sources)
        }

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):
            return compile, (self._text, GENERATED, "exec")
        if isinstance(value, Source):
            state = {field.name: getattr(value, field.name) for field in fields(value)}
            state["path"] = self._paths.get(value.path, value.path)
            return copyreg.__newobj__, (type(value),), state  # type: ignore[attr-defined]
        return NotImplemented
