"""Reads lines of code at a terminal, with completion, and with a history that is kept."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, InMemoryHistory

from rulekeep.hosts.repl.workbench import Workbench
from rulekeep.hosts.terminal.keyboard import line_editor
from rulekeep_dsl.cache import cache_folder
from rulekeep_dsl.checker.expressions.builtins import BUILT_INS
from rulekeep_dsl.syntax import words
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.symbols import Collection

_PATH = re.compile(r"^:\w*$|[\w.]*$")


def code_prompt(bench: Workbench, commands: Sequence[str]) -> Callable[[str], str]:
    folder = cache_folder()
    history = FileHistory(folder / "repl-history") if folder else InMemoryHistory()
    editor: PromptSession[str] = line_editor(history=history, completer=_Names(bench, commands))
    return editor.prompt


class _Names(Completer):
    def __init__(self, bench: Workbench, commands: Sequence[str]) -> None:
        self._bench = bench
        self._commands = commands

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        *path, start = _PATH.findall(document.text_before_cursor)[0].split("..")[-1].split(".")
        names = self._after(path) if path else self._first()
        for name in sorted({name for name in names if name.startswith(start)}):
            yield Completion(name, -len(start))

    def _first(self) -> Iterable[str]:
        program = self._bench.program
        declared = (path for sort, path, _ in program.named() if "." not in path)
        own = (local.name for local in self._bench.variables)
        return *declared, *own, *BUILT_INS, *words.STATEMENTS, *words.EXPRESSIONS, *self._commands

    def _after(self, path: Sequence[str]) -> Iterable[str]:
        """An entry of a collection, a member of an enum, or a field or a part."""
        program, (first, *rest) = self._bench.program, path
        known: dict[str, object] = {
            symbol.name: symbol for symbol in (*program.types, *program.variables)
        }
        found = (known | {local.name: local for local in self._bench.variables}).get(first)
        for name in rest:
            found = _inside(found).get(name)
        return _inside(found)


def _inside(thing: object) -> dict[str, object]:
    if isinstance(thing, Collection):
        return {entry.id: entry.kind for entry in thing.entries}
    if isinstance(thing, types.Enumeration):
        return {member.name: None for member in thing.members}
    match types.present(getattr(thing, "type", thing)):  # type: ignore[arg-type]
        case types.Kind() as kind:
            return {field.name: field.type for field in kind.fields}
        case types.Struct(parts=parts):
            return dict(parts)
    return {}
