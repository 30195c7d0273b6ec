"""Has the rules that loop, such as those that list a question's options, remember their results."""

from __future__ import annotations

from rulekeep.exact.runner import Function, Runner
from rulekeep.ir import nodes as ir
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import is_hashable

_MOST_RESULTS = 20_000
_MOST_MASKS = 4


def remember_results(runner: Runner) -> None:
    """Leaves out any that may call itself, since whether that fails depends on its caller."""
    flat = runner.plan.flat
    looping = flat.leading_to(lambda node: isinstance(node, ir.For | ir.Loop))
    nesting = flat.leading_to(lambda node: not flat.nesting.isdisjoint(flat.callees(node)))
    for routine in (looping & runner.plan.plain.keys()) - nesting - flat.nesting:
        types = routine.result, *(parameter.type for parameter in routine.parameters)
        if all(map(is_hashable, types)):
            function = runner.functions[routine]
            runner.counters[function.__name__] = _remembering(function, runner)


def _remembering(function: Function, runner: Runner) -> Function:
    """A result is kept under the cells that were read for it, and costs its steps each time."""
    world, counters = runner.world, runner.counters
    known: dict[int, dict[tuple[Value, int], tuple[Value, int]]] = {}

    def call(*arguments: Value) -> Value:
        state, steps = world.state, counters["steps"]
        for mask, results in known.items():
            found = results.get((arguments, state & mask))
            if found and steps - found[1] >= counters["low"]:
                world.touched |= mask
                counters["steps"] = steps - found[1]
                return found[0]
        outer, world.touched = world.touched, 0
        result = function(*arguments)
        mask, world.touched = world.touched, world.touched | outer
        if world.state == state and (mask in known or len(known) < _MOST_MASKS):
            results = known.setdefault(mask, {})
            if len(results) < _MOST_RESULTS:
                results[arguments, state & mask] = result, steps - counters["steps"]
        return result

    return call
