"""A game in progress, and all that a player can do with it. Every host draws this one."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

from rulekeep.languages import ORIGINAL, Language
from rulekeep.play import explaining, repeating, search
from rulekeep.play.checkpoints.snapshots import Snapshot
from rulekeep.play.knowledge.minds import CannotTell
from rulekeep.play.listener import TracedEvent
from rulekeep.play.log import Answer
from rulekeep.play.players import Bot, ListPlayer, player_called
from rulekeep.play.previews import Forecast, forecasts
from rulekeep.play.questions import Question, question_at
from rulekeep.play.rulebook import Rulebook
from rulekeep.play.saves import Save
from rulekeep.play.seating import check_players
from rulekeep.play.seats import Seat, Seats
from rulekeep.play.seeds import seed_or_any
from rulekeep.play.session import Session
from rulekeep.play.setup import STATUS as STATUS
from rulekeep.play.setup import Playable
from rulekeep.play.subjects import original_name
from rulekeep.play.table import Table
from rulekeep.play.turns import Turns
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.events import Answered, Event
from rulekeep.runtime.phrases import description, phrase, together
from rulekeep.runtime.run import BadAnswer, Player, play
from rulekeep.runtime.values import text_of
from rulekeep_dsl.typed.types import BOOL, NOTHING, ListOf

if TYPE_CHECKING:
    from rulekeep.play.search.hints import Hint
    from rulekeep.play.search.search import Search

ROSTER = "roster"
"""The one that a page keeps in view in its place, whenever it shows anything."""
# For translators: a command that a player types.
UNDO = phrase("undo")
_LONGEST_STORY = 2_000


class Passage(NamedTuple):
    """What came of one answer, or of a beginning or a die, which have no `prompt` or `label`."""

    answers: int
    """How many had been given by then."""
    events: list[Event]
    prompt: str | None = None
    label: str | None = None
    is_by_bot: bool = False


class Game:
    """A session as a player meets it. Its `listener` is told each passage as it happens.

    Seats that bots play answer by themselves, and nothing is told that the screen may not show.

    An *input* is one thing that the player does, which may give many answers. What cannot be done
    raises `BadAnswer`, and changes nothing.
    """

    def __init__(self, session: Session, notices: Sequence[str] = ()) -> None:
        self.session = session
        self.notices = list(notices)
        """How a resumed game differs from its save. If there are any, the host keeps that save."""
        self.listener: Callable[[Passage], None] = lambda passage: None
        self.language: Language = ORIGINAL
        """That of the words which `view` and `why` are given. The host tells what comes back."""
        self.turns = Turns(session)
        self.table = Table(session)
        self._story: deque[TracedEvent] = deque(maxlen=_LONGEST_STORY)
        self._is_story_old = False
        self._inputs: list[int] = []
        """How many answers had been given before each input."""
        self._bots: dict[tuple[str | None, Seat | None], Bot] = {}

    @classmethod
    def new(cls, playable: Playable, seed: int | None = None) -> Game:
        return cls(Session(playable, seed_or_any(seed)))

    @classmethod
    def resume(cls, save: Save, rulebook: Rulebook) -> Game:
        save = rulebook.completed(save)
        return cls(*save.resume(rulebook.playable(save.start(), save.setup().assignments)))

    def begin(self, checkpoint: Snapshot | None = None) -> None:
        """Plays a new game as far as its first question, or tells where a resumed one stands."""
        if self.session.has_begun:
            self.listener(self.retold())
        else:
            with self._telling():
                self.session.begin(checkpoint)
        self.let_bots_play()

    # Seats

    @property
    def seats(self) -> Seats:
        return self.session.seats

    def give_seats(self, written: Sequence[str], rest: str | None = None) -> None:
        """Takes seats as `--seat` does, over any that a save had. `rest` plays all the others."""
        program = self.session.game.program
        seats = self.seats.overruled_by(program, written, rest)
        check_players(program, seats)
        self.session.seats = seats

    def hand_over(self) -> Passage:
        """Gives the screen to `table.handover`, and all that it has seen since it last answered."""
        self.table.hand_over()
        return self.retold()

    @contextmanager
    def with_seats(self, seats: Seats) -> Iterator[None]:
        """Meanwhile it has these. With none, one person answers for everyone, and sees for all."""
        usual, self.session.seats = self.seats, seats
        try:
            yield
        finally:
            self.session.seats = usual

    def let_bots_play(self) -> None:
        """Plays on until a person is asked."""
        if not all(seat.is_person for seat in self.seats):
            self.play(ListPlayer(()))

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
        self.let_bots_play()

    def play(self, player: Player[Session, str]) -> None:
        """Lets the player answer for the people until it stops, or the game ends."""
        play(self.session, _AmongBots(self, player), self._give)

    def auto(self, answers: int | None = None, *, to_end: bool = False) -> None:
        """Gives the game's own answers: so many, all, or else those up to the next checkpoint."""
        session, own_dice = self.session, self.session.own_dice
        if not session.wanted and session.usual_answer() is None:
            raise BadAnswer(phrase("The game has no answer of its own to this question."))

        answerers = (seat for _, seat in self.table.givers() if seat in self.seats.people)
        own = self.table.asked or self.table.viewer or next(answerers, None)

        def is_theirs() -> bool:
            return self.table.asked == own or self.table.asked not in self.seats.people

        def usual() -> Iterator[str]:
            scene = session.scenes
            while is_theirs() and (id_ := session.usual_answer()) is not None:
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
            raise BadAnswer(phrase("There is no earlier answer that can be repeated here."))
        self.begin_input()
        self.play(ListPlayer(repeating.repeated_answers(self.session)))

    def use_own_dice(self, own_dice: bool) -> None:
        """Says whether the player rolls. If not, the game rolls any die that is wanted."""
        self.session.own_dice = own_dice
        if self.session.wanted and not own_dice:
            self._give("")
            self.let_bots_play()

    def check(self, id_: str) -> None:
        """Raises `BadAnswer` unless this can be given now. An empty face is left to chance."""
        if wanted := self.session.wanted:
            if id_ and not wanted.die.side_showing(id_):
                raise wanted.refusal
        elif pause := self.session.pause:
            pause.value_of(id_)
        else:
            raise BadAnswer("the game is over")

    def _give(self, id_: str) -> None:
        self.check(id_)
        if pause := self.session.pause:
            words = pause.menu.prompt, pause.menu.label_of(pause.present_id(id_))
            is_by_bot = not self.seats.asked(pause).is_person
            with self._telling(*words if self.table.shows_menu else (), is_by_bot=is_by_bot):
                self.session.answer(id_)
        else:
            with self._telling():
                self.session.give_die(id_ or None)

    @contextmanager
    def _telling(
        self, prompt: str | None = None, label: str | None = None, *, is_by_bot: bool = False
    ) -> Iterator[None]:
        """Tells the listener what happens meanwhile, even if that ends in an error."""
        try:
            yield
        finally:
            answers, events, *_ = self._take_passage()
            if label is not None:
                events = [event for event in events if not isinstance(event, Answered)]
            self.listener(Passage(answers, events, prompt, label, is_by_bot))

    def _take_passage(self) -> Passage:
        told = [traced for traced in self.session.take_traced() if self.table.shows(traced.event)]
        if told and self._is_story_old:
            self._story.clear()
            self._is_story_old = False
        self._story += told
        return Passage(self.session.answers, [traced.event for traced in told])

    def retold(self) -> Passage:
        """What led up to the question that is waiting."""
        passage = self._take_passage()
        if self.table.hides:
            return passage._replace(events=[traced.event for traced in self.story])
        return passage

    # Going back

    @property
    def can_undo(self) -> bool:
        answers = self._before_last_input()
        return answers is not None and not self.table.has_shown_secret(answers)

    def undo(self) -> Passage:
        """Takes back the last input, and gives again the passage that led up to it."""
        if (answers := self._before_last_input()) is None:
            raise BadAnswer(phrase("There is nothing to undo."))
        return self._take_back_to(answers)

    def back(self) -> Passage:
        """Takes back one answer of the turn that is under way."""
        if not self.turns.is_inside:
            raise BadAnswer(
                phrase("This is the turn's first question. `{undo}` goes further back.", undo=UNDO)
            )
        later = self.session.log[next(self.session.seen_moves()) :]
        return self._take_back_to(self.session.answers - sum(type(it) is Answer for it in later))

    @contextmanager
    def attempt(self) -> Iterator[list[Passage]]:
        """Collects the passages of what is done meanwhile. If a rule fails, it is all undone."""
        passages: list[Passage] = []
        session, self.listener = self.session, passages.append
        had_begun, moves = session.has_begun, len(session.log)
        manner = session.seats, session.own_dice
        try:
            yield passages
        except RuleError:
            session.seats, session.own_dice = manner
            if had_begun and len(session.log) > moves:
                self._go_back_to(moves)
            raise

    def _before_last_input(self) -> int | None:
        """How many answers had been given then. In a resumed game, an input is one answer."""
        marked = (answers for answers in reversed(self._inputs) if answers < self.session.answers)
        given = (number - 1 for number, seat in self.table.givers() if seat.is_person)
        return next(chain(marked, given), None)

    def _take_back_to(self, answers: int) -> Passage:
        if self.table.has_shown_secret(answers):
            raise BadAnswer(phrase("That cannot be taken back, since a secret has been shown."))
        return self._go_back_to(self.session.place_after(answers))

    def _go_back_to(self, moves: int) -> Passage:
        self.session.rewind(moves)
        self.table.forget_later_views()
        self._is_story_old = True
        self._forget_later_inputs()
        return self.retold()

    def _forget_later_inputs(self) -> None:
        """Those that gave no answer, or whose answers have been taken back."""
        while self._inputs and self._inputs[-1] >= self.session.answers:
            self._inputs.pop()

    # Looking

    @property
    def question(self) -> Question | None:
        """None while a die is wanted, and at the end."""
        return question_at(self.session.pause, self.seats) if self.session.pause else None

    @property
    def story(self) -> Sequence[TracedEvent]:
        """What the screen was shown after its last input that showed anything."""
        return self.table.story_of(self.table.viewer) if self.table.hides else self._story

    @property
    def ending(self) -> str | None:
        """The id of the result, if the game is over and has one."""
        return None if self.session.game.main.result is NOTHING else self.session.result

    @property
    def ending_label(self) -> str | None:
        """The `ending` as people read it."""
        if self.ending is None:
            return None
        value, type_ = self.session.final_value, self.session.game.main.result
        if type_ is BOOL:
            return phrase("true") if value else phrase("false")
        label = text_of(value, type_)
        return together("[", label, "]") if isinstance(type_, ListOf) else label

    @property
    def commands(self) -> dict[str, str]:
        """The name and description of each of the packs' player commands."""
        commands = self.session.game.commands
        return {name: description(each.doc.text, each.span) for name, each in commands.items()}

    def view(self, command: str, subject: str = "", seat: Seat | None = None) -> list[Event]:
        """What one of `commands` shows the screen, or a seat, of everything or of one thing."""
        routine = self.session.game.commands[command]
        if self.language is not ORIGINAL:
            subject = original_name(routine, subject, self.session.machine, self.language)
        return self.table.view(routine, subject, seat)

    def status(self) -> list[Event]:
        return self.view(STATUS) if STATUS in self.commands else []

    def previews(self, only: str | None = None) -> list[list[Forecast]]:
        """The odds that go with each option, or with the one that has this id."""
        return forecasts(self.session, only)

    def why(self, words: str = "") -> list[explaining.Explanation]:
        """The rules that have these words; with none, those behind the story."""
        return explaining.explain(self.session, self.table.viewer, self.story, words, self.language)

    def hint(self) -> Hint | CannotTell | None:
        """How each answer fares in many trials. None if there is nothing to play for."""
        return self._hinter.hint(self.session)

    @cached_property
    def _hinter(self) -> Search:
        return search.player()

    def bot(self, name: str | None) -> Bot:
        """The player of that name for the seat that is asked. It is kept, as it may prepare."""
        if (key := (name, self.table.asked)) not in self._bots:
            self._bots[key] = player_called(self.session.game.program, name)
        return self._bots[key]


@dataclass(frozen=True)
class _AmongBots:
    """Hands each question to its seat's bot, or to the player who answers for the people."""

    game: Game
    people: Player[Session, str]

    def choose(self, session: Session) -> str:
        seat = self.game.table.asked
        player = self.game.bot(seat.player) if seat and not seat.is_person else self.people
        return player.choose(session)
