"""Rolls dice, taking the same faces in the same order as `runtime.dice`.

Dice and pools have the parts that they have in Python. A step is a verb, a test and an amount.
"""

from __future__ import annotations

from enum import IntEnum, auto

from rulekeep.backends.wasm.kernel.lists import gather, in_order, in_order_of_keys, start_gathering
from rulekeep.backends.wasm.kernel.numbers import add, multiply
from rulekeep.backends.wasm.kernel.twister import lot
from rulekeep.backends.wasm.kernel.words import Tag, Word, inline, new_list, trap
from rulekeep.runtime.helpers import STEPS_PER_DIE
from rulekeep_dsl import limits


class Verb(IntEnum):
    """Each is named as it is written, apart from `!`."""

    KH = auto()
    KL = auto()
    DH = auto()
    DL = auto()
    RO = auto()
    MIN = auto()
    MAX = auto()
    CS = auto()
    BANG = auto()
    E = auto()
    EO = auto()
    X = auto()
    XO = auto()


TESTS = ("", "=", "<=", ">=")
_BARE, _EQUAL, _AT_MOST, _AT_LEAST = range(len(TESTS))
_NUMBER, _LOW, _HIGH, _STEPS, _NUMBERS, _SYMBOLS, _MIXED = range(7)


def plain_dice(number: Word, sides: Word) -> Word:
    if number < 0 or number > limits.DICE or sides < 1 or sides > limits.SIDES:
        trap()
    natural = 0
    for _ in range(number):
        natural += lot(sides)
    return natural


def natural_of(dice: Word) -> Word:
    return throw(dice, False)[0]


def thrown(dice: Word) -> Word:
    natural, faces = throw(dice, True)
    return [natural, in_order(faces)]


def throw(dice: Word, keeps_faces: Word) -> Word:
    natural = 0
    kept = start_gathering()
    for term in dice[0]:
        weight, pool = term
        steps = pool[_STEPS]
        counting: Word = steps[len(steps) - 1] if len(steps) else 0
        is_counted = counting and counting[0] == Verb.CS
        score = 0
        for face in faces_of(pool):
            if len(pool[_SYMBOLS]):
                for member in pool[_SYMBOLS][face - 1][0]:
                    kept = gather(kept, member)
            else:
                score = add(score, matches(counting, face) if is_counted else face)
                kept = gather(kept, face) if keeps_faces else kept
        natural = add(natural, multiply(weight, score))
    return [natural, kept]


def faces_of(pool: Word) -> Word:
    if len(pool[_MIXED]):
        faces = start_gathering()
        for inner in pool[_MIXED]:
            for face in faces_of(inner):
                faces = gather(faces, face)
    else:
        faces = new_list(Tag.LIST, pool[_NUMBER])
        for place in range(len(faces)):
            faces[place] = one_face(pool)
    for step in pool[_STEPS]:
        faces = after_step(step, faces, pool)
    return faces


@inline
def one_face(pool: Word) -> Word:
    if len(pool[_NUMBERS]):
        return pool[_NUMBERS][lot(len(pool[_NUMBERS])) - 1]
    return pool[_LOW] + lot(pool[_HIGH] - pool[_LOW] + 1) - 1


@inline
def matches(step: Word, face: Word) -> Word:
    _, test, amount = step
    if test == _AT_MOST:
        return face <= amount
    return face >= amount if test == _AT_LEAST else face == amount


def after_step(step: Word, faces: Word, pool: Word) -> Word:
    verb, _, amount = step
    if verb <= Verb.DL:
        count = amount if verb <= Verb.KL else max(0, len(faces) - amount)
        return kept_faces(faces, count, -1 if verb == Verb.KH or verb == Verb.DL else 1)
    if verb >= Verb.BANG:
        return exploded(step, faces, pool)
    for place in range(len(faces)):
        if verb == Verb.RO and matches(step, faces[place]):
            faces[place] = one_face(pool)
        elif verb == Verb.MIN:
            faces[place] = max(faces[place], amount)
        elif verb == Verb.MAX:
            faces[place] = min(faces[place], amount)
    return faces


def kept_faces(faces: Word, count: Word, direction: Word) -> Word:
    """The faces that are kept, in the order rolled, since later steps may roll for each."""
    ranked = new_list(Tag.LIST, len(faces))
    for place in range(len(faces)):
        ranked[place] = [direction * faces[place], place]
    ranked = in_order_of_keys(ranked)
    kept = new_list(Tag.LIST, min(count, len(faces)))
    for place in range(len(kept)):
        kept[place] = ranked[place]
    kept = in_order(kept)
    for place in range(len(kept)):
        kept[place] = faces[kept[place]]
    return kept


def exploded(step: Word, faces: Word, pool: Word) -> Word:
    verb, test, _ = step
    after = start_gathering()
    for first in faces:
        face = first
        so_far = first
        length = 1
        while face == pool[_HIGH] if test == _BARE else matches(step, face):
            if length > 1 and (verb == Verb.EO or verb == Verb.XO):
                break
            after = gather(after, face) if verb >= Verb.X else after
            face = one_face(pool)
            so_far = add(so_far, face)
            length += 1
            if length > limits.DICE:
                trap()
        after = gather(after, face if verb >= Verb.X else so_far)
        if len(after) > limits.DICE:
            trap()
    return after


def price_of_dice(dice: Word) -> Word:
    price = 0
    for term in dice[0]:
        price += price_of_pool(term[1])
    return max(STEPS_PER_DIE, price)


def price_of_pool(pool: Word) -> Word:
    price = max(1, pool[_NUMBER]) * max(STEPS_PER_DIE, len(pool[_STEPS]))
    for inner in pool[_MIXED]:
        price += price_of_pool(inner)
    return price
