"""The exact odds of a call, over all the worlds that fit what a seat has seen."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from fractions import Fraction
from heapq import heappop, heappush
from time import monotonic
from typing import NamedTuple

from rulekeep.chance.budget import Limits
from rulekeep.chance.distribution import Distribution
from rulekeep.chance.intervals import Interval
from rulekeep.exact import odds_of_call, result_key
from rulekeep.play.knowledge.fingerprints import Fingerprint
from rulekeep.play.knowledge.hidden import Allowed, Key
from rulekeep.play.knowledge.places import Place
from rulekeep.play.knowledge.tracking import Path, Possibility, Tracker
from rulekeep.play.knowledge.worlds import Replay
from rulekeep.runtime.run import Run
from rulekeep.runtime.values import Deferred
from rulekeep_dsl.typed.symbols import Policy
from rulekeep_dsl.typed.tree import Value

_MOST_LEFT_OUT = Fraction(1, 2_000)
"""With more than this unresolved when the time is up, there is no figure."""
_MOST_WAITING = 200_000
_FEW = 8
"""A way with no more decisions than this is followed however unlikely it is."""


class Wanted(NamedTuple):
    """A call and the places that it may `read`. A preview has a `place` among those of its menu."""

    call: Deferred
    policy: Policy | None
    read: set[Place]
    place: int | None = None

    def call_in(self, world: Replay) -> Deferred:
        return self.call if self.place is None else world.listing.previews[self.place]


class Weighing:
    """Worlds that differ only in what a call does not read are weighed together."""

    def __init__(self, tracker: Tracker, wanted: Sequence[Wanted], limits: Limits) -> None:
        self._tracker, self._wanted, self._limits = tracker, wanted, limits
        self._deadline = monotonic() + limits.seconds
        self._groups: list[dict[Hashable, tuple[Possibility, Fraction]]] = [{} for _ in wanted]
        self._is_hidden = [False] * len(wanted)
        self._is_whole = True
        for world in tracker.possibilities:
            if monotonic() > self._deadline:
                self._is_whole = False
                break
            tracker.visit(world)
            for at, each in enumerate(wanted):
                fingerprint = self._fingerprint(each)
                first, chance = self._groups[at].get(key := fingerprint.key, (world, Fraction(0)))
                self._groups[at][key] = first, chance + world.chance
                self._is_hidden[at] |= fingerprint.has_hidden

    def is_known(self, at: int) -> bool:
        """Whether the seat knows all that this call reads."""
        return self._is_whole and len(self._groups[at]) == 1 and not self._is_hidden[at]

    def odds(self, at: int, share: float) -> Distribution[Value] | None:
        """None if they cannot be worked out in this share of the time that is left."""
        wanted, replay, parts = self._wanted[at], self._tracker.replay, []
        deadline = monotonic() + (self._deadline - monotonic()) * share
        for world, chance in self._groups[at].values():
            if not self._is_whole or (left := deadline - monotonic()) <= 0:
                return None
            self._tracker.visit(world)
            call, limits = wanted.call_in(replay), replace(self._limits, seconds=left)
            if self._is_hidden[at] and self._fingerprint(wanted).has_hidden:
                odds = _explored(replay, call, wanted.policy, limits)
            else:
                call = replay.uncover(call, wanted.read)
                odds = odds_of_call(replay.machine, call, wanted.policy, limits)
            parts.append((chance, odds))
        found = _mixed(parts)
        return found if found.unresolved <= _MOST_LEFT_OUT else None

    def _fingerprint(self, wanted: Wanted) -> Fingerprint:
        replay = self._tracker.replay
        fingerprint = Fingerprint(replay.machine, replay.dealer, only=wanted.read)
        return fingerprint.of_state(wanted.call_in(replay).arguments)


class _Unlikely(Exception):
    pass


class _Likeliest(Path):
    """It notes the chance of each way that it passes by, and stops once its own is negligible."""

    def __init__(self, decisions: Sequence[int], least: Fraction) -> None:
        super().__init__(decisions)
        self.passed: list[tuple[float, tuple[int, ...]]] = []
        self._least = least

    def choose(self, key: Key, weights: Sequence[int], allowed: Allowed = None) -> int:
        if self.made == len(self.decisions) and self.made > _FEW and self.chance < self._least:
            raise _Unlikely
        return super().choose(key, weights, allowed)

    def fork(self, others: Sequence[int], weights: Sequence[int]) -> None:
        each = float(self.chance) / sum(weights)
        self.passed += ((-each * weights[at], (*self.decisions, at)) for at in others)


def _explored(
    replay: Replay, call: Deferred, policy: Policy | None, limits: Limits
) -> Distribution[Value]:
    """Makes the call once for each way that the cards and dice can fall, the likeliest first."""
    deadline, tolerance = monotonic() + limits.seconds, limits.tolerance
    chances: dict[Value, Fraction] = defaultdict(Fraction)
    waiting: list[tuple[float, tuple[int, ...]]] = [(-1.0, ())]
    with replay.looking_ahead(call.arguments) as begin_again:
        while waiting and monotonic() < deadline and len(waiting) < _MOST_WAITING:
            likeliest, decisions = heappop(waiting)
            if len(decisions) > _FEW and -likeliest * (len(waiting) + 1) < tolerance:
                break
            begin_again(path := _Likeliest(decisions, tolerance / 1_000))
            try:
                run = Run(replay, call.routine, call.arguments)
                result = run.finish(lambda pause: pause.ask_policy(policy, None))
                chances[result_key(replay.dealer.known(result))] += path.chance
            except _Unlikely:
                pass
            for way in path.passed:
                heappush(waiting, way)
    unresolved = 1 - sum(chances.values(), Fraction(0))
    return Distribution(dict(chances), unresolved, "time" if unresolved else None)


def _mixed(parts: Sequence[tuple[Fraction, Distribution[Value]]]) -> Distribution[Value]:
    chances: dict[Value, Fraction] = defaultdict(Fraction)
    for share, odds in parts:
        for value, chance in odds.chances.items():
            chances[value] += share * chance
    unresolved = sum((share * odds.unresolved for share, odds in parts), Fraction(0))
    reason = next((odds.reason for _, odds in parts if odds.reason), None)
    low = sum(share * odds.mean_interval.low for share, odds in parts)
    high = sum(share * odds.mean_interval.high for share, odds in parts)
    return Distribution(dict(chances), unresolved, reason, mean_bounds=Interval(low, high))
