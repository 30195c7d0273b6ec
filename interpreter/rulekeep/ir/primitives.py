"""The one table of primitives: what each does, whether it can be folded, and what it costs."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import assert_never

from rulekeep.chance import figures
from rulekeep.ir import nodes as ir
from rulekeep.runtime import helpers, phrases, values
from rulekeep_dsl.syntax.tree import Node
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.dice import Dice, make_dice, mix_dice
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.tree import Value


class Charge(Enum):
    """What a primitive is paid for. Its *subject* is its first operand."""

    NOTHING = auto()
    SUBJECT = auto()
    """The subject's length."""
    COMPARISON = auto()
    """The subject's length, or all its parts if it holds lists or maps."""
    WRITING = auto()
    """All the subject's parts, if it has any."""
    OPERANDS = auto()
    """The length of each."""
    FIGURING = auto()
    """A flat price, for working out the odds of the subject."""
    RESULT = auto()
    """The result's length."""
    MAKING = auto()
    """All the result's parts."""


@dataclass(frozen=True, slots=True)
class Meaning:
    """All that the passes and back ends know of one primitive."""

    helper: Callable[..., Value]
    """The primitive's definition. A back end may spell it another way, with the same result."""
    charge: Charge = Charge.NOTHING
    folds: bool = False
    """The helper may be run on constants while compiling, where a record is still its entry."""
    fails: bool = False
    """The helper refuses some operands."""
    grows: bool = False
    """The result is a number that must be held to the limit."""


