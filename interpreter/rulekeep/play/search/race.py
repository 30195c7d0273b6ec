"""Finds the best of some answers by successive halving."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import fsum, sqrt
from operator import sub

from rulekeep.play.log import Choice
from rulekeep.play.search.rollouts import Ending
from rulekeep.play.search.trials import Plan, Results, Trials
from rulekeep_dsl.typed.tree import Value

PILOT = range(6)
"""The rollouts that show how long one is."""

_MOST_FOLLOWING = 60
_LEAST_LEADS = (-2, -1, 0)
"""To stay in for each later round, in standard errors. Less is left in which to catch up."""
_FIRST_ROLLOUTS = range(len(PILOT), 201)
"""For each plan. Every later round has twice as many, for half as many plans."""
_MOVES_PER_ROUND = 5_000
_DISCOUNT = 0.02
"""What share of a win is given up for one that takes an ordinary number of rolls longer."""
_CONFIDENCE = 0.99
"""By how many standard errors a plan must beat the usual answer."""
_BEYOND_DOUBT = 4
_MANY_LOSSES = 0.1
_ENOUGH_TO_BE_ALIKE = 12


@dataclass
class Candidate:
    plan: Plan
    value: Value
    worths: list[float] = field(default_factory=list)

    @property
    def total(self) -> float:
        return fsum(self.worths)

    def fares_like(self, other: Candidate) -> bool:
        """Whether it has done just the same in each of its own rollouts."""
        return self.worths == other.worths[: len(self.worths)]


def within(bounds: range, number: int) -> int:
    return max(bounds.start, min(number, bounds[-1]))


def length_of(trials: Trials, results: Results) -> int:
    """Of a rollout, roughly, in moves. A roll stands for an answer too."""
    return trials.replay_length + 2 * sum(results.rolls) // len(results.rolls) + 10


class Race:
    """The first candidate is the usual answer, and wins if in doubt."""

    def __init__(self, trials: Trials, *, is_chance: bool, is_against: bool) -> None:
        self._trials = trials
        self._is_chance, self._is_against = is_chance, is_against
        self._rolls = 1.0

    def winner(self, candidates: list[Candidate]) -> Candidate:
        usual, *rivals = candidates
        pilot = self._trials.run(usual.plan, PILOT)
        if Ending.NO_GOAL in pilot.endings:
            return usual
        self._rolls = 1 + sum(pilot.rolls) / len(pilot.rolls)
        affordable = _MOVES_PER_ROUND // (length_of(self._trials, pilot) * len(candidates))
        first, *later = _rounds(within(_FIRST_ROLLOUTS, affordable))
        if self._is_chance and self._always_wins(usual, [first, *later]):
            return usual
        if self._is_chance and self._often_loses(usual, [first, later[0]]):
            first, *later = _rounds(within(_FIRST_ROLLOUTS, 2 * affordable))
            usual.worths.clear()
        for candidate in candidates:
            self._try(candidate, first)
        rivals = [
            each for rival in rivals for each in self._following(rival, usual, first) or [rival]
        ]
        for numbers, least in zip(later, _LEAST_LEADS, strict=True):
            rivals = [rival for rival in rivals if _lead(rival, usual) >= least]
            rivals = sorted(_different(rivals, usual), key=lambda rival: -rival.total)
            rivals = rivals[: max(2, len(rivals) // 3)]
            if len(rivals) == 1 and _lead(rivals[0], usual) > _BEYOND_DOUBT:
                break
            for candidate in (usual, *rivals) if rivals else ():
                self._try(candidate, numbers)
        better = (rival for rival in rivals if _lead(rival, usual) > _CONFIDENCE)
        return max(better, key=lambda rival: rival.total, default=usual)

    def _always_wins(self, usual: Candidate, rounds: list[range]) -> bool:
        """If so, no other answer could win more of those rollouts."""
        for numbers in rounds:
            self._try(usual, numbers)
            if not all(usual.worths):
                return False
        return True

    def _often_loses(self, usual: Candidate, rounds: list[range]) -> bool:
        """If so there is more to gain, and more luck to see through."""
        for numbers in rounds:
            self._try(usual, numbers)
        return usual.worths.count(0) > _MANY_LOSSES * len(usual.worths)

    def _following(self, rival: Candidate, usual: Candidate, numbers: range) -> list[Candidate]:
        """An answer that changes nothing may open a menu whose default goes back. Its own options
        are then tried in its place.
        """
        found: list[Candidate] = []
        for place in range(1, _MOST_FOLLOWING) if rival.fares_like(usual) else ():
            later = Candidate((*rival.plan, Choice(place)), rival.value)
            if Ending.NO_SUCH_ANSWER in self._try(later, numbers):
                break
            found.append(later)
        return found

    def _try(self, candidate: Candidate, numbers: range) -> Sequence[int]:
        """Gives the endings, unless it has counted these rollouts already."""
        if len(candidate.worths) >= numbers.stop:
            return ()
        results = self._trials.run(candidate.plan, numbers)
        scores = results.scores
        if self._is_against:
            scores = [1 - score if self._is_chance else -score for score in scores]
        discount, worst = _DISCOUNT / self._rolls if self._is_chance else 0, min(0, *scores)
        candidate.worths += (
            score / (1 + discount * rolls) if ending >= Ending.RESULT else worst
            for score, ending, rolls in zip(scores, results.endings, results.rolls, strict=True)
        )
        return results.endings


def _rounds(first: int) -> list[range]:
    """The numbers of each round's rollouts."""
    ends = [first * (2**rounds - 1) for rounds in range(len(_LEAST_LEADS) + 2)]
    return [range(*pair) for pair in pairwise(ends)]


def _different(rivals: list[Candidate], usual: Candidate) -> list[Candidate]:
    """Leaves out each that has long fared just like an earlier one, or the usual answer."""
    kept: list[Candidate] = []
    for rival in rivals:
        is_known = len(rival.worths) >= _ENOUGH_TO_BE_ALIKE
        if not (is_known and any(map(rival.fares_like, (usual, *kept)))):
            kept.append(rival)
    return kept


def _lead(rival: Candidate, usual: Candidate) -> float:
    """In standard errors."""
    differences = list(map(sub, rival.worths, usual.worths))
    if not (squares := fsum(difference**2 for difference in differences)):
        return 0
    return fsum(differences) / sqrt(squares)
