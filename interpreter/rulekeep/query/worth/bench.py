"""Plays a query with and without some of its entries. Each public method is a task for a crew."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import sqrt
from operator import sub
from statistics import StatisticsError, fmean, pvariance, variance
from typing import NamedTuple

from rulekeep.chance import intervals
from rulekeep.chance.distribution import Distribution
from rulekeep.chance.intervals import Interval
from rulekeep.loading import Misuse
from rulekeep.play import habits
from rulekeep.play.enrolling import reseated
from rulekeep.play.habits.course import Lessons
from rulekeep.play.habits.learning import USEFUL_EFFORT, is_yes_a_loss
from rulekeep.play.habits.policy import Watch
from rulekeep.play.habits.practice import Noted, Practice
from rulekeep.play.players import player_called, policy_of
from rulekeep.query.changes import Change
from rulekeep.query.query import CheckedQuery, Query
from rulekeep.query.worth.emptying import Written
from rulekeep.query.worth.uses import Uses
from rulekeep.query.worth.withholding import Withholding
from rulekeep.runtime.errors import RuleError
from rulekeep.simulate.plan import Plan
from rulekeep.simulate.sampler import Sampler
from rulekeep_dsl.typed.symbols import Entry
from rulekeep_dsl.typed.types import BOOL

Absent = frozenset[int]
"""Some entries, by their places among those that can be withheld."""

_FIRST_PRACTICE = 5
_PRACTICE = 1.5
"""Runs of practice for each run that is counted: from nothing, and from another side's habits."""
_SELDOM = Fraction(1, 10)
"""Practice may never meet an entry that is offered in a smaller share of the runs."""
_GLANCE = 300
"""Runs that show whether a game can be played at all."""
_SIDES_KEPT = 8
_UNSEEN = 3.7
"""With 95% confidence, what was seen in no run comes at most this many times in as many runs."""


@dataclass(frozen=True)
class Side:
    """A game without some entries, and the habits for it.

    `offered` and `taken` count, of the runs that were `surveyed`, those in which each entry was.
    """

    absent: Absent
    lessons: Lessons
    offered: Counter[int] = field(default_factory=Counter)
    taken: Counter[int] = field(default_factory=Counter)
    surveyed: int = 0


class Rarities(NamedTuple):
    """Entries that are seldom offered; those whose taking changes a result; and those it helps."""

    seldom: frozenset[int]
    felt: frozenset[int]
    helpful: frozenset[int]


class Trial(NamedTuple):
    """`side` is the one with the entry. Unless it `came_up`, no run showed that it was there."""

    change: Change
    side: Side
    came_up: bool


