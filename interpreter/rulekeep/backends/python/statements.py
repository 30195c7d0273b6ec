"""Flat statements as lines of Python, each with its place in the authors' files."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from types import CodeType
from typing import assert_never

from rulekeep.backends.python.expressions import ExpressionWriter
from rulekeep.ir import nodes as ir
from rulekeep.runtime.errors import GENERATED, Origin, origin_in
from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import mistake
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed.symbols import Routine


class StatementWriter:
    """`origins[n]` is where line n + 1 came from, if it came from an author's routine.

    A back end overrides how actions are performed, and may override how state is stored and how a
    routine is left.
    """

    def __init__(self, flat: ir.FlatProgram, write: ExpressionWriter) -> None:
        self.flat = flat
        self.write = write
        self.names = write.names
        self.origins: list[Origin | None] = []
        self.origin: Origin | None = None
        self.routine: Routine
        self._lines: list[str] = []
        self._indent = 0

    @property
    def text(self) -> str:
        return "\n".join(self._lines)

    def compile(self) -> CodeType:
        try:
            with warnings.catch_warnings(action="ignore", category=SyntaxWarning):  # Of dead code.
                return compile(self.text, GENERATED, "exec")
        except SyntaxError as error:
            if (origin := self.origins[(error.lineno or 1) - 1]) is None:
                raise
            message, hint = "this is nested too deeply", "move part of it to a rule of its own"
            raise mistake(Code.LIMIT, message, origin.span, hint) from None

    # Lines

    def at(self, span: Span) -> None:
        self.origin = origin_in(self.routine, span)

    def line(self, text: str) -> None:
        self._lines.append(" " * self._indent + text)
        self.origins.append(self.origin)
        self.names.on_this_line = 0

    @contextmanager
    def suite(self, header: str) -> Iterator[None]:
        self.line(f"{header}:")
        self._indent += 1
        length = len(self._lines)
        yield
        if len(self._lines) == length:
            self.line("pass")
        self._indent -= 1

    # Routines

    @contextmanager
    def definition(
        self, name: str, routine: Routine, parameters: Iterable[str], stored: Iterable[str] = ()
    ) -> Iterator[None]:
        """Opens a function. `stored` are the globals that it changes, besides the meter's."""
        self.routine = routine
        self.at(routine.span)
        with self.suite(f"def {name}({', '.join(parameters)})"):
            self.line(f"global {', '.join(['steps', 'depth', 'taken', *stored])}")
            yield
        self.origin = None

    def function(self, routine: Routine, body: ir.Block, stored: Iterable[str] = ()) -> None:
        parameters = (self.names[parameter] for parameter in routine.parameters)
        with self.definition(self.names[routine], routine, parameters, stored):
            if routine not in self.flat.nesting:
                self.block(body)
                return
            self.deepen()
            with self.suite("try"):
                self.block(body)
            self.line(f"finally: depth -= {self.flat.levels.get(routine, 1)}")

    def deepen(self) -> None:
        levels = self.flat.levels.get(self.routine, 1)
        self.line(f"if (depth := depth + {levels}) > {limits.CALL_DEPTH}: too_deep()")

    def pay(self, price: str) -> None:
        self.line(f"if (steps := steps - {price}) < low: look()")

    # Statements

    def block(self, block: ir.Block) -> None:
        for node in block:
            self.at(node.action.span if isinstance(node, ir.Perform) else node.span)
            self.statement(node)

    def statement(self, node: ir.Statement) -> None:
        names, write = self.names, self.write
        match node:
            case ir.Set():
                self.line(f"{names[node.local]} = {self.stored(node)}")
            case ir.Perform():
                self.perform(names[node.local] if node.local else "_", node.action)
            case ir.If():
                self._if(node)
            case ir.Return():
                self.leave(node.value)
            case ir.Pay():
                self.pay(write(node.steps))
            case ir.For():
                self._for(node)
            case ir.Loop():
                with self.suite("while True"):
                    self.block(node.body)
            case ir.Break():
                self.line("break")
            case ir.Continue():
                self.line("continue")
            case ir.Check():
                self.line(write(node.value))
            case ir.Gather():
                self.line(f"{names[node.local]}.append({write(node.value)})")
            case ir.SetVariable():
                self.set_variable(node)
            case ir.SetField():
                self.set_field(node)
            case ir.Log():
                journal, lines = names[node.journal], write.all([node.value])
                is_short = f"len({journal}) + 1 < {limits.SHORT}"
                self.line(
                    f"{journal} = {journal} + {lines} if {is_short} else log({journal}, {lines})"
                )
            case ir.Go():
                self.go(node)
            case ir.Fail():
                self.line(f"fail({write(node.message)})")
            case ir.Renew(is_asking=True):
                taken = f"taken + {limits.STEPS + limits.STEPS_PER_QUESTION} - steps"
                self.line(f"if (taken := {taken}) > next_review: review()")
                self.line(f"steps = {limits.STEPS}")
            case ir.Renew():
                self.line(f"taken += {limits.STEPS} - steps; steps = {limits.STEPS}")
            case ir.Narrate():
                self._narrate(node)
            case _:
                assert_never(node)

    def _if(self, node: ir.If) -> None:
        word = "if"
        while True:
            self.at(node.condition.span)
            with self.suite(f"{word} {self.write(node.condition)}"):
                self.block(node.then)
            match node.otherwise:
                case [ir.If() as only]:
                    node, word = only, "elif"
                case _:
                    break
        if node.otherwise:
            with self.suite("else"):
                self.block(node.otherwise)

    def _for(self, node: ir.For) -> None:
        items = node.items.value if isinstance(node.items, ir.Charged) else node.items
        with ExitStack() as suites:
            if isinstance(items, ir.GetVariable) and items.variable.role is Storage.ACTIVE:
                suites.enter_context(self.suite(f"if {self.write(items)}"))  # It seldom has any.
            header = f"for {self.names[node.local]} in {self.write.items(node.items)}"
            suites.enter_context(self.suite(header))
            self.block(node.body)

    def _narrate(self, node: ir.Narrate) -> None:
        spends = ir.Pay | ir.Charged | ir.Call | ir.CallField
        if not any(isinstance(part, spends) for part in ir.walk(*node.body)):
            self.block(node.body)
            return
        before = self.names.temporary()
        self.line(f"{before} = steps")
        self.block(node.body)
        self.line(f"if steps != {before}: narrated({before})")

    # What back ends do differently

    def perform(self, target: str, action: ir.Action) -> None:
        raise NotImplementedError

    def stored(self, store: ir.Store) -> str:
        if isinstance(store.value, ir.Update) and ir.updated_place(store) in self.write.drafted:
            return self.write.in_place(store.value)
        return self.write(store.value)

    def set_variable(self, node: ir.SetVariable) -> None:
        self.line(f"{self.names[node.variable]} = {self.stored(node)}")

    def set_field(self, node: ir.SetField) -> None:
        self.line(f"{self.write(node.record)}.{self.names[node.field]} = {self.stored(node)}")

    def leave(self, result: ir.Expression) -> None:
        self.line(f"return {self.write(result)}")

    def go(self, node: ir.Go) -> None:
        self.line(f"return Go({self.names[node.routine]}, {self.write.all(node.arguments)})")
