"""Where the value of an assignment, such as one after `--set`, has gone."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from rulekeep_dsl.typed.symbols import Entry, Variable
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import UNKNOWN, Field, Type


class Destination(NamedTuple):
    """A setting, or an entry's field. `steps` are keys of maps and places in tuples, inside it."""

    entry: Entry | None
    place: Field | Variable
    steps: tuple[Value, ...] = ()


@dataclass
class Assigned:
    """What the checker did with one assignment's value."""

    type: Type = UNKNOWN
    destinations: list[Destination] = field(default_factory=list)
    is_only_copied: bool = True
    """Whether it is a number that was put at its destinations, and read for nothing else.

    If so, another number would have given the same program, but for what stands at those places.
    """
