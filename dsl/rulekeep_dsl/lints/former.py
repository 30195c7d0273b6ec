"""Finds uses of a name that has since been changed."""

from __future__ import annotations

from collections.abc import Iterator

from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic, write
from rulekeep_dsl.typed.program import Program


def warnings(program: Program) -> Iterator[Diagnostic]:
    for span, meaning in program.references if program.renames else ():
        now, *before = program.spellings(meaning)
        if span.text in before and span.text != now:
            pack = meaning.span.pack
            message = f"`{pack}` now calls this `{now}`, though the old name still works"
            yield Diagnostic("warning", Code.FORMER_NAME, message, span, write(now))
