"""A machine's state at one moment, which it can be put back to any number of times."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from functools import lru_cache

from rulekeep.runtime.machine import Machine
from rulekeep.runtime.values import Record
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import Field, Kind, holds_record

Slot = tuple[Record, Field]


class RestorePoint:
    """A state to go back to. It has the records of `held` values too, such as arguments."""

    def __init__(self, machine: Machine, held: Iterable[Value] = ()) -> None:
        self._machine = machine
        self._variables = {variable: machine[variable] for variable in machine.program.initial}
        if machine.lasting is None:
            lasting: set[Record] = set()
            machine.lasting = lasting, list(_slots(machine, [*machine.records.values()], lasting))
        lasting, slots = machine.lasting
        self.fields = [(record, field, machine.get(record, field)) for record, field in slots]
        waiting = [*held]
        waiting += (value for place, value in self._variables.items() if _refers(place.type))
        waiting += (value for _, field, value in self.fields if _refers(field.type))
        for record, field in _slots(machine, waiting, set(), lasting):
            waiting.append(value := machine.get(record, field))
            self.fields.append((record, field, value))

    def restore(self) -> None:
        for variable, value in self._variables.items():
            self._machine[variable] = value
        for record, field, value in self.fields:
            self._machine.set(record, field, value)

    def content(self) -> object:
        """What to compare two of them by. Journals are left out, as play cannot read them."""
        held = self._variables.items()
        return [value for place, value in held if place.role is not Storage.JOURNAL], self.fields


_refers = lru_cache(maxsize=1024)(holds_record)


@lru_cache(maxsize=256)
def _fields_to_follow(kind: Kind) -> list[Field]:
    return [field for field in kind.fields if field.changing or _refers(field.type)]


def _slots(
    machine: Machine, waiting: list[Value], seen: set[Record], known: Container[Record] = ()
) -> Iterator[Slot]:
    """The changing fields of each new record that the values lead to by fixed fields."""
    while waiting:
        value = waiting.pop()
        if isinstance(value, tuple):
            waiting += value
        elif isinstance(value, dict):
            waiting += value.items()
        elif isinstance(value, Record) and value not in known and value not in seen:
            seen.add(value)
            for field in _fields_to_follow(machine.kind_of(value)):
                if field.changing:
                    yield value, field
                else:
                    waiting.append(machine.get(value, field))
