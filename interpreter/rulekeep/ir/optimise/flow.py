"""Follows which records and constants can reach each part of the code, from the packs' data on.

It supposes that nothing runs and nothing is stored, and takes that back as it finds otherwise. So
whatever only an unused entry would set off is never reached.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from rulekeep.ir import nodes as ir
from rulekeep.ir.optimise.holdings import (
    FALSE,
    FILLED,
    NATURAL,
    TRUE,
    Copy,
    Holding,
    Holdings,
    Made,
    union,
)
from rulekeep.ir.optimise.settled import Place, Settled
from rulekeep.ir.optimise.signs import ARITHMETIC, result_of
from rulekeep.ir.primitives import has_parts
from rulekeep_dsl.syntax.tree import Node
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Entry, Local, Routine, Variable
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, INT, Enumeration, Field

_MOST_FRAMES = 16
"""Of one routine."""
_FROM_SUBJECT = {
    *(P.CERTAIN, P.ITEM, P.TAKE, P.DROP, P.REVERSED, P.SORTED, P.SORTED_BY_KEY, P.DISTINCT),
    *(P.WITHOUT_ITEM, P.LEAST, P.GREATEST, P.GATHERED, P.MAP, P.LOOK_UP, P.WITHOUT_KEY, P.KEYS),
    *(P.VALUES, P.BY_WEIGHT, P.BOUNDED),
}
"""The result holds nothing that the first operand does not."""


@dataclass(eq=False)
class Frame:
    """All the calls of a routine that give it the same fixed entries, such as one trigger; or, if
    it tests one record, those that give it the same kind.
    """

    routine: Routine
    is_general: bool
    locals: dict[Local, Holding] = field(default_factory=lambda: defaultdict(int))
    result: Holding = 0
    found: dict[Node, Holding] = field(default_factory=dict)
    """For each expression that is reached."""
    callees: dict[Node, list[Frame]] = field(default_factory=dict)
    callers: dict[Frame, None] = field(default_factory=dict)


class Flow:
    def __init__(self, flat: ir.FlatProgram, roots: Sequence[Routine], settled: Settled) -> None:
        self.holdings = holdings = Holdings(flat.program)
        self.stored: set[Place] = set()
        self.changed: Holding = 0
        """The records that may have a field set."""
        self._flat = flat
        self._settled = settled
        self._fixed_entries = union(
            holdings.of(entry) for entry in flat.program.content if not entry.kind.is_changing
        )
        self._frames: dict[Routine, dict[tuple[Holding, ...], Frame]] = defaultdict(dict)
        self._variables: dict[Variable, Holding] = {}
        self._fields: dict[Field, dict[t.Value, Holding]] = defaultdict(dict)
        self._read: dict[Field, dict[Holding, Holding]] = defaultdict(dict)
        self._readers: dict[Place, dict[Frame, None]] = defaultdict(dict)
        self._stale: dict[Frame, None] = {}
        self._running: list[Frame] = []
        self.roots = [
            self._enter(root, [holdings.of_type(each.type) for each in root.parameters], False)
            for root in roots
        ]
        while self._stale:
            self._follow(next(iter(self._stale)))

    # Routines

    def _enter(self, routine: Routine, arguments: Sequence[Holding], may_be_own: bool) -> Frame:
        frames = self._frames[routine]
        key = tuple(self._sort_of(argument, routine) for argument in arguments)
        if not (may_be_own and any(key) and (key in frames or len(frames) < _MOST_FRAMES)):
            key = ()
        if key not in frames:
            frames[key] = Frame(routine, is_general=not key)
            self._stale[frames[key]] = None
        frame = frames[key]
        for parameter, argument in zip(routine.parameters, arguments, strict=True):
            self._assign(frame, parameter, argument)
        if frame in self._stale and frame not in self._running:
            self._follow(frame)
        return frame

    def _sort_of(self, argument: Holding, routine: Routine) -> Holding:
        """What sets this call apart from the general one, if anything does."""
        if argument.bit_count() == 1 and argument & self._fixed_entries:
            return argument
        is_test = routine.result is BOOL and len(routine.parameters) == 1
        return self.holdings.whole_kind(argument) if is_test else 0

    def _follow(self, frame: Frame) -> None:
        before = frame.result
        self._running.append(frame)
        while frame in self._stale:
            del self._stale[frame]
            frame.found = {}
            self._block(frame, self._flat.bodies[frame.routine])
        self._running.pop()
        if frame.result != before:
            self._stale |= frame.callers

    def _assign(self, frame: Frame, local: Local, holding: Holding) -> None:
        if holding & ~frame.locals[local]:
            frame.locals[local] |= holding
            self._stale[frame] = None

    def _call(self, frame: Frame, call: ir.Call | ir.CallField | ir.Go) -> Holding:
        arguments = [self._value(frame, each) for each in call.arguments]
        routines = self._flat.callees(call)
        if isinstance(call, ir.CallField):
            code = self._field(frame, arguments[0], call.field)
            routines = [routine for routine in routines if self.holdings.of(routine) & code]
        frame.callees[call] = [
            self._enter(each, arguments, len(routines) == 1) for each in routines
        ]
        for callee in frame.callees[call]:
            callee.callers[frame] = None
        return union(callee.result for callee in frame.callees[call])

    # Statements

    def _block(self, frame: Frame, block: ir.Block) -> bool:
        """Follows it as far as a run can go, and says if that may be past its end."""
        for node in block:
            match node:
                case ir.Set():
                    self._assign(frame, node.local, self._value(frame, node.value))
                case ir.If():
                    truth = self._value(frame, node.condition)
                    branches = (node.then, TRUE), (node.otherwise, FALSE)
                    ends = [self._block(frame, each) for each, when in branches if truth & when]
                    if not any(ends):
                        return False
                case ir.Perform():
                    result = self._action(frame, node.action)
                    if node.local:
                        self._assign(frame, node.local, result)
                case ir.For():
                    items = self._value(frame, node.items)
                    if not self.holdings.is_empty(items, node.items.type):
                        self._assign(frame, node.local, items)
                        self._block(frame, node.body)
                case ir.Loop():
                    self._block(frame, node.body)
                case ir.Gather():
                    self._assign(frame, node.local, FILLED | self._value(frame, node.value))
                case ir.Return():
                    frame.result |= self._value(frame, node.value)
                case ir.Go():
                    frame.result |= self._call(frame, node)
                case ir.SetVariable():
                    self._set_variable(node.variable, self._value(frame, node.value))
                case ir.SetField():
                    self.stored.add(node.field)
                    records = self._value(frame, node.record)
                    self.changed |= records
                    self._set_field(records, node.field, self._value(frame, node.value))
                case _:
                    for child in ir.children(node):
                        self._value(frame, child)
            if isinstance(node, ir.Leaving):
                return False
        return True

    def _action(self, frame: Frame, action: ir.Action) -> Holding:
        holdings = self.holdings
        if isinstance(action, ir.Call | ir.CallField):
            return self._call(frame, action)
        if not isinstance(action, ir.New):
            for child in ir.children(action):
                self._value(frame, child)
            return holdings.of_type(action.type)
        made = holdings.of(Made(action.kind))
        if action.original:
            originals = holdings.things(self._value(frame, action.original))
            made = union(holdings.of(Copy(it) if isinstance(it, Entry) else it) for it in originals)
        for place, value in zip(action.fields, action.values, strict=True):
            self._set_field(made, place, self._value(frame, value))
        return made

    # State

    def _variable(self, variable: Variable) -> Holding:
        if variable not in self._variables:
            starts, holdings = self._settled.variables, self.holdings
            start = holdings.of(starts[variable]) if variable in starts else -1
            self._variables[variable] = start & holdings.of_type(variable.type)
        return self._variables[variable]

    def _set_variable(self, variable: Variable, holding: Holding) -> None:
        self.stored.add(variable)
        if holding & ~self._variable(variable):
            self._variables[variable] |= holding
            self._stale |= self._readers[variable]

    def _field(self, frame: Frame, records: Holding, place: Field) -> Holding:
        self._readers[place][frame] = None
        if records not in (read := self._read[place]):
            things = self.holdings.things(records & self.holdings.records)
            read[records] = union(self._own_field(record, place) for record in things)
        return read[records]

    def _own_field(self, record: Entry | Copy | Made, place: Field) -> Holding:
        stored, settled = self._fields[place].get(record, 0), self._settled
        anything = self.holdings.of_type(place.type)
        if not isinstance(record, Entry):
            copied = self._own_field(record.entry, place) if isinstance(record, Copy) else 0
            return anything if settled.is_under_way else stored | copied
        if place in settled.entries[record]:
            return stored | self.holdings.of(settled.entries[record][place])
        default = self._flat.program.defaults.get(place)
        if isinstance(default, t.Const) and place not in settled.unsettled:
            return stored | self.holdings.of(default.value)
        return anything

    def _set_field(self, records: Holding, place: Field, holding: Holding) -> None:
        stored = self._fields[place]
        for record in self.holdings.things(records & self.holdings.records):
            if holding & ~stored.get(record, 0):
                stored[record] = holding | stored.get(record, 0)
                self._read[place].clear()
                self._stale |= self._readers[place]

    # Expressions

    def _value(self, frame: Frame, node: ir.Expression) -> Holding:
        found = frame.found[node] = self._untyped(frame, node) & self.holdings.of_type(node.type)
        return found

    def _untyped(self, frame: Frame, node: ir.Expression) -> Holding:
        match node:
            case ir.Get():
                return frame.locals[node.local]
            case ir.Const():
                return self.holdings.of(node.value)
            case ir.GetField():
                return self._field(frame, self._value(frame, node.record), node.field)
            case ir.Op():
                return self._op(node, [self._value(frame, each) for each in node.operands])
            case ir.Charged():
                return self._value(frame, node.value)
            case ir.GetPart():
                return self._value(frame, node.struct)
            case ir.GetVariable():
                self._readers[node.variable][frame] = None
                return self._variable(node.variable)
            case ir.Choose():
                truth = self._value(frame, node.condition)
                then = self._value(frame, node.then) if truth & TRUE else 0
                return then | (self._value(frame, node.otherwise) if truth & FALSE else 0)
        for child in ir.children(node):
            self._value(frame, child)
        return -1

    def _op(self, node: ir.Op, operands: list[Holding]) -> Holding:
        """A primitive that is not named here may give anything of its type."""
        holdings, primitive = self.holdings, node.primitive
        if primitive in _FROM_SUBJECT:
            return operands[0]
        match primitive, operands:
            case P.NOT, [truth]:
                return (TRUE if truth & FALSE else 0) | (FALSE if truth & TRUE else 0)
            case P.EQUAL, [left, right]:
                return self._equal(node, left, right)
            case _ if primitive in ARITHMETIC and all(map(_is_number, node.operands)):
                return result_of(holdings, primitive, operands)
            case P.IS_KIND, [records, _] if isinstance(kind := node.operands[1], ir.Const):
                family = holdings.of_type(kind.value)
                return (TRUE if records & family else 0) | (FALSE if records & ~family else 0)
            case P.CONTAINS, [whole, item] if not self._may_hold(node, whole, item):
                return FALSE
            case P.LOOK_UP_OR, [whole, key, missing]:
                return missing | (whole if self._may_hold(node, whole, key) else 0)
            case P.COUNT, [whole]:
                is_empty = holdings.is_empty(whole, node.operands[0].type)
                return holdings.of(0) if is_empty else NATURAL
            case P.JOIN_LISTS, _:
                return union(operands)
            case P.LIST | P.WITH_ITEM | P.WITH_KEY | P.START_GATHERING, _:
                return union(operands) | (FILLED if operands else 0)
        return -1

    def _may_hold(self, node: ir.Op, whole: Holding, item: Holding) -> bool:
        listed, sought = node.operands[:2]
        if self.holdings.is_empty(whole, listed.type):
            return False
        return has_parts(sought.type) or self.holdings.may_meet(whole, item)

    def _equal(self, node: ir.Op, left: Holding, right: Holding) -> Holding:
        holdings, (first, second) = self.holdings, node.operands
        if has_parts(first.type) or has_parts(second.type):
            are_empty = holdings.is_empty(left, first.type) and holdings.is_empty(
                right, second.type
            )
            return TRUE if are_empty else TRUE | FALSE
        is_same = left == right and holdings.is_lone(left)
        may_differ = left and right and not is_same
        return (TRUE if holdings.may_meet(left, right) else 0) | (FALSE if may_differ else 0)


def _is_number(value: ir.Expression) -> bool:
    return value.type is INT or isinstance(value.type, Enumeration)
