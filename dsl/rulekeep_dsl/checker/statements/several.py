"""The routines of a question that takes several of its options.

Equal options are copies of one thing, so an answer says how many it takes of each. Answers are
ordered by their length, and then with more of the earlier options first. They are counted and
numbered without being listed, since twenty options allow a million.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from rulekeep_dsl.source import Span
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Local, Question, Routine
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, INT, ListOf, Type

Operand = Local | t.Expression | int
_COUNTS = ListOf(INT)


@dataclass(frozen=True)
class Offer:
    """The variables in which a question's body leaves its allowed options, and its two limits."""

    options: Local
    least: Local
    most: Local

    @classmethod
    def of(cls, question: Question) -> Offer:
        return cls(*(Local("", type_, question.span) for type_ in (question.result, INT, INT)))


def bodies(question: Question, offer: Offer, offering: t.Block) -> dict[Routine, t.Block]:
    """Those of all but `menu` and `usual`. `offering` is the code that fills the offer."""
    assert question.several is not None
    code = _Code(question.span, offer)
    own = question.several
    start = (*offering, *code.limited())
    counted = (*start, *code.tabled())
    places = code.op(P.RANGE, _COUNTS, 1, code.total())
    return {
        question.allows: (*start, *code.allowing(question.allows.parameters[-1])),
        question.choices: (*counted, code.giving(code.each(places, code.answer_at))),
        own.options: (*start, code.giving(build.get(offer.options))),
        own.how_many: (*counted, code.giving(code.total())),
        own.at: (*counted, code.giving(code.answer_at(own.at.parameters[-1]))),
        own.ordered: (*start, code.giving(code.ordered(own.ordered.parameters[-1]))),
    }


