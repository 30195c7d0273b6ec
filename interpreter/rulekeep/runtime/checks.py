"""Runs the demands that packs make of their content, with `check`."""

from __future__ import annotations

import re
from itertools import count

from rulekeep.runtime.dice import SeededDice
from rulekeep.runtime.errors import Fault, Origin, RuleError
from rulekeep.runtime.host import Host
from rulekeep.runtime.machine import Module
from rulekeep.runtime.values import Record
from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic, Problems, Severity
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed.symbols import Entry

_MOST_REPORTS = 20_000


def run_checks(module: Module, problems: Problems) -> None:
    """Reports what the packs' checks find. The module must have them."""
    try:
        machine = _Inspector(module, problems).machine
    except RuleError as error:
        problems.add(error.diagnostic())
        return
    for check in module.program.checks:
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
        span = self._to_blame(entry, origin.span, message) if entry else origin.span
        demand = ((f"the check `{origin.routine}` asks for this", origin.span),) if entry else ()
        self._problems.add(Diagnostic(severity, Code.PACK_CHECK, message, span, related=demand))
        if self._problems.is_full or next(self._reports) >= _MOST_REPORTS:
            message = (
                f"a check can report at most {limits.ERRORS} errors and {_MOST_REPORTS:,} things"
            )
            raise Fault(message, Code.LIMIT)
        self.machine.meter.count_unattended_question()

    def _to_blame(self, entry: Entry, demand: Span, message: str) -> Span:
        """What a later pack has patched; else the field that opens the message, or the entry."""
        program, words = self.machine.program, re.findall(r"\w+", demand.text)
        given = program.content[entry].items()
        named = (value.span for field, value in given if message.startswith(f"`{field}`"))
        patched = {
            field.name: value.span
            for field, value in given
            if program.visibility.outranks(value.span.pack, entry.pack)
        }
        own = next(named, entry.span)
        return next((patched[name] for name in (*words, *patched) if name in patched), own)
