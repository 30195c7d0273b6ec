"""Equality, and the maps that rest on it.

A map's block has its keys and then its values. A long one goes on with a table of where each key
is, which is filled when it is first needed.
"""

from __future__ import annotations

from rulekeep.backends.wasm.kernel.numbers import add
from rulekeep.backends.wasm.kernel.words import (
    POINTER,
    Tag,
    Word,
    inline,
    move,
    new,
    new_list,
    pay,
    run,
    tag_of,
    trap,
)
from rulekeep_dsl import limits

LONG = 16
FEW = 64
SLOTS_PER_KEY = 2
MEMO_SLOTS = 2**16
_MIXER = 0x2545F4914F6CDD1D
_ITEMS_PER_STEP = 256
"""Python compares and hashes long texts for nothing. Here that is slower, so it is paid for."""


@inline
def equal(first: Word, second: Word) -> Word:
    return first == second or (first >= POINTER and second >= POINTER and alike(first, second))


def alike(first: Word, second: Word) -> Word:
    length = len(first)
    if length != len(second) or tag_of(first) == Tag.RECORD:
        return False
    pay(length // _ITEMS_PER_STEP)
    for place in range(length):
        if tag_of(first) != Tag.MAP:
            if not equal(first[place], second[place]):
                return False
        else:
            other = find_key(second, first[place])
            if other < 0 or not equal(first[length + place], second[length + other]):
                return False
    return True


def hash_of(value: Word) -> Word:
    if value < POINTER or tag_of(value) == Tag.RECORD:
        return (value * _MIXER) >> 32
    total = len(value)
    pay(total // _ITEMS_PER_STEP)
    for place in range(len(value)):
        if tag_of(value) == Tag.MAP:  # Its order does not count.
            total += hash_of(hash_of(value[place]) + hash_of(value[len(value) + place]))
        else:
            total = ((total + hash_of(value[place])) * _MIXER) >> 32
    return total


@inline
def find_word(items: Word, value: Word) -> Word:
    """The place from 0, or -1. Records and numbers are equal only if their words are."""
    for place in range(len(items)):
        if items[place] == value:
            return place
    return -1


@inline
def find(items: Word, value: Word) -> Word:
    is_word = value < POINTER or tag_of(value) == Tag.RECORD
    return find_word(items, value) if is_word else find_block(items, value)


def find_block(items: Word, value: Word) -> Word:
    for place in range(len(items)):
        if equal(items[place], value):
            return place
    return -1


@inline
def find_key(whole: Word, key: Word) -> Word:
    return find(whole, key) if len(whole) < LONG else find_long(whole, key)


@inline
def find_among_few(whole: Word, key: Word) -> Word:
    """For keys of a type with few values. A call, even one never made, would slow its rule."""
    return find_word(whole, key) if len(whole) < 4 * FEW else trap()


def find_long(whole: Word, key: Word) -> Word:
    if not whole[2 * len(whole)]:
        clear_table(whole)
        for place in range(len(whole)):
            whole[slot_for(whole, whole[place])] = place
        whole[2 * len(whole)] = True
    return whole[slot_for(whole, key)]


def clear_table(whole: Word) -> None:
    for slot in range(SLOTS_PER_KEY * len(whole)):
        whole[2 * len(whole) + 1 + slot] = -1


def slot_for(whole: Word, key: Word) -> Word:
    """Where the table has the key's place, or would have."""
    table = 2 * len(whole) + 1
    slot = hash_of(key) % (SLOTS_PER_KEY * len(whole))
    tries = 0
    while whole[table + slot] >= 0 and not equal(whole[whole[table + slot]], key):
        slot = (slot + 1) % (SLOTS_PER_KEY * len(whole))
        tries += 1
    pay(tries // LONG)  # Keys can be chosen to collide.
    return table + slot


@inline
def new_map(length: Word) -> Word:
    if length < LONG:
        return new(Tag.MAP, length, 2 * length)
    if length > limits.LIST_ITEMS:
        trap()
    whole = new(Tag.MAP, length, (2 + SLOTS_PER_KEY) * length + 1)
    whole[2 * length] = False
    return whole


def firsts(items: Word) -> Word:
    """For each item, the place of the first that is equal to it."""
    places = new_list(Tag.LIST, len(items))
    if len(items) < LONG:
        for place in range(len(items)):
            places[place] = find(items, items[place])
        return places
    seen = new_map(len(items))
    move(seen, 0, items, 0, len(items))
    clear_table(seen)
    for place in range(len(items)):
        slot = slot_for(seen, items[place])
        if seen[slot] < 0:
            seen[slot] = place
        places[place] = seen[slot]
    return places


def make_map(pairs: Word) -> Word:
    whole = new_map(len(pairs))
    for place in range(len(pairs)):
        key, value = pairs[place]
        whole[place] = key
        whole[len(pairs) + place] = value
        if len(pairs) >= LONG or find(whole, key) < place:
            return merged(pairs)
    return whole


def merged(pairs: Word) -> Word:
    """The map of some pairs that may share keys."""
    given = new_list(Tag.LIST, len(pairs))
    for place in range(len(pairs)):
        given[place] = pairs[place][0]
    places = firsts(given)
    length = 0
    for place in range(len(pairs)):
        is_new = places[place] == place
        places[place] = length if is_new else places[places[place]]
        length += is_new
    whole = new_map(length)
    for place in range(len(pairs)):
        key, value = pairs[place]
        whole[places[place]] = key
        whole[length + places[place]] = value
    return whole


@inline
def value_at(whole: Word, place: Word, missing: Word) -> Word:
    return missing if place < 0 else whole[len(whole) + place]


@inline
def look_up_or(whole: Word, key: Word, missing: Word) -> Word:
    return value_at(whole, find_key(whole, key), missing)


@inline
def look_up_among_few(whole: Word, key: Word, missing: Word) -> Word:
    return value_at(whole, find_among_few(whole, key), missing)


def look_up(whole: Word, key: Word) -> Word:
    place = find_key(whole, key)
    return trap() if place < 0 else whole[len(whole) + place]


def with_key(whole: Word, key: Word, value: Word) -> Word:
    place = find_key(whole, key)
    length = len(whole)
    changed = new_map(length + (place < 0))
    move(changed, 0, whole, 0, length)
    move(changed, len(changed), whole, length, 2 * length)
    place = length if place < 0 else place
    changed[place] = key
    changed[len(changed) + place] = value
    return changed


def without_key(whole: Word, key: Word) -> Word:
    place = find_key(whole, key)
    if place < 0:
        return whole
    length = len(whole)
    changed = new_map(length - 1)
    at = move(changed, 0, whole, 0, place)
    at = move(changed, at, whole, place + 1, length + place)
    move(changed, at, whole, length + place + 1, 2 * length)
    return changed


def half_of(whole: Word, start: Word) -> Word:
    items = new_list(Tag.LIST, len(whole))
    move(items, 0, whole, start, start + len(whole))
    return items


def keys(whole: Word) -> Word:
    return half_of(whole, 0)


def values(whole: Word) -> Word:
    return half_of(whole, len(whole))


def total_weight(weights: Word) -> Word:
    total = 0
    for place in range(len(weights), 2 * len(weights)):
        total = trap() if weights[place] < 0 else add(total, weights[place])
    return total


def by_weight(weights: Word, number: Word) -> Word:
    for place in range(len(weights)):
        number -= weights[len(weights) + place]
        if number <= 0:
            return weights[place]
    return trap()


# What Python works out


def memo_slot(request: Word) -> Word:
    slot = hash_of(request) % MEMO_SLOTS
    while run.memo[2 * slot] and not equal(run.memo[2 * slot], request):
        slot = (slot + 1) % MEMO_SLOTS
    return 2 * slot


def recall(request: Word) -> Word:
    """The result of a primitive that has no native form. A request is its number and operands.

    The first time, it traps. Python then adds the result to the memo, and starts the run again.
    """
    slot = memo_slot(request)
    if not run.memo[slot]:
        run.request = request
        trap()
    return run.memo[slot + 1]


def remember(request: Word, result: Word) -> None:
    run.steps = limits.STEPS
    slot = memo_slot(request)
    run.memo[slot] = request
    run.memo[slot + 1] = result
