"""What a player can type at any prompt besides an answer."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from rulekeep import files
from rulekeep.hosts.terminal import guidance
from rulekeep.hosts.terminal.keyboard import is_attended
from rulekeep.hosts.terminal.narrator import Narrator
from rulekeep.hosts.terminal.saving import Saver
from rulekeep.play.game import STATUS
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.run import BadAnswer, number_in
from rulekeep_dsl.diagnostics import CONTROL_CODE, either

_MOST_RETOLD = 20

Command = Callable[[str], bool]
"""Takes the words after its name, and says whether the question should be put again."""


class Commands:
    """The commands by name. A `secondary` one gives way to any option or other command."""

    def __init__(self, narrator: Narrator, saver: Saver) -> None:
        self._narrator, self._saver = narrator, saver
        self._game, self._screen, self._keyboard = narrator.game, narrator.screen, narrator.keyboard
        self._was_warned = self._has_hinted = False
        views: dict[str, Command] = {
            name: partial(self._view, name) for name in self._game.commands
        }
        self.secondary: dict[str, Command] = {"back": self._back, "hint": self._hint}
        if STATUS in views:
            self.secondary[STATUS] = views.pop(STATUS)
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
        return [*self.by_name, *self.secondary]

    def called(self, word: str) -> Command | None:
        if whole := self.by_name.get(word) or self.secondary.get(word):
            return whole
        for commands in (self.by_name, self.secondary):
            match [name for name in commands if name.startswith(word)]:
                case [only]:
                    return commands[only]
                case [_, *_] as names:
                    raise BadAnswer(f"`{word}` could be {either(names)}.")
        return None

    def _view(self, command: str, subject: str) -> bool:
        try:
            self._narrator.show(self._game.view(command, subject))
        except RuleError as error:
            self._narrator.show_error(error)
        return self._remind()

    def _help(self, _: str) -> bool:
        guidance.show_help(self._screen, self._game)
        return self._remind()

    def _why(self, words: str) -> bool:
        guidance.show_why(self._screen, self._game, words)
        return self._remind()

    def _look(self, _: str) -> bool:
        self._narrator.show([traced.event for traced in self._game.story][-_MOST_RETOLD:])
        self._narrator.unfolds = True
        return True

    def _remind(self) -> bool:
        """The whole menu again would push what was asked for off the screen."""
        self._screen.gap()
        if question := self._game.question:
            self._screen.say(f"{question.prompt} (`look` shows the options.)", "dim")
        else:
            self._narrator.put_question()
        return False

    def _hint(self, _: str) -> bool:
        if not self._has_hinted and self._keyboard.is_interactive:
            self._screen.say("Getting ready to try each option.", "dim")
        self._has_hinted = True
        try:
            guidance.show_hint(self._screen, self._game)
        except RuleError as error:
            self._narrator.show_error(error)
        return self._remind()

    def _back(self, _: str) -> bool:
        self._game.back()
        return True

    def _again(self, _: str) -> bool:
        self._game.again()
        return True

    def _undo(self, _: str) -> bool:
        self._game.undo()
        self._screen.say("Taken back.", "dim")
        return True

    def _auto(self, words: str) -> bool:
        answers, to_end = number_in(words), words.casefold() == "all"
        if words and not to_end and (answers or 0) < 1:
            raise BadAnswer("Type `auto`, `auto all`, or a number of answers, as in `auto 1`.")
        self._game.auto(answers, to_end=to_end)
        return True

    def _dice(self, _: str) -> bool:
        own_dice, was_wanted = not self._game.session.own_dice, self._game.session.wanted
        who = "You roll the dice now, and type the faces" if own_dice else "Rulekeep rolls"
        self._screen.say(f"{who}. `dice` changes back.", "dim")
        self._game.use_own_dice(own_dice)
        self._saver.save()
        return bool(was_wanted)

    def _save(self, name: str) -> bool:
        saver = self._saver
        path = _path(name) if name else saver.save_path
        if path is None:
            raise BadAnswer("Name a file to save in, as in `save game.json`.")
        try:
            if path != saver.save_path and files.content_of(path):
                files.check_writable(path, over=files.SAVE)
                if not self._keyboard.confirm(f"Replace the game in {path}?", default=False):
                    return False
            self._screen.say(f"Saved in {saver.save_in(path)}.", "dim")
        except OSError as error:
            raise BadAnswer(f"Cannot write {path}: {error.strerror}.") from None
        return False

    def _quit(self, _: str) -> bool:
        if self._saver.save_path in self._saver.failing and is_attended() and not self._was_warned:
            self._was_warned = True
            raise BadAnswer(
                "The game is not saved. Try `save FILE`, or `quit` again to leave anyway."
            )
        raise EOFError


def _path(typed: str) -> Path:
    if CONTROL_CODE.search(typed):
        raise BadAnswer("Cannot write a file with a control character in its name.")
    path = Path(typed.strip("\"'"))
    with suppress(RuntimeError):  # There is no such user, so the `~` is only part of a name.
        return path.expanduser()
    return path
