"""Finds the best of some answers by successive halving."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import fsum, sqrt
from operator import sub

from rulekeep.play.log import Choice
from rulekeep.play.search.rollouts import Ending
from rulekeep.play.search.trials import Plan, Results, Trials
from rulekeep_dsl.typed.tree import Value

PILOT = range(6)
"""The rollouts that show how long one is."""

_MOST_FOLLOWING = 60
_ROUNDS = 4
_FIRST_ROLLOUTS = range(len(PILOT), 201)
"""For each plan. Every later round has twice as many, for half as many plans."""
_MOVES_PER_ROUND = 5_000
_DISCOUNT = 0.02
"""What share of a win is given up for one that takes an ordinary number of rolls longer."""
_CONFIDENCE = 0.99
"""By how many standard errors a plan must beat the usual answer."""
_BEYOND_DOUBT = 4


@dataclass
class Candidate:
    plan: Plan
    value: Value
    worths: list[float] = field(default_factory=list)

    @property
    def total(self) -> float:
        return fsum(self.worths)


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
        numbers = range(within(_FIRST_ROLLOUTS, affordable))
        for candidate in candidates:
            self._try(candidate, numbers)
        rivals = [
            each for rival in rivals for each in self._following(rival, usual, numbers) or [rival]
        ]
        for _ in range(_ROUNDS - 1):
            rivals = [rival for rival in rivals if _lead(rival, usual) > -2 * _CONFIDENCE]
            rivals = sorted(rivals, key=lambda rival: -rival.total)[: max(2, len(rivals) // 3)]
            if len(rivals) == 1 and _lead(rivals[0], usual) > _BEYOND_DOUBT:
                break
            numbers = range(numbers.stop, numbers.stop + 2 * len(numbers))
            for candidate in (usual, *rivals) if rivals else ():
                self._try(candidate, numbers)
        better = (rival for rival in rivals if _lead(rival, usual) > _CONFIDENCE)
        return max(better, key=lambda rival: rival.total, default=usual)

    def _following(self, rival: Candidate, usual: Candidate, numbers: range) -> list[Candidate]:
        """An answer that changes nothing may open a menu whose default goes back. Its own options
        are then tried in its place.
        """
        found: list[Candidate] = []
        for place in range(1, _MOST_FOLLOWING) if rival.worths == usual.worths else ():
            later = Candidate((*rival.plan, Choice(place)), rival.value)
            if Ending.NO_SUCH_ANSWER in self._try(later, numbers).endings:
                break
            found.append(later)
        return found

    def _try(self, candidate: Candidate, numbers: range) -> Results:
        results = self._trials.run(candidate.plan, numbers)
        scores = results.scores
        if self._is_against:
            scores = [1 - score if self._is_chance else -score for score in scores]
        discount, worst = _DISCOUNT / self._rolls if self._is_chance else 0, min(0, *scores)
        candidate.worths += (
            score / (1 + discount * rolls) if ending >= Ending.RESULT else worst
            for score, ending, rolls in zip(scores, results.endings, results.rolls, strict=True)
        )
        return results


def _lead(rival: Candidate, usual: Candidate) -> float:
    """In standard errors."""
    differences = list(map(sub, rival.worths, usual.worths))
    if not (squares := fsum(difference**2 for difference in differences)):
        return 0
    return fsum(differences) / sqrt(squares)
