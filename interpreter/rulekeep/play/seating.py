"""The one player that answers for all of a game's seats."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rulekeep.loading import Misuse
from rulekeep.play.habits import UNPRACTISED, Learnt
from rulekeep.play.players import Bot, PolicyPlayer, player_called, policy_of
from rulekeep.play.seats import PERSON, Seat, Seats
from rulekeep.runtime.phrases import phrase
from rulekeep_dsl.diagnostics import printable
from rulekeep_dsl.source import Source, Span
from rulekeep_dsl.syntax.tree import Doc
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Policy, SeatedPolicy

if TYPE_CHECKING:
    from rulekeep.play.session import Session
    from rulekeep.simulate.sampler import Engine


@dataclass(frozen=True)
class SeatedPlayer:
    """Hands each question to the bot of its seat."""

    bots: Mapping[Seat, Bot]

    def __str__(self) -> str:
        return next(str(bot) for bot in self.bots.values() if not isinstance(bot, PolicyPlayer))

    @property
    def is_native(self) -> bool:
        return any(bot.is_native for bot in self.bots.values())

    def choose(self, session: Session) -> str:
        assert session.pause is not None
        return self.bots[session.seats.asked(session.pause)].choose(session)


def player_for(program: Program, seats: Seats, engine: Engine | None = None) -> Bot:
    """If every seat follows rules then so does this player, and it can be compiled or solved."""
    if any(seat.player == PERSON for seat in seats.own):
        raise Misuse(f"a `{PERSON}` can have a seat only in `play`; name a policy here")
    bots = {seat: player_called(program, seat.player, engine) for seat in seats}
    if all(bot == bots[seats.rest] for bot in bots.values()):
        return bots[seats.rest]
    if all(isinstance(bot, PolicyPlayer) for bot in bots.values()):
        return PolicyPlayer(seated_policy({seat: policy_of(bot) for seat, bot in bots.items()}))
    return SeatedPlayer(bots)


def check_players(program: Program, seats: Seats) -> None:
    """Raises `Misuse` if a seat names a player that there is not, or that must practise."""
    for name in dict.fromkeys(seat.player for seat in seats if not seat.is_person):
        if isinstance(player_called(program, name), Learnt):
            raise Misuse(UNPRACTISED)


def seats_kept(
    program: Program, written: Sequence[str], rest: str | None
) -> tuple[Seats, list[str]]:
    """A save's seats, and a notice of each that the packs no longer have room for."""
    kept: list[str] = []
    notices = []
    for text in written:
        try:
            check_players(program, Seats.of(program, [*kept, text]))
            kept.append(text)
        except Misuse as reason:
            notices.append(
                phrase("The seat `{seat}` is left out: {reason}", seat=text, reason=reason)
            )
    try:
        check_players(program, Seats.of(program, (), rest))
    except Misuse as reason:
        notices.append(
            phrase("The policy `{policy}` is left out: {reason}", policy=rest, reason=reason)
        )
        rest = None
    return Seats.of(program, kept, rest), [*map(printable, notices)]


def seated_policy(policies: Mapping[Seat, Policy | None]) -> SeatedPolicy:
    """The policy that answers for each seat as its own does."""
    rest = next(policy for seat, policy in policies.items() if not seat.entries)
    seated = {entry: policy for seat, policy in policies.items() for entry in seat.entries}
    name = rest.name if rest else "seats"
    return SeatedPolicy(name, Span(Source("--seat", ""), 0, 0), Doc(), rest, seated=seated)