class _Code:
    """`_groups` has the copies of each option. In `_ways`, a row for each group says in how many
    ways 0, 1, 2 and so on can be taken from that group and those after it.
    """

    def __init__(self, span: Span, offer: Offer) -> None:
        self._span = span
        self._options, self._least, self._most = offer.options, offer.least, offer.most
        self._answer = offer.options.type
        self._groups, self._ways = self._local(ListOf(self._answer)), self._local(ListOf(_COUNTS))

    def limited(self) -> t.Block:
        return (
            self._set(self._least, self.op(P.MAX, INT, self._least, 0)),
            self._set(self._most, self.op(P.MIN, INT, self._most, self._count(self._options))),
        )

    def allowing(self, answer: Local) -> t.Block:
        def is_beyond_offer(item: Local) -> t.Expression:
            offered, taken = (self._copies(item, among) for among in (self._options, answer))
            return self.op(P.LESS, BOOL, self._count(offered), self._count(taken))

        size = self._count(answer)
        refuse = (self.giving(build.constant(self._span, False)),)
        item = self._item_of(answer)
        return (
            t.If(self._span, self.op(P.LESS, BOOL, size, self._least), refuse),
            t.If(self._span, self.op(P.LESS, BOOL, self._most, size), refuse),
            self._for(item, answer, t.If(self._span, is_beyond_offer(item), refuse)),
            self.giving(build.constant(self._span, True)),
        )

    def ordered(self, answer: Local) -> t.Expression:
        item, found = self._item_of(answer), self._local(self._answer)
        more = self._extend(found, self._copies(item, answer))
        body = self._set(found, self._nothing()), self._for(item, self._distinct(), more)
        return build.do(body, build.get(found))

    def tabled(self) -> t.Block:
        copies, sizes = self._local(self._answer), self.op(P.RANGE, _COUNTS, 0, self._most)

        def ways_from_none(size: Local) -> t.Expression:
            return self.op(P.MAX, INT, self._minus(1, size), 0)

        def ways_with_group(size: Local) -> t.Expression:
            up_to = self.op(P.TAKE, _COUNTS, self._row(self._ways), self.op(P.ADD, INT, size, 1))
            too_few = self.op(P.MAX, INT, self._minus(size, self._count(copies)), 0)
            return self.op(P.SUM, INT, self.op(P.DROP, _COUNTS, up_to, too_few))

        def rows(ways: Callable[[Local], t.Expression]) -> t.Expression:
            return self.op(P.LIST, self._ways.type, self.each(sizes, ways))

        groups = self.each(self._distinct(), lambda item: self._copies(item, self._options))
        grown = self.op(P.JOIN_LISTS, self._ways.type, rows(ways_with_group), self._ways)
        backwards = self.op(P.REVERSED, self._groups.type, self._groups)
        return (
            self._set(self._groups, groups),
            self._set(self._ways, rows(ways_from_none)),
            self._for(copies, backwards, self._set(self._ways, grown)),
        )

    def total(self) -> t.Expression:
        return self.op(P.SUM, INT, self._ways_by_size())

    def answer_at(self, wanted: Local) -> t.Expression:
        place, size, taken, ways = (self._local(INT) for _ in range(4))
        copies, found = self._local(self._answer), self._local(self._answer)
        rest = self._local(self._ways.type)
        stop_or_pass = (
            t.If(self._span, self.op(P.AT_MOST, BOOL, place, ways), (t.Break(self._span),)),
            self._set(place, self._minus(place, ways)),
        )
        left = self.op(P.ADD, INT, self._minus(size, taken), 1)
        one_fewer = (
            self._set(ways, self.op(P.ITEM, INT, self._row(rest), left)),
            *stop_or_pass,
            self._set(taken, self._minus(taken, 1)),
        )
        from_group = (
            self._set(rest, self.op(P.DROP, rest.type, rest, 1)),
            self._set(taken, self.op(P.MIN, INT, self._count(copies), size)),
            t.Loop(self._span, one_fewer),
            self._extend(found, self.op(P.TAKE, self._answer, copies, taken)),
            self._set(size, self._minus(size, taken)),
        )
        one_longer = self._set(size, self.op(P.ADD, INT, size, 1))
        body = (
            self._set(place, wanted),
            self._set(size, self._least),
            self._for(ways, self._ways_by_size(), *stop_or_pass, one_longer),
            self._set(found, self._nothing()),
            self._set(rest, self._ways),
            self._for(copies, self._groups, *from_group),
        )
        return build.do(body, build.get(found))

    def _ways_by_size(self) -> t.Expression:
        return self.op(P.DROP, _COUNTS, self._row(self._ways), self._least)

    def _distinct(self) -> t.Expression:
        return self.op(P.DISTINCT, self._answer, self._options)

    def _copies(self, item: Local, among: Local) -> t.Expression:
        other = self._item_of(among)
        is_copy = self.op(P.EQUAL, BOOL, other, item)
        return build.for_each(other, build.get(among), build.get(other), is_copy)

    # Shorthands

    def op(self, primitive: P, type_: Type, *operands: Operand) -> t.Expression:
        return t.Op(self._span, type_, primitive, tuple(map(self._value, operands)))

    def each(self, items: t.Expression, value: Callable[[Local], t.Expression]) -> t.Expression:
        item = self._item_of(items)
        return build.for_each(item, items, value(item))

    def giving(self, value: t.Expression) -> t.Statement:
        return t.Return(self._span, value)

    def _value(self, operand: Operand) -> t.Expression:
        if isinstance(operand, int):
            return build.constant(self._span, operand)
        return build.get(operand, self._span) if isinstance(operand, Local) else operand

    def _local(self, type_: Type) -> Local:
        return Local("", type_, self._span)

    def _item_of(self, items: Local | t.Expression) -> Local:
        assert isinstance(items.type, ListOf)
        return self._local(items.type.item)

    def _nothing(self) -> t.Expression:
        return t.Const(self._span, self._answer, ())

    def _row(self, rows: Local) -> t.Expression:
        return self.op(P.ITEM, _COUNTS, rows, 1)

    def _count(self, items: Operand) -> t.Expression:
        return self.op(P.COUNT, INT, items)

    def _minus(self, left: Operand, right: Operand) -> t.Expression:
        return self.op(P.SUBTRACT, INT, left, right)

    def _set(self, local: Local, value: Operand) -> t.Statement:
        return t.Set(self._span, local, self._value(value))

    def _extend(self, local: Local, more: t.Expression) -> t.Statement:
        return self._set(local, self.op(P.JOIN_LISTS, local.type, local, more))

    def _for(self, local: Local, items: Operand, *body: t.Statement) -> t.Statement:
        return t.For(self._span, local, self._value(items), body)
