"""The helpers that generated expressions call. Those ending in `_` are named for a `Primitive`."""

from __future__ import annotations

from collections.abc import Callable, Sized
from itertools import accumulate
from operator import itemgetter
from typing import Any, NoReturn

from rulekeep.runtime import errors
from rulekeep.runtime.errors import Fault
from rulekeep.runtime.values import Labelled, id_of, text_of
from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.typed.dice import Dice, make_dice
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import Type

Items = tuple[Value, ...]
Map = dict[Value, Value]
Meter = Callable[[Sized], object]
_FULL_PRICE = 8


def fail(message: str) -> NoReturn:
    raise Fault(message)


def out_of_steps() -> NoReturn:
    raise Fault(errors.OUT_OF_STEPS, Code.LIMIT)


def too_deep() -> NoReturn:
    raise Fault(errors.TOO_DEEP, Code.LIMIT)


def too_many_questions() -> NoReturn:
    raise Fault(errors.TOO_MANY_QUESTIONS, Code.LIMIT)


def bounded(number: int) -> int:
    if abs(number) > limits.NUMBER:
        raise Fault(f"a number grew past {limits.NUMBER:,}", Code.LIMIT)
    return number


def check_size(size: int, *, is_text: bool = False) -> None:
    if is_text and size > limits.TEXT_LENGTH:
        raise Fault(f"a text grew past {limits.TEXT_LENGTH:,} characters", Code.LIMIT)
    if not is_text and size > limits.LIST_ITEMS:
        raise Fault(f"a list grew past {limits.LIST_ITEMS:,} items", Code.LIMIT)


def weighed(value: Value, meter: Meter) -> Value:
    """Pays for going through a nested value, which may be far larger than its length says."""
    size, waiting = 0, [value]
    while waiting:
        whole = waiting.pop()
        if isinstance(whole, tuple | dict | list):
            check_size(size := size + len(whole))
            waiting += whole.values() if isinstance(whole, dict) else whole
    _pay_in_full(size, meter)
    return value


def _pay_in_full(size: int, meter: Meter) -> None:
    """For work that costs several times as much, in time or memory, as one pass over a list."""
    if size > 4 * _FULL_PRICE:
        for _ in range(_FULL_PRICE):
            meter(range(size))


def certain(value: Value) -> NoReturn:
    raise Fault("this was said to be certain, but it is none")


def numbers(least: int, most: int, meter: Meter) -> Items:
    check_size(most - least + 1)
    _pay_in_full(most - least + 1, meter)
    return tuple(range(least, most + 1))


def item(items: Items, place: int) -> Value:
    if not 1 <= place <= len(items):
        raise Fault(f"this list has {len(items)} items, so none is at place {place}")
    return items[place - 1]


def with_item_(items: Items, place: int, value: Value) -> Items:
    item(items, place)
    return (*items[: place - 1], value, *items[place:])


def without_item_(items: Items, value: Value) -> Items:
    if value not in items:
        return items
    place = items.index(value)
    return items[:place] + items[place + 1 :]


def place_of_(items: Items, value: Value) -> int:
    if value not in items:
        raise Fault("this is not in the list, so it has no place there")
    return items.index(value) + 1


def take_(items: Items, how_many: int) -> Items:
    return items[: max(0, how_many)]


def drop_(items: Items, how_many: int) -> Items:
    return items[max(0, how_many) :]


def reversed_(items: Items) -> Items:
    return items[::-1]


def sorted_(items: Items) -> Items:
    return tuple(sorted(items))


_KEY, _ITEM = itemgetter(0), itemgetter(1)


def sorted_by_key_(pairs: Items) -> Items:
    return tuple(map(_ITEM, sorted(pairs, key=_KEY)))


def distinct_(items: Items) -> Items:
    return tuple({_hashable(one): one for one in items}.values())


def _hashable(value: Value) -> Value:
    if isinstance(value, dict):
        return frozenset((key, _hashable(one)) for key, one in value.items())
    return tuple(map(_hashable, value)) if isinstance(value, tuple) else value


def least_(items: Items) -> Value:
    return min(_some(items))


def greatest_(items: Items) -> Value:
    return max(_some(items))


def _some(items: Items) -> Items:
    if not items:
        raise Fault("this list is empty, so it has no least or greatest")
    return items


def look_up(whole: Map, key: Value, key_type: Type) -> Value:
    if key not in whole:
        raise Fault(f"this map has no `{id_of(key, key_type)}`")
    return whole[key]


def without_key_(whole: Map, key: Value) -> Map:
    return {other: value for other, value in whole.items() if other != key}


def values_(whole: Map) -> Items:
    return tuple(whole.values())


def total_weight_(weights: Map) -> int:
    if any(weight < 0 for weight in weights.values()):
        raise Fault("a weight cannot be below 0")
    return sum(weights.values())


def by_weight_(weights: Map, number: int) -> Value:
    return next(
        key
        for key, reach in zip(weights, accumulate(weights.values()), strict=True)
        if number <= reach
    )


def join_text_(texts: tuple[str, ...], between: str, before_last: str | None = None) -> str:
    check_size(sum(map(len, texts)) + len(between) * len(texts), is_text=True)
    if before_last is None or len(texts) < 2:
        return between.join(texts)
    return between.join(texts[:-1]) + before_last + texts[-1]


def signed_(number: int) -> str:
    return f"{number:+}"


def capitalised_(text: str) -> str:
    return text[:1].upper() + text[1:]


def flat_dice_(number: int) -> Dice:
    return Dice((), int(number))


def parts_(number: int) -> Items:
    return number.parts if isinstance(number, Labelled) else (("", number),)


HELPERS: dict[str, Any] = {
    **{
        name: helper
        for name, helper in globals().copy().items()
        if name.endswith("_") and name[0] != "_"
    },
    **{
        one.__name__: one
        for one in (fail, out_of_steps, too_deep, too_many_questions, bounded, certain)
    },
    **{one.__name__: one for one in (numbers, item, weighed, look_up, text_of, id_of)},
    **{one.__name__: one for one in (abs, min, max, len, tuple, range, int, type, isinstance)},
    "sum_": sum,
    "map_": dict,
    "keys_": tuple,
    "dice_": make_dice,
}
"""Everything that an expression can name, apart from `meter`, which belongs to a run."""
