"""Follows assigned values and plain numbers through bases and patches, to where they are read.

A YAML node keeps its place in its source wherever it is copied to, so that place tells it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from rulekeep_dsl.checker.content import tables
from rulekeep_dsl.packs import data as d
from rulekeep_dsl.packs.patch import Patch
from rulekeep_dsl.packs.spreadsheets.grid import Sheet
from rulekeep_dsl.source import Source, Span
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.destinations import Assigned, Destination
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Entry
from rulekeep_dsl.typed.tree import Value, entries_in
from rulekeep_dsl.typed.types import CodeType, Kind, ListOf, MapOf, Struct, Type

_NUMBER = re.compile(r"[-+0-9d ]{1,15}")
"""Any longer, and it would count for more in the limits on copying."""


class Follower:
    """Fills in `Program.assigned` and `Program.numbers`."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._patches: dict[Source, Patch] = {}

    def follow(self, patches: Sequence[Patch]) -> None:
        for patch in patches:
            self._patches[patch.span.source] = patch
            self._program.assigned[patch.span.text] = Assigned()

    def note(
        self,
        at: Destination,
        type_: Type,
        data: d.Data,
        value: Value,
        around: tuple[Entry, ...] = (),
    ) -> None:
        """Takes note that the data was read as this value, for this place."""
        if patch := self._patch_of(data.span):
            assigned = self._assigned(patch)
            assigned.destinations.append(at)
            assigned.around[at.entry] = around
            if data.span == patch.value.span and assigned.type is types.UNKNOWN:
                assigned.type = type_
            makes_record = any(self._patch_of(entry.span) for entry in entries_in(value))
            is_whole = data is patch.value and type_ == assigned.type
            assigned.is_only_copied &= is_whole and not makes_record
        elif isinstance(data, d.Scalar):
            if _is_number(data):
                number = self._program.numbers.setdefault(data.span, Assigned(type_))
                number.destinations.append(at)
                number.around[at.entry] = around
                is_amount = types.present(type_) in (types.INT, types.DICE)
                number.is_only_copied &= is_amount or isinstance(type_, CodeType)
                number.is_only_copied &= type_ == number.type and _reads_as_yaml(data, at)
        elif (parts := _parts(types.present(type_), data, value)) is not None:
            for step, part_type, part in parts:
                self.note(
                    at._replace(steps=(*at.steps, step)), part_type, part, value[step], around
                )
        else:
            rely_on(self._program, data)
            for inner in filter(None, (self._patch_of(part.span) for part in _within(data))):
                self._assigned(inner).destinations.append(at)
                self._assigned(inner).is_only_copied = False

    def note_patches(self) -> None:
        """A value is read by a patch that builds on it, and compared with a rival assignment's."""
        for changes in self._program.changes.values() if self._patches else ():
            sources = {change.patch.span.source for change in changes}
            for patch, before in changes:
                met = self._patch_of(before) if before else None
                if met and (met.span.source in sources or not patch.overwrites):
                    self._assigned(met).is_only_copied = False

    def _patch_of(self, span: Span) -> Patch | None:
        """The assignment whose value this is part of."""
        patch = self._patches.get(span.source)
        return patch if patch and span.start >= patch.value.span.start else None

    def _assigned(self, patch: Patch) -> Assigned:
        return self._program.assigned[patch.span.text]


def rely_on(program: Program, data: d.Data) -> None:
    """Notes that the numbers in it are read for more than to be put in their places."""
    for number in numbers_in(data):
        program.numbers.setdefault(number.span, Assigned()).is_only_copied = False


def numbers_in(data: d.Data) -> Iterator[d.Scalar]:
    return (part for part in _within(data) if isinstance(part, d.Scalar) and _is_number(part))


def _is_number(data: d.Scalar) -> bool:
    return not data.style and bool(_NUMBER.fullmatch(data.text))


def _reads_as_yaml(number: d.Scalar, at: Destination) -> bool:
    """In a spreadsheet, only a whole cell does. In a list there, `1,200` may be one number."""
    sheet = number.span.source
    is_whole_cell = not at.steps and number.text == number.span.text
    return not isinstance(sheet, Sheet) or (is_whole_cell and not sheet.judges_numbers)


def _parts(type_: Type, data: d.Data, value: Value) -> list[tuple[Value, Type, d.Data]] | None:
    """Each step into the value, with the data that it was read from. None if that is not plain."""
    if isinstance(data, d.Sequence) and isinstance(type_, ListOf) and value is not None:
        return [(at, type_.item, item) for at, item in enumerate(data.items)]
    if not isinstance(data, d.Mapping) or value is None:
        return None
    match type_:
        case Kind() | ListOf(Kind()):  # Each record's fields are noted as it is filled.
            return []
        case Struct(parts=parts) if all(name in data.pairs for name, _ in parts):
            numbered = enumerate(parts)
            return [(at, of, data.pairs[name][1]) for at, (name, of) in numbered]
        case MapOf(_, item) if len(value) == len(data.pairs) and not tables.is_table(type_, data):
            return [(step, item, part) for step, (_, part) in zip(value, data, strict=True)]
    return None


def _within(data: d.Data) -> Iterator[d.Data]:
    yield data
    if isinstance(data, d.Mapping):
        for _, part in data:
            yield from _within(part)
    elif isinstance(data, d.Sequence):
        for item in data.items:
            yield from _within(item)
