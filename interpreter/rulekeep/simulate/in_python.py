"""The engine that runs anything, and that gives every error its message."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from random import Random

from rulekeep.runtime.machine import Machine, Module
from rulekeep.runtime.ordinary import is_ordinary
from rulekeep.runtime.outcomes import outcome_of
from rulekeep.runtime.restore_points import RestorePoint
from rulekeep_dsl.typed.symbols import Routine, Variable
from rulekeep_dsl.typed.tree import Value

Tape = Sequence[int]
"""The random numbers that a run draws first, each as its 53 bits."""
TAPE_BITS = 53
FRESH = -1
"""On a tape, it leaves that one draw to chance."""


def tape_of(sides: int, face: int) -> int:
    """What a tape holds so that such a die shows this face."""
    return ((2 * face - 1) << (TAPE_BITS - 1)) // sides


def first_seed(seed: int) -> int:
    """That of run 0. Each later run's is one more."""
    return seed % 2**64 << 64


class InPython:
    def __init__(
        self, module: Module, roots: Sequence[Routine], prepare: Callable[[Machine], None] | None
    ) -> None:
        self._roots = roots
        self._random = Random()
        self._draw: Callable[[], float] = self._random.random
        self._machine = Machine(module, lambda sides: int(self._draw() * sides) + 1)
        if prepare:
            prepare(self._machine)
            self._machine.start_here(RestorePoint(self._machine).fields)

    def __getitem__(self, variable: Variable) -> Value:
        """As the last run left it."""
        return self._machine[variable]

    def is_ordinary(self) -> bool:
        """Whether bold code may read all that it could come to."""
        machine, module = self._machine, self._machine.module
        variables = (machine[named] for named in module.names if isinstance(named, Variable))
        values = [*variables, *map(machine.bind, module.constants.values())]
        values += [value for _, value in machine.fields_behind(values)]
        return all(map(is_ordinary, values))

    def run(
        self, seed: int, tape: Tape = (), given: Mapping[Variable, Value] | None = None
    ) -> list[str]:
        """The outcome of each root, with these values in some settings."""
        machine, self._draw = self._machine, self._random.random
        self._random.seed(seed)
        if tape:
            taped = (
                bits / 2**TAPE_BITS if bits != FRESH else self._random.random() for bits in tape
            )
            self._draw = chain(taped, iter(self._random.random, None)).__next__
        machine.draw_from(self._draw)
        machine.reset()
        for variable, value in (given or {}).items():
            machine[variable] = value
        return [outcome_of(machine, machine.call(root), root.result) for root in self._roots]
