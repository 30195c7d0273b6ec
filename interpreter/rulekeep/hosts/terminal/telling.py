"""Shows a player what has happened, and the question that is waiting."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from rich.text import Text

from rulekeep.hosts.terminal.guidance import STATUS
from rulekeep.hosts.terminal.keyboard import Keyboard
from rulekeep.hosts.terminal.menus import menu_lines
from rulekeep.hosts.terminal.narrator import Narrator
from rulekeep.hosts.terminal.saving import Saver
from rulekeep.hosts.terminal.screen import Screen
from rulekeep.hosts.terminal.views import lines_of
from rulekeep.play.listener import TracedEvent
from rulekeep.play.previews import Forecast, forecasts
from rulekeep.play.repeating import begins_turn, last_turn
from rulekeep.play.session import DieWanted, Session
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.events import Menu

_STATUS_ROWS = 2


class Teller:
    """`story` is what was shown after the last input that showed anything."""

    def __init__(self, session: Session, screen: Screen, keyboard: Keyboard, saver: Saver) -> None:
        self.session = session
        self.screen = screen
        self.keyboard = keyboard
        self.saver = saver
        self.narrator = Narrator(screen)
        self.story: list[TracedEvent] = []
        self.unfolds = False
        """Whether the next menu is to show its hopeless options in full."""
        self._fresh: list[TracedEvent] = []

    def catch_up(self) -> None:
        self.saver.keep_up()
        self._update_status()
        self.tell()
        self.story, self._fresh = self._fresh or self.story, []

    def tell(self) -> None:
        traced_events = self.session.take_traced()
        self._fresh += traced_events
        self.narrator.show([traced.event for traced in traced_events])

    def answer_each(self, answers: Iterable[str], *, echoes: bool = True) -> None:
        for id_ in answers:
            assert self.session.pause is not None
            if echoes:
                self.narrator.show_answer(self.session.pause.menu, id_)
            self.session.answer(id_)
            self.saver.keep_up(with_record=False)
            self.tell()

    def put_question(self, suggestion: str = "") -> None:
        """A suggestion that is too long for the prompt is written out under the menu."""
        screen, session = self.screen, self.session
        if wanted := session.wanted:
            screen.say(_request(wanted), "bold")
        elif pause := session.pause:
            screen.gap()
            self.narrator.show(pause.menu.events)
            folds, self.unfolds = self.keyboard.is_interactive and not self.unfolds, False
            lines = menu_lines(screen, pause.menu, self._odds(pause.menu), folds=folds)
            if not folds and begins_turn(session) and len(turn := last_turn(session)) > 1:
                labels = ", ".join(session.contexts[at].label for at in turn)
                lines += screen.wrapped(
                    screen.text(f"`again` tries the last turn: {labels}", "dim"), "  "
                )
            if not self.keyboard.has_room_for(suggestion):
                lines += screen.wrapped(screen.text(suggestion), Text("Enter takes: ", "dim"))
            screen.print(lines, together=True)

    def _odds(self, menu: Menu) -> list[list[Forecast]]:
        """A preview that fails is reported, but must not bar the way on."""
        try:
            return forecasts(self.session.machine, menu.options)
        except RuleError as error:
            self.screen.print([Text(str(error), "red")])
            return [[] for _ in menu.options]

    def _update_status(self) -> None:
        """One that fails is left out here, and reported if the player asks for it."""
        command, self.keyboard.status = self.session.game.commands.get(STATUS), ()
        if command and self.keyboard.is_interactive:
            with suppress(RuleError):
                lines = lines_of(self.screen, self.session.view(command))
                self.keyboard.status = [line for line in lines if line][:_STATUS_ROWS]
        self.screen.reserved = 1 + len(self.keyboard.status)


def _request(wanted: DieWanted) -> str:
    die, whole = wanted.die, str(wanted.dice._replace(constant=0))
    if die.symbols or die.numbers:
        named, whole = f"a die with {wanted.range_of_faces}", ""
    else:
        named = "a Fate die" if die.is_fate else f"a d{wanted.sides}"
    about = ", ".join(filter(None, (wanted.title, whole if named != f"a {whole}" else "")))
    return f"Roll {f'{named} ({about})' if about else named}. What does it show?"
