"""A game that returns at each question, and goes on when it is answered."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from rulekeep.chance.budget import Limits
from rulekeep.hosts.api.data import Odds, Preview
from rulekeep.hosts.api.errors import BadAnswer, Error, public_errors
from rulekeep.play import game as core
from rulekeep.play.knowledge.minds import CannotTell
from rulekeep.play.questions import Event, Question, plain_events
from rulekeep.play.saves import save_text
from rulekeep.play.scripts.recording import write_session
from rulekeep.play.seats import PERSON, Seat
from rulekeep.play.watching import value_now
from rulekeep.runtime import events, several
from rulekeep.runtime.values import id_of


class Game:
    """A game from `Rules.play` or `Rules.resume`. A call that raises leaves it as it was."""

    def __init__(self, game: core.Game, save: str | bytes | None = None) -> None:
        self._game, self._session = game, game.session
        self._language = game.language
        self.notices = tuple(map(self._language, game.notices))
        """How a resumed game differs from its save, for the player to be told."""
        self.old_save = save if game.notices else None
        """If there are notices, the save as it was, which should be kept."""
        self.events: tuple[Event, ...] = ()
        """What has been shown since the last input: to the one person, or among several, to all."""
        with self._input():
            game.begin()
            game.use_own_dice(False)

    @property
    def seed(self) -> int:
        return self._session.seed

    @property
    def locale(self) -> str:
        """The code of the language that it is told in."""
        return self._language.locale

    @property
    def result(self) -> str | None:
        """None until the game is over."""
        return self._session.result

    @property
    def question(self) -> Question | None:
        """None once the game is over."""
        return self._language.within(self._game.question)

    @property
    def seats(self) -> dict[str, str]:
        """The id and the player of each seat. The id of the one for everybody else is empty."""
        return {seat.id: seat.player or PERSON for seat in self._game.seats}

    def events_for(self, seat: str) -> tuple[Event, ...]:
        """What this seat has been shown since it last answered."""
        story = self._game.table.story_of(self._seat(seat))
        return self._told(traced.event for traced in story)

    def question_for(self, seat: str) -> Question | None:
        """The question that is waiting, if this seat may see it."""
        own, pause = self._seat(seat), self._session.pause
        return self.question if pause and self._game.seats.sees_menu(own, pause) else None

    def answer(self, id: str | int | Iterable[str | int]) -> None:
        """Takes an option's id, a list of them, a number or a text. It plays on until a person is
        asked.
        """
        with self._input():
            self._game.answer(_written(id))

    def auto(self) -> None:
        """Gives the game's own answers, as far as the next checkpoint."""
        with self._input():
            self._game.auto()

    def again(self) -> None:
        """Repeats the last turn of whoever is asked, for as long as its answers fit."""
        with self._input():
            self._game.again()

    def undo(self) -> bool:
        """Takes back the last `answer`, `auto` or `again`. False if there is none that can be."""
        if can_undo := self._game.can_undo:
            self.events = self._told(self._game.undo().events)
        return can_undo

    def suggest(self, policy: str | None = None) -> str:
        """This policy's answer; or the default policy's, or failing that the question's default."""
        self._asking()
        with public_errors(self._language):
            usual = self._session.usual_answer() if policy is None else None
            return usual or self._game.bot(policy).choose(self._session)

    def hint(self) -> dict[str, float]:
        """Each answer's chance of reaching the packs' goal, by id. It is empty if there is none."""
        self._asking()
        with public_errors(self._language):
            hint = self._game.hint()
        if isinstance(hint, CannotTell):
            raise Error(self._language(hint.reason))
        return {id_: each.mean for id_, each in hint.estimates.items()} if hint else {}

    def odds(self, expression: str, *, seat: str | None = None, seconds: float = 30) -> Odds:
        """Its exact odds from here, by what this seat has seen; or else the one that is asked."""
        from rulekeep.query.odds import solve_in_game

        table = self._game.table
        own = (table.asked or table.viewer) if seat is None else self._seat(seat)
        with public_errors(self._language):
            found = solve_in_game(self._game, own, expression, Limits(seconds=seconds))
        return Odds(found.result.chances_by_id, {}, found.unresolved)

    def previews(self, id: str) -> tuple[Preview, ...]:
        """The exact odds that go with this option, which are worked out only when asked for."""
        if self._asking().option(id) is None:
            raise BadAnswer(f"there is no option `{id}`")
        with public_errors(self._language):
            [found] = self._game.previews(id)
        by_id = ((each, each.odds.renamed(partial(id_of, type_=each.type))) for each in found)
        told = self._language
        return tuple(
            Preview(told(each.label), odds.chances, odds.unresolved, told(each.doubt))
            for each, odds in by_id
        )

    @property
    def commands(self) -> dict[str, str]:
        """The name and description of each of the packs' player commands."""
        return self._language.within(self._game.commands)

    def view(
        self, command: str, subject: str = "", *, seat: str | None = None
    ) -> tuple[Event, ...]:
        """What one of `commands` shows. Some can be given the name of one thing to show.

        With a `seat`, it is what that seat is shown.
        """
        if command not in self.commands:
            raise Error(f"there is no command called `{command}`")
        with public_errors(self._language):
            own = None if seat is None else self._seat(seat)
            return self._told(self._game.view(command, subject, own))

    def value(self, expression: str) -> str:
        """The id of what an expression that only reads comes to now."""
        with public_errors(self._language):
            return value_now(self._session, expression)

    def save(self) -> str:
        """JSON for `Rules.resume`, which names packs' folders relative to the working one."""
        return save_text(self._session, Path.cwd())

    def record(self, path: str | os.PathLike[str]) -> None:
        """Writes a script of the game so far. Raises OSError rather than replace any other file."""
        write_session(Path(path), self._session)

    def _told(self, shown: Iterable[events.Event]) -> tuple[Event, ...]:
        return self._language.within(plain_events(shown))

    def _seat(self, name: str) -> Seat:
        with public_errors(self._language):
            return self._game.seats.called(self._session.game.program, name)

    def _asking(self) -> Question:
        if self.question is None:
            raise BadAnswer("the game is over")
        return self.question

    @contextmanager
    def _input(self) -> Iterator[None]:
        with public_errors(self._language), self._game.attempt() as passages:
            yield
        self.events = self._told(event for passage in passages for event in passage.events)


def _written(answer: object) -> str:
    if isinstance(answer, Iterable) and not isinstance(answer, str):
        return several.id_of(map(_written, answer))
    return str(answer).lower() if isinstance(answer, bool) else str(answer)
