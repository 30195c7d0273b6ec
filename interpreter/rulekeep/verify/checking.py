"""All that `check` looks at: the packs' text, the demands that they make, and what they waste."""

from __future__ import annotations

import re
from itertools import count

from rulekeep.backends.python.module import compile_module
from rulekeep.loading import Loaded, compiled_name
from rulekeep.runtime.dice import SeededDice
from rulekeep.runtime.errors import Fault, Origin, RuleError
from rulekeep.runtime.host import Host
from rulekeep.runtime.machine import Module
from rulekeep.runtime.values import Record
from rulekeep_dsl import cache, limits, lints
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic, InvalidInput, Problems, Severity
from rulekeep_dsl.lints.suppressions import Suppressions
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Entry

_MOST_REPORTS = 20_000


def diagnose(loaded: Loaded, *, compile_all: bool = True) -> list[Diagnostic]:
    """Every error, and the warnings in the packs named that no comment silences.

    Without `compile_all` it is quicker, but misses code that is nested too deeply to compile.
    """
    problems = Problems()
    if not loaded.errors:
        program = loaded.program
        _run_pack_checks(program, problems, compile_all=compile_all)
        for warning in lints.warnings(program, loaded.named):
            problems.add(warning)
    sources = (source for pack in loaded.files if pack.named for source in pack.sources)
    suppressions = Suppressions(sources, problems)
    others = {pack.manifest.name for pack in loaded.files if not pack.named}
    kept = (
        found
        for found in (*loaded.diagnostics, *problems)
        if found.is_error or not (found.span.pack in others or suppressions.silence(found))
    )
    return sorted(kept, key=lambda found: (found.span.source.path, found.span.start))


def _compiled_whole(program: Program) -> Module:
    """At least the checks. The rest is compiled to show that it can be, once for the same code."""
    name = compiled_name(program, (), "compiles")
    if cache.has(name):
        return compile_module(program, program.checks)
    module = compile_module(program, program.bodies)
    cache.store(name, b"")
    return module


def _run_pack_checks(program: Program, problems: Problems, *, compile_all: bool) -> None:
    try:
        module = (
            _compiled_whole(program) if compile_all else compile_module(program, program.checks)
        )
        machine = _Inspector(module, problems).machine
    except InvalidInput as refusal:
        problems.add(refusal.diagnostics[0])
        return
    except RuleError as error:
        problems.add(error.diagnostic())
        return
    for check in program.checks:
        try:
            machine.meter.reset()
            machine.call(check)
        except RuleError as error:
            problems.add(error.diagnostic())
            if error.code is Code.LIMIT:
                return  # Each of the others might take as long.


class _Inspector(Host):
    """The host of a pack's own checks."""

    def __init__(self, module: Module, problems: Problems) -> None:
        super().__init__(module, SeededDice(0))
        self._problems = problems
        self._reports = count(1)

    def report(
        self, origin: Origin, severity: Severity, message: str, culprit: Record | None
    ) -> None:
        entry = self.machine.entries.get(culprit) if culprit else None
        span = self._to_blame(entry, origin.span) if entry else origin.span
        demand = ((f"the check `{origin.routine}` asks for this", origin.span),) if entry else ()
        self._problems.add(Diagnostic(severity, Code.PACK_CHECK, message, span, related=demand))
        if self._problems.is_full or next(self._reports) >= _MOST_REPORTS:
            message = (
                f"a check can report at most {limits.ERRORS} errors and {_MOST_REPORTS:,} things"
            )
            raise Fault(message, Code.LIMIT)
        self.machine.meter.count_unattended_question()

    def _to_blame(self, entry: Entry, demand: Span) -> Span:
        """The entry, unless a later pack has patched it: best of all, in a field demanded."""
        program, words = self.machine.program, re.findall(r"\w+", demand.text)
        patched = {
            field.name: value.span
            for field, value in program.content[entry].items()
            if program.visibility.outranks(value.span.pack, entry.pack)
        }
        return next((patched[name] for name in (*words, *patched) if name in patched), entry.span)
