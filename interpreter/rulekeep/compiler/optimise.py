"""Rewrites quiet flat code so that it does less work for the same dice and results."""

from __future__ import annotations

from collections.abc import Sequence

from rulekeep.compiler.lower import Bodies
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Routine


def optimise(program: Program, bodies: Bodies, roots: Sequence[Routine], *, inline: bool) -> Bodies:
    return bodies
