"""The least and the most that a rule can give, read from its code without running it.

This is interval analysis. Each place has one range, which holds every number that is ever in it,
whether alone or inside a list, a map or a tuple. The range of dice holds all that they can show.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from math import inf
from typing import Any, TypeAlias

from rulekeep.chance.intervals import Interval, Number
from rulekeep.ir import nodes as ir
from rulekeep.ir.nodes import Place, place_of
from rulekeep.runtime.machine import Machine
from rulekeep_dsl import limits
from rulekeep_dsl.typed.dice import CLAMPS, Dice, Pool
from rulekeep_dsl.typed.symbols import Local, Routine, Variable
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.tree import Value, leaves
from rulekeep_dsl.typed.types import BOOL, TEXT, Field

_Holder: TypeAlias = Place | Routine
"""A routine holds its results."""

_EMPTY = Interval(inf, -inf)
_TRUTH = Interval(0, 1)
_LENGTH = Interval(0, limits.LIST_ITEMS)
_ALLOWED = Interval(-limits.NUMBER, limits.NUMBER)
_PASSES_BEFORE_WIDENING = 3
_MOST_ADDITIONS = limits.UNATTENDED_STEPS * limits.CODE_LENGTH
"""In one run."""

_FROM_FIRST = {
    *(P.CERTAIN, P.ITEM, P.WITHOUT_ITEM, P.TAKE, P.DROP, P.REVERSED, P.SORTED, P.SORTED_BY_KEY),
    *(P.DISTINCT, P.LEAST, P.GREATEST, P.UNMATCHED, P.BEATING, P.GATHERED, P.MAP, P.LOOK_UP),
    *(P.WITHOUT_KEY, P.KEYS, P.VALUES, P.BY_WEIGHT, P.NAME_DICE, P.DICE_CONSTANT, P.PARTS),
}
"""The primitives that give only numbers which their first operand holds."""
_FROM_ANY = {P.LIST, P.RANGE, P.JOIN_LISTS, P.WITH_ITEM, P.START_GATHERING, P.WITH_KEY}


class Ranges:
    """The ranges of some code's results, when `root` is called from the machine's state."""

    def __init__(
        self, flat: ir.FlatProgram, machine: Machine, root: Routine, arguments: Sequence[Value] = ()
    ) -> None:
        self._flat = flat
        self._machine = machine
        self._arguments = dict(zip(root.parameters, arguments, strict=True))
        self._sources: dict[_Holder | None, list[ir.Typed | Routine]] = defaultdict(list)
        self._found: dict[_Holder, Interval] = {}
        self._visited: set[_Holder] = set()
        self._passes = 0
        self._is_narrowing = False
        self._stride: Number = 0
        """The most that one addition, whose sum is not held to the limit, can add to a number."""
        for routine, body in flat.bodies.items():
            for statement in ir.statements(body):
                self._note(routine, statement)

    def of(self, routine: Routine) -> Interval:
        """Where nothing closer can be shown, this rests on the limit that every number has."""
        self._found, self._passes, self._is_narrowing = {}, 0, False
        before = None
        while before != self._found:
            before = dict(self._found)
            self._pass(routine)
        self._is_narrowing = True
        low, high = self._pass(routine)
        farthest = limits.NUMBER + self._stride * _MOST_ADDITIONS
        return Interval(max(low, -farthest), min(high, farthest)) if low <= high else Interval(0, 0)

    def _pass(self, routine: Routine) -> Interval:
        self._visited, self._stride = set(), 0
        self._passes += 1
        return self._held(routine)

    def _note(self, routine: Routine, statement: ir.Statement) -> None:
        sources = self._sources
        match statement:
            case ir.Set() | ir.SetVariable() | ir.SetField():
                sources[place_of(statement)].append(statement.value)
            case ir.Gather():
                sources[statement.local].append(statement.value)
            case ir.For():
                sources[statement.local].append(statement.items)
            case ir.Return():
                sources[routine].append(statement.value)
            case ir.Go():
                sources[routine].append(statement.routine)
            case ir.Perform():
                sources[statement.local].append(statement.action)
        action: Any = statement.action if isinstance(statement, ir.Perform) else statement
        if isinstance(action, ir.New):
            for field, value in zip(action.fields, action.values, strict=True):
                sources[field].append(value)
        for callee in self._flat.callees(action):
            for parameter, argument in zip(callee.parameters, action.arguments, strict=True):
                sources[parameter].append(argument)

    def _held(self, holder: _Holder) -> Interval:
        old = self._found.get(holder, _EMPTY)
        if holder in self._visited:
            return old
        self._visited.add(holder)
        new = _hull(self._start(holder), *map(self._range, self._sources[holder]))
        if not self._is_narrowing:
            new = _hull(old, new)
            if self._passes > _PASSES_BEFORE_WIDENING and old != _EMPTY:
                new = _widened(old, new)
        self._found[holder] = new
        return new

    def _start(self, holder: _Holder) -> Interval:
        match holder:
            case Local():
                return _numbers_in(self._arguments.get(holder))
            case Variable() if holder in self._machine.program.initial:
                return _numbers_in(self._machine[holder])
            case Field():
                return _numbers_in(self._fields[holder])
        return _EMPTY

    @cached_property
    def _fields(self) -> dict[Field, list[Value]]:
        """What each field holds at the start, in every record that can be reached."""
        machine = self._machine
        states = [machine[variable] for variable in machine.program.initial]
        held = [*machine.records.values(), *states, *self._arguments.values()]
        found: dict[Field, list[Value]] = defaultdict(list)
        for field, value in machine.fields_behind(held):
            found[field].append(value)
        return found

    def _range(self, node: ir.Typed | Routine) -> Interval:
        match node:
            case Routine():
                return self._held(node)
            case _ if node.type is BOOL:
                return _TRUTH
            case _ if node.type is TEXT or isinstance(node, ir.New):
                return _EMPTY
            case ir.Const():
                return _numbers_in(node.value)
            case ir.Call() | ir.CallField():
                return _hull(*map(self._held, self._flat.callees(node)))
            case ir.Choose():
                return _hull(self._range(node.then), self._range(node.otherwise))
            case ir.Throw():
                shown = self._range(node.dice)
                if _size(shown) > limits.NUMBER:  # What dice show is not held to the limit.
                    self._stride = max(self._stride, _size(shown))
                return shown
            case ir.Lot():
                return _hull(Interval(1, 1), self._range(node.count))
            case ir.Ask():  # Its last argument lists the answers that it allows.
                return self._range(node.arguments[-1])
            case ir.Op():
                return self._operation(node)
        if place := place_of(node):
            return self._held(place)
        return _hull(*map(self._range, ir.children(node)))

    def _operation(self, node: ir.Op) -> Interval:
        match node.primitive, node.operands:
            case P.COUNT | P.PLACE_OF, _:
                return _LENGTH
            case P.BOUNDED, [ir.Op(primitive=P.ADD | P.SUBTRACT) as total]:
                return _allowed(_sum(*self._addends(total)))
            case P.ADD | P.SUBTRACT, _:
                addends = self._addends(node)
                self._stride = max(self._stride, min(map(_size, addends)))
                return _sum(*addends)
            case P.LOOK_UP_OR, [whole, _, missing]:
                return _hull(self._range(whole), self._range(missing))
            case primitive, [first, *_] if primitive in _FROM_FIRST:
                return self._range(first)
        operands = [self._range(operand) for operand in node.operands]
        if node.primitive in _FROM_ANY:
            return _hull(*operands)
        return _calculated(node.primitive, operands)

    def _addends(self, node: ir.Op) -> tuple[Interval, Interval]:
        first, second = map(self._range, node.operands)
        return first, second if node.primitive is P.ADD else Interval(-second.high, -second.low)


def _calculated(primitive: P, operands: Sequence[Interval]) -> Interval:
    lows, highs = [each.low for each in operands], [each.high for each in operands]
    match primitive, operands:
        case P.BOUNDED, [number]:
            return _allowed(number)
        case P.MIN, _:
            return Interval(min(lows), min(highs))
        case P.MAX, _:
            return Interval(max(lows), max(highs))
        case P.ABS, [number]:
            return Interval(0, _size(number))
        case P.MULTIPLY | P.SCALE_DICE, [first, second]:
            product = _product(first, second)
            return product if primitive is P.MULTIPLY else _hull(product, first)
        case P.DIVIDE_DOWN | P.DIVIDE_UP, [number, divisor]:
            return _product(number, Interval(0 if divisor.low >= 0 else -1, 1))
        case P.MOD, [_, divisor]:
            return Interval(min(0, divisor.low + 1), max(0, divisor.high - 1))
        case P.SUM, [items]:
            return _hull(Interval(0, 0), _product(items, _LENGTH))
        case P.PAIR_OFF, _:
            return Interval(-1, 1)
        case P.FLAT_DICE, [number]:
            return _hull(Interval(0, 0), number)
        case P.ADD_DICE, [first, second]:
            return _sum(first, second)
        case P.MIX_DICE, _:
            return _product(_hull(_TRUTH, *operands), Interval(0, limits.DICE))
        case P.DICE, [number, sides, *changes]:
            faces = _hull(_TRUTH, Interval(-1, 1) if sides == _EMPTY else sides, *changes)
            return _product(faces, Interval(0, min(_size(number), limits.DICE) * (limits.DICE + 1)))
    return _ALLOWED


def _numbers_in(value: Value) -> Interval:
    found = _EMPTY
    for leaf in leaves(value):
        if isinstance(leaf, int):
            found = _hull(found, Interval(leaf, leaf))
        elif isinstance(leaf, Dice):
            shown = _hull(Interval(0, 0), Interval(leaf.constant, leaf.constant))
            for weight, pool in leaf.terms:
                weights = Interval(min(weight, 0), max(weight, 1))
                shown = _sum(shown, _product(_shown_by(pool), weights))
            found = _hull(found, shown)
    return found


def _shown_by(pool: Pool) -> Interval:
    """The range of a pool's score and of each of its faces. It always holds 0."""
    clamps = [step.amount for step in pool.steps if step.word in CLAMPS]
    members = [face.members for face in pool.symbols]
    face = _hull(_numbers_in((pool.low, pool.high, clamps, members)), *map(_shown_by, pool.mixed))
    for step in pool.steps:
        if step.explodes:
            face = _product(face, Interval(0, limits.DICE + 1))
    most = limits.DICE if pool.mixed and pool.counting else pool.number
    if pool.counting and any(step.adds_dice for step in pool.steps):
        most = limits.DICE
    return _product(_hull(face, _TRUTH), Interval(0, most))


def _hull(*ranges: Interval) -> Interval:
    low = min((each.low for each in ranges), default=inf)
    return Interval(low, max((each.high for each in ranges), default=-inf))


def _widened(old: Interval, new: Interval) -> Interval:
    """An end that still moves is sent as far as it could go, with a stop at 0."""
    low, high = new
    if low < old.low:
        low = 0 if low >= 0 else -inf
    if high > old.high:
        high = 0 if high <= 0 else inf
    return Interval(low, high)


def _size(numbers: Interval) -> Number:
    return max(0, -numbers.low, numbers.high)


def _allowed(numbers: Interval) -> Interval:
    return Interval(max(numbers.low, _ALLOWED.low), min(numbers.high, _ALLOWED.high))


def _sum(first: Interval, second: Interval) -> Interval:
    if first.low > first.high or second.low > second.high:
        return _EMPTY
    return Interval(first.low + second.low, first.high + second.high)


def _product(first: Interval, second: Interval) -> Interval:
    if first.low > first.high or second.low > second.high:
        return _EMPTY
    corners = [one * other if one and other else 0 for one in first for other in second]
    return Interval(min(corners), max(corners))
