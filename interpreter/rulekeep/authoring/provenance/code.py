"""A declaration's text, and that of everything that wraps, replaces, extends or reacts to it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from rulekeep.authoring.provenance.parts import Origin, Part
from rulekeep_dsl.source import COMMAND_LINE, Span
from rulekeep_dsl.typed.names import Namespace
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Routine
from rulekeep_dsl.typed.types import Symbol

_ADDITION = re.compile(r"\s*(?:(extend)\s+\w+|(modify|on|until))\s+")
_AT_MARGIN = re.compile(r"[^\s#)\]}]")


def _namespaces(program: Program) -> list[Namespace[Any]]:
    return [
        program.routines,
        program.events,
        program.questions,
        program.commands,
        program.policies,
        program.types,
    ]


def names_of_declarations(program: Program) -> Iterator[str]:
    return (name for namespace in _namespaces(program) for name in namespace.by_name)


def declarations_called(program: Program, name: str) -> list[Part]:
    return [
        Part(symbol.name, namespace.noun, None, (), tuple(_layers(program, symbol)), is_code=True)
        for namespace in _namespaces(program)
        for symbol in namespace.called(name)
        if symbol.pack and program.visibility.nearest([symbol], name, COMMAND_LINE)
    ]


def _layers(program: Program, symbol: Symbol) -> Iterator[Part]:
    """In the order that they build on each other. One that was replaced keeps only its origin."""
    overrides = program.overrides.get(symbol, []) if isinstance(symbol, Routine) else []
    layers = [("declare", symbol.span), *overrides]
    for place, (action, span) in enumerate(layers, 1):
        is_replaced = any(later == "replace" for later, _ in layers[place:])
        text = None if is_replaced else _declaration_around(span)
        yield Part(symbol.name, "code", text, (Origin(action, span),))
    uses = {span for span, meaning in program.references if meaning is symbol}
    for span in sorted(uses, key=lambda one: (program.rank(one.pack), one.source.path, one.start)):
        before = span.source.line_text(span.line)[: span.column - 1]
        if addition := _ADDITION.fullmatch(before):
            action = addition[1] or ("modify" if addition[2] == "modify" else "handle")
            yield Part(symbol.name, "code", _declaration_around(span), (Origin(action, span),))


def _declaration_around(span: Span) -> str:
    """The top-level declaration that holds the span, with its description."""
    lines = span.source.text.split("\n")
    first, end = span.line - 1, span.line
    while first > 0 and not _AT_MARGIN.match(lines[first]):
        first -= 1
    while first > 0 and lines[first - 1].startswith("##"):
        first -= 1
    while end < len(lines) and not _AT_MARGIN.match(lines[end]):
        end += 1
    while not lines[end - 1].strip() or lines[end - 1].startswith("#"):
        end -= 1
    return "\n".join(lines[first:end])
