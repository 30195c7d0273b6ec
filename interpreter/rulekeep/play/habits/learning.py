"""Improves a lesson: races the changes that might help, and keeps those that pass a fair test."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, zip_longest
from math import inf, log2, sqrt
from operator import sub
from statistics import pstdev
from typing import NamedTuple

from rulekeep.play.habits.changes import Change, Proposer, changed, submenus
from rulekeep.play.habits.habit import Habit, Lesson
from rulekeep.play.habits.policy import Watch
from rulekeep.play.habits.practice import Noted, Practice
from rulekeep.play.habits.racing import FEWEST_RUNS, Race, Standing
from rulekeep.runtime.errors import RuleError

FULL_EFFORT = 125_000
"""Runs."""
USEFUL_EFFORT = 3_000
"""With much less than this, it would not try any habit."""
_QUESTIONS_IN_A_RUN = 70
"""A game with more is given fewer runs."""
_LEAST_EFFORT = 4_000
_FIRST_SHARE = 9
_LEAST_RACE = 1_500
_TEST_SHARE = 3
_MOST_RACED = 96
_SCREENING_SHARE = 6
_SCREENING_RUNS = 64
"""For each change, on average."""
_TEST_BLOCKS = 8
_PILOT = 400
_FEW_LOSSES = 0.15
_SAVED_BY_FEW_LOSSES = 0.3
_SIGNIFICANT = 1.7
_DECISIVE = 4
_HARMFUL = -2.5
_PROMISING = 2
_PRICE_OF_A_CONDITION = 0.5
"""These five are in standard errors."""
_MOST_REFINED = 10
_PRUNING_SHARE = 20
_NEGLIGIBLE_CHANCE = 0.003
_NEGLIGIBLE_SPREAD = 0.005
"""Of the standard deviation of a number."""


class Gain(NamedTuple):
    """How much one lesson's mean score is above another's, and the standard error of that."""

    mean: float
    error: float

    @property
    def certainty(self) -> float:
        return self.mean / self.error if self.mean else 0

    @property
    def is_significant(self) -> bool:
        return self.certainty >= _SIGNIFICANT


class Learner:
    """It makes about `effort` runs at most, and tries the habits that it `favours` first."""

    def __init__(
        self, practice: Practice, effort: int, favours: Callable[[Habit], bool] = lambda _: False
    ) -> None:
        self._practice, self._favours = practice, favours
        self._allowed = effort
        plain = practice.survey(Lesson())
        lengths = [len(run.decisions) for run in plain]
        waits = [decision.since_roll for run in plain for decision in run.decisions]
        self._blank = Lesson((), 20 + 2 * max(waits, default=0), 100 + 5 * max(lengths, default=0))
        self._asks = any(lengths)
        self._sign = -1 if is_yes_a_loss(plain) != practice.policy.is_against else 1
        affordable = effort * _QUESTIONS_IN_A_RUN * len(lengths) // max(1, sum(lengths))
        self._effort = min(effort, max(affordable, _LEAST_EFFORT))
        self._end = practice.spent + self._effort - self._effort // _PRUNING_SHARE
        self._negligible = _NEGLIGIBLE_CHANCE
        if plain and not practice.is_chance:
            self._negligible = _NEGLIGIBLE_SPREAD * pstdev(int(run.result) for run in plain)
        self._plain = plain
        self._raced: set[Change] = set()
        self._standings: dict[Change, Standing] = {}
        """What is known of each change, while no habit that it competes with has changed."""
        self._rejected: set[Change] = set()
        self._screenings = self._effort // _SCREENING_SHARE // _SCREENING_RUNS
        """How many changes it may screen, which it does once."""
        self._leads: list[Habit] = []
        """Those that did best in the last race, and were not kept."""

    @property
    def spent(self) -> int:
        """How much of the effort it has used. A run of a long game counts as several."""
        return self._practice.spent * self._allowed // self._effort

    def learn(self, start: Lesson) -> Lesson:
        """A lesson that is no worse than `start`, or than having no habits."""
        practice, lesson = self._practice, self._blank
        if not self._asks or self._effort < _LEAST_RACE:
            return self.fitted(start)
        runs = max(self._effort // _FIRST_SHARE, _LEAST_RACE)
        if start.habits and self.gain(lesson, self.fitted(start), runs // _TEST_SHARE).mean >= 0:
            lesson = self.fitted(start)
        ways = None
        while (left := self._runs_left(lesson)) >= _LEAST_RACE:
            if ways is None:
                ways = submenus(practice.policy, practice.survey(lesson, Watch.EXPLORES, times=2))
            seen = practice.survey(lesson) if lesson.habits else self._plain
            runs = left if left < 1.5 * runs else runs
            better = self._improved(lesson, Proposer(practice.policy, lesson, seen, ways), runs)
            if better is None:
                break
            runs *= 1 if better != lesson else 2
            lesson = better
        return lesson if lesson.habits == start.habits else self._confirmed(self._pruned(lesson))

    def fitted(self, lesson: Lesson) -> Lesson:
        """Its habits, with the limits that suit this game."""
        return replace(self._blank, habits=lesson.habits)

    def gain(self, old: Lesson, new: Lesson, runs: int) -> Gain:
        """Of the new lesson, on the same fresh dice. It stops early once there is no doubt."""
        gains: list[int] = []
        for _ in range(_TEST_BLOCKS):
            numbers = self._practice.fresh_dice(max(FEWEST_RUNS, runs // _TEST_BLOCKS))
            before = self._scores(old, numbers)
            try:
                gains += map(sub, self._scores(new, numbers), before)
            except RuleError:
                return Gain(-inf, 1)
            gain = Gain(sum(gains) / len(gains), sqrt(sum(g * g for g in gains)) / len(gains))
            if abs(gain.certainty) >= _DECISIVE:
                break
        return gain

    def _pruned(self, lesson: Lesson) -> Lesson:
        """Without the habits that are shown to add next to nothing, as some do after later ones."""
        spare = self._effort // _PRUNING_SHARE + max(0, self._end - self._practice.spent) // 4
        runs, survey = spare // (2 * len(lesson.habits) or 1), self._practice.survey
        for habit in lesson.habits if len(lesson.habits) > 1 else ():
            fewer = changed(lesson, [Change(None, habit)])
            gain = self.gain(lesson, fewer, runs)
            if runs >= _PILOT:
                is_idle = gain.mean - gain.error >= -self._negligible
            else:
                is_idle = not gain.error and survey(fewer) == survey(lesson)
            if is_idle:
                lesson = fewer
        return lesson

    def _confirmed(self, lesson: Lesson) -> Lesson:
        """Without the habits that lower a mean over all the runs that are left.

        One rare disaster can outweigh many small gains, and a short test does not meet it.
        """
        runs = (self._end - self._practice.spent) // (2 * len(lesson.habits) or 1)
        if self._practice.is_chance or runs < _LEAST_RACE:
            return lesson
        for habit in lesson.habits:
            fewer = changed(lesson, [Change(None, habit)])
            numbers = self._practice.fresh_dice(runs)
            with suppress(RuleError):
                if sum(self._scores(fewer, numbers)) > sum(self._scores(lesson, numbers)):
                    lesson = fewer
        return lesson

    def _scores(self, lesson: Lesson, numbers: range) -> list[int]:
        results = self._practice.results(lesson, numbers)
        return results if self._sign > 0 else [-result for result in results]

    def _runs_left(self, lesson: Lesson) -> int:
        """None if it hardly ever loses; and fewer if it mostly wins, as luck then hides less."""
        end = self._end
        if self._practice.is_chance:
            numbers = self._practice.fresh_dice(min(_PILOT, self._effort // 20))
            losses = sum(score < max(0, self._sign) for score in self._scores(lesson, numbers))
            if losses <= _NEGLIGIBLE_CHANCE * len(numbers):
                return 0
            if losses < _FEW_LOSSES * len(numbers):
                end -= int(_SAVED_BY_FEW_LOSSES * self._effort)
        return end - self._practice.spent

    def _improved(self, lesson: Lesson, proposer: Proposer, runs: int) -> Lesson | None:
        """The lesson itself if no change passes, or None if there is none to try."""
        tested = runs // _TEST_SHARE
        room = int((runs - tested) / FEWEST_RUNS / log2(runs / FEWEST_RUNS) * 2)
        room = min(room, _MOST_RACED) if self._raced else 2 * room
        if not (changes := self._candidates(lesson, proposer, room)):
            return None
        race, standings = self._race(lesson, changes, runs - tested)
        self._standings |= {each.change: each for each in standings}
        self._rejected.update(each.change for each in standings if each.certainty < _HARMFUL)
        self._leads = [each.change.new for each in standings[:_MOST_REFINED] if each.change.new]
        if team := _best_team(standings[:1] if race.is_clear else standings, proposer):
            better = changed(lesson, team)
            gain = self.gain(lesson, better, tested // 2)
            if gain.is_significant and gain.mean > self._negligible:
                self._forget(None if race.is_clear else {each.habit.question for each in team})
                return better
            self._standings = {c: s for c, s in self._standings.items() if c not in team}
        return lesson

    def _race(
        self, lesson: Lesson, changes: Sequence[Change], runs: int
    ) -> tuple[Race, list[Standing]]:
        def scores(team: Sequence[Change], numbers: range) -> list[int]:
            return self._scores(changed(lesson, team), numbers)

        race = Race(self._practice, scores, filter(None, map(self._standings.get, changes)))
        standings = race.run(changes, runs)
        self._raced.update(changes)
        self._rejected |= race.failed
        return race, standings

    def _screened(self, lesson: Lesson, plain: Sequence[Change]) -> list[Change]:
        """Of those that the first race had no room for, any that gain plainly in a short one."""
        untried = [each for each in plain if each not in self._raced][: self._screenings]
        if not (self._raced and untried):
            return []
        self._screenings = 0
        _, standings = self._race(lesson, untried, _SCREENING_RUNS * len(untried))
        return [each.change for each in standings if each.certainty > _PROMISING]

    def _forget(self, questions: set[int] | None) -> None:
        """Forgets what was found of the changes at these questions, or with None at any."""
        self._standings = {
            change: standing
            for change, standing in self._standings.items()
            if questions is not None and change.habit.question not in questions
        }

    def _candidates(self, lesson: Lesson, proposer: Proposer, room: int) -> list[Change]:
        """Plain changes; then narrower forms of the best so far; and then of any."""
        random = self._practice.random
        leads = [change for habit in self._leads for change in proposer.adding(habit)]
        plain = list(proposer.plain())
        random.shuffle(plain)
        leads += self._screened(lesson, plain)
        plain.sort(key=self._hope, reverse=True)
        promising = self._refined(proposer, [*lesson.habits, *self._leads])
        favoured = [each for each in plain if self._favours(each.habit) or not each.new]
        mixed = _in_turn([*(iter(plain[start::3]) for start in range(3)), promising])
        rest = self._refined(proposer, [each.new for each in plain if each.new])
        wanted = (
            each for each in chain(leads, favoured, mixed, rest) if each not in self._rejected
        )
        found: dict[Change, None] = {}
        for change in wanted:
            found[change] = None
            if len(found) >= max(room, len(favoured)):
                break
        return list(found)

    def _hope(self, change: Change) -> float:
        """How much it deserves a place in a race.

        There are many ways through submenus, so each is first tried for everyone at once.
        """
        if standing := self._standings.get(change):
            return standing.hope
        is_way = len(change.habit.steps) > 1
        return 0 if is_way and (change in self._raced or change.habit.conditions) else inf

    def _refined(self, proposer: Proposer, habits: Sequence[Habit]) -> Iterator[Change]:
        def shuffled(habit: Habit) -> Iterator[Change]:
            changes = list(proposer.refined(habit))
            yield from self._practice.random.sample(changes, len(changes))

        return _in_turn(list(map(shuffled, habits)))


def _in_turn(sources: Sequence[Iterator[Change]]) -> Iterator[Change]:
    return filter(None, chain.from_iterable(zip_longest(*sources)))


def _best_team(standings: Sequence[Standing], proposer: Proposer) -> list[Change]:
    """The winner, with the best of each other group that plainly gains."""
    team: dict[object, Change] = {}
    for each in sorted(standings, key=_merit, reverse=True):
        if each.stage == standings[0].stage and each.certainty > (_PROMISING if team else 0):
            team.setdefault(proposer.group_of(each.change), each.change)
    return list(team.values())


def _merit(standing: Standing) -> float:
    """Of two habits that do about as well, the plainer is wanted."""
    conditions = len(standing.change.habit.conditions)
    return standing.gain - _PRICE_OF_A_CONDITION * standing.error * conditions


def is_yes_a_loss(runs: Sequence[Noted]) -> bool:
    """Whether the expression is true just when the players miss their goal."""
    opposed = {("true", False), ("false", True)}
    return bool(runs) and all((run.result, run.is_goal_met) in opposed for run in runs)
