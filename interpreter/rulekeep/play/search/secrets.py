"""Draws again whatever the player has not been shown, so that no rollout knows it.

Every roll is shown, but a lot need not be. A lot is *open* to each other face that would have shown
the player just the same, and a shuffle at each place where another card would.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from random import Random

from rulekeep.play.checkpoints.history import Checkpoint
from rulekeep.play.log import Face, Move
from rulekeep.play.replaying import Key, Replayer, World, as_played
from rulekeep.play.session import Session
from rulekeep_dsl.typed.symbols import Variable
from rulekeep_dsl.typed.tree import Value

Faces = dict[Key, int]

_LONGEST_AGO = 600
"""In moves. An older lot is forgotten, unless it ordered a deck."""
_MOST_FACES = 128
_SWAPS = _ENOUGH_IN_A_ROW = 4
_FEWEST_WORLDS, _MOST_WORLDS = 16, 128
_STRETCHES_PER_DECISION = 1_500


@dataclass
class _Lot:
    key: int
    played: int
    open: list[int]

    @property
    def is_open(self) -> bool:
        return len(self.open) > 1

    def drawn_again(self, random: Random) -> Faces:
        return {self.key: random.choice(self.open)}

    def doubts(self, random: Random) -> Iterator[tuple[int, list[Faces]]]:
        """Each open face, with the changes of which one must pass for it to stay open."""
        others = [face for face in self.open if face != self.played]
        return ((face, [{self.key: face}]) for face in others)


@dataclass
class _Shuffle:
    """A card is the place of the first that is equal to it."""

    keys: Sequence[Key]
    cards: Sequence[int]
    played: Sequence[int]
    open: list[int]

    @property
    def is_open(self) -> bool:
        return len({self.played[place] for place in self.open}) > 1

    def drawn_again(self, random: Random) -> Faces:
        return self._moving(self.open, random.sample(self.open, len(self.open)))

    def doubts(self, random: Random) -> Iterator[tuple[int, list[Faces]]]:
        """The two ends come first, as cards are mostly drawn there."""
        ends_first = [end for pair in zip(self.open, self.open[::-1], strict=True) for end in pair]
        for place in dict.fromkeys(ends_first):
            others = [other for other in self.open if self.played[other] != self.played[place]]
            partners = random.sample(others, min(_SWAPS, len(others)))
            yield place, [self._moving([place, other], [other, place]) for other in partners]

    def _moving(self, places: Sequence[int], sources: Sequence[int]) -> Faces:
        order, left, faces = list(self.played), list(self.cards), {}
        for place, source in zip(places, sources, strict=True):
            order[place] = self.played[source]
        for key, card in zip(self.keys, order, strict=False):
            faces[key] = left.index(card) + 1
            left.remove(card)
        return faces


def _shuffle(keys: Sequence[Key], items: Sequence[Value], faces: Sequence[int]) -> _Shuffle:
    cards = [items.index(item) for item in items]
    left, played = list(cards), []
    for face in faces:
        played.append(left[face - 1])
        left.remove(played[-1])
    return _Shuffle(keys, cards, played + left, list(range(len(cards))))


class Secrets:
    """It remembers what has been given away, for as long as the same game goes on."""

    def __init__(self, decks: Sequence[Variable]) -> None:
        self._decks = decks
        self._session: Session | None = None
        self._forget()

    def _forget(self) -> None:
        self._log: list[Move] = []
        self._unknown: dict[Key, _Lot | _Shuffle] = {}
        self._replayer: Replayer | None = None

    def worlds(self, session: Session, random: Random) -> tuple[Checkpoint, list[World]]:
        """Equally likely ways from a checkpoint to the question that is waiting."""
        log = session.log
        if session is not self._session or log[: len(self._log)] != self._log:
            self._forget()
        self._session = session
        oldest = len(log) - _LONGEST_AGO
        moves = enumerate(log[len(self._log) :], len(self._log))
        fresh = [
            at for at, move in moves if at >= oldest and getattr(move, "drawn", None) is not None
        ]
        self._log = list(log)
        self._unknown = {
            key: unknown
            for key, unknown in self._unknown.items()
            if not isinstance(key, int) or (key >= oldest and unknown.is_open)
        }
        lots = [key for key in (*self._unknown, *fresh) if isinstance(key, int)]
        start = session.history.before(min(lots, default=len(log)))
        if not (lots or self._decks):
            return start, [World(list(as_played(session, start.moves)))]
        replayer = self._replaying(session, start)
        for unknown in self._unknowns(replayer, log, fresh):
            key = unknown.key if isinstance(unknown, _Lot) else unknown.keys[0]
            self._unknown[key] = unknown
            if isinstance(unknown, _Lot) and len(unknown.open) <= _MOST_FACES:
                for _ in self._narrowing(replayer, unknown, random):
                    pass
        return start, self._sampled(replayer, random)

    def _replaying(self, session: Session, start: Checkpoint) -> Replayer:
        if not self._replayer or self._replayer.start.snapshot != start.snapshot:
            self._replayer = Replayer(session, start, self._decks)
            self._unknown = {
                key: kept for key, kept in self._unknown.items() if isinstance(key, int)
            }
            for deck, cards in self._replayer.decks.items():
                if keys := [(deck, place) for place in range(len(cards) - 1)]:
                    self._unknown[keys[0]] = _shuffle(keys, cards, [1] * len(keys))
        self._replayer.catch_up(session)
        return self._replayer

    def _unknowns(
        self, replayer: Replayer, log: Sequence[Move], lots: Sequence[int]
    ) -> Iterator[_Lot | _Shuffle]:
        """A shuffle's lots come one after another from one place, each among one fewer."""
        played = {
            at: move for at in lots if isinstance(move := log[at], Face) and at in replayer.drawn
        }
        for _, run in groupby(played, lambda at: (replayer.drawn[at][0], at + played[at].sides)):
            places = list(run)
            among = replayer.drawn[places[0]][1]
            if len(places) == len(among) - 1 > 1 and isinstance(among, tuple):
                yield _shuffle(places, among, [played[at].face for at in places])
            else:
                for at in places:
                    sides, face, _ = played[at]
                    stride = -(-sides // _MOST_FACES**2)
                    yield _Lot(at, face, sorted({face, *range(1, sides + 1, stride)}))

    def _narrowing(
        self, replayer: Replayer, unknown: _Lot | _Shuffle, random: Random
    ) -> Iterator[None]:
        """Pauses each time that it has closed something."""
        for doubt, changes in unknown.doubts(random):
            if not any(replayer.may_replay(faces, random) for faces in changes):
                unknown.open.remove(doubt)
                yield

    def _drawn_again(self, random: Random) -> Faces:
        draws = (
            unknown.drawn_again(random) for unknown in self._unknown.values() if unknown.is_open
        )
        return {key: face for faces in draws for key, face in faces.items()}

    def _sampled(self, replayer: Replayer, random: Random) -> list[World]:
        known: dict[object, World | None] = {}

        def world() -> World | None:
            faces = self._drawn_again(random)
            if (key := tuple(faces.items())) not in known or replayer.improvises:
                known[key] = replayer.replay(faces, random)
            return known[key]

        def is_narrow_enough() -> bool:
            return all(world() for _ in range(_ENOUGH_IN_A_ROW))

        for unknown in [] if is_narrow_enough() else reversed(self._unknown.values()):
            is_few = isinstance(unknown, _Shuffle) or len(unknown.open) <= _MOST_FACES
            if is_few and any(
                is_narrow_enough() for _ in self._narrowing(replayer, unknown, random)
            ):
                break
        tries = min(_MOST_WORLDS, max(_FEWEST_WORLDS, _STRETCHES_PER_DECISION // replayer.length))
        is_open = any(unknown.is_open for unknown in self._unknown.values())
        found = list(filter(None, (world() for _ in range(tries if is_open else 1))))
        if len({each.likelihood for each in found}) > 1:
            return random.choices(found, [each.likelihood for each in found], k=tries)
        return found or list(filter(None, [replayer.replay({}, random)]))
