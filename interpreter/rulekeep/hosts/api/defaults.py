"""Works out the packs' computed defaults once, so that each small run need not compile them."""

from __future__ import annotations

from dataclasses import replace

from rulekeep.backends.python.module import starting_machine
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.values import Record
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Computed, Program


class WorkedOutDefaults:
    def __init__(self, program: Program) -> None:
        machine = starting_machine(program)
        self._content = {entry: dict(given) for entry, given in program.content.items()}
        self._defaults = dict(program.defaults)
        for field, default in program.defaults.items():
            if not isinstance(default, Computed):
                continue
            try:
                values = {
                    entry: _constant(machine, machine.get(machine.records[entry], field))
                    for entry, given in program.content.items()
                    if field not in given and field in entry.kind.fields
                }
            except KeyError:  # It makes a record, and each run needs its own.
                continue
            del self._defaults[field]
            for entry, value in values.items():
                self._content[entry][field] = t.Const(entry.span, field.type, value)

    def written_into(self, program: Program) -> Program:
        """Nothing more can be checked against what this gives."""
        return replace(program, content=self._content, defaults=self._defaults)


def _constant(machine: Machine, value: t.Value) -> t.Value:
    """The reverse of `Machine.bind`."""
    if type(value) is tuple:
        return tuple(_constant(machine, item) for item in value)
    if type(value) is dict:
        return {_constant(machine, key): _constant(machine, item) for key, item in value.items()}
    return machine.entries[value] if isinstance(value, Record) else value
