"""What one seat is shown of a game. This is the one definition of that."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from rulekeep.play.checkpoints import restoring
from rulekeep.play.checkpoints.baseline import Baseline
from rulekeep.play.checkpoints.snapshots import Snapshot
from rulekeep.play.knowledge.hidden import Dealer, Pin
from rulekeep.play.log import Choice, Face
from rulekeep.play.seats import Seat, Seats
from rulekeep.play.setup import STATUS
from rulekeep.play.subjects import arguments_for
from rulekeep.runtime.errors import Origin, RuleError
from rulekeep.runtime.events import Event, Heading, Note, NumberRange, Rolled, Say
from rulekeep.runtime.host import Host
from rulekeep.runtime.machine import Module
from rulekeep.runtime.restore_points import RestorePoint
from rulekeep.runtime.run import BadAnswer, Pause, Run
from rulekeep.runtime.values import Deferred, text_of
from rulekeep_dsl.typed.symbols import Routine
from rulekeep_dsl.typed.tree import Value

DIE, ANSWER, QUESTION = "die", "answer", "question"


class Sight(NamedTuple):
    """One thing that was seen: its `form`, its words, and the face or answer that it `gives`."""

    form: Hashable
    texts: Sequence[str] = ()
    gives: Any = None


def words_of(event: Event) -> str:
    """All that it shows."""
    return str(event) if isinstance(event, Say | Heading | Note | Rolled) else repr(event)


def answer_in_words(pause: Pause, value: Value) -> tuple[str, ...]:
    """The text of an answer, or of each of several options."""
    options = value if pause.question.several else [value]
    return tuple(text_of(option, pause.question.option_type) for option in options)


@dataclass
class Listing:
    """A menu as the rules fill it, in which anything may be hidden."""

    pause: Pause | None = None
    prompt: Value = ""
    lines: list[tuple[Hashable, Value]] = field(default_factory=list)
    allowed: list[Value] = field(default_factory=list)
    numbers: list[NumberRange] = field(default_factory=list)
    takes_text: bool = False
    several: NumberRange | None = None
    defaults: list[Value] = field(default_factory=list)
    previews: list[Deferred] = field(default_factory=list)


class Onlooker(Host):
    """Plays a game from a checkpoint, and turns all that the seat would be shown into sights.

    It first follows the `trusted` moves, in which nothing is secret, without looking.
    """

    def __init__(self, module: Module, seats: Seats, seat: Seat | None) -> None:
        self.seats, self.seat = seats, seat
        self.dealer = Dealer(self.note_pin)
        self.trusted: deque[Face | Choice] = deque()
        self.listing = Listing()
        """The last menu that was filled."""
        self.run: Run
        self._status = {command.name: command for command in module.program.commands}.get(STATUS)
        self._is_listing = self._is_refused = False
        super().__init__(module, self.roll_die)
        self.baseline, self._fresh = Baseline(self.machine), RestorePoint(self.machine)

    def restore(self, snapshot: Snapshot, main: Routine) -> tuple[Routine, Sequence[Value]]:
        """Puts the machine in a checkpoint's state, and gives the call that goes on from it."""
        self._fresh.restore()
        self.baseline.played.clear()
        self.machine.meter.reset()
        rule, arguments, _ = restoring.restore(self.baseline, snapshot)
        return rule or main, arguments

    def see(self, form: Hashable, texts: Sequence[Value] = ()) -> None:
        raise NotImplementedError

    def roll_die(self, sides: int) -> int:
        raise NotImplementedError

    def trace(self, origin: Origin, probe: object, *values: Value) -> None:
        """A trace is for the author, and is of the real game alone."""

    def note_pin(self, pin: Pin) -> None:
        """Only lazy code deals cards."""

    def measured(self, value: Value) -> Value:
        is_sized = isinstance(value, tuple | dict | str)
        return self.machine.meter.by_length(value) if is_sized and self._is_made else value

    def limited(self, value: Value) -> Value:
        return self.machine.meter.copied(value) if self._is_made else value

    @property
    def _is_made(self) -> bool:
        """Defaults are worked out while the machine is being made."""
        return hasattr(self, "machine")

    # Events and dice

    @property
    def sees_now(self) -> bool:
        return self.seats.sees(self.seat, self.audience)

    @property
    def sees_die(self) -> bool:
        return bool(self.rolling) and self.sees_now

    def _show(self, event: Event) -> None:
        if self.trusted or not self.sees_now:
            return
        if isinstance(event, Say | Heading | Note):
            text = event.text
        elif isinstance(event, Rolled):
            text = words_of(event)
        else:
            parts = {part.name: getattr(event, part.name) for part in fields(event)[2:]}
            text = words_of(replace(event, **self.dealer.known(parts)))
        if self._is_listing:
            self.listing.lines.append((event.type, text))
        else:
            self.see_event(event, text)

    def see_event(self, event: Event, text: Value) -> None:
        self.see(event.type, [text])

    # Questions

    def sees_answer(self, pause: Pause) -> bool:
        return self.seats.sees(self.seat, pause.audience)

    @property
    def sights_per_menu(self) -> int:
        """The status, if there is one, the menu, and its default."""
        return 3 if self._status else 2

    def observe(self, pause: Pause) -> bool:
        """Shows the seat what it sees of a question, and says whether that is anything."""
        question, dealer = pause.question, self.dealer
        if not self.seats.sees_menu(self.seat, pause):
            if self.sees_answer(pause):
                self.see((QUESTION, question.key, pause.participant))
            return self.sees_answer(pause)
        self._observe_status()
        listing = self.listed(pause)
        given = zip(pause.arguments, question.parameters, strict=True)
        arguments = [dealer.id_of(value, parameter.type) for value, parameter in given]
        form = QUESTION, question.key, *(sort for sort, _ in listing.lines)
        self.see(form, [*arguments, listing.prompt, *(text for _, text in listing.lines)])
        shown = [value for value in listing.defaults if self._is_offered(value, listing)]
        self.see("default", [dealer.id_of(value, question.result) for value in shown[-1:]])
        return True

    def _observe_status(self) -> None:
        """Hosts keep it in view at every question, unless it fails."""
        if self._status:
            lines = self.shown_by(self._status, "")
            self.see((STATUS, *(sort for sort, _ in lines)), [text for _, text in lines])

    def shown_by(self, command: Routine, subject: str) -> list[tuple[Hashable, Value]]:
        """The lines that a player command shows the seat. There are none if it fails."""
        menu, self.listing, self._is_listing = self.listing, Listing(), True
        try:
            with self.apart():
                self.machine.call(command, *arguments_for(command, subject, self.machine))
            return self.listing.lines
        except (BadAnswer, RuleError):
            return []
        finally:
            self.listing, self._is_listing = menu, False

    def _is_offered(self, value: Value, listing: Listing) -> bool:
        dealer, allowed = self.dealer, tuple(listing.allowed)
        if listing.several:
            items = dealer.outer(value)
            return len(items) in listing.several and all(
                dealer.contains(allowed, at) for at in items
            )
        if listing.takes_text or dealer.contains(allowed, value):
            return True
        return any(isinstance(n := dealer.known(value), int) and n in at for at in listing.numbers)

    def listed(self, pause: Pause) -> Listing:
        self.listing, self._is_listing = Listing(pause), True
        try:
            with self.machine.guarded(), self.apart(), self.machine.meter.narrating():
                self.machine.function(pause.question.menu)(*pause.arguments)
        finally:
            self._is_listing = False
        return self.listing

    def prompt(self, origin: Origin, text: str) -> None:
        self.listing.prompt = text

    def default(self, origin: Origin, value: Value) -> None:
        self.listing.defaults.append(value)

    def number(self, origin: Origin, least: int, most: int | None) -> None:
        if most is None or least <= most:
            self.listing.numbers.append(NumberRange(least, most))
            self.listing.lines.append(("number", f"{least} {most}"))

    def several(self, origin: Origin, least: int, most: int) -> None:
        least, most = self.dealer.known((least, most))
        self.listing.several = NumberRange(max(least, 0), most)
        self.listing.lines.append(("several", f"{least} {most}"))

    def typed(self, origin: Origin, longest: int) -> None:
        self.listing.takes_text = True
        self.listing.lines.append(("typed", str(longest)))

    def option(self, origin: Origin, value: Value, id_: str, label: str) -> None:
        self.listing.allowed.append(value)
        self.listing.lines += ("option", id_), ("label", label)
        self._is_refused = False

    def detail(self, origin: Origin, text: str) -> None:
        self.listing.lines.append(("detail", text))

    def caution(self, origin: Origin, text: str) -> None:
        self.listing.lines.append(("caution", text))

    def discourage(self, origin: Origin, text: str) -> None:
        self.listing.lines.append(("discourage", text))

    def disable(self, origin: Origin, reason: str) -> None:
        if not self._is_refused:
            self.listing.allowed.pop()
        self._is_refused = True
        self.listing.lines.append(("disable", reason))

    def preview(self, origin: Origin, label: str, call: Deferred) -> None:
        self.listing.previews.append(call)
        self.listing.lines.append(("preview", label))


