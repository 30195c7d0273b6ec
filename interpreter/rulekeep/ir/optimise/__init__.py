"""Rewrites quiet flat code to do less work for the same dice, results, faults and steps."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from rulekeep.ir import nodes as ir
from rulekeep.ir.graphs import components
from rulekeep.ir.optimise.facts import Facts
from rulekeep.ir.optimise.inline import Inliner
from rulekeep.ir.optimise.prune import prune
from rulekeep.ir.optimise.settled import Place
from rulekeep.ir.optimise.simplify import simplify
from rulekeep_dsl.syntax.tree import Node
from rulekeep_dsl.typed.symbols import Routine


def optimise(
    flat: ir.FlatProgram,
    roots: Sequence[Routine],
    *,
    fast: bool,
    unsettled: Collection[Place] = (),
) -> ir.FlatProgram:
    """Unless it is `fast`, the code stays right for a game in any state, and calls stay calls."""
    facts = Facts(flat, roots, unsettled, from_the_start=fast)
    if fast:
        flat = replace(flat, bodies=_possible(facts, roots))
    inliner = Inliner(facts)
    done: ir.Bodies = {}
    for routine in _callees_first(flat):
        body = inliner.expand(flat.bodies[routine], done) if fast else flat.bodies[routine]
        for _ in range(3 if fast else 1):
            body = prune(facts, simplify(facts, body))
        done[routine] = body
        facts.learn(routine, body)
    bodies = _reachable(replace(flat, bodies=done), roots)
    return replace(flat, bodies=bodies, remembered=facts.worth_remembering if fast else set())


def _possible(facts: Facts, roots: Sequence[Routine]) -> ir.Bodies:
    """The code that can run with these packs' data.

    It supposes that nothing is ever stored, and takes that back for each store that it comes to. So
    what only an unused feature would change is seen to keep its first value.
    """
    flat = facts.flat
    found: ir.Bodies = {}
    readers: dict[Place, list[Routine]] = defaultdict(list)
    waiting = dict.fromkeys(roots)
    while waiting:
        del waiting[routine := next(iter(waiting))]
        if routine not in found:
            for place in dict.fromkeys(map(_place_read, ir.walk(*flat.bodies[routine]))):
                if place:
                    readers[place].append(routine)
        found[routine] = simplify(facts, flat.bodies[routine])
        for node in ir.statements(found[routine]):
            action = node.action if isinstance(node, ir.Perform) else node
            waiting |= {callee: None for callee in flat.callees(action) if callee not in found}
            for place in facts.note_stores(action):
                waiting |= dict.fromkeys(readers[place])
    facts.count_calls(found)
    return found


def _place_read(node: Node) -> Place | None:
    match node:
        case ir.GetField(field=place) | ir.CallField(field=place) | ir.GetVariable(variable=place):
            return place
    return None


def _callees_first(flat: ir.FlatProgram) -> list[Routine]:
    def callees(routine: Routine) -> list[Routine]:
        calls = (node for node in ir.walk(*flat.bodies[routine]) if not isinstance(node, ir.Go))
        found = (callee for node in calls for callee in flat.callees(node))
        return [callee for callee in found if callee not in flat.nesting]

    return [
        routine for circle in components(flat.bodies, flat.bodies, callees) for routine in circle
    ]


def _reachable(flat: ir.FlatProgram, roots: Sequence[Routine]) -> ir.Bodies:
    kept: ir.Bodies = {}
    waiting = list(roots)
    while waiting:
        if (routine := waiting.pop()) not in kept:
            kept[routine] = flat.bodies[routine]
            waiting += (callee for node in ir.walk(*kept[routine]) for callee in flat.callees(node))
    return kept