@cache
def meaning_of(primitive: P) -> Meaning:
    match primitive:
        # Numbers and truths
        case P.ADD:
            return Meaning(operator.add, folds=True)
        case P.SUBTRACT:
            return Meaning(operator.sub, folds=True)
        case P.MULTIPLY:
            return Meaning(operator.mul, folds=True, grows=True)
        case P.DIVIDE_DOWN:
            return Meaning(operator.floordiv, folds=True, fails=True)
        case P.DIVIDE_UP:
            return Meaning(helpers.divided_up, folds=True, fails=True)
        case P.MOD:
            return Meaning(operator.mod, folds=True, fails=True)
        case P.ABS:
            return Meaning(abs, folds=True)
        case P.MIN:
            return Meaning(min, folds=True)
        case P.MAX:
            return Meaning(max, folds=True)
        case P.BOUNDED:
            return Meaning(helpers.bounded, folds=True, fails=True)
        case P.NOT:
            return Meaning(operator.not_, folds=True)
        case P.EQUAL:
            return Meaning(operator.eq, Charge.COMPARISON, folds=True)
        case P.LESS:
            return Meaning(operator.lt, folds=True)
        case P.AT_MOST:
            return Meaning(operator.le, folds=True)

        # Records
        case P.IS_KIND:
            return Meaning(isinstance)
        case P.ID:
            return Meaning(operator.attrgetter("id"))
        case P.CERTAIN:
            return Meaning(helpers.certain, folds=True, fails=True)

        # Lists
        case P.LIST:
            return Meaning(helpers.list_of)
        case P.RANGE:
            return Meaning(helpers.numbers, Charge.MAKING, fails=True)
        case P.COUNT:
            return Meaning(len, folds=True)
        case P.CONTAINS:
            return Meaning(operator.contains, Charge.COMPARISON, folds=True)
        case P.ITEM:
            return Meaning(helpers.item, folds=True, fails=True)
        case P.JOIN_LISTS:
            return Meaning(operator.add, Charge.RESULT)
        case P.WITH_ITEM:
            return Meaning(helpers.with_item, Charge.SUBJECT, fails=True)
        case P.WITHOUT_ITEM:
            return Meaning(helpers.without_item, Charge.COMPARISON)
        case P.PLACE_OF:
            return Meaning(helpers.place_of, Charge.COMPARISON, fails=True)
        case P.TAKE:
            return Meaning(helpers.take, Charge.SUBJECT)
        case P.DROP:
            return Meaning(helpers.drop, Charge.SUBJECT)
        case P.REVERSED:
            return Meaning(helpers.backwards, Charge.SUBJECT)
        case P.SORTED:
            return Meaning(helpers.in_order, Charge.SUBJECT)
        case P.SORTED_BY_KEY:
            return Meaning(helpers.in_order_of_keys, Charge.SUBJECT)
        case P.DISTINCT:
            return Meaning(helpers.distinct, Charge.COMPARISON)
        case P.SUM:
            return Meaning(sum, Charge.SUBJECT, folds=True, grows=True)
        case P.LEAST:
            return Meaning(helpers.least, Charge.SUBJECT, fails=True)
        case P.GREATEST:
            return Meaning(helpers.greatest, Charge.SUBJECT, fails=True)
        case P.UNMATCHED:
            return Meaning(helpers.unmatched, Charge.OPERANDS)
        case P.BEATING:
            return Meaning(helpers.beating, Charge.OPERANDS)
        case P.PAIR_OFF:
            return Meaning(helpers.pair_off, Charge.OPERANDS)
        case P.START_GATHERING:
            return Meaning(list)
        case P.GATHERED:
            return Meaning(tuple, Charge.SUBJECT)

        # Maps
        case P.MAP:
            return Meaning(dict, Charge.SUBJECT)
        case P.LOOK_UP:
            return Meaning(helpers.look_up, fails=True)
        case P.LOOK_UP_OR:
            return Meaning(dict.get, folds=True)
        case P.WITH_KEY:
            return Meaning(helpers.with_key, Charge.RESULT)
        case P.WITHOUT_KEY:
            return Meaning(helpers.without_key, Charge.SUBJECT)
        case P.KEYS:
            return Meaning(tuple, Charge.SUBJECT)
        case P.VALUES:
            return Meaning(helpers.values_in, Charge.SUBJECT, folds=True)
        case P.TOTAL_WEIGHT:
            return Meaning(helpers.total_weight, Charge.SUBJECT, fails=True)
        case P.BY_WEIGHT:
            return Meaning(helpers.by_weight, Charge.SUBJECT)

        # Text
        case P.TEXT:
            return Meaning(helpers.text, Charge.RESULT)
        case P.PHRASE:
            return Meaning(phrases.Filled, Charge.RESULT)
        case P.PLURAL:
            return Meaning(phrases.Counted)
        case P.TEXT_OF:
            return Meaning(values.text_of, Charge.WRITING, fails=True)
        case P.ID_OF:
            return Meaning(values.id_of, Charge.WRITING, fails=True)
        case P.JOIN_TEXT:
            return Meaning(helpers.join_text, Charge.SUBJECT, fails=True)
        case P.SIGNED:
            return Meaning(helpers.signed)
        case P.CAPITALISED:
            return Meaning(phrases.Capitalised, Charge.SUBJECT)
        case P.LETTERS:
            return Meaning(helpers.letters, Charge.MAKING)
        case P.IS_TYPABLE:
            return Meaning(helpers.is_typable, Charge.SUBJECT)

        # Dice, and numbers with names
        case P.DICE:
            return Meaning(make_dice, folds=True, fails=True)
        case P.FLAT_DICE:
            return Meaning(helpers.flat_dice, folds=True)
        case P.ADD_DICE:
            return Meaning(Dice.plus, Charge.MAKING, fails=True)
        case P.SCALE_DICE:
            return Meaning(Dice.times, Charge.MAKING, fails=True)
        case P.MIX_DICE:
            return Meaning(mix_dice, Charge.MAKING, fails=True)
        case P.NAME_DICE:
            return Meaning(Dice.called, Charge.MAKING)
        case P.DICE_LEAST:
            return Meaning(figures.least, Charge.FIGURING, folds=True, fails=True, grows=True)
        case P.DICE_MOST:
            return Meaning(figures.most, Charge.FIGURING, folds=True, fails=True, grows=True)
        case P.DICE_TOTAL_IN:
            return Meaning(figures.total_in, Charge.FIGURING, fails=True)
        case P.DICE_MEAN:
            return Meaning(figures.mean, Charge.FIGURING, folds=True, fails=True, grows=True)
        case P.DICE_CONSTANT:
            return Meaning(operator.attrgetter("constant"), folds=True)
        case P.DICE_PRICE:
            return Meaning(helpers.price_of_dice, folds=True)
        case P.PARTS:
            return Meaning(helpers.parts_of)
        case _:
            assert_never(primitive)


def has_parts(type_: types.Type) -> bool:
    return isinstance(types.present(type_), types.ListOf | types.MapOf | types.Struct)


def may_stop(node: Node) -> bool:
    """Whether this one expression, apart from those inside it, can fail or use steps."""
    if not isinstance(node, ir.Op):
        return isinstance(node, ir.Charged)
    if isinstance(node, ir.Update):
        return True
    match node.primitive, node.operands:
        case P.DIVIDE_DOWN | P.DIVIDE_UP | P.MOD, [_, ir.Const(value=divisor)]:
            return not divisor
        case P.TEXT_OF | P.ID_OF, [value, _]:
            return has_parts(value.type)
    return meaning_of(node.primitive).fails


def checks_of(*unused: ir.Expression) -> ir.Block:
    """What must still be worked out of some expressions whose values nothing uses."""
    checks: list[ir.Statement] = []
    for value in unused:
        is_conditional = isinstance(value, ir.Choose) and checks_of(value.then, value.otherwise)
        if may_stop(value) or is_conditional:
            checks.append(ir.Check(value.span, value))
        else:
            checks += checks_of(*ir.children(value))
    return tuple(checks)
