"""A *reader* takes a list's items one by one, and keeps just what some views can see of them."""

from __future__ import annotations

import operator
from bisect import insort
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby, pairwise
from typing import Any

from rulekeep.exact.pools.views import Verb, View, Views, are_blind, verbs_of
from rulekeep.runtime.errors import FAULTS
from rulekeep_dsl.typed.tree import Value

END = object()
"""Comes after the last item."""
FAILED = object()

State = Any
_COST_OF_ENDS, _COST_OF_ALL = 1_000, 1_000_000


@dataclass(frozen=True)
class Stream:
    """What is known of how the items will come.

    `values` are all that they can be, in the order that they will come in. `order` is 1 if that is
    the list's own order, -1 if it is the opposite, and 0 if it has nothing to do with it.
    """

    values: Sequence[Value] | None
    order: int
    length: int | None


class Reader:
    """`cost` ranks the ways of reading one list, and means no more."""

    start: State = None
    cost = 0

    def add(self, state: State, item: Value) -> State:
        raise NotImplementedError

    def before(self, state: State, item: Value) -> State:
        """Forgets what cannot matter, given that no item will come before this one."""
        return state

    def is_done(self, state: State) -> bool:
        """Whether no further item can change what it sees."""
        return False

    def mark(self, item: Value) -> Hashable:
        """The same for items that it cannot tell apart."""
        return (item,)


class Fold(Reader):
    def __init__(self, start: State, add: Callable[[State, Value], State], cost: int = 0) -> None:
        self.start, self.cost = start, cost
        self.add = add  # type: ignore[assignment, method-assign]


class _Count(Reader):
    start = 0

    def __init__(self, most: float) -> None:
        self._most = most

    def add(self, state: int, item: Value) -> int:
        return state + (state < self._most)

    def is_done(self, state: int) -> bool:
        return state >= self._most

    def mark(self, item: Value) -> Hashable:
        return None


class _Widths(Reader):
    """For items that come with all of a value together."""

    start = (), END, 0

    def add(self, state: State, item: Value) -> State:
        widths, _, width = self.before(state, item)
        return widths, item, width + 1

    def before(self, state: State, item: Value) -> State:
        widths, current, width = state
        return (_with(widths, width), END, 0) if width and item != current else state


class All(Reader):
    def __init__(self, readers: Sequence[Reader]) -> None:
        self._readers = readers
        self.start = tuple(reader.start for reader in readers)
        self.cost = sum(reader.cost for reader in readers)

    def add(self, state: State, item: Value) -> State:
        return tuple([r.add(own, item) for r, own in zip(self._readers, state, strict=True)])

    def before(self, state: State, item: Value) -> State:
        return tuple([r.before(own, item) for r, own in zip(self._readers, state, strict=True)])

    def is_done(self, state: State) -> bool:
        return all(r.is_done(own) for r, own in zip(self._readers, state, strict=True))

    def mark(self, item: Value) -> Hashable:
        return tuple(reader.mark(item) for reader in self._readers)


class _Each(Reader):
    """Once the turn for some item has failed, so will the rules, whatever the other items."""

    def __init__(self, view: View, stream: Stream) -> None:
        self._items_for, self._step = items_for(view), stream.order or 1
        given = [self._items_for(value) for value in stream.values or ()]
        self._is_safe = stream.values is not None and FAILED not in given
        lengths = {len(items) for items in given if items is not FAILED}
        is_known = stream.values is not None and lengths <= {0, 1}
        values = [item for items in given if items is not FAILED for item in items]
        length = stream.length if is_known and lengths == {1} else None
        self._inner = reader_of(
            view.rest, Stream(values if is_known else None, stream.order, length)
        )
        self.start, self.cost = self._inner.start, self._inner.cost

    def add(self, state: State, item: Value) -> State:
        if state is FAILED or (items := self._items_for(item)) is FAILED:
            return FAILED
        for each in items[:: self._step]:
            state = self._inner.add(state, each)
        return state

    def before(self, state: State, item: Value) -> State:
        items = (END,) if item is END else self._items_for(item)
        if state is FAILED or items is FAILED or not items:
            return state
        return self._inner.before(state, items[:: self._step][0])

    def is_done(self, state: State) -> bool:
        return state is FAILED or (self._is_safe and self._inner.is_done(state))

    def mark(self, item: Value) -> Hashable:
        items = self._items_for(item)
        return FAILED if items is FAILED else tuple(map(self._inner.mark, items))


