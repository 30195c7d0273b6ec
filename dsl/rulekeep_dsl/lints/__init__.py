"""Warnings about packs that work, but hold something that is likely a mistake."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from rulekeep_dsl.diagnostics import Diagnostic
from rulekeep_dsl.lints import former, hidden, shared, starved, unfiltered, unreachable, unused
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.tree import walk


def warnings(program: Program, packs: Collection[str]) -> Iterator[Diagnostic]:
    """For a program with no errors: a line that could not be read may be what uses a name."""
    hiding = {warning.span: warning for warning in hidden.warnings(program)}
    yield from hiding.values()
    excused = hiding.keys() | _offered_by_libraries(program)
    nodes = {routine: list(walk(*body)) for routine, body in program.bodies.items()}
    yield from (it for it in unused.warnings(program, nodes, packs) if it.span not in excused)
    yield from shared.warnings(program, nodes)
    for lint in (unreachable, unfiltered, starved, former):
        yield from lint.warnings(program)


def _offered_by_libraries(program: Program) -> set[Span]:
    """The names that are there for packs which may not be loaded."""
    libraries = {manifest.name for manifest in program.manifests if manifest.is_library}
    symbols = (symbol for _, _, symbol in program.named() if symbol.pack in libraries)
    return {symbol.span for symbol in symbols if program.is_offered(symbol)}
