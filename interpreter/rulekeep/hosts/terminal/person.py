"""The player at the keyboard. Each line is an answer, a whole turn, some dice or a command."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from rulekeep.hosts.terminal import replies
from rulekeep.hosts.terminal.commands import Commands
from rulekeep.hosts.terminal.handover import hand_over
from rulekeep.hosts.terminal.lines import steps_in
from rulekeep.hosts.terminal.narrator import Narrator
from rulekeep.hosts.terminal.saving import Saver
from rulekeep.hosts.terminal.words import HELP
from rulekeep.play.listener import DieWanted
from rulekeep.play.players import ListPlayer
from rulekeep.play.questions import Option, Question
from rulekeep.runtime.phrases import Joined, phrase
from rulekeep.runtime.run import BadAnswer, number_in


class Person(ListPlayer):
    """A player who types. Leaving before the game ends raises EOFError.

    Through a pipe, Enter is one answer and nothing is confirmed, so that lines keep in step.
    """

    def __init__(self, narrator: Narrator, saver: Saver) -> None:
        super().__init__(self._answers())
        self._narrator, self._saver = narrator, saver
        self._game, self._screen, self._keyboard = narrator.game, narrator.screen, narrator.keyboard
        self._commands = Commands(narrator, saver)

    def _answers(self) -> Iterator[str]:
        game = self._game
        while not game.session.is_over:
            self._saver.keep_up()
            if seat := game.table.handover:
                hand_over(self._narrator, seat)
                continue
            self._narrator.update_status()
            suggested = game.turns.suggested() if self._keyboard.is_interactive else []
            self._narrator.put_question(_labels(suggested))
            while (answers := self._take_line(suggested)) is None:
                pass
            self._narrator.echoes = False
            yield from answers
            self._narrator.echoes = True

    def _take_line(self, suggested: Sequence[Option]) -> Iterable[str] | None:
        """The answers that the next line gives. None if the question need not be put again."""
        default, names = phrase("Roll for me"), []
        if question := self._game.question:
            default = "" if question.default is None else question.chosen(question.default).label
            default = _labels(suggested) or default
            names = [option.label for option in question.allowed]
        ahead = self._keyboard.ahead
        if ahead and self._commands.split(ahead)[0] in self._commands.names:
            self._keyboard.ahead = f"/{ahead.removeprefix('/')}"  # It can be no unseen answer.
        typed = self._keyboard.read(default, [*names, *self._commands.names])
        try:
            return self._give(suggested) if suggested and not typed else self._act_on(typed)
        except BadAnswer as mistake:
            self._screen.say(str(mistake), "yellow")
            return None

    def _act_on(self, typed: str) -> Iterable[str] | None:
        """A whole name comes before a part of one, and an answer before a command."""
        game, words = self._game, replies.COMMA.sub(" ", typed).split()
        language = self._screen.language
        if wanted := game.session.wanted:
            faces = [typed] if self._side_of(typed, wanted) else words
            if not faces or self._side_of(faces[0], wanted) or number_in(faces[0]) is not None:
                return self._give_dice(faces or [""])
        question = None if typed.startswith("/") else language.within(game.question)
        word, rest = self._commands.split(typed.removeprefix("/"))
        if question and (id_ := self._answer_in(question, typed, word)) is not None:
            return self._give([question.chosen(id_)], confirms=True)
        is_turn = len(words) > 1 and word not in self._commands.names
        if (
            question
            and is_turn
            and not question.several
            and (steps := steps_in(game.turns, question, words, language))
        ):
            return self._give(steps, confirms=True, echoes=True)
        if command := self._commands.called(word):
            return [] if command(rest.strip()) else None
        if question:
            raise replies.not_understood(question, typed, [*map(language, self._commands.names)])
        raise BadAnswer(
            phrase(
                "`{typed}` is not a command. Type `{help}` to list them.",
                typed=word[:40],
                help=HELP,
            )
        )

    def _answer_in(self, question: Question, typed: str, word: str) -> str | None:
        if question.several:
            if typed and word in self._commands.names and not question.option(word):
                return None
            return replies.several_answer(question, typed, self._screen.language)
        if (id_ := replies.exact_answer(question, typed)) is not None:
            return id_
        if question.longest_text:
            return unicodedata.normalize("NFC", typed)
        return None if word in self._commands.by_name else replies.partial_answer(question, typed)

    def _give(
        self, steps: Sequence[Option], *, confirms: bool = False, echoes: bool = False
    ) -> Iterable[str]:
        self._game.check(steps[0].id)
        for step in self._options_in(steps) if confirms and self._keyboard.is_interactive else ():
            doubt = phrase(
                "{option}: {warnings}. Choose it anyway?",
                option=step.label,
                warnings=Joined(step.cautions, "; "),
            )
            if step.is_hopeless and not self._keyboard.confirm(doubt, default=False):
                return []
        if echoes:
            self._screen.say(Joined((self._screen.glyphs.chosen, _labels(steps)), " "), "magenta")
        self._screen.gap()
        self._game.begin_input()
        return [step.id for step in steps]

    def _options_in(self, steps: Sequence[Option]) -> Sequence[Option]:
        question = self._game.question
        return question.taken_by(steps[0].id) if question and question.several else steps

    def _give_dice(self, faces: Sequence[str]) -> Iterable[str]:
        """Several faces go to the next several dice."""

        def fitting() -> Iterator[str]:
            for given, face in enumerate(faces):
                wanted = self._game.session.wanted
                if given and not (wanted and self._side_of(face, wanted)):
                    # For translators: these are faces of dice.
                    unused = phrase("Not used: {faces}.", faces=" ".join(faces[given:]))
                    self._screen.say(unused, "yellow")
                    return
                yield self._face_called(face)

        self._game.check(self._face_called(faces[0]))
        self._game.begin_input()
        return fitting()

    def _face_called(self, typed: str) -> str:
        wanted = self._game.session.wanted
        return replies.face_called(wanted, typed, self._screen.language) if wanted else typed

    def _side_of(self, typed: str, wanted: DieWanted) -> int | None:
        return wanted.die.side_showing(self._face_called(typed))


def _labels(steps: Sequence[Option]) -> str:
    return Joined([step.label for step in steps], ", ")
