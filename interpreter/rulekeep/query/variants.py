"""Samples one query with many sets of values, checking and compiling it once where that is sound.

The packs are checked with a huge number, a *marker*, in place of each value. Wherever a marker has
ended up, in the entry or in those that are based on it, the code is left to read from memory.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from time import perf_counter
from typing import Any

from rulekeep import loading
from rulekeep.query.query import CheckedQuery, Query
from rulekeep.query.sampling import counting_afresh, counting_of
from rulekeep.query.stopping import job_for
from rulekeep.query.sweep import assigning
from rulekeep.simulate.counting import Counting, Tally
from rulekeep.simulate.sampler import Engine
from rulekeep.simulate.simulation import simulate
from rulekeep_dsl.packs.assignments import Assignment
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.tree import Value

_MARKER = 7_919_000_003
_PILOT = 10
_BATCH = 2_000
Values = Sequence[Any]
Setting = dict[str, Any]


def with_setting(query: Query, setting: Setting) -> Query:
    return assigning(query, [Assignment.of(path, value) for path, value in setting.items()])


class Variants:
    """`query` is one of them, which has the types of them all."""

    def __init__(
        self, query: Query, paths: Mapping[str, Values], seed: int, jobs: int | None, engine: Engine
    ) -> None:
        self._asked = query
        self._seed = seed
        self._jobs = jobs
        self._engine = engine
        self._markers = {_MARKER * 3**place: path for place, path in enumerate(paths)}
        self._shared: tuple[Counting, Program] | None = None
        listed = (values for values in paths.values() if not isinstance(values, range))
        if all(isinstance(value, int) for values in listed for value in values):
            self._share()
        if not self._shared:
            firsts = {path: values[0] for path, values in paths.items()}
            self.query: CheckedQuery = with_setting(query, firsts).check()

    def count(self, setting: Setting, numbers: range, expected: int) -> Tally:
        """`expected` is how many such counts may be to come."""
        if not self._shared:
            query = with_setting(self._asked, setting).check()
            again = partial(counting_afresh, query.asked, self._engine)
            counting = counting_of(query, self._engine)
            *_, tally = simulate(counting, again, self._seed, numbers, self._jobs)
            return tally
        start, tally, (counting, program) = perf_counter(), Tally(), self._shared
        assert counting.sampler is not None
        prepare = self.query.prepare if self._asked.start else None
        counting.sampler.start_from(prepare, self._with_values(program, setting))
        while rest := numbers[tally.runs :]:
            is_native = counting.sampler.engine is Engine.NATIVE
            tally += counting.count(
                self._seed, rest[: _BATCH if is_native else _PILOT + tally.runs]
            )
            counting.sampler.expect(tally.seconds / tally.runs * len(numbers) * expected)
        return replace(tally, seconds=perf_counter() - start)

    def _with_values(self, program: Program, setting: Setting) -> Program:
        values = {marker: setting[path] for marker, path in self._markers.items()}
        initial, content = dict(program.initial), dict(program.content)
        for variable in self._variables:
            initial[variable] = replace(
                initial[variable], value=_put(initial[variable].value, values)
            )
        for entry, field in self._fields:
            given = content[entry][field]
            content[entry] = content[entry] | {
                field: replace(given, value=_put(given.value, values))
            }
        return replace(program, initial=initial, content=content)

    def _share(self) -> None:
        marked = with_setting(self._asked, {path: marker for marker, path in self._markers.items()})
        loaded = loading.load_files(marked.files, marked.assignments)
        if loaded.errors:
            return
        self.query = marked.check(loaded.program)
        job, program = job_for(self.query), loaded.program
        starts = {variable: {*_large(start.value)} for variable, start in program.initial.items()}
        given = {
            (entry, field): found
            for entry, fields in program.content.items()
            for field, value in fields.items()
            if (found := {*_large(value.value)})
        }
        # Any other large number may have been worked out from a marker, as a state's start can be.
        if not self.query.is_compiled or set().union(*starts.values(), *given.values()) != {
            *self._markers
        }:
            return
        self._variables = [variable for variable, found in starts.items() if found]
        self._fields = list(given)
        unsettled = job.mode.unsettled | {*self._variables} | {field for _, field in given}
        job = replace(job, mode=replace(job.mode, unsettled=unsettled))
        self._shared = counting_of(self.query, self._engine, job), job.program


def _large(value: Value) -> Iterator[int]:
    if isinstance(value, tuple | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _large(part)
    elif isinstance(value, int) and abs(value) > _MARKER // 2:
        yield value


def _put(value: Value, values: Mapping[int, Value]) -> Value:
    if isinstance(value, dict):
        return {key: _put(part, values) for key, part in value.items()}
    if isinstance(value, tuple):
        return tuple.__new__(type(value), (_put(part, values) for part in value))
    return values.get(value, value) if type(value) is int else value