class Differs(Exception):
    """This world would have shown the seat something else: these words, in place of those."""

    def __init__(self, shown: str = "", seen: str = "") -> None:
        self.shown, self.seen = shown, seen


class Unfinished(Exception):
    """The moves end before the next question, as they do while a player rolls a die."""


class Recorder(Onlooker):
    """Follows the game as it was played. Nothing else that works out knowledge meets a secret."""

    def begin(self, snapshot: Snapshot, main: Routine, trusted: Iterable[Face | Choice]) -> None:
        self.sights: list[Sight] = []
        self.trusted = deque(trusted)
        self._call: tuple[Routine, Sequence[Value]] | None = self.restore(snapshot, main)

    @property
    def has_begun(self) -> bool:
        return self._call is None

    def follow(self, moves: deque[Face | Choice]) -> bool:
        """Takes moves as far as the next question that the seat sees, and says if it met one."""
        self._moves, self.has_seen_secret_roll = moves, False
        if self._call:
            self.run, self._call = Run(self, *self._call, self._note_checkpoint), None
        else:
            self._answer()
        while pause := self.run.pause:
            if not self.trusted and self.observe(pause):
                return True
            if not (self.trusted or moves):
                break
            self._answer()
        return False

    def _note_checkpoint(self, *_: object) -> None:
        self.moves_after_checkpoint = len(self.trusted) + len(self._moves)

    def _answer(self) -> None:
        pause, is_trusted = self.run.pause, bool(self.trusted)
        choice = (self.trusted or self._moves).popleft()
        assert pause is not None and isinstance(choice, Choice)
        value = choice.value_at(pause)
        if not is_trusted and self.sees_answer(pause):
            if self.seats.sees_menu(self.seat, pause):
                sight = Sight(ANSWER, (), choice)
            else:
                sight = Sight(ANSWER, answer_in_words(pause, value), choice.value)
            self.sights.append(sight)
        self.machine.meter.reset()
        self.run.answer(value)

    def see(self, form: Hashable, texts: Sequence[Value] = ()) -> None:
        self.sights.append(Sight(form, texts))

    def roll_die(self, sides: int) -> int:
        is_seen = not self.trusted and self.sees_die
        if not (self.trusted or self._moves):
            raise Unfinished
        move = (self.trusted or self._moves).popleft()
        assert isinstance(move, Face)
        if is_seen:
            self.has_seen_secret_roll |= self.audience is not None
            self.sights.append(Sight((DIE, int(sides)), (), move.face))
        return move.face
