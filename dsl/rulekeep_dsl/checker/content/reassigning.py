"""Gives an assignment or a number another value, without checking the packs again."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from rulekeep_dsl.checker.content.fields import Content
from rulekeep_dsl.checker.content.following import numbers_in
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.checker.expressions.builtins.content import survey_again, write_again
from rulekeep_dsl.checker.statements.code_fields import CodeFields, amount_kept
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs import data as d
from rulekeep_dsl.packs.assignments import Assignment
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.destinations import Assigned, Destination
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Entry, Variable
from rulekeep_dsl.typed.types import CodeType, Field, Type


def reassigned(program: Program, assignment: Assignment) -> Program | None:
    """What the checker would have made with this in the place of its assignment to that path.

    None if the two would differ in more than their data, or if the value has a mistake.
    """
    assigned = program.assigned[assignment.full_path]
    if not (assigned.is_only_copied and assignment.patch) or assignment.mistakes:
        return None
    changed = replace(program, initial=dict(program.initial), content=dict(program.content))
    return changed if _put_everywhere(changed, assigned, assignment.patch.value) else None


def renumber(program: Program, edited: Iterable[Span]) -> bool:
    """Reads again the numbers that hold these places, and says whether that is all that is needed.

    The program is changed, so it must be the caller's own. Its spans must be in the new text.
    """
    for place in edited:
        span = next((span for span in program.numbers if span.holds(place)), None)
        if span is None or not program.numbers[span].is_only_copied:
            return False
        number, data = program.numbers[span], d.Scalar(span, span.text)
        if not (any(numbers_in(data)) and _put_everywhere(program, number, data)):
            return False
        _respell(program, data)
    return True


def _respell(program: Program, number: d.Scalar) -> None:
    """Brings up to date what the program keeps as text: a formula, or the value of a patch."""
    patches = (change.patch for changes in program.changes.values() for change in changes)
    kept: list[Any] = [old for patch in patches for old in numbers_in(patch.value)]
    for old in (*kept, *program.bodies):
        if old.span == number.span:
            old.text = number.text


def _put_everywhere(program: Program, assigned: Assigned, data: d.Data) -> bool:
    for at in assigned.destinations:
        if not _Reading(program, assigned.around.get(at.entry, ()), data).put(at, assigned.type):
            return False
    for field in {at.place for at in assigned.destinations if isinstance(at.place, Field)}:
        survey_again(program, field)
    return True


class _Reading:
    """Reads one value for one place. What the checker adds meanwhile goes to a scratch program."""

    def __init__(self, program: Program, around: tuple[Entry, ...], data: d.Data) -> None:
        self._program, self._around, self._data = program, around, data
        self._scratch = replace(
            program,
            references=[],
            bodies={},
            implementations={},
            assigned={},
            numbers={},
            inner_entries=dict(program.inner_entries),
            content=dict(program.content),
            initial=dict(program.initial),
        )
        self._checker = Checker(self._scratch, Problems())
        self._code = CodeFields(self._checker)

    def put(self, at: Destination, type_: Type) -> bool:
        """Writes the value there, and says whether it could."""
        program, (entry, place, steps) = self._program, at
        if isinstance(type_, CodeType):
            return entry is not None and isinstance(place, Field) and self._put_amount(entry, place)
        if d.value_at(self._data, "based_on"):
            return False
        path = f"{entry or 'settings'}.{place}"
        value = Content(self._checker, self._code).value(type_, self._data, path, self._around)
        if any(self._checker.problems) or len(self._scratch.content) > len(program.content):
            return False
        if isinstance(place, Variable):
            program.initial[place] = _with(program.initial[place], steps, value)
        else:
            assert entry is not None
            given = program.content[entry]
            program.content[entry] = given | {place: _with(given[place], steps, value)}
        return True

    def _put_amount(self, entry: Entry, field: Field) -> bool:
        """A formula can be changed only from one plain amount to another."""
        old = self._program.content[entry][field].value
        kept = amount_kept(self._program, old)
        if not (kept and isinstance(self._data, d.Scalar)) or self._data.is_null:
            return False
        new = self._code.add_written(field, self._data, self._around).value
        self._code.check_bodies()
        amount = amount_kept(self._scratch, new)
        if any(self._checker.problems) or not amount or amount.type is not kept.type:
            return False
        self._program.initial[kept] = self._scratch.initial[amount]
        write_again(self._program, field, old, new.text)
        return True


def _with(whole: t.Const, steps: Sequence[t.Value], value: t.Value) -> t.Const:
    return replace(whole, value=_put(whole.value, steps, value))


def _put(whole: t.Value, steps: Sequence[t.Value], value: t.Value) -> t.Value:
    if not steps:
        return value
    step, *rest = steps
    part = _put(whole[step], rest, value)
    if isinstance(whole, dict):
        return whole | {step: part}
    return (*whole[:step], part, *whole[step + 1 :])
