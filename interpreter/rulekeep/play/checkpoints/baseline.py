"""What a machine held before anything ran, and which of that play has changed."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property
from operator import eq
from typing import Any, TypeAlias

from rulekeep.play.checkpoints import unnamed
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.values import Labelled
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Entry, Variable
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import Field, Kind

Fields: TypeAlias = dict[Field, Value]
Place: TypeAlias = Variable | tuple[Entry, Field]
"""Something that play can change, and that every game of the same packs has."""


class Baseline:
    """A fresh machine's starting values. It also reads and writes that machine by place."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        fields = {kind: kind.fields for kind in machine.program.kinds}
        self.entries: dict[Entry, Fields] = {
            entry: {field: machine.get(record, field) for field in fields[entry.kind]}
            for entry, record in machine.records.items()
        }
        self.variables = {
            variable: machine[variable]
            for variable in machine.program.initial
            if variable.role is not Storage.SETTING
        }
        self.starts: dict[Place, Value] = dict(self.variables.items())
        for entry, values in self.entries.items():
            self.starts |= {(entry, field): values[field] for field in values if field.changing}
        slots = machine.module.names
        self._fields = [
            (machine.records[place[0]], slots[place[1]], start, place)
            for place, start in self.starts.items()
            if isinstance(place, tuple)
        ]
        self.played: set[Place] = set()
        """What play has changed. It stays here even if it comes back to how it started."""
        self.written_lines: dict[Variable, list[Any]] = defaultdict(list)
        """The first lines of each journal, as a snapshot has them."""

    def __getitem__(self, place: Place) -> Value:
        if isinstance(place, Variable):
            return self.machine[place]
        return self.machine.get(self.machine.records[place[0]], place[1])

    def __setitem__(self, place: Place, value: Value) -> None:
        self.played.add(place)
        if isinstance(place, Variable):
            self.machine[place] = value
        else:
            self.machine.set(self.machine.records[place[0]], place[1], value)

    def note_changes(self) -> None:
        """Brings `played` up to date. It runs at each answer, so it first rules out most fields."""
        suspects: list[Place] = [*self.variables]
        for record, slot, start, field in self._fields:
            if getattr(record, slot) is not start:
                suspects.append(field)
        for place in suspects:
            if place not in self.played and not _is_told_alike(self[place], self.starts[place]):
                self.played.add(place)

    @cached_property
    def digests(self) -> unnamed.Digests:
        return unnamed.digests(self.entries)

    def defaults(self, kind: Kind) -> Fields:
        """Those that are not worked out from other fields."""
        given = ((field, self.machine.program.defaults.get(field)) for field in kind.fields)
        return {
            field: self.machine.bind(initial.value)
            for field, initial in given
            if isinstance(initial, t.Const)
        }


def declaration_of(place: Place) -> Variable | Field:
    return place if isinstance(place, Variable) else place[1]


def _is_told_alike(first: Value, second: Value) -> bool:
    """Words that a player typed are not the pack's own, which another language would translate."""
    recipes = ([getattr(it, "made_from", ()) for it in t.leaves(each)] for each in (first, second))
    return first is second or (is_same(first, second) and eq(*recipes))


def is_same(first: Value, second: Value) -> bool:
    """Stricter than `==`, since the order of a map and the parts of a number can both be seen."""
    if first is second:
        return True
    if isinstance(first, str):
        return bool(first == second)
    if type(first) is not type(second) or isinstance(first, Labelled):
        return False
    if isinstance(first, dict):
        return is_same(tuple(first.items()), tuple(second.items()))
    if type(first) is tuple:
        return len(first) == len(second) and all(map(is_same, first, second))
    return bool(first == second)
