"""What holds for the whole of the code that is being optimised."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from rulekeep.ir import nodes as ir
from rulekeep.ir.primitives import may_stop
from rulekeep_dsl.syntax.tree import Node
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.symbols import Entry, Local, Routine
from rulekeep_dsl.typed.types import Field, Kind

_ACTS = ir.SetField | ir.SetVariable | ir.Throw | ir.Lot | ir.Shuffle | ir.Ask | ir.Renew | ir.Go
"""What a run could notice, besides a fault or a step."""


class Facts:
    def __init__(
        self, flat: ir.FlatProgram, roots: Sequence[Routine], *, from_the_start: bool
    ) -> None:
        self.flat = flat
        self.program = flat.program
        self.from_the_start = from_the_start
        nodes = list(flat.nodes())
        self.calls = Counter(node.routine for node in nodes if isinstance(node, ir.Call))
        self._written = {node.field for node in nodes if isinstance(node, ir.SetField)}
        self._skippable: set[Routine] = set()
        self._timeless: set[Routine] = set()
        self.worth_remembering: set[Routine] = set()
        """Those that loop, over things that never change, so that looking a result up is faster."""
        self.unread_parameters: set[tuple[Routine, Local]] = set()
        results = (routine.result for routine in roots)
        self.reads_faces = any(map(_reads_faces, nodes)) or any(map(_holds_roll, results))
        self.reads_faces |= bool(flat.roots)  # Optimised code has kept only the faces it reads.

    def learn(self, routine: Routine, body: ir.Block) -> None:
        """Takes note of a finished routine, for the sake of its callers."""
        nodes = list(ir.walk(*body))
        read = {node.local for node in nodes if isinstance(node, ir.Get)}
        self.unread_parameters |= {
            (routine, parameter) for parameter in routine.parameters if parameter not in read
        }
        if routine in self.flat.nesting:
            return
        if all(map(self.can_skip, nodes)):
            self._skippable.add(routine)
        if all(map(self._is_timeless, nodes)):
            self._timeless.add(routine)
            loops = any(isinstance(node, ir.For) for node in nodes)
            if loops and all(_is_key(parameter.type) for parameter in routine.parameters):
                self.worth_remembering.add(routine)

    def can_skip(self, node: Node) -> bool:
        """Whether nothing but its result could tell that this one node had run."""
        if isinstance(node, _ACTS | ir.Fail | ir.Pay) or may_stop(node):
            return False
        return self._skippable.issuperset(self.flat.callees(node))

    def _is_timeless(self, node: Node) -> bool:
        """Whether the same operands always give the same result, for the same steps."""
        if isinstance(node, ir.GetField):
            return self.is_fixed(node.field)
        if isinstance(node, _ACTS | ir.GetVariable | ir.New):
            return False
        return self._timeless.issuperset(self.flat.callees(node))

    def is_fixed(self, field: Field) -> bool:
        return not field.changing or (self.from_the_start and field not in self._written)

    def is_of_kind(self, record: ir.Expression, kind: Kind) -> bool | None:
        """None if that can be told only as the code runs."""
        declared = record.local.type if isinstance(record, ir.Get) else record.type
        if isinstance(record, ir.Const) and isinstance(record.value, Entry):
            declared = record.value.kind
        if not isinstance(declared, Kind):
            return None
        verdicts = {kind in each.lineage for each in self.program.kinds if declared in each.lineage}
        return verdicts.pop() if len(verdicts) == 1 else None


def _reads_faces(node: Node) -> bool:
    match node:
        case ir.GetPart():
            return node.struct.type in (types.ROLL, types.TRIAL) and node.place == 2
        case ir.Op() if node.primitive is not t.Primitive.LIST:
            return any(_holds_roll(operand.type) for operand in node.operands)
        case ir.New():  # A record that is made may be written out, with all its fields.
            return any(_holds_roll(field.type) for field in node.kind.fields)
    return False


def _holds_roll(type_: types.Type) -> bool:
    return any(part in (types.ROLL, types.TRIAL) for part in types.within(type_))


def _is_key(type_: types.Type) -> bool:
    return not any(isinstance(part, types.MapOf | types.Struct) for part in types.within(type_))
