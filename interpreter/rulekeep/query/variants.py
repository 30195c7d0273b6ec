"""Samples one query with many sets of values, as `sim --set` would sample each.

The plain way is to check the packs again for each. Where the checker has found that it only copies
a number, and says where to, the packs are checked and compiled once, with those places left
unsettled. Each set of numbers is then written there.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from rulekeep.backends.python.module import compile_module
from rulekeep.chance.distribution import Distribution
from rulekeep.ir import nodes as ir
from rulekeep.loading import Misuse
from rulekeep.query.query import CheckedQuery, Query
from rulekeep.query.sampling import counting_afresh, counting_of
from rulekeep.query.stopping import job_for
from rulekeep.query.sweep import Axis, assigning
from rulekeep.runtime.checks import run_checks
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.machine import Module
from rulekeep.simulate.counting import Counting
from rulekeep.simulate.job import Job
from rulekeep.simulate.sampler import Engine
from rulekeep.simulate.simulation import simulate
from rulekeep.simulate.tuning import PassedOver, Point
from rulekeep_dsl import limits
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs import data
from rulekeep_dsl.packs.assignments import Assignment
from rulekeep_dsl.typed.destinations import Destination
from rulekeep_dsl.typed.program import Computed, Program
from rulekeep_dsl.typed.symbols import Variable
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import BOOL, Field


class Variants:
    """`query` is the first of them, which has the types of them all."""

    def __init__(
        self, query: Query, axes: Sequence[Axis], seed: int, jobs: int | None, engine: Engine
    ) -> None:
        self.axes = axes
        self._seed, self._jobs, self._engine = seed, jobs, engine
        first = self.row((0,) * len(axes))
        _refuse_repeats(query, first)
        self.query = assigning(query, first).check()
        self._assigned = [self.query.program.assigned[each.full_path] for each in first]
        is_copied = all(each.is_only_copied for each in self._assigned)
        self._shared = self._share() if is_copied and self.query.is_compiled else None

    @property
    def is_checked_once(self) -> bool:
        return self._shared is not None

    def row(self, point: Point) -> list[Assignment]:
        return [axis.at(position) for axis, position in zip(self.axes, point, strict=True)]

    def measure(self, point: Point, numbers: range, more: int = 0) -> Distribution[int]:
        """The results of the runs of these numbers. So many `more` such calls may be to come."""
        row = self.row(point)
        asked = assigning(self.query.asked, row)
        afresh = partial(counting_afresh, asked, self._engine)
        try:
            counting = self._written_in(row) or self._checked_again(asked)
            *_, tally = simulate(counting, afresh, self._seed, numbers, self._jobs)
        except RuleError as error:
            raise PassedOver(f"{error.message} ({error.diagnostic().span})") from None
        for sampler in counting.samplers:
            sampler.expect(tally.seconds * more)
        is_chance = self.query.main.result is BOOL
        odds = Distribution.of_counts(tally.result)
        if len(odds.chances) == 1 and counting.sampler and not _has_chance(counting.sampler.job):
            odds = Distribution(dict.fromkeys(odds.chances, Fraction(1)))
        return odds.renamed(lambda id_: int(id_ == "true" if is_chance else id_))

    def _checked_again(self, asked: Query) -> Counting:
        query = asked.check()
        if query.program.checks:
            _demand_checks(compile_module(query.program, query.program.checks))
        return counting_of(query, self._engine)

    def _share(self) -> _Shared:
        job = job_for(self.query)
        places = [{at.place for at in each.destinations} for each in self._assigned]
        job = replace(job, mode=replace(job.mode, unsettled=job.mode.unsettled.union(*places)))
        read = _read_by(job)
        for axis, own in zip(self.axes, places, strict=True):
            if read.isdisjoint(own):
                raise Misuse(
                    f"`{self.query.main}` never reads `{axis.path}`, so varying it changes nothing"
                )
        return _Shared(self.query, job, self._engine)

    def _written_in(self, row: Sequence[Assignment]) -> Counting | None:
        """None unless the values are all numbers that the checker would only have copied."""
        if not self._shared:
            return None
        program = self._shared.program
        for assignment, assigned in zip(row, self._assigned, strict=True):
            number = data.number(assignment.patch.value) if assignment.patch else None
            if number is None or abs(number) > limits.NUMBER:
                return None
            program = _with_number(program, assigned.destinations, number)
        return self._shared.counting_with(program, row)


class _Shared:
    """What is compiled once. None of it is specialised on the places that are to be written."""

    def __init__(self, query: CheckedQuery, job: Job, engine: Engine) -> None:
        self.program = job.program
        self._query = query
        self._counting = counting_of(query, engine, job)
        self._checks = compile_module(job.program, job.program.checks)
        self._resumed = query.asked.resumed() if query.asked.start else None

    def counting_with(self, program: Program, row: Sequence[Assignment]) -> Counting:
        module = replace(self._checks, program=program)
        if self._resumed:
            self._resumed.refuse_hidden(module, assigning(self._query.asked, row).further)
        if program.checks:
            _demand_checks(module)
        for sampler in self._counting.samplers:
            sampler.start_from(self._query.prepare if self._resumed else None, program)
        return self._counting


def _refuse_repeats(query: Query, row: Sequence[Assignment]) -> None:
    places = [each.place for each in (*query.further, *row)]
    for each in row:
        if places.count(each.place) > 1:
            raise Misuse(f"`{each.path}` is varied, so it cannot be set or varied a second time")


def _demand_checks(module: Module) -> None:
    """A value that `rulekeep check` would refuse is no answer."""
    problems = Problems()
    run_checks(module, problems)
    for problem in problems:
        if problem.is_error:
            raise PassedOver(f"a pack's check refuses it: {problem.message}")


def _read_by(job: Job) -> set[Field | Variable]:
    """All that the job's code may read, and perhaps more."""
    nodes = [node for body in job.flat.bodies.values() for node in ir.walk(*body)]
    fields = {node.field for node in nodes if isinstance(node, ir.GetField)}
    for default in job.program.defaults.values():
        fields.update(default.inputs if isinstance(default, Computed) else ())
    return fields | {node.variable for node in nodes if isinstance(node, ir.GetVariable)}


def _has_chance(job: Job) -> bool:
    nodes = (node for body in job.flat.bodies.values() for node in ir.walk(*body))
    return any(isinstance(node, ir.Roll | ir.Throw | ir.Lot | ir.Shuffle) for node in nodes)


def _with_number(program: Program, destinations: Sequence[Destination], number: int) -> Program:
    initial, content = dict(program.initial), dict(program.content)
    for entry, place, steps in destinations:
        if isinstance(place, Variable):
            initial[place] = replace(
                initial[place], value=_put(initial[place].value, steps, number)
            )
        else:
            assert entry is not None
            given = content[entry][place]
            written = replace(given, value=_put(given.value, steps, number))
            content[entry] = content[entry] | {place: written}
    return replace(program, initial=initial, content=content)


def _put(value: Value, steps: Sequence[Value], number: int) -> Value:
    if not steps:
        return number
    step, *rest = steps
    part = _put(value[step], rest, number)
    if isinstance(value, dict):
        return value | {step: part}
    return (*value[:step], part, *value[step + 1 :])
