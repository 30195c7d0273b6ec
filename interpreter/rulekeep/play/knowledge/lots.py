"""Reads from the rules whether a mod may be keeping a secret.

The bundled packs show what comes of their own lots. A mod can still make one of those a secret: by
data that sets it off, by giving two things one name, or by taking over a rule that tells of it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Container, Iterator

from rulekeep.ir.graphs import reached
from rulekeep.play.setup import is_secret
from rulekeep_dsl.syntax.tree import Node
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Effect, Local, Routine
from rulekeep_dsl.typed.types import Field, Type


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
    handed = [callee for body in bodies.values() for callee in _handed_a_lot(body, picking)]
    if any(callee in own and program.effects.get(callee, Effect.NONE) for callee in handed):
        return True
    tellers = reached([*handed, *drawing], program.called_by)
    overrides = (each for routine in tellers for each in program.overrides.get(routine, ()))
    if any(override.pack not in bundled for override in overrides):
        return True
    lots = (lot for routine in drawing for lot in t.each(t.Lot, *bodies[routine]) if lot.among)
    sorts = {type_ for lot in lots if lot.among for type_ in types.within(lot.among.type)}
    return any(_has_namesakes(program, sort, bundled) for sort in sorts if types.is_record(sort))


def _has_namesakes(program: Program, sort: Type, bundled: Container[str]) -> bool:
    """Whether a mod has made two that may be drawn, and that nobody could tell apart by name."""
    namesakes: dict[str, list[bool]] = defaultdict(list)
    for collection in program.entries:
        for entry in collection.entries if types.fits(collection.kind, sort) else ():
            if name := program.name_given(entry):
                namesakes[name.value].append(entry.pack in bundled and name.span.pack in bundled)
    return any(len(alike) > 1 and not all(alike) for alike in namesakes.values())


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
