"""The parameters of the call being typed. Its line seldom parses yet, so this reads text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rulekeep.hosts.lsp import hover, meanings
from rulekeep_dsl.source import Source, Span
from rulekeep_dsl.syntax.engine import OPENERS
from rulekeep_dsl.syntax.words import NAME
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.outline import Form
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import typed_names
from rulekeep_dsl.typed.types import CodeType, Field, Kind, Symbol

_WHOLE_TEXT = r'"(?:[^"\\{\n]|\\.|\{(?:[^{}"\n]|"(?:[^"\\\n]|\\.)*")*\})*"'
_MARK = re.compile(rf'{_WHOLE_TEXT}|(?<!\S)#[^"\n]*$|[][(){{}},"\n]', re.MULTILINE)
_CALLEE = re.compile(rf"(?:\b(ask|announce|new|log) +|(?<!\.)(\.))?((?:\w+::)?{NAME.pattern})$")
_NAMED_ARGUMENT = re.compile(rf"\s*({NAME.pattern}) *:(?!:)")
_FARTHEST = 2_000
"""Characters between a call's name and the cursor."""


@dataclass(frozen=True, slots=True)
class Signature:
    card: hover.Card
    parameters: Sequence[tuple[int, int]]
    """Where each stands in the card's signature."""
    active: int


@dataclass(slots=True)
class _Bracket:
    start: int
    argument_starts: list[int]


def signature_at(program: Program, source: Source, offset: int) -> Signature | None:
    text = source.text
    line_start = text.rfind("\n", 0, max(0, offset - _FARTHEST)) + 1
    for bracket in reversed(_left_open(text, line_start, offset)):
        callee = _CALLEE.search(text, text.rfind("\n", 0, bracket.start) + 1, bracket.start)
        if text[bracket.start] == "(" and callee:
            verb, name = callee[1] or callee[2], Span(source, *callee.span(3))
            if card := _card(program, verb, name):
                typed = text[bracket.argument_starts[-1] : offset]
                return _signature(card, len(bracket.argument_starts) - 1, typed)
    return None


def _left_open(text: str, start: int, end: int) -> list[_Bracket]:
    """Outermost first. An open quote counts as a bracket, to the end of its line."""
    brackets: list[_Bracket] = []
    for mark in _MARK.finditer(text, start, end):
        if mark[0] in (*OPENERS, '"'):
            brackets.append(_Bracket(mark.start(), [mark.end()]))
        elif mark[0] in OPENERS.values():
            del brackets[-1:]
        elif mark[0] == "," and brackets:
            brackets[-1].argument_starts.append(mark.end())
        elif mark[0] == "\n":
            brackets = [bracket for bracket in brackets if text[bracket.start] != '"']
            if re.match(r"[^\s#)\]}]", text[mark.end() : mark.end() + 1]):
                brackets.clear()  # A new declaration starts here.
    return brackets


def _signature(card: hover.Card, place: int, typed: str) -> Signature:
    heading = card.signature
    first = heading.index("(") + 1
    ends = (mark.start() for mark in _MARK.finditer(heading, first) if mark[0] in ",)")
    parameters, start = [], first
    for end in ends:
        if len(_left_open(heading, 0, end)) == 1 and end > first:
            parameters.append((start, end))
            start = end + len(", ")
    names = [heading[start:end].partition(":")[0] for start, end in parameters]
    if (named := _NAMED_ARGUMENT.match(typed)) and named[1] in names:
        place = names.index(named[1])
    return Signature(card, parameters, place)


def _card(program: Program, verb: str | None, name: Span) -> hover.Card | None:
    symbol = _callee(program, verb, name)
    match symbol:
        case None:
            return None if verb else hover.built_in(name.text)
        case Kind():
            heading = f"new {types.signature(symbol.name, typed_names(symbol.fields))}"
        case Field(type=CodeType() as code):
            heading = types.signature(symbol.name, code.parameters, code.result)
        case _:
            heading = meanings.signature(program, symbol)
    return hover.Card(heading, meanings.paragraphs(program, symbol)) if "(" in heading else None


def _callee(program: Program, verb: str | None, name: Span) -> Symbol | None:
    checked = (meaning for span, meaning in program.references if span == name)
    if isinstance(known := next(checked, None), Symbol):
        return known
    if name.text == "original":
        wraps = (each for each in program.declarations if each.form is Form.WRAP)
        return next((wrap.target for wrap in wraps if wrap.holds(name)), None)
    code_fields = (
        f for kind in program.kinds for f in kind.own_fields if isinstance(f.type, CodeType)
    )
    sorts: dict[str | None, Iterable[Symbol]] = {
        None: [*program.routines, *program.tuples],
        ".": code_fields,
        "ask": program.questions,
        "announce": program.events,
        "log": program.variables,
        "new": [*program.kinds, *program.tuples],
    }
    called = (symbol for symbol in sorts[verb] if symbol.is_called(name.text))
    return next(iter(program.visibility.nearest(called, name.text, name.pack)), None)
