"""All that `check` looks at: the packs' text, the demands that they make, and what they waste."""

from __future__ import annotations

from rulekeep.backends.python.module import compile_module
from rulekeep.loading import Loaded, compiled_name
from rulekeep.runtime.checks import run_checks
from rulekeep.runtime.machine import Module
from rulekeep_dsl import cache, lints
from rulekeep_dsl.diagnostics import Diagnostic, Problems
from rulekeep_dsl.lints.suppressions import Suppressions
from rulekeep_dsl.typed.program import Program


def diagnose(loaded: Loaded, *, compile_all: bool = True) -> list[Diagnostic]:
    """Every error, and the warnings in the packs named that no comment silences.

    Without `compile_all` it is quicker, but misses code that is nested too deeply to compile.
    """
    problems = Problems()
    if not loaded.errors:
        program = loaded.program
        with problems.catching():
            run_checks(_with_checks(program, compile_all=compile_all), problems)
        problems.add_all(lints.warnings(program, loaded.named))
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


def _with_checks(program: Program, *, compile_all: bool) -> Module:
    """At least the checks. The rest is compiled to show that it can be, once for the same code."""
    if not compile_all or cache.has(name := compiled_name(program, (), "compiles")):
        return compile_module(program, program.checks)
    module = compile_module(program, program.bodies)
    cache.store(name, b"")
    return module
