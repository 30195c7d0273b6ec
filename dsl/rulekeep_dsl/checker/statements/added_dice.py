"""Dice added to a value. The value stays a number, and a roll that adds it rolls them too."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import reduce
from typing import Any

from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.checker.statements.values import Add
from rulekeep_dsl.codes import Code
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.dice import Dice
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Local, Routine
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, DICE, TEXT, ListOf

Kept = Mapping[Local, Local]
"""For a variable that holds such a value, the one that holds its dice."""


def attach(checker: Checker) -> None:
    """Deals with every routine that is newly checked."""
    program = checker.program
    adds = {value: list(t.each(Add, *body)) for value, body in checker.adding.items()}
    while found := [
        value
        for value, own in adds.items()
        if value not in program.added_dice
        and any(add.amount.type is DICE or _dice_in(program, add.amount, {}) for add in own)
    ]:
        program.added_dice |= {value: replace(value, result=DICE) for value in found}
    if not program.added_dice:
        return
    for routine in [routine for routine in program.bodies if routine not in program.effects]:
        program.bodies[routine] = _with_extra_dice(program, program.bodies[routine])
    if not adds:
        return
    rolled = _called(program.bodies.values())
    for value in (each for each in adds if each in program.added_dice):
        program.bodies[program.added_dice[value]] = _dice_of(program, value, checker.adding[value])
    while more := _called(program.bodies[dice] for dice in rolled if dice.result is DICE) - rolled:
        rolled |= more
    for value, own in adds.items():
        for add in own if program.added_dice.get(value) not in rolled else ():
            if add.amount.type is DICE:
                message = f"no roll adds `{value}`, so these dice are never rolled"
                hint = f"a value's dice count only in a roll such as `roll d20 + {value}(...)`"
                checker.problems.warning(Code.UNROLLED_DICE, message, add.amount.span, hint)


def _called(bodies: Iterable[t.Block]) -> set[Routine]:
    return {node.routine for body in bodies for node in t.each(t.Call, *body)}


def _dice_in(program: Program, number: t.Expression, kept: Kept) -> t.Expression | None:
    """The dice that go with a sum of values, if any do."""
    match number:
        case t.Call() if dice := program.added_dice.get(number.routine):
            return t.Call(number.span, DICE, dice, number.arguments)
        case t.Get() if number.local in kept:
            return build.get(kept[number.local], number.span)
        case t.Do():
            return _dice_in(program, number.result, kept)
        case t.Op(primitive=P.BOUNDED | P.ADD | P.SUBTRACT):
            first, *rest = (_dice_in(program, operand, kept) for operand in number.operands)
            if number.primitive is P.SUBTRACT and rest[0]:
                rest = [build.op(P.SCALE_DICE, DICE, rest[0], -1)]
            return _sum(first, *rest)
    return None


def _sum(*dice: t.Expression | None) -> t.Expression | None:
    present = list(filter(None, dice))
    return reduce(lambda a, b: build.op(P.ADD_DICE, DICE, a, b), present) if present else None


def _with_extra_dice(program: Program, body: t.Block) -> t.Block:
    stores = Counter(node.local for node in t.each(t.Set, *body))
    kept: dict[Local, Local] = {}

    def change(node: Any) -> Any:
        node = t.rebuild(node, change)
        if isinstance(node, t.Call) and node.routine in program.added_dice and bonuses:
            return _with_arguments_held(node)
        if isinstance(node, t.Roll):
            extra = _sum(*(_dice_in(program, bonus, kept) for bonus in node.bonuses))
            return replace(node, extra=extra)
        is_let = isinstance(node, t.Set) and stores[node.local] == 1 and node.local in rolled
        if is_let and (dice := _dice_in(program, node.value, kept)):
            kept[node.local] = Local("", DICE, node.span)
            return node, t.Set(node.span, kept[node.local], dice)
        return node

    bonuses = [bonus for node in t.each(t.Roll, *body) for bonus in node.bonuses]
    rolled = {node.local for node in t.each(t.Get, *bonuses)}
    return t.rebuild_all(body, change)


def _with_arguments_held(call: t.Call) -> t.Expression:
    """The call for its dice has the same arguments, which must not roll or ask a second time."""
    if all(isinstance(part, t.READS) for part in t.walk(*call.arguments)):
        return call
    body: list[t.Statement] = []
    arguments = tuple(build.all_held(call.arguments, body))
    return build.do(body, replace(call, arguments=arguments))


def _dice_of(program: Program, value: Routine, adding: t.Block) -> t.Block:
    """The value's own code, adding up dice in place of numbers. A group has only its first dice."""
    span = value.span
    total, groups = Local("", DICE, span), Local("", ListOf(TEXT), span)

    def added(add: Add) -> Iterator[t.Statement]:
        is_dice = add.amount.type is DICE
        own = build.op(P.NAME_DICE, DICE, add.amount, add.label) if is_dice else None
        if more := own or _dice_in(program, add.amount, {}):
            grow = t.Set(add.span, total, build.op(P.ADD_DICE, DICE, total, more))
            if add.group and is_dice:
                is_new = build.negated(build.op(P.CONTAINS, BOOL, groups, add.group))
                note = t.Set(add.span, groups, build.appended(build.get(groups), add.group))
                yield t.If(add.span, is_new, (note, grow))
            else:
                yield grow

    return (
        t.Set(span, total, t.Const(span, DICE, Dice())),
        t.Set(span, groups, t.Const(span, groups.type, ())),
        *t.rewrite(adding, lambda node: tuple(added(node)) if isinstance(node, Add) else None),
        t.Return(span, build.get(total)),
    )
