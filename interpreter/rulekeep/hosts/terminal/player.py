"""Play by a person: takes each line as an answer, a turn or a command."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence

from rulekeep.hosts.terminal import replies
from rulekeep.hosts.terminal.commands import Commands
from rulekeep.hosts.terminal.keyboard import Keyboard
from rulekeep.hosts.terminal.lines import steps_in
from rulekeep.hosts.terminal.replies import InvalidReply
from rulekeep.hosts.terminal.saving import Saver
from rulekeep.hosts.terminal.screen import Screen
from rulekeep.hosts.terminal.telling import Teller
from rulekeep.play.saves import BadSave
from rulekeep.play.session import DieWanted, Session
from rulekeep.play.turns import Step, Turns
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.run import BadAnswer, Pause


class Player:
    """Through a pipe, Enter is one answer and nothing is confirmed, so that lines keep in step."""

    def __init__(self, session: Session, screen: Screen, keyboard: Keyboard, saver: Saver):
        self._session = session
        self._screen = screen
        self._keyboard = keyboard
        self._teller = Teller(session, screen, keyboard, saver)
        self._turns = Turns(session)
        self._commands = Commands(self._teller, self._turns)

    def play(self) -> None:
        """Until the game ends. Leaving before that raises EOFError."""
        try:
            if not self._session.has_begun:
                self._session.begin()
            self._teller.catch_up()
            while not self._session.is_over:
                suggested = self._turns.suggested() if self._keyboard.is_interactive else []
                self._teller.put_question(_labels(suggested))
                while not self._take_input(suggested):
                    pass
                self._teller.catch_up()
        except RuleError:
            self._teller.tell()
            raise

    def _take_input(self, suggested: Sequence[Step]) -> bool:
        session, before = self._session, self._session.answers
        if session.pause:
            menu = session.pause.menu
            default = "" if menu.default is None else menu.label_of(menu.default)
            default = _labels(suggested) or default
            names = [option.label for option in menu.allowed]
        else:
            default, names = "Roll for me", []
        typed = self._keyboard.read(default, [*names, *self._commands.names])
        try:
            has_moved = self._give(suggested) if suggested and not typed else self._act_on(typed)
        except (InvalidReply, BadAnswer, BadSave) as mistake:
            self._screen.say(str(mistake), "yellow")
            return False
        if session.answers > before:
            self._commands.inputs.append(before)
        return has_moved

    def _act_on(self, typed: str) -> bool:
        """A whole name comes before a part of one, and an answer before a command."""
        if (wanted := self._session.wanted) and _is_face(typed, wanted):
            return self._give_dice(typed)
        pause = None if typed.startswith("/") else self._session.pause
        word, _, rest = typed.removeprefix("/").lstrip().partition(" ")
        word = "help" if word in ("?", "") else word.casefold()
        if pause and (id_ := self._answer_in(pause, typed, word)) is not None:
            return self._give([Step.of(pause, id_)], confirms=True)
        is_turn = pause and len(_words(typed)) > 1 and word not in self._commands.names
        if pause and is_turn and (steps := steps_in(self._turns, pause.menu, _words(typed))):
            return self._give(steps, confirms=True, echoes=True)
        if command := self._commands.called(word):
            return command(rest.strip())
        if pause:
            raise replies.not_understood(pause.menu, typed, self._commands.names)
        raise InvalidReply(f"`{word[:40]}` is not a command. Type `help` to list them.")

    def _answer_in(self, pause: Pause, typed: str, word: str) -> str | None:
        if (id_ := replies.exact_answer(pause.menu, typed)) is not None:
            return id_
        if pause.menu.longest_text:
            return unicodedata.normalize("NFC", typed)
        return None if word in self._commands.by_name else replies.partial_answer(pause.menu, typed)

    def _give(self, steps: Sequence[Step], *, confirms: bool = False, echoes: bool = False) -> bool:
        for step in steps if confirms and self._keyboard.is_interactive else ():
            question = f"{step.label}: {'; '.join(step.objections)}. Choose it anyway?"
            if step.objections and not self._keyboard.confirm(question, default=False):
                return True
        if echoes:
            self._screen.say(f"{self._screen.glyphs.chosen} {_labels(steps)}", "magenta")
        self._screen.gap()
        self._teller.answer_each((step.id for step in steps), echoes=False)
        return True

    def _give_dice(self, typed: str) -> bool:
        """Several faces go to the next several dice."""
        faces = _words(typed)
        for given, face in enumerate(faces or [None]):
            wanted = self._session.wanted
            if given and not (wanted and wanted.die.side_showing(faces[given])):
                self._screen.say(f"Not used: {' '.join(faces[given:])}.", "yellow")
                break
            self._session.give_die(face)
            self._teller.tell()
        return True


def _labels(steps: Sequence[Step]) -> str:
    return ", ".join(step.label for step in steps)


def _words(typed: str) -> list[str]:
    return typed.replace(",", " ").split()


def _is_face(typed: str, wanted: DieWanted) -> bool:
    """Anything else is taken for a command."""
    first = [*_words(typed), "0"][0]
    return bool(wanted.die.side_showing(first)) or replies.number_in(first) is not None
