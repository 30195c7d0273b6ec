"""Code held in fields. Its bodies wait until all content is known, as they may name any entry."""

from __future__ import annotations

import re
from dataclasses import replace

from rulekeep_dsl.checker import statements
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.checker.statements import CodeScope
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs.data import Scalar
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import parser
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Entry, Routine, Variable, locals_for
from rulekeep_dsl.typed.types import NOTHING, Basic, CodeType, Field, Kind

_QUOTED = re.compile(r'"[^"]*"')


class CodeFields:
    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self._waiting: list[tuple[Routine, s.Block, tuple[Entry, ...]]] = []

    def add(
        self, kind: Kind, field: Field, span: Span, body: s.Block, around: tuple[Entry, ...] = ()
    ) -> t.Const:
        """`around` ends with the entry that has the field. A kind's own default has none."""
        code = field.type
        assert isinstance(code, CodeType)
        parameters = locals_for((("self", kind), *code.parameters), field.span)
        name = f"{around[-1] if around else kind}.{field}"
        routine = Routine(name, span, field.doc, code.form, parameters, code.result)
        self._checker.program.implementations.setdefault(field, []).append(routine)
        self._waiting.append((routine, body, around))
        return t.Const(span, code, routine)

    def add_written(self, field: Field, data: Scalar, around: tuple[Entry, ...]) -> t.Const:
        assert isinstance(field.type, CodeType)
        body = _parse(field.type, data, self._checker.problems)
        code = self.add(around[-1].kind, field, data.span, body, around)
        code.value.text = data.text.strip()
        return code

    def check_bodies(self) -> None:
        for routine, body, around in self._waiting:
            scope = CodeScope.of(self._checker, routine)
            scope.around, scope.fixed = around, {routine.parameters[0]}
            is_wasted = self._checker.problems.is_full
            checked = () if is_wasted else statements.routine_body(scope, body)
            self._checker.program.bodies[routine] = self._with_amount_as_data(routine, checked)

    def _with_amount_as_data(self, routine: Routine, body: t.Block) -> t.Block:
        """A plain amount in YAML is data, as it would be in a field that holds no code."""
        match body:
            case [t.Return(value=t.Const(type=Basic.INT | Basic.DICE) as amount)] if routine.text:
                kept = self._checker.keep_as_data(routine.key, replace(amount, span=routine.span))
                return (t.Return(amount.span, build.variable(kept, amount.span)),)
        return body


def amount_kept(program: Program, code: Routine) -> Variable | None:
    """The setting that holds a formula's amount, if that is all that the formula is."""
    match program.bodies[code]:
        case [t.Return(value=t.GetVariable(variable=kept))] if kept.name == code.key:
            return kept
    return None


def _parse(code: CodeType, data: Scalar, problems: Problems) -> s.Block:
    fragment = data.fragment()
    if code.form is Role.TEMPLATE:
        prose = fragment.cut(0, len(fragment.text.rstrip("\n")))
        return (s.Return(data.span, parser.parse_template(prose, problems)),)
    if _is_spoilt_by_folding(code, data):
        hint = "start it with `|`, which keeps the lines apart"
        problems.error(Code.YAML, "YAML joins these lines of code into one", data.span, hint)
        return (s.Broken(data.span, ()),)
    if code.form is Role.FORMULA and data.style != "|":
        return (s.Return(data.span, parser.parse_expression(fragment, problems)),)
    match parser.parse_block(fragment, problems):
        case [s.Evaluate() as only] if code.result is not NOTHING:
            return (s.Return(only.span, only.value),)
        case block:
            return block


def _is_spoilt_by_folding(code: CodeType, data: Scalar) -> bool:
    """One long statement may be folded. Several may not, and a comment would swallow the rest."""
    lines = data.span.text.strip().count("\n") + (data.style != ">")
    if data.style == "|" or lines <= data.text.strip().count("\n") + 1:
        return False
    if "#" in _QUOTED.sub("", data.text):
        return True
    if code.form is Role.RULE:
        parser.parse_block(data.fragment(), trial := Problems())
        return trial.has_errors
    return False
