"""Compiles some routines of a program, with all that they can reach, to one module."""

from __future__ import annotations

import warnings
from collections.abc import Iterable

from rulekeep.codegen.statements import Emitter
from rulekeep.ir.lower import Mode, lower, start_up
from rulekeep.ir.optimise import optimise, worth_remembering
from rulekeep.runtime.errors import GENERATED
from rulekeep.runtime.machine import Module
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic, InvalidInput
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Routine


def compile_module(
    program: Program, roots: Iterable[Routine], mode: Mode, *, inline: bool = False
) -> Module:
    """Inlined code is faster, but an error in it cannot name every rule on its way."""
    roots = [*roots, *start_up(program)]
    bodies = lower(program, roots, mode)
    if not mode.listening:
        bodies = optimise(program, bodies, roots, inline=inline)
    emitter = Emitter(program, bodies, mode, worth_remembering(program, bodies) if inline else ())
    source = f"{emitter.module()}\n{emitter.reset()}\n"
    try:
        with warnings.catch_warnings(action="ignore", category=SyntaxWarning):  # About dead code.
            code = compile(source, GENERATED, "exec")
    except SyntaxError as error:
        if inline:
            return compile_module(program, roots, mode)
        if origin := emitter.origins[(error.lineno or 1) - 1]:
            hint = "move part of it to a rule of its own"
            raise InvalidInput(
                [Diagnostic("error", Code.LIMIT, "this is nested too deeply", origin.span, hint)]
            ) from None
        raise
    return Module(
        program,
        code,
        emitter.symbols.names,
        emitter.symbols.constants,
        emitter.origins,
        emitter.changed_fields(),
    )
