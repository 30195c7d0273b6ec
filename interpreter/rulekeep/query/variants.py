"""Samples one query with many sets of values, as `sim --set` would sample each.

The plain way is to check the packs again for each. Where the checker has found that it only copies
a value, and says where to, the packs are checked and compiled once, with code that relies on
nothing that the values differ in. Each set of values is then written into its memory.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from rulekeep.backends.python.module import compile_module
from rulekeep.ir import nodes as ir
from rulekeep.ir.optimise.settled import Place, Settled
from rulekeep.loading import Misuse, policy_called
from rulekeep.query.query import CheckedQuery, Query
from rulekeep.query.sampling import counting_of
from rulekeep.query.stopping import job_for
from rulekeep.query.sweep import Axis, assigning
from rulekeep.runtime.checks import run_checks
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.machine import Module
from rulekeep.simulate.counting import Counting
from rulekeep.simulate.job import Job
from rulekeep.simulate.sampler import Engine
from rulekeep.simulate.tuning import PassedOver, Point
from rulekeep_dsl.checker.content.reassigning import reassigned
from rulekeep_dsl.checker.statements.code_fields import amount_kept
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs.assignments import Assignment
from rulekeep_dsl.typed.program import Computed, Program
from rulekeep_dsl.typed.symbols import Effect, Routine, Variable
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import Field

if TYPE_CHECKING:
    from rulekeep.play.habits.course import Lessons

_Place = TypeVar("_Place", Field, Variable)
_MOST_FORESEEN = 40
_WORK_TO_COME = 20
"""How many times as much as one task's, in judging whether native code is worth compiling."""


class Practised(NamedTuple):
    """What was learnt for a candidate, as data and in words, and in how many runs."""

    lessons: Lessons
    habits: list[str]
    runs: int


class Counted(NamedTuple):
    results: Counter[str]
    seconds: float
    is_certain: bool
    """Whether the rules have no chance in them."""


class Variants:
    """One query with many sets of values. `query` has the first set, and the types of them all."""

    def __init__(self, query: Query, axes: Sequence[Axis], engine: Engine) -> None:
        self.axes = axes
        self._engine = engine
        first = self.row((0,) * len(axes))
        self.query = first_variant(query, axes).check()
        is_copied = _rewritten(self.query.program, first) is not None
        self._shared = self._share() if is_copied and self.query.is_compiled else None
        self._current: tuple[Point, CheckedQuery, Counting] | None = None

    @property
    def is_checked_once(self) -> bool:
        return self._shared is not None

    def row(self, point: Point) -> list[Assignment]:
        return [axis.at(position) for axis, position in zip(self.axes, point, strict=True)]

    def practise(
        self, point: Point, seed: object, start: Lessons | None, effort: int
    ) -> Practised | PassedOver:
        try:
            query, counting = self._at(point)
            assert query.course is not None
            sampler = counting.sampler or query.practice_sampler(self._engine)
            is_alike = _names(query.program) == _names(self.query.program)
            lessons, runs = query.course.learn(sampler, seed, start if is_alike else None, effort)
        except (RuleError, PassedOver) as error:
            return _passed_over(error)
        return Practised(lessons, query.course.described(lessons), runs)

    def count(
        self, point: Point, seed: int, numbers: range, lessons: Lessons | None = None
    ) -> Counted | PassedOver:
        """The results of the runs of these numbers. With no `lessons`, nobody has habits."""
        try:
            query, counting = self._at(point)
            if query.course and counting.sampler:
                counting.sampler.give(query.course.settings(lessons or query.course.blank))
            elif lessons:
                counting = counting_of(query.taught(lessons), self._engine)
            tally = counting.count(seed, numbers)
        except (RuleError, PassedOver) as error:
            return _passed_over(error)
        sampler = counting.sampler
        if sampler:
            sampler.expect(tally.seconds * _WORK_TO_COME)
        is_certain = len(tally.result) == 1 and bool(
            sampler and not _has_chance(sampler.job, query)
        )
        return Counted(tally.result, tally.seconds, is_certain)

    def _at(self, point: Point) -> tuple[CheckedQuery, Counting]:
        if not self._current or self._current[0] != point:
            self._current, row = None, self.row(point)
            program = self._shared and _rewritten(self._shared.program, row)
            if self._shared and program:
                self._current = point, self.query, self._shared.counting_with(program, row)
            else:
                query = assigning(self.query.asked, row).check()
                if query.program.checks:
                    _demand_checks(compile_module(query.program, query.program.checks))
                self._current = point, query, counting_of(query, self._engine)
        return self._current[1:]

    def _share(self) -> _Shared:
        """It looks ahead at some of the values, so as to compile only once."""
        job = job_for(self.query)
        foreseen = {axis.path: [*self._foreseen(job.program, axis)] for axis in self.axes}
        places = {path: _unlike(job.program, programs) for path, programs in foreseen.items()}
        shared = _Shared(self.query, job, self._engine, set().union(*places.values()))
        read = _read_by(shared.job)
        for axis in self.axes:
            if read.isdisjoint(_holding(job.program, axis.at(0), foreseen[axis.path])):
                raise Misuse(
                    f"`{self.query.main}` never reads `{axis.path}`, so varying it changes nothing"
                )
        return shared

    def _foreseen(self, program: Program, axis: Axis) -> Iterator[Program]:
        positions = [*range(min(len(axis.values), _MOST_FORESEEN))]
        if isinstance(axis.values, range):  # A formula that is as its default counts as unwritten.
            positions = [
                *positions[:2],
                *(axis.values.index(n) for n in (0, 1) if n in axis.values),
            ]
        return filter(None, (reassigned(program, axis.at(position)) for position in positions))


