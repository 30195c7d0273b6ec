"""Code held in fields. Its bodies wait until all content is known, as they may name any entry."""

from __future__ import annotations

from dataclasses import replace

from rulekeep_dsl.checker import statements
from rulekeep_dsl.checker.context import Checker, Scope
from rulekeep_dsl.packs.data import Scalar
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import parser
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Entry, Local, Routine
from rulekeep_dsl.typed.types import NOTHING, Code, Field, Kind


class CodeFields:
    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self._waiting: list[tuple[Routine, s.Block, tuple[Entry, ...]]] = []

    def add(
        self, kind: Kind, field: Field, span: Span, body: s.Block, around: tuple[Entry, ...] = ()
    ) -> t.Const:
        """`around` ends with the entry that has the field. A kind's own default has none."""
        code = field.type
        assert isinstance(code, Code)
        parameters = tuple(Local(*one, field.span) for one in (("self", kind), *code.parameters))
        name = f"{around[-1] if around else kind}.{field}"
        routine = Routine(name, span, field.doc, code.form, parameters, code.result)
        self._checker.program.implementations.setdefault(field, []).append(routine)
        self._waiting.append((routine, body, around))
        return t.Const(span, code, routine)

    def add_written(self, field: Field, data: Scalar, around: tuple[Entry, ...]) -> t.Const:
        assert isinstance(field.type, Code)
        problems, fragment = self._checker.problems, data.fragment()
        body: s.Block
        if field.type.form == "template":
            prose = fragment.cut(0, len(fragment.text.rstrip("\n")))
            body = (s.Return(data.span, parser.parse_template(prose, problems)),)
        elif field.type.form == "formula" and data.style != "|":
            body = (s.Return(data.span, parser.parse_expression(fragment, problems)),)
        else:
            body = parser.parse_block(fragment, problems)
            if (
                field.type.result is not NOTHING
                and len(body) == 1
                and isinstance(body[0], s.Evaluate)
            ):
                body = (s.Return(body[0].span, body[0].value),)
        return self.add(around[-1].kind, field, data.span, body, around)

    def check_bodies(self) -> None:
        for routine, body, around in self._waiting:
            scope = replace(
                Scope.of(self._checker, routine), around=around, fixed={routine.parameters[0]}
            )
            self._checker.program.bodies[routine] = statements.routine_body(scope, body)
