"""The primitives on lists."""

from __future__ import annotations

from rulekeep.backends.wasm.kernel.maps import equal, find, firsts
from rulekeep.backends.wasm.kernel.numbers import add
from rulekeep.backends.wasm.kernel.words import (
    POINTER,
    Tag,
    Word,
    copy,
    inline,
    move,
    new,
    new_list,
    relabel,
    trap,
)

_FIRST_ROOM = 8
_FEW = 8


@inline
def start_gathering() -> Word:
    return new(Tag.LIST, 0, _FIRST_ROOM)


@inline
def gather(items: Word, value: Word) -> Word:
    """Adds an item to a list, whose room is doubled whenever its length reaches a power of two."""
    length = len(items)
    if length >= _FIRST_ROOM and not length & (length - 1):
        larger = new_list(Tag.LIST, 2 * length)
        move(larger, 0, items, 0, length)
        items = larger
    items[length] = value
    return relabel(items, Tag.LIST, length + 1)


def numbers(first: Word, last: Word) -> Word:
    items = new_list(Tag.LIST, max(0, last - first + 1))
    for place in range(len(items)):
        items[place] = first + place
    return items


@inline
def item(items: Word, place: Word) -> Word:
    return trap() if place < 1 or place > len(items) else items[place - 1]


def join_lists(first: Word, second: Word) -> Word:
    if not len(first):
        return second
    joined = new_list(Tag.LIST, len(first) + len(second))
    move(joined, move(joined, 0, first, 0, len(first)), second, 0, len(second))
    return joined


@inline
def appended(items: Word, value: Word) -> Word:
    longer = new_list(Tag.LIST, len(items) + 1)
    longer[move(longer, 0, items, 0, len(items))] = value
    return longer


def with_item(items: Word, place: Word, value: Word) -> Word:
    item(items, place)
    changed = copy(items)
    changed[place - 1] = value
    return changed


def without_item(items: Word, value: Word) -> Word:
    place = find(items, value)
    if place < 0:
        return items
    rest = new_list(Tag.LIST, len(items) - 1)
    move(rest, move(rest, 0, items, 0, place), items, place + 1, len(items))
    return rest


def place_of(items: Word, value: Word) -> Word:
    return find(items, value) + 1 or trap()


def between(items: Word, start: Word, stop: Word) -> Word:
    part = new_list(Tag.LIST, stop - start)
    move(part, 0, items, start, stop)
    return part


def take(items: Word, how_many: Word) -> Word:
    return between(items, 0, min(max(0, how_many), len(items)))


def drop(items: Word, how_many: Word) -> Word:
    return between(items, min(max(0, how_many), len(items)), len(items))


def backwards(items: Word) -> Word:
    turned = new_list(Tag.LIST, len(items))
    for place in range(len(items)):
        turned[place] = items[len(items) - 1 - place]
    return turned


def distinct(items: Word) -> Word:
    """Of equal items the last is kept, in the first one's place. Only maps can show that."""
    places = firsts(items)
    kept = new_list(Tag.LIST, len(items))
    length = 0
    for place in range(len(items)):
        is_new = places[place] == place
        places[place] = length if is_new else places[places[place]]
        kept[places[place]] = items[place]
        length += is_new
    return relabel(kept, Tag.LIST, length)


def total(items: Word) -> Word:
    so_far = 0
    for number in items:
        so_far = add(so_far, number)
    return so_far


# Order


@inline
def is_before(first: Word, second: Word) -> Word:
    return first < second if first < POINTER else block_is_before(first, second)


def block_is_before(first: Word, second: Word) -> Word:
    for place in range(min(len(first), len(second))):
        if not equal(first[place], second[place]):
            return is_before(first[place], second[place])
    return len(first) < len(second)


def least(items: Word) -> Word:
    best = item(items, 1)
    for value in items:
        best = value if is_before(value, best) else best
    return best


def greatest(items: Word) -> Word:
    best = item(items, 1)
    for value in items:
        best = value if is_before(best, value) else best
    return best


@inline
def precedes(first: Word, second: Word, by_key: Word) -> Word:
    return is_before(first[0], second[0]) if by_key else is_before(first, second)


def sort(items: Word, spare: Word, start: Word, stop: Word, by_key: Word) -> None:
    """Sorts part of a list in place, leaving equal items in their order."""
    if stop - start <= _FEW:
        for place in range(start + 1, stop):
            value = items[place]
            at = place
            while at > start and precedes(value, items[at - 1], by_key):
                items[at] = items[at - 1]
                at -= 1
            items[at] = value
        return
    middle = (start + stop) // 2
    sort(items, spare, start, middle, by_key)
    sort(items, spare, middle, stop, by_key)
    move(spare, start, items, start, middle)
    left = start
    right = middle
    while left < middle:
        at = left + right - middle
        if right < stop and precedes(items[right], spare[left], by_key):
            items[at] = items[right]
            right += 1
        else:
            items[at] = spare[left]
            left += 1


def sorted_copy(items: Word, by_key: Word) -> Word:
    ordered = copy(items)
    sort(ordered, copy(items) if len(items) > _FEW else 0, 0, len(items), by_key)
    return ordered


@inline
def in_order(items: Word) -> Word:
    return sorted_copy(items, False)


def in_order_of_keys(pairs: Word) -> Word:
    ordered = sorted_copy(pairs, True)
    for place in range(len(ordered)):
        ordered[place] = ordered[place][1]
    return ordered
