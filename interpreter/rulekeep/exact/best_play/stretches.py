"""Follows a rule through lots and narration just once, whichever rules are waiting for it.

A *stretch* is all the ways from one point in a rule to the next stop, or to that rule's end. It
depends on nothing that its callers hold, such as a card that lies face down, so their positions
all share it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from math import lcm
from typing import Any, NamedTuple

from rulekeep.exact.best_play.exploring import Stack, depth_of
from rulekeep.exact.best_play.sights import UNSEEN, Audiences, Seen, Sights
from rulekeep.exact.best_play.stops import (
    MOST_POSITIONS,
    Callers,
    Merger,
    Spot,
    Stop,
    Stops,
    in_lowest_terms,
)
from rulekeep.exact.emit import CALL, END
from rulekeep.exact.runner import Function, Runner, Step
from rulekeep_dsl import limits
from rulekeep_dsl.typed.tree import Value

_MOST_WAYS = 1_000
_MOST_KEPT = 1_000_000
_DEEPEST = 150
_CALLS_TOGETHER = 2
"""So many calls in a row are made as a set. With no limit, the sets could multiply at each lot."""

Frames = tuple[tuple[Function, tuple[Value, ...], bool], ...]
"""Rules that wait, the outermost first: `then`, `saved`, and whether the call is a level deeper."""


Way = tuple[Step, Frames, int, Audiences, Seen]
"""Where it stops, the rules that were begun on the way and still wait, and the state by then."""
Stretch = tuple[Seen, int, dict[Way, int]]
"""What is seen before the ways part, their total weight, and that of each."""
_Start = tuple[Seen, Step, int, Audiences]
"""What is seen on the way to a step that is not narration, that step, and the state by then."""


class _Arrival(NamedTuple):
    """Where one way leads, for one set of callers: with the stops' total weight, and their size."""

    stops: Stops
    total: int
    positions: int


class NoStretch(Exception):
    """The ways go round in a loop, or are too many or too long; or they make a record."""


