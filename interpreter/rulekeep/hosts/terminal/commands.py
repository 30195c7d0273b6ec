"""What a player can type at any prompt besides an answer."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from rulekeep import files
from rulekeep.hosts.terminal import guidance, words
from rulekeep.hosts.terminal.keyboard import is_attended
from rulekeep.hosts.terminal.narrator import Narrator
from rulekeep.hosts.terminal.saving import Saver, cannot_write
from rulekeep.play.game import STATUS
from rulekeep.play.spelling import folded
from rulekeep.play.subjects import ambiguity, command_called
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.phrases import phrase, sentences, with_remark
from rulekeep.runtime.run import BadAnswer, number_in
from rulekeep_dsl.diagnostics import CONTROL_CODE

_MOST_RETOLD = 20
_LONGEST_NAME = 4
"""In words, as a translation may have several."""

Command = Callable[[str], bool]
"""Takes the words after its name, and says whether the question should be put again."""


class Commands:
    """The commands by name. A `secondary` one gives way to any option or other command."""

    def __init__(self, narrator: Narrator, saver: Saver) -> None:
        self._narrator, self._saver = narrator, saver
        self._game, self._screen, self._keyboard = narrator.game, narrator.screen, narrator.keyboard
        self._was_warned = self._has_hinted = False
        game, screen = self._game, self._screen
        own: dict[str, Command] = {
            words.HELP: self._looking(lambda _: guidance.show_help(screen, game)),
            words.WHY: self._looking(partial(guidance.show_why, screen, game)),
            words.LOOK: self._look,
            words.AGAIN: self._again,
            words.UNDO: self._undo,
            words.AUTO: self._auto,
            words.DICE: self._dice,
            words.SAVE: self._save,
            words.QUIT: self._quit,
        }
        self.secondary = {words.BACK: self._back, words.HINT: self._looking(self._hint)}
        views: dict[str, Command] = {}
        for name, command in self._game.session.game.commands.items():
            if name not in own:
                among = self.secondary if name == STATUS else views
                among[command_called(command)] = self._looking(partial(self._view, name))
        self.by_name = views | own

    @property
    def names(self) -> list[str]:
        return [*self.by_name, *self.secondary]

    def split(self, line: str) -> tuple[str, str]:
        """The whole name that a line begins with, or else its first word; and what follows."""
        typed = line.split()[:_LONGEST_NAME]
        if typed[:1] in ([], ["?"]):
            return words.HELP, ""
        for length in range(len(typed), 0, -1):
            name = words.called(" ".join(typed[:length]), self.names, self._screen.language)
            if name and folded(typed[length - 1]):
                return name, "".join(line.split(maxsplit=length)[length:])
        return typed[0].casefold(), "".join(line.split(maxsplit=1)[1:])

    def called(self, word: str) -> Command | None:
        """The one with this name from `split`, or with a name that starts this way."""
        if whole := self.by_name.get(word) or self.secondary.get(word):
            return whole
        for commands in (self.by_name, self.secondary):
            match words.begun(word, commands, self._screen.language):
                case [only]:
                    return commands[only]
                case [_, *_] as names:
                    raise ambiguity(word, names)
        return None

    def _looking(self, show: Callable[[str], None]) -> Command:
        """A command that only shows something. The whole menu again would push that off screen."""

        def command(typed: str) -> bool:
            try:
                show(typed)
            except RuleError as error:
                self._narrator.show_error(error)
            self._screen.gap()
            if question := self._game.question:
                advice = phrase("`{look}` shows the options.", look=words.LOOK)
                self._screen.say(with_remark(question.prompt, advice), "dim")
            else:
                self._narrator.put_question()
            return False

        return command

    def _view(self, command: str, subject: str) -> None:
        self._narrator.show(self._game.view(command, subject))

    def _look(self, _: str) -> bool:
        self._narrator.show([traced.event for traced in self._game.story][-_MOST_RETOLD:])
        self._narrator.unfolds = True
        return True

    def _hint(self, _: str) -> None:
        if not self._has_hinted and self._keyboard.is_interactive:
            self._screen.say(phrase("Getting ready to try each option."), "dim")
        self._has_hinted = True
        guidance.show_hint(self._screen, self._game)

    def _back(self, _: str) -> bool:
        self._game.back()
        return True

    def _again(self, _: str) -> bool:
        self._game.again()
        return True

    def _undo(self, _: str) -> bool:
        self._game.undo()
        self._screen.say(phrase("Taken back."), "dim")
        return True

    def _auto(self, typed: str) -> bool:
        answers = number_in(typed)
        to_end = bool(words.called(typed, [words.ALL], self._screen.language))
        if typed and not to_end and (answers or 0) < 1:
            raise BadAnswer(
                phrase(
                    "Type `{auto}`, `{auto} {all}`, or a number of answers, as in `{auto} 1`.",
                    auto=words.AUTO,
                    all=words.ALL,
                )
            )
        self._game.auto(answers, to_end=to_end)
        return True

    def _dice(self, _: str) -> bool:
        own_dice, was_wanted = not self._game.session.own_dice, self._game.session.wanted
        if own_dice:
            news = phrase("You roll the dice now, and type the faces.")
        else:
            news = phrase("Rulekeep rolls.")
        self._screen.say(sentences(news, phrase("`{dice}` changes back.", dice=words.DICE)), "dim")
        self._game.use_own_dice(own_dice)
        self._saver.save()
        return bool(was_wanted)

    def _save(self, name: str) -> bool:
        saver = self._saver
        path = _path(name) if name else saver.save_path
        if path is None:
            raise BadAnswer(
                phrase("Name a file to save in, as in `{save} game.json`.", save=words.SAVE)
            )
        try:
            if path != saver.save_path and files.content_of(path):
                files.check_writable(path, over=files.SAVE)
                doubt = phrase("Replace the game in {file}?", file=path)
                if not self._keyboard.confirm(doubt, default=False):
                    return False
            self._screen.say(phrase("Saved in {file}.", file=saver.save_in(path)), "dim")
        except OSError as error:
            raise BadAnswer(cannot_write(path, error)) from None
        return False

    def _quit(self, _: str) -> bool:
        if self._saver.save_path in self._saver.failing and is_attended() and not self._was_warned:
            self._was_warned = True
            raise BadAnswer(
                phrase(
                    "The game is not saved. Try `{save} FILE`, or `{quit}` again to leave anyway.",
                    save=words.SAVE,
                    quit=words.QUIT,
                )
            )
        raise EOFError


def _path(typed: str) -> Path:
    if CONTROL_CODE.search(typed):
        raise BadAnswer(phrase("Cannot write a file with a control character in its name."))
    path = Path(typed.strip("\"'"))
    with suppress(RuntimeError):  # There is no such user, so the `~` is only part of a name.
        return path.expanduser()
    return path
