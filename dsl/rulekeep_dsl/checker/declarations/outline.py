"""Keeps each declaration in the program as it was written, linked to the symbol it is about."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import TypeVar

from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.syntax.docs import extent_of
from rulekeep_dsl.typed.outline import Declaration, Form, Reaction
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Condition, Local, Routine
from rulekeep_dsl.typed.types import Symbol

_Declared = TypeVar("_Declared", bound=Declaration)

_FORMS: dict[type[s.Named], Form] = {
    s.Enum: Form.ENUM,
    s.Field: Form.FIELD,
    s.Condition: Form.CONDITION,
    s.Routine: Form.ROUTINE,
    s.Policy: Form.POLICY,
    s.PolicyAnswer: Form.ANSWER,
    s.Handler: Form.HANDLER,
    s.Modifier: Form.MODIFIER,
    s.Until: Form.UNTIL,
    s.ExtendEnum: Form.EXTENSION,
    s.ChangeCondition: Form.EXTENSION,
    s.ExtendKind: Form.EXTENSION,
    s.ExtendQuestion: Form.EXTENSION,
    s.ExtendPolicy: Form.EXTENSION,
}


def reaction(
    node: s.Handler | s.Modifier | s.Until, target: Routine, condition: Condition | None
) -> Reaction:
    symbol = _declaration(Reaction, node, target)
    if isinstance(node, s.Handler):
        symbol.priority = node.priority
    if condition:
        symbol.condition = condition
        symbol.instance = Local("self", condition, node.span)
    return symbol


def override(node: s.Override, target: Routine) -> Declaration:
    symbol = _declaration(Declaration, node.routine, target)
    symbol.form = Form(node.verb)
    return symbol


def record(program: Program, nodes: Sequence[s.Declaration]) -> None:
    """Runs last, when every name has been looked up. What was refused is left out."""
    titled = program.tests, program.checks, program.invariants, program.goals.values()
    declared = chain(*program.declaration_spaces, program.variables, *titled)
    targets = {span: meaning for span, meaning in program.references if isinstance(meaning, Symbol)}
    targets.update((symbol.span, symbol) for symbol in declared)
    made: dict[Span, Declaration] = {symbol.span: symbol for symbol in program.reactions}
    for overrides in program.overrides.values():
        made.update((symbol.span, symbol) for symbol in overrides)

    def outlined(node: s.Named) -> Declaration:
        if node.name.span in made:
            return made[node.name.span]
        symbol = _declaration(Declaration, node, targets.get(node.name.span))
        symbol.parts = tuple(outlined(part) for part in _inside(node) if isinstance(part, s.Named))
        return symbol

    for node in nodes:
        if isinstance(node, s.Named):
            program.declarations.append(outlined(node))
        elif isinstance(node, s.Override) and node.routine.name.span in made:
            program.declarations.append(made[node.routine.name.span])


def _declaration(sort: type[_Declared], node: s.Named, target: Symbol | None) -> _Declared:
    start = node.span.source.line_span(node.span.line)
    form, extent = _FORMS.get(type(node), Form.OTHER), extent_of(node.span)
    symbol = sort(*node.named, form, start, extent, target)
    if isinstance(node, s.Routine):
        symbol.role = node.role
    elif isinstance(node, s.Condition):
        symbol.label = node.label
    elif isinstance(node, s.ChangeCondition) and node.replaces:
        symbol.form = Form.REPLACE
    return symbol


def _inside(node: s.Named) -> Sequence[s.Node]:
    match node:
        case s.Kind() | s.ExtendKind():
            return node.fields
        case s.Condition():
            return node.traits
        case s.ChangeCondition():
            return node.written.traits
        case s.Policy() | s.ExtendPolicy():
            return node.answers
    return ()
