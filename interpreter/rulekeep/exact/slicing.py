"""Rewrites flat code to leave out state that cannot affect a result, so that more states are equal.

A fault is a result too, so whatever might fail is still worked out. The exception is a running
total that nothing reads: keeping it, to see it outgrow a limit, would make most fights endless.
Instead, adding enough to it meets a limit early, and then it is all solved again with totals kept.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from typing import Any

from rulekeep.ir import nodes as ir
from rulekeep.ir.graphs import reached
from rulekeep.ir.nodes import Place, Store, place_of
from rulekeep.ir.primitives import checks_of
from rulekeep_dsl import limits
from rulekeep_dsl.syntax.tree import Node
from rulekeep_dsl.typed.symbols import Local
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import INT, TEXT, ListOf, MapOf

_STEPS_PER_ITEM = limits.STEPS // limits.LIST_ITEMS
"""At this price, steps run out before a list, a map or a text could outgrow its limit."""
_ADDING = {P.BOUNDED, P.ADD, P.SUBTRACT, P.JOIN_LISTS, P.TEXT, P.LOOK_UP_OR}


def _reads(*nodes: Node) -> Iterator[Place]:
    return filter(None, map(place_of, ir.walk(*nodes)))


def totals_in(flat: ir.FlatProgram) -> set[Place]:
    """The places that are added to."""
    adding = ((place_of(node), node.value) for node in flat.statements() if isinstance(node, Store))
    return {place for place, value in adding if place and _addends(value, place) is not None}


def find_needed(flat: ir.FlatProgram, shown: Iterable[Place]) -> set[Place]:
    """A read counts unless it only feeds a place that is not needed itself."""
    feeding: dict[Place | None, set[Place]] = defaultdict(set)
    found: set[Place] = set(shown)
    for node in flat.statements():
        operands = ir.operands_of(node)
        if isinstance(node, Store):
            feeding[place_of(node)].update(_reads(*operands))
            operands = [check.value for check in _instead_of(node) if isinstance(check, ir.Check)]
        elif isinstance(node, ir.Gather):
            found.add(node.local)
        found.update(_reads(*operands))
    return set(reached(found, feeding.__getitem__))


def without_unneeded(flat: ir.FlatProgram, needed: Container[Place | None]) -> ir.FlatProgram:
    def change(node: ir.Statement) -> ir.Block | None:
        if isinstance(node, Store) and place_of(node) not in needed:
            return _instead_of(node)
        return None

    return flat.rewritten(change)


def _instead_of(store: Store) -> ir.Block:
    """What is left of a store to a place that is not needed."""
    owner = [store.record] if isinstance(store, ir.SetField) else []
    addends = _addends(store.value, place_of(store))
    if addends is None:
        return checks_of(*owner, store.value)
    # They are read even so, in case a total is added to itself, and so soon does outgrow a limit.
    checks = [*checks_of(*owner), *(ir.Check(addend.span, addend) for addend in addends)]
    if isinstance(store.value.type, MapOf):
        checks.append(ir.Pay(store.span, ir.number(store.span, _STEPS_PER_ITEM)))
    for addend in addends:
        span = addend.span
        if addend.type is INT:
            many = ir.op(P.MULTIPLY, INT, addend, ir.number(span, limits.UNATTENDED_STEPS))
            checks.append(ir.Check(span, ir.op(P.BOUNDED, INT, many)))
        elif addend.type is TEXT or isinstance(addend.type, ListOf):
            count = ir.op(P.COUNT, INT, addend)
            price = ir.op(P.MULTIPLY, INT, count, ir.number(span, _STEPS_PER_ITEM))
            checks.append(ir.Pay(span, price))
    return tuple(checks)


def _addends(value: ir.Expression, place: Place | None) -> list[ir.Expression] | None:
    """If the value is that of the place with something added, all else that it is made from."""
    match value:
        case ir.Get() | ir.GetField() | ir.GetVariable() if place_of(value) is place:
            return ir.children(value)
        case ir.Charged():
            return _addends(value.value, place)
        case ir.Op(primitive=P.WITH_KEY, operands=[whole, key, item]):
            if (found := _addends(whole, place)) is not None:
                inner = _addends(item, place)
                return [*found, key, *([item] if inner is None else inner)]
        case ir.Op(primitive=primitive, operands=[first, *rest]) if primitive in _ADDING:
            if (found := _addends(first, place)) is not None:
                return [*found, *rest]
    return None


def running_totals(block: ir.Block) -> dict[Local, P]:
    """The lists that are gathered only for their count, sum, least or greatest."""
    reads: Counter[Local] = Counter()
    folds: dict[Local, P] = {}
    for node in ir.walk(*block):
        match node:
            case ir.Get(local=local):
                reads[local] += 1
            case ir.Op(
                primitive=P.COUNT | P.SUM | P.LEAST | P.GREATEST,
                operands=[ir.Op(primitive=P.GATHERED, operands=[gathering])],
            ):
                gathering = gathering.value if isinstance(gathering, ir.Charged) else gathering
                if isinstance(gathering, ir.Get):
                    folds[gathering.local] = node.primitive

    return {local: primitive for local, primitive in folds.items() if reads[local] == 1}


def with_running_totals(block: ir.Block) -> ir.Block:
    """Each of those lists keeps only that figure."""
    gathered = {node.local for node in ir.statements(block) if isinstance(node, ir.Gather)}
    folds = {local: to for local, to in running_totals(block).items() if local in gathered}

    def fold(node: Any) -> Any:
        if not (isinstance(node, ir.Set | ir.Gather) and node.local in folds):
            return None
        span, local = node.span, node.local
        if isinstance(node, ir.Set):
            return replace(node, value=ir.Const(span, local.type, ()))
        if folds[local] is P.COUNT:
            longer = appended(local, ir.number(span, 0))
            return *checks_of(node.value), ir.Set(span, local, longer)
        so_far = ir.op(folds[local], node.value.type, appended(local, node.value))
        return ir.Set(span, local, ir.op(P.LIST, local.type, so_far))

    return ir.rewrite(block, fold) if folds else block


def appended(items: Local, item: ir.Expression) -> ir.Op:
    return ir.op(P.JOIN_LISTS, items.type, ir.get(items), ir.op(P.LIST, items.type, item))
