"""A hint in words, as every host shows it."""

from __future__ import annotations

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rulekeep.chance.writing import percent
from rulekeep.play.game import Game
from rulekeep.play.knowledge.minds import CannotTell
from rulekeep.runtime.run import BadAnswer
from rulekeep_dsl.diagnostics import plural


class Advice(NamedTuple):
    """`rows` have each answer's label and figure, the best first."""

    title: str
    rows: list[tuple[str, str]]
    remark: str


def advice_for(game: Game) -> Advice:
    """Raises `BadAnswer` if there is none to give."""
    if not ((question := game.question) and (hint := game.hint())):
        raise BadAnswer("The game names no goal to play for here.")
    if isinstance(hint, CannotTell):
        raise BadAnswer(hint.reason)
    aim = f"to {hint.goal}" if hint.goal else "of a yes"
    if hint.goal and hint.is_against and game.session.game.program.rivals:
        aim = f"for {game.table.name_of(game.seats.own[0])} {aim}"
    title = f"The chance {aim}" if hint.is_chance else "The mean result"
    title += ", which you want low:" if hint.is_against else ":"
    sign = 1 if hint.is_against else -1
    rows = [
        (question.chosen(id_).label, _sampled_percent(mean) if hint.is_chance else f"{mean:.2f}")
        for id_, (mean, _) in sorted(hint.estimates.items(), key=lambda pair: sign * pair[1].mean)
    ]
    widest = ceil(100 * max(margin for _, margin in hint.estimates.values()))
    margin = plural(widest, "point") if hint.is_chance else f"{widest / 100:.2f}"
    sentences = [f"From {hint.tries:,} tries of each, with the usual play afterwards."]
    if hint.is_without_policy:
        sentences.append("Where the game's bot might peek, that is the default, or else a lot.")
    if widest:
        sentences.append(f"Each may be out by {margin}.")
    if hint.left_out:
        sentences.append(f"{hint.left_out:,} other answers were not tried.")
    return Advice(title, rows, " ".join(sentences))


def _sampled_percent(share: float) -> str:
    """A sample is never said to be certain."""
    if share in (0, 1):
        return "all runs" if share else "no runs"
    return percent(Fraction(share), 0)
