"""Dice notation, sums of dice, and rolls."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from itertools import islice, pairwise
from typing import TypeGuard

from rulekeep_dsl import limits
from rulekeep_dsl.checker.scope import Scope
from rulekeep_dsl.codes import Code
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import notation
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build, dice
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.dice import BadDice, Dice, Pool, Step
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import (
    DICE,
    INT,
    NOTHING,
    UNKNOWN,
    DiceOf,
    Enumeration,
    ListOf,
    Type,
)

_TESTS = tuple(verb + sign for verb in ("ro", "cs", *dice.EXPLOSIONS) for sign in dice.COMPARISONS)
_BARE = (dice.EXPLODE, *dice.EXPLOSIONS)


def pool(scope: Scope, node: s.Dice, hint: Type | None) -> t.Expression:
    count, sides = scope.expect(node.count, INT), _sides(scope, node, hint)
    operands = (count, sides, *_steps(scope, node.steps))
    type_ = sides.type if isinstance(sides.type, DiceOf) else DICE
    made = _folded(scope, t.Op(node.span, type_, P.DICE, operands), dice.make_dice)
    if isinstance(made, t.Const) and made.type is DICE:
        _note_idle_explosion(scope, made.value.terms[0][1], node.span)
    return made


def mixed(scope: Scope, node: s.MixedDice) -> t.Expression:
    for step in node.steps:
        if step.word not in dice.KEEPS and not step.word.startswith("cs"):
            hint = "write it on each of the dice inside the brackets"
            return scope.error(
                Code.DICE, "a mixed pool can only be kept or counted", step.span, hint
            )
    operands = (scope.expect(node.dice, DICE), *_steps(scope, node.steps))
    return _folded(scope, t.Op(node.span, DICE, P.MIX_DICE, operands), dice.mix_dice)


def _sides(scope: Scope, node: s.Dice, hint: Type | None) -> t.Expression:
    if node.sides is None:
        return build.constant(node.span, None)
    if isinstance(node.sides, s.ListOf) and any(map(_is_range, node.sides.items)):
        return _faces(scope, node.sides)
    if isinstance(node.sides, s.ListOf) and (die := _symbol_die(scope, node.sides, hint)):
        return die
    sides = scope.infer(node.sides, INT)
    is_one_die = isinstance(sides, t.Const) or not scope.rolls_freely
    if isinstance(sides.type, DiceOf) or sides.type == ListOf(INT):
        return sides
    if sides.type is DICE and is_one_die and not isinstance(node.sides, s.Dice | s.Binary):
        return sides
    return scope.convert(sides, INT, node.sides.span)


def _is_range(node: s.Expression) -> TypeGuard[s.Binary]:
    return isinstance(node, s.Binary) and node.operator == ".."


def _faces(scope: Scope, node: s.ListOf) -> t.Expression:
    """The numbers in `d{0..9}` or `d{0, 0, 1..4}`."""
    listed = ListOf(INT)
    runs = []
    for item in node.items:
        written = (item.left, item.right) if _is_range(item) else (item,)
        runs.append([scope.expect(end, INT) for end in written])
    known = [ends for run in runs if (ends := build.known(run))]
    if any(end.type is UNKNOWN for run in runs for end in run):
        return build.invalid(node.span)
    if len(known) == len(runs):
        faces = (face for run in known for face in range(run[0], run[-1] + 1))
        return t.Const(node.span, listed, tuple(islice(faces, limits.OWN_FACES + 1)))
    lists = (build.op(P.RANGE if run[1:] else P.LIST, listed, *run) for run in runs)
    return reduce(partial(build.op, P.JOIN_LISTS, listed), lists)


def _symbol_die(scope: Scope, node: s.ListOf, hint: Type | None) -> t.Const | None:
    """None if its faces are numbers."""
    written = [face.items if isinstance(face, s.ListOf) else (face,) for face in node.items]
    written = [
        tuple(mark for mark in face if not (isinstance(mark, s.Literal) and mark.value is None))
        for face in written
    ]
    enum = hint.symbol if isinstance(hint, DiceOf) else None
    first = next((mark for face in written for mark in face), None)
    if not enum and first and isinstance(found := scope.infer(first).type, Enumeration):
        enum = found
    if not enum:
        return None
    faces = []
    for face in written:
        marks = [scope.expect(mark, enum) for mark in face]
        members = [mark.value for mark in marks if isinstance(mark, t.Const) and mark.type is enum]
        if len(members) < len(marks):
            if all(mark.type is enum for mark in marks):
                scope.error(Code.DICE, "a die's symbols must be written out", face[0].span)
            return build.invalid(node.span)
        faces.append(dice.Symbols(tuple(members), tuple(enum.members[at].name for at in members)))
    return t.Const(node.span, DiceOf(enum), dice.symbol_die(faces))


def _steps(scope: Scope, steps: Sequence[s.DiceStep]) -> Iterator[t.Expression]:
    """Their words, and then their amounts."""
    for earlier, step in pairwise(steps):
        if earlier.word == dice.EXPLODE and step.word == "p":
            scope.error(Code.DICE, "dice here do not penetrate", step.span, notation.PENETRATING)
            steps = ()
    words = tuple(_step_word(scope, step, step is steps[-1]) for step in steps)
    yield t.Const(steps[0].span if steps else scope.routine.span, NOTHING, words)
    for step in steps:
        given = step.amount and scope.expect(step.amount, INT)
        yield given or build.constant(step.span, 1)


def _step_word(scope: Scope, step: s.DiceStep, is_last: bool) -> str:
    word = step.word.replace("==", "=") + ("=" if step.word in ("ro", "cs") else "")
    if word not in (*dice.KEEPS, *dice.CLAMPS, *_TESTS, *(() if step.amount else _BARE)):
        hint = notation.FOREIGN_STEPS.get(word.rstrip("<>="), notation.OUR_STEPS)
        scope.error(Code.DICE, f"`{step.word}` has no one meaning after dice", step.span, hint)
        return "min"
    if step.amount is None and word not in (*dice.KEEPS, *_BARE):
        scope.error(Code.DICE, f"`{step.word}` needs a number", step.span, "or a sum in brackets")
    elif word.startswith("cs") and not is_last:
        scope.error(Code.DICE, "`cs` turns the dice into a count, so it comes last", step.span)
    return word


def _note_idle_explosion(scope: Scope, pool: Pool, span: Span) -> None:
    match pool.steps:
        case [*_, Step(word=dice.EXPLODE), Step(word="cs>=", amount=least)] if least <= pool.high:
            message = "here `!` adds to the same die, which counts once, so it changes nothing"
            hint = f"for extra dice that each count, write `{re.sub('!+', 'x', span.text)}`"
            scope.checker.problems.warning(Code.DICE_NOTATION, message, span, hint)


def _folded(scope: Scope, value: t.Op, work: Callable[..., Dice]) -> t.Expression:
    """Dice that are fully written out become a constant, and their faults show at once."""
    if any(operand.type is UNKNOWN for operand in value.operands):
        return build.invalid(value.span)
    if (known := build.known(value.operands)) is None:
        return value
    try:
        return t.Const(value.span, value.type, work(*known))
    except BadDice as error:
        return scope.error(Code.DICE, str(error), value.span)


def arithmetic(
    scope: Scope, operator: str, left: t.Expression, right: t.Expression, span: Span
) -> t.Expression | None:
    """The dice that result, or None if the operation needs numbers."""
    found = {left.type, right.type}
    if isinstance(left.type, DiceOf):
        if operator != "+" or len(found) > 1:
            hint = "for several of one die, write `(3)d(the_die)`"
            return scope.error(
                Code.TYPE, "symbol dice can only be added to others like them", span, hint
            )
        return _folded(scope, t.Op(span, left.type, P.ADD_DICE, (left, right)), Dice.plus)
    if operator == "*" and found == {DICE, INT}:
        body: list[t.Statement] = []
        operands = (left, right) if left.type is DICE else (right, build.held(left, body))
        return build.do(body, _folded(scope, t.Op(span, DICE, P.SCALE_DICE, operands), Dice.times))
    if operator not in ("+", "-") or not found <= {DICE, INT}:
        return None
    left, right = (build.flat(side) if side.type is INT else side for side in (left, right))
    if operator == "-":
        negative = t.Op(span, DICE, P.SCALE_DICE, (right, build.constant(span, -1)))
        right = _folded(scope, negative, Dice.times)
    return _folded(scope, t.Op(span, DICE, P.ADD_DICE, (left, right)), Dice.plus)
