"""Counts the depth of calls in as few routines as will do, so that the rest can be inlined."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from rulekeep.ir import nodes as ir
from rulekeep.ir.graphs import components, reached
from rulekeep_dsl.typed.symbols import Routine


def with_fewer_nesting(flat: ir.FlatProgram) -> ir.FlatProgram:
    """The busiest are let off first. Each that is left counts for all that may run below it."""
    calls = {routine: flat.called_by(body) for routine, body in flat.bodies.items()}
    callers = Counter(callee for callees in calls.values() for callee in callees)
    circles = components(calls, calls, calls.__getitem__)
    kept = {routine for circle in circles if circle[1:] for routine in circle}
    kept |= {*flat.roots, *flat.nesting}

    def uncounted(routine: Routine) -> list[Routine]:
        return [callee for callee in calls[routine] if callee not in kept]

    for routine, _ in callers.most_common():
        if routine in kept and routine not in flat.roots:
            kept.remove(routine)
            if routine in reached(uncounted(routine), uncounted):
                kept.add(routine)
    levels: Counter[Routine] = Counter()
    for circle in components(calls, calls, uncounted):
        below = max((levels[callee] for each in circle for callee in uncounted(each)), default=0)
        levels.update(dict.fromkeys(circle, below + len(flat.nesting.intersection(circle))))
    counted = {routine: levels[routine] for routine in kept if levels[routine]}
    return replace(flat, nesting=set(counted), levels=counted)
