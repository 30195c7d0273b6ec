"""A hint in words, as every host shows it."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from rulekeep.chance.writing import all_or_no_runs, fixed, percent
from rulekeep.play.game import Game
from rulekeep.play.knowledge.minds import CannotTell
from rulekeep.runtime.phrases import Figure, phrase, plural, sentences
from rulekeep.runtime.run import BadAnswer

if TYPE_CHECKING:
    from rulekeep.play.search.hints import Hint


class Advice(NamedTuple):
    """A hint in words. `rows` have each answer's label and figure, the best first."""

    title: str
    rows: list[tuple[str, str]]
    remark: str


def advice_for(game: Game) -> Advice:
    """Raises `BadAnswer` if there is none to give."""
    if not ((question := game.question) and (hint := game.hint())):
        raise BadAnswer(phrase("The game names no goal to play for here."))
    if isinstance(hint, CannotTell):
        raise BadAnswer(hint.reason)
    sign = 1 if hint.is_against else -1
    rows = [
        (question.chosen(id_).label, _figure(mean, is_chance=hint.is_chance))
        for id_, (mean, _) in sorted(hint.estimates.items(), key=lambda pair: sign * pair[1].mean)
    ]
    return Advice(_title(game, hint), rows, sentences(*_remarks(hint)))


def _title(game: Game, hint: Hint) -> str:
    goal, is_low = hint.goal, hint.is_against
    if not hint.is_chance and is_low:
        return phrase("The mean result, which you want low:")
    if not hint.is_chance:
        return phrase("The mean result:")
    if not goal and is_low:
        return phrase("The chance of a yes, which you want low:")
    if not goal:
        return phrase("The chance of a yes:")
    if not is_low:
        # For translators: {goal} is the title of one of the game's goals, such as "win the fight".
        return phrase("The chance to {goal}:", goal=goal)
    rival = game.table.name_of(game.seats.own[0])
    return phrase("The chance for {rival} to {goal}, which you want low:", rival=rival, goal=goal)


def _remarks(hint: Hint) -> Iterator[str]:
    yield plural(
        hint.tries,
        "From {number} try of each, with the usual play afterwards.",
        "From {number} tries of each, with the usual play afterwards.",
        number=fixed(hint.tries, 0),
    )
    if hint.is_without_policy:
        # For translators: "a lot" is a choice made at random.
        yield phrase("Where the game's bot might peek, that is the default, or else a lot.")
    widest = ceil(100 * max(margin for _, margin in hint.estimates.values()))
    if widest and hint.is_chance:
        # For translators: these are percentage points.
        yield plural(
            widest, "Each may be out by {count} point.", "Each may be out by {count} points."
        )
    elif widest:
        yield phrase("Each may be out by {margin}.", margin=Figure(f"{widest / 100:.2f}"))
    if hint.left_out:
        yield plural(
            hint.left_out,
            "{number} other answer was not tried.",
            "{number} other answers were not tried.",
            number=fixed(hint.left_out, 0),
        )


def _figure(mean: float, *, is_chance: bool) -> str:
    """A sample is never said to be certain."""
    if not is_chance:
        return Figure(f"{mean:.2f}")
    return all_or_no_runs(mean) if mean in (0, 1) else percent(Fraction(mean), 0)
