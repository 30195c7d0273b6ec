"""Finds declarations that take the name of one in a required pack, as if that would change it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic
from rulekeep_dsl.roles import Role
from rulekeep_dsl.typed.names import Namespace
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Condition, Policy, Question, Routine, keyword_of
from rulekeep_dsl.typed.types import Enumeration, Kind, Symbol


def warnings(program: Program) -> Iterator[Diagnostic]:
    spaces: list[Namespace[Any]] = [program.types, program.routines, program.events]
    spaces += program.questions, program.policies, program.variables
    for namesakes in (same for space in spaces for same in space.by_name.values()):
        for symbol in namesakes[1:]:
            earlier = (other for other in namesakes if program.is_offered(other))
            outranks = program.visibility.outranks
            if hidden := next((it for it in earlier if outranks(symbol.pack, it.pack)), None):
                message = f"`{hidden.pack}` has a `{hidden}` too, and goes on using its own"
                hint = "; or ".join(filter(None, ("choose another name", _to_change(hidden))))
                other = (("the other is", hidden.span),)
                yield Diagnostic("warning", Code.HIDDEN_NAME, message, symbol.span, hint, other)


def _to_change(symbol: Symbol) -> str:
    match symbol:
        case Condition():
            words = "replace condition"
        case Kind() | Enumeration() | Question() | Policy():
            words = f"extend {keyword_of(symbol)}"
        case Routine(role=Role.VALUE):
            words = "modify"
        case Routine(role=Role.RULE | Role.VIEW):
            words = f"replace {symbol.role}"
        case _:
            return ""
    return f"to change that one, write `{words} {symbol}`"
