"""A game in progress, and all that a player can do with it. Every host draws this one."""

from __future__ import annotations

import secrets
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from rulekeep.play import explaining, repeating, search
from rulekeep.play.checkpoints.snapshots import Snapshot
from rulekeep.play.listener import TracedEvent
from rulekeep.play.log import Answer
from rulekeep.play.players import Bot, ListPlayer, player_called
from rulekeep.play.previews import Forecast, forecasts
from rulekeep.play.questions import Question, question_at
from rulekeep.play.rulebook import Rulebook
from rulekeep.play.saves import Save
from rulekeep.play.session import Session
from rulekeep.play.setup import Playable
from rulekeep.play.turns import Turns
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.events import Event
from rulekeep.runtime.run import BadAnswer, Player, play
from rulekeep_dsl.typed.types import NOTHING

if TYPE_CHECKING:
    from rulekeep.play.search.search import Hint, Search

STATUS = "status"
"""The packs' command that a host keeps in view."""
_LONGEST_STORY = 2_000


class Passage(NamedTuple):
    """What came of one answer, or of a beginning or a die, which have no `prompt` or `label`."""

    answers: int
    """How many had been given by then."""
    events: list[Event]
    prompt: str | None = None
    label: str | None = None


class Game:
    """A session as a player meets it. Its `listener` is told each passage as it happens.

    An *input* is one thing that the player does, which may give many answers. What cannot be done
    raises `BadAnswer`, and changes nothing.
    """

    def __init__(self, session: Session, notices: Sequence[str] = ()) -> None:
        self.session = session
        self.notices = list(notices)
        """How a resumed game differs from its save. If there are any, the host keeps that save."""
        self.listener: Callable[[Passage], None] = lambda passage: None
        self.turns = Turns(session)
        self.story: deque[TracedEvent] = deque(maxlen=_LONGEST_STORY)
        """What was shown after the last input that showed anything."""
        self._is_story_old = False
        self._inputs: list[int] = []
        """How many answers had been given before each input."""
        self._bots: dict[str | None, Bot] = {}

    @classmethod
    def new(cls, playable: Playable, seed: int | None = None) -> Game:
        return cls(Session(playable, secrets.randbelow(10**9) if seed is None else seed))

    @classmethod
    def resume(cls, save: Save, rulebook: Rulebook) -> Game:
        save = rulebook.completed(save)
        return cls(*save.resume(rulebook.playable(save.start(), save.setup().assignments)))

    def begin(self, checkpoint: Snapshot | None = None) -> None:
        """Plays a new game as far as its first question, or tells where a resumed one stands."""
        with self._telling():
            if not self.session.has_begun:
                self.session.begin(checkpoint)

    # Going on

    def begin_input(self) -> None:
        """Marks a place for `undo`. Somebody is watching, so the limits on a run start afresh."""
        self._forget_later_inputs()
        self._inputs.append(self.session.answers)
        self._is_story_old = True
        self.session.machine.meter.reset()

    def answer(self, id_: str) -> None:
        """Gives an option's id, a number, a text, or the face of the die that is wanted."""
        self.begin_input()
        self._give(id_)

    def play(self, player: Player[Session, str]) -> None:
        """Lets the player answer until it stops, or the game ends."""
        play(self.session, player, self._give)

    def auto(self, answers: int | None = None, *, to_end: bool = False) -> None:
        """Gives the game's own answers: so many, all, or else those up to the next checkpoint."""
        session, own_dice = self.session, self.session.own_dice
        if not session.wanted and session.usual_answer() is None:
            raise BadAnswer("The game has no answer of its own to this question.")

        def usual() -> Iterator[str]:
            scene = session.scenes
            while (id_ := session.usual_answer()) is not None:
                yield id_
                if not (answers or to_end or session.scenes == scene):
                    return

        self.begin_input()
        try:
            self.use_own_dice(False)
            self.play(ListPlayer(islice(usual(), answers)))
        finally:
            session.own_dice = own_dice

    def again(self) -> None:
        """Repeats the last turn of whoever is asked, for as long as its answers fit."""
        if not repeating.last_turn(self.session):
            raise BadAnswer("There is no earlier answer that can be repeated here.")
        self.begin_input()
        self.play(ListPlayer(repeating.repeated_answers(self.session)))

    def use_own_dice(self, own_dice: bool) -> None:
        """Says whether the player rolls. If not, the game rolls any die that is wanted."""
        self.session.own_dice = own_dice
        if self.session.wanted and not own_dice:
            self._give("")

    def check(self, id_: str) -> None:
        """Raises `BadAnswer` unless this can be given now. An empty face is left to chance."""
        if wanted := self.session.wanted:
            if id_ and not wanted.die.side_showing(id_):
                raise BadAnswer(f"This die shows {wanted.range_of_faces}.")
        elif pause := self.session.pause:
            pause.value_of(id_)
        else:
            raise BadAnswer("the game is over")

    def _give(self, id_: str) -> None:
        self.check(id_)
        if pause := self.session.pause:
            with self._telling(pause.menu.prompt, pause.menu.label_of(pause.present_id(id_))):
                self.session.answer(id_)
        else:
            with self._telling():
                self.session.give_die(id_ or None)

    @contextmanager
    def _telling(self, prompt: str | None = None, label: str | None = None) -> Iterator[None]:
        """Tells the listener what happens meanwhile, even if that ends in an error."""
        try:
            yield
        finally:
            self.listener(self._take_passage()._replace(prompt=prompt, label=label))

    def _take_passage(self) -> Passage:
        told = self.session.take_traced()
        if told and self._is_story_old:
            self.story.clear()
            self._is_story_old = False
        self.story += told
        return Passage(self.session.answers, [traced.event for traced in told])

    # Going back

    @property
    def can_undo(self) -> bool:
        return any(isinstance(move, Answer) for move in self.session.log)

    def undo(self) -> Passage:
        """Takes back the last input, and gives again the passage that led up to it."""
        if not self.can_undo:
            raise BadAnswer("There is nothing to undo.")
        self._forget_later_inputs()
        return self._go_back_to(self._inputs[-1] if self._inputs else self.session.answers - 1)

    def back(self) -> Passage:
        """Takes back one answer of the turn that is under way."""
        if not self.turns.is_inside:
            raise BadAnswer("This is the turn's first question. `undo` goes further back.")
        return self._go_back_to(self.session.answers - 1)

    @contextmanager
    def attempt(self) -> Iterator[list[Passage]]:
        """Collects the passages of what is done meanwhile. If a rule fails, it is all undone."""
        passages: list[Passage] = []
        before, self.listener = self.session.answers, passages.append
        try:
            yield passages
        except RuleError:
            if self.session.answers > before:
                self._go_back_to(before)
            raise

    def _go_back_to(self, answers: int) -> Passage:
        self.session.undo(self.session.answers - answers)
        self._is_story_old = True
        return self._take_passage()

    def _forget_later_inputs(self) -> None:
        """Those that gave no answer, or whose answers have been taken back."""
        while self._inputs and self._inputs[-1] >= self.session.answers:
            self._inputs.pop()

    # Looking

    @property
    def question(self) -> Question | None:
        """None while a die is wanted, and at the end."""
        return question_at(self.session.pause) if self.session.pause else None

    @property
    def ending(self) -> str | None:
        """The id of the result, if the game is over and has one."""
        return None if self.session.game.main.result is NOTHING else self.session.result

    @property
    def commands(self) -> dict[str, str]:
        """The name and description of each of the packs' player commands."""
        return {name: command.doc.text for name, command in self.session.game.commands.items()}

    def view(self, command: str, subject: str = "") -> list[Event]:
        """What one of `commands` shows, of everything or of the one thing named."""
        return self.session.view(self.session.game.commands[command], subject)

    def status(self) -> list[Event]:
        return self.view(STATUS) if STATUS in self.commands else []

    def previews(self, only: str | None = None) -> list[list[Forecast]]:
        """The odds that go with each option, or with the one that has this id."""
        options = self.session.pause.menu.options if self.session.pause else []
        wanted = [option for option in options if only in (None, option.id)]
        return forecasts(self.session.machine, wanted)

    def why(self, words: str = "") -> list[explaining.Explanation]:
        """The rules that have these words; with none, those behind the story."""
        return explaining.explain(self.session.game.program, self.story, words)

    def hint(self) -> Hint | None:
        """How each answer fares in many trials. None if there is nothing to play for."""
        return self._hinter.hint(self.session)

    @cached_property
    def _hinter(self) -> Search:
        return search.player()

    def bot(self, name: str | None) -> Bot:
        """The player of that name. It is kept, since it may have prepared for this game."""
        if name not in self._bots:
            self._bots[name] = player_called(self.session.game.program, name)
        return self._bots[name]
