"""A machine's state at one moment, which it can be put back to any number of times."""

from __future__ import annotations

from collections.abc import Iterable

from rulekeep.runtime.machine import Machine
from rulekeep.runtime.values import Record
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import Field


class Snapshot:
    """`held` are values from outside the state, such as arguments, whose records matter too."""

    def __init__(self, machine: Machine, held: Iterable[Value] = ()) -> None:
        self._machine = machine
        self._variables = {variable: machine[variable] for variable in machine.program.initial}
        self._fields: list[tuple[Record, Field, Value]] = []
        fields = {kind: kind.fields for kind in machine.program.kinds}
        seen: set[Record] = set()
        waiting = [*held, *self._variables.values(), *machine.records.values()]
        while waiting:
            value = waiting.pop()
            if isinstance(value, tuple):
                waiting += value
            elif isinstance(value, dict):
                waiting += value.items()
            elif isinstance(value, Record) and value not in seen:
                seen.add(value)
                for field in fields[machine.kind_of(value)]:
                    waiting.append(content := machine.get(value, field))
                    if field.changing:
                        self._fields.append((value, field, content))

    def restore(self) -> None:
        for variable, value in self._variables.items():
            self._machine[variable] = value
        for record, field, value in self._fields:
            self._machine.set(record, field, value)

    def content(self) -> object:
        """What to compare two snapshots by. Journals are left out, as play cannot read them."""
        held = self._variables.items()
        return [value for place, value in held if place.role is not Storage.JOURNAL], self._fields
