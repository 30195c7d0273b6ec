"""Values as words, and the registers of a run.

A number, a truth or an enum's member is itself. Anything else is a *block*: a header with its
length and its tag, and then a word for each item. Its word is its address plus `POINTER`, which no
number reaches, so a value can be compared or measured without knowing its type.
"""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum, auto
from typing import Any, TypeAlias, TypeVar

from rulekeep.runtime.meter import ITEMS_PER_STEP, PRICE_OF_PARTS
from rulekeep_dsl import limits

Word: TypeAlias = Any
_Function = TypeVar("_Function", bound=Callable[..., Word])

NONE = -(2**63)
POINTER = 2**62
WORD_BYTES = 8
KIND, ID, LABEL, FIRST_FIELD = range(4)
"""A record's items. Its label is a text, or else the place of the field that has its name."""

INSTRUCTIONS: dict[Callable[..., Word], str] = {}
INLINED: set[Callable[..., Word]] = set()


class Tag(IntEnum):
    TEXT = auto()
    RECORD = auto()
    MAP = auto()
    LIST = auto()
    DICE = auto()
    POOL = auto()
    STEP = auto()
    SYMBOLS = auto()


class Registers:
    """What a run keeps track of. They are the first words of memory, in this order."""

    steps: Word
    taken: Word
    depth: Word
    free: Word
    """The next block. Blocks are never freed, and running off the end of memory is a trap."""
    arena: Word
    """Where a run's blocks begin."""
    keeps_until: Word
    """If results may be blocks, runs keep their blocks until `free` is past this."""
    starts: Word
    """Each word that a run can change: its address, and then the value that it starts with."""
    key: Word
    lane: Word
    drawn: Word
    tapes: Word
    tape: Word
    played: Word
    number: Word
    stop: Word
    results: Word
    memo: Word
    request: Word


run = Registers()
REGISTERS = {name: place for place, name in enumerate(Registers.__annotations__)}


def instruction(text: str) -> Callable[[_Function], _Function]:
    """The function stands for this WebAssembly, in which `{0}` is its first argument."""

    def register(function: _Function) -> _Function:
        INSTRUCTIONS[function] = text
        return function

    return register


def inline(function: _Function) -> _Function:
    INLINED.add(function)
    return function


@instruction("(unreachable)")
def trap() -> Word: ...


@instruction("(i64.load32_u offset=4 (i32.wrap_i64 {0}))")
def tag_of(block: Word) -> Word: ...


@instruction("(block (result i64) (i64.store (i32.wrap_i64 {0}) {1}) (i64.const 0))")
def store(address: Word, word: Word) -> Word: ...


@inline
def relabel(block: Word, tag: Word, length: Word) -> Word:
    store(block, tag << 32 | length)
    return block


@inline
def new(tag: Word, length: Word, room: Word) -> Word:
    block = run.free
    run.free = block + WORD_BYTES * (room + 1)
    return relabel(block, tag, length)


@inline
def new_list(tag: Word, length: Word) -> Word:
    if length > min(limits.LIST_ITEMS, limits.TEXT_LENGTH):
        trap()
    return new(tag, length, length)


@inline
def move(target: Word, at: Word, source: Word, start: Word, stop: Word) -> Word:
    """Copies some items, and gives the place after them."""
    for place in range(start, stop):
        target[at] = source[place]
        at += 1
    return at


def copy(block: Word) -> Word:
    """A copy of any block but a map."""
    copied = new(tag_of(block), len(block), len(block))
    move(copied, 0, block, 0, len(block))
    return copied


@inline
def certain(value: Word) -> Word:
    return trap() if value == NONE else value


# Budgets


@inline
def pay(steps: Word) -> None:
    run.steps -= steps
    if run.steps < 0:
        trap()


@inline
def check_owed(steps: Word) -> None:
    if steps > limits.STEPS:
        trap()


@inline
def renew(extra: Word) -> None:
    run.taken += limits.STEPS + extra - run.steps
    run.steps = limits.STEPS
    if run.taken > limits.UNATTENDED_STEPS:
        trap()


@inline
def deepen(levels: Word) -> None:
    run.depth += levels
    if run.depth > limits.CALL_DEPTH:
        trap()


@inline
def price_of_length(value: Word) -> Word:
    """The steps that going through it costs. None is too long, as making it would have trapped."""
    return len(value) // ITEMS_PER_STEP


def by_parts(value: Word) -> Word:
    pay(size_with(value, 0) // ITEMS_PER_STEP * PRICE_OF_PARTS)
    return value


def size_with(value: Word, size: Word) -> Word:
    if value < POINTER or tag_of(value) < Tag.MAP:
        return size
    size += len(value)
    if size > limits.LIST_ITEMS:
        trap()
    first = len(value) if tag_of(value) == Tag.MAP else 0
    for place in range(first, first + len(value)):
        size = size_with(value[place], size)
    return size
