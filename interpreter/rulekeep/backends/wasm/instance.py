"""A compiled module with its memory, making runs from one machine's state."""

from __future__ import annotations

import weakref
from array import array
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NoReturn

from rulekeep.backends.wasm import compiling
from rulekeep.backends.wasm.image import Image
from rulekeep.backends.wasm.kernel import maps, texts, twister
from rulekeep.backends.wasm.kernel.words import NONE, POINTER, REGISTERS, WORD_BYTES, Tag
from rulekeep.backends.wasm.layout import EMPTY, START, Blocks, Layout, items_of, value_of
from rulekeep.ir.primitives import meaning_of
from rulekeep.runtime.errors import FAULTS, Unsupported
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.outcomes import outcome_of
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.symbols import Routine, Variable
from rulekeep_dsl.typed.tree import Primitive, Value
from rulekeep_dsl.typed.types import Basic, Enumeration, Type

if TYPE_CHECKING:
    import wasmtime

_MEGABYTE = 2**20
_MEMO_BYTES = 4 * _MEGABYTE
_TAPE_BYTES = 8 * _MEGABYTE
_GIVEN_BYTES = _MEGABYTE
_ARENA_BYTES = 16 * _MEGABYTE
"""Python holds a run's values in less than ten times this, and so within its limits."""
_MOST_RESULTS = 2**16
_MOST_REQUESTS_IN_A_RUN = 100


