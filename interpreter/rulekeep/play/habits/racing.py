"""Finds the best of many changes in few runs, by successive halving.

Changes that do not compete for the same decisions are tried together, in *teams*. Each one's gain
is then fitted from all the teams that it was in, so that one run tells of several changes.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from math import ceil, log2, sqrt
from typing import NamedTuple

from rulekeep.play.habits.changes import Change
from rulekeep.play.habits.practice import Practice
from rulekeep.runtime.errors import RuleError

FEWEST_RUNS = 16
"""For a team on one set of dice."""
_FEWEST_LATER = 24
"""Once the changes are fewer, it is worth making more runs for each time that they are set up."""
_FINALISTS = 6
_LARGEST_TEAM = 6
_MOST_ROUNDS = 12
_PASSES = 30
_BENEFIT_OF_DOUBT = 1
"""Standard errors. A change that has had few runs is kept before one that is known to be dull."""
_CLEAR = 5
"""Standard errors. A gain of so many is raced no further."""

Scores = Callable[[Sequence[Change], range], list[int]]
"""The score of each of these runs, with the changes made."""


@dataclass(eq=False)
class _Trial:
    """One team on one set of dice. `left` is its mean score, less all that has been fitted."""

    runs: int
    left: float


@dataclass(eq=False)
class _Cause:
    """A change or a set of dice, and what it adds to the scores of the trials that have it."""

    trials: list[_Trial] = field(default_factory=list)
    effect: float = 0
    runs: int = 0

    def join(self, trial: _Trial) -> None:
        self.trials.append(trial)
        self.runs += trial.runs
        trial.left -= self.effect

    def fit(self) -> None:
        step = sum(trial.left * trial.runs for trial in self.trials) / self.runs
        self.effect += step
        for trial in self.trials:
            trial.left -= step


class Standing(NamedTuple):
    """How much a change seems to gain, and by how many standard errors."""

    change: Change
    gain: float
    certainty: float
    stage: int
    """The last that it ran in."""
    runs: int
    error: float


class Race:
    """What `earlier` races found of a change counts as one more trial of it."""

    def __init__(
        self,
        practice: Practice,
        scores: Scores,
        group_of: Callable[[Change], object],
        earlier: Iterable[Standing],
    ) -> None:
        self._practice, self._scores, self._group_of = practice, scores, group_of
        self._causes: dict[Change, _Cause] = defaultdict(_Cause)
        for each in earlier:
            self._causes[each.change].join(_Trial(each.runs, each.gain))
        self._dice: list[_Cause] = []
        self._squares = self._freedom = 0.0
        self.failed: set[Change] = set()
        self.is_clear = False
        """Whether some change gained so much that the gains of a team cannot be added up."""

    def run(self, changes: Sequence[Change], runs: int) -> list[Standing]:
        """Every change whose runs did not fail: those that lasted longest first, and by gain."""
        stages = max(1, ceil(log2(len(changes) / _FINALISTS)) + 1)
        standings: dict[Change, Standing] = {}
        alive = list(changes)
        for stage in range(stages):
            if self.is_clear:
                self._causes.clear()
                self._dice.clear()
            size = 1 if self.is_clear else min(1 + stage, _LARGEST_TEAM)
            self._stage(alive, size, runs // stages)
            ranked = [self._standing(each, stage) for each in alive if each not in self.failed]
            ranked.sort(key=lambda each: -each.gain)
            standings |= {each.change: each for each in ranked}
            if self.is_clear or not ranked:
                break
            self.is_clear = ranked[0].certainty > _CLEAR
            kept = 2 * _FINALISTS if self.is_clear else max(_FINALISTS, len(ranked) // 2)
            ranked.sort(key=lambda each: -each.gain - _BENEFIT_OF_DOUBT * each.error)
            alive = [each.change for each in ranked[:kept]]
        finished = (each for each in standings.values() if each.change not in self.failed)
        return sorted(finished, key=lambda each: (-each.stage, -each.gain))

    def _stage(self, alive: Sequence[Change], size: int, runs: int) -> None:
        """The lesson as it is counts as a team, and has a good share of the runs."""
        crowd = max(Counter(map(self._group_of, alive)).values())
        teams = max(crowd, ceil(len(alive) / size))
        rounds = min(max(1, runs // (teams * _FEWEST_LATER)), _MOST_ROUNDS if size > 1 else 1)
        each = max(FEWEST_RUNS, runs // (rounds * (teams + 1)))
        for _ in range(rounds):
            numbers, dice = self._practice.fresh_dice(each), _Cause()
            for team in (), *self._teams(alive, teams):
                self._try(team, numbers, dice)
            self._dice.append(dice)
        running = [self._causes[each] for each in alive if each not in self.failed]
        for _ in range(_PASSES if size > 1 or len(self._dice) > 1 else 1):
            for cause in *running, *self._dice:
                cause.fit()

    def _teams(self, alive: Sequence[Change], count: int) -> list[list[Change]]:
        """Deals each group round in turn, so that no team has two of one group."""
        groups: dict[object, list[Change]] = defaultdict(list)
        for change in self._practice.random.sample(alive, len(alive)):
            groups[self._group_of(change)] += [] if change in self.failed else [change]
        dealt = [change for group in groups.values() for change in group]
        return [team for place in range(count) if (team := dealt[place::count])]

    def _try(self, team: Sequence[Change], numbers: range, dice: _Cause) -> None:
        try:
            scores = self._scores(team, numbers)
        except RuleError:
            if not team:
                raise
            self.failed.update(team)
            return
        mean = sum(scores) / len(scores)
        self._squares += sum((score - mean) ** 2 for score in scores)
        self._freedom += len(scores) - 1
        if not dice.trials:
            dice.effect = mean
        trial = _Trial(len(scores), mean)
        for cause in dice, *(self._causes[change] for change in team):
            cause.join(trial)

    def _standing(self, change: Change, stage: int) -> Standing:
        cause = self._causes[change]
        plain_runs = sum(dice.trials[0].runs for dice in self._dice)
        misfit = sum(trial.left**2 * trial.runs for trial in cause.trials) / len(cause.trials)
        variance = max(self._squares / self._freedom, misfit)
        error = sqrt(variance * (1 / cause.runs + 1 / plain_runs))
        certainty = cause.effect / (error or 1e-9)
        return Standing(change, cause.effect, certainty, stage, cause.runs, error)
