"""Follows a rule through lots and narration just once, whichever rules are waiting for it.

A *stretch* is all the ways from one point in a rule to the next stop, or to that rule's end. It
depends on nothing that its callers hold, such as a card that lies face down, so their positions
all share it.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import lcm
from typing import Any, NamedTuple

from rulekeep.exact.best_play.exploring import Stack, depth_of
from rulekeep.exact.best_play.sights import UNSEEN, Audiences, Seen, Sights
from rulekeep.exact.best_play.stops import MOST_SPOTS, Spot, Stop, Stops, merged
from rulekeep.exact.emit import CALL, END
from rulekeep.exact.runner import Function, Runner, Step
from rulekeep_dsl import limits
from rulekeep_dsl.typed.tree import Value

_MOST_WAYS = 1_000
_MOST_KEPT = 1_000_000
_DEEPEST = 150

Frames = tuple[tuple[Function, tuple[Value, ...], bool], ...]
"""Rules that wait, the outermost first: `then`, `saved`, and whether the call is a level deeper."""


Way = tuple[Step, Frames, int, Audiences, Seen]
"""Where it stops, the rules that were begun on the way and still wait, and the state by then."""
Stretch = tuple[Seen, int, dict[Way, int]]
"""What is seen before the ways part, their total weight, and that of each."""
_Start = tuple[Function, tuple[Value, ...], int, Audiences]
_Callers = frozenset[tuple[Stack, int]]


class _Arrival(NamedTuple):
    """Where one way leads, for one set of callers: with the stops' total weight, and their size."""

    stops: Stops
    total: int
    spots: int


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
        self._known: dict[_Start, Stretch] = {}
        self._partings: dict[tuple[Step, int, Audiences], tuple[int, dict[Way, int]] | None] = {}
        self._arrivals: dict[_Callers, dict[tuple[Any, ...], _Arrival]] = {}
        self._kept = 0

    def after(self, spots: Iterable[tuple[Spot, int]], value: Value) -> Stops:
        """If the step of each spot gives this value."""
        if self._kept > _MOST_KEPT:
            self._known, self._partings, self._arrivals, self._kept = {}, {}, {}, 0
        starts: dict[_Start, dict[Stack, int]] = defaultdict(dict)
        for ((step, stack, state), audiences), weight in spots:
            stacks = starts[step[1], (value, *step[3]), state, audiences]
            stacks[stack] = stacks.get(stack, 0) + weight
        return self._onward(starts, 0)

    def _onward(self, starts: Mapping[_Start, Mapping[Stack, int]], depth: int) -> Stops:
        """From each start, with each stack that may wait for it."""
        parts, size = [], 0
        for start, stacks in starts.items():
            first, total, ways = self._stretch(*start, depth)
            callers, share = frozenset(stacks.items()), sum(stacks.values())
            arrivals = self._arrivals.setdefault(callers, {})
            for way, weight in ways.items():
                if (arrival := arrivals.get(key := way[:4])) is None:
                    arrival = arrivals[key] = self._arrival(way, callers, depth + 1)
                parts.append((first.then(way[4]), share * weight, total * arrival.total, arrival))
                if (size := size + arrival.spots) > MOST_SPOTS:
                    raise NoStretch
        scale = lcm(*{total for _, _, total, _ in parts})
        return merged(
            (before.then(seen), share * weight * (scale // total), stop)
            for before, share, total, arrival in parts
            for seen, weight, stop in arrival.stops
        )

    def _arrival(self, way: Way, callers: _Callers, depth: int) -> _Arrival:
        """A way that ends its rule goes on in those that wait."""
        step, frames, state, audiences, _ = way
        waiting = sum(weight for stack, weight in callers if stack)
        if step[0] != END or not waiting:
            spots = {((step, _stacked(frames, at), state), audiences): n for at, n in callers}
            stops = [(UNSEEN, 1, Stop(spots))]
        elif waiting < sum(weight for _, weight in callers):
            raise NoStretch
        else:
            starts: dict[_Start, Counter[Stack]] = defaultdict(Counter)
            for (then, saved, rest, _), weight in callers:
                starts[then, (step[2], *saved), state, audiences][rest] += weight
            stops = self._onward(starts, depth)
        size = sum(len(stop.weights) for _, _, stop in stops)
        self._kept += size
        return _Arrival(stops, sum(weight for _, weight, _ in stops), size)

    def _stretch(
        self,
        function: Function,
        arguments: tuple[Value, ...],
        state: int,
        audiences: Audiences,
        depth: int,
        *,
        is_call: bool = False,
    ) -> Stretch:
        if found := self._known.get(key := (function, arguments, state, audiences)):
            return found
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
        found = self._known[key] = seen, *self._parting(step, world.state, audiences, depth)
        self._kept += 1
        return found

    def _parting(
        self, step: Step, state: int, audiences: Audiences, depth: int
    ) -> tuple[int, dict[Way, int]]:
        """One that is still being followed is known as None, and stays so if that fails."""
        if found := self._partings.get(key := (step, state, audiences)):
            return found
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
        return found

    def _through_call(
        self, call: Step, state: int, audiences: Audiences, depth: int
    ) -> list[tuple[int, Stretch]]:
        _, then, operand, saved = call
        callee, arguments = operand[0], operand[1:]
        frame = then, saved, callee in self._runner.nesting
        first, _, ways = self._stretch(callee, arguments, state, audiences, depth, is_call=True)
        parts = []
        for (step, frames, left, who, seen), weight in ways.items():
            if step[0] == END:
                later, total, onward = self._stretch(then, (step[2], *saved), left, who, depth)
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
            (weight, self._stretch(lot[1], (value, *lot[3]), state, audiences, depth))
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
