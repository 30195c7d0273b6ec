"""Retraces how one value came to be: where it was written or inherited, and each patch since."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from itertools import product

from rulekeep.authoring.provenance.parts import Contribution
from rulekeep_dsl.checker.content import paths
from rulekeep_dsl.packs.patch import AppliedPatch
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Entry, Variable
from rulekeep_dsl.typed.tree import Const
from rulekeep_dsl.typed.types import Field

Steps = tuple[Hashable, ...]


def name_of(step: Hashable) -> str:
    return step.id if isinstance(step, Entry) else str(step)


@dataclass(frozen=True, slots=True)
class Place:
    """Somewhere inside an entry or a setting. `steps` are fields, keys and ids."""

    owner: Entry | Variable
    path: str
    steps: Steps = ()

    def into(self, step: Hashable, name: str = "") -> Place:
        return Place(self.owner, f"{self.path}.{name or name_of(step)}", (*self.steps, step))

    def holds(self, value: object) -> bool:
        """Whether this is a record that is written here, rather than only mentioned."""
        return isinstance(value, Entry) and value.name == self.path


class History:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._changes = {
            owner: [(at, change) for change in changes for at in self._places(owner, change)]
            for owner, changes in program.changes.items()
        }

    def _places(self, owner: Entry | Variable, change: AppliedPatch) -> Iterator[Steps]:
        """A row that is headed `3, 5` is a place for each of its ranges."""
        type_ = owner.kind if isinstance(owner, Entry) else owner.type
        steps = paths.along(self._program, type_, change.patch.path[2:])
        return product(*(step if type(step) is tuple else [step] for step in steps))

    def of(self, place: Place, written: Contribution) -> tuple[Contribution, ...]:
        """All that went into the place's value, earliest first. `written` is where it is from."""
        start = self._start(place, written)
        earlier: tuple[Contribution, ...] = (start,) if start else ()
        if base := self._base_that_gives(place):
            inherited = self.of(replace(place, owner=base), start) if start else ()
            earlier = (*inherited, Contribution("based_on", place.owner.span, base.name))
        return (*earlier, *self.patched(place))

    def patched(self, place: Place) -> Iterator[Contribution]:
        """The patches of the place itself, and those that took a key or an id out of it."""
        for at, (patch, _) in self._since_overwritten(place):
            if at == place.steps:
                detail = "" if patch.overwrites else " ".join(patch.value.span.text.split())
                yield Contribution(patch.operation, patch.span, detail)
            elif at[:-1] == place.steps and patch.erases and at and not isinstance(at[-1], Field):
                yield Contribution("remove", patch.span, name_of(at[-1]))

    def _since_overwritten(self, place: Place) -> list[tuple[Steps, AppliedPatch]]:
        """The owner's changes after the last that replaced something around the place."""
        changes: list[tuple[Steps, AppliedPatch]] = []
        for at, change in self._changes.get(place.owner, ()):
            if change.patch.overwrites and at != place.steps and at == place.steps[: len(at)]:
                changes.clear()
            else:
                changes.append((at, change))
        return changes

    def _start(self, place: Place, written: Contribution) -> Contribution | None:
        """What the first patch of the place met there."""
        met = (change for at, change in self._since_overwritten(place) if at == place.steps)
        if (first := next(met, None)) is None:
            return written
        if first.before is None or first.before == first.patch.path[-1].span:
            return None
        field = place.steps[-1] if place.steps else None
        if isinstance(field, Field):
            default = self._program.defaults.get(field)
            if isinstance(default, Const) and default.span == first.before:
                return Contribution("default", field.span)
        return Contribution("set", first.before)

    def _base_that_gives(self, place: Place) -> Entry | None:
        """The owner's base, if the field that the place lies in was taken from there."""
        content, owner = self._program.content, place.owner
        if not (isinstance(owner, Entry) and (base := self._program.bases.get(owner))):
            return None
        field = place.steps[0]
        if not (isinstance(field, Field) and (theirs := content.get(base, {}).get(field))):
            return None
        ours = content[owner].get(field)
        written = Contribution("set", ours.span if ours else field.span)
        start = self._start(Place(owner, "", (field,)), written)
        return base if start and start.span == theirs.span else None
