"""Plays a game again knowing only what a seat was shown, with a `Chance` to decide the rest.

A *world* is one way that the game may have come to show the seat just that.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Container, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from functools import lru_cache, partial
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from operator import is_
from typing import Any, NamedTuple, TypeAlias

from rulekeep.play.checkpoints.snapshots import Snapshot
from rulekeep.play.knowledge.answers import Answers
from rulekeep.play.knowledge.fingerprints import Fingerprint
from rulekeep.play.knowledge.hidden import Chance, Dealt, Deck, Key, Picked, Pin, Words
from rulekeep.play.knowledge.sights import ANSWER, DIE, Differs, Onlooker, Sight, answer_in_words
from rulekeep.play.listener import running_rules
from rulekeep.play.log import Choice, Face
from rulekeep.play.seats import Seat, Seats
from rulekeep.runtime import helpers
from rulekeep.runtime.dice import Thrown
from rulekeep.runtime.errors import Origin
from rulekeep.runtime.events import Event
from rulekeep.runtime.machine import Module
from rulekeep.runtime.restore_points import RestorePoint
from rulekeep.runtime.run import Pause, Run
from rulekeep.runtime.values import Deferred
from rulekeep_dsl.typed.dice import KEEPS, Dice
from rulekeep_dsl.typed.symbols import Policy, Routine
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import Type

Step: TypeAlias = Face | Choice | Deck | Pin
Chain: TypeAlias = tuple[Origin, ...]

_MOST_THROWS = 20_000
_FEW_DECKS = 8
_WORK_PER_REPLAY = _WORK_PER_ANSWER = 10


class TooMany(Exception):
    """There are more worlds than can be followed."""


class CaughtUp(Exception):
    """The world has shown all that the seat has seen."""


class World(NamedTuple):
    """Its latest steps, and the world that they follow. A deck's unpinned cards are left open."""

    steps: Sequence[Step]
    before: World | None = None

    def all_steps(self) -> Iterator[Step]:
        parts, world = [self.steps], self
        while world.before:
            world = world.before
            parts.append(world.steps)
        return (step for part in reversed(parts) for step in part)


class Start(NamedTuple):
    """A world at a checkpoint, from which it can be played again."""

    state: RestorePoint
    rule: Routine
    arguments: Sequence[Value]
    trusted: Sequence[Face | Choice]
    seen: int
    decks: Mapping[Deck, Dealt]
    world: World | None


