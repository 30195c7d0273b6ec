"""Draws worlds that fit what a seat has seen, where there are too many to follow them all.

A *walk* starts from a random world and mends it until it fits. It then moves among the worlds that
fit by Metropolis's rule, which visits each as often as it is likely. Walks share nothing, so the
differences between them measure their error.
"""

from __future__ import annotations

from collections.abc import Container, Iterator
from math import prod
from random import Random

from rulekeep.play.knowledge.hidden import Key
from rulekeep.play.knowledge.luck import Card, Luck, Sort
from rulekeep.play.knowledge.mending import Tried, mended
from rulekeep.play.knowledge.sights import Differs
from rulekeep.play.knowledge.worlds import CaughtUp, Replay, Start, World
from rulekeep.runtime.errors import RuleError

_MOST_MENDS_IN_A_ROW = 2_500
_MOST_MENDING = 1_000_000
"""The work between one step forward and the next."""
_PATIENCE = 150
"""After so many mends with no gain, the next is kept however it turns out."""
_FOLLOW_UPS = 6
_WARM_UP = 8
_MOVES = ((1, 0),) * 3 + ((0.5, 0), (0.3, 0), (0.15, 0), (0.15, 0), (0.05, 0.05), (0, 0.15), (1, 1))
"""The shares of the loose draws, and of the firm ones, that a move draws again."""


class Walk:
    """Its mending depends only on the sights, and not on when it is asked to go on.

    A sight of its game takes `cost` times as long as one of a small game.
    """

    def __init__(self, replay: Replay, start: Start, number: int, cost: int) -> None:
        self._replay, self._start, self._cost = replay, start, cost
        self._random = Random(number)
        self._luck = Luck(number)
        self._furthest, self._mends, self._work = -1, 0, 0

    def visit(self, luck: Luck | None = None) -> Tried:
        """Puts the replay in that world, or else in the one that was mended."""
        replay, luck = self._replay, luck or self._luck.copy()
        begun = replay.work
        try:
            replay.begin(self._start, luck, len(replay.sights))
        except (CaughtUp, RuleError):
            return Tried(luck, None, replay.work - begun, replay.seen)
        except Differs as differs:
            return Tried(luck, None, replay.work - begun, replay.seen, differs.shown, differs.seen)
        return Tried(luck, replay.world, replay.work - begun, replay.seen)

    def mend(self) -> bool:
        """Finds a world that fits, and says whether it has."""
        if self._has_given_up:
            return False
        best = self.visit()
        while not (best.world or self._has_given_up):
            if best.reached > self._furthest:
                self._furthest, self._mends, self._work = best.reached, 0, 0
            tried = self._mend(best)
            for _ in range(_FOLLOW_UPS):  # One change often spoils something earlier.
                if tried.fit >= best.fit or not tried.seen:
                    break
                tried = self._mend(tried)
            if tried.fit >= best.fit or self._mends % _PATIENCE < _FOLLOW_UPS < self._mends // 10:
                best = tried
        return best.world is not None

    def _mend(self, tried: Tried) -> Tried:
        self._mends += 1
        self._work += tried.work
        luck = mended(tried, self._random)
        self._luck = luck.copy()
        return self.visit(luck)

    @property
    def _has_given_up(self) -> bool:
        return self._mends > _MOST_MENDS_IN_A_ROW or self._work > _MOST_MENDING // self._cost**2

    def worlds(self, count: int, random: Random, common: Container[Sort]) -> Iterator[World]:
        """So many in a row, once it has been mended. A move that is refused repeats the last.

        A card can be known only if it is `common` to the worlds of all the walks.
        """
        now = self.visit()
        firm = self._firm(now.luck, random, common)
        for number in range(-_WARM_UP, count):
            luck = self._moved(now.luck, firm, random)
            kept, tried = set(luck.answers), self.visit(luck)
            kept &= luck.answered.keys()
            if tried.world and random.random() * _weight(now.luck, kept) < _weight(luck, kept):
                now = tried
            if number >= 0 and now.world:
                yield now.world

    def _firm(self, luck: Luck, random: Random, common: Container[Sort]) -> set[Card | Key]:
        """The cards, draws and answers that seem known. This only says which moves to try most."""
        firm: set[Card | Key] = set()
        for key in (*luck.used, *luck.answered):
            changed = luck.copy(random.getrandbits(48))
            if changed.answers.pop(key, None) is None:
                changed.numbers[key] = (luck.numbers[key] + random.uniform(0.3, 0.7)) % 1
            if not self.visit(changed).world or key in luck.answers:
                firm.add(key)
        dealt = set(luck.dealt)
        for key, place in (card for card in luck.dealt if luck.sort_of(card) in common):
            deck = luck.decks[key]
            same = deck.places[deck.sort_at[place]]
            others = [at for at in range(deck.size) if at not in same and (key, at) not in firm]
            others = [at for at in others if (key, at) not in dealt] or others
            for other in random.sample(others, min(2, len(others))):
                (changed := luck.copy()).swap(key, place, other)
                if self.visit(changed).world:
                    break
            else:
                firm.add((key, place))
        return firm

    def _moved(self, old: Luck, firm: set[Card | Key], random: Random) -> Luck:
        """Each move is as likely as the one that undoes it, but for the answers that it drops."""
        luck = old.copy(random.getrandbits(48))
        share_of_loose, share_of_firm = random.choice(_MOVES)

        def moves(thing: Card | Key) -> bool:
            return random.random() < (share_of_firm if thing in firm else share_of_loose)

        luck.answers = {key: old.answers[key] for key in old.answered if not moves(key)}
        for key in filter(moves, old.numbers):
            luck.numbers[key] = random.random()
        for key, order in old.orders.items():
            luck.shuffle(key, [at for at in range(len(order)) if moves((key, at))], random)
        return luck


def _weight(luck: Luck, kept: set[Key]) -> float:
    """An answer that is drawn afresh is as likely as it should be, so only the kept ones count."""
    return luck.likelihood * prod(luck.answered[key] for key in sorted(kept))
