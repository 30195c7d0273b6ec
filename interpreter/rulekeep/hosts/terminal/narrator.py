"""Shows a game at the terminal: what has happened, and the question that is waiting."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from rich.text import Text

from rulekeep.hosts.terminal.keyboard import Keyboard
from rulekeep.hosts.terminal.menus import menu_lines
from rulekeep.hosts.terminal.screen import Screen
from rulekeep.hosts.terminal.views import heading, lines_of
from rulekeep.hosts.terminal.words import AGAIN, HELP
from rulekeep.play.game import Game, Passage
from rulekeep.play.repeating import labels_to_repeat
from rulekeep.play.setup import title_of
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.events import Event
from rulekeep.runtime.phrases import Joined, phrase, sentences

_STATUS_ROWS = 2


class Narrator:
    """Draws one game, whoever is answering."""

    def __init__(self, game: Game, screen: Screen, keyboard: Keyboard) -> None:
        self.game, self.screen, self.keyboard = game, screen, keyboard
        self.echoes = True
        """Whether answers are written out, as they are unless the player has just typed them."""
        self.unfolds = False
        """Whether the next menu is to show its hopeless options in full."""

    def show(self, events: Sequence[Event]) -> None:
        self.screen.print(lines_of(self.screen, events))

    def show_error(self, error: RuleError) -> None:
        self.screen.print([Text(str(error), "red")])

    def show_passage(self, passage: Passage) -> None:
        screen = self.screen
        if (self.echoes or passage.is_by_bot) and passage.label is not None:
            words = (
                screen.text(passage.prompt or "", "dim") + " " + screen.text(passage.label, "bold")
            )
            screen.print(screen.wrapped(words, Text(f"{screen.glyphs.chosen} ", "magenta")))
        self.show(passage.events)

    def show_preamble(self) -> None:
        """Shows what goes above the prompt of the question that is waiting."""
        table, pause = self.game.table, self.game.session.pause
        if pause and table.shows_menu:
            self.show(list(filter(table.shows, pause.menu.events)))

    def show_welcome(self) -> None:
        screen, session = self.screen, self.game.session
        manifest = session.game.manifest
        screen.print(heading(screen, title_of(manifest) if manifest else "Rulekeep"))
        advice = phrase("Enter takes the answer in brackets; `{help}` says more.", help=HELP)
        # For translators: the number that fixes the dice.
        screen.say(sentences(advice, phrase("Seed {seed}.", seed=session.seed)), "dim")
        screen.gap()

    def show_ending(self) -> None:
        ending = self.game.ending_label
        title = phrase("The end") if ending is None else phrase("The end: {result}", result=ending)
        self.screen.print(heading(self.screen, title))

    def put_question(self, suggestion: str = "") -> None:
        """A suggestion that is too long for the prompt is written out under the menu."""
        screen, game = self.screen, self.game
        if wanted := game.session.wanted:
            screen.say(wanted.request, "bold")
        if not (question := game.question):
            return
        screen.gap()
        self.show_preamble()
        try:
            odds = game.previews()
        except RuleError as error:  # It is reported, but must not bar the way on.
            self.show_error(error)
            odds = [[] for _ in question.options]
        folds, self.unfolds = self.keyboard.is_interactive and not self.unfolds, False
        lines = menu_lines(screen, question, odds, folds=folds)
        if not folds and len(labels := labels_to_repeat(game.session)) > 1:
            reminder = phrase(
                "`{again}` tries the last turn: {answers}",
                again=AGAIN,
                answers=Joined(labels, ", "),
            )
            lines += screen.wrapped(screen.text(reminder, "dim"), "  ")
        if not self.keyboard.has_room_for(suggestion):
            # For translators: the answers that the Enter key gives come after this.
            lead = screen.text(phrase("Enter takes:"), "dim") + " "
            lines += screen.wrapped(screen.text(suggestion), lead)
        screen.print(lines, together=True)

    def update_status(self) -> None:
        """One that fails is left out here, and reported if the player asks for it."""
        self.keyboard.status = ()
        if self.keyboard.is_interactive:
            with suppress(RuleError):
                lines = lines_of(self.screen, self.game.status())
                self.keyboard.status = [line for line in lines if line][:_STATUS_ROWS]
        self.screen.reserved = 1 + len(self.keyboard.status)
