"""Dice notation, sums of dice, and rolls."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from rulekeep_dsl.checker import expressions
from rulekeep_dsl.checker.context import Scope
from rulekeep_dsl.checker.expressions import operators
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Fix
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build, dice
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.dice import BadDice, Dice
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import DICE, INT, NOTHING, ROLL, TEXT, TRIAL, UNKNOWN

_TESTS = tuple(word + sign for word in ("ro", "cs") for sign in dice.COMPARISONS)
_MAY_ROLL = (Role.RULE, Role.HANDLER, Role.TEST, Role.OPTION)
_UNCLEAR = {
    "r": "write `ro` to reroll once, as in `ro1` or `ro<=2`",
    "k": "write `kh` to keep the highest, or `kl` the lowest",
    "d": "write `dl` to drop the lowest, or `dh` the highest",
    "ro": "say whether the number itself counts: `ro<=` or `ro>=`",
    "cs": "say whether the number itself counts: `cs>=` or `cs<=`",
}


def pool(scope: Scope, node: s.Dice) -> t.Expression:
    count = expressions.expect(scope, node.count, INT)
    sides = (
        expressions.expect(scope, node.sides, INT)
        if node.sides
        else build.constant(node.span, None)
    )
    words = tuple(_step_word(scope, step, step is node.steps[-1]) for step in node.steps)
    amounts = [
        expressions.expect(scope, step.amount, INT) if step.amount else build.constant(step.span, 1)
        for step in node.steps
    ]
    operands = (count, sides, t.Const(node.span, NOTHING, words), *amounts)
    return _folded(scope, t.Op(node.span, DICE, P.DICE, operands), dice.make_dice)


def _step_word(scope: Scope, step: s.DiceStep, is_last: bool) -> str:
    word = step.word.replace("==", "=") + ("=" if step.word in ("ro", "cs") else "")
    if word not in (*dice.KEEPS, *dice.CLAMPS, *_TESTS, dice.EXPLODE):
        hint = _UNCLEAR.get(
            word.rstrip("<>="), "dice can have kh, kl, dh, dl, ro, min, max, cs and !"
        )
        scope.error(Code.DICE, f"`{step.word}` has no one meaning after dice", step.span, hint)
    elif step.amount is None and word not in (*dice.KEEPS, dice.EXPLODE):
        scope.error(Code.DICE, f"`{step.word}` needs a number", step.span, "or a sum in brackets")
    elif word.startswith("cs") and not is_last:
        scope.error(Code.DICE, "`cs` turns the dice into a count, so it comes last", step.span)
    return word


def _folded(scope: Scope, value: t.Op, work: Callable[..., Dice]) -> t.Expression:
    """Dice that are fully written out become a constant, and their faults show at once."""
    if any(operand.type is UNKNOWN for operand in value.operands):
        return build.invalid(value.span)
    known = [operand.value for operand in value.operands if isinstance(operand, t.Const)]
    try:
        return (
            t.Const(value.span, DICE, work(*known)) if len(known) == len(value.operands) else value
        )
    except BadDice as error:
        return scope.error(Code.DICE, str(error), value.span)


def flat(number: t.Expression) -> t.Expression:
    if isinstance(number, t.Const):
        return t.Const(number.span, DICE, Dice((), number.value))
    return build.op(P.FLAT_DICE, DICE, number)


def arithmetic(
    scope: Scope, operator: str, left: t.Expression, right: t.Expression, span: Span
) -> t.Expression | None:
    """The dice that result, or None if the operation needs numbers."""
    found = {left.type, right.type}
    if operator == "*" and found == {DICE, INT}:
        operands = (left, right) if left.type is DICE else (right, left)
        return _folded(scope, t.Op(span, DICE, P.SCALE_DICE, operands), Dice.times)
    if operator not in ("+", "-") or not found <= {DICE, INT}:
        return None
    left, right = (flat(side) if side.type is INT else side for side in (left, right))
    if operator == "-":
        negative = t.Op(span, DICE, P.SCALE_DICE, (right, build.constant(span, -1)))
        right = _folded(scope, negative, Dice.times)
    return _folded(scope, t.Op(span, DICE, P.ADD_DICE, (left, right)), Dice.plus)


def roll(scope: Scope, node: s.Roll) -> t.Expression:
    """Numbers are kept apart from the dice, so that each can be shown under its own name."""
    thrown: t.Expression | None = None
    bonuses, labels = [], []
    for sign, addend in _addends(node.dice):
        value = expressions.infer(scope, addend)
        if sign == "-" or value.type is not DICE:
            value = expressions.convert(
                scope, total(value), DICE if value.type is DICE else INT, addend.span
            )
        if sign == "-":
            value = operators.arithmetic(
                scope, "-", build.constant(addend.span, 0), value, addend.span
            )
        if value.type not in (DICE, UNKNOWN):
            bonuses.append(value)
            labels.append(label_of(addend))
        else:
            thrown = operators.arithmetic(scope, "+", thrown, value, node.span) if thrown else value
    target = node.against and expressions.expect(scope, node.against, INT)
    title = (
        expressions.expect(scope, node.label, TEXT) if node.label else build.constant(node.span, "")
    )
    if thrown is None:
        return scope.error(Code.TYPE, "there are no dice here to roll", node.dice.span)
    return t.Roll(
        node.span, TRIAL if target else ROLL, thrown, tuple(bonuses), tuple(labels), target, title
    )


def _addends(node: s.Expression) -> Iterator[tuple[str, s.Expression]]:
    if isinstance(node, s.Binary) and node.operator in ("+", "-"):
        yield from _addends(node.left)
        yield node.operator, node.right
    else:
        yield "+", node


def label_of(node: s.Expression) -> str:
    """What to call a number that its author did not label: the last name in it."""
    match node:
        case s.Name():
            return node.text.rpartition("::")[2].replace("_", " ")
        case s.Member() | s.Call():
            return label_of(node.name)
    return ""


def not_a_number(scope: Scope, dice_span: Span | None = None) -> str:
    """The hint for dice that stand where a number is wanted."""
    if scope.role not in _MAY_ROLL:
        return "dice are not a number, and this code only reads, so it cannot roll them"
    words = "dice are not a number until you `roll` them"
    return Fix.of(words, f"(roll {dice_span.text})") if dice_span else words


def roll_of(value: t.Expression) -> t.Roll:
    return t.Roll(value.span, ROLL, value, (), (), None, build.constant(value.span, ""))


def total(value: t.Expression) -> t.Expression:
    """A roll as its total. Anything else is left alone."""
    if value.type not in (ROLL, TRIAL):
        return value
    if isinstance(value, t.Choose):
        return replace(value, type=INT, then=total(value.then), otherwise=total(value.otherwise))
    return t.GetPart(value.span, INT, value, 0)
