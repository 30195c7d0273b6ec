"""Proposes changes to a lesson, from the questions that were seen to be asked."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from rulekeep.play.habits.features import Sort
from rulekeep.play.habits.habit import (
    MOST_STEPS,
    NO_LEAST,
    NO_MOST,
    NONE,
    Condition,
    Habit,
    How,
    Key,
    Lesson,
    Step,
)
from rulekeep.play.habits.keys import MADE
from rulekeep.play.habits.policy import HabitPolicy
from rulekeep.play.habits.practice import Decision, Noted

_FEW_NUMBERS = 7
_MOST_PLACES = 4
_MOST_VALUES = 8
_MOST_THRESHOLDS = 12
_MOST_CONDITIONS = 3
_MOST_OPENERS = 2

_Item = TypeVar("_Item")
Cases = int
"""Some of a question's decisions, as one bit for each."""
Conditions = tuple[Condition, ...]


class Change(NamedTuple):
    """`new` takes the place of `old`. With no `old` it goes first, or last if it is a fallback."""

    new: Habit | None
    old: Habit | None = None
    is_fallback: bool = False

    @property
    def habit(self) -> Habit:
        habit = self.new or self.old
        assert habit is not None
        return habit


def changed(lesson: Lesson, changes: Iterable[Change]) -> Lesson:
    habits = list(lesson.habits)
    for new, old, is_fallback in changes:
        place = len(habits) if is_fallback else 0
        if old in habits:
            del habits[place := habits.index(old)]
        habits[place:place] = [new] if new else []
    return lesson.with_habits(tuple(habits))


def steps_to(policy: HabitPolicy, decision: Decision) -> dict[Step, bool]:
    """Each step that finds an option here, and whether it may change the answer."""
    number, options, keys = decision.question, decision.options, policy.keys[decision.question]
    found: dict[Step, bool] = {}
    ends = {
        Step(number, How.PLACE, place): key != decision.answer
        for place, key in zip((1, 0), (*options[:1], *options[-1:]), strict=False)
    }
    if isinstance(decision.answer, tuple):
        for key in dict.fromkeys(options):
            taken = decision.answer.count(key)
            found[Step(number, How.WITH, key)] = taken < options.count(key)
            found[Step(number, How.WITHOUT, key)] = taken > 0
        return found
    if keys.are_ordered and len(options) > _FEW_NUMBERS:
        return ends
    for place, key in enumerate(options, 1):
        if isinstance(key, int) and (key == NONE or key > MADE or not keys.is_record):
            found[Step(number, How.VALUE, key)] = key != decision.answer
        elif key != MADE:
            has_twin = options.count(key) > 1
            found[Step(number, How.FIRST, key)] = has_twin or key != decision.answer
            found |= {Step(number, How.LAST, key): True} if has_twin else {}
        elif place <= _MOST_PLACES:
            found[Step(number, How.PLACE, place)] = True
    return found | ends if keys.are_ordered or not keys.are_numbers else found


class _Asked:
    """The decisions of one question."""

    def __init__(self, policy: HabitPolicy, decisions: Sequence[Decision]) -> None:
        number = decisions[0].question
        self.features = policy.features[number]
        self.all = (1 << len(decisions)) - 1
        self.offering = Counter[Step]()
        self.changing = Counter[Step]()
        """The cases in which each step finds an option, and in which that is another answer."""
        self._having: list[dict[int, Cases]] = [defaultdict(int) for _ in self.features]
        alike: dict[Decision, Cases] = defaultdict(int)
        for place, decision in enumerate(decisions):
            alike[decision._replace(since_roll=0)] |= 1 << place
        for decision, cases in alike.items():
            for having, key in zip(self._having, decision.features, strict=True):
                having[key] |= cases
            for step, is_other in steps_to(policy, decision).items():
                self.offering[step] |= cases
                self.changing[step] |= cases if is_other else 0
        if policy.keys[number].are_ordered and not policy.questions[number].several:
            self._add_numbers(decisions)

    def _add_numbers(self, decisions: Sequence[Decision]) -> None:
        """A spread of a long range, with the neighbours of its commonest answer."""
        longest = max((each.options for each in decisions), key=len)
        answers = [each.answer for each in decisions]
        usual = max(sorted(set(answers), key=str), key=answers.count)
        near = [key for key in longest if isinstance(usual, int) and key in (usual - 1, usual + 1)]
        for key in (*near, *_spread(longest, _FEW_NUMBERS - 2)[1:-1]):
            step = Step(decisions[0].question, How.VALUE, key)
            for place, decision in enumerate(decisions):
                self.offering[step] |= (key in decision.options) << place
                self.changing[step] |= (key in decision.options and key != decision.answer) << place

    def meeting(self, conditions: Conditions) -> Cases:
        cases = self.all
        for feature, low, high in conditions:
            cases &= sum(each for key, each in self._having[feature].items() if low <= key <= high)
        return cases

    def participants(self) -> list[Conditions]:
        """Each that was asked, if there are several; and anyone."""
        if not self.features or self.features[0].sort is not Sort.PARTICIPANT:
            return [()]
        asked = sorted(self._having[0])
        return [*((Condition(0, key, key),) for key in asked if len(asked) > 1), ()]

    def narrower(self, conditions: Conditions, within: Cases) -> Iterator[Conditions]:
        """With one more condition, or with another in the place of one on the same feature."""
        for number, feature in enumerate(self.features):
            others = tuple(each for each in conditions if each.feature != number)
            if feature.sort is Sort.PARTICIPANT or len(others) >= _MOST_CONDITIONS:
                continue
            cases = self.meeting(others) & within
            seen = sorted(key for key, each in self._having[number].items() if each & cases)
            tests = [Condition(number, key, key) for key in seen[:_MOST_VALUES]]
            if feature.keys.are_ordered:
                edges = list(pairwise(key for key in seen if key != NONE))
                ends = {end for each in conditions if each.feature == number for end in each[1:]}
                near = [edge for at, edge in enumerate(edges) if _is_near(edges, at, ends)]
                tests = [test for test in tests if test.low == NONE]
                for below, above in (*near, *_spread(edges, _MOST_THRESHOLDS)):
                    tests += Condition(number, NO_LEAST, below), Condition(number, above, NO_MOST)
            yield from (tuple(sorted((*others, test))) for test in tests)


