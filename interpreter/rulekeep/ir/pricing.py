"""Decides where generated code pays into the step budget, so that most calls pay nothing.

Each loop pays for its turns. A turn's price covers the calls in it, except calls to routines that
pay for themselves: the recursive ones, and those so large that a few levels could run for ever.
"""

from __future__ import annotations

from graphlib import CycleError, TopologicalSorter

from rulekeep.ir.lower import Bodies
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Routine

_MOST_UNPAID_CALLS = 100
_PRICE_OF_PLAIN_LOOP = 2


def call_order(program: Program, bodies: Bodies) -> tuple[list[Routine], set[Routine]]:
    """The routines, callees first; and enough of them that every circle of calls has one."""
    calls = {
        routine: [
            one
            for node in t.walk(*body)
            if not isinstance(node, t.Go)
            for one in program.callees(node)
        ]
        for routine, body in bodies.items()
    }
    recursive: set[Routine] = set()
    while True:
        try:
            graph = {
                routine: [one for one in callees if one not in recursive]
                for routine, callees in calls.items()
            }
            return list(TopologicalSorter(graph).static_order()), recursive
        except CycleError as error:
            recursive.add(error.args[1][0])


def is_plain(program: Program, loop: t.For) -> bool:
    """A loop with no loop or call inside pays for its list as a built-in does, not by turns."""
    nodes = t.walk(*loop.body)
    return not any(isinstance(one, t.For | t.Loop) or program.callees(one) for one in nodes)


class Prices:
    def __init__(self, program: Program, bodies: Bodies) -> None:
        self._program = program
        order, self.recursive = call_order(program, bodies)
        self.on_entry: dict[Routine, int] = {}
        self._unpaid: dict[Routine, int] = {}
        for routine in order:
            price = self.of(bodies[routine])
            pays_itself = routine in self.recursive or price > _MOST_UNPAID_CALLS
            (self.on_entry if pays_itself else self._unpaid)[routine] = price

    def of(self, block: t.Block) -> int:
        """One step, and one for each call that running the block once can lead to."""
        price = 1
        for statement in block:
            if isinstance(statement, t.If):
                price += max(self.of(statement.then), self.of(statement.otherwise)) - 1
            elif isinstance(statement, t.For):
                price += _PRICE_OF_PLAIN_LOOP
            elif isinstance(statement, t.Set | t.Evaluate):
                callees = self._program.callees(statement.value)
                price += max((self._unpaid.get(one, 0) for one in callees), default=0)
        return price
