"""Texts, which have a word for each character, and how values are written as texts."""

from __future__ import annotations

from enum import IntEnum, auto

from rulekeep.backends.wasm.kernel.maps import recall
from rulekeep.backends.wasm.kernel.numbers import absolute
from rulekeep.backends.wasm.kernel.words import (
    LABEL,
    NONE,
    POINTER,
    Tag,
    Word,
    inline,
    move,
    new_list,
    trap,
)
from rulekeep_dsl import limits

WRITING_DICE = 0
"""The number of that request."""


class Shape(IntEnum):
    """How a type is written. A shape is a list: one of these, the text for none, and then..."""

    TEXT = auto()
    NUMBER = auto()
    DICE = auto()
    NAMES = auto()
    """...the text for each value."""
    RECORD = auto()
    """...the place of its label or its id."""
    FIRST = auto()
    """...nothing. It is a roll, written as its total."""
    LIST = auto()
    """...its marks, and its items' shape."""
    MAP = auto()
    """...its marks, and the shapes of its keys and values."""
    STRUCT = auto()
    """...its marks, and the names and shapes of its parts."""


def text(pieces: Word) -> Word:
    length = 0
    for piece in pieces:
        length += len(piece)
    joined = new_list(Tag.TEXT, length)
    at = 0
    for piece in pieces:
        at = move(joined, at, piece, 0, len(piece))
    return joined


def join_text(texts: Word, between: Word, before_last: Word) -> Word:
    if not len(texts):
        return new_list(Tag.TEXT, 0)
    pieces = new_list(Tag.LIST, 2 * len(texts) - 1)
    for place in range(len(texts)):
        pieces[2 * place] = texts[place]
        if place:
            is_last = place == len(texts) - 1 and before_last != NONE
            pieces[2 * place - 1] = before_last if is_last else between
    joined = text(pieces)
    return trap() if len(joined) + 2 * len(between) > limits.TEXT_LENGTH else joined


def digits(number: Word, sign: Word) -> Word:
    """The number as text. `sign` is the character before one that is not negative, or 0."""
    sign = ord("-") if number < 0 else sign
    number = absolute(number)
    length = 1
    power = 10
    while power <= number:
        length += 1
        power *= 10
    written = new_list(Tag.TEXT, length + (sign != 0))
    written[0] = sign
    for place in range(length):
        written[len(written) - 1 - place] = ord("0") + number % 10
        number //= 10
    return written


def signed(number: Word) -> Word:
    return digits(number, ord("+"))


@inline
def label_of(record: Word) -> Word:
    return record[LABEL] if record[LABEL] >= POINTER else record[record[LABEL]]


def written(value: Word, shape: Word) -> Word:
    form, for_none, detail = shape
    if value == NONE:
        return for_none
    if form == Shape.TEXT:
        return value
    if form == Shape.NUMBER or form == Shape.FIRST:
        return digits(value[0] if form == Shape.FIRST else value, 0)
    if form == Shape.DICE:
        return recall([WRITING_DICE, value])
    if form == Shape.NAMES:
        return detail[value]
    if form == Shape.RECORD:
        return label_of(value) if detail == LABEL else value[detail]
    opening, closing, comma, colon = detail
    parts = new_list(Tag.LIST, len(value))
    for place in range(len(value)):
        if form == Shape.LIST:
            parts[place] = written(value[place], shape[3])
        elif form == Shape.MAP:
            item = written(value[len(value) + place], shape[4])
            parts[place] = text([written(value[place], shape[3]), colon, item])
        else:
            parts[place] = text([shape[3][place], colon, written(value[place], shape[4][place])])
    return text([opening, join_text(parts, comma, NONE), closing])
