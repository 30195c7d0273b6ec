"""What the packs' data settles, which is all of it that compiled code may be specialised on."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence

from rulekeep_dsl.roles import Storage
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.identity import is_code
from rulekeep_dsl.typed.program import Computed, Program
from rulekeep_dsl.typed.symbols import Entry, Routine, Variable
from rulekeep_dsl.typed.types import Enumeration, Field, present

Place = Field | Variable
Settled = dict[Place, list[t.Value]]
"""For some places, each value that they can have as a run starts."""


def settled_by(program: Program, unsettled: Collection[Place]) -> Settled:
    """Numbers and texts that are written as data are left out, so that editing one changes nothing.

    A game that is under way may hold records with any fields, so then only settings are settled.
    """
    given: dict[Place, list[t.Const | Computed]] = defaultdict(list)
    for variable, start in program.initial.items():
        given[variable].append(start)
    if not any(map(_can_change, unsettled)):
        fields = {kind: kind.fields for kind in program.kinds}
        given |= {field: [] for kind in program.kinds for field in kind.own_fields}
        for entry, written in program.content.items():
            for field in fields[entry.kind]:
                given[field].append(written.get(field) or program.defaults[field])
    settled: Settled = {}
    for place, starts in given.items():
        values = [start.value for start in starts if isinstance(start, t.Const) and _is_firm(start)]
        is_known = place not in unsettled and len(values) == len(starts)
        if is_known and (few := distinct(values)) is not None:
            settled[place] = few
    return settled


def distinct(values: Sequence[t.Value]) -> list[t.Value] | None:
    """The values without repeats; or None if there are lists, maps or dice that may differ."""
    if all(map(is_choice, values)):
        return list(dict.fromkeys(values))
    first = values[0]
    is_one = all(value is first or (value == first and not value) for value in values)
    return [first] if is_one else None


def is_choice(value: t.Value) -> bool:
    """Whether comparing it with another such value is the same at run time as here."""
    return value is None or isinstance(value, int | str | Entry | Routine)


def _can_change(place: Place) -> bool:
    return place.changing if isinstance(place, Field) else place.role is not Storage.SETTING


def _is_firm(start: t.Const) -> bool:
    value = start.value
    if value is None or isinstance(value, bool | Entry | Routine) or value in ((), {}):
        return True
    return isinstance(present(start.type), Enumeration) or is_code(start.span.source)
