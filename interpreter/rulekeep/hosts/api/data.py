"""What the API returns. Values are written as ids: `"7"`, `"true"`, `"victory"`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from rulekeep.play.questions import Event
from rulekeep_dsl import diagnostics


@dataclass(frozen=True)
class Diagnostic:
    """A mistake or a warning. Lines and columns count from 1. `str` gives the whole report."""

    severity: Literal["error", "warning"]
    code: str
    message: str
    hint: str
    file: str
    line: int
    column: int
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Preview:
    label: str
    chances: Mapping[str, Fraction]
    unresolved: Fraction
    doubt: str = ""
    """If there is no figure, because it cannot be told from what has been seen, this says why."""


@dataclass(frozen=True)
class Outcome:
    """One evaluation. `watch` is by the text of each watched expression."""

    result: str
    watch: Mapping[str, str]
    events: tuple[Event, ...]
    seed: int


@dataclass(frozen=True)
class Odds:
    """The chances of `result` and `unresolved` sum to 1."""

    result: Mapping[str, Fraction]
    watch: Mapping[str, Mapping[str, Fraction]]
    unresolved: Fraction


@dataclass(frozen=True)
class Tally:
    """How many of the runs gave each value. `habits` are those of the policy `learnt`."""

    result: Mapping[str, int]
    watch: Mapping[str, Mapping[str, int]]
    runs: int
    seed: int
    habits: tuple[str, ...] = ()


def public_diagnostics(found: Iterable[diagnostics.Diagnostic]) -> tuple[Diagnostic, ...]:
    return tuple(map(_public_diagnostic, found))


def _public_diagnostic(found: diagnostics.Diagnostic) -> Diagnostic:
    place = found.span.source.path, found.span.line, found.span.column
    code, text = found.code.value, found.render()
    return Diagnostic(found.severity, code, found.message, found.hint, *place, text)
