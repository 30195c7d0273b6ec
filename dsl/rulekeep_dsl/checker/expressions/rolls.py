"""`roll`, with the numbers that are added to its dice."""

from __future__ import annotations

from collections.abc import Iterator

from rulekeep_dsl.checker.expressions import operators
from rulekeep_dsl.checker.scope import Scope
from rulekeep_dsl.codes import Code
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.types import DICE, INT, ROLL, TEXT, TRIAL, UNKNOWN, DiceOf


def roll(scope: Scope, node: s.Roll) -> t.Expression:
    """Numbers are kept apart from the dice, so that each can be shown under its own name."""
    thrown: t.Expression | None = None
    bonuses: list[t.Expression] = []
    labels, symbolic = [], False
    for sign, addend in _addends(node.dice):
        value = scope.infer(addend, thrown and thrown.type if symbolic else None)
        symbolic |= isinstance(value.type, DiceOf)
        if symbolic:
            thrown = (
                operators.arithmetic(scope, sign, thrown, value, node.span) if thrown else value
            )
            continue
        if value.type is not DICE:
            value = scope.convert(value, INT, addend.span)
        if sign == "-":
            value = operators.arithmetic(
                scope, "-", build.constant(addend.span, 0), value, addend.span
            )
        if value.type not in (DICE, UNKNOWN):
            bonuses.append(value)
            labels.append(s.label_of(addend))
        else:
            if not isinstance(value, t.Const):  # The numbers that are written before it run first.
                body: list[t.Statement] = []
                bonuses = build.all_held(bonuses, body)
                value = build.do(body, value)
            thrown = operators.arithmetic(scope, "+", thrown, value, node.span) if thrown else value
    target = node.against and scope.expect(node.against, INT)
    title = scope.expect(node.label, TEXT) if node.label else build.constant(node.span, "")
    if thrown is None:
        return scope.error(Code.TYPE, "there are no dice here to roll", node.dice.span)
    if symbolic and (bonuses or target):
        return scope.error(Code.TYPE, "symbol dice have no total to add to or compare", node.span)
    if isinstance(thrown.type, DiceOf):
        return build.symbols_of(thrown, title, node.span)
    return t.Roll(
        node.span, TRIAL if target else ROLL, thrown, tuple(bonuses), tuple(labels), target, title
    )


def _addends(node: s.Expression) -> Iterator[tuple[str, s.Expression]]:
    if isinstance(node, s.Binary) and node.operator in ("+", "-"):
        yield from _addends(node.left)
        yield node.operator, node.right
    else:
        yield "+", node