class _Window(Reader):
    """Passes over so many items, hands on those up to `stop`, and passes over the rest."""

    def __init__(self, skip: int, stop: int | None, rest: Views, stream: Stream) -> None:
        self._skip, self._stop = skip, skip + 1 if stop is None else stop
        self._is_open = stop is None
        length = stream.length and max(0, min(stream.length, stop or stream.length) - skip)
        self._inner = reader_of(rest, replace(stream, length=0 if stop == 0 else length))
        self.start, self.cost = (0, self._inner.start), self._inner.cost + self._stop

    def add(self, state: State, item: Value) -> State:
        seen, inner = state
        if seen >= self._stop:
            return (seen, self._inner.add(inner, item)) if self._is_open else state
        return seen + 1, self._inner.add(inner, item) if seen >= self._skip else inner

    def before(self, state: State, item: Value) -> State:
        return state[0], self._inner.before(state[1], item)

    def is_done(self, state: State) -> bool:
        return (state[0] >= self._stop and not self._is_open) or self._inner.is_done(state[1])

    def mark(self, item: Value) -> Hashable:
        return self._inner.mark(item)


def items_for(view: View) -> Callable[[Value], Any]:
    """What an `EACH` or an `AMONG` makes of one item: some items, or `FAILED`."""
    if view.verb is Verb.AMONG:
        return lambda item: (item,) if item in view.given[0] else ()

    @cache
    def turn(item: Value) -> Any:
        try:
            return view.source(item, *view.given)
        except FAULTS:
            return FAILED

    return turn


def reader_of(views: Views, stream: Stream) -> Reader:
    readers = [_reader(view, stream) for view in views]
    return readers[0] if len(readers) == 1 else All(readers)


def _reader(view: View, stream: Stream) -> Reader:
    match view.verb:
        case Verb.EACH | Verb.AMONG:
            return _Each(view, stream)
        case Verb.REVERSED:
            return reader_of(view.rest, replace(stream, order=-stream.order))
        case Verb.JOINED:
            return reader_of(view.rest, Stream(None, 0, None))
        case Verb.SORTED:
            return _sorted(view.rest, stream)
        case Verb.TAKE | Verb.DROP:
            return _window(view, stream)
        case Verb.COUNT:
            return _Count(float("inf") if stream.length is None else 0)
        case Verb.ANY:
            return _Count(1)
        case Verb.SUM:
            return Fold(0, operator.add)
        case Verb.LEAST | Verb.GREATEST:
            best = min if view.verb is Verb.LEAST else max
            return Fold(None, lambda state, item: item if state is None else best(state, item))
        case Verb.SET:
            return Fold(frozenset(), lambda state, item: state | {item}, _COST_OF_ENDS)
        case Verb.WIDTHS if stream.values is not None and _is_grouped(stream.values):
            return _Widths()
        case Verb.WHOLE:
            return _whole(0 if stream.length == 1 else _COST_OF_ENDS)
    return _bag()


def _whole(cost: int) -> Reader:
    return Fold((), lambda state, item: (*state, item), cost)


def _bag() -> Reader:
    numbers: dict[Value, int] = {}
    return Fold(
        (), lambda state, item: _with(state, numbers.setdefault(item, len(numbers))), _COST_OF_ALL
    )


def _with(ordered: tuple[Value, ...], item: Value) -> tuple[Value, ...]:
    longer = list(ordered)
    insort(longer, item)
    return tuple(longer)


def _is_grouped(values: Sequence[Value]) -> bool:
    runs = [value for value, _ in groupby(values)]
    return len(runs) == len(set(runs))


def _window(view: View, stream: Stream) -> Reader:
    count, is_taking = max(0, view.given[0]), view.verb is Verb.TAKE
    if stream.order == 1:
        ends = (0, count) if is_taking else (count, stream.length)
    elif stream.length is not None:
        others = max(0, stream.length - count)
        ends = (others, stream.length) if is_taking else (0, others)
    else:
        return _whole(_COST_OF_ALL)
    return _Window(ends[0], ends[1], view.rest, stream)


def _sorted(views: Views, stream: Stream) -> Reader:
    if are_blind(views):
        return reader_of(views, stream)
    for order, in_turn in ((1, operator.le), (-1, operator.ge)):
        if stream.values is not None and all(in_turn(*pair) for pair in pairwise(stream.values)):
            return reader_of(views, replace(stream, order=order))
    return All([reader_of((view,), stream) if view.is_blind else _ends(view) for view in views])


def _ends(view: View) -> Reader:
    """For a sorted list whose items come in no order: the few at the end that is looked at."""
    if view.verb is Verb.TAKE:
        count = max(0, view.given[0])
        return Fold((), lambda state, item: _with(state, item)[:count], _COST_OF_ENDS)
    if view.verb is Verb.REVERSED and verbs_of(view.rest) == {Verb.TAKE}:
        count = max(1, *(inner.given[0] for inner in view.rest))
        return Fold((), lambda state, item: _with(state, item)[-count:], _COST_OF_ENDS)
    return _bag()
