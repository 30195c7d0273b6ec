"""What each of a session's seats knows, and the figures that can be given from that."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from rulekeep.chance.budget import Limits
from rulekeep.chance.distribution import Distribution
from rulekeep.loading import Misuse, policy_called
from rulekeep.play.checkpoints import restoring
from rulekeep.play.checkpoints.history import Past
from rulekeep.play.knowledge.trail import Trail
from rulekeep.play.seats import Seat
from rulekeep.play.session import Session
from rulekeep.runtime.errors import Origin
from rulekeep.runtime.phrases import phrase
from rulekeep.runtime.values import Deferred
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Policy, Routine
from rulekeep_dsl.typed.tree import Value

if TYPE_CHECKING:
    from rulekeep.play.knowledge.guarding import Guard
    from rulekeep.play.knowledge.knowledge import Knowledge
    from rulekeep.play.knowledge.places import Place
    from rulekeep.play.knowledge.weighing import Wanted
    from rulekeep.play.listener import TracedEvent

TOO_MANY = phrase(
    "This depends on what you have not seen, which can lie in too many ways to work out."
)
LOST = phrase("This may depend on a secret, and the save does not say what you had seen of it.")

_LONGEST_UNREAD_PAST = 1_000
"""In moves. A save keeps so many without first finding out whether they hide anything."""


class Effort(IntEnum):
    """How much work may go into following every world past one question."""

    QUICK = 10_000
    THOROUGH = 200_000


@dataclass(frozen=True)
class CannotTell:
    """Stands where a figure cannot be given."""

    reason: str


Figure = Distribution[Value] | CannotTell | None
"""None where the seat knows all that matters, so that the game as it is gives the figure."""


class Tellers(NamedTuple):
    """Every chain of rules that may have shown an event. If not `is_whole`, just its last link."""

    chains: Sequence[Sequence[Origin]]
    is_whole: bool = True


def minds_of(session: Session) -> Minds:
    if not (isinstance(session.memory, Minds) and session.memory.seats == session.seats):
        session.memory = Minds(session)
    return session.memory


class Minds:
    """A game with no secrets loads and makes nothing here."""

    def __init__(self, session: Session) -> None:
        self.seats = session.seats
        self._session = session
        self._trail = Trail(session)
        self._known: dict[tuple[Seat | None, Effort, bool], Knowledge] = {}
        self._read: dict[Hashable, set[Place]] = {}

    def forget_after(self, moves: int) -> None:
        for knowledge in self._known.values():
            knowledge.forget_after(moves)

    def of(
        self, seat: Seat | None, effort: Effort, rivals: Mapping[Seat, Policy] | None = None
    ) -> Knowledge:
        if (key := (seat, effort, bool(rivals))) not in self._known:
            from rulekeep.play.knowledge.knowledge import Knowledge

            self._known[key] = Knowledge(self._session, self._trail, seat, effort, rivals or {})
        return self._known[key]

    def reading_rivals(self, seat: Seat | None, effort: Effort) -> Knowledge:
        """With what rivals' policies say of their answers, if every world can then be followed."""
        plain = self.of(seat, effort)
        rivals = {
            other: policy
            for other, policy in self.fixed.items()
            if other != seat and (policy.pack or policy.name != "random")
        }
        if not rivals or plain.is_certain:
            return plain
        wise = self.of(seat, effort, rivals)
        wise.settle_as(plain)
        return wise if wise.tracker else plain

    @cached_property
    def fixed(self) -> Mapping[Seat, Policy]:
        """The seats that are known to follow a policy."""
        program = self._session.game.program
        named = ((seat, _policy(program, seat.player)) for seat in self.seats)
        return {seat: policy for seat, policy in named if policy and self.seats.are_several}

    @cached_property
    def is_lost(self) -> bool:
        """Whether the game was resumed with something secret, of which what was seen is unknown."""
        if not self._trail.is_lost:
            return False
        if self.guard.has_own_secrets:
            return True
        self._session.past = self._session.past._replace(is_lost=False)
        return False

    def knows_all(self, seat: Seat | None, effort: Effort = Effort.THOROUGH) -> bool:
        if self.is_lost:
            return False
        trail = self._trail
        return trail.first_secret(trail.first) is None or self.of(seat, effort).is_certain

    def foresees(self, seat: Seat | None, command: Routine, subject: str) -> bool:
        """Whether the seat can be shown to know already all that a player command would show it."""
        if self.knows_all(seat, Effort.QUICK):
            return True
        tracker = self.of(seat, Effort.QUICK).tracker
        return bool(tracker and not self.is_lost and tracker.foresees(command, subject))

    def past(self) -> Past:
        """What a save must keep, for each seat to know afterwards just what it knows now."""
        past = self._trail.past_from(self._settled())
        if len(past.moves) > _LONGEST_UNREAD_PAST and self._session.pause:
            for seat in self.seats:
                self.knows_all(seat, Effort.QUICK)
            past = self._trail.past_from(self._settled())
        return past

    def _settled(self) -> int:
        """A place up to the last checkpoint, before which no seat has anything left to learn."""
        last = self._session.history.last.moves
        latest = dict.fromkeys(self.seats, self._trail.first)
        for (seat, _, has_rivals), knowledge in self._known.items():
            if seat in latest and not has_rivals:
                place = knowledge.settled[max(0, bisect_right(knowledge.settled, last) - 1)]
                latest[seat] = max(latest[seat], place)
        return min(latest.values())

    # Figures

    def previews(self, seat: Seat, places: Sequence[int], limits: Limits) -> list[Figure]:
        """Those of the previews at these places, among all that the waiting menu has."""
        if self.knows_all(seat):
            return [None] * len(places)
        assert self._session.pause is not None
        options, program = self._session.pause.menu.options, self._session.game.program
        calls = [call for option in options for _, call in option.previews]
        wanted = [
            self._wanted(program, calls[at], program.preview_policies.get(calls[at].routine), at)
            for at in places
        ]
        return self._figures(self.reading_rivals(seat, Effort.THOROUGH), wanted, limits)

    def odds(
        self,
        seat: Seat | None,
        program: Program,
        main: Routine,
        policy: Policy | None,
        limits: Limits,
    ) -> Figure:
        """Those of a routine that has been added to the game's program."""
        if self.knows_all(seat):
            return None
        from rulekeep.play.knowledge.lazy_code import lazy_module

        knowledge, call = self.reading_rivals(seat, Effort.THOROUGH), Deferred(main, ())
        if knowledge.tracker:
            knowledge = knowledge.again_with(lazy_module(self._session.game, program, main))
        return self._figures(knowledge, [self._wanted(program, call, policy)], limits)[0]

    def _figures(self, knowledge: Knowledge, wanted: list[Wanted], limits: Limits) -> list[Figure]:
        from rulekeep.play.knowledge.weighing import Weighing

        found: list[Figure] = [None] * len(wanted)
        tracker = knowledge.tracker
        if self.is_lost or not (tracker or knowledge.is_certain):
            question = self._session.pause.question if self._session.pause else None
            refusal = CannotTell(LOST if self.is_lost else TOO_MANY)
            for at, each in enumerate(wanted):
                if not self.guard.allows(question, each.call.routine, each.read):
                    found[at] = refusal
        if tracker:
            weighing = Weighing(tracker, wanted, limits)
            open_ = [
                at
                for at, each in enumerate(found)
                if not each and (knowledge.trusts_rivals or not weighing.is_known(at))
            ]
            for done, at in enumerate(open_):
                found[at] = weighing.odds(at, 1 / (len(open_) - done)) or CannotTell(TOO_MANY)
        return found

    def _wanted(
        self, program: Program, call: Deferred, policy: Policy | None, place: int | None = None
    ) -> Wanted:
        from rulekeep.play.knowledge.places import places_read
        from rulekeep.play.knowledge.weighing import Wanted

        known = self._read if program is self._session.game.program else {}
        if (key := (call.routine, policy)) not in known:
            known[key] = places_read(program, *key)
        return Wanted(call, policy, known[key], place)

    @property
    def guard(self) -> Guard:
        from rulekeep.play.knowledge.guarding import guard_of

        game = self._session.game
        return guard_of(game, restoring.rule_of(self._session.opening or {}, game.program))

    def tellers(self, seat: Seat | None, story: Sequence[TracedEvent]) -> list[Tellers]:
        """Those of each event, for all that the seat knows."""
        trail = self._trail
        if not self.is_lost and trail.first_secret(trail.first) is None:
            return [Tellers([chain]) for _, chain in story]
        from rulekeep.play.knowledge.sights import words_of

        doubts = self.of(seat, Effort.THOROUGH).doubts()
        if doubts is None or self.is_lost:
            return [
                Tellers([[each] for each in self.guard.tellers_of(event)], is_whole=not chain)
                for event, chain in story
            ]
        return [Tellers(list(doubts.get(words_of(event), [chain]))) for event, chain in story]


def _policy(program: Program, name: str | None) -> Policy | None:
    if name and program.policies.called(name):
        with suppress(Misuse):
            return policy_called(program, name)
    return None
