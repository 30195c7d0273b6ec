"""Follows a rule through lots and narration just once, whichever rules are waiting for it.

A *stretch* is all the ways from one point in a rule to the next stop, or to that rule's end. It
depends on nothing that its callers hold, such as a card that lies face down, so their positions
all share it.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import lcm

from rulekeep.exact.best_play.exploring import Position, Stack, depth_of
from rulekeep.exact.best_play.sights import UNSEEN, Audiences, Seen, Sights
from rulekeep.exact.emit import CALL, END
from rulekeep.exact.runner import Function, Runner, Step
from rulekeep_dsl import limits
from rulekeep_dsl.typed.tree import Value

MOST_STOPS = 20_000
_MOST_WAYS = 1_000
_MOST_KEPT = 1_000_000
_DEEPEST = 150

Spot = tuple[Position, Audiences]
Frames = tuple[tuple[Function, tuple[Value, ...], bool], ...]
"""Rules that wait, the outermost first: `then`, `saved`, and whether the call is a level deeper."""


Way = tuple[Step, Frames, int, Audiences, Seen]
"""Where it stops, the rules that were begun on the way and still wait, and the state by then."""
Stretch = tuple[Seen, int, dict[Way, int]]
"""What is seen before the ways part, their total weight, and that of each."""
Stops = list[tuple[Spot, Seen, int]]
"""Each next stop, with what is seen on the way there and its weight. One may come many times."""
_Start = tuple[Function, tuple[Value, ...], int, Audiences]
_Callers = frozenset[tuple[Stack, int]]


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
        self._returns: dict[tuple[Step, int, Audiences, _Callers], tuple[int, Stops]] = {}
        self._kept = 0

    def after(self, spots: Iterable[tuple[Spot, int]], value: Value) -> Stops:
        """If the step of each spot gives this value."""
        if self._kept > _MOST_KEPT:
            self._known, self._partings, self._returns, self._kept = {}, {}, {}, 0
        starts: dict[_Start, Counter[Stack]] = defaultdict(Counter)
        for ((step, stack, state), audiences), weight in spots:
            starts[step[1], (value, *step[3]), state, audiences][stack] += weight
        return self._onward(starts, 0)[1]

    def _onward(self, starts: dict[_Start, Counter[Stack]], depth: int) -> tuple[int, Stops]:
        """From each start, with each stack that may wait for it. Weights are so many times more."""
        parts, size = [], 0
        for start, stacks in starts.items():
            first, total, ways = self._stretch(*start, depth)
            callers = frozenset(stacks.items())
            for (step, frames, state, who, seen), weight in ways.items():
                if step[0] == END:
                    scale, stops = self._returning(step, state, who, callers, depth + 1)
                else:
                    tops = [(_stacked(frames, stack), share) for stack, share in callers]
                    scale, stops = 1, [(((step, top, state), who), UNSEEN, n) for top, n in tops]
                parts.append((first.then(seen), weight, total * scale, stops))
                if (size := size + len(stops)) > MOST_STOPS:
                    raise NoStretch
        scale = lcm(*{total for _, _, total, _ in parts})
        found: Stops = []
        for before, weight, total, stops in parts:
            factor = weight * (scale // total)
            sights = {seen: before.then(seen) for seen in {seen for _, seen, _ in stops}}
            found += [(spot, sights[seen], share * factor) for spot, seen, share in stops]
        return scale, found

    def _returning(
        self, end: Step, state: int, audiences: Audiences, callers: _Callers, depth: int
    ) -> tuple[int, Stops]:
        if found := self._returns.get(key := (end, state, audiences, callers)):
            return found
        starts: dict[_Start, Counter[Stack]] = defaultdict(Counter)
        last = 0
        for stack, weight in callers:
            if stack:
                starts[stack[0], (end[2], *stack[1]), state, audiences][stack[2]] += weight
            else:
                last += weight
        scale, stops = self._onward(starts, depth)
        merged = {(((end, (), state), audiences), UNSEEN): last * scale} if last else {}
        for spot, seen, weight in stops:
            merged[spot, seen] = merged.get((spot, seen), 0) + weight
        found = self._returns[key] = scale, [(*stop, weight) for stop, weight in merged.items()]
        self._kept += len(merged) + len(callers)
        return found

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
