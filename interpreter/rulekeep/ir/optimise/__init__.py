"""Rewrites quiet flat code so that it does less work for the same dice and results."""

from __future__ import annotations

from collections.abc import Sequence

from rulekeep.ir.lower import Bodies
from rulekeep.ir.optimise.facts import Facts
from rulekeep.ir.optimise.inline import Inliner
from rulekeep.ir.optimise.prune import prune
from rulekeep.ir.optimise.simplify import simplify
from rulekeep.ir.pricing import call_order
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Routine


def optimise(program: Program, bodies: Bodies, roots: Sequence[Routine], *, inline: bool) -> Bodies:
    """Without `inline` the code stays right for a game in any state, and every call stays a call.

    With it, the code is only for runs that start from the state that the packs describe.
    """
    facts = Facts(program, bodies, roots, from_the_start=inline)
    order, recursive = call_order(program, bodies)
    inliner = Inliner(facts, bodies, recursive)
    done: Bodies = {}
    for routine in order:
        body = inliner.expand(bodies[routine], done) if inline else bodies[routine]
        for _ in range(3 if inline else 2):
            body = prune(facts, simplify(facts, body))
        done[routine] = body
        facts.learn(routine, body)
    return _reachable(program, done, roots)


def worth_remembering(program: Program, bodies: Bodies) -> set[Routine]:
    """Of code that was optimised with `inline`: the routines whose results should be cached."""
    facts = Facts(program, bodies, (), from_the_start=True)
    for routine in call_order(program, bodies)[0]:
        facts.learn(routine, bodies[routine])
    return facts.worth_remembering


def _reachable(program: Program, bodies: Bodies, roots: Sequence[Routine]) -> Bodies:
    kept: Bodies = {}
    waiting = list(roots)
    while waiting:
        if (routine := waiting.pop()) not in kept:
            kept[routine] = bodies[routine]
            waiting += (one for node in t.walk(*bodies[routine]) for one in program.callees(node))
    return kept
