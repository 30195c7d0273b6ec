"""Finds the assignments that a save's state would hide, so that none is ignored in silence."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rulekeep import loading
from rulekeep.backends.python.module import starting_machine
from rulekeep.play.checkpoints import restoring
from rulekeep.play.checkpoints.baseline import Baseline, Place, declaration_of
from rulekeep.play.checkpoints.snapshots import Snapshot
from rulekeep.runtime.host import Host
from rulekeep.runtime.machine import Module
from rulekeep.runtime.restore_points import RestorePoint
from rulekeep.runtime.scripted import ScriptedDice
from rulekeep.runtime.values import id_of
from rulekeep_dsl.packs.assignments import Assignment
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.types import CodeType, Symbol


def put_back(baseline: Baseline, state: Snapshot) -> list[str]:
    """Puts a save's state into a new machine, and names what the packs no longer have."""
    try:
        return restoring.restore(baseline, state).losses.left_out
    except restoring.Unusable as error:
        raise loading.Misuse(error.said_of("the save")) from None


class Resumed:
    """A save's state, and the program as it is without any further assignment."""

    def __init__(self, state: Snapshot, program: Program) -> None:
        baseline = Baseline(starting_machine(program))
        self._state = state
        self._starts = {_key(place): _start(baseline, place) for place in baseline.starts}
        self._dropped = put_back(baseline, state)

    def refuse_hidden(self, module: Module, further: Sequence[Assignment]) -> None:
        """Raises `Misuse` if the assignments, which the module has, set what the save holds.

        They may set it directly, or by way of a default or a start that is worked out from them.
        """
        baseline = Baseline(Host(module, ScriptedDice()).machine)
        given = ", ".join(f"`{each}`" for each in further)
        for lost in put_back(baseline, self._state):
            if lost not in self._dropped:
                raise loading.Misuse(f"with {given}, what the save holds of `{lost}` would be lost")
        aimed = {
            (entry, place) if entry else place: f"`{each}`"
            for each in further
            for entry, place, _ in module.program.assigned[each.full_path].destinations
        }
        for place in _held(baseline):
            start = _start(baseline, place)
            if place in aimed or start != self._starts.get(_key(place), start):
                name = ".".join(symbol.name for symbol in _symbols(place))
                raise loading.Misuse(
                    f"the save holds `{name}` as play left it, so {aimed.get(place, given)} cannot "
                    "change how it starts; change something else, or start without the save"
                )


def _symbols(place: Place) -> tuple[Symbol, ...]:
    return place if isinstance(place, tuple) else (place,)


def _key(place: Place) -> tuple[str, ...]:
    """The same in any program."""
    return tuple(symbol.key for symbol in _symbols(place))


def _start(baseline: Baseline, place: Place) -> str:
    """What the place starts as, written with ids. Code has none."""
    type_ = declaration_of(place).type
    return "" if isinstance(type_, CodeType) else id_of(baseline.starts[place], type_)


def _held(baseline: Baseline) -> Iterator[Place]:
    """The places that are no longer as they started. A spawned copy stands for its entry."""
    machine = baseline.machine
    for variable, start in baseline.variables.items():
        if machine[variable] != start:
            yield variable
    for record, field, value in RestorePoint(machine).fields:
        for entry in machine.originals(record):
            if value != baseline.entries[entry][field]:
                yield entry, field