class _Shared:
    """What is compiled once. It is compiled again for values that its code is not right for."""

    def __init__(self, query: CheckedQuery, job: Job, engine: Engine, places: set[Place]) -> None:
        self.program, self.job = job.program, job
        self._query, self._engine = query, engine
        self._checks = compile_module(job.program, job.program.checks)
        self._resumed = query.asked.resumed() if query.asked.start else None
        self._unsettle(places)

    def counting_with(self, program: Program, row: Sequence[Assignment]) -> Counting:
        module = replace(self._checks, program=program)
        if self._resumed:
            self._resumed.refuse_hidden(module, assigning(self._query.asked, row).further)
        if program.checks:
            _demand_checks(module)
        if places := _unlike(self.program, [program]) - self.job.mode.unsettled:
            self._unsettle(places)
        for sampler in self._counting.samplers:
            sampler.start_from(self._query.prepare if self._resumed else None, program)
        return self._counting

    def _unsettle(self, places: set[Place]) -> None:
        mode = self.job.mode
        self.job = replace(self.job, mode=replace(mode, unsettled=mode.unsettled | places))
        self._counting = counting_of(self._query, self._engine, self.job)


def _rewritten(program: Program, row: Sequence[Assignment]) -> Program | None:
    for assignment in row:
        if (changed := reassigned(program, assignment)) is None:
            return None
        program = changed
    return program


def _unlike(program: Program, others: Sequence[Program]) -> set[Place]:
    """The places where any of the others differs in what code may be specialised on."""
    places: set[Place] = set()
    for other in others:
        touched = [e for e, given in program.content.items() if given is not other.content[e]]
        ours, theirs = (
            Settled.by(replace(each, content={e: each.content[e] for e in touched}), ())
            for each in (program, other)
        )
        places.update(_differing(ours.variables, theirs.variables))
        for entry in touched:
            places.update(_differing(ours.entries[entry], theirs.entries[entry]))
    return places


def _differing(ours: Mapping[_Place, Value], theirs: Mapping[_Place, Value]) -> Iterator[_Place]:
    """A map's order counts, so values are compared as they are written."""
    return (place for place, value in ours.items() if repr(value) != repr(theirs[place]))


def _holding(program: Program, assignment: Assignment, others: Sequence[Program]) -> set[Place]:
    """The places through which rules could read the assignment's value."""
    places: set[Place] = set()
    for entry, place, _ in program.assigned[assignment.full_path].destinations:
        value = program.content[entry][place].value if entry and isinstance(place, Field) else None
        places.add((isinstance(value, Routine) and amount_kept(program, value)) or place)
    for survey in program.surveys:
        if any(other.initial[survey].value != program.initial[survey].value for other in others):
            places.add(survey)
    return places


def _names(program: Program) -> list[str]:
    """Habits name entries by their places, so they suit only a program with the same entries."""
    return [entry.key for entry in program.content]


def _passed_over(error: RuleError | PassedOver) -> PassedOver:
    return error if isinstance(error, PassedOver) else PassedOver(error.brief)


def first_variant(query: Query, axes: Sequence[Axis]) -> Query:
    """The query with the first value of each axis. Raises `Misuse` if a path is given twice."""
    row = [axis.at(0) for axis in axes]
    places = [each.place for each in (*query.further, *row)]
    for each in row:
        if places.count(each.place) > 1:
            raise Misuse(f"`{each.path}` is varied, so it cannot be set or varied a second time")
    return assigning(query, row)


def _demand_checks(module: Module) -> None:
    """A value that `rulekeep check` would refuse is no answer."""
    problems = Problems()
    run_checks(module, problems)
    for problem in problems:
        if problem.is_error:
            raise PassedOver(f"a pack's check refuses it: {problem.message}")


def _read_by(job: Job) -> set[Place]:
    """All that the job's code may read, and perhaps more."""
    computed = (each for each in job.program.defaults.values() if isinstance(each, Computed))
    return job.flat.places_read().union(*(default.inputs for default in computed))


def _has_chance(job: Job, query: CheckedQuery) -> bool:
    """The lots of a policy that has habits are drawn only in practice."""
    program = job.program
    if query.course and Effect.ROLLS not in program.effects[query.main]:
        learnt = query.course.policies.values()
        named = (policy_called(program, seat.player) for seat in query.seats)
        policies = (program.default_policy if each in learnt else each for each in named)
        ways = [each.answer_to(asked) for each in policies if each for asked in program.questions]
        effects = (program.effects[way] for way in ways if isinstance(way, Routine))
        return "random" in ways or any(Effect.ROLLS in each for each in effects)
    chances = ir.Roll | ir.Throw | ir.Lot | ir.Shuffle
    return any(isinstance(node, chances) for node in job.flat.nodes())
