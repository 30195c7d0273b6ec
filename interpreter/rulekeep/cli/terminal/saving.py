"""Where a game is saved and recorded, and what happens when it cannot be."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

import click
from platformdirs import user_data_path

from rulekeep.play.saves import write_save
from rulekeep.play.scripts.recording import write_session
from rulekeep.play.session import Session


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
    """A failure to write is reported once and play goes on, since the next try may work."""

    def __init__(self, session: Session, save: Path | None, record: Path | None) -> None:
        self.save_path = save
        self.record_path = record
        self.failing: set[Path] = set()
        self._session = session

    def save(self) -> None:
        if self._session.is_settled:
            self._write(self.save_path, lambda path: write_save(path, self._session))

    def record(self) -> None:
        self._write(self.record_path, lambda path: write_session(path, self._session))

    def _write(self, path: Path | None, write: Callable[[Path], None]) -> None:
        if path is None:
            return
        try:
            write(path)
        except OSError as error:
            if path not in self.failing:
                kept = " What it held before is unharmed." * os.path.lexists(path)
                click.echo(f"Cannot write {path}: {error.strerror}.{kept}", err=True)
            self.failing.add(path)
        else:
            self.failing.discard(path)
