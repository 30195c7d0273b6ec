"""The changing state of a game as one integer, laid over a machine that is never written to.

Each field of a record, and each variable, is given a cell when it is first used: a few bits that
number the values it has held, with 0 for the machine's own. So states compare and hash as numbers,
what a call looked at is a mask, and what it changed is an exclusive or.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from itertools import count

from rulekeep.exact.pieces import Plan
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.outcomes import is_nameless
from rulekeep.runtime.values import FrozenMap, Record, freeze, thaw
from rulekeep_dsl.typed.symbols import Variable
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import Field, Kind, holds_record

_WIDTH = 25
_FULL = 2**_WIDTH - 1
_UNMADE = object()
"""What the cells of a record hold while it does not exist."""

Template = tuple[Kind, str, tuple[Value, ...]]
"""A made record's kind, its id and its fixed fields, frozen."""


def _with_records(value: Value, change: Callable[[Record], Record]) -> Value:
    """A frozen value with each record in it changed."""
    if type(value) is tuple or type(value) is FrozenMap:
        return type(value)([_with_records(item, change) for item in value])
    return change(value) if isinstance(value, Record) else value


class Cell:
    __slots__ = ("frozen", "mask", "numbers", "owner", "place", "shift", "values")

    def __init__(
        self, number: int, owner: Record | None, place: Field | Variable | None, value: Value
    ) -> None:
        self.place = place
        self.shift = number * _WIDTH
        self.mask = _FULL << self.shift
        self.owner = owner
        self.values = [value]
        self.frozen = [freeze(value)]
        self.numbers = {self.frozen[0]: 0}

    def value_in(self, state: int) -> Value:
        return self.values[state >> self.shift & _FULL]


class _Column(dict[Record, Cell]):
    def __init__(self, make: Callable[[Record], Cell]) -> None:
        self._make = make

    def __missing__(self, record: Record) -> Cell:
        cell = self[record] = self._make(record)
        return cell