class Stretches:
    """`outcomes` gives the values of a step of chance, and their weights."""

    def __init__(
        self,
        runner: Runner,
        sights: Sights,
        outcomes: Callable[[Step], tuple[Sequence[Value], Sequence[int]]],
    ) -> None:
        self._runner, self._sights, self._outcomes = runner, sights, outcomes
        self._forget()

    def _forget(self) -> None:
        self._start, self._merger = cache(self._run), Merger()
        self._partings: dict[tuple[Step, int, Audiences], tuple[int, dict[Way, int]] | None] = {}
        self._arrivals: dict[Callers, dict[tuple[Any, ...], _Arrival]] = {}
        self._kept = 0

    def after(self, spots: Iterable[tuple[Spot, int]], value: Value) -> Stops:
        """If the step of each spot gives this value."""
        if self._kept + self._start.cache_info().currsize > _MOST_KEPT:
            self._forget()
        starts = [
            (self._start(step[1], (value, *step[3]), state, audiences), callers, share)
            for (step, callers, state, audiences), share in spots
        ]
        return self._onward(starts, 0)

    def _onward(self, starts: Iterable[tuple[_Start, Callers, int]], depth: int) -> Stops:
        """From each start, with those that may wait for it and its share of the weight."""
        parts, size = [], 0
        for start, callers, share in starts:
            first, total, ways = self._stretch(start, depth)
            arrivals = self._arrivals.setdefault(callers, {})
            for way, weight in ways.items():
                if (arrival := arrivals.get(key := way[:4])) is None:
                    arrival = arrivals[key] = self._arrival(way, callers, depth + 1)
                parts.append((first.then(way[4]), share * weight, total * arrival.total, arrival))
                if (size := size + arrival.positions) > MOST_POSITIONS:
                    raise NoStretch
        scale = lcm(*{total for _, _, total, _ in parts})
        return self._merger.merged(
            (before.then(seen), share * weight * (scale // total), stop)
            for before, share, total, arrival in parts
            for seen, weight, stop in arrival.stops
        )

    def _arrival(self, way: Way, callers: Callers, depth: int) -> _Arrival:
        """A way that ends its rule goes on in those that wait."""
        step, frames, state, audiences, _ = way
        if step[0] == END and all(stack for stack, _ in callers):
            stops = self._onward(self._returning(step[2], callers, state, audiences, depth), depth)
        else:
            if frames:
                callers = frozenset([(_stacked(frames, at), weight) for at, weight in callers])
            stops = [(UNSEEN, 1, Stop({(step, callers, state, audiences): 1}))]
        size = sum([len(spot[1]) for _, _, stop in stops for spot in stop.weights])
        self._kept += size
        return _Arrival(stops, sum(weight for _, weight, _ in stops), size)

    def _returning(
        self, result: Value, callers: Callers, state: int, audiences: Audiences, depth: int
    ) -> list[tuple[_Start, Callers, int]]:
        """Callers that go on to make the same call have one start: that call, with no `then`."""
        starts: dict[tuple[_Start, Function], dict[Stack, int]] = defaultdict(dict)
        for (then, saved, stack, _), weight in callers:
            seen, step, left, who = self._run(then, (result, *saved), state, audiences)
            what, then, operand, saved = step
            if what == CALL and depth <= _CALLS_TOGETHER:
                stack = then, saved, stack, depth_of(stack) + (operand[0] in self._runner.nesting)
                step = CALL, None, operand, ()
            stacks = starts[(seen, step, left, who), then]
            stacks[stack] = stacks.get(stack, 0) + weight
        return [
            (start, in_lowest_terms(stacks), sum(stacks.values()))
            for (start, _), stacks in starts.items()
        ]

    def _run(
        self,
        function: Function,
        arguments: tuple[Value, ...],
        state: int,
        audiences: Audiences,
        *,
        is_call: bool = False,
    ) -> _Start:
        runner, world, seen = self._runner, self._runner.world, UNSEEN
        world.state = state
        if is_call:
            step = runner.begin(function, arguments)
        else:
            step = runner.advance(function, arguments, limits.STEPS, 0)
        while self._sights.is_narration(step):
            audiences, seen = self._sights.after(step, audiences, seen)
            step = runner.advance(step[1], (None, *step[3]), limits.STEPS, 0)
        if world.has_made_since(0):  # Which record it is depends on those that callers hold.
            raise NoStretch
        return seen, step, world.state, audiences

    def _stretch(self, start: _Start, depth: int) -> Stretch:
        """One that is still being followed is known as None, and stays so if that fails."""
        seen, step, state, audiences = start
        if found := self._partings.get(key := (step, state, audiences)):
            return seen, *found
        if key in self._partings or depth > _DEEPEST:
            raise NoStretch
        self._partings[key] = None
        if step[0] == CALL:
            found = _mixed(self._through_call(step, state, audiences, depth + 1))
        elif self._sights.is_hidden(step, audiences):
            found = _mixed(self._through_lot(step, state, audiences, depth + 1))
        else:
            found = 1, {(step, (), state, audiences, UNSEEN): 1}
        self._partings[key] = found
        self._kept += len(found[1])
        return seen, *found

    def _through_call(
        self, call: Step, state: int, audiences: Audiences, depth: int
    ) -> list[tuple[int, Stretch]]:
        _, then, operand, saved = call
        callee, arguments = operand[0], operand[1:]
        start = self._start(callee, arguments, state, audiences, is_call=True)
        first, total, ways = self._stretch(start, depth)
        if not then:
            return [(1, (first, total, ways))]
        frame = then, saved, callee in self._runner.nesting
        parts = []
        for (step, frames, left, who, seen), weight in ways.items():
            if step[0] == END:
                start = self._run(then, (step[2], *saved), left, who)
                later, total, onward = self._stretch(start, depth)
            else:
                later, total, onward = UNSEEN, 1, {(step, (frame, *frames), left, who, UNSEEN): 1}
            parts.append((weight, (first.then(seen).then(later), total, onward)))
        return parts

    def _through_lot(
        self, lot: Step, state: int, audiences: Audiences, depth: int
    ) -> list[tuple[int, Stretch]]:
        values, weights = self._outcomes(lot)
        if len(weights) > len(values) or len(values) > _MOST_WAYS:
            raise NoStretch
        return [
            (weight, self._stretch(self._run(lot[1], (value, *lot[3]), state, audiences), depth))
            for value, weight in zip(values, weights, strict=True)
        ]


def _mixed(parts: Sequence[tuple[int, Stretch]]) -> tuple[int, dict[Way, int]]:
    scale = lcm(*[total for _, (_, total, _) in parts])
    mixed: dict[Way, int] = {}
    for share, (before, total, ways) in parts:
        factor = share * (scale // total)
        for way, weight in ways.items():
            key = way if before is UNSEEN else (*way[:4], before.then(way[4]))
            mixed[key] = mixed.get(key, 0) + factor * weight
        if len(mixed) > _MOST_WAYS:
            raise NoStretch
    return sum(mixed.values()), mixed


def _stacked(frames: Frames, stack: Stack) -> Stack:
    for then, saved, is_deeper in frames:
        stack = then, saved, stack, depth_of(stack) + is_deeper
    return stack
