"""Finds which goal counts in each rule of a chain of `go`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rulekeep.ir.graphs import reached
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Routine


class Chains:
    """The rules that a game can run from its `starts`, and how they go to one another.

    `aims` gives the rule whose goal counts once a rule is gone to: itself if it has one, or else
    the last with a goal on the way there, if that is the same on every way.
    """

    def __init__(self, program: Program, starts: Sequence[Routine]) -> None:
        self._goals = program.goals
        self._onward: dict[Routine, list[Routine]] = {}
        self.called: set[Routine] = set()

        def callees(routine: Routine) -> list[Routine]:
            nodes = [node for node in t.walk(*program.bodies[routine]) if program.callees(node)]
            self._onward[routine] = [node.routine for node in nodes if isinstance(node, t.Go)]
            self.called.update(node.routine for node in nodes if isinstance(node, t.Call))
            return [callee for node in nodes for callee in program.callees(node)]

        reached(starts, callees)
        self.aims = self._aims([starts[0], *self.called])

    def goals_from(self, rules: Iterable[Routine]) -> list[Routine]:
        """Those with goals, among these rules and all that they may go to."""
        onward = reached(rules, self._onward.__getitem__)
        return [rule for rule in self._goals if rule in onward]

    def _aims(self, firsts: Sequence[Routine]) -> dict[Routine, Routine]:
        def onward(rule: Routine) -> list[Routine]:
            return [to for to in self._onward[rule] if to not in self._goals]

        unaimed = set(reached((rule for rule in firsts if rule not in self._goals), onward))
        aims: dict[Routine, Routine] = {}
        for aim in (rule for rule in self._goals if rule in self._onward):
            for rule in reached([aim], onward):
                if aims.setdefault(rule, aim) is not aim:
                    unaimed.add(rule)
        gone_to = {to for targets in self._onward.values() for to in targets}
        return {rule: aim for rule, aim in aims.items() if rule in gone_to - unaimed}
