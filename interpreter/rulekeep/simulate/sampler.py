"""Runs a job natively where it can, and in Python where it must."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from math import inf

from rulekeep.backends.python.module import bold_module, compile_module, module_of
from rulekeep.backends.wasm import compiling
from rulekeep.backends.wasm.instance import Instance
from rulekeep.backends.wasm.layout import Layout
from rulekeep.runtime.errors import RuleError, Unsupported
from rulekeep.runtime.host import Host
from rulekeep.runtime.machine import Machine, Module
from rulekeep.runtime.ordinary import is_ordinary
from rulekeep.runtime.scripted import ScriptedDice
from rulekeep.simulate.in_python import InPython, Tape, first_seed
from rulekeep.simulate.job import Job
from rulekeep.simulate.plan import Engine as Engine
from rulekeep_dsl import cache
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Variable
from rulekeep_dsl.typed.tree import Value

_SECONDS_TO_COMPILE = 0.1
_SECONDS_PER_NODE = 25e-6
_WORTH_KEEPING = 5_000
"""Nodes. So much code is slow to optimise, and it is native code that the cache can keep."""
_PATIENCE = 20
"""Replays after which the native engine is given up, if they are a third of its runs."""


class Sampler:
    """With `AUTO` a small job starts in Python, unless native code is in the cache. With `NATIVE`
    it raises `Unsupported` if there can be none.

    `replays` counts the runs that native code began and Python had to make. Without native
    code, a run is begun by bold Python in its place.
    """

    def __init__(self, job: Job, engine: Engine = Engine.AUTO) -> None:
        self.job = job
        self._name = job.cache_name()
        self.replays = self._native_runs = 0
        self._may_change = engine is Engine.AUTO
        self._values = job.program
        self._prepare: Callable[[Machine], None] | None = None
        self._in_python: InPython | None = None
        self._instance: Instance | None = None
        self._given: Mapping[Variable, Value] = {}
        self._has_started = self._has_given = False
        self._in_bold: InPython | None = None
        self._may_be_bold = True
        self._bold_runs = self._bold_failures = 0
        if engine is Engine.NATIVE:
            self._compile()
        elif engine is Engine.AUTO and (cache.has(self._name) or self._size > _WORTH_KEEPING):
            self.expect(inf)

    @property
    def engine(self) -> Engine:
        return Engine.NATIVE if self._instance else Engine.PYTHON

    def expect(self, seconds: float) -> bool:
        """Goes native if that is sooner than so much more work in Python, and says if it has."""
        if not self._may_change or self._instance or seconds < _SECONDS_TO_COMPILE:
            return False
        if seconds == inf or seconds > _SECONDS_TO_COMPILE + _SECONDS_PER_NODE * self._size:
            try:
                self._compile()
            except Unsupported:
                self._may_change = False
        return self._instance is not None

    def start_from(
        self, prepare: Callable[[Machine], None] | None, values: Program | None = None
    ) -> None:
        """Runs begin as `prepare` leaves a new machine. `values` is the job's program with other
        values in its entries and settings. Both may change only what is unsettled.
        """
        self._prepare, self._values = prepare, values or self._values
        self._in_python, self._in_bold, self._has_started = None, None, False

    def give(self, values: Mapping[Variable, Value]) -> None:
        """Later runs have these values, which hold no records, in settings that are not settled.

        It is far quicker than `start_from`. Each call must be for the same settings.
        """
        self._given, self._has_given = values, False
        self._may_be_bold = self._may_be_bold and not self._instance and is_ordinary(values)

    def inspect(
        self, seed: int, number: int, variables: Sequence[Variable]
    ) -> tuple[list[str], list[Value]]:
        """One run's outcomes, and what it leaves in these variables, which hold no records."""
        found: list[list[str]] = [[] for _ in self.job.roots]
        seed = first_seed(seed)
        if self._natively(seed, range(number, number + 1), (), found) > number and self._instance:
            return [outcome for (outcome,) in found], [self._instance[each] for each in variables]
        outcomes = self._python().run(seed + number, (), self._given)
        return outcomes, [self._python()[each] for each in variables]

    def sample(
        self, seed: int, numbers: range, tapes: Sequence[Tape] = (), *, explains: bool = True
    ) -> list[list[str]]:
        """For each root, each run's outcome. The runs take the tapes in turn.

        Unless it `explains`, which takes time, an error may leave out some of the rules on its way.
        """
        found: list[list[str]] = [[] for _ in self.job.roots]
        number, seed = numbers.start, first_seed(seed)
        while (
            number := self._natively(seed, range(number, numbers.stop), tapes, found)
        ) in numbers:
            tape = tapes[number % len(tapes)] if tapes else ()
            outcomes = self._one_run(seed + number, tape, explains)
            for column, outcome in zip(found, outcomes, strict=True):
                column.append(outcome)
            number += 1
        return found

    def warm_up(self) -> None:
        """Does now what the first run would have to, so that timing it is fair."""
        self._natively(0, range(0), (), [[]])
        if not (self._instance or self._boldly()):
            self._python()

    @cached_property
    def _size(self) -> int:
        return sum(1 for _ in self.job.flat.nodes())

    def _compile(self) -> None:
        job, layout = self.job, Layout(self.job.program)
        if not (module := compiling.fetch(self._name)):
            from rulekeep.backends.wasm.module import module_text

            compiling.engine()
            module = compiling.compiled(module_text(job.flat, job.roots, layout), self._name)
        self._instance = Instance(module, layout, job.roots)

    def _natively(
        self, seed: int, numbers: range, tapes: Sequence[Tape], found: list[list[str]]
    ) -> int:
        """Gives the number of the first run that it leaves to Python."""
        if not self._instance:
            return numbers.start
        try:
            if not self._has_started:
                self._instance.start_from(self._state())
                self._has_started, self._has_given = True, False
            if not self._has_given:
                self._instance.give(self._given)
                self._has_given = True
            reached = self._instance.sample(seed, numbers, tapes, found)
        except Unsupported:
            if not self._may_change:
                raise
            self._instance, self._may_change = None, False
            return numbers.start
        self._native_runs += reached - numbers.start
        self.replays += reached in numbers
        if self._may_change and self.replays > max(_PATIENCE, self._native_runs // 2):
            self._instance, self._may_change = None, False
        return reached

    def _state(self) -> Machine:
        machine = Host(replace(self._bare, program=self._values), ScriptedDice()).machine
        if self._prepare:
            self._prepare(machine)
        return machine

    @cached_property
    def _bare(self) -> Module:
        return compile_module(self.job.program, [])

    @cached_property
    def _fast(self) -> Module:
        return module_of(self.job.flat, self.job.mode)

    @cached_property
    def _bold(self) -> Module | None:
        return bold_module(self.job.flat)

    @cached_property
    def _plain(self) -> Module:
        job = self.job
        return compile_module(job.rewritten, job.roots, replace(job.mode, fast=False))

    def _python(self) -> InPython:
        self._in_python = self._in_python or self._running(self._fast)
        return self._in_python

    def _boldly(self) -> InPython | None:
        if self._instance or not self._may_be_bold:
            return None
        if not self._in_bold and self._bold:
            with suppress(RuleError):
                running = self._running(self._bold)
                self._in_bold = running if running.is_ordinary() else None
        self._may_be_bold = bool(self._in_bold)
        return self._in_bold

    def _running(self, module: Module) -> InPython:
        return InPython(replace(module, program=self._values), self.job.roots, self._prepare)

    def _one_run(self, seed: int, tape: Tape, explains: bool) -> list[str]:
        if bold := self._boldly():
            self._bold_runs += 1
            with suppress(RuleError):
                return bold.run(seed, tape, self._given)
            self._bold_failures += 1
            self._may_be_bold = self._bold_failures <= max(_PATIENCE, self._bold_runs) // 5
        try:
            return self._python().run(seed, tape, self._given)
        except RuleError:
            if explains:  # The same run fails again, this time naming every rule on its way.
                self._running(self._plain).run(seed, tape, self._given)
            raise