class Instance:
    """After the module's own part of memory come the memo, the tapes, the given values, the
    results, the state and the arena.
    """

    def __init__(self, module: wasmtime.Module, layout: Layout, roots: Sequence[Routine]) -> None:
        import wasmtime

        self._layout = layout
        self._roots = roots
        self._trap = wasmtime.Trap
        self._store = wasmtime.Store(compiling.engine())
        weakref.finalize(self, self._store.close)
        try:
            instance = wasmtime.Instance(self._store, module, [])
        except wasmtime.WasmtimeError as error:
            raise Unsupported(f"what wasmtime reports: {str(error).strip()}") from error
        self._exports: dict[str, Any] = dict(instance.exports(self._store))
        self._memo = self._exports["end"].value(self._store)
        changed = self._exports["changed"].value(self._store)
        self._changed = set(items_of(self._words(), changed))
        self._remembered = 0
        self._next_memo = self._memo + WORD_BYTES * (2 * maps.MEMO_SLOTS + 1)
        self._tapes = self._next_memo + _MEMO_BYTES
        self._given = self._tapes + _TAPE_BYTES
        self._results = self._given + _GIVEN_BYTES
        self._state = self._results + WORD_BYTES * (_MOST_RESULTS + 1)
        self._keeps_blocks = not all(_is_number(root.result) for root in roots)

    def start_from(self, machine: Machine) -> None:
        self._machine = machine
        self._image = image = Image(machine, self._layout, self._state, self._changed)
        memory, arena = self._exports["memory"], image.blocks.end
        if arena + _ARENA_BYTES > compiling.MOST_BYTES:
            raise Unsupported("packs as large as these")
        lacking = arena + _ARENA_BYTES - memory.data_len(self._store)
        memory.grow(self._store, max(0, lacking // 2**16))
        self._memory = self._words()
        self._write(twister.FRESH, _fresh_twister())
        self._write(EMPTY - POINTER, array("q", [Tag.LIST << 32]) + image.fixed)
        self._write(self._state, image.blocks.words)
        keeps_until = POINTER + arena + _ARENA_BYTES // 2
        if image.made and any(types.holds_record(root.result) for root in self._roots):
            keeps_until = POINTER + arena + 1  # The next run would put those records back.
        self._set(arena=POINTER + arena, keeps_until=keeps_until if self._keeps_blocks else 0)
        self._set(starts=image.starts, memo=POINTER + self._memo, results=POINTER + self._results)

    def _words(self) -> memoryview:
        """All of memory, until it grows."""
        return memoryview(self._exports["memory"].get_buffer_ptr(self._store)).cast("B").cast("q")

    def give(self, values: Mapping[Variable, Value]) -> None:
        """Writes over some settings, until the next `start_from`. The values hold no records."""
        blocks = Blocks(self._given, _no_reference)
        words = {variable: blocks.word(value) for variable, value in values.items()}
        if blocks.end > self._results:
            raise Unsupported("values as large as these")
        self._write(self._given, blocks.words)
        for variable, word in words.items():
            self._memory[self._cell(variable)] = word

    def __getitem__(self, variable: Variable) -> Value:
        """As the last run left it. It holds no records."""
        return value_of(self._memory, self._memory[self._cell(variable)], _no_reference)

    def _cell(self, variable: Variable) -> int:
        return START // WORD_BYTES + 1 + self._layout.variables[variable]

    def sample(
        self, seed: int, numbers: range, tapes: Sequence[Sequence[int]], found: list[list[str]]
    ) -> int:
        """Adds each root's outcomes to `found`, until a run traps. Gives the next run's number.

        `seed` is that of run 0, and a multiple of 2**32.
        """
        first, requests = numbers.start, 0
        while first < numbers.stop:
            stop = min(numbers.stop, first + _MOST_RESULTS // len(found), (first | 2**32 - 1) + 1)
            self._set(number=first, stop=stop, request=0)
            self._give_dice(seed + first, tapes)
            try:
                self._exports["sample"](self._store)
            except self._trap:
                has_trapped = True
            else:
                has_trapped = False
            made = self._memory[REGISTERS["number"]] - first
            self._collect(made, found)
            first, requests = first + made, 0 if made else requests + 1
            if has_trapped and (requests > _MOST_REQUESTS_IN_A_RUN or not self._meets_request()):
                break
        return first

    def _give_dice(self, seed: int, tapes: Sequence[Sequence[int]]) -> None:
        blocks = Blocks(self._tapes, _no_reference)
        key = [seed >> shift & 2**32 - 1 for shift in range(0, max(1, seed.bit_length()), 32)]
        tapes = tapes or [()]
        distinct = {id(tape): tape for tape in tapes}
        written = {name: blocks.add(Tag.LIST, tape) for name, tape in distinct.items()}
        listed = blocks.add(Tag.LIST, [written[id(tape)] for tape in tapes])
        self._set(key=blocks.add(Tag.LIST, key), tapes=listed)
        if blocks.end > self._given:
            raise Unsupported("a game as long as this")
        self._write(self._tapes, blocks.words)

    def _collect(self, runs: int, found: list[list[str]]) -> None:
        start, width = self._results // WORD_BYTES + 1, len(found)
        for place, (root, outcomes) in enumerate(zip(self._roots, found, strict=True)):
            words = self._memory[start + place : start + runs * width : width].tolist()
            if root.result is Basic.INT and NONE not in words:
                outcomes += map(str, words)
                continue
            ids = {
                word: outcome_of(self._machine, self._image.value(self._memory, word), root.result)
                for word in set(words)
            }
            outcomes += map(ids.__getitem__, words)

    def _meets_request(self) -> bool:
        """Works out the primitive that the kernel has asked for, if it has and it can be."""
        request = self._memory[REGISTERS["request"]]
        if not request or self._remembered > maps.MEMO_SLOTS // 2:
            return False
        blocks = Blocks(self._next_memo, _no_reference)
        try:
            items = items_of(self._memory, request)
            number, *operands = (value_of(self._memory, item, _no_reference) for item in items)
            is_writing = number == texts.WRITING_DICE
            result = (str if is_writing else meaning_of(Primitive(number)).helper)(*operands)
            pair = blocks.word((number, *operands)), blocks.word(result)
        except (Unsupported, *FAULTS):
            return False
        if blocks.end > self._tapes:
            return False
        self._write(self._next_memo, blocks.words)
        self._next_memo, self._remembered = blocks.end, self._remembered + 1
        self._exports["remember"](self._store, *pair)
        return True

    def _set(self, **registers: int) -> None:
        for name, word in registers.items():
            self._memory[REGISTERS[name]] = word

    def _write(self, address: int, words: array[int]) -> None:
        start = address // WORD_BYTES
        self._memory[start : start + len(words)] = words


def _is_number(type_: Type) -> bool:
    inner = types.present(type_)
    return isinstance(inner, Enumeration) or inner in (Basic.INT, Basic.BOOL, Basic.NOTHING)


def _no_reference(value: Value) -> NoReturn:
    raise Unsupported("a record here")


@cache
def _fresh_twister() -> array[int]:
    state = [19650218]
    for place in range(1, twister.SIZE):
        state.append((1812433253 * (state[-1] ^ state[-1] >> 30) + place) % 2**32)
    return array("q", array("I", (word for word in state for _ in range(twister.LANES))).tobytes())
