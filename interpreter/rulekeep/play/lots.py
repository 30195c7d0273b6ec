"""Names what a lot draws, so that a save draws the same thing from a list that has been edited."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from rulekeep.play.checkpoints import unnamed
from rulekeep.play.log import Face
from rulekeep.runtime.errors import Fault, Origin
from rulekeep.runtime.helpers import by_weight
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.values import Record, id_of
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import ListOf, MapOf

_LONGEST_NAME = 200


@dataclass(frozen=True)
class Lot:
    """One that is being drawn, `among` a list's items or the keys of a map of weights."""

    machine: Machine
    origin: Origin
    among: Value
    type: ListOf | MapOf

    def name_of(self, face: int) -> str:
        is_weighted = isinstance(self.type, MapOf)
        item = by_weight(self.among, face) if is_weighted else self.among[face - 1]
        return self._named(item)

    def face_for(self, past: Face, sides: int) -> int | None:
        """The face that now draws what that one did, if it is still there."""
        if past.face <= sides and self.name_of(past.face) == past.drawn:
            return past.face
        names = {past.drawn, *self._present_names(past.drawn or "")}
        weights = self.among.values() if isinstance(self.type, MapOf) else [1] * sides
        places = zip(self.among, weights, accumulate(weights), strict=True)
        faces = (face for item, weight, face in places if weight and self._named(item) in names)
        return next(faces, None)

    def _present_names(self, name: str) -> Iterator[str]:
        program = self.machine.program
        yield from program.renames.present_ids(name)
        entries = program.content if program.renames else ()
        yield from (entry.key for entry in entries if name in entry.former_keys)

    @property
    def packs(self) -> set[str]:
        """Those whose authors decide the order of its items."""
        records = (item for item in self.among if isinstance(item, Record))
        entries = filter(None, map(self.machine.entries.get, records))
        return {self.origin.span.pack, *(entry.pack for entry in entries)}

    def _named(self, item: Value) -> str:
        type_ = self.type.key if isinstance(self.type, MapOf) else self.type.item
        try:
            name = id_of(item, type_, self._record_name)
        except Fault:  # It is too long to write out.
            return ""
        return name if len(name) <= _LONGEST_NAME else unnamed.digest(name)

    def _record_name(self, record: Record) -> str:
        if (entry := self.machine.entries.get(record)) is None:
            return record.id
        return unnamed.digest(entry.span.text) if entry.id.isdecimal() else entry.key
