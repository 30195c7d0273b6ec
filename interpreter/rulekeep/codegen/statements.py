"""Writes flat routines as a Python module, noting each line's place in the authors' files."""

from __future__ import annotations

from collections.abc import Container, Iterator
from contextlib import ExitStack, contextmanager
from typing import assert_never

from rulekeep.codegen.expressions import LONG, ExpressionWriter
from rulekeep.codegen.names import Symbols
from rulekeep.ir.lower import THROWN, Bodies, Mode
from rulekeep.ir.pricing import Prices, is_plain
from rulekeep.runtime.errors import STEPS_PER_QUESTION, Origin
from rulekeep_dsl import limits
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.dice import Dice
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Condition, Effect, Routine
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import INT, Field, Kind


class Emitter:
    """`origins[n]` is where line n + 1 of the module came from, if it came from a routine."""

    def __init__(
        self, program: Program, bodies: Bodies, mode: Mode, remembered: Container[Routine]
    ) -> None:
        self.symbols = Symbols()
        self.lines: list[str] = []
        self.origins: list[Origin | None] = []
        self._program = program
        self._bodies = bodies
        self._mode = mode
        self._remembered = remembered
        self._prices = Prices(program, bodies)
        self._write = ExpressionWriter(self.symbols)
        self._indent = 0
        self._origin: Origin | None = None
        self._nodes = {routine: list(t.walk(*body)) for routine, body in bodies.items()}
        self._goes = {
            one for one, nodes in self._nodes.items() if any(isinstance(n, t.Go) for n in nodes)
        }

    def module(self) -> str:
        for kind in sorted(self._program.kinds, key=lambda one: len(list(one.lineage))):
            self._class(kind)
        for routine in self._bodies:
            self._function(routine)
        return "\n".join(self.lines)

    def changed_fields(self) -> list[Field]:
        nodes = (node for nodes in self._nodes.values() for node in nodes)
        return list({node.field: None for node in nodes if isinstance(node, t.SetField)})

    def reset(self) -> str:
        """Source for a function that undoes a run. The machine fills each `start_` list."""
        lines = ["def reset():", " pass"]
        for slot in map(self.symbols.__getitem__, self.changed_fields()):
            lines.append(f" for record, value in start_{slot}: record.{slot} = value")
        return "\n".join(lines)

    def _line(self, text: str) -> None:
        self.lines.append(" " * self._indent + text)
        self.origins.append(self._origin)

    @contextmanager
    def _suite(self, header: str) -> Iterator[None]:
        self._line(f"{header}:")
        self._indent += 1
        length = len(self.lines)
        yield
        if len(self.lines) == length:
            self._line("pass")
        self._indent -= 1

    def _class(self, kind: Kind) -> None:
        names = self.symbols
        with self._suite(f"class {names[kind]}({names[kind.parent] if kind.parent else 'Record'})"):
            self._line(f"__slots__ = {tuple(names[field] for field in kind.own_fields)}")
            with self._suite("def copy(self)"):
                self._line(f"copy = {names[kind]}()")
                for slot in ("id", *(names[field] for field in kind.fields)):
                    self._line(f"copy.{slot} = self.{slot}")
                self._line("return copy")
            if kind.name_field:
                self._line(f"def label(self): return self.{names[kind.name_field]}")
            elif isinstance(kind, Condition):
                self._line(f"def label(self): return {names.constant(kind.label)}")

    def _function(self, routine: Routine) -> None:
        names = self.symbols
        self._origin = Origin(routine, routine.span)
        parameters = ", ".join(names[one] for one in routine.parameters)
        stored = {
            names[node.variable if isinstance(node, t.SetVariable) else node.journal]
            for node in self._nodes[routine]
            if isinstance(node, t.SetVariable | t.Log)
        }
        if routine in self._remembered:
            self._line("@remembered")
        with self._suite(f"def {names[routine]}({parameters})"):
            self._line(f"global {', '.join(['steps', 'depth', 'taken', *sorted(stored)])}")
            if price := self._prices.on_entry.get(routine):
                self._pay(str(price))
            if routine in self._prices.recursive:
                self._line(f"if (depth := depth + 1) > {limits.CALL_DEPTH}: too_deep()")
                with self._suite("try"):
                    self._block(self._bodies[routine])
                self._line("finally: depth -= 1")
            else:
                self._block(self._bodies[routine])

    def _pay(self, price: str) -> None:
        self._line(f"if (steps := steps - {price}) < 0: out_of_steps()")

    def _block(self, block: t.Block) -> None:
        for statement in block:
            self._statement(statement)

    def _at(self, node: t.Statement | t.Expression) -> None:
        assert self._origin is not None
        self._origin = Origin(self._origin.routine, node.span)

    def _statement(self, node: t.Statement) -> None:
        names, write = self.symbols, self._write
        self._at(node)
        match node:
            case t.Set():
                self._action(names[node.local], node.value)
            case t.Evaluate():
                self._action("_", node.value)
            case t.Gather():
                self._line(f"{names[node.local]}.append({write(node.value)})")
            case t.SetVariable():
                self._line(f"{names[node.variable]} = {write(node.value)}")
            case t.SetField():
                self._line(f"{write(node.record)}.{names[node.field]} = {write(node.value)}")
            case t.Log():
                self._line(f"{names[node.journal]} += ({write(node.value)},)")
                self._pay(f"(1 + len({names[node.journal]}) // {LONG})")
            case t.If():
                self._if(node, "if")
            case t.For():
                self._for(node)
            case t.Loop():
                with self._suite("while True"):
                    self._pay(str(self._prices.of(node.body)))
                    self._block(node.body)
            case t.Break():
                self._line("break")
            case t.Continue():
                self._line("continue")
            case t.Return():
                self._line(f"return {write(node.value)}")
            case t.Go():
                self._pay(str(self._prices.of(self._bodies[node.routine])))
                self._line(f"return Go({names[node.routine]}, {write.tuple_of(node.arguments)})")
            case t.Fail():
                self._line(f"fail({write(node.message)})")
            case t.Aside():
                raise AssertionError("lowering leaves no asides")
            case _:
                assert_never(node)

    def _if(self, node: t.If, word: str) -> None:
        self._at(node.condition)
        with self._suite(f"{word} {self._write(node.condition)}"):
            self._block(node.then)
        match node.otherwise:
            case [t.If() as only]:
                self._if(only, "elif")
            case [_, *_]:
                with self._suite("else"):
                    self._block(node.otherwise)

    def _for(self, node: t.For) -> None:
        write, plain = self._write, is_plain(self._program, node)
        match node.items:
            case t.Op(primitive=P.RANGE, operands=[least, most]):
                items, plain = f"range({write(least)}, {write(most)} + 1)", False
            case _:
                items = write.items(node.items) if plain else write(node.items)
        with ExitStack() as suites:
            if isinstance(node.items, t.GetVariable) and node.items.variable.role is Storage.ACTIVE:
                suites.enter_context(self._suite(f"if {write(node.items)}"))  # It seldom has any.
            suites.enter_context(self._suite(f"for {self.symbols[node.local]} in {items}"))
            if not plain:
                self._pay(str(self._prices.of(node.body)))
            self._block(node.body)

    def _action(self, target: str, node: t.Expression) -> None:
        if not isinstance(node, t.READS):
            self._at(node)
        names, write = self.symbols, self._write
        match node:
            case t.Call():
                self._call(target, names[node.routine], node)
            case t.CallField():
                self._call(target, f"{write(node.arguments[0])}.{names[node.field]}", node)
            case t.New():
                self._new(target, node)
            case t.HostCall(request=Request.ASKED):
                taken = f"taken + {limits.STEPS + STEPS_PER_QUESTION} - steps"
                self._line(f"if (taken := {taken}) > next_review: review()")
                self._line(f"steps = {limits.STEPS}")
            case _:
                self._line(f"{target} = {self._value(node)}")

    def _value(self, node: t.Expression) -> str:
        constant, write = self.symbols.constant, self._write
        match node:
            case t.Roll():
                rolled = write(node.dice), write.tuple_of(node.bonuses), constant(node.labels)
                against = write(node.target) if node.target else "None"
                return self._request("roll", *rolled, against, write(node.title))
            case t.HostCall():
                return self._request(node.request.value, *map(write, node.arguments))
            case t.Throw():
                return self._throw(node)
            case t.Lot() if self._mode.listening:
                return f"lot({write(node.count)})"
            case t.Lot():
                return f"floor(random() * _) + 1 if (_ := {write(node.count)}) > 1 else lot(_)"
            case t.Ask():
                return f"yield {constant(node.question)}, {write.tuple_of(node.arguments)}"
            case t.Deferred():
                # A machine would bind a bare routine to its function, so it goes inside an origin.
                routine = f"{constant(Origin(node.routine, node.span))}.routine"
                return f"Deferred({routine}, {write.tuple_of(node.arguments)})"
        return write(node)

    def _request(self, request: str, *arguments: str) -> str:
        return f"host.{request}({', '.join([self.symbols.constant(self._origin), *arguments])})"

    def _call(self, target: str, function: str, node: t.Call | t.CallField) -> None:
        """Only a routine that has to wait for an answer is a generator."""
        callees = self._program.callees(node)
        asks = self._mode.listening and any(
            Effect.ASKS in self._program.effects[one] for one in callees
        )
        resume = f"if type({target}) is Generator: {target} = yield from {target}"
        self._line(f"{target} = {function}{self._write.tuple_of(node.arguments)}")
        if asks:
            self._line(resume)
        if self._goes.intersection(callees):
            with self._suite(f"while type({target}) is Go"):
                self._line(f"{target} = {target}.function(*{target}.arguments)")
                if asks:
                    self._line(resume)

    def _new(self, target: str, node: t.New) -> None:
        record = self._write.temporary()
        if node.original:
            self._line(f"{record} = {self._write(node.original)}.copy()")
        else:
            self._line(f"{record} = {self.symbols[node.kind]}()")
            self._line(f"{record}.id = {self.symbols.constant(node.kind.name)}")
        for field, value in zip(node.fields, node.values, strict=True):
            self._line(f"{record}.{self.symbols[field]} = {self._write(value)}")
        self._line(f"{target} = {record}")

    def _throw(self, node: t.Throw) -> str:
        if node.type is THROWN:
            return f"throw({self._write(node.dice)})"
        match node.dice:
            case t.Const(value=Dice(terms=[(1, (1, 1, sides, ()))])) if sides > 1:
                return f"floor(random() * {sides}) + 1"
            case t.Op(primitive=P.DICE, operands=[t.Const(value=1), size, _]) if size.type is INT:
                is_ordinary = f"1 < (_ := {self._write(size)}) <= {limits.SIDES}"
                return f"floor(random() * _) + 1 if {is_ordinary} else natural(dice_(1, _, ()))"
        return f"natural({self._write(node.dice)})"
