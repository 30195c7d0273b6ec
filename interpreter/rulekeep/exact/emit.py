"""Writes a plan as Python. A piece becomes a function that returns the next step to take.

A step is (what, then, operand, saved). The solver finds the outcomes of `operand`, and calls `then`
with each of them and with the `saved` locals. Everything in a step is frozen, so it can be hashed.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from types import CodeType

from rulekeep.backends.python.expressions import ExpressionWriter, tuple_of
from rulekeep.backends.python.names import Names
from rulekeep.backends.python.statements import StatementWriter
from rulekeep.exact.last_turns import with_last_turns
from rulekeep.exact.open_questions import refusing_open_lists
from rulekeep.exact.pieces import Jump, Next, Piece, Plan, TailCall, Wait
from rulekeep.exact.pools.decks import with_lazy_decks
from rulekeep.exact.pools.recipes import Deal, StandIn
from rulekeep.exact.pools.sources import with_stand_ins
from rulekeep.ir import Mode, flatten
from rulekeep.ir import nodes as ir
from rulekeep.ir.optimise import optimise
from rulekeep.runtime.errors import Origin
from rulekeep.runtime.machine import Module
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Local, Policy, Question, Routine, Variable
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import is_hashable

JUMP, END, CALL, SUM, FACES, LOT, WEIGHTED, DEAL, ASK = range(9)


@dataclass(frozen=True)
class Translation:
    """`waits` has, by the name of each step's `then`, the statement that takes the step.

    `flat` is the code before any of it was dropped or dealt.
    """

    flat: ir.FlatProgram
    plan: Plan
    code: CodeType
    names: Names
    origins: Sequence[Origin | None]
    waits: dict[str, Wait]
    variables: set[Variable]


def translate(
    program: Program,
    module: Module,
    roots: Sequence[Routine],
    policy: Policy | None,
    kept: frozenset[Question],
    *,
    keeps_totals: bool,
) -> Translation:
    """The code reads records as the machines of `module` hold them, and asks `kept` questions.

    The first root is what is asked about. With no questions kept, the rest are watched after it.
    """
    program, policy = refusing_open_lists(program, policy)
    mode = Mode(False, policy, keeps_shuffles=True, kept_questions=kept)
    flat = optimise(flatten(program, roots, mode), roots, fast=False)
    if kept:
        dealt = with_last_turns(with_lazy_decks(flat, ()))
    else:
        dealt = with_lazy_decks(with_stand_ins(flat, roots), roots[1:])
    plan = Plan(dealt, roots, keeps_totals=keeps_totals)
    return _PlanWriter(plan, _CellReader(plan, module)).translation(flat)


class _CellReader(ExpressionWriter):
    """What can change is read from its cell, and all else straight from the machine's records."""

    def __init__(self, plan: Plan, module: Module) -> None:
        fields = (field for field in module.changed_fields if field not in plan.tracked)
        drafted = {field for field in fields if field in module.drafted}
        super().__init__(Names(dict(module.names)), drafted)
        self.variables: set[Variable] = set()
        self._tracked = plan.tracked
        self._names_change = any(place.name == "name" for place in plan.tracked)

    def op(self, node: ir.Op) -> str:
        if self._names_change and node.primitive is P.TEXT_OF:
            value, type_ = map(self, node.operands)
            return f"text_of(thaw(as_they_stand(freeze({value}))), {type_})"
        return super().op(node)

    def variable(self, node: ir.GetVariable) -> str:
        name = self.cell(node.variable)
        return f"read({name})" if node.variable in self._tracked else name

    def field(self, node: ir.GetField) -> str:
        if node.field in self._tracked:
            return f"read({self.names[node.field]}[{self(node.record)}])"
        return super().field(node)

    def cell(self, variable: Variable) -> str:
        self.variables.add(variable)
        return self.names[variable]

    def frozen(self, node: ir.Expression) -> str:
        return self(node) if is_hashable(node.type) else f"freeze({self(node)})"


