"""The routines of a question that takes several of its options.

Equal options are copies of one thing, so an answer says how many it takes of each. Answers are
ordered by their length, and then with more of the earlier options first. They are counted and
numbered without being listed, since twenty options allow a million.
"""

from __future__ import annotations

from collections.abc import Callable

from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Local, Question, Routine
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, INT, ListOf

_COUNTS = ListOf(INT)


def bodies(question: Question, offer: Offer, offered: t.Expression) -> dict[Routine, t.Block]:
    """Those of all but `menu` and `usual`. `offered` gives the options, and sets the limits."""
    assert question.several is not None
    own = question.several
    start = (offer.store(offer.options, offered), *offer.limited())
    counted = (*start, *offer.tabled())
    places = build.op(P.RANGE, _COUNTS, 1, offer.total())
    return {
        question.allows: (*start, *offer.allowing(question.allows.parameters[-1])),
        question.choices: (*counted, offer.give(offer.each(places, offer.answer_at))),
        own.options: (*start, offer.give(offer.options)),
        own.how_many: (*counted, offer.give(offer.total())),
        own.at: (*counted, offer.give(offer.answer_at(own.at.parameters[-1]))),
        own.ordered: (*start, offer.give(offer.ordered(own.ordered.parameters[-1]))),
    }


class Offer(build.Writer):
    """A question's body leaves its allowed `options` here, with its limits `least` and `most`.

    `_groups` has the copies of each option. In `_ways`, a row for each group says in how many ways
    0, 1, 2 and so on can be taken from that group and those after it.
    """

    def __init__(self, question: Question) -> None:
        super().__init__(question.span)
        self._answer = question.result
        self.options = self.local(self._answer)
        self.least, self.most = self.local(INT), self.local(INT)
        self._groups, self._ways = self.local(ListOf(self._answer)), self.local(ListOf(_COUNTS))

    def limited(self) -> t.Block:
        return (
            self.store(self.least, build.op(P.MAX, INT, self.least, 0)),
            self.store(self.most, build.op(P.MIN, INT, self.most, build.count(self.options))),
        )

    def allowing(self, answer: Local) -> t.Block:
        item, size, refuse = self._item_of(answer), build.count(answer), self.give(False)
        offered, taken = (build.count(self._copies(item, each)) for each in (self.options, answer))
        return (
            self.when(build.less(size, self.least), refuse),
            self.when(build.less(self.most, size), refuse),
            self.loop(item, answer, self.when(build.less(offered, taken), refuse)),
            self.give(True),
        )

    def ordered(self, answer: Local) -> t.Expression:
        item, found = self._item_of(answer), self.local(self._answer)
        more = self._extend(found, self._copies(item, answer))
        body = self.store(found, self._nothing()), self.loop(item, self._distinct(), more)
        return build.do(body, build.get(found))

    def tabled(self) -> t.Block:
        copies, sizes = self.local(self._answer), build.op(P.RANGE, _COUNTS, 0, self.most)

        def ways_from_none(size: Local) -> t.Expression:
            return build.op(P.MAX, INT, _minus(1, size), 0)

        def ways_with_group(size: Local) -> t.Expression:
            up_to = build.op(P.TAKE, _COUNTS, self._row(self._ways), build.op(P.ADD, INT, size, 1))
            too_few = build.op(P.MAX, INT, _minus(size, build.count(copies)), 0)
            return build.op(P.SUM, INT, build.op(P.DROP, _COUNTS, up_to, too_few))

        def rows(ways: Callable[[Local], t.Expression]) -> t.Expression:
            return build.op(P.LIST, self._ways.type, self.each(sizes, ways))

        groups = self.each(self._distinct(), lambda item: self._copies(item, self.options))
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
            self.store(size, self.least),
            self.loop(ways, self._ways_by_size(), *stop_or_pass, self.add(size)),
            self.store(found, self._nothing()),
            self.store(rest, self._ways),
            self.loop(copies, self._groups, *from_group),
        )
        return build.do(body, build.get(found))

    def _ways_by_size(self) -> t.Expression:
        return build.op(P.DROP, _COUNTS, self._row(self._ways), self.least)

    def _distinct(self) -> t.Expression:
        return build.op(P.DISTINCT, self._answer, self.options)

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
