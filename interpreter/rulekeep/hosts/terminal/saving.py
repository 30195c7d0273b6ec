"""Where a game is saved and recorded, and what happens when it cannot be."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

import click
from platformdirs import user_data_path

from rulekeep import files
from rulekeep.hosts.terminal.keyboard import is_attended
from rulekeep.languages import ORIGINAL, Language
from rulekeep.play.saves import save_text
from rulekeep.play.scripts.recording import write_session
from rulekeep.play.session import Session
from rulekeep.runtime.phrases import phrase, sentences

_BYTES_PER_ANSWER = 20_000
_MOVES_PER_ANSWER = 200


class Slots:
    """A game's autosaves. A new game takes a free name, so that none is ever written over."""

    def __init__(self, game: str) -> None:
        own = os.environ.get("RULEKEEP_SAVES")
        self._folder = Path(own or user_data_path("rulekeep", appauthor=False) / "saves") / game

    def newest_first(self) -> list[Path]:
        with suppress(OSError):
            return sorted(self._folder.glob("*.json"), key=os.path.getmtime, reverse=True)
        return []

    def free(self) -> Path:
        paths = (self._folder / f"{number}.json" for number in count(1))
        return next(path for path in paths if not os.path.lexists(path))


class Saver:
    """A failure to write is reported once and play goes on, since the next try may work.

    `found` is what the save's file held when the game was opened.
    """

    def __init__(
        self,
        session: Session,
        save: Path | None,
        record: Path | None,
        found: bytes | None = None,
        language: Language = ORIGINAL,
    ) -> None:
        self.save_path = save
        self.record_path = record
        self.failing: set[Path] = set()
        self._session = session
        self._found = found
        self._language = language
        self._next_save = self._next_record = 0

    def keep_up(self, *, with_record: bool = True) -> None:
        """When nobody is typing, a large file is written less often, so that time stays linear."""
        session, is_typed = self._session, is_attended()
        if is_typed or session.answers >= self._next_save:
            self.save()
        if with_record and (is_typed or session.answers >= self._next_record):
            self.record()

    def save(self) -> None:
        if self._session.is_settled:
            self._write(self.save_path, self._write_save)
            self._next_save = self._session.answers + len(self._found or b"") // _BYTES_PER_ANSWER

    def record(self) -> None:
        self._write(self.record_path, lambda path: write_session(path, self._session))
        self._next_record = self._session.answers + len(self._session.log) // _MOVES_PER_ANSWER

    def save_in(self, path: Path) -> Path:
        """Saves there now, and says where that was in the end. Raises OSError if it cannot.

        If the game's own file cannot be written, this one takes its place.
        """
        own = self.save_path
        if path == own:
            path = self._write_save(path)
        else:
            content = self._content(path)
            files.write(path, content, over=files.SAVE)
            if own in self.failing:
                self.save_path, self._found = path, content
        self.failing -= {own}
        return path

    def _content(self, path: Path) -> bytes:
        return save_text(self._session, path.resolve().parent).encode()

    def _write_save(self, path: Path) -> Path:
        content = self._content(path)
        try:
            files.write(path, content, over=(self._found, content))
        except files.Overtaken:
            names = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
            self.save_path = free = next(name for name in names if not os.path.lexists(name))
            self._warn(
                phrase(
                    "Another game has been saved in {file}, so this one goes on in {other_file}.",
                    file=path,
                    other_file=free,
                )
            )
            self._found = None
            return self._write_save(free)
        self._found = content
        return path

    def _write(self, path: Path | None, write: Callable[[Path], object]) -> None:
        if path is None:
            return
        try:
            write(path)
        except OSError as error:
            if path not in self.failing:
                kept = phrase("What it held before is unharmed.") if os.path.lexists(path) else ""
                self._warn(sentences(cannot_write(path, error), kept))
            self.failing.add(path)
        else:
            self.failing.discard(path)

    def _warn(self, message: str) -> None:
        click.echo(self._language(message), err=True)


def cannot_write(path: Path, error: OSError) -> str:
    return phrase("Cannot write {file}: {reason}.", file=path, reason=error.strerror)
