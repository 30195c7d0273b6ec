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
from rulekeep_dsl.typed.types import BOOL, INT, ListOf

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
    places = build.op(P.RANGE, _COUNTS, 1, code.total())
    return {
        question.allows: (*start, *code.allowing(question.allows.parameters[-1])),
        question.choices: (*counted, code.give(code.each(places, code.answer_at))),
        own.options: (*start, code.give(offer.options)),
        own.how_many: (*counted, code.give(code.total())),
        own.at: (*counted, code.give(code.answer_at(own.at.parameters[-1]))),
        own.ordered: (*start, code.give(code.ordered(own.ordered.parameters[-1]))),
    }


class _Code(build.Writer):
    """`_groups` has the copies of each option. In `_ways`, a row for each group says in how many
    ways 0, 1, 2 and so on can be taken from that group and those after it.
    """

    def __init__(self, span: Span, offer: Offer) -> None:
        super().__init__(span)
        self._options, self._least, self._most = offer.options, offer.least, offer.most
        self._answer = offer.options.type
        self._groups, self._ways = self.local(ListOf(self._answer)), self.local(ListOf(_COUNTS))

    def limited(self) -> t.Block:
        return (
            self.store(self._least, build.op(P.MAX, INT, self._least, 0)),
            self.store(self._most, build.op(P.MIN, INT, self._most, build.count(self._options))),
        )

    def allowing(self, answer: Local) -> t.Block:
        item, size, refuse = self._item_of(answer), build.count(answer), self.give(False)
        offered, taken = (build.count(self._copies(item, each)) for each in (self._options, answer))
        return (
            self.when(build.less(size, self._least), refuse),
            self.when(build.less(self._most, size), refuse),
            self.loop(item, answer, self.when(build.less(offered, taken), refuse)),
            self.give(True),
        )

    def ordered(self, answer: Local) -> t.Expression:
        item, found = self._item_of(answer), self.local(self._answer)
        more = self._extend(found, self._copies(item, answer))
        body = self.store(found, self._nothing()), self.loop(item, self._distinct(), more)
        return build.do(body, build.get(found))

    def tabled(self) -> t.Block:
        copies, sizes = self.local(self._answer), build.op(P.RANGE, _COUNTS, 0, self._most)

        def ways_from_none(size: Local) -> t.Expression:
            return build.op(P.MAX, INT, _minus(1, size), 0)

        def ways_with_group(size: Local) -> t.Expression:
            up_to = build.op(P.TAKE, _COUNTS, self._row(self._ways), build.op(P.ADD, INT, size, 1))
            too_few = build.op(P.MAX, INT, _minus(size, build.count(copies)), 0)
            return build.op(P.SUM, INT, build.op(P.DROP, _COUNTS, up_to, too_few))

        def rows(ways: Callable[[Local], t.Expression]) -> t.Expression:
            return build.op(P.LIST, self._ways.type, self.each(sizes, ways))

        groups = self.each(self._distinct(), lambda item: self._copies(item, self._options))
        grown = build.op(P.JOIN_LISTS, self._ways.type, rows(ways_with_group), self._ways)
        backwards = build.op(P.REVERSED, self._groups.type, self._groups)
        return (
            self.store(self._groups, groups),
            self.store(self._ways, rows(ways_from_none)),
            self.loop(copies, backwards, self.store(self._ways, grown)),
        )

    def total(self) -> t.Expression:
        return build.op(P.SUM, INT, self._ways_by_size())

    def answer_at(self, wanted: Local) -> t.Expression:
        place, size, taken, ways = (self.local(INT) for _ in range(4))
        copies, found = self.local(self._answer), self.local(self._answer)
        rest = self.local(self._ways.type)
        stop_or_pass = (
            self.when(build.op(P.AT_MOST, BOOL, place, ways), t.Break(self.span)),
            self.store(place, _minus(place, ways)),
        )
        left = build.op(P.ADD, INT, _minus(size, taken), 1)
        one_fewer = (
            self.store(ways, build.op(P.ITEM, INT, self._row(rest), left)),
            *stop_or_pass,
            self.store(taken, _minus(taken, 1)),
        )
        from_group = (
            self.store(rest, build.op(P.DROP, rest.type, rest, 1)),
            self.store(taken, build.op(P.MIN, INT, build.count(copies), size)),
            t.Loop(self.span, one_fewer),
            self._extend(found, build.op(P.TAKE, self._answer, copies, taken)),
            self.store(size, _minus(size, taken)),
        )
        body = (
            self.store(place, wanted),
            self.store(size, self._least),
            self.loop(ways, self._ways_by_size(), *stop_or_pass, self.add(size)),
            self.store(found, self._nothing()),
            self.store(rest, self._ways),
            self.loop(copies, self._groups, *from_group),
        )
        return build.do(body, build.get(found))

    def _ways_by_size(self) -> t.Expression:
        return build.op(P.DROP, _COUNTS, self._row(self._ways), self._least)

    def _distinct(self) -> t.Expression:
        return build.op(P.DISTINCT, self._answer, self._options)

    def _copies(self, item: Local, among: Local) -> t.Expression:
        other = self._item_of(among)
        return build.for_each(other, build.get(among), build.get(other), build.equal(other, item))

    # Shorthands

    def each(self, items: t.Expression, value: Callable[[Local], t.Expression]) -> t.Expression:
        item = self._item_of(items)
        return build.for_each(item, items, value(item))

    def _item_of(self, items: Local | t.Expression) -> Local:
        assert isinstance(items.type, ListOf)
        return self.local(items.type.item)

    def _nothing(self) -> t.Expression:
        return t.Const(self.span, self._answer, ())

    def _row(self, rows: Local) -> t.Expression:
        return build.op(P.ITEM, _COUNTS, rows, 1)

    def _extend(self, local: Local, more: t.Expression) -> t.Statement:
        return self.store(local, build.op(P.JOIN_LISTS, local.type, local, more))


def _minus(left: build.Operand, right: build.Operand) -> t.Expression:
    return build.op(P.SUBTRACT, INT, left, right)
