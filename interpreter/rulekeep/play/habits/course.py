"""An expression that is to be learnt: the policy that will play it, and what it plays for."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rulekeep.ir import Mode
from rulekeep.loading import Misuse
from rulekeep.play.habits.habit import Lesson
from rulekeep.play.habits.learning import FULL_EFFORT, learn
from rulekeep.play.habits.policy import HabitPolicy
from rulekeep.play.habits.practice import Practice
from rulekeep.play.habits.wording import sentences
from rulekeep.runtime.machine import Machine
from rulekeep.simulate.additions import Additions
from rulekeep.simulate.job import Job, all_state
from rulekeep.simulate.sampler import Engine, Sampler
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Routine
from rulekeep_dsl.typed.types import BOOL, INT


class Course:
    """`program` is a copy that has `policy`, with no habits yet.

    It plays for a yes or a high number; or else for the goal of the rule that `main` calls.
    """

    def __init__(self, program: Program, main: Routine, name: str) -> None:
        base = program.default_policy
        self._more = more = Additions(program, main.span, f"habits over {base and base.key}")
        self._main = main
        self._goal_met = more.variable(types.optional(BOOL), None)
        self._score = main if main.result in (INT, BOOL) else self._by_goal(name)
        if main.result is BOOL:
            more.program.bodies[main] = t.rebuild_all(program.bodies[main], self._noting_goals)
        self._habits = HabitPolicy(more, name, base)
        self.program, self.policy = more.program, self._habits.policy

    def taught(self, lesson: Lesson) -> Program:
        """The program in which the policy has these habits."""
        initial = dict(self.program.initial)
        for variable, value in self._habits.settings(lesson).items():
            initial[variable] = replace(initial[variable], value=value)
        return replace(self.program, initial=initial)

    def job(self, *, is_under_way: bool) -> Job:
        unsettled = all_state(self.program) if is_under_way else frozenset()
        return Job(self.program, [self._score], Mode(False, self.policy, True, unsettled=unsettled))

    def practice(self, sampler: Sampler, seed: int) -> Practice:
        """The sampler's job must be this course's, apart from what it leaves unsettled."""
        return Practice(self._habits, self._goal_met, sampler, seed)

    def learn(self, prepare: Callable[[Machine], None] | None, seed: int, engine: Engine) -> Lesson:
        """Practises from the packs' own start, or from the state that `prepare` leaves."""
        sampler = Sampler(self.job(is_under_way=prepare is not None), engine)
        sampler.start_from(prepare)
        return learn(self.practice(sampler, seed), Lesson(), FULL_EFFORT)

    def described(self, lesson: Lesson) -> list[str]:
        """A sentence for each habit."""
        return sentences(self._habits, lesson)

    def _judged(self, rule: Routine, result: t.Expression) -> t.Call:
        goal = self._more.program.goals[rule]
        return self._more.call(goal, *[result][: len(goal.parameters)])

    def _by_goal(self, name: str) -> Routine:
        more, main = self._more, self._main
        last = more.program.bodies[main][-1]
        if not (isinstance(last, t.Go) and last.routine in more.program.goals):
            raise Misuse(
                f"`{name}` plays for a number or a yes or no, and `{main}` is neither; compare it "
                f"with what is wanted, as in `{main} == ...`, or give its rule a `goal`"
            )
        body: list[t.Statement] = []
        verdict = self._judged(last.routine, build.held(more.call(main), body))
        return more.routine((), BOOL, (*body, t.Return(more.span, verdict)))

    def _noting_goals(self, node: Any) -> Any:
        node = t.rebuild(node, self._noting_goals)
        if not (isinstance(node, t.Call) and node.routine in self._more.program.goals):
            return node
        body: list[t.Statement] = []
        result = build.held(node, body)
        body.append(self._more.store(self._goal_met, self._judged(node.routine, result)))
        return build.do(body, result)
