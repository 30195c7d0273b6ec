"""Writes a plan as Python. A piece becomes a function that returns the next step to take.

A step is (what, then, operand, saved). The solver finds the outcomes of `operand`, and calls `then`
with each of them and with the `saved` locals. Everything in a step is frozen, so it can be hashed.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from types import CodeType
from typing import Any

from rulekeep.codegen.expressions import ExpressionWriter
from rulekeep.codegen.names import Symbols
from rulekeep.ir.lower import THROWN, Mode, lower
from rulekeep.ir.optimise import optimise
from rulekeep.odds.pieces import Begin, Block, Jump, Next, Piece, Plan, Wait
from rulekeep.odds.world import holds
from rulekeep.runtime.errors import GENERATED, Origin, RuleError
from rulekeep.runtime.machine import Module
from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Local, Policy, Routine, Variable
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import MapOf, Type

JUMP, END, CALL, SUM, FACES, LOT, WEIGHTED = range(7)


@dataclass(frozen=True)
class Translation:
    """`waits` says, by the name of each step's `then`, where the step was taken."""

    plan: Plan
    code: CodeType
    symbols: Symbols
    origins: Sequence[Origin | None]
    waits: dict[str, Origin]
    variables: set[Variable]


def translate(module: Module, roots: Sequence[Routine], policy: Policy | None) -> Translation:
    """The code reads records as the machines of `module` hold them."""
    program = module.program
    bodies = optimise(program, lower(program, roots, Mode(False, policy)), roots, inline=False)
    plan = Plan(program, bodies)
    emitter = _Emitter(plan, Symbols(dict(module.names)))
    try:
        code = compile(emitter.source(), GENERATED, "exec")
    except SyntaxError as error:
        if origin := emitter.origins[(error.lineno or 1) - 1]:
            message = "this is nested too deeply; move part of it to a rule of its own"
            raise RuleError(Code.LIMIT, message, [origin]) from None
        raise
    write = emitter.write
    return Translation(plan, code, write.symbols, emitter.origins, emitter.waits, write.variables)


def _has_map(type_: Type) -> bool:
    return holds(type_, lambda one: isinstance(one, MapOf))


class _Writer(ExpressionWriter):
    """What can change is read from its cell, and all else straight from the machine's records."""

    def __init__(self, plan: Plan, symbols: Symbols) -> None:
        super().__init__(symbols)
        self.variables: set[Variable] = set()
        self._tracked = plan.tracked
        self._names_change = any(one.name == "name" for one in plan.tracked)

    def __call__(self, node: t.Expression) -> str:
        if self._names_change and isinstance(node, t.Op) and node.primitive is P.TEXT_OF:
            [value] = node.operands
            return (
                f"text_of(thaw(named(freeze({self(value)}))), {self.symbols.constant(value.type)})"
            )
        return super().__call__(node)

    def variable(self, node: t.GetVariable) -> str:
        name = self.cell(node.variable)
        return f"read({name})" if node.variable in self._tracked else name

    def cell(self, variable: Variable) -> str:
        self.variables.add(variable)
        return self.symbols[variable]

    def field(self, node: t.GetField) -> str:
        if node.field in self._tracked:
            return f"read({self.symbols[node.field]}[{self(node.record)}])"
        return f"{self(node.record)}.{self.symbols[node.field]}"

    def is_kind(self, record: str, kind: Any) -> str:
        return f"is_kind({record}, {self.symbols.constant(kind)})"

    def frozen(self, node: t.Expression) -> str:
        return f"freeze({self(node)})" if _has_map(node.type) else self(node)


