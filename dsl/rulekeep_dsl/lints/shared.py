"""Finds an entry that is put in a list of copies, where play would change the entry for good."""

from __future__ import annotations

from collections.abc import Iterator

from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic
from rulekeep_dsl.roles import Role
from rulekeep_dsl.syntax.tree import Node
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Entry, Routine
from rulekeep_dsl.typed.types import Kind, ListOf


def warnings(program: Program, nodes: dict[Routine, list[Node]]) -> Iterator[Diagnostic]:
    bodies = {key: body for key, body in program.bodies.items() if key.role is not Role.TEST}
    stores = [
        (body, node)
        for routine, body in bodies.items()
        for node in nodes[routine]
        if type(node) is t.SetVariable
    ]
    of_copies = {store.variable for body, store in stores if _is_of_copies(store, body, bodies)}
    for _, store in stores:
        if store.variable in of_copies and not program.initial[store.variable].value:
            for entry in _entries_added(store.value):
                message = (
                    f"`{store.variable}` holds copies, but this puts `{entry}` itself there, "
                    "so whatever happens to it lasts"
                )
                hint = f"write `spawn({entry})` in place of the entry"
                yield Diagnostic("warning", Code.SHARED_ENTRY, message, store.span, hint)


def _is_of_copies(store: t.SetVariable, body: t.Block, bodies: dict[Routine, t.Block]) -> bool:
    """Whether it stores a list, and its body or a rule called there spawns that sort of record."""
    kind = store.variable.type.item if isinstance(store.variable.type, ListOf) else None
    if not (isinstance(kind, Kind) and kind.is_changing):
        return False
    called = (node for call in t.each(t.Call, *body) for node in bodies.get(call.routine, ()))
    return any(new.original and kind in new.kind.lineage for new in t.each(t.New, *body, *called))


def _entries_added(value: t.Expression) -> Iterator[Entry]:
    match value:
        case t.Const(value=Entry() as entry):
            yield entry
        case t.Const(value=tuple() as items):
            yield from (item for item in items if isinstance(item, Entry))
        case t.Op(primitive=t.Primitive.JOIN_LISTS | t.Primitive.LIST):
            for operand in value.operands:
                yield from _entries_added(operand)
