"""Follows every world that fits what a seat has seen, each with its exact chance."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from fractions import Fraction
from typing import NamedTuple

from rulekeep.play.knowledge.fingerprints import Fingerprint
from rulekeep.play.knowledge.hidden import Allowed, Deck, Key, Pin, Words
from rulekeep.play.knowledge.sights import Differs
from rulekeep.play.knowledge.worlds import CaughtUp, Chain, Replay, Start, TooMany, World
from rulekeep.runtime.errors import RuleError
from rulekeep_dsl.typed.symbols import Routine

_LEAST_WORK_PER_WAY = 20
"""Work is counted, and not timed, so that one game always gets the same answer."""
_REPLAYS_ALWAYS_ALLOWED = 12


class Path:
    """Makes the decisions that it is given, and then the first that is allowed of each.

    `forks` are the other ways that it could have gone: how many decisions came first, and the rest.
    """

    is_guided = True

    def __init__(self, decisions: Sequence[int] = ()) -> None:
        self.decisions = list(decisions)
        self.made = 0
        self.forks: list[tuple[int, Sequence[int]]] = []
        self._above = self._below = 1

    @property
    def chance(self) -> Fraction:
        """That of its decisions since `count_afresh`."""
        return Fraction(self._above, self._below)

    def count_afresh(self) -> None:
        self._above = self._below = 1

    def choose(self, key: Key, weights: Sequence[int], allowed: Allowed = None) -> int:
        if self.made == len(self.decisions):
            choices = allowed() if allowed else [at for at, weight in enumerate(weights) if weight]
            if not choices:
                raise Differs
            if len(choices) > 1:
                self.fork(choices[1:], weights)
            self.decisions.append(choices[0])
        choice = self.decisions[self.made]
        self.made += 1
        self._above *= weights[choice]
        self._below *= sum(weights)
        return choice

    def deal(self, deck: Deck, slot: int, left: Sequence[int], allowed: Allowed) -> int:
        return self.choose(deck.key, left, allowed)

    def answer(self, key: Key, by_lot: Callable[[], Words]) -> AbstractContextManager[None]:
        return nullcontext()

    def fork(self, others: Sequence[int], weights: Sequence[int]) -> None:
        self.forks.append((self.made, others))

    def other_ways(self) -> Iterator[tuple[int, ...]]:
        """The decisions that lead into each fork, the next to try last."""
        for made, others in self.forks:
            yield from ((*self.decisions[:made], other) for other in reversed(others))


class _Wary(Path):
    """It gives up as soon as it has met too many ways with nothing seen to choose among them."""

    def __init__(self, decisions: Sequence[int], replay: Replay, most_ways: int) -> None:
        super().__init__(decisions)
        self._replay, self._most_ways = replay, most_ways
        self._seen, self._ways = -1, 1

    def fork(self, others: Sequence[int], weights: Sequence[int]) -> None:
        super().fork(others, weights)
        if self._seen != self._replay.seen:
            self._seen, self._ways = self._replay.seen, 1
        self._ways *= len(others) + 1
        if self._ways > self._most_ways:
            raise TooMany


class Possibility(NamedTuple):
    """Worlds that have come to the same thing. The decisions lead one of them from its start."""

    chance: Fraction
    start: Start
    decisions: Sequence[int]
    world: World


class Tracker:
    """`seen` counts the sights that its possibilities account for.

    `tellers` has, for each event, the rules that showed it in any world that went on to fit.
    """

    def __init__(self, replay: Replay, start: Start, most_work: int) -> None:
        self.replay = replay
        self.possibilities = [Possibility(Fraction(1), start, (), World(()))]
        self.seen = -1
        self.is_certain = False
        self.has_learnt = False
        """Whether the last sights that it took in could have been otherwise."""
        self.has_fresh_start = False
        """Whether its last step passed a checkpoint whose secrets can no longer matter."""
        self.tellers: dict[int, set[Chain]] = defaultdict(set)
        self._most_work = most_work
        self._live: Possibility | None = None
        """The one that the replay's machine is in."""

    def advance(self) -> None:
        """Takes in the sights up to the last, which is of a question. Raises `TooMany`."""
        found: dict[Hashable, Possibility] = {}
        replay, self.is_certain = self.replay, True
        before, *others = self.possibilities
        for ways, (possibility, is_only) in enumerate(self._outcomes(to_end=False), 1):
            in_use: set[Deck] = set()
            key: Hashable = None
            if replay.dealer.decks or not is_only:
                fingerprint = Fingerprint(replay.machine, replay.dealer).of_run(replay.run)
                key, self.is_certain = fingerprint.key, not fingerprint.has_hidden
                in_use = set(fingerprint.decks)
            in_use |= {step.deck for step in possibility.world.steps if isinstance(step, Pin)}
            is_new = possibility.start is not before.start and not (others or ways > 1)
            self.has_fresh_start = is_new and in_use.isdisjoint(possibility.start.decks)
            if earlier := found.get(key):
                found[key] = earlier._replace(chance=earlier.chance + possibility.chance)
            else:
                self._live = found[key] = possibility
        if not found:
            raise TooMany
        self.is_certain &= len(found) == 1
        total = sum(each.chance for each in found.values())
        self.has_learnt = total < 1
        self.possibilities = [each._replace(chance=each.chance / total) for each in found.values()]
        if self._live:
            self._live = self.possibilities[list(found.values()).index(self._live)]
        self.seen = len(replay.sights)

    def look_to_end(self) -> None:
        """Notes the tellers of what has been seen since the last question."""
        for _ in self._outcomes(to_end=True):
            pass

    def foresees(self, command: Routine, subject: str) -> bool:
        """Whether a player command shows the same in every world. False if they are too many."""
        replay, begun, shown = self.replay, self.replay.work, set[Hashable]()
        waiting = [(each, tuple[int, ...]()) for each in self.possibilities]
        while waiting and len(shown) < 2 and replay.work - begun < self._most_work:
            possibility, decisions = waiting.pop()
            self.visit(possibility)
            replay.dealer.chance = path = Path(decisions)
            shown.add(replay.dealer.known(tuple(replay.shown_by(command, subject))))
            waiting += ((possibility, way) for way in path.other_ways())
        return len(shown) == 1 and not waiting

    def visit(self, possibility: Possibility) -> None:
        """Puts the replay in that world. It may then be changed."""
        if possibility is not self._live:
            self.replay.skim(possibility.start, Path(possibility.decisions), self.seen)
        self._live = None

    def _outcomes(self, *, to_end: bool) -> Iterator[tuple[Possibility, bool]]:
        """Each way on that fits, while the replay is in it, and whether it is the only one."""
        replay, begun, replays, has_found = self.replay, self.replay.work, 0, False
        waiting = [(each, each.decisions) for each in reversed(self.possibilities)]
        while waiting:
            parent, decisions = waiting.pop()
            path = _Wary(decisions, replay, self._most_work // _LEAST_WORK_PER_WAY)
            try:
                child = self._continued(parent, path, to_end=to_end)
            finally:
                replay.on_checkpoint = replay.tellers = None
            waiting += ((parent, way) for way in path.other_ways())
            if child:
                yield child, not (has_found or waiting)
                has_found = True
            replays += 1
            foreseen = (replay.work - begun) * (replays + len(waiting)) // replays
            if foreseen > self._most_work and replays + len(waiting) > _REPLAYS_ALWAYS_ALLOWED:
                raise TooMany

    def _continued(self, parent: Possibility, path: Path, *, to_end: bool) -> Possibility | None:
        replay, start, made = self.replay, parent.start, 0
        is_live = parent is self._live and len(path.decisions) == len(parent.decisions)
        self._live = None
        tellers: list[tuple[int, Chain]] = []

        def keep(checkpoint: Start) -> None:
            nonlocal start, made
            start, made = checkpoint, path.made

        try:
            if is_live:
                replay.dealer.chance, path.made = path, len(path.decisions)
            elif self.seen >= 0:
                replay.skim(start, path, self.seen)
            path.count_afresh()
            replay.on_checkpoint, replay.tellers = keep, tellers
            if self.seen < 0:
                replay.begin(start, path)
            else:
                replay.go_on()
            if to_end or replay.seen != len(replay.sights):
                return None
        except CaughtUp:
            if not to_end:
                return None
        except (Differs, RuleError):
            return None
        for place, chain in tellers:
            self.tellers[place].add(chain)
        return Possibility(parent.chance * path.chance, start, path.decisions[made:], replay.world)
