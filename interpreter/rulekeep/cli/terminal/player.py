"""Play by a person: puts each question, and takes an answer or a command."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from rich.text import Text

from rulekeep.cli.terminal import guidance, replies
from rulekeep.cli.terminal.keyboard import Keyboard, is_attended
from rulekeep.cli.terminal.menus import menu_lines
from rulekeep.cli.terminal.narrator import Narrator
from rulekeep.cli.terminal.replies import InvalidReply
from rulekeep.cli.terminal.saving import Saver
from rulekeep.cli.terminal.screen import Screen
from rulekeep.play.host import TracedEvent
from rulekeep.play.previews import Forecast, forecasts
from rulekeep.play.repeating import begins_turn, last_turn, repeated_answers
from rulekeep.play.saves import BadSave, Save, write_save
from rulekeep.play.session import DieWanted, Session
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.events import Menu
from rulekeep.runtime.run import BadAnswer, unattended
from rulekeep_dsl.diagnostics import CONTROL_CODE, either
from rulekeep_dsl.typed.symbols import Routine

_MOST_RETOLD = 20

Command = Callable[[str], bool]
"""Takes the words after its name, and says whether the game has moved."""


class Player:
    def __init__(self, session: Session, screen: Screen, keyboard: Keyboard, saver: Saver):
        self._session = session
        self._screen = screen
        self._keyboard = keyboard
        self._saver = saver
        self._narrator = Narrator(screen)
        self._story: list[TracedEvent] = []
        """What was shown after the last input that showed anything, for `why`."""
        self._fresh: list[TracedEvent] = []
        self._inputs: list[int] = []
        """How many answers had been given before each input, which is what `undo` goes back to."""
        self._was_warned = False
        views = {name: self._viewer(command) for name, command in session.game.commands.items()}
        self._commands: dict[str, Command] = views | {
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

    def play(self) -> None:
        """Until the game ends. Leaving before that raises EOFError."""
        try:
            if not self._session.has_begun:
                self._session.begin()
            while self._catch_up():
                self._put_question()
                while not self._take_input():
                    pass
        except RuleError:
            self._tell()
            raise

    def _catch_up(self) -> bool:
        """Keeps and tells what has happened, and says whether the game goes on."""
        self._saver.keep_up()
        self._tell()
        self._story, self._fresh = self._fresh or self._story, []
        return not self._session.is_over

    def _tell(self) -> None:
        traced_events = self._session.take_traced()
        self._fresh += traced_events
        self._narrator.show([traced.event for traced in traced_events])

    # Asking

    def _put_question(self) -> None:
        screen, session = self._screen, self._session
        if wanted := session.wanted:
            screen.say(_request(wanted), "bold")
        elif pause := session.pause:
            screen.gap()
            self._narrator.show(pause.menu.events)
            screen.print(menu_lines(screen, pause.menu, self._odds(pause.menu)))
            if begins_turn(session) and len(turn := last_turn(session)) > 1:
                labels = ", ".join(session.contexts[at].label for at in turn)
                screen.say(f"`again` tries the last turn: {labels}", "dim", indent=2)

    def _odds(self, menu: Menu) -> list[list[Forecast]]:
        """A preview that fails is reported, but must not bar the way on."""
        try:
            return forecasts(self._session.machine, menu.options)
        except RuleError as error:
            self._screen.print([Text(str(error), "red")])
            return [[] for _ in menu.options]

    def _take_input(self) -> bool:
        session, before = self._session, self._session.answers
        if session.pause:
            menu = session.pause.menu
            default = "" if menu.default is None else menu.label_of(menu.default)
            names = [option.label for option in menu.options if option.refusal is None]
        else:
            default, names = "Roll for me", []
        typed = self._keyboard.read(default, [*names, *self._commands])
        try:
            has_moved = self._act_on(typed)
        except (InvalidReply, BadAnswer, BadSave) as mistake:
            self._screen.say(str(mistake), "yellow")
            return False
        if session.answers > before:
            self._inputs.append(before)
        return has_moved

    def _act_on(self, typed: str) -> bool:
        """A whole name comes before a part of one, and an answer before a command."""
        pause = self._session.pause
        if (wanted := self._session.wanted) and _is_face(typed, wanted):
            return self._give_dice(typed)
        menu = pause.menu if pause and not typed.startswith("/") else None
        word, _, rest = typed.removeprefix("/").lstrip().partition(" ")
        word = "help" if word in ("?", "") else word.casefold()
        id_ = replies.exact_answer(menu, typed) if menu else None
        if menu and menu.longest_text and id_ is None:
            id_ = unicodedata.normalize("NFC", typed)
        if menu and id_ is None and word not in self._commands:
            id_ = replies.partial_answer(menu, typed)
        if id_ is not None:
            self._screen.gap()
            self._session.answer(id_)
            return True
        names = [name for name in self._commands if name.startswith(word)]
        if word in names:
            names = [word]
        if len(names) == 1:
            return self._commands[names[0]](rest.strip())
        if names:
            raise InvalidReply(f"`{word}` could be {either(names)}.")
        if menu:
            raise replies.not_understood(menu, typed, list(self._commands))
        raise InvalidReply(f"`{word[:40]}` is not a command. Type `help` to list them.")

    def _give_dice(self, typed: str) -> bool:
        """Several faces go to the next several dice."""
        faces = _words(typed)
        for given, face in enumerate(faces or [None]):
            wanted = self._session.wanted
            if given and not (wanted and wanted.die.side_showing(faces[given])):
                self._screen.say(f"Not used: {' '.join(faces[given:])}.", "yellow")
                break
            self._session.give_die(face)
            self._tell()
        return True

    def _answer_each(self, answers: Iterable[str]) -> None:
        for id_ in answers:
            assert self._session.pause is not None
            self._narrator.show_answer(self._session.pause.menu, id_)
            self._session.answer(id_)
            self._saver.keep_up(with_record=False)
            self._tell()

    # Commands

    def _viewer(self, command: Routine) -> Command:
        def view(subject: str) -> bool:
            try:
                self._narrator.show(self._session.view(command, subject))
            except RuleError as error:
                self._screen.print([Text(str(error), "red")])
            return self._remind()

        return view

    def _help(self, _: str) -> bool:
        guidance.show_help(self._screen, self._session)
        return self._remind()

    def _why(self, words: str) -> bool:
        guidance.show_why(self._screen, self._session, self._story, words)
        return self._remind()

    def _look(self, _: str) -> bool:
        self._narrator.show([traced.event for traced in self._story[-_MOST_RETOLD:]])
        return True

    def _remind(self) -> bool:
        """The whole menu again would push what was asked for off the screen."""
        self._screen.gap()
        if pause := self._session.pause:
            self._screen.say(f"{pause.menu.prompt} (`look` shows the options.)", "dim")
        else:
            self._put_question()
        return False

    def _again(self, _: str) -> bool:
        if not last_turn(self._session):
            raise InvalidReply("There is no earlier answer that can be repeated here.")
        self._answer_each(repeated_answers(self._session))
        return True

    def _undo(self, _: str) -> bool:
        session = self._session
        if not session.undo(session.answers - self._inputs.pop() if self._inputs else 1):
            raise InvalidReply("There is nothing to undo.")
        self._story = session.take_traced()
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
                self._tell()
            self._answer_each(answers())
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


def _words(typed: str) -> list[str]:
    return typed.replace(",", " ").split()


def _path(typed: str) -> Path:
    if CONTROL_CODE.search(typed):
        raise InvalidReply("Cannot write a file with a control character in its name.")
    path = Path(typed.strip("\"'"))
    with suppress(RuntimeError):  # There is no such user, so the `~` is only part of a name.
        return path.expanduser()
    return path


def _is_face(typed: str, wanted: DieWanted) -> bool:
    """Anything else is taken for a command."""
    first = [*_words(typed), "0"][0]
    return bool(wanted.die.side_showing(first)) or replies.number_in(first) is not None


def _request(wanted: DieWanted) -> str:
    die, whole = wanted.die, str(wanted.dice._replace(constant=0))
    if die.symbols or die.numbers:
        named, whole = f"a die with {wanted.range_of_faces}", ""
    else:
        named = "a Fate die" if die.is_fate else f"a d{wanted.sides}"
    about = ", ".join(filter(None, (wanted.title, whole if named != f"a {whole}" else "")))
    return f"Roll {f'{named} ({about})' if about else named}. What does it show?"