class World:
    """`state` is the one being run. `touched` gathers the cells that are read or written."""

    def __init__(self, machine: Machine, plan: Plan) -> None:
        self.state = self.touched = 0
        self._machine = machine
        self._plan = plan
        self._stand_ins: dict[tuple[Record, tuple[Value, ...]], Record] = {}
        self._cells = [Cell(0, None, None, frozenset())]
        self._existing = self._cells[0]  # The records that have been made and not thrown away.
        self._referring = 0  # The cells that can hold a record.
        self._records: dict[tuple[Template, int], Record] = {}
        self._templates: dict[Record, Template] = {}
        self._layouts: dict[Kind, tuple[list[Field], list[Field]]] = {}
        fields = (place for place in plan.tracked if isinstance(place, Field))
        self.columns = {field: self._column(field) for field in fields}

    def _cell(self, owner: Record | None, place: Field | Variable, value: Value) -> Cell:
        self._cells.append(cell := Cell(len(self._cells), owner, place, value))
        if holds_record(place.type):
            self._referring |= cell.mask
        return cell

    def _column(self, field: Field) -> _Column:
        def make(record: Record) -> Cell:
            value = _UNMADE if record in self._templates else self._machine.get(record, field)
            return self._cell(record, field, value)

        return _Column(make)

    def cell_for(self, variable: Variable, start: Value) -> Cell:
        return self._cell(None, variable, start)

    def contents(self, state: int) -> Iterator[tuple[Record | None, Field | Variable, Value]]:
        """Each cell's record, its field or variable, and its frozen value."""
        for cell in self._cells:
            number = state >> cell.shift & _FULL
            if cell.place and cell.values[number] is not _UNMADE:
                yield cell.owner, cell.place, cell.frozen[number]

    def read(self, cell: Cell) -> Value:
        self.touched |= cell.mask
        return cell.values[self.state >> cell.shift & _FULL]

    def write(self, cell: Cell, frozen: Value) -> None:
        if (number := cell.numbers.get(frozen)) is None:
            number = cell.numbers[frozen] = len(cell.values)
            cell.values.append(thaw(frozen))
            cell.frozen.append(frozen)
        self.touched |= cell.mask
        self.state = self.state & ~cell.mask | number << cell.shift

    # Records made while solving

    def _layout(self, kind: Kind) -> tuple[list[Field], list[Field]]:
        """The fields that matter: those that stay as they were made, and those that have cells."""
        if kind not in self._layouts:
            fields = [field for field in kind.fields if field in self._plan.needed]
            fixed = [field for field in fields if field not in self.columns]
            self._layouts[kind] = fixed, [field for field in fields if field in self.columns]
        return self._layouts[kind]

    def _get(self, record: Record, field: Field) -> Value:
        if field in self.columns:
            return self.read(self.columns[field][record])
        return self._machine.get(record, field)

    def make(self, kind: Kind, original: Record | None, given: dict[Field, Value]) -> Record:
        def value_of(field: Field) -> Value:
            return freeze(
                self._get(original, field) if original and field not in given else given[field]
            )

        kind = self._machine.kind_of(original) if original else kind
        fixed, changing = self._layout(kind)
        template = kind, original.id if original else kind.name, tuple(map(value_of, fixed))
        existing = self.read(self._existing)
        record = self._first_free(template, existing)
        self.write(self._existing, existing | {record})
        for field in changing:
            self.write(self.columns[field][record], value_of(field))
        return record

    def _first_free(self, template: Template, taken: Collection[Record]) -> Record:
        """Like records are drawn from one series, so that equal states use the same ones."""
        key = next(key for n in count() if self._records.get(key := (template, n)) not in taken)
        if key not in self._records:
            kind, id_, values = template
            record = self._records[key] = self._machine.new_record(kind, id_)
            self._templates[record] = template
            for field, value in zip(self._layout(kind)[0], values, strict=True):
                self._machine.set(record, field, thaw(value))
        return self._records[key]

    def has_made_since(self, start: int) -> bool:
        return bool((self.state ^ start) & _FULL)

    def canonicalise(self, held: Value, start: int) -> Value:
        """Of the records made since `start`, drops the unreachable and renumbers the rest as met.

        `held` is all that the running rule still holds, frozen, and is given back renumbered.
        Older records are left alone, since a waiting caller may hold them.
        """
        state = self.state
        older = self._existing.values[start & _FULL]
        newer = self._existing.values[state & _FULL] - older
        taken = set(older)
        renamed: dict[Record, Record] = {}
        met: list[Record] = []

        def rename(record: Record) -> Record:
            if record in newer and record not in renamed:
                kind, id_, values = self._templates[record]
                renamed[record] = self._first_free(
                    (kind, id_, _with_records(values, rename)), taken
                )
                taken.add(renamed[record])
                met.append(record)
            return renamed.get(record, record)

        def move(source: Cell, target: Cell) -> None:
            self.write(target, _with_records(source.frozen[state >> source.shift & _FULL], rename))

        for record in newer:
            for field in self._layout(self._templates[record][0])[1]:
                self.state &= ~self.columns[field][record].mask
        held = _with_records(held, rename)
        for cell in self._cells_in((state ^ start) & self._referring):
            if cell.owner not in newer:
                move(cell, cell)
        for record in met:
            for field in self._layout(self._templates[record][0])[1]:
                move(self.columns[field][record], self.columns[field][renamed[record]])
        self.write(self._existing, frozenset(taken))
        return held

    def _cells_in(self, bits: int) -> Iterator[Cell]:
        while bits:
            yield (cell := self._cells[(bits.bit_length() - 1) // _WIDTH])
            bits &= ~cell.mask

    def as_they_stand(self, frozen: Value) -> Value:
        """The value with a stand-in for each record that would be written out of date."""

        def stand_in(record: Record) -> Record:
            kind = self._machine.kind_of(record)
            shown = self._plan.shown if is_nameless(record, kind) else ()
            fields = [field for field in kind.fields if field is kind.name_field or field in shown]
            if not any(field in self.columns for field in fields):
                return record
            key = record, tuple(freeze(self._get(record, field)) for field in fields)
            if key not in self._stand_ins:
                self._stand_ins[key] = self._machine.new_record(kind, record.id)
                for field, value in zip(fields, key[1], strict=True):
                    self._machine.set(self._stand_ins[key], field, thaw(value))
            return self._stand_ins[key]

        return _with_records(frozen, stand_in)
