"""Shorthands for making typed nodes."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

from rulekeep_dsl.source import Span
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.dice import Dice
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Local, Question, Routine, Variable
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import (
    BOOL,
    DICE,
    INT,
    NONE,
    NOTHING,
    ROLL,
    TEXT,
    TRIAL,
    UNKNOWN,
    DiceOf,
    Field,
    ListOf,
    Type,
)

Operand = t.Expression | Local | Variable | int
"""A variable stands for reading it, and a number or a truth for that constant."""


def invalid(span: Span) -> t.Const:
    """Stands for a reported mistake."""
    return t.Const(span, UNKNOWN, None)


def constant(span: Span, value: int | bool | str | None) -> t.Const:
    """A number, a truth or a text; or with None, the result of a rule that has none."""
    return t.Const(span, {bool: BOOL, int: INT, str: TEXT}.get(type(value), NOTHING), value)


def operand(span: Span, value: Operand) -> t.Expression:
    if isinstance(value, t.Typed):
        return value
    if isinstance(value, int):
        return constant(span, value)
    return get(value) if isinstance(value, Local) else variable(value, span)


def op(primitive: P, type_: Type, *operands: Operand) -> t.Op:
    """The operation, placed at the first operand that has a place."""
    span = next(each.span for each in operands if not isinstance(each, int))
    return t.Op(span, type_, primitive, tuple([operand(span, each) for each in operands]))


def get(local: Local, span: Span | None = None) -> t.Get:
    return t.Get(span or local.span, local.type, local)


def variable(which: Variable, span: Span) -> t.GetVariable:
    return t.GetVariable(span, which.type, which)


def field(record: t.Expression, which: Field) -> t.GetField:
    return t.GetField(record.span, which.type, record, which)


def struct(type_: Type, span: Span, *parts: t.Expression) -> t.Op:
    return t.Op(span, type_, P.LIST, parts)


def known(values: Sequence[t.Expression]) -> list[t.Value] | None:
    """What they are, if all are constants."""
    found = [value.value for value in values if isinstance(value, t.Const)]
    return found if len(found) == len(values) else None


def literal(type_: Type, span: Span, parts: Sequence[t.Expression]) -> t.Expression:
    """A list or a tuple, which is a constant if all of its parts are."""
    values = known(parts)
    return struct(type_, span, *parts) if values is None else t.Const(span, type_, tuple(values))


def appended(items: t.Expression, item: t.Expression) -> t.Op:
    return op(P.JOIN_LISTS, items.type, items, op(P.LIST, ListOf(item.type), item))


def negated(condition: t.Expression) -> t.Expression:
    if isinstance(condition, t.Op) and condition.primitive is P.NOT:
        return condition.operands[0]
    if isinstance(condition, t.Const) and condition.type is BOOL:
        return constant(condition.span, not condition.value)
    return op(P.NOT, BOOL, condition)


def both(left: t.Expression, right: t.Expression) -> t.Choose:
    return t.Choose(left.span, BOOL, left, right, constant(left.span, False))


def one_of(left: t.Expression, right: t.Expression) -> t.Choose:
    return t.Choose(left.span, BOOL, left, constant(left.span, True), right)


def equal(left: Operand, right: Operand) -> t.Op:
    return op(P.EQUAL, BOOL, left, right)


def less(left: Operand, right: Operand) -> t.Op:
    return op(P.LESS, BOOL, left, right)


def is_none(value: t.Expression) -> t.Op:
    return equal(value, t.Const(value.span, NONE, None))


def count(items: Operand) -> t.Op:
    return op(P.COUNT, INT, items)


def text(span: Span, *pieces: str | t.Expression) -> t.Expression:
    if all(isinstance(piece, str) for piece in pieces):
        return constant(span, "".join(map(str, pieces)))
    operands = [
        constant(span, piece) if isinstance(piece, str) else text_of(piece) for piece in pieces
    ]
    return operands[0] if len(operands) == 1 else t.Op(span, TEXT, P.TEXT, tuple(operands))


def text_of(value: t.Expression) -> t.Expression:
    return value if value.type is TEXT else op(P.TEXT_OF, TEXT, value)


def tell(request: Request, span: Span, *arguments: t.Expression) -> t.Evaluate:
    return t.Evaluate(span, t.HostCall(span, NOTHING, request, arguments))


def aside(request: Request, span: Span, *arguments: t.Expression) -> t.Aside:
    return t.Aside(span, (tell(request, span, *arguments),))


def do(body: t.Block | list[t.Statement], result: t.Expression) -> t.Expression:
    return t.Do(result.span, result.type, tuple(body), result) if body else result


def held(value: t.Expression, body: list[t.Statement], *later: t.Expression) -> t.Expression:
    """An expression that can be read many times, for a value that is worked out once in `body`.

    Even a variable is copied, if it is changed by a `draw` in what runs `later`.
    """
    is_steady = isinstance(value, t.Get) and not t.is_drawn_from(value.local, *later)
    if is_steady or isinstance(value, t.Const):
        return value
    local = Local("", value.type, value.span)
    body.append(t.Set(value.span, local, value))
    return get(local)


def all_held(values: Collection[t.Expression], body: list[t.Statement]) -> list[t.Expression]:
    return [held(value, body, *values) for value in values]


def gathered(
    gathering: Local, body: t.Block, finish: P = P.GATHERED, type_: Type | None = None
) -> t.Expression:
    """The list that the body gathers, or what `finish` makes of it."""
    span, type_ = gathering.span, type_ or gathering.type
    start = t.Set(span, gathering, t.Op(span, gathering.type, P.START_GATHERING, ()))
    return t.Do(span, type_, (start, *body), op(finish, type_, get(gathering)))


def for_each(
    each: Local, items: t.Expression, value: t.Expression, where: t.Expression | None = None
) -> t.Expression:
    """`[value for each in items where ...]`."""
    span, found = each.span, Local("", ListOf(value.type), each.span)
    keep = t.Gather(span, found, value)
    turn = t.If(span, where, (keep,)) if where else keep
    return gathered(found, (t.For(span, each, items, (turn,)),))


def picked(items: t.Expression, item: Type, span: Span) -> t.Expression:
    return t.Op(span, item, P.ITEM, (items, t.Lot(span, INT, count(items), items)))


def shuffled(shuffle: t.Shuffle) -> t.Expression:
    """The loop of lots that a shuffle stands for."""
    span, listed = shuffle.span, shuffle.type
    item = listed.item if isinstance(listed, ListOf) else UNKNOWN
    left, drawn, card = (Local("", type_, span) for type_ in (listed, listed, item))
    draw = (
        t.Set(span, card, picked(get(left), item, span)),
        t.Set(span, left, op(P.WITHOUT_ITEM, listed, left, card)),
        t.Gather(span, drawn, get(card)),
    )
    body = t.Set(span, left, shuffle.items), t.For(span, Local("", item, span), get(left), draw)
    return gathered(drawn, body)


def flat(number: t.Expression) -> t.Expression:
    if isinstance(number, t.Const):
        return t.Const(number.span, DICE, Dice((), number.value))
    return op(P.FLAT_DICE, DICE, number)


def symbols_of(thrown: t.Expression, title: t.Expression, span: Span) -> t.Expression:
    """Rolls symbol dice, whose faces are their symbols."""
    assert isinstance(thrown.type, DiceOf)
    rolled = t.Roll(span, ROLL, thrown, (), (), None, title)
    return t.GetPart(span, ListOf(thrown.type.symbol), rolled, 2)


def roll_of(value: t.Expression) -> t.Roll:
    return t.Roll(value.span, ROLL, value, (), (), None, constant(value.span, ""))


def total(value: t.Expression) -> t.Expression:
    """A roll as its total. Anything else is left alone."""
    if value.type not in (ROLL, TRIAL):
        return value
    if isinstance(value, t.Choose):
        return replace(value, type=INT, then=total(value.then), otherwise=total(value.otherwise))
    return t.GetPart(value.span, INT, value, 0)


def between(least: t.Expression, number: t.Expression, most: t.Expression | None) -> t.Expression:
    """Whether the number is within the bounds. With no `most`, there is no upper one."""
    above = op(P.AT_MOST, BOOL, least, number)
    return both(above, op(P.AT_MOST, BOOL, number, most)) if most else above


def call_for(question: Question, routine: Routine, *more: t.Expression) -> t.Call:
    """A call that hands on the question's own parameters, and then any `more`."""
    return t.Call(question.span, routine.result, routine, (*map(get, question.parameters), *more))


