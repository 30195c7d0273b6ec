"""Warnings about packs that work, but hold something that is likely a mistake."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from rulekeep_dsl.diagnostics import Diagnostic
from rulekeep_dsl.lints import unfiltered, unreachable, unused
from rulekeep_dsl.typed.program import Program


def warnings(program: Program, packs: Collection[str]) -> Iterator[Diagnostic]:
    """For a program with no errors: a line that could not be read may be what uses a name."""
    yield from unused.warnings(program, packs)
    yield from unreachable.warnings(program)
    yield from unfiltered.warnings(program)
