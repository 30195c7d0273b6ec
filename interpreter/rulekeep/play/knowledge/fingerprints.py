"""Tells whether two worlds have come to the same thing, so that they can be followed as one."""

from __future__ import annotations

import gc
from collections import Counter
from collections.abc import Container, Hashable, Iterable, Iterator
from types import GeneratorType
from typing import Any, cast

from rulekeep.play.knowledge.hidden import Dealer, Deck, Hidden, Veiled
from rulekeep.play.knowledge.liveness import live_after
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.run import Run
from rulekeep.runtime.values import Labelled, Record
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.typed.tree import Value

_LOOPED: tuple[Iterable[Value], ...] = (), [], {}, range(0), range(2**70)
_ITERATORS = tuple(type(iter(items)) for items in _LOOPED)


class Fingerprint:
    """Records that play has made, and cards that are still hidden, are numbered as they are met.

    With `only`, it leaves out all other variables and changing fields.
    """

    def __init__(
        self,
        machine: Machine,
        dealer: Dealer,
        *,
        only: Container[object] | None = None,
        with_journals: bool = False,
    ) -> None:
        self.parts: list[Hashable] = []
        self.decks: dict[Deck, int] = {}
        self.has_hidden = False
        self._machine, self._dealer, self._only = machine, dealer, only
        self._with_journals = with_journals
        self._numbers: dict[object, int] = {}
        self._waiting: list[Record | Deck] = []

    @property
    def key(self) -> Hashable:
        return tuple(self.parts)

    def of_state(self, held: Iterable[Value] = ()) -> Fingerprint:
        """Takes in the state, and these values."""
        machine, slots = self._machine, self._machine.module.names
        for variable in machine.program.initial:
            is_read = self._with_journals or variable.role is not Storage.JOURNAL
            if is_read and variable.role is not Storage.SETTING and self._counts(variable):
                self.parts.append(self._value(machine[variable]))
        for field in filter(self._counts, machine.module.changed_fields):
            owners = machine.owners_of(field)
            self.parts += (self._value(getattr(owner, slots[field])) for owner in owners)
        return self.of_values(held)

    def of_values(self, values: Iterable[Value]) -> Fingerprint:
        self.parts += map(self._value, values)
        for thing in self._waiting:  # It grows as they lead to others.
            self.parts.append(self._deck(thing) if type(thing) is Deck else self._record(thing))
        return self

    def of_run(self, run: Run) -> Fingerprint:
        """Takes in the state, and the rules that are waiting."""
        assert run.pause is not None
        return self.of_state([*_waiting(run), run.pause.arguments, tuple(run.host.audiences)])

    def _counts(self, place: object) -> bool:
        return self._only is None or place in self._only

    def _value(self, value: Value) -> Hashable:
        kind = type(value)
        if kind is int or kind is bool or value is None or isinstance(value, str):
            return value  # type: ignore[no-any-return]
        if isinstance(value, tuple | list):
            return tuple(map(self._value, value))
        if isinstance(value, dict):
            return dict, self._value(tuple(value.items()))
        if isinstance(value, Record):
            return value if value in self._machine.entries else (Record, self._number(value))
        if kind is Hidden:
            return self._hidden(value)
        if kind is Veiled:
            return Veiled, self._value(value.parts)
        return (int(value), value.parts) if kind is Labelled else value

    def _hidden(self, card: Hidden) -> Hashable:
        deck = card.deck
        self.decks.setdefault(deck, len(self.decks))
        sorts, left = self._dealer.decks[deck]
        sort = sorts.get(card.slot)
        if sort is None and max(left) == sum(left):
            sort = left.index(max(left))
        if sort is None:
            self.has_hidden = True
            number = self._numbers.setdefault((deck, card.slot), len(self._numbers))
            return Hidden, self._number(deck), number, card.view
        value = self._value(deck.values[sort])
        return (Hidden, value, card.view) if card.view else value

    def _number(self, thing: Any) -> int:
        if thing not in self._numbers:
            self._numbers[thing] = len(self._numbers)
            self._waiting.append(thing)
        return self._numbers[thing]

    def _deck(self, deck: Deck) -> Hashable:
        left: Counter[Hashable] = Counter()
        for value, copies in zip(deck.values, self._dealer.decks[deck].left, strict=True):
            if copies:
                left[self._value(value)] += copies
        return frozenset(left.items())

    def _record(self, record: Any) -> Hashable:
        machine = self._machine
        kind = machine.kind_of(record)
        read = (field for field in kind.fields if not field.changing or self._counts(field))
        return kind, record.id, *(self._value(machine.get(record, field)) for field in read)


def _waiting(run: Run) -> Iterator[Value]:
    """Where each rule waits, the variables that it may still read, and what its loops have left."""
    for rule in run.generators():
        frame = rule.gi_frame
        yield frame.f_code.co_name, frame.f_lasti
        live = live_after(run.host.machine.module.text, frame.f_code.co_firstlineno)[frame.f_lineno]
        for name, value in sorted(frame.f_locals.items()):
            if name in live and type(value) is not GeneratorType and name.startswith("v"):
                yield name, value
        for held in gc.get_referents(rule):  # A loop's place is in no variable.
            if isinstance(held, _ITERATORS):
                _, (items,), *place = cast(Any, held).__reduce__()
                yield items[place[0] :] if place and place[0] else items
