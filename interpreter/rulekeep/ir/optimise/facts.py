"""What holds for the whole of the code that is being optimised."""

from __future__ import annotations

from collections.abc import Sequence

from rulekeep.ir.lower import Bodies
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Entry, Local, Routine, Variable
from rulekeep_dsl.typed.types import Field

_NOTICED = t.SetField | t.SetVariable | t.Throw | t.Lot | t.HostCall | t.Fail | t.Loop | t.Go


class Facts:
    def __init__(
        self, program: Program, bodies: Bodies, roots: Sequence[Routine], *, from_the_start: bool
    ) -> None:
        self.program = program
        self.from_the_start = from_the_start
        nodes = [node for body in bodies.values() for node in t.walk(*body)]
        self._written: set[Field | Variable] = {
            node.field if isinstance(node, t.SetField) else node.variable
            for node in nodes
            if isinstance(node, t.SetField | t.SetVariable)
        }
        self._skippable: set[Routine] = set()
        self._timeless: set[Routine] = set()
        self.worth_remembering: set[Routine] = set()
        """Those that loop, over things that never change, so that looking a result up is faster."""
        self.unread_parameters: set[tuple[Routine, Local]] = set()
        results = (routine.result for routine in roots)
        self.reads_faces = any(map(_reads_faces, nodes)) or any(map(_holds_roll, results))

    def learn(self, routine: Routine, body: t.Block) -> None:
        """Takes note of a finished routine, for the sake of its callers."""
        nodes = list(t.walk(*body))
        if all(map(self.can_skip, nodes)):
            self._skippable.add(routine)
        if all(map(self._is_timeless, nodes)):
            self._timeless.add(routine)
            loops = any(isinstance(node, t.For) for node in nodes)
            if loops and all(_is_key(one.type) for one in routine.parameters):
                self.worth_remembering.add(routine)
        read = {node.local for node in nodes if isinstance(node, t.Get)}
        self.unread_parameters |= {(routine, one) for one in routine.parameters if one not in read}

    def can_skip(self, node: t.Expression | t.Statement) -> bool:
        """Whether nothing but its result could tell that this one node had run."""
        callees = self.program.callees(node)
        return not isinstance(node, _NOTICED) and self._skippable.issuperset(callees)

    def _is_timeless(self, node: t.Expression | t.Statement) -> bool:
        """Whether the same operands always give the same result."""
        match node:
            case t.GetField():
                return self.is_fixed(node.field)
            case t.GetVariable() | t.New():
                return False
        callees = self.program.callees(node)
        return (
            isinstance(node, t.Fail) or not isinstance(node, _NOTICED)
        ) and self._timeless.issuperset(callees)

    def is_fixed(self, field: Field) -> bool:
        return not field.changing or (self.from_the_start and field not in self._written)

    def constant(self, node: t.GetField | t.GetVariable) -> t.Const | None:
        """The value, if it is the same all through every run."""
        if isinstance(node, t.GetVariable):
            is_fixed = self.from_the_start and node.variable not in self._written
            return self.program.initial[node.variable] if is_fixed else None
        entry = node.record.value if isinstance(node.record, t.Const) else None
        if not isinstance(entry, Entry) or not self.is_fixed(node.field):
            return None
        given = self.program.content[entry].get(node.field) or self.program.defaults.get(node.field)
        return given if isinstance(given, t.Const) else None


def _reads_faces(node: t.Expression | t.Statement) -> bool:
    if isinstance(node, t.GetPart):
        return node.struct.type in (types.ROLL, types.TRIAL) and node.place == 2
    if isinstance(node, t.Op) and node.primitive is not t.Primitive.LIST:
        return any(_holds_roll(one.type) for one in node.operands)
    return False


def _holds_roll(type_: types.Type) -> bool:
    match types.present(type_):
        case types.ListOf(inner) | types.MapOf(_, inner):
            return _holds_roll(inner)
        case types.Struct() as struct:
            return struct in (types.ROLL, types.TRIAL) or any(
                _holds_roll(one) for _, one in struct.parts
            )
    return False


def _is_key(type_: types.Type) -> bool:
    inner = types.present(type_)
    return (
        _is_key(inner.item)
        if isinstance(inner, types.ListOf)
        else not isinstance(inner, types.MapOf | types.Struct)
    )
