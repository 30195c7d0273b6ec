"""All the moves that a game's open secrets came from, even those from before it was resumed."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rulekeep.play.checkpoints.history import Checkpoint, History, Past
from rulekeep.play.checkpoints.restoring import Unusable
from rulekeep.play.checkpoints.snapshots import Snapshot, Writer
from rulekeep.play.log import Choice, Face
from rulekeep.play.session import Diverged, Session
from rulekeep.runtime.errors import RuleError


class _Earlier(NamedTuple):
    moves: list[Face | Choice]
    secrets: list[int]
    history: History


class Trail:
    """A move's place is that in the session's log. Those from before the log are below 0."""

    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def first(self) -> int:
        """The place before which nothing is secret."""
        past = self._session.past
        return past.trusted - len(past.moves)

    @property
    def is_lost(self) -> bool:
        """Whether it begins in a state of which nobody can tell what was seen."""
        _ = self._earlier  # Playing the past again may show that it is.
        return self._session.past.is_lost

    def first_secret(self, since: int) -> int | None:
        """The place of the first lot, or roll or answer in secret, from that place on."""
        earlier = self._earlier.secrets if since < 0 and self._earlier else []
        for places in (earlier, self._session.secret_moves):
            if (at := bisect_left(places, since)) < len(places):
                return places[at]
        return None

    def checkpoint_before(self, place: int) -> Checkpoint:
        if place >= 0 or not self._earlier:
            return self._session.history.before(place)
        length = len(self._earlier.moves)
        found = self._earlier.history.before(place + length)
        return found._replace(moves=found.moves - length)

    def moves(self, start: int, stop: int | None = None) -> Iterator[Face | Choice]:
        if start < 0 and self._earlier:
            yield from self._earlier.moves[start : stop if stop is not None and stop < 0 else None]
        yield from self._session.as_played(max(start, 0), stop if stop is None else max(stop, 0))

    def past_from(self, place: int) -> Past:
        """What a save must keep from before its checkpoint, if nothing before a place is secret."""
        session, past = self._session, self._session.past
        end = session.history.last.moves
        if place == self.first < 0:  # There is then no need to play it again.
            return past._replace(moves=[*past.moves, *session.log[:end]])
        if (secret := self.first_secret(place)) is None or secret >= end:
            return Past(is_lost=session.past.is_lost)
        start = self.checkpoint_before(secret)
        earlier = past.moves[start.moves :] if start.moves < 0 else []
        moves = [*earlier, *session.log[max(start.moves, 0) : end]]
        return Past(start.snapshot, moves, secret - start.moves, session.past.is_lost)

    @cached_property
    def _earlier(self) -> _Earlier | None:
        """The session's past is given up for lost if the packs no longer lead from it to here."""
        session, past = self._session, self._session.past
        if not past.moves:
            return None
        twin = Session(session.game, session.seed, own_dice=bool(session.wanted))
        twin.seats = session.seats
        try:
            twin.begin(past.checkpoint, [*past.moves, *session.log])
            is_same = len(twin.log) == len(past.moves) + len(session.log)
        except (Diverged, RuleError, Unusable):
            is_same = False
        if not (is_same and _state(twin, session) == _state(session, twin)):
            session.past = Past(is_lost=True)
            return None
        length = len(past.moves)
        secrets = [at - length for at in twin.secret_moves if past.trusted <= at < length]
        return _Earlier(list(twin.as_played(0, length)), secrets, twin.history)


def _state(session: Session, other: Session) -> tuple[Snapshot, object]:
    """All that either has changed or holds, as this one has it."""
    baseline, writer = session.baseline, Writer(session.baseline)
    played = baseline.played | other.baseline.played
    held = enumerate(session.locals())
    writer.hold({(str(at), local.type): value for at, (_, local, value) in held})
    writer.write((place, baseline[place]) for place in baseline.starts if place in played)
    return writer.finish(), session.pause and session.pause.question