def answers_to(
    question: Question, body: list[t.Statement]
) -> tuple[t.Expression, Callable[[t.Expression], t.Expression]]:
    """How many answers it allows, and the one at any place. `body` lists them, if need be."""
    if several := question.several:
        return call_for(question, several.how_many), partial(call_for, question, several.at)
    choices = held(call_for(question, question.choices), body)
    return count(choices), partial(op, P.ITEM, question.result, choices)


class Writer:
    """Makes code that no author wrote, and that is all placed at one span."""

    def __init__(self, span: Span) -> None:
        self.span = span

    def value(self, value: Operand) -> t.Expression:
        return operand(self.span, value)

    def local(self, type_: Type) -> Local:
        return Local("", type_, self.span)

    def call(self, routine: Routine, *arguments: Operand) -> t.Call:
        return t.Call(self.span, routine.result, routine, tuple(map(self.value, arguments)))

    def lot(self, among: Operand) -> t.Lot:
        return t.Lot(self.span, INT, self.value(among))

    def store(self, place: Local | Variable, value: Operand) -> t.Statement:
        if isinstance(place, Local):
            return t.Set(self.span, place, self.value(value))
        return t.SetVariable(self.span, place, self.value(value))

    def add(self, place: Local | Variable, amount: Operand = 1) -> t.Statement:
        return self.store(place, op(P.ADD, INT, place, amount))

    def when(self, condition: Operand, *body: t.Statement) -> t.If:
        return t.If(self.span, self.value(condition), body)

    def unless(self, condition: Operand, *body: t.Statement) -> t.If:
        return self.when(negated(self.value(condition)), *body)

    def loop(self, each: Local, items: Operand, *body: t.Statement) -> t.For:
        return t.For(self.span, each, self.value(items), body)

    def give(self, value: Operand) -> t.Return:
        return t.Return(self.span, self.value(value))
