"""Finds the assignments that a save's state would hide, so that none is ignored in silence."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rulekeep import loading
from rulekeep.backends.python.module import compile_module
from rulekeep.play.checkpoints import restoring
from rulekeep.play.checkpoints.baseline import Baseline
from rulekeep.play.checkpoints.snapshots import Snapshot
from rulekeep.runtime import snapshots
from rulekeep.runtime.machine import Machine, Module
from rulekeep.runtime.scripted import ScriptedDice
from rulekeep.runtime.values import id_of
from rulekeep_dsl.packs.assignments import Assignment
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Entry, Variable
from rulekeep_dsl.typed.types import Field

Place = tuple[Entry | None, Field | Variable]


def put_back(baseline: Baseline, state: Snapshot) -> list[str]:
    """Puts a save's state into a new machine, and names what the packs no longer have."""
    try:
        return restoring.restore(baseline, state).losses.left_out
    except restoring.Unusable as error:
        raise loading.Misuse(f"the save {error}") from None


class Resumed:
    """A save's state, and the program as it is without any further assignment."""

    def __init__(self, state: Snapshot, program: Program) -> None:
        baseline = Baseline(Machine(compile_module(program, []), ScriptedDice()))
        self._state = state
        self._starts = {_key(place): text for place, text in _starts(baseline)}
        self._dropped = put_back(baseline, state)

    def refuse_hidden(self, module: Module, further: Sequence[Assignment]) -> None:
        """Raises `Misuse` if the assignments, which the module has, set what the save holds.

        They may set it directly, or by way of a default or a start that is worked out from them.
        """
        baseline = Baseline(Machine(module, ScriptedDice()))
        starts = dict(_starts(baseline))
        given = ", ".join(f"`{each}`" for each in further)
        for lost in put_back(baseline, self._state):
            if lost not in self._dropped:
                raise loading.Misuse(f"with {given}, what the save holds of `{lost}` would be lost")
        aimed = {
            (entry, place): f"`{each}`"
            for each in further
            for entry, place, _ in module.program.assigned[each.full_path].destinations
        }
        for place in _held(baseline):
            start = starts.get(place)
            if place in aimed or start != self._starts.get(_key(place), start):
                name = ".".join(part.name for part in place if part)
                raise loading.Misuse(
                    f"the save holds `{name}` as play left it, so {aimed.get(place, given)} cannot "
                    "change how it starts; change something else, or start without the save"
                )


def _key(place: Place) -> tuple[str, ...]:
    """The same in any program."""
    return tuple(part.key for part in place if part)


def _starts(baseline: Baseline) -> Iterator[tuple[Place, str]]:
    """What each place that play can change starts as, written with ids."""
    for place, start in baseline.starts.items():
        pair = place if isinstance(place, tuple) else (None, place)
        yield pair, id_of(start, pair[1].type)


def _held(baseline: Baseline) -> Iterator[Place]:
    """The places that are no longer as they started. A spawned copy stands for its entry."""
    machine = baseline.machine
    for variable, start in baseline.variables.items():
        if machine[variable] != start:
            yield None, variable
    for record, field, value in snapshots.Snapshot(machine).fields:
        own = machine.entries.get(record)
        originals = [own] if own else baseline.namesakes.get((machine.kind_of(record), record.id))
        for entry in originals or ():
            if value != baseline.entries[entry][field]:
                yield entry, field
