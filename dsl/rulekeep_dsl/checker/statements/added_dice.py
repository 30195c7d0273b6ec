"""Dice added to a value. The value stays a number, and a roll that adds it rolls them too."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.checker.statements.values import Add
from rulekeep_dsl.codes import Code
from rulekeep_dsl.roles import Role
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.dice import Dice
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Local, Routine
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import DICE, INT, TEXT, ListOf, MapOf, Struct

Kept = Mapping[Local, Local]
"""For a variable that holds such a value, the one that holds its dice."""
Split = tuple[t.Expression, t.Expression | None]

_SLOT = Struct("slot", (("group", TEXT), ("place", INT)))
"""It holds one part. A group has one for its bonus and one for its penalty."""
_FINENESS = 1000
"""Means are compared in thousandths."""


def attach(checker: Checker) -> None:
    """Deals with every routine that is newly checked."""
    program = checker.program
    adds = checker.adding
    while found := [
        value
        for value, own in adds.items()
        if value not in program.added_dice and _with_dice(program, own)
    ]:
        program.added_dice |= {value: replace(value, result=DICE) for value in found}
    if not program.added_dice:
        return
    for routine in [routine for routine in program.bodies if routine not in program.effects]:
        if routine.role not in (Role.PREVIEW, Role.ODDS):
            body = program.bodies[routine]
            program.bodies[routine] = _with_extra_dice(program, body, routine.parameters)
    if not adds:
        return
    rolled = _called(program.bodies.values())
    for value in (each for each in adds if each in program.added_dice):
        program.bodies[program.added_dice[value]] = _dice_of(program, value, adds[value])
    while more := _called(program.bodies[dice] for dice in rolled if dice.result is DICE) - rolled:
        rolled |= more
    for value, own in adds.items():
        for add in t.each(Add, *own) if program.added_dice.get(value) not in rolled else ():
            if add.amount.type is DICE:
                message = f"no roll adds `{value}`, so these dice are never rolled"
                hint = f"a value's dice count only in a roll such as `roll d20 + {value}(...)`"
                checker.problems.warning(Code.UNROLLED_DICE, message, add.amount.span, hint)


def _with_dice(program: Program, adding: t.Block) -> list[Add]:
    """The parts that are dice, or that add a value which has some."""
    parts = t.each(Add, *_with_extra_dice(program, adding))
    return [add for add in parts if add.amount.type is DICE or add.extra]


def _called(bodies: Iterable[t.Block]) -> set[Routine]:
    return {node.routine for body in bodies for node in t.each(t.Call, *body)}


def _split(program: Program, number: t.Expression, kept: Kept) -> Split:
    """A sum of values that also notes their dice as it runs, and what then reads those, if any."""
    span, body = number.span, list[t.Statement]()
    match number:
        case t.Call() if routine := program.added_dice.get(number.routine):
            arguments = tuple(build.all_held(number.arguments, body))
            own = build.held(t.Call(span, DICE, routine, arguments), body)
            return build.do(body, replace(number, arguments=arguments)), own
        case t.Get() if number.local in kept:
            return number, build.get(kept[number.local], span)
        case t.Do():
            result, dice = _split(program, number.result, kept)
            return replace(number, result=result), dice
        case t.Choose():
            branches = [_split(program, each, kept) for each in _terms(number)]
            if any(dice for _, dice in branches):
                chosen = Local("", DICE, span)
                then, otherwise = (_noting(chosen, *branch) for branch in branches)
                return replace(number, then=then, otherwise=otherwise), build.get(chosen)
        case t.Op() if _terms(number):
            operands, found = zip(*(_split(program, x, kept) for x in number.operands), strict=True)
            if number.primitive is P.SUBTRACT:
                found = found[0], _minus(found[1])
            dice = _minus(found[0]) if number.primitive is P.SCALE_DICE else _sum(*found)
            return replace(number, operands=operands), dice
    return number, None


def _terms(number: t.Expression) -> tuple[t.Expression, ...]:
    """The parts that it adds, takes away or chooses between."""
    match number:
        case t.Do():
            return (number.result,)
        case t.Choose():
            return number.then, number.otherwise
        case t.Op(primitive=P.BOUNDED | P.ADD | P.SUBTRACT | P.ADD_DICE | P.FLAT_DICE):
            return number.operands
        case t.Op(primitive=P.SCALE_DICE, operands=[_, t.Const(value=-1)]):
            return number.operands
    return ()


def _noting(local: Local, number: t.Expression, dice: t.Expression | None) -> t.Expression:
    body: list[t.Statement] = []
    number = build.held(number, body)
    note = t.Set(local.span, local, dice or t.Const(local.span, DICE, Dice()))
    return build.do([*body, note], number)


def _sum(*dice: t.Expression | None) -> t.Expression | None:
    present = list(filter(None, dice))
    return reduce(lambda a, b: build.op(P.ADD_DICE, DICE, a, b), present) if present else None


def _minus(dice: t.Expression | None) -> t.Expression | None:
    return dice and build.op(P.SCALE_DICE, DICE, dice, -1)


def _rolled_names(nodes: Sequence[Any]) -> set[Local]:
    """The amounts that are named once, and that a roll or a value adds."""
    stores = [node for node in nodes if isinstance(node, t.Set) and node.local.type in (INT, DICE)]
    times = Counter(store.local for store in stores)
    values = {store.local: store.value for store in stores if times[store.local] == 1}
    rolls = (node for node in nodes if isinstance(node, t.Roll))
    waiting, found = [term for roll in rolls for term in (roll.dice, *roll.bonuses)], set()
    waiting += (node.amount for node in nodes if isinstance(node, Add))
    while waiting:
        waiting += _terms(term := waiting.pop())
        if isinstance(term, t.Get) and term.local in values:
            found.add(term.local)
            waiting.append(values.pop(term.local))
    return found


def _with_extra_dice(program: Program, body: t.Block, parameters: Iterable[Local] = ()) -> t.Block:
    """The previews and odds that it defers are changed with it, as they may add what it names."""
    deferred = (each for node in t.each(t.Deferred, *body) for each in program.bodies[node.routine])
    rolled = _rolled_names(list(t.walk(*body, *deferred))) - set(parameters)
    kept: dict[Local, Local] = {}

    def change(node: Any) -> Any:
        match node := t.rebuild(node, change):
            case t.Roll():
                terms = (_split(program, term, kept) for term in (node.dice, *node.bonuses))
                (dice, *bonuses), extra = zip(*terms, strict=True)
                return replace(node, dice=dice, bonuses=tuple(bonuses), extra=_sum(*extra))
            case Add():
                amount, dice = _split(program, node.amount, kept)
                return replace(node, amount=amount, extra=dice)
            case t.Set() if node.local in rolled:
                value, dice = _split(program, node.value, kept)
                if dice:
                    kept[node.local] = Local("", DICE, node.span)
                    return replace(node, value=value), t.Set(node.span, kept[node.local], dice)
            case t.Deferred(routine=routine):
                more = tuple(kept[local] for local in routine.parameters if local in kept)
                routine.parameters += more
                program.bodies[routine] = t.rebuild_all(program.bodies[routine], change)
                return replace(node, arguments=(*node.arguments, *map(build.get, more)))
        return node

    return t.rebuild_all(body, change)


def _dice_of(program: Program, value: Routine, adding: t.Block) -> t.Block:
    """The value's own code, adding up dice in place of numbers.

    Dice in a group may outrank a number, so then it is every part that applies, less the number.
    """
    write, nothing = build.Writer(value.span), t.Const(value.span, DICE, Dice())
    total, part, slot = write.local(DICE), write.local(DICE), write.local(_SLOT)
    parts, each = write.local(MapOf(_SLOT, DICE)), write.local(DICE)
    is_ranked = any(add.group for add in _with_dice(program, adding))

    def added(add: Add) -> Iterator[t.Statement]:
        number, dice = add.amount, add.extra
        if number.type is DICE:
            named = build.op(P.NAME_DICE, DICE, number, add.label)
            number, dice = write.value(0), _sum(named, dice)
        if not is_ranked:
            yield from (t.Evaluate(add.span, run) for run in (number, add.group) if run)
            if dice:
                yield write.store(total, build.op(P.ADD_DICE, DICE, total, dice))
            return
        yield write.store(part, _sum(build.flat(number), dice) or nothing)
        rival = build.op(P.LOOK_UP_OR, DICE, parts, slot, nothing)
        ranks = [build.op(P.DICE_MEAN, INT, either, _FINENESS) for either in (rival, part)]
        side = build.op(P.MIN, INT, build.op(P.MAX, INT, ranks[1], -1), 0)
        key = (add.group, side) if add.group else (build.text(add.span), build.count(parts))
        yield write.store(slot, build.op(P.LIST, _SLOT, *key))
        is_more = build.less(*(build.op(P.ABS, INT, rank) for rank in ranks))
        keep = write.store(parts, build.op(P.WITH_KEY, parts.type, parts, slot, part))
        yield write.when(build.one_of(build.equal(rival, nothing), is_more), keep)

    split = _with_extra_dice(program, adding)
    body = t.rewrite(split, lambda node: tuple(added(node)) if isinstance(node, Add) else None)
    if not is_ranked:
        return write.store(total, nothing), *body, write.give(total)
    less = build.op(P.SUBTRACT, INT, 0, write.call(value, *value.parameters))
    grow = write.store(total, build.op(P.ADD_DICE, DICE, total, each))
    return (
        write.store(parts, t.Const(value.span, parts.type, {})),
        *body,
        write.store(total, build.flat(less)),
        write.loop(each, build.op(P.VALUES, ListOf(DICE), parts), grow),
        write.give(total),
    )
