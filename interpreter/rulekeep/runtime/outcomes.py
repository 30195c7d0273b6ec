"""How a measured result is written, so that outcomes which differ can be told apart.

Every record that `new` makes has its kind's name for an id. As an outcome it is written with its
fields instead, as in `Net(hits: 3)`. Entries that share an id are written with their paths. A text
that could be taken for another value is in quotes.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable

from rulekeep.runtime.machine import Machine
from rulekeep.runtime.values import Record, id_of
from rulekeep_dsl.roles import Role
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.symbols import Routine
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import CodeType, Field, Kind, Type

STOPPED = "stopped"
"""The result of a run that was ended early."""
_AMBIGUOUS = re.compile(r'\A(none)?\Z|\A"|[,:] ')


def outcome_of(machine: Machine, value: Value, type_: Type) -> str:
    def record_id(record: Record) -> str:
        kind = machine.kind_of(record)
        if not is_nameless(record, kind):
            return _entry_name(machine, record, type_)
        if not (fields := data_fields(kind)):
            return record.id
        parts = (
            f"{field}: {id_of(machine.get(record, field), field.type, text_id=_part_id)}"
            for field in fields
        )
        return f"{record.id}({', '.join(parts)})"

    if type_ is types.TEXT or (types.present(type_) is types.TEXT and value != "none"):
        return id_of(value, type_)
    return id_of(value, type_, record_id, _part_id)


def _entry_name(machine: Machine, record: Record, type_: Type) -> str:
    """The id of an entry or a copy; or its path, if the type may hold another entry with that id.

    An id that is the only one in its own pack and those before stays, so a mod renames no outcome.
    """
    rivals = [
        entry
        for entry in machine.namesakes.get(record.id, ())
        if any(types.fits(entry.kind, part) for part in types.within(type_))
    ]
    if len(meant := machine.originals(record)) != 1:
        return record.id
    [entry], rank = meant, machine.program.rank
    earlier = [each for each in rivals if each is not entry and rank(each.pack) <= rank(entry.pack)]
    if not earlier:
        return record.id
    return entry.key if any(each.name == entry.name for each in earlier) else entry.name


def _part_id(text: str) -> str:
    return json.dumps(text, ensure_ascii=False) if _AMBIGUOUS.search(text) else text


def is_nameless(record: Record, kind: Kind) -> bool:
    return record.id == kind.name


def fields_shown(measured: Iterable[Routine], made: Iterable[Kind]) -> set[Field]:
    """Those that the routines' results may be written with, if records of these kinds are made."""
    results = [routine.result for routine in measured if routine.role is not Role.PREVIEW]
    return {
        field
        for kind in made
        if any(types.fits(kind, part) for result in results for part in types.within(result))
        for field in data_fields(kind)
    }


def data_fields(kind: Kind) -> list[Field]:
    return [field for field in kind.fields if not isinstance(field.type, CodeType)]
