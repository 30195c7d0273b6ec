"""Reads from the rules whether a mod may be keeping a secret.

The bundled packs show what comes of their own lots. A mod can still make one of those a secret: by
data that sets it off, or by taking over a rule that is handed what was drawn.
"""

from __future__ import annotations

from collections.abc import Collection, Container, Iterator

from rulekeep.play.setup import is_secret
from rulekeep_dsl.syntax.tree import Node
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Effect, Local, Routine
from rulekeep_dsl.typed.types import Field


def mods_keep_secrets(
    program: Program, routines: Collection[Routine], bundled: Container[str]
) -> bool:
    """Whether a pack that is not bundled has a hand in a secret, where these routines run."""
    bodies = {routine: program.bodies[routine] for routine in routines}
    own = {
        routine: nodes
        for routine, body in bodies.items()
        if (nodes := [node for node in t.walk(*body) if node.span.pack not in bundled])
    }
    written = [node for nodes in own.values() for node in nodes]
    if any(isinstance(node, t.Lot) or is_secret(node) for node in written):
        return True
    drawing = {routine for routine, body in bodies.items() if _has_lot(*body)}
    steering = {field for routine in drawing for field in _fields_behind_lots(bodies[routine])}
    made = (field for node in written if isinstance(node, t.New) for field in node.fields)
    given = (
        field
        for fields in program.content.values()
        for field, value in fields.items()
        if value.span.pack not in bundled
    )
    if not steering.isdisjoint([*given, *made]):
        return True
    picking = {routine for routine in drawing if _returns_a_record(routine)}
    return any(
        callee in own and program.effects.get(callee, Effect.NONE)
        for body in bodies.values()
        for callee in _handed_a_lot(body, picking)
    )


def _has_lot(*nodes: Node) -> bool:
    return any(t.each(t.Lot, *nodes))


def _returns_a_record(routine: Routine) -> bool:
    return types.is_record(types.present(routine.result))


def _fields_behind_lots(body: t.Block) -> set[Field]:
    """Those that it reads to decide whether to draw a lot, and from what."""
    tests = (node.condition for node in t.each(t.If, *body) if _has_lot(node))
    behind = list(t.walk(*t.each(t.Lot, *body), *tests))
    for setting in reversed(list(t.each(t.Set, *body))):
        if any(isinstance(node, t.Get) and node.local is setting.local for node in behind):
            behind += t.walk(setting.value)
    return {node.field for node in behind if isinstance(node, t.GetField | t.CallField)}


def _handed_a_lot(body: t.Block, picking: Container[Routine]) -> Iterator[Routine]:
    """The rules that it calls with what it has drawn, or has had drawn by one that is `picking`."""
    drawn: set[Local] = set()

    def is_drawn(node: Node) -> bool:
        return (
            isinstance(node, t.Lot)
            or (isinstance(node, t.Call) and node.routine in picking)
            or (isinstance(node, t.Get) and node.local in drawn)
        )

    for node in t.walk(*body):
        if isinstance(node, t.Set) and any(map(is_drawn, t.walk(node.value))):
            drawn.add(node.local)
        elif isinstance(node, t.Call) and any(map(is_drawn, t.walk(*node.arguments))):
            yield node.routine
