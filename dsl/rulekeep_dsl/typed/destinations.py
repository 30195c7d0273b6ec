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
    """What the checker did with one assignment's value, or with one number in the data."""

    type: Type = UNKNOWN
    destinations: list[Destination] = field(default_factory=list)
    around: dict[Entry | None, tuple[Entry, ...]] = field(default_factory=dict)
    """For each entry that it has gone to, those that it is written inside, and then itself."""
    is_only_copied: bool = True
    """Whether it was put whole at its destinations, and read for nothing but `every` and `written`.

    If so, another value that makes no record would have given the same code.
    """
