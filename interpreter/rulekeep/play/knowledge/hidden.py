"""Values that are left undecided until a rule needs them.

A shuffle gives a list of `Hidden` cards, which can be moved about, counted and stored. Only when
one is looked at is it dealt, from those that are left. Whatever is still hidden at a question is
therefore equally likely to be any of the rest, and that needs no further proof.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from itertools import accumulate, zip_longest
from typing import Any, NamedTuple, Protocol, TypeAlias

from rulekeep.runtime import helpers
from rulekeep.runtime.values import freeze, id_of, text_of
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import INT, ListOf, Type

Key: TypeAlias = tuple[int, int]
"""Names a secret draw: by how much had been seen, and how many others were made since."""
Allowed: TypeAlias = Callable[[], Sequence[int]] | None
Words: TypeAlias = tuple[str, ...]
View: TypeAlias = tuple[tuple[Any, ...], ...]
"""Functions to apply in turn, each with its further arguments."""


class Deck:
    """What one shuffle or pick draws among. Equal items are one *sort*, known by its number."""

    def __init__(self, key: Key, among: Value, *, is_shuffled: bool) -> None:
        self.key, self.is_shuffled = key, is_shuffled
        self.places: list[list[int]] = []
        """For each sort, the places from 0 that draw it."""
        self.sort_at: list[int] = []
        """For each place in a list, its sort."""
        if isinstance(among, dict):
            self.values, self.copies = list(among), list(among.values())
            self.places = [[end - 1] for end in accumulate(self.copies)]
            self.sort_of = {value: sort for sort, value in enumerate(among)}
        else:
            self.values, self.sort_of = [], {}
            for place, value in enumerate(among):
                sort = self.sort_of.setdefault(freeze(value), len(self.values))
                if sort == len(self.values):
                    self.values.append(value)
                    self.places.append([])
                self.places[sort].append(place)
                self.sort_at.append(sort)
            self.copies = list(map(len, self.places))
        self.size = sum(self.copies)
        self.is_plain = not any(map(has_hidden, self.values))


class Hidden:
    """The card at a slot of a deck; or, with a `view`, something that is worked out from it."""

    __slots__ = ("deck", "slot", "view")

    def __init__(self, deck: Deck, slot: int, view: View = ()) -> None:
        self.deck, self.slot, self.view = deck, slot, view

    def seen_through(self, view: View) -> Hidden:
        return Hidden(self.deck, self.slot, self.view + view)


class Veiled:
    """A text in which some parts are hidden."""

    __slots__ = ("parts",)

    def __init__(self, parts: Sequence[str | Hidden]) -> None:
        self.parts = parts


class Picked(NamedTuple):
    """Stands for a lot's number, of which the rules only ever ask what it draws."""

    value: Value


class Pin(NamedTuple):
    """Notes that a card has been dealt."""

    deck: Deck
    slot: int
    sort: int


class Chance(Protocol):
    """Decides what a seat has not seen. `allowed` gives the only choices that could fit."""

    is_guided: bool
    """Whether `deal` keeps to what is allowed."""

    def choose(self, key: Key, weights: Sequence[int], allowed: Allowed = None) -> int: ...

    def deal(self, deck: Deck, slot: int, left: Sequence[int], allowed: Allowed) -> int: ...

    def answer(self, key: Key, by_lot: Callable[[], Words]) -> AbstractContextManager[Words | None]:
        """Surrounds the giving of an unseen answer. It may say which, by its options' texts."""


class Dealt(NamedTuple):
    """The sort at each slot that has been dealt, and how many of each sort are left."""

    sorts: dict[int, int]
    left: list[int]

    def copy(self) -> Dealt:
        return Dealt(dict(self.sorts), list(self.left))


def has_hidden(value: Value) -> bool:
    kind = type(value)
    if kind is tuple:
        return any(map(has_hidden, value))
    if kind is dict:
        return any(map(has_hidden, value.values()))
    return kind is Hidden or kind is Veiled


def _through(view: View, value: Value) -> Value:
    for function, *more in view:
        value = function(value, *more)
    return value


