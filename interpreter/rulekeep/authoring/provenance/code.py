"""A declaration's text, and that of everything that wraps, replaces, extends or reacts to it."""

from __future__ import annotations

from collections.abc import Iterator

from rulekeep.authoring.provenance.parts import Contribution, Part
from rulekeep_dsl.source import COMMAND_LINE
from rulekeep_dsl.typed.outline import Form
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Routine
from rulekeep_dsl.typed.types import Symbol

_ADDITIONS = {
    Form.EXTENSION: "extend",
    Form.MODIFIER: "modify",
    Form.HANDLER: "handle",
    Form.UNTIL: "handle",
}


def declarations_called(program: Program, name: str) -> list[Part]:
    return [
        Part(symbol.name, namespace.noun, None, (), tuple(_layers(program, symbol)), is_code=True)
        for namespace in program.declaration_spaces
        for symbol in namespace.called(name)
        if symbol.pack and program.visibility.nearest([symbol], name, COMMAND_LINE)
    ]


def _layers(program: Program, symbol: Symbol) -> Iterator[Part]:
    """In the order that they build on each other. One that was replaced keeps only its origin."""
    declared = next(written for written in program.declarations if written.span == symbol.span)
    overrides = program.overrides.get(symbol, []) if isinstance(symbol, Routine) else []
    layers = [declared, *overrides]
    for place, layer in enumerate(layers, 1):
        is_replaced = any(later.form is Form.REPLACE for later in layers[place:])
        text = None if is_replaced else layer.extent.text
        if layer is declared:
            contribution = Contribution("declare", layer.span)
        else:
            contribution = Contribution(layer.form.value, layer.start)
        yield Part(symbol.name, "code", text, (contribution,))
    for declaration in program.declarations:
        for part in declaration.with_parts:
            if part.target is symbol and part.form in _ADDITIONS:
                contribution = Contribution(_ADDITIONS[part.form], part.span)
                yield Part(symbol.name, "code", declaration.extent.text, (contribution,))
