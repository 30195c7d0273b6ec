"""A machine's state as words, and records in memory as a machine's."""

from __future__ import annotations

from array import array
from collections.abc import Container, Sequence

from rulekeep.backends.wasm.kernel.words import ID, KIND, POINTER, WORD_BYTES, Tag
from rulekeep.backends.wasm.layout import START, Blocks, Layout, items_of, value_of
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.outcomes import data_fields, is_nameless
from rulekeep.runtime.values import Record
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.typed.symbols import Routine
from rulekeep_dsl.typed.tree import Value


class Image:
    """`fixed` are the words from `START` on, and `blocks` all that they refer to.

    `starts` is the block that puts them back as they are now. Of the entries, only those whose
    words are among `changed` need it.
    """

    def __init__(
        self, machine: Machine, layout: Layout, address: int, changed: Container[int]
    ) -> None:
        self._machine = machine
        self._layout = layout
        self._words = {machine.records[entry]: word for entry, word in layout.entries.items()}
        self._fields = {kind: kind.fields for kind in layout.kinds}
        self._changing: list[int] = []
        self.made: list[Record] = []
        self.blocks = blocks = Blocks(address, self._refer)
        self.fixed = array("q", [Tag.LIST << 32 | len(layout.variables)])
        for variable in layout.variables:
            is_read = variable.role is not Storage.JOURNAL
            self.fixed.append(blocks.word(machine[variable] if is_read else ()))
            if variable.role is not Storage.SETTING:
                self._changing += START + WORD_BYTES * (len(self.fixed) - 1), self.fixed[-1]
        for entry, word in layout.entries.items():
            self.fixed.append(Tag.RECORD << 32 | layout.sizes[entry.kind])
            self.fixed.extend(self._items(machine.records[entry], word in changed))
        for record in self.made:  # It grows as they lead to others.
            items, at = self._items(record), (self._words[record] - POINTER - address) // WORD_BYTES
            blocks.words[at + 1 : at + 1 + len(items)] = array("q", items)
        self.starts = blocks.add(Tag.LIST, self._changing)
        self._records = {word: record for record, word in self._words.items()}

    def _refer(self, value: Value) -> int:
        if not isinstance(value, Record):
            routine = value if isinstance(value, Routine) else self._machine.routines[value]
            return self._layout.routines[routine]
        if value not in self._words:
            size = self._layout.sizes[self._machine.kind_of(value)]
            self._words[value] = self.blocks.add(Tag.RECORD, [0] * size)
            self.made.append(value)
        return self._words[value]

    def _items(self, record: Record, may_change: bool = True) -> list[int]:
        machine, word, kind = self._machine, self.blocks.word, self._machine.kind_of(record)
        items = [self._layout.numbers[kind], word(record.id)]
        items.append(word(self._layout.label(kind, record.id)))
        for field in self._fields[kind]:
            items.append(word(machine.get(record, field)))
            if field.changing and may_change:
                self._changing += self._words[record] + WORD_BYTES * len(items), items[-1]
        return items

    def value(self, memory: Sequence[int], word: int, *, is_inner: bool = False) -> Value:
        """The value of a word. Its records have as much in them as an outcome is written with."""

        def record_at(block: int) -> Value:
            if (known := self._records.get(block)) in self._machine.entries:
                return known
            items = items_of(memory, block)
            kind = self._layout.kinds[items[KIND]]
            record = self._machine.new_record(kind, self.value(memory, items[ID]))
            if is_nameless(record, kind) and not is_inner:
                for field in data_fields(kind):
                    part = self.value(memory, items[self._layout.fields[field]], is_inner=True)
                    self._machine.set(record, field, part)
            return record

        return value_of(memory, word, record_at)
