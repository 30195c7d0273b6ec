"""All that `check` looks at: the packs' text, the demands that they make, and what they waste."""

from __future__ import annotations

from collections.abc import Sequence

from rulekeep.backends.python.module import compile_module
from rulekeep.loading import Loaded
from rulekeep.runtime.checks import run_checks
from rulekeep_dsl import lints
from rulekeep_dsl.diagnostics import Diagnostic, Problems
from rulekeep_dsl.lints.suppressions import Suppressions
from rulekeep_dsl.packs.catalogues import catalogue_files
from rulekeep_dsl.syntax.tree import Node
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Routine
from rulekeep_dsl.typed.tree import children

_SURELY_SHALLOW = 16
"""Levels of the typed tree. They come to under Python's 20 loops, 100 indents and 200 brackets."""


def diagnose(loaded: Loaded, *, compile_all: bool = True) -> list[Diagnostic]:
    """Every error, and the warnings in the packs named that no comment silences.

    Without `compile_all` it is quicker, but reads no catalogue, and misses code that is nested too
    deeply to compile.
    """
    problems = Problems()
    if not loaded.errors:
        program = loaded.program
        with problems.catching():
            deep = _deep_routines(program) if compile_all else []
            run_checks(compile_module(program, [*program.checks, *deep]), problems)
        problems.add_all(lints.warnings(program, loaded.named))
    for pack in (pack.manifest for pack in loaded.files if pack.named and compile_all):
        if catalogue_files(pack.folder):
            from rulekeep.languages.gathering import check_catalogues  # Babel is slow to load.

            check_catalogues(pack, problems)
    sources = (source for pack in loaded.files if pack.named for source in pack.sources)
    suppressions = Suppressions(sources, problems)
    others = {pack.manifest.name for pack in loaded.files if not pack.named}
    kept = (
        found
        for found in (*loaded.diagnostics, *problems)
        if found.is_error or not (found.span.pack in others or suppressions.silence(found))
    )
    return sorted(kept, key=lambda found: (found.span.source.path, found.span.start))


def sound(loaded: Loaded) -> Loaded:
    """The same packs, if `check` finds no error in them. Raises `InvalidInput`."""
    Problems(diagnose(loaded)).raise_errors()
    return loaded


def _deep_routines(program: Program) -> list[Routine]:
    """Those that may be nested too deeply to compile, which only compiling them can tell."""
    deep = []
    for routine, body in program.bodies.items():
        level: Sequence[Node] = body
        for _ in range(_SURELY_SHALLOW):
            level = [child for node in level if not node.is_leaf for child in children(node)]
        if level:
            deep.append(routine)
    return deep
