"""A game that returns at each question, and goes on when it is answered."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path

from rulekeep import loading
from rulekeep.hosts.api.data import Event, NumberRange, Option, Preview, Question, public_events
from rulekeep.hosts.api.errors import BadAnswer, Error, RuleError, public_errors
from rulekeep.play.previews import Forecast, forecasts
from rulekeep.play.saves import save_text
from rulekeep.play.scripts.recording import write_session
from rulekeep.play.search.search import Search
from rulekeep.play.session import AnswerContext, Session
from rulekeep.runtime.run import Pause
from rulekeep.runtime.values import id_of


class Game:
    """`Rules.play` and `Rules.resume` make one. A call that raises leaves it as it was."""

    def __init__(
        self, session: Session, look: Callable[[Session, str], str], notices: Sequence[str] = ()
    ) -> None:
        self._session = session
        self._look = look
        self._search = Search()
        self.notices = tuple(notices)
        """How a resumed game differs from its save, for the player to be told."""
        self.events = self._take_events()
        """What has been shown since the last answer."""

    @property
    def seed(self) -> int:
        return self._session.seed

    @property
    def result(self) -> str | None:
        """None until the game is over."""
        return self._session.result

    @property
    def question(self) -> Question | None:
        """None once the game is over."""
        if (pause := self._session.pause) is None:
            return None
        menu, participant = pause.menu, AnswerContext.of(pause).participant
        options = (
            Option(
                option.id,
                option.label,
                tuple(option.details),
                tuple(option.cautions),
                option.refusal,
                option.is_hopeless,
            )
            for option in menu.options
        )
        return Question(
            pause.question.name,
            menu.prompt,
            participant[0] if participant else None,
            tuple(options),
            tuple(NumberRange(span.least, span.most) for span in menu.numbers),
            menu.default,
            public_events(menu.events),
            menu.longest_text,
        )

    def answer(self, id: str | int) -> None:
        """Takes an option's id, a number or a text, and plays on to the next question."""
        try:
            with public_errors():
                self._session.answer(str(id).lower() if isinstance(id, bool) else str(id))
        except RuleError:
            self._session.undo()
            self._take_events()
            raise
        self.events = self._take_events()

    def suggest(self, policy: str | None = None) -> str:
        """This policy's answer; or the default policy's, or failing that the question's default."""
        session, _ = self._session, self._pause()
        with public_errors():
            usual = session.usual_answer() if policy is None else None
            called = loading.policy_called(session.game.program, policy, may_search=True)
            if called is loading.SEARCH:
                return self._search.choose(session)
            return usual or session.choice_of(called)

    def hint(self) -> dict[str, float]:
        """Each answer's chance of reaching the packs' goal, by id. It is empty if there is none."""
        self._pause()
        with public_errors():
            return hint.means if (hint := self._search.hint(self._session)) else {}

    def undo(self) -> bool:
        """Takes back the last answer. False if there is none that can be."""
        if was_undone := self._session.undo():
            self.events = self._take_events()
        return was_undone

    def previews(self, id: str) -> tuple[Preview, ...]:
        """The exact odds that go with this option, which are worked out only when asked for."""
        if (option := self._pause().menu.option(id)) is None:
            raise BadAnswer(f"there is no option `{id}`")
        with public_errors():
            return tuple(map(_preview, forecasts(self._session.machine, [option])[0]))

    @property
    def commands(self) -> dict[str, str]:
        """The name and description of each of the packs' player commands."""
        return {name: command.doc.text for name, command in self._session.game.commands.items()}

    def view(self, command: str, subject: str = "") -> tuple[Event, ...]:
        """What one of `commands` shows. Some can be given the name of one thing to show."""
        if (routine := self._session.game.commands.get(command)) is None:
            raise Error(f"there is no command called `{command}`")
        with public_errors():
            return public_events(self._session.view(routine, subject))

    def value(self, expression: str) -> str:
        """The id of what an expression that only reads comes to now."""
        with public_errors():
            return self._look(self._session, expression)

    def save(self) -> str:
        """JSON for `Rules.resume`, which names packs' folders relative to the working one."""
        return save_text(self._session, Path.cwd())

    def record(self, path: str | os.PathLike[str]) -> None:
        """Writes a script of the game so far. Raises OSError if it cannot."""
        write_session(Path(path), self._session)

    def _pause(self) -> Pause:
        if self._session.pause is None:
            raise BadAnswer("the game is over")
        return self._session.pause

    def _take_events(self) -> tuple[Event, ...]:
        return public_events(traced.event for traced in self._session.take_traced())


def _preview(forecast: Forecast) -> Preview:
    """Values that differ can share an id, as the copies of one record do."""
    chances: dict[str, Fraction] = defaultdict(Fraction)
    for value, chance in forecast.chances.items():
        chances[id_of(value, forecast.type)] += chance
    return Preview(forecast.label, dict(chances), forecast.unresolved)
