"""Gives the players that practise a course, and has their seats follow its policies."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from rulekeep.play.habits import Learnt
from rulekeep.play.players import PolicyPlayer, player_called, policy_of
from rulekeep.play.seating import player_for
from rulekeep.play.seats import Seat, Seats
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Routine

if TYPE_CHECKING:
    from rulekeep.play.habits.course import Course


def enrol(program: Program, main: Routine, seats: Seats) -> tuple[Course, Seats] | None:
    """None if nobody practises. In practice, the packs' policy or `usual` plays for a search."""
    bots = {seat: player_called(program, seat.player) for seat in seats}
    if not (pupils := [seat for seat, bot in bots.items() if isinstance(bot, Learnt)]):
        return None
    from rulekeep.play.habits.course import Course  # It brings in both engines.

    sides = {seat: seats.plays_against(program, seat, pupils) for seat in pupils}
    course = Course(program, main, {*sides.values()})
    players = {seat: course.policies[is_against].name for seat, is_against in sides.items()}
    usual = None if program.default_policy else "usual"
    stand_ins = {seat: usual for seat, bot in bots.items() if not isinstance(bot, PolicyPlayer)}
    course.policy = policy_of(player_for(course.program, reseated(seats, stand_ins | players)))
    return course, reseated(seats, players)


def reseated(seats: Seats, players: Mapping[Seat, str | None]) -> Seats:
    *own, rest = (replace(seat, player=players.get(seat, seat.player)) for seat in seats)
    return replace(seats, own=tuple(own), rest=rest)
