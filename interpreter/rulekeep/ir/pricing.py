"""Writes into flat code what it pays in steps, and decides which calls count toward the depth.

This is done before any optimising, and narration is priced apart, so every back end stops at the
same step. Most calls pay nothing themselves: a loop's turn pays for the calls in it, except those
that pay on entry because they are recursive, or so large that a few levels could run for ever.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Any, assert_never

from rulekeep.ir import nodes as ir
from rulekeep.ir.graphs import circles, components
from rulekeep.ir.primitives import Charge, has_parts, meaning_of
from rulekeep.runtime.helpers import price_of_die
from rulekeep.runtime.meter import ITEMS_PER_STEP
from rulekeep_dsl import limits
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Routine, Variable
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import INT, NOTHING, Kind, ListOf, MapOf

Calls = dict[Routine, list[Routine]]

_MOST_UNPAID_CALLS = 100
_MOST_PLAIN_CALLS = 6
_MOST_PLAIN_ITEMS = 100
_PRICE_OF_PLAIN_LOOP = 2
_PRICE_OF_FIGURING = 200
_UPDATES = (P.JOIN_LISTS, P.WITH_ITEM, P.WITH_KEY)


def priced(flat: ir.FlatProgram) -> ir.FlatProgram:
    calls = calls_in(flat, narration=False)
    recursive = _breaking_circles(calls, set())
    order = callees_first(calls, recursive)
    nesting = _breaking_chains(calls, order, recursive)
    nesting = _breaking_circles(calls_in(flat, narration=True), nesting)
    pricer = _Pricer(flat, order, recursive)
    bodies = {routine: pricer.routine(routine) for routine in flat.bodies}
    return replace(flat, bodies=bodies, nesting=nesting)


# Depth


def calls_in(flat: ir.FlatProgram, *, narration: bool) -> Calls:
    """Whom each routine waits for. A `go` is not among them."""
    return {
        routine: [
            callee
            for node in ir.statements(body, narration=narration)
            if isinstance(node, ir.Perform)
            for callee in flat.callees(node.action)
        ]
        for routine, body in flat.bodies.items()
    }


def _breaking_circles(calls: Calls, chosen: set[Routine]) -> set[Routine]:
    """Those chosen, and enough more that every circle of calls has one.

    The choice depends on the circle alone, and so not on where a run starts.
    """
    chosen = set(chosen)
    waiting = circles(calls.keys() - chosen, calls.__getitem__)
    while waiting:
        circle = waiting.pop()
        callers = Counter(callee for routine in circle for callee in set(calls[routine]))
        busiest = max(circle, key=lambda rule: (rule in calls[rule], callers[rule], _place(rule)))
        chosen.add(busiest)
        waiting += circles(set(circle) - {busiest}, calls.__getitem__)
    return chosen


def _place(routine: Routine) -> tuple[str, int, str]:
    return routine.key, routine.span.start, str(routine.result)


def callees_first(calls: Calls, recursive: set[Routine]) -> list[Routine]:
    """Every routine, after those that it calls. Only a `recursive` one may come too late."""

    def others(routine: Routine) -> list[Routine]:
        return [callee for callee in calls[routine] if callee not in recursive]

    return [routine for circle in components(calls, calls, others) for routine in circle]


def _breaking_chains(calls: Calls, order: list[Routine], recursive: set[Routine]) -> set[Routine]:
    """A long chain of different rules counts too, so that the stack has a bound."""
    nesting = set(recursive)
    length: dict[Routine, int] = {}
    for routine in order:
        below = (length[callee] for callee in calls[routine] if callee not in nesting)
        length[routine] = 1 + max(below, default=0)
        if length[routine] >= limits.CALLS_PER_LEVEL:
            nesting.add(routine)
    return nesting


# Steps


def widths_of(program: Program) -> Counter[Kind]:
    """The fields of each kind and of all that extend it, since a copy may be of any."""
    widths: Counter[Kind] = Counter()
    for kind in program.kinds:
        widths.update(dict.fromkeys(kind.lineage, len(kind.own_fields)))
    for kind in program.kinds:
        widths[kind] += sum(len(above.own_fields) for above in list(kind.lineage)[1:])
    return widths


class _Pricer:
    def __init__(self, flat: ir.FlatProgram, order: list[Routine], recursive: set[Routine]) -> None:
        self._flat = flat
        self._unpaid: dict[Routine, int] = {}
        self._plain: set[Routine] = set()
        self._widths = widths_of(flat.program)
        for routine in order:
            price = self._price(flat.bodies[routine])
            if routine not in recursive and price <= _MOST_UNPAID_CALLS:
                self._unpaid[routine] = price
                if self._is_plain(flat.bodies[routine]):
                    self._plain.add(routine)

    def routine(self, routine: Routine) -> ir.Block:
        body = self._flat.bodies[routine]
        return self._block(body) if routine in self._unpaid else self._paying(routine.span, body)

    def _price(self, block: ir.Block) -> int:
        """One step, and one for each call that running the block once can lead to."""
        price = 1
        for node in block:
            if isinstance(node, ir.If) and not _only_fails(node):
                price += max(self._price(node.then), self._price(node.otherwise)) - 1
            elif isinstance(node, ir.For):
                price += _PRICE_OF_PLAIN_LOOP
            elif isinstance(node, ir.Perform):
                callees = self._flat.callees(node.action)
                price += max((self._unpaid.get(callee, 0) for callee in callees), default=0)
        return price

    def _is_plain(self, block: ir.Block) -> bool:
        """Whether it has no loop, and makes only a few calls that lead to none."""
        for node in ir.statements(block, narration=False):
            callees = self._flat.callees(node.action) if isinstance(node, ir.Perform) else ()
            if isinstance(node, ir.For | ir.Loop) or not self._plain.issuperset(callees):
                return False
        return self._price(block) <= _MOST_PLAIN_CALLS and not self._takes_much_memory(block)

    def _takes_much_memory(self, block: ir.Block) -> bool:
        """A loop that pays beforehand for all its turns would run on with nothing looking."""
        items = 0
        for node in ir.walk(*block):
            if isinstance(node, ir.New):
                items += self._widths[node.kind]
            elif isinstance(node, ir.Op) and node.primitive is P.LIST:
                items += len(node.operands)
        return items > _MOST_PLAIN_ITEMS

    def _pays_for_list(self, loop: ir.For) -> bool:
        """Whether it pays as a built-in does. By turns is cheaper for one that may stop early."""
        if isinstance(loop.items, ir.Numbers) or not self._is_plain(loop.body):
            return False
        inside = ir.statements(loop.body, narration=False)
        may_stop = any(isinstance(node, ir.Break | ir.Return | ir.Go) for node in inside)
        return self._price(loop.body) == 1 or not may_stop

    def _paying(self, span: Span, block: ir.Block) -> ir.Block:
        return (ir.Pay(span, ir.number(span, self._price(block))), *self._block(block))

    def _block(self, block: ir.Block) -> ir.Block:
        return ir.rebuild_all(block, self._statement)

    def _statement(self, node: ir.Statement) -> ir.Statement | ir.Block:
        span = node.span
        match node:
            case ir.If():
                then, otherwise = self._block(node.then), self._block(node.otherwise)
                return ir.If(span, _charged(node.condition), then, otherwise)
            case ir.For() if self._pays_for_list(node):
                items = _by_length(_charged(node.items))
                return ir.For(span, node.local, items, self._block(node.body))
            case ir.For():
                return ir.For(span, node.local, _charged(node.items), self._paying(span, node.body))
            case ir.Loop():
                return ir.Loop(span, self._paying(span, node.body))
            case ir.Narrate() if self._is_plain(node.body):
                return ir.Narrate(span, self._block(node.body))
            case ir.Narrate():
                return ir.Narrate(span, self._paying(span, node.body))
            case ir.Go():
                price = self._price(self._flat.bodies[node.routine])
                return ir.Pay(span, ir.number(span, price)), _charged(node)
            case ir.Perform(action=ir.Roll(dice=dice, extra=extra)) if extra:
                prices = (ir.Pay(node.action.span, _price_of_dice(each)) for each in (dice, extra))
                return node, *prices
            case ir.Perform(action=ir.Shuffle(items=items)):
                return _charged(node), ir.Pay(span, _price_of_shuffling(items))
            case ir.Perform(action=ir.Roll(dice=dice) | ir.Throw(dice=dice)):
                # Afterwards, so that dice which cannot be rolled are reported as that.
                return node, ir.Pay(node.action.span, _price_of_dice(dice))
            case ir.Log():
                return _charged(node), ir.Pay(span, ir.number(span, 1))
            case ir.Set() | ir.SetVariable() | ir.SetField() if update := _as_update(node):
                return replace(node, value=update)
        charged: ir.Statement = _charged(node)
        return charged


def _as_update(store: ir.Store) -> ir.Update | None:
    value, place = store.value, ir.updated_place(store)
    if not (place and isinstance(value, ir.Op) and value.primitive in _UPDATES):
        return None
    if isinstance(place, Variable) and place.role is Storage.ACTIVE:
        return None  # It is gone through far more often than it is changed.
    whole, *rest = map(_charged, value.operands)
    if value.primitive is P.JOIN_LISTS:
        rest = [_by_length(rest[0])]
    return ir.Update(value.span, value.type, value.primitive, (whole, *rest))


def _only_fails(node: ir.If) -> bool:
    """Its message is made once in a run at most, and so is not priced."""
    return bool(node.then) and isinstance(node.then[-1], ir.Fail) and not node.otherwise


def _price_of_dice(dice: ir.Expression) -> ir.Expression:
    match dice:
        case ir.Op(primitive=P.DICE, operands=[count, sides, ir.Const(value=changes), *_]) if (
            sides.type in (INT, NOTHING)
        ):
            at_least_one = ir.op(P.MAX, INT, count, ir.number(dice.span, 1))
            each = ir.number(dice.span, price_of_die(len(changes)))
            return ir.op(P.MULTIPLY, INT, at_least_one, each)
    return ir.op(P.DICE_PRICE, INT, dice)


def _price_of_shuffling(items: ir.Expression) -> ir.Expression:
    """Near enough what its loop pays: a step for each item, and more for a long list."""
    count = ir.op(P.COUNT, INT, items)
    squared = ir.op(P.MULTIPLY, INT, count, count)
    long = ir.op(P.DIVIDE_DOWN, INT, squared, ir.number(items.span, 2 * ITEMS_PER_STEP))
    return ir.op(P.ADD, INT, count, long)


def _charged(node: Any) -> Any:
    """The node, with each primitive inside it paid for as the table says."""
    match node:
        case ir.Const() | ir.Get():
            return node
        case ir.Op(primitive=P.COUNT, operands=[ir.Op(primitive=P.KEYS | P.GATHERED) as counted]):
            return replace(node, operands=(ir.rebuild(counted, _charged),))  # No list is made.
        case ir.Op():
            paid = _paid_for(ir.rebuild(node, _charged))
            return ir.op(P.BOUNDED, INT, paid) if meaning_of(node.primitive).grows else paid
    return ir.rebuild(node, _charged)


def _paid_for(node: ir.Op) -> ir.Expression:
    match charge := meaning_of(node.primitive).charge:
        case Charge.NOTHING:
            return node
        case Charge.RESULT:
            return _by_length(node)
        case Charge.MAKING:
            return _by_parts(node)
        case Charge.OPERANDS:
            return replace(node, operands=tuple(map(_by_length, node.operands)))
        case Charge.FIGURING:
            return ir.Charged(node.span, node.type, node, False, _PRICE_OF_FIGURING)
        case Charge.SUBJECT:
            subject = _by_length(node.operands[0])
        case Charge.COMPARISON:
            subject = _compared(node)
        case Charge.WRITING:
            subject = node.operands[0]
            subject = _by_parts(subject) if has_parts(subject.type) else subject
        case _:
            assert_never(charge)
    return replace(node, operands=(subject, *node.operands[1:]))


def _compared(node: ir.Op) -> ir.Expression:
    subject = node.operands[0]
    is_written_out = any(isinstance(operand, ir.Const) for operand in node.operands)
    match node.primitive, subject.type:
        case P.EQUAL, _ if is_written_out:
            return subject
        case P.CONTAINS, MapOf():
            return subject
        case _, ListOf(inner) | MapOf(_, inner):
            return _by_parts(subject) if has_parts(inner) else _by_length(subject)
    return _by_parts(subject) if has_parts(subject.type) else subject


def _by_length(value: ir.Expression) -> ir.Expression:
    match value:
        case ir.Charged() | ir.Op(primitive=P.KEYS | P.GATHERED, operands=[ir.Charged()]):
            return value  # Its length has just been paid for.
    return ir.Charged(value.span, value.type, value, False)


def _by_parts(value: ir.Expression) -> ir.Expression:
    return ir.Charged(value.span, value.type, value, True)
