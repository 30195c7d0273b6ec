"""Expands each `--set PATH=1..5` or `--set PATH=8,12,16` into a query for every value."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import product
from math import prod

from rulekeep import loading
from rulekeep.loading import Misuse
from rulekeep.query.query import Query
from rulekeep.runtime.errors import RuleError
from rulekeep_dsl.packs.assignments import Assignment, overlaid
from rulekeep_dsl.roles import Role
from rulekeep_dsl.typed import types

Setting = dict[str, str]
"""How the value of each swept path is written. It is empty if nothing is swept."""

_MOST_SETTINGS = 1_000
_NUMBER = r"[-+\u2212\u2013]?[0-9]{1,18}"
_RANGE = re.compile(rf"({_NUMBER})\s*\.\.\s*({_NUMBER})")
_QUOTED_OR_MARK = re.compile(r""""(?:[^"\\]|\\.)*"|(?<!\w)'[^']*'|[][(){},]""")


@dataclass(frozen=True)
class Axis:
    """A path, and the values that it takes in turn: a range of numbers, or a list of YAML."""

    path: str
    values: range | Sequence[str]

    @staticmethod
    def of(assignment: Assignment, option: str = "--set") -> Axis | None:
        """The values of an assignment that is written with a range or a list of them."""
        if found := _RANGE.fullmatch(assignment.written):
            least, most = (int(re.sub("[\u2212\u2013]", "-", end)) for end in found.groups())
            if least > most:
                raise Misuse(f"`{option} {assignment}` is an empty range; write {most}..{least}")
            return Axis(assignment.path, range(least, most + 1))
        values = _between_commas(assignment.written)
        is_list = len(values) > 1 and all(values)
        return Axis(assignment.path, list(dict.fromkeys(values))) if is_list else None

    @staticmethod
    def of_values(path: str, values: Sequence[object]) -> Axis:
        """Takes Python values."""
        if isinstance(values, range):
            return Axis(path, values)
        return Axis(path, [Assignment.of(path, value).written for value in values])

    def at(self, position: int) -> Assignment:
        value = self.values[position]
        if isinstance(value, int):
            return Assignment.of(self.path, value)
        return Assignment.read(self.path, value)


def _between_commas(text: str) -> list[str]:
    """Cuts the text at each comma that is outside brackets and quotes."""
    values, start, depth = [], 0, 0
    for mark in _QUOTED_OR_MARK.finditer(text):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if mark[0] == "," and not depth:
            values.append(text[start : mark.start()].strip())
            start = mark.end()
    return [*values, text[start:].strip()]


def sweep(query: Query) -> list[tuple[Setting, Query]]:
    """Every combination of the values, the last changing fastest."""
    axes = _axes(query)
    if (count := prod(len(axis.values) for axis in axes)) > _MOST_SETTINGS:
        raise Misuse(f"a sweep can have at most {_MOST_SETTINGS:,} settings, not {count:,}")
    rows = product(*([axis.at(at) for at in range(len(axis.values))] for axis in axes))
    return [(setting_of(row), assigning(query, row)) for row in rows]


def two_sides(query: Query) -> Sequence[Query] | None:
    """The queries of `--set PATH=FIRST,SECOND`, or of one path that is set twice."""
    if len(swept := sweep(query)) == 2:
        return [each for _, each in swept]
    times = Counter(each.place for each in query.assignments)
    if len(swept) > 1 or [count for count in times.values() if count > 1] != [2]:
        return None
    orders = reversed(query.assignments), query.assignments
    return [replace(query, assignments=overlaid(order)) for order in orders]


def assigning(query: Query, row: Sequence[Assignment]) -> Query:
    """The query with these assignments in place of any that it has to the same places."""
    places = {each.place for each in row}
    kept = (each for each in query.assignments if each.place not in places)
    return replace(query, assignments=(*kept, *row))


def setting_of(row: Iterable[Assignment]) -> Setting:
    return {each.path: each.written for each in row}


def _axes(query: Query) -> list[Axis]:
    """What is swept. A list is one value where the field's type has commas of its own."""
    axes = {each: axis for each in query.further if (axis := Axis.of(each))}
    for swept in axes:
        if sum(each.place == swept.place for each in query.assignments) > 1:
            raise Misuse(f"`{swept.path}` is swept, so it cannot be set a second time")
    if all(isinstance(axis.values, range) for axis in axes.values()):
        return list(axes.values())
    first = assigning(query, [axis.at(0) for axis in axes.values()])
    assigned = loading.load_files(first.files, first.assignments).program.assigned

    def is_one_value(assignment: Assignment, axis: Axis) -> bool:
        found = assigned.get(assignment.full_path)
        if assignment.mistakes or isinstance(axis.values, range) or not found:
            return False
        type_ = types.present(found.type)
        if isinstance(type_, types.CodeType):
            return type_.form is not Role.FORMULA
        return type_ is types.TEXT or isinstance(type_, types.Struct)

    return [axis for assignment, axis in axes.items() if not is_one_value(assignment, axis)]


@contextmanager
def blaming(setting: Setting) -> Iterator[None]:
    """A run that fails meanwhile says which values it had."""
    try:
        yield
    except RuleError as error:
        if setting:
            error.message += f" (with {written(setting)})"
        raise


def written(setting: Setting) -> str:
    return ", ".join(f"{path}={value}" for path, value in setting.items())