class Bench:
    """`packs` name those whose entries are tried. Raises `Misuse` if the query does not suit."""

    def __init__(self, query: Query, packs: Collection[str], plan: Plan) -> None:
        checked = replace(query, policy=query.policy or habits.NAME).check(enrols=False)
        main = checked.main
        checked.require_figure("worth")
        self.uses = Uses(checked.program, main, packs)
        is_under_way = bool(query.start)
        self._withholding = Withholding(checked.program, main, self.uses, is_under_way=is_under_way)
        self.entries = self._withholding.entries
        self._places = {entry: place for place, entry in enumerate(self.entries)}
        self.query = replace(checked, program=self._withholding.program).enrolled()
        if not self.query.is_compiled:
            raise Misuse(f"`{self.query.player}` is too slow for `worth`; leave it out")
        self.practises = self.query.course is not None
        if not self.practises:
            self.query = _watched(self.query)
        assert self.query.course is not None
        self.course = self.query.course
        job = self.course.job(is_under_way=is_under_way)
        mode = replace(job.mode, unsettled=job.mode.unsettled | self._withholding.unsettled)
        self._sampler = Sampler(replace(job, mode=mode), plan.engine)
        self._sampler.expect(float("inf"))
        self._runs, self._seed = plan.runs, plan.seed
        self._withheld: tuple[Absent, Sequence[Written]] | None = None
        self._results: dict[tuple[Absent, Lessons], list[int]] = {}

    def explore(self) -> tuple[set[int], bool]:
        """The entries that any way of playing is offered; and whether a yes is a loss."""
        self._withhold(Absent())
        blank, _ = self.course.learn(self._sampler, self._seed, None, 1)
        self._play(Side(Absent(), blank), range(1), explains=True)
        practice, *_ = self.course.practices(self._sampler, blank, self._seed)
        offered = self._surveyed(Side(Absent(), blank), Watch.EXPLORES, times=4).offered
        return set(offered), is_yes_a_loss(practice.survey(blank[0]))

    def practise(self, absent: Absent, attempt: int) -> Side | str:
        """The side with habits of its own, or why it cannot be played. Attempts differ in dice."""
        blank = Side(absent, self.course.blank)
        try:
            return self._improved(blank, _FIRST_PRACTICE, self.entries, attempt)
        except RuleError as error:
            return error.brief

    def best_of(self, attempts: Sequence[Side | str]) -> Side | str:
        """Each one's habits are offered to the best so far, instead of its own and as well."""
        if faults := [each for each in attempts if isinstance(each, str)]:
            return faults[0]
        best, *others = (each for each in attempts if isinstance(each, Side))
        try:
            for other in others:
                pairs = zip(best.lessons, other.lessons, strict=True)
                both = tuple(own.led_by(theirs.habits) for own, theirs in pairs)
                best = self._with_if_better(self._with_if_better(best, other.lessons), both)
            self._play(best, range(min(self._runs, _GLANCE)))
            return self._misread(best) or best
        except RuleError as error:
            return error.brief

    def pooled(self, side: Side, other: Side, runs: int = 0) -> Side:
        """With what the other has learnt, if that is shown to be better.

        Each finds only some of the good habits, and the luck of that is no entry's worth.
        """
        lessons = self._merged(side, other, [self.entries[place] for place in other.absent])
        return self._with_if_better(side, lessons, runs)

    def rarities(self, full: Side, places: Collection[int]) -> Rarities:
        """Practice looks at too few runs to be sure of meeting these, so each is taken outright."""
        seen = self._surveyed(full, Watch.EXPLORES, times=4)
        felt, helpful = set[int](), set[int]()
        seldom = Absent(each for each in places if seen.offered[each] < _SELDOM * seen.surveyed)
        full = replace(full, lessons=self._suited(full.lessons, seldom))  # One may hide another.
        for place in sorted(seldom):
            eager = replace(full, lessons=self.course.eager_for(full.lessons, self.entries[place]))
            with suppress(RuleError):
                if self._counted(eager) != self._counted(full):
                    felt.add(place)
            if place in felt and self._taking_if_better(full, [place]) != full:
                helpful.add(place)
        return Rarities(seldom, frozenset(felt), frozenset(helpful))

    def stretch(self, games: Sequence[Sequence[Side | str]], rare: Rarities) -> float:
        """How many times as wide an interval is with the luck of learning as with the dice alone.

        It compares the attempts at each game. What is taken outright owes nothing to that luck.
        """
        learning = dice = 0.0
        for attempts in games if self.practises else ():
            sides = (each for each in attempts if isinstance(each, Side))
            plain = (replace(it, lessons=self._suited(it.lessons, rare.seldom)) for it in sides)
            with suppress(RuleError, StatisticsError):
                results = list(map(self._counted, plain))
                learning += variance(map(fmean, results))
                dice += fmean(map(pvariance, results)) / self._runs
        return sqrt(1 + learning / dice) if dice else 1

    def vary(
        self, place: int, absent: Absent, full: Side, bare: Side, rare: Rarities, stretch: float
    ) -> Trial | str:
        """Compares the games without `absent`, with and without one more entry. Or says why not.

        Habits start from those of the `full` game or the `bare` one, with the best of the other's.
        What the second game learns is offered to the first, so that a habit that has nothing to
        do with the entry is not taken for its worth.
        """
        entry, known = self.entries[place], bare if absent else full
        sides = [absent - {place}, absent | {place}]
        if known.absent not in sides or known.absent == sides[1]:
            sides.reverse()
        first, second = (Side(each, self._suited(known.lessons, each)) for each in sides)
        try:
            if reason := self._misread(first if place in first.absent else second):
                return reason
            if place not in rare.felt and not self._is_noticed(first, second):
                nothing = replace(self._change(first, first), interval=Interval(0, 0))
                return Trial(nothing, first, False)
            if first.absent != known.absent:
                first = self._improved(first, _PRACTICE)
                second = replace(second, lessons=self._suited(first.lessons, second.absent))
            if place in second.absent:
                second = self.pooled(second, bare, USEFUL_EFFORT)
            else:
                second = self._with_if_no_worse(second, self._suited(full.lessons, second.absent))
            second = self._improved(second, _PRACTICE, [entry])
            first = self._with_if_no_worse(first, self._merged(first, second, [entry]))
            without, with_ = (first, second) if place in first.absent else (second, first)
            with_ = self._with_if_better(with_, without.lessons)  # It can always leave the entry.
            others = sorted(rare.helpful - without.absent)
            without = self._taking_if_better(without, others)
            with_ = self._taking_if_better(with_, [*others, *rare.felt & {place}])
            change = self._stretched(self._change(without, with_), stretch)
            return Trial(change, self._surveyed(with_), True)
        except RuleError as error:
            return f"a run fails: {error.brief}"

    def _misread(self, side: Side) -> str | None:
        """Names a list that it empties, if the rules' asking whether it is empty matters."""

        def matters(lists: Sequence[Written]) -> bool:
            plain = self._counted(side)
            with suppress(RuleError):
                return self._play(side, range(self._runs), marked=lists) != plain
            return True

        lists = self._withholding.emptying.emptied({self.entries[place] for place in side.absent})
        if not (lists and matters(lists)):
            return None
        while half := len(lists) // 2:
            lists = lists[:half] if matters(lists[:half]) else lists[half:]
        return f"`{lists[0].path}` is empty, which may mean something else to the rules"

    def _withhold(self, absent: Absent, marked: Sequence[Written] = ()) -> None:
        if (absent, marked) != self._withheld:
            entries = {self.entries[place] for place in absent}
            program = self._withholding.without(self.course.program, entries, marked)
            self._sampler.start_from(
                self.query.prepare if self.query.asked.start else None, program
            )
            self._withheld = absent, marked

    def _suited(self, lessons: Lessons, absent: Absent) -> Lessons:
        return self.course.without(lessons, {self.entries[place] for place in absent})

    def _improved(
        self, side: Side, share: float, favoured: Sequence[Entry] = (), attempt: int = 0
    ) -> Side:
        self._withhold(side.absent)
        effort = max(int(share * self._runs), USEFUL_EFFORT) if self.practises else 0
        seed = self._seed, sorted(side.absent), attempt
        lessons, _ = self.course.learn(self._sampler, seed, side.lessons, effort or 1, favoured)
        return replace(side, lessons=lessons)

    def _merged(self, side: Side, other: Side, entries: Sequence[Entry]) -> Lessons:
        """The other's habits, after the side's own for these entries."""
        rest = self.course.without(side.lessons, entries)
        theirs = self._suited(other.lessons, side.absent)
        return tuple(
            own.with_habits((*(h for h in own.habits if h not in common.habits), *new.habits))
            for own, common, new in zip(side.lessons, rest, theirs, strict=True)
        )

    def _with_if_no_worse(self, side: Side, lessons: Lessons) -> Side:
        if lessons == side.lessons:
            return side
        self._withhold(side.absent)
        is_no_worse = self.course.is_no_worse(self._sampler, self._seed, side.lessons, lessons)
        return replace(side, lessons=lessons) if is_no_worse else side

    def _with_if_better(self, side: Side, lessons: Lessons, runs: int = 0) -> Side:
        if not self.practises or lessons == side.lessons:
            return side
        self._withhold(side.absent)
        runs = runs or max(self._runs, USEFUL_EFFORT)
        lessons = self.course.better(self._sampler, self._seed, side.lessons, lessons, runs)
        return replace(side, lessons=lessons)

    def _taking_if_better(self, side: Side, places: Sequence[int]) -> Side:
        for entry in (self.entries[place] for place in places):
            side = self._with_if_better(side, self.course.eager_for(side.lessons, entry))
        return side

    def _is_noticed(self, first: Side, second: Side) -> bool:
        """Whether any question or any result differs, in play that explores or in the count."""
        one, other = ([run for _, run in self._noted(it, Watch.EXPLORES)] for it in (first, second))
        return one != other or self._counted(first) != self._counted(second)

    def _noted(self, side: Side, watch: Watch, times: int = 1) -> Iterator[tuple[Practice, Noted]]:
        self._withhold(side.absent)
        practices = self.course.practices(self._sampler, side.lessons, self._seed)
        for practice, lesson in zip(practices, side.lessons, strict=True):
            yield from ((practice, run) for run in practice.survey(lesson, watch, times))

    def _play(
        self, side: Side, numbers: range, *, explains: bool = False, marked: Sequence[Written] = ()
    ) -> list[int]:
        self._withhold(side.absent, marked)
        self._sampler.give(self.course.settings(side.lessons))
        [found] = self._sampler.sample(self._seed, numbers, explains=explains)
        return [int(id_ == "true" if self.query.main.result is BOOL else id_) for id_ in found]

    def _counted(self, side: Side) -> list[int]:
        """The last few are kept, since many trials share one side."""
        key = side.absent, side.lessons
        self._results[key] = self._results.pop(key, []) or self._play(side, range(self._runs))
        if len(self._results) > _SIDES_KEPT:
            del self._results[next(iter(self._results))]
        return self._results[key]

    def _change(self, without: Side, with_: Side) -> Change:
        before, after, runs = self._counted(without), self._counted(with_), self._runs
        gains = Counter(map(sub, after, before))
        if self.query.main.result is BOOL:
            interval = intervals.of_paired_change(gains[1], gains[-1], runs)
        elif len(gains) > 1:
            interval = Distribution.of_counts(gains).mean_interval
        else:
            [gain], results = gains, (*before, *after)
            margin = _UNSEEN * max(1, max(results) - min(results)) / runs
            interval = Interval(gain - margin, gain + margin)
        return Change(Fraction(sum(before), runs), Fraction(sum(after), runs), interval)

    def _stretched(self, change: Change, times: float) -> Change:
        low, high = (change.amount + times * (end - change.amount) for end in change.interval)
        if self.query.main.result is BOOL:
            low, high = max(low, -1), min(high, 1)
        return replace(change, interval=Interval(low, high))

    def _surveyed(self, side: Side, watch: Watch = Watch.NOTES, times: int = 1) -> Side:
        offered, taken, surveyed = Counter[int](), Counter[int](), 0
        for practice, run in self._noted(side, watch, times):
            surveyed += 1
            for counts, entries in zip((offered, taken), practice.entries_in(run), strict=True):
                counts.update(self._places[each] for each in entries if each in self._places)
        return replace(side, offered=offered, taken=taken, surveyed=surveyed)


def _watched(query: CheckedQuery) -> CheckedQuery:
    """With a policy of no habits over the one that is named, so that its answers can be noted."""
    rest = query.seats.rest.player
    program = replace(query.program, default_policy=policy_of(player_called(query.program, rest)))
    players = {seat: habits.NAME for seat in query.seats if seat.player == rest}
    return replace(query, program=program, seats=reseated(query.seats, players)).enrolled()
