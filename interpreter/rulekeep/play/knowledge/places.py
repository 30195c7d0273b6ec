"""Reads from the rules what they may run, read and change."""

from __future__ import annotations

from collections.abc import Iterator

from rulekeep.ir import Mode, flatten
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Policy, Routine, Variable
from rulekeep_dsl.typed.types import Field

Place = Variable | Field


def places_read(program: Program, routine: Routine, policy: Policy | None) -> set[Place]:
    """The variables and fields that a call's result can depend on."""
    names = {kind.name_field for kind in program.kinds if kind.name_field}
    return flatten(program, [routine], Mode(False, policy)).places_read() | names


def places_written(block: t.Block) -> Iterator[Place]:
    """Those that it stores to, and the fields that it gives to new records."""
    for node in t.walk(*block):
        match node:
            case t.SetVariable():
                yield node.variable
            case t.Log():
                yield node.journal
            case t.SetField():
                yield node.field
            case t.New():
                yield from node.fields
