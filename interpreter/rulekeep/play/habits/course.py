"""An expression that is to be learnt: the policy that will play it, and what it plays for."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from rulekeep.ir import Mode
from rulekeep.loading import Misuse
from rulekeep.play.habits import NAME
from rulekeep.play.habits.habit import Lesson
from rulekeep.play.habits.learning import FULL_EFFORT, Gain, Learner
from rulekeep.play.habits.policy import HabitPolicy
from rulekeep.play.habits.practice import Practice
from rulekeep.play.habits.wording import sentences
from rulekeep.simulate.additions import Additions
from rulekeep.simulate.job import Job, all_state
from rulekeep.simulate.sampler import Sampler
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Entry, Policy, Routine, Variable
from rulekeep_dsl.typed.types import BOOL, INT

Lessons = tuple[Lesson, ...]
"""One for each side."""
_ROUNDS_BETWEEN_RIVALS = 2
_RUNS_COMPARED = 2_000


class Course:
    """`program` is a copy that has a policy for each side, with no habits yet.

    A side plays for a yes or a high number, or against that. If `main` gives neither, the goal of
    the rule that it calls stands in for it. `policy` is what plays the whole table in practice.
    """

    def __init__(self, program: Program, main: Routine, sides: Collection[bool]) -> None:
        base = program.default_policy
        self._more = more = Additions(program, main.span)
        self._main = main
        self._goal_met = more.variable(types.optional(BOOL), None)
        self._score = main if main.result in (INT, BOOL) else self._by_goal()
        if main.result is BOOL:
            more.program.bodies[main] = t.rebuild_all(program.bodies[main], self._noting_goals)
        self._sides = [
            HabitPolicy(more, f"{NAME} against" if is_against else NAME, base, is_against)
            for is_against in sorted(sides)
        ]
        self.program = more.program
        self.policies = {side.is_against: side.policy for side in self._sides}
        self.policy: Policy | None = self._sides[0].policy
        self.unsettled = frozenset[Variable]().union(*(side.unsettled for side in self._sides))
        self.blank: Lessons = tuple(Lesson() for _ in self._sides)

    def settings(self, lessons: Lessons) -> dict[Variable, t.Value]:
        """The values with which the policies have these habits."""
        pairs = zip(self._sides, lessons, strict=True)
        return dict(ChainMap(*(side.settings(lesson) for side, lesson in pairs)))

    def taught(self, lessons: Lessons) -> Program:
        initial = dict(self.program.initial)
        for variable, value in self.settings(lessons).items():
            initial[variable] = replace(initial[variable], value=value)
        return replace(self.program, initial=initial)

    def job(self, *, is_under_way: bool) -> Job:
        unsettled = self.unsettled | (all_state(self.program) if is_under_way else frozenset())
        return Job(self.program, [self._score], Mode(False, self.policy, True, unsettled=unsettled))

    def practices(self, sampler: Sampler, lessons: Lessons, seed: object) -> list[Practice]:
        """Each side's. The sampler's job must be this course's, but for what is unsettled."""
        settings = self.settings(lessons)
        return [
            Practice(side, settings, self._goal_met, sampler, f"{seed}") for side in self._sides
        ]

    def learn(
        self,
        sampler: Sampler,
        seed: object,
        start: Lessons | None = None,
        effort: int | None = None,
        favoured: Collection[Entry] = (),
    ) -> tuple[Lessons, int]:
        """Lessons from at most about `effort` runs, and how much of that effort they took.

        Rivals take turns to answer each other's habits. Those that take a `favoured` entry are
        tried first.
        """
        lessons, effort = list(start or self.blank), effort or FULL_EFFORT
        turns = [*range(len(lessons))] * (_ROUNDS_BETWEEN_RIVALS if lessons[1:] else 1)
        spent = 0
        for turn, side in enumerate(turns):
            practice = self.practices(sampler, tuple(lessons), (seed, turn))[side]
            favours = partial(self._sides[side].takes_any, favoured)
            learner = Learner(practice, effort // len(turns) or 1, favours)
            lessons[side] = learner.learn(lessons[side])
            spent += learner.spent
        return tuple(lessons), spent

    def is_no_worse(self, sampler: Sampler, seed: object, old: Lessons, new: Lessons) -> bool:
        """Whether no side is shown to lose by its new lesson."""
        gains = self._gains(sampler, seed, old, new, _RUNS_COMPARED)
        return all(gain.certainty > -1 for gain in gains)

    def eager_for(self, lessons: Lessons, entry: Entry) -> Lessons:
        """With habits that take the entry wherever it is offered."""
        pairs = zip(self._sides, lessons, strict=True)
        return tuple(lesson.led_by(side.habits_for(entry)) for side, lesson in pairs)

    def better(
        self, sampler: Sampler, seed: object, old: Lessons, new: Lessons, runs: int
    ) -> Lessons:
        """Each side's new lesson if it is shown to gain by that, and otherwise its old one."""
        sides = zip(old, new, self._gains(sampler, seed, old, new, runs), strict=True)
        return tuple(after if gain.is_significant else before for before, after, gain in sides)

    def _gains(
        self, sampler: Sampler, seed: object, old: Lessons, new: Lessons, runs: int
    ) -> Iterator[Gain]:
        sides = zip(self.practices(sampler, old, seed), old, new, strict=True)
        for practice, before, after in sides:
            is_new = before.habits != after.habits
            yield Learner(practice, FULL_EFFORT).gain(before, after, runs) if is_new else Gain(0, 0)

    def without(self, lessons: Lessons, entries: Collection[Entry]) -> Lessons:
        """Less the habits that take any of these entries."""
        return tuple(
            lesson.with_habits(tuple(h for h in lesson.habits if not side.takes_any(entries, h)))
            for side, lesson in zip(self._sides, lessons, strict=True)
        )

    def described(self, lessons: Lessons) -> list[str]:
        """A sentence for each habit."""
        pairs = zip(self._sides, lessons, strict=True)
        return [sentence for side, lesson in pairs for sentence in sentences(side, lesson)]

    def _by_goal(self) -> Routine:
        more, main = self._more, self._main
        last = more.program.bodies[main][-1]
        if not (isinstance(last, t.Go) and last.routine in more.program.goals):
            raise Misuse(
                f"`{NAME}` plays for a number or a yes or no, and `{main}` is neither; compare it "
                f"with what is wanted, as in `{main} == ...`, or give its rule a `goal`"
            )
        body: list[t.Statement] = []
        verdict = more.verdict(last.routine, build.held(more.call(main), body))
        return more.routine((), BOOL, (*body, more.give(verdict)))

    def _noting_goals(self, node: Any) -> Any:
        node = t.rebuild(node, self._noting_goals)
        if not (isinstance(node, t.Call) and node.routine in self._more.program.goals):
            return node
        body: list[t.Statement] = []
        result = build.held(node, body)
        body.append(self._more.store(self._goal_met, self._more.verdict(node.routine, result)))
        return build.do(body, result)
