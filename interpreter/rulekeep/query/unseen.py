"""What the player of a save has not seen of its state, so that best play can deal it again."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from math import lcm
from typing import NamedTuple

from rulekeep.loading import Misuse
from rulekeep.play.checkpoints.baseline import Place, declaration_of
from rulekeep.play.knowledge.fingerprints import Fingerprint
from rulekeep.play.knowledge.hidden import Deck, Hidden, has_hidden
from rulekeep.play.knowledge.minds import LOST, TOO_MANY, Effort, minds_of
from rulekeep.play.knowledge.places import places_read
from rulekeep.play.knowledge.tracking import Tracker
from rulekeep.play.knowledge.worlds import Replay
from rulekeep.play.session import Session
from rulekeep.runtime.values import Record
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Policy, Routine, Variable
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import INT, ListOf, MapOf, Type

_MOST_DEALS = 200
_RIVALS = "This depends on what only some of the seats have seen, which a new game cannot keep."


@dataclass(frozen=True)
class _Named:
    """An entry, by its key."""

    key: str


@dataclass(frozen=True)
class _Card:
    """The card at a place, from 0, in one of a deal's pools."""

    pool: int
    place: int


class _Pool(NamedTuple):
    """If it is not shuffled, one card is picked from it."""

    cards: tuple[Value, ...]
    is_shuffled: bool


class _Deal(NamedTuple):
    """Each value goes to a variable, or to an entry's field, by their keys."""

    pools: tuple[_Pool, ...]
    values: tuple[tuple[str | None, str, Value], ...]


@dataclass(frozen=True)
class Unseen:
    """The `deals` that the state may have, with their chances. It can be sent to another process.

    The places with the keys `beyond` hold secrets that no deal covers, for a `reason`.
    """

    deals: dict[_Deal, Fraction] = field(default_factory=dict)
    beyond: frozenset[str] = frozenset()
    reason: str = ""

    def dealt_first(self, program: Program, main: Routine, policy: Policy | None) -> Program:
        """The program with these secrets drawn again as `main` begins. Raises `Misuse`."""
        if self.beyond and self.beyond & {each.key for each in places_read(program, main, policy)}:
            raise Misuse(f"`{main}` cannot be played fairly from this save. {self.reason}")
        if not self.deals:
            return program
        program, span = program.extensible(), main.span
        body: list[t.Statement] = []
        scale = lcm(*(chance.denominator for chance in self.deals.values()))
        weights = {at: int(chance * scale) for at, chance in enumerate(self.deals.values())}
        among = t.Const(span, MapOf(INT, INT), weights)
        lot = t.Lot(span, INT, build.op(P.TOTAL_WEIGHT, INT, among), among)
        which = build.held(build.op(P.BY_WEIGHT, INT, among, lot), body) if scale > 1 else None
        for at, deal in enumerate(self.deals):
            block = _Dealing(program, span, deal).block()
            body += [t.If(span, build.equal(which, at), block)] if which else block
        program.bodies[main] = (*body, *program.bodies[main])
        return program


def unseen_in(session: Session) -> Unseen:
    """By the seat that is asked."""
    minds, seats = minds_of(session), session.seats
    if not session.pause or all(minds.knows_all(seat) for seat in seats.own or seats):
        return Unseen()
    tracker = minds.of(seats.rest, Effort.THOROUGH).tracker
    if seats.are_several or minds.is_lost or not tracker:
        reason = _RIVALS if seats.are_several else LOST if minds.is_lost else TOO_MANY
        return Unseen({}, frozenset(place.key for place in minds.guard.changing), reason)
    starts = session.baseline.starts
    places = _doubtful(tracker, [each for each in starts if not _is_journal(each)])
    deals: dict[_Deal, Fraction] = defaultdict(Fraction)
    try:
        for possibility in tracker.possibilities if places else ():
            tracker.visit(possibility)
            deals[_Describing(tracker.replay).deal(places)] += possibility.chance
    except _Indescribable:
        deals.clear()
    if 0 < len(deals) <= _MOST_DEALS:
        return Unseen(dict(deals))
    return Unseen({}, frozenset(declaration_of(place).key for place in places), TOO_MANY)


def _is_journal(place: Place) -> bool:
    return isinstance(place, Variable) and place.role is Storage.JOURNAL


def _doubtful(tracker: Tracker, places: Sequence[Place]) -> list[Place]:
    replay, hidden = tracker.replay, set()
    values: dict[Place, set[Hashable]] = defaultdict(set)
    for possibility in tracker.possibilities:
        tracker.visit(possibility)
        for place in places:
            found = Fingerprint(replay.machine, replay.dealer).of_values([replay.baseline[place]])
            values[place].add(found.key)
            if found.has_hidden:
                hidden.add(place)
    return [place for place in places if place in hidden or len(values[place]) > 1]


