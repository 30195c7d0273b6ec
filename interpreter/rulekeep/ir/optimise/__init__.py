"""Rewrites quiet flat code to do less work for the same dice, results, faults and steps."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from rulekeep.ir import nodes as ir
from rulekeep.ir.graphs import components
from rulekeep.ir.optimise.facts import Facts
from rulekeep.ir.optimise.inline import Inliner
from rulekeep.ir.optimise.prune import prune
from rulekeep.ir.optimise.settled import Place, Settled
from rulekeep.ir.optimise.simplify import simplify
from rulekeep.ir.optimise.specialise import specialised
from rulekeep_dsl.typed.symbols import Routine


def optimise(
    flat: ir.FlatProgram,
    roots: Sequence[Routine],
    *,
    fast: bool,
    unsettled: Collection[Place] = (),
) -> ir.FlatProgram:
    """Unless it is `fast`, the code stays right for a game in any state, and calls stay calls."""
    if fast:
        flat = specialised(flat, roots, Settled.by(flat.program, unsettled))
    facts = Facts(flat, roots, from_the_start=fast)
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
