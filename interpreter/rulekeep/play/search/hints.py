"""What rollouts say of each answer, and how far that may be out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from rulekeep.chance.distribution import Distribution
from rulekeep.play.knowledge.knowledge import Worlds
from rulekeep.play.search.race import PILOT, length_of, within
from rulekeep.play.search.rollouts import Ending
from rulekeep.play.search.trials import Plan, Results, Trials
from rulekeep.runtime.phrases import phrase
from rulekeep.runtime.values import goal_called
from rulekeep.simulate.sampler import Engine
from rulekeep_dsl.typed.symbols import Routine

_MOVES = {Engine.NATIVE: 1_500_000, Engine.PYTHON: 40_000}
_ROLLOUTS = range(24, 4_001)
_UNMET = 3
"""Something that none of n draws has met is rarer than this in n, in 95% of samples."""


class Estimate(NamedTuple):
    """A chance or a mean. It is within `margin` of the truth in 95% of hints."""

    mean: float
    margin: float


class Hint(NamedTuple):
    """An estimate for each answer that was tried, by id. `goal` is none if they are of the result.

    `is_against` if the seat wants them low. `left_out` counts the answers that were not tried.
    `is_without_policy` if the packs' policy was kept from some questions, where it might peek.
    """

    goal: str | None
    estimates: Mapping[str, Estimate]
    tries: int
    is_chance: bool
    is_against: bool = False
    left_out: int = 0
    is_without_policy: bool = False


def hint_from(
    trials: Trials, found: Worlds, plans: Mapping[str, Plan], *, is_yes_or_no: bool
) -> Hint | None:
    """None if there is nothing here to play for."""
    pilot = trials.run(next(iter(plans.values())), PILOT)
    if max(pilot.endings) < Ending.RESULT:
        return None
    moves = _MOVES[trials.sampler.engine] // len(plans)
    tries = within(_ROLLOUTS, moves // length_of(trials, pilot))
    tries -= tries % (found.walks or 1)
    results = {id_: trials.run(plan, range(tries)) for id_, plan in plans.items()}
    endings = {ending for each in results.values() for ending in each.endings}
    goals = trials.rollouts.goals.values()
    goal = _any_of(goal for at, goal in enumerate(goals) if at in endings)
    is_chance = bool(goal) or is_yes_or_no
    estimates = {id_: _estimate(each, found, is_chance=is_chance) for id_, each in results.items()}
    return Hint(goal, estimates, tries, is_chance, is_without_policy=bool(trials.peeked_at))


def _any_of(goals: Iterable[Routine]) -> str | None:
    def either(first: str, second: str) -> str:
        # For translators: two goals, as in "The chance to win the fight or to get away:".
        return phrase("{goal} or to {other_goal}", goal=first, other_goal=second)

    titles = dict.fromkeys(map(goal_called, goals))
    return reduce(either, titles) if titles else None


def _estimate(results: Results, found: Worlds, *, is_chance: bool) -> Estimate:
    """The margin counts the luck of the rollouts, that of the worlds, and rollouts with no end."""
    scores = results.scores
    odds = Distribution.of_counts(Counter(scores))
    mean, spread = odds.mean or Fraction(0), 1 if is_chance else max(scores) - min(scores)
    margins = [_margin(odds, is_chance=is_chance)]
    if walks := found.walks:
        means = (Fraction(sum(scores[at::walks]) * walks, len(scores)) for at in range(walks))
        margins.append(_margin(Distribution.of_counts(Counter(means)), is_chance=False))
        different = len(set(map(id, found.worlds[: len(scores)])))
        margins.append(spread * min(1, _UNMET / different))
    unfinished = sum(ending < Ending.RESULT for ending in results.endings) / len(scores)
    return Estimate(float(mean), max(margins) + spread * unfinished)


def _margin(odds: Distribution[int] | Distribution[Fraction], *, is_chance: bool) -> float:
    mean = odds.mean or Fraction(0)
    bounds = odds.interval(mean) if is_chance else odds.mean_interval
    return float(max(mean - bounds.low, bounds.high - mean)) if bounds.is_bounded else 0
