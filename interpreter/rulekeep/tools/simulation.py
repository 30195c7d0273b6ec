"""Samples an expression. Each run's dice come from the seed and that run's number alone."""

from __future__ import annotations

import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from rulekeep.compiler.lower import Mode
from rulekeep.compiler.module import compile_module
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.values import id_of
from rulekeep.tools.query import CheckedQuery


@dataclass
class Tally:
    """Counts by id."""

    runs: int = 0
    seconds: float = 0
    result: Counter[str] = field(default_factory=Counter)
    watch: dict[str, Counter[str]] = field(default_factory=dict)


class Sampler:
    def __init__(self, query: CheckedQuery, *, inline: bool = True) -> None:
        self._query = query
        self._inline = inline
        self._random = Random()
        draw = self._random.random
        module = compile_module(
            query.program, query.routines, Mode(False, query.policy), inline=inline
        )
        self._machine = Machine(module, lambda sides: int(draw() * sides) + 1, random=draw)

    def sample(self, seed: int, numbers: range) -> Tally:
        start, machine, routines = time.perf_counter(), self._machine, self._query.routines
        counts: list[Counter[str]] = [Counter() for _ in routines]
        for number in numbers:
            self._random.seed((seed % 2**64 << 64) + number)
            machine.reset()
            try:
                for routine, seen in zip(routines, counts, strict=True):
                    seen[id_of(machine.call(routine), routine.result)] += 1
            except RuleError:
                if (
                    self._inline
                ):  # The same run fails again, this time naming every rule on its way.
                    Sampler(self._query, inline=False).sample(seed, range(number, number + 1))
                raise
        watch = dict(zip(self._query.watched, counts[1:], strict=True))
        return Tally(len(numbers), time.perf_counter() - start, counts[0], watch)