class _PlanWriter(StatementWriter):
    write: _CellReader

    def __init__(self, plan: Plan, write: _CellReader) -> None:
        super().__init__(plan.flat, write)
        self._plan = plan
        self._pieces = {piece: f"p{number}" for number, piece in enumerate(plan.pieces)}

    def translation(self, flat: ir.FlatProgram) -> Translation:
        plan = self._plan
        for routine, body in plan.plain.items():
            self.function(routine, body)
        for routine, piece in plan.entries.items():
            self._piece(self.names[routine], piece, routine.parameters, thawing=True)
        entries = set(plan.entries.values())
        for piece, name in self._pieces.items():
            if wait := piece.after:
                self._piece(name, piece, [wait.target, *wait.saved], thawing=True)
            elif piece not in entries:
                self._piece(name, piece, list(piece.live), thawing=False)
        waits = {name: piece.after for piece, name in self._pieces.items() if piece.after}
        places = self.origins, waits
        return Translation(flat, plan, self.compile(), self.names, *places, self.write.variables)

    def _piece(
        self, name: str, piece: Piece, parameters: Sequence[Local | None], *, thawing: bool
    ) -> None:
        listed = (self.names[local] if local else "_" for local in parameters)
        with self.definition(name, piece.routine, listed):
            for local in parameters if thawing else ():
                if local and local in piece.live:
                    self._thaw(local)
            self.block(piece.body)

    def _thaw(self, local: Local) -> None:
        value = name = self.names[local]
        if not is_hashable(local.type):
            value = f"thaw({value})"
        if local in self._plan.gathering:
            value = f"[*{value}]"
        if value != name:
            self.line(f"{name} = {value}")

    def _frozen(self, local: Local) -> str:
        name = self.names[local]
        value = f"(*{name},)" if local in self._plan.gathering else name
        return value if is_hashable(local.type) else f"freeze({value})"

    def statement(self, node: ir.Statement | Jump | Next | TailCall | Wait) -> None:
        names = self.names
        match node:
            case Jump():
                live = tuple_of(names[local] for local in node.to.live)
                self.line(f"return {JUMP}, {self._pieces[node.to]}, None, {live}")
            case Wait():
                self._wait(node)
            case Next():
                local, rest = names[node.local], names[node.rest]
                with self.suite(f"if not {rest}"):
                    self.block(node.finish)
                self.line(f"{local} = {rest}[0]; {rest} = {rest}[1:]")
            case TailCall():
                self._continue_in(node.routine, node.arguments)
            case _:
                super().statement(node)

    def _wait(self, wait: Wait) -> None:
        write, then = self.write, self._pieces[wait.then]
        action: ir.Action | Deal = wait.action
        match action:
            case Deal(recipes=recipes, operands=operands):
                given = [self.names.constant(recipes), *map(write.frozen, operands)]
                what, operand = DEAL, tuple_of(given)
            case ir.Throw(dice=dice) as throw:
                what, operand = FACES if throw.type is ir.THROWN else SUM, write(dice)
            case ir.Lot(count=ir.Op(primitive=P.TOTAL_WEIGHT, operands=[weights])):
                what, operand = WEIGHTED, f"weights_of({write(weights)})"
            case ir.Ask() as ask:
                given = [self.names.constant(ask.question), *map(write.frozen, ask.arguments)]
                what, operand = ASK, tuple_of(given)
            case ir.Lot(count=count):
                what, operand = LOT, write(count)
            case ir.Call() | ir.CallField() as call:
                arguments = map(write.frozen, call.arguments)
                what, operand = CALL, tuple_of([self._function_of(call), *arguments])
        self.line(f"return {what}, {then}, {operand}, {tuple_of(map(self._frozen, wait.saved))}")

    def _function_of(self, call: ir.Call | ir.CallField) -> str:
        if isinstance(call, ir.Call):
            return self.names[call.routine]
        return f"code[{self.write(call.arguments[0])}.{self.names[call.field]}]"

    def perform(self, target: str, action: ir.Action | StandIn) -> None:
        """Every other action is a point of chance, and has become a `Wait`."""
        constant, write = self.names.constant, self.write
        if isinstance(action, StandIn):
            given = tuple_of([constant(action.recipe), *map(write, action.operands)])
            self.line(f"{target} = stand_in{given}")
        elif isinstance(action, ir.New):
            pairs = zip(action.fields, action.values, strict=True)
            given = ", ".join(f"{constant(field)}: {write(value)}" for field, value in pairs)
            original = write(action.original) if action.original else "None"
            self.line(f"{target} = make({constant(action.kind)}, {original}, {{{given}}})")
        else:
            assert isinstance(action, ir.Call | ir.CallField)
            self.line(f"{target} = {self._function_of(action)}{write.all(action.arguments)}")

    def set_variable(self, node: ir.SetVariable) -> None:
        self.line(f"write({self.write.cell(node.variable)}, {self.write.frozen(node.value)})")

    def set_field(self, node: ir.SetField) -> None:
        cell = f"{self.names[node.field]}[{self.write(node.record)}]"
        self.line(f"write({cell}, {self.write.frozen(node.value)})")

    def leave(self, result: ir.Expression) -> None:
        if self.routine in self._plan.plain:
            super().leave(result)
        else:
            self.line(f"return {END}, None, {self.write.frozen(result)}, ()")

    def go(self, node: ir.Go) -> None:
        if self.routine in self.flat.nesting:
            self.line("depth -= 1")
        self._continue_in(node.routine, node.arguments)

    def _continue_in(self, routine: Routine, operands: tuple[ir.Expression, ...]) -> None:
        function, arguments = self.names[routine], self.write.all(operands)
        if routine in self._plan.plain:
            self.line(f"return {END}, None, freeze({function}{arguments}), ()")
            return
        if routine in self.flat.nesting:
            self.deepen()
        self.line(f"return {JUMP}, {function}, None, {arguments}")
