"""What a player can type at any prompt besides an answer."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text

from rulekeep.hosts.terminal import guidance, replies
from rulekeep.hosts.terminal.keyboard import is_attended
from rulekeep.hosts.terminal.replies import InvalidReply
from rulekeep.hosts.terminal.telling import Teller
from rulekeep.play.repeating import last_turn, repeated_answers
from rulekeep.play.saves import Save, write_save
from rulekeep.play.turns import Turns
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.run import unattended
from rulekeep_dsl.diagnostics import CONTROL_CODE, either
from rulekeep_dsl.typed.symbols import Routine

if TYPE_CHECKING:
    from rulekeep.play.search.search import Search

_MOST_RETOLD = 20

Command = Callable[[str], bool]
"""Takes the words after its name, and says whether the question should be put again."""


class Commands:
    """A `modest` command yields its name, and the start of it, to any option or other command."""

    def __init__(self, teller: Teller, turns: Turns) -> None:
        self._teller = teller
        self._turns = turns
        self._session, self._screen = teller.session, teller.screen
        self._keyboard, self._saver = teller.keyboard, teller.saver
        self.inputs: list[int] = []
        """How many answers had been given before each input, which is what `undo` goes back to."""
        self._was_warned = False
        self._search: Search | None = None
        views = {name: self._viewer(view) for name, view in self._session.game.commands.items()}
        self.modest: dict[str, Command] = {"back": self._back, "hint": self._hint}
        if guidance.STATUS in views:
            self.modest[guidance.STATUS] = views.pop(guidance.STATUS)
        self.by_name: dict[str, Command] = views | {
            "help": self._help,
            "why": self._why,
            "look": self._look,
            "again": self._again,
            "undo": self._undo,
            "auto": self._auto,
            "dice": self._dice,
            "save": self._save,
            "quit": self._quit,
        }

    @property
    def names(self) -> list[str]:
        return [*self.by_name, *self.modest]

    def called(self, word: str) -> Command | None:
        if whole := self.by_name.get(word) or self.modest.get(word):
            return whole
        for commands in (self.by_name, self.modest):
            match [name for name in commands if name.startswith(word)]:
                case [only]:
                    return commands[only]
                case [_, *_] as names:
                    raise InvalidReply(f"`{word}` could be {either(names)}.")
        return None

    def _viewer(self, command: Routine) -> Command:
        def view(subject: str) -> bool:
            try:
                self._teller.narrator.show(self._session.view(command, subject))
            except RuleError as error:
                self._screen.print([Text(str(error), "red")])
            return self._remind()

        return view

    def _help(self, _: str) -> bool:
        guidance.show_help(self._screen, self._session)
        return self._remind()

    def _why(self, words: str) -> bool:
        guidance.show_why(self._screen, self._session, self._teller.story, words)
        return self._remind()

    def _look(self, _: str) -> bool:
        self._teller.narrator.show([traced.event for traced in self._teller.story[-_MOST_RETOLD:]])
        self._teller.unfolds = True
        return True

    def _remind(self) -> bool:
        """The whole menu again would push what was asked for off the screen."""
        self._screen.gap()
        if pause := self._session.pause:
            self._screen.say(f"{pause.menu.prompt} (`look` shows the options.)", "dim")
        else:
            self._teller.put_question()
        return False

    def _hint(self, _: str) -> bool:
        from rulekeep.play.search.search import Search

        if not self._search and self._keyboard.is_interactive:
            self._screen.say("Getting ready to try each option.", "dim")
        self._search = self._search or Search()
        try:
            hint = self._search.hint(self._session)
        except RuleError as error:
            self._screen.print([Text(str(error), "red")])
            return self._remind()
        if not (hint and self._session.pause):
            raise InvalidReply("The game names no goal to play for here.")
        guidance.show_hint(self._screen, self._session.pause.menu, hint)
        return self._remind()

    def _back(self, _: str) -> bool:
        if not self._turns.is_inside:
            raise InvalidReply("This is the turn's first question. `undo` goes further back.")
        self._session.undo()
        self._session.take_traced()
        self.inputs[:] = (before for before in self.inputs if before < self._session.answers)
        return True

    def _again(self, _: str) -> bool:
        if not last_turn(self._session):
            raise InvalidReply("There is no earlier answer that can be repeated here.")
        self._teller.answer_each(repeated_answers(self._session))
        return True

    def _undo(self, _: str) -> bool:
        session = self._session
        if not session.undo(session.answers - self.inputs.pop() if self.inputs else 1):
            raise InvalidReply("There is nothing to undo.")
        self._teller.story = session.take_traced()
        self._screen.say("Taken back.", "dim")
        return True

    def _auto(self, words: str) -> bool:
        session, most = self._session, replies.number_in(words)
        if words.casefold() not in ("", "all") and (most or 0) < 1:
            raise InvalidReply("Type `auto`, `auto all`, or a number of answers, as in `auto 1`.")
        if session.pause and session.usual_answer() is None:
            raise InvalidReply("The game has no answer of its own to this question.")
        checkpoint, _ = session.since_checkpoint()

        def answers() -> Iterator[str]:
            for _ in islice(unattended(session), most):
                if (id_ := session.usual_answer()) is None:
                    return
                yield id_
                if not words and session.since_checkpoint()[0] is not checkpoint:
                    return

        own_dice, session.own_dice = session.own_dice, False
        try:
            if session.wanted:
                session.give_die(None)
                self._teller.tell()
            self._teller.answer_each(answers())
        finally:
            session.own_dice = own_dice
        return True

    def _dice(self, _: str) -> bool:
        session = self._session
        session.own_dice = not session.own_dice
        who = "You roll the dice now, and type the faces" if session.own_dice else "Rulekeep rolls"
        self._screen.say(f"{who}. `dice` changes back.", "dim")
        if session.wanted:
            session.give_die(None)
            return True
        self._saver.save()
        return False

    def _save(self, name: str) -> bool:
        own = self._saver.save_path
        path = _path(name) if name else own
        if path is None:
            raise InvalidReply("Name a file to save in, as in `save game.json`.")
        if path == own and own not in self._saver.failing:
            self._saver.save()
            if own not in self._saver.failing:
                self._screen.say(f"Saved in {self._saver.save_path}.", "dim")
            return False
        try:
            if path != own and path.exists():
                Save.read(path)
                if not self._keyboard.confirm(f"Replace the game in {path}?", default=False):
                    return False
            write_save(path, self._session)
        except OSError as error:
            raise InvalidReply(f"Cannot write {path}: {error.strerror}.") from None
        if own in self._saver.failing:
            self._saver.failing.remove(own)
            self._saver.move_to(path)
        self._screen.say(f"Saved in {path}.", "dim")
        return False

    def _quit(self, _: str) -> bool:
        if self._saver.save_path in self._saver.failing and is_attended() and not self._was_warned:
            self._was_warned = True
            raise InvalidReply(
                "The game is not saved. Try `save FILE`, or `quit` again to leave anyway."
            )
        raise EOFError


def _path(typed: str) -> Path:
    if CONTROL_CODE.search(typed):
        raise InvalidReply("Cannot write a file with a control character in its name.")
    path = Path(typed.strip("\"'"))
    with suppress(RuntimeError):  # There is no such user, so the `~` is only part of a name.
        return path.expanduser()
    return path
