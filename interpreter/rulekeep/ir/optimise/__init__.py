"""Rewrites quiet flat code to do less work for the same dice, results, faults and steps.

*Bold* code does less still. It gives the same dice and results, or else a fault: wherever the
rules would fail, but also in a run that is out of the ordinary, which other code must then make.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from rulekeep.ir import nodes as ir
from rulekeep.ir.graphs import reached
from rulekeep.ir.optimise.facts import Facts
from rulekeep.ir.optimise.inline import Inliner
from rulekeep.ir.optimise.levels import with_fewer_nesting
from rulekeep.ir.optimise.narrow import narrowed
from rulekeep.ir.optimise.prepaid import prepaid, with_short_lists
from rulekeep.ir.optimise.prune import prune
from rulekeep.ir.optimise.settled import Place, Settled
from rulekeep.ir.optimise.simplify import simplify
from rulekeep.ir.optimise.specialise import specialised
from rulekeep.ir.pricing import callees_first, calls_in
from rulekeep.runtime.memory import without_collecting
from rulekeep_dsl.typed.symbols import Routine

Pass = Callable[[Facts, Routine, ir.Block], ir.Block]


def optimise(
    flat: ir.FlatProgram,
    roots: Sequence[Routine],
    *,
    fast: bool,
    unsettled: Collection[Place] = (),
) -> ir.FlatProgram:
    """Unless it is `fast`, the code stays right for a game in any state, and calls stay calls."""

    def improve(facts: Facts, _: Routine, body: ir.Block) -> ir.Block:
        for _round in range(2 if fast else 1):
            body = prune(facts, simplify(facts, body))
        return body

    if fast:
        flat = specialised(flat, roots, Settled.by(flat.program, unsettled))
    return _rewritten(flat, roots, improve, fast=fast, remembers=fast)


def emboldened(flat: ir.FlatProgram, *, for_python: bool) -> ir.FlatProgram:
    """Bold code, from fast code. Python's also supposes short lists, and remembers results."""

    def improve(facts: Facts, routine: Routine, body: ir.Block) -> ir.Block:
        body = simplify(facts, narrowed(routine, body))
        return prune(facts, with_short_lists(body) if for_python else body)

    with without_collecting():
        flat = with_fewer_nesting(flat)
        flat = _rewritten(flat, flat.roots, improve, fast=True, remembers=for_python)
        return prepaid(flat) if for_python else flat


def _rewritten(
    flat: ir.FlatProgram, roots: Sequence[Routine], improve: Pass, *, fast: bool, remembers: bool
) -> ir.FlatProgram:
    """What the roots still reach, with callees before their callers."""
    facts = Facts(flat, roots, from_the_start=fast)
    remembered = facts.worth_remembering if remembers else set()  # It grows as they are learnt.
    inliner = Inliner(facts, remembered)
    done: ir.Bodies = {}
    for routine in callees_first(calls_in(flat, narration=True), flat.nesting):
        body = inliner.expand(flat.bodies[routine], done) if fast else flat.bodies[routine]
        done[routine] = improve(facts, routine, body)
        facts.learn(routine, done[routine])
    needed = set(reached(roots, lambda routine: flat.called_by(done[routine])))
    bodies = {routine: body for routine, body in done.items() if routine in needed}
    return replace(flat, bodies=bodies, remembered=remembered, roots=roots)
