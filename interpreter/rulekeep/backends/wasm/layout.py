"""Where a program's variables, entries and fields lie in memory, and values as words."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from rulekeep.backends.wasm.kernel import maps, twister
from rulekeep.backends.wasm.kernel.dice import TESTS, Verb
from rulekeep.backends.wasm.kernel.words import (
    FIRST_FIELD,
    NONE,
    POINTER,
    WORD_BYTES,
    Tag,
)
from rulekeep.runtime.errors import Unsupported
from rulekeep.runtime.ordinary import NUMBER_BITS
from rulekeep_dsl import limits
from rulekeep_dsl.typed.dice import EXPLODE, Dice, Pool, Step, Symbols
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Condition, Entry
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import Kind

START = twister.END + WORD_BYTES
EMPTY = POINTER + START - WORD_BYTES
"""The empty list, which is always the same block so that it is quickly compared."""
_MOST_WORDS = 2**22
_TAGS: dict[type, Tag] = {tuple: Tag.LIST, Dice: Tag.DICE, Pool: Tag.POOL, Symbols: Tag.SYMBOLS}
_CLASSES: dict[int, Any] = {tag: cls for cls, tag in _TAGS.items()}


class Layout:
    """It follows from the program alone. The variables are a block at `START`, and each entry's
    record comes after. Kinds are numbered so that those which extend one come straight after it.
    """

    def __init__(self, program: Program) -> None:
        self.variables = {variable: place for place, variable in enumerate(program.initial)}
        self.fields = {
            field: place
            for kind in program.kinds
            for place, field in enumerate(kind.fields, FIRST_FIELD)
        }
        self.sizes = {kind: FIRST_FIELD + len(kind.fields) for kind in program.kinds}
        self.kinds = list(_families(program.kinds, None))
        self.numbers = {kind: number for number, kind in enumerate(self.kinds)}
        code = (routine for routines in program.implementations.values() for routine in routines)
        self.routines = {routine: place for place, routine in enumerate(dict.fromkeys(code))}
        self.entries: dict[Entry, int] = {}
        self.end = START + WORD_BYTES * (1 + len(self.variables))
        for entry in program.content:
            self.entries[entry] = POINTER + self.end
            self.end += WORD_BYTES * (1 + self.sizes[entry.kind])

    def family(self, kind: Kind) -> range:
        size = sum(kind in other.lineage for other in self.kinds)
        return range(self.numbers[kind], self.numbers[kind] + size)

    def label(self, kind: Kind, id_: str) -> int | str:
        if kind.name_field:
            return self.fields[kind.name_field]
        return kind.label if isinstance(kind, Condition) else id_.replace("_", " ")


def _families(kinds: Sequence[Kind], parent: Kind | None) -> Iterator[Kind]:
    for kind in kinds:
        if kind.parent is parent:
            yield kind
            yield from _families(kinds, kind)


class Blocks:
    """Words that are to lie from `address` on. `refer` gives the word of a record or some code."""

    def __init__(self, address: int, refer: Callable[[Value], int]) -> None:
        self.address = address
        self.words = array("q")
        self._refer = refer
        self._known: dict[object, tuple[int, Value]] = {}

    @property
    def end(self) -> int:
        return self.address + WORD_BYTES * len(self.words)

    def word(self, value: Value) -> int:
        if value is None:
            return NONE
        if isinstance(value, int):
            if abs(value) >= 2**NUMBER_BITS:
                raise Unsupported("numbers as large as these")
            return int(value)
        if not isinstance(value, str | tuple | dict):
            return self._refer(value)
        key = value if isinstance(value, str) else id(value)
        if value == ():
            return EMPTY
        if len(value) > min(limits.LIST_ITEMS, limits.TEXT_LENGTH):
            raise Unsupported("a list or a text as long as one of these")
        if key not in self._known:
            self._known[key] = self._block(value), value  # It is kept so that its id is.
        return self._known[key][0]

    def _block(self, value: str | tuple[Value, ...] | dict[Value, Value]) -> int:
        if isinstance(value, str):
            return self.add(Tag.TEXT, array("q", map(ord, value)))
        if isinstance(value, dict):
            words = list(map(self.word, [*value, *value.values()]))
            table = 1 + maps.SLOTS_PER_KEY * len(value) if len(value) >= maps.LONG else 0
            return self.add(Tag.MAP, words + [0] * table, len(value))
        if isinstance(value, Step):
            verb = Verb.BANG if value.word == EXPLODE else Verb[value.verb.upper()]
            test = TESTS.index(value.word.removeprefix(value.verb))
            return self.add(Tag.STEP, [verb, test, self.word(value.amount)])
        return self.add(_TAGS[type(value)], list(map(self.word, value)))

    def add(self, tag: Tag, words: Sequence[int], length: int | None = None) -> int:
        if len(self.words) + len(words) > _MOST_WORDS:
            raise Unsupported("packs as large as these")
        block = POINTER + self.end
        self.words.append(tag << 32 | (len(words) if length is None else length))
        self.words.extend(words)
        return block


def items_of(memory: Sequence[int], block: int, times: int = 1) -> Sequence[int]:
    at = (block - POINTER) // WORD_BYTES
    return memory[at + 1 : at + 1 + times * (memory[at] & 0xFFFFFFFF)]


def value_of(memory: Sequence[int], word: int, record: Callable[[int], Value]) -> Value:
    """A truth is given as a number."""
    if word < POINTER:
        return None if word == NONE else word
    tag = memory[(word - POINTER) // WORD_BYTES] >> 32
    items = items_of(memory, word, 2 if tag == Tag.MAP else 1)
    if tag == Tag.TEXT:
        return "".join(map(chr, items))
    if tag == Tag.RECORD:
        return record(word)
    if tag == Tag.STEP:
        verb = EXPLODE if items[0] == Verb.BANG else Verb(items[0]).name.lower()
        return Step(verb + TESTS[items[1]], items[2])
    parts = [value_of(memory, item, record) for item in items]
    if tag == Tag.MAP:
        return dict(zip(parts, parts[len(parts) // 2 :], strict=False))
    return tuple(parts) if tag == Tag.LIST else _CLASSES[tag](*parts)
