"""Line coverage: a copy of a program in which each line of the authors' code says when it runs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Set
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from rulekeep.files import portable
from rulekeep.runtime.dice import Die
from rulekeep.runtime.errors import Origin
from rulekeep.runtime.host import Host
from rulekeep.runtime.machine import Module
from rulekeep_dsl.diagnostics import aligned
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Source
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Routine

_NOT_MEASURED = (Role.TEST, Role.ODDS, Role.CHECK, Role.INVARIANT, Role.GOAL, Role.PREVIEW)
"""The roles of the tests' own code, and of code that neither a test nor a bot runs."""


class Line(NamedTuple):
    source: Source
    number: int


@dataclass(frozen=True)
class FileCoverage:
    """What was run of one file. `lines` are the numbers of those that hold code, in order."""

    path: str
    lines: list[int]
    missed: Set[int]

    @property
    def gaps(self) -> str:
        """The missed lines, as in `3, 8-12`. A range runs on over lines that hold no code."""
        runs = (list(run) for lost, run in groupby(self.lines, self.missed.__contains__) if lost)
        return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _totals(files: Collection[FileCoverage]) -> tuple[int, int]:
    """How many lines they have, and how many of those were missed."""
    return sum(len(file.lines) for file in files), sum(len(file.missed) for file in files)


def percent(files: Collection[FileCoverage]) -> float:
    """Rounded down to a tenth, so that what is shown never passes a bar that the truth misses."""
    lines, missed = _totals(files)
    return (lines - missed) * 1000 // lines / 10 if lines else 100.0


def table(files: Collection[FileCoverage]) -> str:
    groups = [*((portable(file.path), [file], file.gaps) for file in files), ("Total", files, "")]
    rows = [["File", "Lines", "Missed", "Covered", "Missed lines"]]
    for name, group, gaps in groups:
        rows.append([name, *map(str, _totals(group)), f"{percent(group):.1f}%", gaps])
    return "\n".join(aligned(rows, left=(0, 4))) + "\n"


class ProbedHost(Host):
    """A host for a program with probes. `reached` holds the number of each that has run."""

    def __init__(self, module: Module, die: Die) -> None:
        self.reached: set[int] = set()
        super().__init__(module, die)

    def reach(self, origin: Origin, probe: int) -> None:
        self.reached.add(probe)


class Probes:
    """`program` has a probe on each line of `packs`, but for routines whose role is `left_out`.

    A probe is an aside, so the odds solver never meets one.
    """

    def __init__(self, program: Program, packs: Collection[str], left_out: Role) -> None:
        self._packs = packs
        self._numbers: dict[Line, int] = {}
        self._in_fields = {
            routine for routines in program.implementations.values() for routine in routines
        }
        self._instances = {reaction.instance for reaction in program.reactions}
        self._names = {declaration.span for declaration in program.declarations}
        unprobed = (*_NOT_MEASURED, left_out)
        self.program = program.rewritten(
            lambda routine, body: body if routine.role in unprobed else self._probed(routine, body)
        )

    def files(self, reached: Set[int]) -> list[FileCoverage]:
        lines: dict[str, list[int]] = defaultdict(list)
        missed: dict[str, set[int]] = defaultdict(set)
        for (source, number), probe in self._numbers.items():
            lines[source.path].append(number)
            if probe not in reached:
                missed[source.path].add(number)
        return [FileCoverage(path, sorted(lines[path]), missed[path]) for path in sorted(lines)]

    def _probed(self, routine: Routine, block: t.Block, passed: Iterable[Line] = ()) -> t.Block:
        """`passed` are the lines whose probes must have run before this block can."""
        passed = set(passed)
        out: list[t.Statement] = []
        for statement in block:
            span = statement.span
            line = Line(span.source, span.line)
            if span.pack in self._packs and line not in passed and self._counts(routine, statement):
                passed.add(line)
                probe = self._numbers.setdefault(line, len(self._numbers))
                out.append(build.aside(Request.REACH, span, build.constant(span, probe)))
            out.append(self._inside(routine, statement, passed))
        return tuple(out)

    def _inside(self, routine: Routine, node: t.Statement, passed: Set[Line]) -> t.Statement:
        match node:
            case t.If():
                then = self._probed(routine, node.then, passed)
                otherwise = self._probed(routine, node.otherwise, passed)
                return replace(node, then=then, otherwise=otherwise)
            case t.For() | t.Loop() | t.Aside():
                return replace(node, body=self._probed(routine, node.body, passed))
            case t.Return(value=t.Do() as choices) if routine.role is Role.QUESTION:
                body = self._probed(routine, choices.body, passed)
                return replace(node, value=replace(choices, body=body))
        return node

    def _counts(self, routine: Routine, node: t.Statement) -> bool:
        """Whether an author wrote this as code: the checker adds statements, and prose is data."""
        match node:
            case t.Return(value=t.Const(type=types.NOTHING)):
                # A body that runs off its end is given a `return`, placed at its header.
                is_added = node.span == routine.span or node.span in self._names
                return not is_added and routine.role is not Role.QUESTION
            case t.Return(value=t.Const()) if routine.role in (Role.FORMULA, Role.TEMPLATE):
                return False
            case t.For() if node.local in self._instances:
                return False
        return (
            node.span != routine.span or routine in self._in_fields or routine.role is Role.DEFAULT
        )