class _Emitter:
    def __init__(self, plan: Plan, symbols: Symbols) -> None:
        self.write = _Writer(plan, symbols)
        self.origins: list[Origin | None] = []
        self.waits: dict[str, Origin] = {}
        self._plan = plan
        self._names = symbols
        self._lines: list[str] = []
        self._pieces = {piece: f"p{number}" for number, piece in enumerate(plan.pieces)}
        self._routine: Routine

    def source(self) -> str:
        for routine, body in self._plan.plain.items():
            self._plain(routine, body)
        for routine, piece in self._plan.entries.items():
            self._piece(self._names[routine], piece, routine.parameters, thawing=True)
        entries = set(self._plan.entries.values())
        for piece in self._plan.pieces:
            if wait := piece.after:
                self._piece(self._pieces[piece], piece, [wait.target, *wait.saved], thawing=True)
            elif piece not in entries:
                self._piece(self._pieces[piece], piece, list(piece.live), thawing=False)
        return "\n".join(self._lines)

    def _line(self, depth: int, text: str, span: Span) -> None:
        self._lines.append(" " * depth + text)
        self.origins.append(Origin(self._routine, span))

    def _header(self, name: str, routine: Routine, parameters: Iterable[Local | None]) -> None:
        self._routine = routine
        listed = ", ".join(self._names[one] if one else "_" for one in parameters)
        self._line(0, f"def {name}({listed}):", routine.span)
        self._line(1, "global steps, depth", routine.span)

    def _plain(self, routine: Routine, body: Block) -> None:
        span = routine.span
        self._header(self._names[routine], routine, routine.parameters)
        if routine in self._plan.callers:
            self._pay(1, span)
        if routine in self._plan.circles:
            self._line(1, f"if (depth := depth + 1) > {limits.CALL_DEPTH}: too_deep()", span)
            self._suite(1, "try", body, span)
            self._line(1, "finally: depth -= 1", span)
        else:
            self._block(1, body)

    def _piece(
        self, name: str, piece: Piece, parameters: Sequence[Local | None], *, thawing: bool
    ) -> None:
        self._header(name, piece.routine, parameters)
        for one in parameters if thawing else ():
            if one in piece.live and one is not None:
                value = local = self._names[one]
                if _has_map(one.type):
                    value = f"thaw({value})"
                if one in self._plan.gathering:
                    value = f"[*{value}]"
                if value != local:
                    self._line(1, f"{local} = {value}", one.span)
        self._block(1, piece.body)

    def _pay(self, depth: int, span: Span) -> None:
        self._line(depth, "if (steps := steps - 1) < 0: out_of_steps()", span)

    def _suite(self, depth: int, header: str, body: Block, span: Span) -> None:
        self._line(depth, f"{header}:", span)
        if header.startswith(("for", "while")):
            self._pay(depth + 1, span)
        elif not body:
            self._line(depth + 1, "pass", span)
        self._block(depth + 1, body)

    def _block(self, depth: int, code: Block) -> None:
        for one in code:
            match one:
                case t.If():
                    self._if(depth, one, "if")
                case t.For():
                    header = f"for {self._names[one.local]} in {self._items(one.items)}"
                    self._suite(depth, header, one.body, one.span)
                case t.Loop():
                    self._suite(depth, "while True", one.body, one.span)
                case Next():
                    local, rest = self._names[one.local], self._names[one.rest]
                    self._suite(depth, f"if not {rest}", one.finish, one.span)
                    self._line(depth, f"{local} = {rest}[0]; {rest} = {rest}[1:]", one.span)
                case t.Set() | t.Evaluate():
                    target = self._names[one.local] if isinstance(one, t.Set) else "_"
                    span = one.span if isinstance(one.value, t.READS) else one.value.span
                    self._line(depth, f"{target} = {self._value(one.value)}", span)
                case _:
                    if isinstance(one, Jump | t.Go):
                        self._pay(depth, one.span)
                    self._line(depth, self._simple(one), one.span)

    def _if(self, depth: int, one: t.If, word: str) -> None:
        self._suite(depth, f"{word} {self.write(one.condition)}", one.then, one.condition.span)
        match one.otherwise:
            case [t.If() as only]:
                self._if(depth, only, "elif")
            case [_, *_]:
                self._suite(depth, "else", one.otherwise, one.span)

    def _items(self, items: t.Expression) -> str:
        if isinstance(items, t.Op) and items.primitive is P.RANGE:
            return "range({}, {} + 1)".format(*map(self.write, items.operands))
        return self.write(items)

    def _simple(self, one: Any) -> str:
        names, write = self._names, self.write
        match one:
            case t.Gather():
                return f"{names[one.local]}.append({write(one.value)})"
            case t.SetVariable():
                return f"write({write.cell(one.variable)}, {write.frozen(one.value)})"
            case t.SetField():
                return f"write({names[one.field]}[{write(one.record)}], {write.frozen(one.value)})"
            case t.Break() | t.Continue():
                return type(one).__name__.lower()
            case t.Fail():
                return f"fail({write(one.message)})"
            case t.Return() if self._routine in self._plan.plain:
                return f"return {write(one.value)}"
            case t.Return():
                return f"return {END}, None, {write.frozen(one.value)}, ()"
            case Begin():
                return f"{names[one.rest]} = {self._items(one.items)}"
            case t.Go() if one.routine in self._plan.plain:
                result = f"freeze({names[one.routine]}{write.tuple_of(one.arguments)})"
                return f"return {END}, None, {result}, ()"
            case t.Go():
                return f"return {JUMP}, {names[one.routine]}, None, {write.tuple_of(one.arguments)}"
            case Jump():
                live = _tuple(names[local] for local in one.to.live)
                return f"return {JUMP}, {self._pieces[one.to]}, None, {live}"
            case Wait():
                return self._wait(one)
        raise AssertionError(f"not quiet flat code: {one}")

    def _value(self, value: t.Expression) -> str:
        names, write = self._names, self.write
        match value:
            case t.Call():
                return f"{names[value.routine]}{write.tuple_of(value.arguments)}"
            case t.CallField():
                code = f"code[{write(value.arguments[0])}.{names[value.field]}]"
                return f"{code}{write.tuple_of(value.arguments)}"
            case t.New():
                given = ", ".join(
                    f"{names.constant(field)}: {write(one)}"
                    for field, one in zip(value.fields, value.values, strict=True)
                )
                original = write(value.original) if value.original else "None"
                return f"make({names.constant(value.kind)}, {original}, {{{given}}})"
            case t.HostCall(request=Request.ASKED):
                return "asked()"
        return write(value)

    def _wait(self, wait: Wait) -> str:
        names, write, then = self._names, self.write, self._pieces[wait.then]
        self.waits[then] = Origin(self._routine, wait.span)
        match wait.action:
            case t.Throw(dice=dice) as throw:
                what, operand = FACES if throw.type is THROWN else SUM, write(dice)
            case t.Lot(count=t.Op(primitive=P.TOTAL_WEIGHT, operands=[weights])):
                what, operand = WEIGHTED, f"weights_of({write(weights)})"
            case t.Lot(count=count):
                what, operand = LOT, write(count)
            case t.Call(routine=routine, arguments=arguments):
                what, operand = CALL, _tuple([names[routine], *map(write.frozen, arguments)])
            case t.CallField(field=field, arguments=arguments):
                code = f"code[{write(arguments[0])}.{names[field]}]"
                what, operand = CALL, _tuple([code, *map(write.frozen, arguments)])
        return f"return {what}, {then}, {operand}, {_tuple(map(self._saved, wait.saved))}"

    def _saved(self, local: Local) -> str:
        name = self._names[local]
        value = f"(*{name},)" if local in self._plan.gathering else name
        return f"freeze({value})" if _has_map(local.type) else value


def _tuple(items: Iterable[str]) -> str:
    return f"({''.join(f'{one}, ' for one in items)})"
