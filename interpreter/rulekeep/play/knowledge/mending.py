"""Guesses how to change a world so that it shows what was seen. A replay judges each guess."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeVar

from rulekeep.play.knowledge.hidden import Deck, Key, has_hidden
from rulekeep.play.knowledge.luck import Luck
from rulekeep.play.knowledge.worlds import World
from rulekeep.runtime.values import Record

_Item = TypeVar("_Item")

_WORD = re.compile(r"[^\s,.:;()]+")


class Tried(NamedTuple):
    """With no `world` it did not fit: after `reached` sights it showed this in place of that."""

    luck: Luck
    world: World | None
    work: int
    reached: int
    shown: str = ""
    seen: str = ""

    @property
    def fit(self) -> tuple[bool, int, int]:
        """Higher is nearer."""
        shared = Counter(_WORD.findall(self.shown)) & Counter(_WORD.findall(self.seen))
        return self.world is not None, self.reached, shared.total()

    @property
    def unplayable(self) -> Key | None:
        """The unseen answer that it stopped at, because that was not on offer."""
        return next((key for key in self.luck.answers if self._is_unplayable(key)), None)

    def _is_unplayable(self, key: Key) -> bool:
        is_here = not self.world and key[0] == self.reached and key not in self.luck.answered
        return is_here and "\n".join(self.luck.answers[key]) == self.seen


def mended(tried: Tried, random: Random) -> Luck:
    old = tried.luck
    luck = old.copy(random.getrandbits(48))
    if (unplayable := tried.unplayable) is not None:
        if not (random.random() < 0.85 and _swap_by_name(tried, luck, random)):
            del luck.answers[unplayable]
        return luck
    is_after_answer = bool(old.answered) and tried.reached - [*old.answered][-1][0] < 4
    shares = {
        _change_answer: bool(old.answered) * (6 if is_after_answer else 1),
        _change_cards: bool(old.dealt) * 4,
        _change_numbers: bool(old.used) * 2,
    }
    if any(shares.values()):
        random.choices([*shares], [*shares.values()])[0](tried, luck, random)
    return luck


def _recent(items: Sequence[_Item], random: Random) -> _Item:
    """Any of them, but most often one of the last."""
    return items[-1 - int(len(items) * random.random() ** 3)]


def _change_numbers(tried: Tried, luck: Luck, random: Random) -> None:
    used = tried.luck.used
    luck.numbers[_recent(used, random)] = random.random()
    while random.random() < 0.4:
        luck.numbers[random.choice(used)] = random.random()


def _change_answer(tried: Tried, luck: Luck, random: Random) -> None:
    """To the first few cards that were named, or else by lot."""
    old = tried.luck
    del luck.answers[key := _recent([*old.answered], random)]
    if old.dealt and random.random() < 0.6:
        deck = old.decks[_recent(old.dealt, random)[0]]
        if named := [_name_of(deck.values[sort]) for sort in _sorts_named(deck, tried.seen)]:
            luck.answers[key] = tuple(named[: random.randint(len(named) // 2, len(named))])


def _change_cards(tried: Tried, luck: Luck, random: Random) -> None:
    if not (random.random() < 0.8 and _swap_by_name(tried, luck, random)):
        key, place = _recent(tried.luck.dealt, random)
        luck.swap(key, place, random.randrange(len(luck.orders[key])))


def _swap_by_name(tried: Tried, luck: Luck, random: Random) -> bool:
    """Where one card was named and another was seen, they change places."""
    old = tried.luck
    named = {
        key: _sorts_named(deck, f"{tried.shown} {tried.seen}") for key, deck in old.decks.items()
    }
    if not (cards := [card for card in old.dealt if named[card[0]]]):
        return False
    key, _ = _recent(cards, random)
    deck, dealt = old.decks[key], [place for own, place in cards if own == key]
    shown, seen = _sorts_named(deck, tried.shown), _sorts_named(deck, tried.seen)
    extra = list((Counter(shown) - Counter(seen)).elements())
    lacking = list((Counter(seen) - Counter(shown)).elements())
    if not (extra or lacking):
        if not (pairs := [pair for pair in zip(shown, seen, strict=True) if pair[0] != pair[1]]):
            return False
        extra, lacking = [pairs[0][0]], [pairs[0][1]]
    wrong = deck.places[random.choice(extra)] if extra else dealt
    right = (
        deck.places[random.choice(lacking)]
        if lacking and random.random() < 0.9
        else range(deck.size)
    )
    held = [place for place in dealt if place in wrong] or dealt
    spare = [place for place in right if place not in dealt and random.random() < 0.9] or right
    luck.swap(key, _recent(held, random), random.choice(spare))
    return True


def _name_of(value: object) -> str:
    return value.label() if isinstance(value, Record) else str(value)


def _sorts_named(deck: Deck, text: str) -> list[int]:
    """Those whose plain names are in the text, in its order."""
    names = {
        name.casefold(): sort
        for sort, value in enumerate(deck.values)
        if not has_hidden(value)
        for name in (_name_of(value), getattr(value, "id", ""))
        if name
    }
    longest_first = sorted(names, key=len, reverse=True)
    pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)"
    return [names[name] for name in re.findall(pattern, text.casefold()) if name in names]
