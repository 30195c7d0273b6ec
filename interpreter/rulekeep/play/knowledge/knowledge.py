"""What one seat knows of a game in progress, kept up to date as it goes on."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

from rulekeep.play.checkpoints.snapshots import Snapshot
from rulekeep.play.knowledge.hidden import Allowed, Deck
from rulekeep.play.knowledge.lazy_code import module_for
from rulekeep.play.knowledge.luck import Luck
from rulekeep.play.knowledge.sampling import Walk
from rulekeep.play.knowledge.sights import Recorder, Unfinished
from rulekeep.play.knowledge.tracking import Path, Tracker
from rulekeep.play.knowledge.trail import Trail
from rulekeep.play.knowledge.worlds import Chain, Replay, TooMany, World
from rulekeep.play.log import Choice, Face
from rulekeep.play.seats import Seat
from rulekeep.play.session import Session
from rulekeep.runtime.machine import Module
from rulekeep_dsl.typed.symbols import Policy

_COST_OF_LOOKING = 4
"""A move that is watched takes about this many times as long as one that is trusted."""
_COST_OF_LARGE_GAMES = 10
"""So much longer does a sight take in a game that is too large for lazy code."""


class Worlds(NamedTuple):
    """Ways from a checkpoint to the waiting question, which fit what the seat has seen.

    With `chances` they are all that there are. Otherwise they are a sample, from so many `walks`
    in turn.
    """

    checkpoint: Snapshot
    worlds: Sequence[World]
    chances: Sequence[float] | None = None
    walks: int = 0


class Knowledge:
    """`settled` are the places in the trail at which the seat knew all that still matters.

    It takes the `rivals` to have answered by their policies. They may not have, as when a seat has
    changed hands, so it then never settles by itself: that would put the truth in place of a
    belief. `most_work` bounds each step.
    """

    def __init__(
        self,
        session: Session,
        trail: Trail,
        seat: Seat | None,
        most_work: int,
        rivals: Mapping[Seat, Policy],
        module: Module | None = None,
    ) -> None:
        self.settled = [trail.first]
        self._news: list[int] = []
        """The places by which the seat had been shown something that it could not foresee."""
        self._doubts: dict[str, set[Chain]] = {}
        self._session, self._trail, self._seat = session, trail, seat
        self._most_work, self._rivals, self._module = most_work, rivals, module
        self.forget_after(len(session.log))

    def forget_after(self, moves: int) -> None:
        """The moves from that place on have been taken back."""
        self.settled = [place for place in self.settled if place <= moves] or [self._trail.first]
        self._at = self.settled[-1]
        self._news = [place for place in self._news if place <= self._at]
        self._tracker: Tracker | None = None
        self._walks: list[Walk] = []
        self._is_settled, self._has_too_many = True, False
        self._is_at_question = False

    @property
    def trusts_rivals(self) -> bool:
        return bool(self._rivals)

    def settle_as(self, other: Knowledge) -> None:
        """Starts again from the last place at which the other was settled."""
        if self.settled[-1] != other.settled[-1]:
            self.settled = other.settled[-1:]
            self.forget_after(len(self._session.log))

    def again_with(self, module: Module) -> Knowledge:
        """The same knowledge, worked out anew with other code."""
        given = self._session, self._trail, self._seat, self._most_work, self._rivals
        twin = Knowledge(*given, module)
        twin.settled = list(self.settled)
        twin.forget_after(len(self._session.log))
        return twin

    @cached_property
    def _recorder(self) -> Recorder:
        return Recorder(self._session.game.module, self._session.seats, self._seat)

    @cached_property
    def _replay(self) -> Replay:
        module = self._module or module_for(self._session.game)
        is_lazy = module is not self._session.game.module
        return Replay(module, self._session.seats, self._seat, self._rivals, is_lazy=is_lazy)

    @property
    def _cost(self) -> int:
        return 1 if self._replay.is_lazy else _COST_OF_LARGE_GAMES

    # Keeping up

    @property
    def is_certain(self) -> bool:
        """Whether the seat knows the whole state, as far as the trail goes."""
        self._catch_up()
        return self._is_settled

    @property
    def tracker(self) -> Tracker | None:
        """Every world, if the seat is uncertain and they are few enough.

        There are none either while a question waits that the seat knows nothing of.
        """
        is_followed = not (self.is_certain or self._has_too_many) and self._is_at_question
        return self._tracker if is_followed else None

    def may_have_learnt(self, since: int) -> bool:
        """Whether anything shown after so many moves may have given a secret away."""
        is_followed = self.is_certain or self.tracker is not None
        return not is_followed or any(place > since for place in self._news[-1:])

    def _catch_up(self, *, even_if_too_many: bool = False) -> None:
        trail, end = self._trail, len(self._session.log)
        moves: deque[Face | Choice] | None = None
        fresh: int | None = None
        while even_if_too_many or not self._has_too_many:
            if self._is_settled:
                if (secret := trail.first_secret(self._at)) is None:
                    return
                if self._skips_to(secret):
                    moves = None
            moves = deque(trail.moves(self._at)) if moves is None else moves
            if not moves and self._recorder.has_begun:
                return
            try:
                is_at_question = self._recorder.follow(moves)
            except Unfinished:
                self._has_too_many = True  # Only until the die is given, which starts afresh.
                is_at_question = False
            self._at, self._is_settled = end - len(moves), False
            self._is_at_question = is_at_question
            if not is_at_question:
                return
            if not self._has_too_many and self._advance():
                fresh = end - self._recorder.moves_after_checkpoint
            if fresh is not None and not (moves or self._has_too_many):
                self._settle_at(fresh)
                fresh = None

    def _skips_to(self, secret: int) -> bool:
        """Starts again at the next secret, unless it is quicker to watch as far as that."""
        checkpoint = self._trail.checkpoint_before(secret)
        if self._tracker and (secret - self._at) * _COST_OF_LOOKING <= secret - checkpoint.moves:
            return False
        trusted = tuple(self._trail.moves(checkpoint.moves, secret))
        self._checkpoint, main = checkpoint.snapshot, self._session.game.main
        self._recorder.begin(self._checkpoint, main, trusted)
        self._replay.sights = self._recorder.sights
        self._start = self._replay.start_at(self._checkpoint, main, trusted)
        self._tracker = Tracker(self._replay, self._start, self._most_work // self._cost)
        self._at = secret
        return True

    def _advance(self) -> bool:
        """Says whether all that is still secret has come after the last checkpoint."""
        assert self._tracker is not None
        try:
            self._tracker.advance()
        except TooMany:
            self._has_too_many = True
            return False
        self._note_doubts(self._tracker)
        if self._tracker.has_learnt or self._recorder.has_seen_secret_roll:
            self._news.append(self._at)
        if self._rivals:
            return False
        if self._tracker.is_certain:
            self._is_settled = True
            self.settled.append(self._at)
        return self._tracker.has_fresh_start and not self._is_settled

    def _settle_at(self, place: int) -> None:
        """Starts again there, so that a long game does not carry all of its old decks along."""
        first = self._trail.first_secret(self.settled[-1])
        if first is not None and place > first:
            self.settled.append(place)
            self._at, self._is_settled, self._tracker = place, True, None

    def _note_doubts(self, tracker: Tracker) -> None:
        for place, chains in tracker.tellers.items():
            if len(chains) > 1:
                self._doubts.setdefault(self._recorder.sights[place].texts[0], set()).update(chains)
        tracker.tellers.clear()

    # What it knows

    def doubts(self) -> Mapping[str, set[Chain]] | None:
        """The lines that different rules might have shown, with those rules. None if unknown."""
        is_followed = not (self.is_certain or self._has_too_many)
        if is_followed and (tracker := self._tracker) and tracker.seen < len(self._recorder.sights):
            try:
                tracker.look_to_end()
            except TooMany:
                return None
            self._note_doubts(tracker)
        return None if self._has_too_many else self._doubts

    def worlds(self, random: Random, walks: int, most_work: int) -> Worlds | None:
        """Those of the waiting question. None if too few can be found with so much work."""
        if self.is_certain:
            return self._as_played()
        if tracker := self.tracker:
            chances = [float(each.chance) for each in tracker.possibilities]
            return Worlds(self._checkpoint, [each.world for each in tracker.possibilities], chances)
        if not (mended := self._mended(walks)):
            return None
        firsts = [walk.visit() for walk in mended]
        dealt = (set(map(first.luck.sort_of, first.luck.dealt)) for first in firsts)
        common, length = set.intersection(*dealt), firsts[0].work
        count = max(2, min(most_work // self._cost // length, 1_000) // walks)
        rows = zip(*[list(walk.worlds(count, random, common)) for walk in mended], strict=True)
        return Worlds(self._checkpoint, [world for row in rows for world in row], None, walks)

    def answer_of(self, policy: Policy | None, random: Random) -> Choice | None:
        """What the policy answers in one world. None if no world can be found."""
        replay = self._replay
        if tracker := self.tracker:
            chances = [float(each.chance) for each in tracker.possibilities]
            tracker.visit(random.choices(tracker.possibilities, chances)[0])
            replay.dealer.chance = _Random(random)
        elif mended := self._mended(1):
            mended[0].visit()
        else:
            return None
        assert replay.run.pause is not None
        return replay.answer_of(policy, replay.run.pause)[0]

    def _mended(self, count: int) -> list[Walk]:
        self._catch_up(even_if_too_many=True)
        numbers = range(len(self._walks), count)
        self._walks += (Walk(self._replay, self._start, number, self._cost) for number in numbers)
        return self._walks[:count] if all(walk.mend() for walk in self._walks[:count]) else []

    def _as_played(self) -> Worlds:
        session, trail = self._session, self._trail
        checkpoint = session.history.last
        moves = tuple(trail.moves(checkpoint.moves))
        if trail.first_secret(checkpoint.moves) is None or not session.game.shuffles:
            return Worlds(checkpoint.snapshot, [World(moves)], [1])
        self._tracker = None  # Its replay is needed to find the shuffles among the moves.
        start = self._replay.start_at(checkpoint.snapshot, session.game.main, moves)
        return Worlds(checkpoint.snapshot, [self._replay.follow_trusted(start, Path())], [1])


class _Random(Luck):
    """Deals at random from what is left, in a world that other decisions have made."""

    def __init__(self, random: Random) -> None:
        super().__init__(random.getrandbits(48))
        self._random = random

    def deal(self, deck: Deck, slot: int, left: Sequence[int], allowed: Allowed) -> int:
        return self._random.choices(range(len(left)), left)[0]
