"""The functions that define the primitives, where Python has none that does."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from operator import itemgetter
from typing import Any, NoReturn

from rulekeep.runtime.errors import Fault
from rulekeep.runtime.phrases import Joined
from rulekeep.runtime.values import Labelled, id_of
from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import CONTROL_CODE
from rulekeep_dsl.typed.dice import Dice, Pool
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import Type

Items = tuple[Value, ...]
Map = dict[Value, Value]

STEPS_PER_DIE = 4


def fail(message: str) -> NoReturn:
    raise Fault(message)


NAMESPACE: dict[str, Any] = {call.__name__: call for call in (fail, len, range, type, isinstance)}
"""What generated code may name, besides its constants and what belongs to one run."""


def divided_up(number: int, divisor: int) -> int:
    return -(-number // divisor)


def bounded(number: int) -> int:
    if abs(number) > limits.NUMBER:
        raise Fault(f"a number grew past {limits.NUMBER:,}", Code.LIMIT)
    return number


def check_size(size: int, *, is_text: bool = False) -> None:
    if is_text and size > limits.TEXT_LENGTH:
        raise Fault(f"a text grew past {limits.TEXT_LENGTH:,} characters", Code.LIMIT)
    if not is_text and size > limits.LIST_ITEMS:
        raise Fault(f"a list grew past {limits.LIST_ITEMS:,} items", Code.LIMIT)


def certain(value: Value) -> Value:
    if value is None:
        raise Fault("this was said to be certain, but it is none")
    return value


def list_of(*items: Value) -> Items:
    return items


def numbers(first: int, last: int) -> Items:
    check_size(last - first + 1)
    return tuple(range(first, last + 1))


def item(items: Sequence[Value], place: int) -> Value:
    if not 1 <= place <= len(items):
        raise Fault(f"this list has {len(items)} items, so none is at place {place}")
    return items[place - 1]


def with_item(items: Items, place: int, value: Value) -> Items:
    item(items, place)
    return (*items[: place - 1], value, *items[place:])


def without_item(items: Items, value: Value) -> Items:
    if value not in items:
        return items
    place = items.index(value)
    return items[:place] + items[place + 1 :]


def place_of(items: Items, value: Value) -> int:
    if value not in items:
        raise Fault("this is not in the list, so it has no place there")
    return items.index(value) + 1


def take(items: Items, how_many: int) -> Items:
    return items[: max(0, how_many)]


def drop(items: Items, how_many: int) -> Items:
    return items[max(0, how_many) :]


def backwards(items: Items) -> Items:
    return items[::-1]


def in_order(items: Items) -> Items:
    return tuple(sorted(items))


_KEY, _ITEM = itemgetter(0), itemgetter(1)


def in_order_of_keys(pairs: Items) -> Items:
    return tuple(map(_ITEM, sorted(pairs, key=_KEY)))


def distinct(items: Items) -> Items:
    return tuple({_hashable(value): value for value in items}.values())


def _hashable(value: Value) -> Value:
    if isinstance(value, dict):
        return frozenset((key, _hashable(part)) for key, part in value.items())
    return tuple(map(_hashable, value)) if isinstance(value, tuple) else value


def least(items: Items) -> Value:
    return min(_some(items))


def greatest(items: Items) -> Value:
    return max(_some(items))


def _some(items: Items) -> Items:
    if not items:
        raise Fault("this list is empty, so it has no least or greatest")
    return items


def unmatched(items: Items, others: Items) -> Items:
    return in_order(tuple((Counter(items) - Counter(others)).elements()))


def beating(items: Items, others: Items) -> Items:
    best = max(others, default=None)
    return in_order(tuple(value for value in items if best is None or value > best))


def pair_off(items: Items, others: Items) -> Items:
    pairs = zip(sorted(items, reverse=True), sorted(others, reverse=True), strict=False)
    return tuple((ours > theirs) - (ours < theirs) for ours, theirs in pairs)


def look_up(whole: Map, key: Value, key_type: Type) -> Value:
    if key not in whole:
        raise Fault(f"this map has no `{id_of(key, key_type)}`")
    return whole[key]


def with_key(whole: Map, key: Value, value: Value) -> Map:
    return {**whole, key: value}


def without_key(whole: Map, key: Value) -> Map:
    return {other: value for other, value in whole.items() if other != key}


def values_in(whole: Map) -> Items:
    return tuple(whole.values())


def total_weight(weights: Map) -> int:
    if any(weight < 0 for weight in weights.values()):
        raise Fault("a weight cannot be below 0")
    return sum(weights.values())


def by_weight(weights: Map, number: int) -> Value:
    return next(
        key
        for key, reach in zip(weights, accumulate(weights.values()), strict=True)
        if number <= reach
    )


def text(*pieces: str) -> str:
    return "".join(pieces)


def join_text(texts: tuple[str, ...], between: str, before_last: str | None = None) -> str:
    check_size(sum(map(len, texts)) + len(between) * len(texts), is_text=True)
    return Joined(texts, between, before_last)


def signed(number: int) -> str:
    return f"{number:+}"


def letters(words: str) -> Items:
    """An accent that has no one character with its letter stays with it even so."""
    found: list[str] = []
    for character in words:
        if found and unicodedata.category(character).startswith("M"):
            found[-1] += character
        else:
            found.append(character)
    return tuple(found)


def is_typable(words: str, most: int) -> bool:
    """Whether a player could have typed it as an answer."""
    is_one_line = not CONTROL_CODE.search(words) and "\n" not in words
    return 0 < len(words) <= min(most, limits.TYPED_LENGTH) and is_one_line


def flat_dice(number: int) -> Dice:
    return Dice((), int(number))


def parts_of(number: int, label: str = "") -> tuple[tuple[str, int], ...]:
    """A number that has none of its own is one part, with this label."""
    return number.parts if isinstance(number, Labelled) else ((label, number),)


def price_of_die(changes: int) -> int:
    """The steps that one die costs, if so many keeps, rerolls and the like follow it."""
    return max(STEPS_PER_DIE, changes)


def price_of_dice(dice: Dice) -> int:
    return max(STEPS_PER_DIE, sum(_price_of_pool(pool) for _, pool in dice.terms))


def _price_of_pool(pool: Pool) -> int:
    inner = sum(map(_price_of_pool, pool.mixed))
    return inner + max(1, pool.number) * price_of_die(len(pool.steps))