class _Indescribable(Exception):
    pass


class _Describing:
    """Writes the world that a replay is in as a deal."""

    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self._slots: dict[Deck, list[int]] = {}

    def deal(self, places: Sequence[Place]) -> _Deal:
        values = tuple(
            (
                None if isinstance(place, Variable) else place[0].key,
                declaration_of(place).key,
                self._value(self._replay.baseline[place]),
            )
            for place in places
        )
        return _Deal(tuple(map(self._pool, self._slots)), values)

    def _pool(self, deck: Deck) -> _Pool:
        left = zip(deck.values, self._replay.dealer.decks[deck].left, strict=True)
        cards = (self._plain(value) for value, copies in left for _ in range(copies))
        return _Pool(tuple(cards), deck.is_shuffled)

    def _value(self, value: Value, *, is_item: bool = False) -> Value:
        value = self._replay.dealer.peek(value)
        if type(value) is tuple and not is_item:
            return tuple(self._value(item, is_item=True) for item in value)
        if type(value) is not Hidden or value.view:
            return self._plain(value)
        slots = self._slots.setdefault(value.deck, [])
        slots += [] if value.slot in slots else [value.slot]
        return _Card(list(self._slots).index(value.deck), slots.index(value.slot))

    def _plain(self, value: Value) -> Value:
        if type(value) is tuple:
            return tuple(map(self._plain, value))
        if isinstance(value, Record) and (entry := self._replay.machine.entries.get(value)):
            return _Named(entry.key)
        if has_hidden(value) or not (value is None or isinstance(value, int | str)):
            raise _Indescribable
        return value


class _Dealing:
    """Writes a deal as code."""

    def __init__(self, program: Program, span: Span, deal: _Deal) -> None:
        self._span, self._deal = span, deal
        self._entries = {entry.key: entry for entry in program.content}
        self._variables = {each.key: each for each in program.initial}
        self._body: list[t.Statement] = []
        self._pools: dict[int, t.Expression] = {}

    def block(self) -> t.Block:
        for owner, key, value in self._deal.values:
            if owner is None:
                variable = self._variables[key]
                store: t.Statement = t.SetVariable(
                    self._span, variable, self._code(value, variable.type)
                )
            else:
                entry = self._entries[owner]
                own = next(each for each in entry.kind.fields if each.key == key)
                record = t.Const(self._span, entry.kind, entry)
                store = t.SetField(self._span, record, own, self._code(value, own.type))
            self._body.append(store)
        return tuple(self._body)

    def _code(self, value: Value, type_: Type) -> t.Expression:
        if isinstance(value, _Card):
            return build.op(P.ITEM, type_, self._pool(value.pool, ListOf(type_)), value.place + 1)
        if type(value) is not tuple or not any(isinstance(item, _Card) for item in value):
            return t.Const(self._span, type_, self._constant(value))
        if not isinstance(listed := types.present(type_), ListOf):
            parts = zip(value, getattr(listed, "parts", ()), strict=True)
            return build.op(P.LIST, type_, *(self._code(item, of) for item, (_, of) in parts))

        def run_of(pair: tuple[int, Value]) -> Hashable:
            at, item = pair
            return (item.pool, item.place - at) if isinstance(item, _Card) else None

        runs = ([item for _, item in run] for _, run in groupby(enumerate(value), run_of))
        whole, *rest = (self._run(run, listed) for run in runs)
        for piece in rest:
            whole = build.op(P.JOIN_LISTS, listed, whole, piece)
        return whole

    def _run(self, items: Sequence[Value], listed: ListOf) -> t.Expression:
        """Some known items, or some cards that follow one another in their pool."""
        if not isinstance(first := items[0], _Card):
            return t.Const(self._span, listed, self._constant(tuple(items)))
        cards = self._pool(first.pool, listed)
        if first.place:
            cards = build.op(P.DROP, listed, cards, first.place)
        if first.place + len(items) < len(self._deal.pools[first.pool].cards):
            cards = build.op(P.TAKE, listed, cards, len(items))
        return cards

    def _pool(self, number: int, listed: ListOf) -> t.Expression:
        if number not in self._pools:
            span, (cards, is_shuffled) = self._span, self._deal.pools[number]
            among = t.Const(span, listed, self._constant(cards))
            one = build.op(P.LIST, listed, build.picked(among, listed.item, span))
            dealt = t.Shuffle(span, listed, among) if is_shuffled else one
            self._pools[number] = build.held(dealt, self._body)
        return self._pools[number]

    def _constant(self, value: Value) -> Value:
        if type(value) is tuple:
            return tuple(map(self._constant, value))
        return self._entries[value.key] if isinstance(value, _Named) else value
