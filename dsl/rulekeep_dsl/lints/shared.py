"""Finds an entry that is put in a list of copies, where play would change the entry for good."""

from __future__ import annotations

from collections.abc import Iterator

from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic
from rulekeep_dsl.roles import Role
from rulekeep_dsl.syntax.tree import Node
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Entry, Routine, Variable
from rulekeep_dsl.typed.types import Kind, ListOf


def warnings(program: Program) -> Iterator[Diagnostic]:
    nodes = {
        routine: list(t.walk(*body))
        for routine, body in program.bodies.items()
        if routine.role is not Role.TEST
    }
    of_copies = {variable for routine in nodes for variable in _filled_with_copies(routine, nodes)}
    for own in nodes.values():
        for store in (node for node in own if isinstance(node, t.SetVariable)):
            if store.variable in of_copies and not program.initial[store.variable].value:
                for entry in _entries_added(store.value):
                    message = (
                        f"`{store.variable}` holds copies, but this puts `{entry}` itself there, "
                        "so whatever happens to it lasts"
                    )
                    hint = f"write `spawn({entry})` in place of the entry"
                    yield Diagnostic("warning", Code.SHARED_ENTRY, message, store.span, hint)


def _filled_with_copies(routine: Routine, nodes: dict[Routine, list[Node]]) -> Iterator[Variable]:
    """The lists that it stores, if it or a rule that it calls spawns their sort of record."""
    own = nodes[routine]
    for store in (node for node in own if isinstance(node, t.SetVariable)):
        listed = store.variable.type
        kind = listed.item if isinstance(listed, ListOf) else None
        if isinstance(kind, Kind) and any(field.changing for field in kind.fields):
            called = (nodes.get(node.routine, ()) for node in own if isinstance(node, t.Call))
            made = (node for body in (own, *called) for node in body if isinstance(node, t.New))
            if any(new.original and kind in new.kind.lineage for new in made):
                yield store.variable


def _entries_added(value: t.Expression) -> Iterator[Entry]:
    match value:
        case t.Const(value=Entry() as entry):
            yield entry
        case t.Const(value=tuple() as items):
            yield from (item for item in items if isinstance(item, Entry))
        case t.Op(primitive=t.Primitive.JOIN_LISTS | t.Primitive.LIST):
            for operand in value.operands:
                yield from _entries_added(operand)
