"""All that chance decides in one world, in a form that can be changed a little at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from random import Random

from rulekeep.play.knowledge.hidden import Allowed, Deck, Key, Words

Card = tuple[Key, int]
"""A deck, and a place in the list that was shuffled."""
Sort = tuple[Key, int]
"""A deck, and one of its sorts."""


class Luck:
    """It has the `orders` of shuffles, the unseen `answers`, and `numbers` below 1 for the rest.

    What it has no entry for yet is made from `salt`. A replay leaves in it what was used, how
    likely that made what was seen, and the chance of each answer as a rival's choice by lot.
    """

    is_guided = False

    def __init__(self, salt: int) -> None:
        self.salt = salt
        self.numbers: dict[Key, float] = {}
        self.orders: dict[Key, list[int]] = {}
        self.answers: dict[Key, Words] = {}
        self.likelihood = 1.0
        self.used: list[Key] = []
        self.dealt: list[Card] = []
        self.answered: dict[Key, float] = {}
        self.decks: dict[Key, Deck] = {}
        self._is_noting = True

    def copy(self, salt: int | None = None) -> Luck:
        """One that has not been replayed."""
        luck = Luck(self.salt if salt is None else salt)
        luck.numbers, luck.answers = dict(self.numbers), dict(self.answers)
        luck.orders = {key: list(order) for key, order in self.orders.items()}
        return luck

    def choose(self, key: Key, weights: Sequence[int], allowed: Allowed = None) -> int:
        choices = allowed() if allowed else range(len(weights))
        total = sum(weights[choice] for choice in choices)
        self.likelihood *= total / sum(weights)
        if len(choices) == 1:
            return choices[0]
        if (number := self.numbers.get(key)) is None or not self._is_noting:
            number = Random(f"{self.salt}{key}{self._is_noting}").random()
        if self._is_noting:
            self.numbers[key] = number
            self.used.append(key)
        left = int(number * total)
        for choice in choices:
            if (left := left - weights[choice]) < 0:
                break
        return choice

    def deal(self, deck: Deck, slot: int, left: Sequence[int], allowed: Allowed) -> int:
        key = deck.key
        if not deck.is_shuffled:
            is_noting, self._is_noting = self._is_noting, True
            sort, self._is_noting = self.choose(key, left), is_noting
            return sort
        if key not in self.decks:
            self.decks[key] = deck
            if len(self.orders.get(key, ())) != deck.size:
                self.orders[key] = Random(f"{self.salt}{key}").sample(range(deck.size), deck.size)
        self.dealt.append((key, place := self.orders[key][slot]))
        return self.decks[key].sort_at[place]

    def sort_of(self, card: Card) -> Sort:
        """That of a card which was dealt."""
        key, place = card
        return key, self.decks[key].sort_at[place]

    @contextmanager
    def answer(self, key: Key, by_lot: Callable[[], Words]) -> Iterator[Words]:
        """It is kept by its words, so that it stays the same when the rest of a hand changes."""
        if key not in self.answers:
            self._is_noting = False
            self.answers[key] = by_lot()
            self._is_noting = True
        before, self.likelihood = self.likelihood, 1.0
        yield self.answers[key]
        self.answered[key], self.likelihood = self.likelihood, before

    def swap(self, key: Key, first: int, second: int) -> None:
        order = self.orders[key]
        here, there = order.index(first), order.index(second)
        order[here], order[there] = second, first

    def shuffle(self, key: Key, places: Iterable[int], random: Random) -> None:
        order, moving = self.orders[key], set(places)
        slots = [slot for slot, place in enumerate(order) if place in moving]
        cards = random.sample([order[slot] for slot in slots], len(slots))
        for slot, card in zip(slots, cards, strict=True):
            order[slot] = card
