"""Finds the best of many changes in few runs, by successive halving.

Each change is played on the same dice as the lesson is, and is judged by the runs whose scores it
alters. So one that seldom applies, or seldom matters, is measured in few runs.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import ceil, log2, sqrt
from typing import NamedTuple

from rulekeep.play.habits.changes import Change
from rulekeep.play.habits.practice import Practice
from rulekeep.runtime.errors import RuleError

FEWEST_RUNS = 16
"""For a change on one set of dice."""
_FINALISTS = 8
_BENEFIT_OF_DOUBT = 1.5
"""Standard errors. A change that may gain much is kept before one that is known to be dull."""
_CLEAR = 5
"""Standard errors. A gain of so many is raced no further."""
_SAME_RUNS = 4
"""Changes that alter so many runs, and all in the same way, are taken to be one."""

Scores = Callable[[Sequence[Change], range], list[int]]
"""The score of each of these runs, with the changes made."""


class Standing(NamedTuple):
    """How much a change seems to gain, and the standard error of that.

    `gains` are those of the runs that it altered, by their numbers.
    """

    change: Change
    gain: float
    error: float
    stage: int
    """The last that it ran in."""
    runs: int
    gains: dict[int, int]

    @property
    def certainty(self) -> float:
        return self.gain / self.error

    @property
    def hope(self) -> float:
        """The most that it is likely to gain."""
        return self.gain + _BENEFIT_OF_DOUBT * self.error


class Race:
    """It adds to what `earlier` races found."""

    def __init__(self, practice: Practice, scores: Scores, earlier: Iterable[Standing]) -> None:
        self._practice, self._scores = practice, scores
        self._runs: dict[Change, int] = defaultdict(int)
        self._gains: dict[Change, dict[int, int]] = defaultdict(dict)
        for each in earlier:
            self._runs[each.change], self._gains[each.change] = each.runs, dict(each.gains)
        self.failed: set[Change] = set()
        self.is_clear = False
        """Whether some change gained so much that the others must be judged again after it."""

    def run(self, changes: Sequence[Change], runs: int) -> list[Standing]:
        """Every change whose runs did not fail: those that lasted longest first, and by gain."""
        stages = max(1, ceil(log2(len(changes) / _FINALISTS)) + 1)
        standings: dict[Change, Standing] = {}
        alive = list(changes)
        for stage in range(stages):
            self._play(alive, runs // stages)
            ranked = self._standings([each for each in alive if each not in self.failed], stage)
            standings |= {each.change: each for each in ranked}
            if self.is_clear or not ranked:
                break
            self.is_clear = max(each.certainty for each in ranked) > _CLEAR
            kept = _FINALISTS if self.is_clear else max(_FINALISTS, len(ranked) // 2)
            alive = _most_hopeful(_distinct(ranked), kept)
        finished = (each for each in standings.values() if each.change not in self.failed)
        return sorted(finished, key=lambda each: (-each.stage, -each.gain))

    def _play(self, changes: Sequence[Change], runs: int) -> None:
        numbers = self._practice.fresh_dice(max(FEWEST_RUNS, runs // (len(changes) + 1)))
        before = self._scores((), numbers)
        for change in changes:
            try:
                scores = zip(numbers, before, self._scores([change], numbers), strict=True)
            except RuleError:
                self.failed.add(change)
                continue
            self._runs[change] += len(numbers)
            self._gains[change] |= {number: new - old for number, old, new in scores if new != old}

    def _standings(self, changes: Sequence[Change], stage: int) -> list[Standing]:
        """Each error allows for one more altered run, of the usual size, than has been seen."""
        squares = [gain**2 for change in changes for gain in self._gains[change].values()]
        unseen = sum(squares) / len(squares) if squares else 1
        found = []
        for change in changes:
            runs, gains = self._runs[change], self._gains[change]
            total = sum(gains.values())
            spread = (runs * sum(gain**2 for gain in gains.values()) - total**2) / runs
            error = sqrt(spread + unseen) / runs
            found.append(Standing(change, total / runs, error, stage, runs, gains))
        return found


def _distinct(standings: Sequence[Standing]) -> list[Standing]:
    """Of those that do the same, it keeps the one with the fewest conditions."""
    found: dict[object, Standing] = {}
    for each in sorted(standings, key=lambda each: len(each.change.habit.conditions)):
        is_known = len(each.gains) >= _SAME_RUNS
        found.setdefault(tuple(each.gains.items()) if is_known else each.change, each)
    return list(found.values())


def _most_hopeful(standings: Sequence[Standing], count: int) -> list[Change]:
    """Forms of one habit do much alike, so no question has most of the places while others wait."""
    by_question = Counter[int]()
    first: list[Change] = []
    later: list[Change] = []
    for each in sorted(standings, key=lambda each: -each.hope):
        by_question[question := each.change.habit.question] += 1
        has_place = each.hope > 0 and by_question[question] <= count // 2
        (first if has_place else later).append(each.change)
    return [*first, *later][:count]