class Replay(Onlooker):
    """`seen` counts the sights that have been matched.

    A rival answers by its policy among `rivals`, or else by lot.
    """

    def __init__(
        self,
        module: Module,
        seats: Seats,
        seat: Seat | None,
        rivals: Mapping[Seat, Policy],
        *,
        is_lazy: bool,
    ) -> None:
        self.is_lazy = is_lazy
        self._fits_to = 0
        self.sights: Sequence[Sight] = ()
        self.seen = 0
        self.work = 0
        """It grows with the time that replays take, but is the same on any machine."""
        self.on_checkpoint: Callable[[Start], None] | None = None
        self.tellers: list[tuple[int, Chain]] | None = None
        """If it is a list, each event's place among the sights and its rules are added to it."""
        self.is_free = False
        """Whether it is past the present, where nothing is seen."""
        self._rivals = rivals
        self._steps: list[Step] = []
        self._before: World | None = None
        self._key: Key = -1, 0
        self._faces: list[int] = []
        self._shuffled: deque[tuple[tuple[Value, ...], Deck]] = deque(maxlen=_FEW_DECKS)
        super().__init__(module, seats, seat)
        self._answers = Answers(self, self._choose)

    def start_at(
        self, snapshot: Snapshot, main: Routine, trusted: Sequence[Face | Choice]
    ) -> Start:
        rule, arguments = self.restore(snapshot, main)
        return Start(RestorePoint(self.machine, arguments), rule, arguments, trusted, 0, {}, None)

    @property
    def world(self) -> World:
        return World(tuple(self._steps), self._before)

    @property
    def sees_now(self) -> bool:
        return not self.is_free and super().sees_now

    # Playing

    def begin(self, start: Start, chance: Chance, seen: int = 0) -> None:
        """Plays to a seen question, past so many sights. Raises `Differs` or `RuleError`."""
        self._set_out(start, chance)
        self._to_next_stop()
        while self.seen < seen:
            self.go_on()

    def go_on(self) -> None:
        """Answers that question, and plays as far as the next."""
        assert self.run.pause is not None
        self._answer(self.run.pause)
        self._to_next_stop()

    def skim(self, start: Start, chance: Chance, seen: int) -> None:
        """Plays a world that is known to fit so many sights, as far as the last of them."""
        self._fits_to = 0 if self.is_lazy else seen
        try:
            self.begin(start, chance, seen)
        finally:
            self._fits_to = 0

    def follow_trusted(self, start: Start, chance: Chance) -> World:
        """The world of a start whose trusted moves lead all the way to the present."""
        self.is_free = True
        try:
            self._set_out(start, chance)
            while self.trusted and self.run.pause:
                self._answer(self.run.pause)
        finally:
            self.is_free = False
        return self.world

    def _set_out(self, start: Start, chance: Chance) -> None:
        self.work += _WORK_PER_REPLAY + len(start.trusted)
        self._go_back(start.state, start.decks, chance)
        self.trusted, self.seen = deque(start.trusted), start.seen
        self._before, self._key, self._faces = start.world, (-1, 0), []
        self.run = Run(self, start.rule, start.arguments, self._note_checkpoint)

    def _go_back(self, state: RestorePoint, decks: Mapping[Deck, Dealt], chance: Chance) -> None:
        state.restore()
        self.machine.meter.reset()
        self.dealer.chance, self._steps = chance, []
        self.dealer.decks = {deck: dealt.copy() for deck, dealt in decks.items()}

    def _to_next_stop(self) -> None:
        while pause := self.run.pause:
            if not self.trusted and self.observe(pause):
                return
            self._answer(pause)
        raise CaughtUp if self.seen == len(self.sights) else Differs

    def _note_checkpoint(self, rule: Routine, arguments: Sequence[Value]) -> None:
        if not self.on_checkpoint:
            return
        dealer = self.dealer
        if len(dealer.decks) > _FEW_DECKS:
            in_use = Fingerprint(self.machine, dealer, with_journals=True).of_state(arguments).decks
            dealer.decks = {deck: dealt for deck, dealt in dealer.decks.items() if deck in in_use}
        self._before, self._steps = self.world, []
        decks = {deck: dealt.copy() for deck, dealt in dealer.decks.items()}
        state = self.restore_point(arguments)
        trusted = tuple(self.trusted)
        self.on_checkpoint(Start(state, rule, arguments, trusted, self.seen, decks, self._before))

    def restore_point(self, held: Sequence[Value]) -> RestorePoint:
        cards = (tuple(deck.values) for deck in self.dealer.decks)
        return RestorePoint(self.machine, [*held, *cards])

    # Looking ahead

    @contextmanager
    def looking_ahead(self, held: Sequence[Value]) -> Iterator[Callable[[Chance], None]]:
        """Gives a function that comes back to the present, so that calls can be tried from it."""
        self.is_free = True
        try:
            yield partial(self._go_back, self.restore_point(held), self.dealer.decks)
        finally:
            self.is_free = False

    def uncover(self, call: Deferred, read: Container[object]) -> Deferred:
        """Puts plain values in the places that a call reads, for code that is not lazy."""
        machine, known = self.machine, self.dealer.known
        for variable in machine.program.initial:
            if variable in read:
                machine[variable] = known(machine[variable])
        for record, field, value in self.restore_point(call.arguments).fields:
            if field in read:
                machine.set(record, field, known(value))
        return call._replace(arguments=known(call.arguments))

    # Seeing

    def _next_sight(self, form: Hashable) -> Sight:
        if self.seen == len(self.sights):
            raise CaughtUp
        if (sight := self.sights[self.seen]).form != form:
            raise Differs("", " ".join(sight.texts))
        return sight

    def see(self, form: Hashable, texts: Sequence[Value] = ()) -> None:
        dealer = self.dealer
        if self.seen == len(self.sights):
            raise CaughtUp
        sight = self.sights[self.seen]
        self.work += 1 + len(texts)
        is_alike = sight.form == form and len(texts) == len(sight.texts)
        if dealer.chance.is_guided:
            if not (is_alike and all(map(dealer.reads, texts, sight.texts))):
                raise Differs
        elif (shown := list(map(dealer.known, texts))) != list(sight.texts) or not is_alike:
            raise Differs("\n".join(shown), "\n".join(sight.texts))
        self.seen += 1

    def observe(self, pause: Pause) -> bool:
        """In code that is not lazy a menu deals no card, so one that is known to fit is skipped."""
        after = self.seen + self.sights_per_menu
        if after < self._fits_to and self.seats.sees_menu(self.seat, pause):
            self.seen = after
            return True
        return super().observe(pause)

    def see_event(self, event: Event, text: Value) -> None:
        super().see_event(event, text)
        if self.tellers is not None:
            self.tellers.append((self.seen - 1, tuple(running_rules(self.machine))))

    # Dice and lots

    def _next_key(self) -> Key:
        self.work += 2
        seen, count = self._key
        self._key = self.seen, count + 1 if seen == self.seen else 0
        return self._key

    def _choose(self, weights: Sequence[int], allowed: Any = None) -> int:
        return self.dealer.chance.choose(self._next_key(), weights, allowed)

    def note_pin(self, pin: Pin) -> None:
        self._steps.append(pin)

    def _trusted_face(self) -> int:
        move = self.trusted.popleft()
        assert isinstance(move, Face)
        return move.face

    def roll_die(self, sides: int) -> int:
        if self.trusted:
            face = self._trusted_face()
        elif self.sees_die:
            face = self._next_sight((DIE, int(sides))).gives
            self.seen += 1
        else:
            face = self._faces.pop() if self._faces else self._choose([1] * sides) + 1
        self._steps.append(Face(int(sides), face))
        return int(face)

    def throw(self, dice: Dice, title: str) -> Thrown:
        """The order of unseen dice matters to nothing, so each handful is tried only once."""
        is_unseen = not (self.trusted or self.sees_now) and self.dealer.chance.is_guided
        if is_unseen and len(dice.terms) == 1:
            pool = dice.terms[0][1]
            number, sides = int(pool.number), len(pool.faces)
            is_plain = not pool.mixed and all(
                step.word in KEEPS or step is pool.counting for step in pool.steps
            )
            if is_plain and number > 1 < sides and comb(number + sides - 1, number) < _MOST_THROWS:
                handfuls, weights = _handfuls(number, sides)
                self._faces = list(handfuls[self._choose(weights)])
        return super().throw(dice, title)

    def draw(self, origin: Origin, count: int, among: Value, type_: Type) -> int:
        """A lot in code that is not lazy."""
        if self.trusted or count < 2:
            return self.machine.lot(count)
        deck = Deck(self._next_key(), among, is_shuffled=False)
        face = deck.places[self.dealer.chance.deal(deck, 0, deck.copies, None)][0] + 1
        self._steps.append(Face(count, face))
        return face

    def pick(self, count: int, among: Value) -> int | Picked:
        if self.trusted or count < 2:
            return self.machine.lot(count)
        among = self.dealer.known(among) if isinstance(among, dict) else among
        self._steps.append(deck := Deck(self._next_key(), among, is_shuffled=False))
        return Picked(*self.dealer.cards(deck, 1))

    def shuffle(self, items: tuple[Value, ...]) -> tuple[Value, ...]:
        self._steps.append(deck := self._deck_of(items))
        self.work += len(items) // 4
        if not self.trusted:
            return self.dealer.cards(deck, len(items))
        order: list[Value] = []
        sorts = tuple(deck.sort_at)
        while sorts:
            sort = sorts[self._trusted_face() - 1 if len(sorts) > 1 else 0]
            sorts = helpers.without_item(sorts, sort)
            self._steps.append(Pin(deck, len(order), sort))
            order.append(deck.values[sort])
        return tuple(order)

    def _deck_of(self, items: tuple[Value, ...]) -> Deck:
        """Each replay shuffles the same cards, which are slow to sort into a deck."""
        for earlier, sorted_out in self._shuffled:
            if len(earlier) == len(items) and all(map(is_, earlier, items)):
                deck = copy(sorted_out)
                deck.key = self._next_key()
                return deck
        deck = Deck(self._next_key(), items, is_shuffled=True)
        self._shuffled.append((items, deck))
        return deck

    # Answers

    def _answer(self, pause: Pause) -> None:
        choice: Any
        if self.trusted:
            choice = self.trusted.popleft()
            value = choice.value_at(pause)
        elif not self.sees_answer(pause):
            choice, value = self._unseen_answer(pause)
        else:
            sight = self._next_sight(ANSWER)
            if self.seats.sees_menu(self.seat, pause):
                choice, value = sight.gives, self._answers.value_of(pause, sight.gives)
            else:
                choice, value = self._rivals_answer(pause, sight)
            self.seen += 1
        self._steps.append(choice)
        self.work += _WORK_PER_ANSWER
        self.machine.meter.reset()
        self.run.answer(value)

    def _unseen_answer(self, pause: Pause) -> tuple[Choice, Value]:
        def by_lot() -> Words:
            value = self.dealer.known(self._answers.by_lot(pause)[1])
            self._key = key
            return answer_in_words(pause, value)

        with self.dealer.chance.answer(key := self._next_key(), by_lot) as words:
            return self._rivals_answer(pause, None if words is None else Sight(ANSWER, words))

    def _rivals_answer(self, pause: Pause, sight: Sight | None) -> tuple[Choice, Value]:
        if not (policy := self._rivals.get(self.seats.asked(pause))):
            if sight:
                return self._answers.as_seen(pause, sight)
            if self.dealer.chance.is_guided and self._answers.are_endless(pause):
                raise TooMany
            return self._answers.by_lot(pause)
        choice, value = self.answer_of(policy, pause)
        if sight and answer_in_words(pause, value) != sight.texts:
            raise Differs
        return choice, value

    def answer_of(self, policy: Policy | None, pause: Pause) -> tuple[Choice, Value]:
        """What the policy answers in this world. Its own lots are no steps of the game."""
        length = len(self._steps)
        value = self.dealer.known(pause.ask_policy(policy, None))
        own = {step for step in self._steps[length:] if isinstance(step, Deck)}
        pins = (step for step in self._steps[length:] if isinstance(step, Pin))
        self._steps[length:] = [pin for pin in pins if pin.deck not in own]
        return self._answers.choice_for(pause, value), value


@lru_cache(maxsize=16)
def _handfuls(number: int, sides: int) -> tuple[list[tuple[int, ...]], list[int]]:
    """Each way that so many like dice can fall, and in how many orders."""
    handfuls = list(combinations_with_replacement(range(1, sides + 1), number))
    repeats = (prod(map(factorial, Counter(faces).values())) for faces in handfuls)
    return handfuls, [factorial(number) // each for each in repeats]