class Dealer:
    """Deals hidden cards as they are needed. Its public methods are what lazy code calls."""

    def __init__(self, note: Callable[[Pin], None]) -> None:
        self.chance: Chance
        self.decks: dict[Deck, Dealt] = {}
        self._note = note

    def cards(self, deck: Deck, count: int) -> tuple[Value, ...]:
        """So many of a new deck's cards."""
        if len(deck.values) == 1:
            return (deck.values[0],) * count
        self.decks[deck] = Dealt({}, list(deck.copies))
        return tuple(Hidden(deck, slot) for slot in range(count))

    # Finding out

    def peek(self, value: Value) -> Value:
        """The value as far as it has been dealt."""
        while type(value) is Hidden:
            if (sort := self.decks[value.deck].sorts.get(value.slot)) is None:
                break
            card = value.deck.values[sort]
            if type(card) is Hidden:
                value = card.seen_through(value.view)
            else:
                value = _through(value.view, self.known(card)) if value.view else card
        return value

    def outer(self, value: Value) -> Value:
        """The value itself, though what is inside it may stay hidden."""
        while type(value := self.peek(value)) is Hidden:
            self._deal(value, None)
        return "".join(map(self.outer, value.parts)) if type(value) is Veiled else value

    def known(self, value: Value) -> Value:
        """The value with nothing hidden."""
        kind = type(value)
        if kind is Hidden or kind is Veiled:
            return self.known(self.outer(value))
        if kind is tuple:
            return tuple(map(self.known, value))
        if kind is dict:
            return {key: self.known(item) for key, item in value.items()}
        return value

    def reads(self, text: Value, wanted: str) -> bool:
        """Whether the text is that one. Its hidden parts are dealt so that it may be."""
        parts, at = text.parts if type(text) is Veiled else (text,), 0
        for part, after in zip_longest(parts, parts[1:]):

            def fits(words: str, at: int = at, after: Value = after) -> bool:
                if after is None:
                    return wanted[at:] == words
                return wanted.startswith(words + after if isinstance(after, str) else words, at)

            while type(part := self.peek(part)) is Hidden:
                self._deal(part, fits)
            if not wanted.startswith(words := self.outer(part), at):
                return False
            at += len(words)
        return at == len(wanted)

    def _deal(self, card: Hidden, fits: Callable[[Value], bool] | None) -> None:
        deck = card.deck
        sorts, left = self.decks[deck]

        def allowed() -> list[int]:
            return [
                sort
                for sort, value in enumerate(deck.values)
                if left[sort] and fits and (has_hidden(value) or fits(_through(card.view, value)))
            ]

        sorts[card.slot] = sort = self.chance.deal(deck, card.slot, left, allowed if fits else None)
        left[sort] -= 1
        self._note(Pin(deck, card.slot, sort))

    # Primitives that can often do without knowing

    def viewed(self, value: Value, function: Callable[..., Value], *more: Any) -> Value:
        """The result of a function that cannot fail, and that reads nothing which can change."""
        if type(value := self.peek(value)) is Hidden:
            return value.seen_through(((function, *more),))
        return function(self.outer(value), *more)

    def equal(self, first: Value, second: Value) -> bool:
        if type(first) is int and type(second) is int:
            return first == second
        first, second = self.peek(first), self.peek(second)
        if type(first) is tuple and type(second) is tuple:
            return len(first) == len(second) and all(map(self.equal, first, second))
        if type(first) is not Hidden:
            first, second = second, first
        if type(first) is Hidden and first.deck.is_plain and not first.view:
            left = self.decks[first.deck].left
            if type(second) is Hidden and second.deck is first.deck and not second.view:
                if first.slot == second.slot or max(left) == 1:
                    return first.slot == second.slot
            elif not has_hidden(second) and not isinstance(second, tuple | dict):
                sort = first.deck.sort_of.get(second)
                if sort is None or not left[sort]:
                    return False
        return bool(self.known(first) == self.known(second))

    def contains(self, whole: Value, value: Value) -> bool:
        whole = self.outer(whole)
        if type(whole) is tuple and (has_hidden(value) or has_hidden(whole)):
            return any(self.equal(item, value) for item in whole)
        return self.known(value) in whole

    def without_item(self, items: Value, value: Value) -> Value:
        items = self.outer(items)
        for place, item in enumerate(items):
            if self.equal(item, value):
                return items[:place] + items[place + 1 :]
        return items

    def distinct(self, items: Value) -> Value:
        if not has_hidden(items := self.outer(items)):
            return helpers.distinct(items)
        kept: list[Value] = []
        for item in items:
            if not any(self.equal(item, earlier) for earlier in kept):
                kept.append(item)
        return tuple(kept)

    def item(self, items: Value, place: Value) -> Value:
        if type(place) is Picked:
            return place.value
        return helpers.item(self.outer(items), self.outer(place))

    def by_weight(self, weights: Value, number: Value) -> Value:
        if type(number) is Picked:
            return number.value
        return helpers.by_weight(self.known(weights), number)

    def text(self, *pieces: Value) -> Value:
        parts: list[Value] = []
        for piece in pieces:
            for part in piece.parts if type(piece) is Veiled else (piece,):
                if parts and isinstance(part, str) and isinstance(parts[-1], str):
                    parts[-1] += part
                else:
                    parts.append(part)
        helpers.check_size(len(parts))
        if len(parts) < 2:
            return parts[0] if parts else ""
        helpers.check_size(sum(len(part) for part in parts if isinstance(part, str)), is_text=True)
        return Veiled(parts)

    def join_text(self, texts: Value, between: Value, before_last: Value = None) -> Value:
        texts, pieces = self.outer(texts), []
        for place, text in enumerate(texts):
            is_last = place == len(texts) - 1 and before_last is not None
            pieces += [before_last if is_last else between, text] if place else [text]
        return self.text(*pieces)

    def text_of(self, value: Value, type_: Type) -> Value:
        if type(value) is int and type_ is INT:
            return str(value)
        return self._written(value, type_, text_of, "", "")

    def id_of(self, value: Value, type_: Type) -> Value:
        if type(value) is int and type_ is INT:
            return str(value)
        return self._written(value, type_, id_of, "[", "]")

    def _written(
        self, value: Value, type_: Type, write: Callable[..., str], before: str, after: str
    ) -> Value:
        if type(value := self.peek(value)) is Hidden:
            return value.seen_through(((write, type_),))
        if isinstance(listed := types.present(type_), ListOf) and has_hidden(value):
            items: Iterable[Value] = value
            texts = tuple(self._written(item, listed.item, write, before, after) for item in items)
            return self.text(before, self.join_text(texts, ", "), after)
        return write(self.known(value), type_)
