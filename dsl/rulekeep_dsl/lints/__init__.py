"""Warnings about packs that work, but hold something that is likely a mistake."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from rulekeep_dsl.diagnostics import Diagnostic
from rulekeep_dsl.lints import former, hidden, shared, starved, unfiltered, unreachable, unused
from rulekeep_dsl.typed.program import Program


def warnings(program: Program, packs: Collection[str]) -> Iterator[Diagnostic]:
    """For a program with no errors: a line that could not be read may be what uses a name."""
    hiding = {warning.span: warning for warning in hidden.warnings(program)}
    yield from hiding.values()
    yield from (found for found in unused.warnings(program, packs) if found.span not in hiding)
    yield from unreachable.warnings(program)
    for lint in (unfiltered, starved, shared, former):
        yield from lint.warnings(program)
