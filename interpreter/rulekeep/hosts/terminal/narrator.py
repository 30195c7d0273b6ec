"""Tells a game as it goes, whoever is answering."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rich.text import Text

from rulekeep.hosts.terminal.screen import Screen
from rulekeep.hosts.terminal.views import heading, lines_of
from rulekeep.play.session import Session
from rulekeep.runtime.events import Event, Menu
from rulekeep_dsl.typed.types import NOTHING


class Narrator:
    """`on_question` is called while the game waits on an answer that is about to be given."""

    def __init__(self, screen: Screen, on_question: Callable[[], None] = lambda: None) -> None:
        self._screen = screen
        self._on_question = on_question

    def show(self, events: Sequence[Event]) -> None:
        self._screen.print(lines_of(self._screen, events))

    def show_answer(self, menu: Menu, id_: str) -> None:
        self._on_question()
        screen = self._screen
        words = screen.text(f"{menu.prompt} ", "dim") + screen.text(menu.label_of(id_), "bold")
        screen.print(screen.wrapped(words, Text(f"{screen.glyphs.chosen} ", "magenta")))

    def show_ending(self, session: Session) -> None:
        has_result = session.game.main.result is not NOTHING
        title = f"The end: {session.result}" if has_result else "The end"
        self._screen.print(heading(self._screen, title))
