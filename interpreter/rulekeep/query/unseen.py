"""What the player of a save has not seen of its state, so that best play can deal it again."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from math import lcm
from typing import NamedTuple

from rulekeep.loading import Misuse
from rulekeep.play.checkpoints.baseline import Place, declaration_of
from rulekeep.play.knowledge.fingerprints import Fingerprint
from rulekeep.play.knowledge.hidden import Deck, Hidden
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
from rulekeep_dsl.typed.types import INT, Field, ListOf, MapOf, Type

_MOST_DEALS = 200
_RIVALS = "This depends on what only some of the seats have seen, which a new game cannot keep."
_ODD = "A secret is in a text, in dice or in a record that play made, and cannot be dealt again."
_CHANGED = "Its secrets are not where these packs keep them, so play it with them and save again."


@dataclass(frozen=True)
class _Named:
    """An entry, by its key."""

    key: str


@dataclass(frozen=True)
class _Map:
    pairs: tuple[Value, ...]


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

    The `places` hold secrets. If there is a `reason`, no deal covers them.
    """

    deals: dict[_Deal, Fraction] = field(default_factory=dict)
    places: frozenset[str] = frozenset()
    reason: str = ""

    def dealt_first(self, program: Program, main: Routine, policy: Policy | None) -> Program:
        """The program with these secrets drawn again as `main` begins. Raises `Misuse`."""
        unfair = f"`{main}` cannot be played fairly from this save."
        fields = (each for kind in program.kinds for each in kind.fields)
        if self.places - _typed([*program.initial, *fields]):
            raise Misuse(f"{unfair} {_CHANGED}")
        if self.reason and self.places & _typed(places_read(program, main, policy)):
            raise Misuse(f"{unfair} {self.reason}")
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
            try:
                block = _Dealing(program, span, deal).block()
            except KeyError:  # It names an entry that has gone.
                raise Misuse(f"{unfair} {_CHANGED}") from None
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
        return Unseen({}, _typed(minds.guard.changing), reason)
    starts = session.baseline.starts
    places = _doubtful(tracker, [each for each in starts if not _is_journal(each)])
    deals: dict[_Deal, Fraction] = defaultdict(Fraction)
    secret = _typed(map(declaration_of, places))
    try:
        for possibility in tracker.possibilities if places else ():
            tracker.visit(possibility)
            deals[_Describing(tracker.replay).deal(places)] += possibility.chance
    except _Indescribable:
        return Unseen({}, secret, _ODD)
    return Unseen({}, secret, TOO_MANY) if len(deals) > _MOST_DEALS else Unseen(dict(deals), secret)


def _typed(places: Iterable[Variable | Field]) -> frozenset[str]:
    """Their keys and types, which are the same in any program that keeps them alike."""
    return frozenset(f"{place.key}: {place.type}" for place in places)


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
        pools: list[_Pool] = []
        while decks := list(self._slots)[len(pools) :]:  # A deck may have cards of an earlier one.
            pools += map(self._pool, decks)
        return _Deal(tuple(pools), values)

    def _pool(self, deck: Deck) -> _Pool:
        left = zip(deck.values, self._replay.dealer.decks[deck].left, strict=True)
        cards = (self._value(value) for value, copies in left for _ in range(copies))
        return _Pool(tuple(cards), deck.is_shuffled)

    def _value(self, value: Value) -> Value:
        value = self._replay.dealer.peek(value)
        if value is None or isinstance(value, int | str):
            return value
        if type(value) is tuple:
            return tuple(map(self._value, value))
        if type(value) is dict:
            return _Map(self._value(tuple(value.items())))
        if isinstance(value, Record) and (entry := self._replay.machine.entries.get(value)):
            return _Named(entry.key)
        if type(value) is not Hidden or value.view:
            raise _Indescribable
        slots = self._slots.setdefault(value.deck, [])
        slots += [] if value.slot in slots else [value.slot]
        return _Card(list(self._slots).index(value.deck), slots.index(value.slot))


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
        listed = types.present(type_)
        if isinstance(value, _Named):
            return t.Const(self._span, type_, self._entries[value.key])
        if isinstance(listed, MapOf) and value is not None:
            pair = types.Struct("pair", (("key", listed.key), ("value", listed.value)))
            return build.op(P.MAP, listed, self._code(value.pairs, ListOf(pair)))
        if type(value) is not tuple or not value:
            return t.Const(self._span, type_, value)
        if not isinstance(listed, ListOf):
            parts = zip(value, getattr(listed, "parts", ()), strict=True)
            return build.literal(type_, self._span, [self._code(it, of) for it, (_, of) in parts])

        def run_of(pair: tuple[int, Value]) -> Hashable:
            at, item = pair
            return (item.pool, item.place - at) if isinstance(item, _Card) else None

        runs = ([item for _, item in run] for _, run in groupby(enumerate(value), run_of))
        whole, *rest = (self._run(run, listed) for run in runs)
        for piece in rest:
            whole = build.op(P.JOIN_LISTS, listed, whole, piece)
        return whole

    def _run(self, items: Sequence[Value], listed: ListOf) -> t.Expression:
        """Some cards that follow one another in their pool, or some items that are no cards."""
        if not isinstance(first := items[0], _Card):
            return build.literal(listed, self._span, [self._code(it, listed.item) for it in items])
        cards = self._pool(first.pool, listed)
        if first.place:
            cards = build.op(P.DROP, listed, cards, first.place)
        if first.place + len(items) < len(self._deal.pools[first.pool].cards):
            cards = build.op(P.TAKE, listed, cards, len(items))
        return cards

    def _pool(self, number: int, listed: ListOf) -> t.Expression:
        if number not in self._pools:
            span, (cards, is_shuffled) = self._span, self._deal.pools[number]
            among = build.held(self._code(cards, listed), self._body)
            one = build.op(P.LIST, listed, build.picked(among, listed.item, span))
            dealt = t.Shuffle(span, listed, among) if is_shuffled else one
            self._pools[number] = build.held(dealt, self._body)
        return self._pools[number]
