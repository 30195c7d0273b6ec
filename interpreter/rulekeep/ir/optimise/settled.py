"""What the packs' data settles, which is all of it that compiled code may be specialised on."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import TypeVar

from rulekeep_dsl.roles import Storage
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Entry, Routine, Variable
from rulekeep_dsl.typed.types import Field

Place = Field | Variable
_Place = TypeVar("_Place", Field, Variable)


class Open(Enum):
    """Stands in a value for what code may not rely on."""

    SCALAR = "any number, text or dice"
    NATURAL = "any number that is not negative"


@dataclass(frozen=True)
class Settled:
    """The values that a run starts with. Numbers and texts that are written as data are left open,
    so that editing one changes nothing here, unless it changes a number's sign.
    """

    variables: dict[Variable, t.Value]
    entries: dict[Entry, dict[Field, t.Value]]
    """The fields that each gives."""
    unsettled: Collection[Place]
    """These may start with any value."""

    @classmethod
    def by(cls, program: Program, unsettled: Collection[Place]) -> Settled:
        def settled(starts: dict[_Place, t.Const]) -> dict[_Place, t.Value]:
            return {
                place: _firm(start) for place, start in starts.items() if place not in unsettled
            }

        entries = {entry: settled(written) for entry, written in program.content.items()}
        return cls(settled(program.initial), entries, unsettled)

    @cached_property
    def is_under_way(self) -> bool:
        """Whether runs start in a game that has begun, and so may hold records with any fields."""
        return any(
            place.changing if isinstance(place, Field) else place.role is not Storage.SETTING
            for place in self.unsettled
        )


def is_whole(value: t.Value) -> bool:
    """Whether no part of it is left open."""
    return not any(isinstance(leaf, Open) for leaf in t.leaves(value))


def _firm(start: t.Const) -> t.Value:
    return start.value if start.span.source.is_code else _without_scalars(start.value, start.type)


def _without_scalars(value: t.Value, type_: types.Type) -> t.Value:
    if value is None or isinstance(value, bool | Entry | Routine):
        return value
    match types.present(type_):
        case types.Enumeration():
            return value
        case types.ListOf(inner):
            return tuple(_without_scalars(item, inner) for item in value)
        case types.MapOf(_, items):  # Keys are kept, or those left open would be one.
            return {key: _without_scalars(item, items) for key, item in value.items()}
        case types.Struct(parts=parts):
            pairs = zip(value, parts, strict=True)
            return tuple(_without_scalars(part, inner) for part, (_, inner) in pairs)
    return Open.NATURAL if type(value) is int and value >= 0 else Open.SCALAR
