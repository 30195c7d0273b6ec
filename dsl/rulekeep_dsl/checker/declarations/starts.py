"""A state that starts from settings, as in `state party: list of Hero = [kit] + companions`."""

from __future__ import annotations

import operator
from collections.abc import Callable

from rulekeep_dsl import limits
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.codes import Code
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Variable
from rulekeep_dsl.typed.tree import Primitive as P

_OPERATIONS: dict[P, Callable[..., t.Value]] = {
    P.ADD: operator.add,
    P.SUBTRACT: operator.sub,
    P.MULTIPLY: operator.mul,
    P.BOUNDED: int,
    P.JOIN_LISTS: operator.add,
}


def is_from_settings(value: t.Expression) -> bool:
    def is_allowed(node: t.Expression) -> bool:
        if isinstance(node, t.GetVariable):
            return node.variable.role is Storage.SETTING
        return (
            node.primitive in _OPERATIONS if isinstance(node, t.Op) else isinstance(node, t.Const)
        )

    nodes = list(t.walk(value))
    return all(map(is_allowed, nodes)) and any(isinstance(node, t.GetVariable) for node in nodes)


def worked_out(checker: Checker, state: Variable, value: t.Expression) -> t.Const:
    def of(node: t.Expression) -> t.Value:
        if isinstance(node, t.Op):
            return _OPERATIONS[node.primitive](*map(of, node.operands))
        known = checker.program.initial[node.variable] if isinstance(node, t.GetVariable) else node
        assert isinstance(known, t.Const)
        return known.value

    read = {node.variable for node in t.each(t.GetVariable, value)}
    for assigned in (*checker.program.assigned.values(), *checker.program.numbers.values()):
        assigned.is_only_copied &= read.isdisjoint(each.place for each in assigned.destinations)
    if checker.problems.has_errors:  # A setting may have no value.
        return t.Const(value.span, state.type, None)
    start = of(value)
    is_long = type(start) is tuple and len(start) > limits.LIST_ITEMS
    if is_long or (type(start) is int and abs(start) > limits.NUMBER):
        return checker.error(Code.LIMIT, f"`{state}` would start too large", value.span)
    return t.Const(value.span, state.type, start)