def _is_near(edges: Sequence[tuple[int, int]], at: int, ends: set[int]) -> bool:
    return any(end in edge for edge in edges[max(0, at - 2) : at + 3] for end in ends)


def _spread(items: Sequence[_Item], count: int) -> Sequence[_Item]:
    if len(items) <= count:
        return items
    return [items[place * (len(items) - 1) // (count - 1)] for place in range(count)]


def submenus(policy: HabitPolicy, explored: Sequence[Noted]) -> dict[Step, list[Step]]:
    """For each answer that leads straight to a question that few others do, the steps there."""
    following: dict[tuple[int, int], dict[Key, dict[Step, None]]] = defaultdict(dict)
    for run in explored:
        for first, second in pairwise(run.decisions):
            is_next = second.since_roll > 1 and second.question != first.question
            if is_next and not isinstance(first.answer, tuple):
                steps = following[first.question, second.question].setdefault(first.answer, {})
                steps |= dict.fromkeys(steps_to(policy, second))
    found: dict[Step, list[Step]] = defaultdict(list)
    for (question, _), by_answer in following.items():
        for key, steps in by_answer.items() if len(by_answer) <= _MOST_OPENERS else ():
            is_copy = policy.keys[question].is_record and isinstance(key, int) and NONE < key < MADE
            how = How.FIRST if is_copy or isinstance(key, str) else How.VALUE
            found[Step(question, how, key)] += steps
    return found


class Proposer:
    """`ways` are the submenus. Of changes that would have done the same, only the first is made."""

    def __init__(
        self,
        policy: HabitPolicy,
        lesson: Lesson,
        runs: Sequence[Noted],
        ways: dict[Step, list[Step]],
    ) -> None:
        by_question = defaultdict(list)
        for decision in (decision for run in runs for decision in run.decisions):
            by_question[decision.question].append(decision)
        self._asked = {number: _Asked(policy, each) for number, each in by_question.items()}
        self._lesson, self._ways = lesson, ways
        self._made: set[object] = set()

    def group_of(self, change: Change) -> object:
        """Changes of one group compete for the same decisions, so they are not tried together."""
        habit = change.habit
        asked = self._asked.get(habit.question)
        is_personal = asked and habit.conditions[:1] in asked.participants()
        return habit.question, habit.conditions[:1] if is_personal else ()

    def plain(self) -> Iterator[Change]:
        """An answer for one participant, or for anyone; and the dropping of each habit."""
        yield from (Change(None, habit) for habit in self._lesson.habits)
        for asked in self._asked.values():
            for conditions in asked.participants():
                for step in asked.offering:
                    for steps in self._ways_from((step,)):
                        yield from self.adding(Habit(conditions, steps))

    def adding(self, habit: Habit) -> Iterator[Change]:
        """Before the other habits; and after them, if any would then come first."""
        if not (asked := self._asked.get(habit.question)) or habit in self._lesson.habits:
            return
        first, *later = habit.steps
        cases = (
            asked.meeting(habit.conditions) & (asked.offering if later else asked.changing)[first]
        )
        if self._is_new(habit.steps, None, cases):
            yield Change(habit)
            taken = 0
            for other in (each for each in self._lesson.habits if each.question == habit.question):
                taken |= asked.meeting(other.conditions) & asked.offering[other.steps[0]]
            if cases & taken and self._is_new(habit.steps, None, cases & ~taken):
                yield Change(habit, None, True)

    def refined(self, habit: Habit) -> Iterator[Change]:
        """The habit under narrower conditions, whether or not it is in the lesson."""
        if not (asked := self._asked.get(habit.question)):
            return
        offering = asked.offering[habit.steps[0]]
        for conditions in asked.narrower(habit.conditions, offering):
            new, cases = Habit(conditions, habit.steps), asked.meeting(conditions) & offering
            if habit not in self._lesson.habits:
                yield from self.adding(new)
            elif cases != asked.meeting(habit.conditions) & offering:
                yield from [Change(new, habit)] if self._is_new(habit.steps, habit, cases) else ()

    def _is_new(self, steps: tuple[Step, ...], old: Habit | None, cases: Cases) -> bool:
        is_new = bool(cases) and (steps, old, cases) not in self._made
        self._made.add((steps, old, cases))
        return is_new

    def _ways_from(self, steps: tuple[Step, ...]) -> Iterator[tuple[Step, ...]]:
        """A question that is asked anyway has habits of its own, so no way goes through it."""
        yield steps
        for step in self._ways.get(steps[-1], ()) if len(steps) < MOST_STEPS else ():
            is_asked = step.question in self._asked and not self._is_on_a_way(step.question)
            if not is_asked and all(step.question != each.question for each in steps):
                yield from self._ways_from((*steps, step))

    def _is_on_a_way(self, question: int) -> bool:
        later = (step for habit in self._lesson.habits for step in habit.steps[1:])
        return any(step.question == question for step in later)
