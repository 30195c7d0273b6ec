"""Everything that `check` looks at: the packs' text, and then the demands that they make themselves."""

from __future__ import annotations

from rulekeep.compiler.lower import Mode
from rulekeep.compiler.module import compile_module
from rulekeep.loading import Loaded
from rulekeep.runtime.dice import SeededDice
from rulekeep.runtime.errors import Origin, RuleError
from rulekeep.runtime.machine import Module
from rulekeep.runtime.stage import Stage
from rulekeep.runtime.values import Record
from rulekeep_dsl.diagnostics import Diagnostic, InvalidInput, Problems, Severity


class _Inspector(Stage):
    def __init__(self, module: Module, problems: Problems) -> None:
        super().__init__(module, SeededDice(0))
        self._problems = problems

    def report(
        self, origin: Origin, severity: Severity, message: str, culprit: Record | None
    ) -> None:
        entry = self.machine.entries.get(culprit) if culprit else None
        demand = ((f"the check `{origin.routine}` asks for this", origin.span),) if entry else ()
        self._problems.add(
            Diagnostic(severity, "pack-check", message, (entry or origin).span, related=demand)
        )
        self.machine.renew_steps()


def diagnose(loaded: Loaded) -> list[Diagnostic]:
    problems = Problems()
    for diagnostic in loaded.diagnostics:
        problems.add(diagnostic)
    if not loaded.errors:
        _run_pack_checks(loaded, problems)
    return list(problems)


def _run_pack_checks(loaded: Loaded, problems: Problems) -> None:
    program = loaded.program
    try:
        module = compile_module(program, program.bodies, Mode(listening=True))
        machine = _Inspector(module, problems).machine
    except InvalidInput as refusal:
        problems.add(refusal.diagnostics[0])
        return
    except RuleError as error:
        problems.add(error.diagnostic())
        return
    for check in program.checks:
        machine.renew_steps()
        try:
            machine.call(check)
        except RuleError as error:
            problems.add(error.diagnostic())
