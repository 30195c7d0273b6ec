"""Runs the tests that packs write in the rules language."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import Random

from rulekeep.backends.python.module import compile_module
from rulekeep.runtime.dice import SeededDice
from rulekeep.runtime.errors import Fault, Origin, RuleError
from rulekeep.runtime.events import Trace
from rulekeep.runtime.machine import Module
from rulekeep.runtime.restore_points import RestorePoint
from rulekeep.runtime.run import Pause, Run, Stop
from rulekeep.runtime.scripted import ScriptedDice
from rulekeep.runtime.several import not_offered
from rulekeep.runtime.values import Deferred, id_of
from rulekeep.verify.coverage import FileCoverage, ProbedHost, Probes
from rulekeep.verify.expectations import judge_odds, settles
from rulekeep_dsl.codes import Code
from rulekeep_dsl.roles import Role
from rulekeep_dsl.syntax.tree import Figure
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Policy, Question, Routine
from rulekeep_dsl.typed.tree import Value

_TRIALS = 300
_TRIAL_QUESTIONS = 3_000


@dataclass(frozen=True)
class RuleTestResult:
    """How one test went. `transcript` is what it showed, which helps to explain a failure."""

    test: Routine
    failure: RuleError | None
    transcript: Sequence[str]
    seconds: float


def select(program: Program, packs: Sequence[str], text: str = "") -> list[Routine]:
    return [
        test
        for test in program.tests
        if test.pack in packs and text.casefold() in test.name.casefold()
    ]


def run_tests(program: Program, tests: Sequence[Routine]) -> Iterator[RuleTestResult]:
    host = RuleTestHost(compile_module(program, tests))
    return map(host.judge, tests)


def run_with_coverage(
    program: Program, tests: Sequence[Routine], packs: Sequence[str]
) -> tuple[list[RuleTestResult], list[FileCoverage]]:
    probes = Probes(program, packs, left_out=Role.COMMAND)
    measured = [routine for routine in program.bodies if routine.role is Role.ODDS]
    host = _CoveringHost(compile_module(probes.program, [*tests, *measured]))
    verdicts = [host.judge(test) for test in tests]
    return verdicts, probes.files(host.reached)


class RuleTestHost(ProbedHost):
    """The host of a test: it adds the requests that only a test can make."""

    def __init__(self, module: Module) -> None:
        self._dice = ScriptedDice()
        self.answers: dict[Question, deque[tuple[Value, Origin]]] = {}
        self.policy: Policy | None = None
        self._random = Random(0)
        self._dice_origin: Origin
        super().__init__(module, self._dice)

    def judge(self, test: Routine) -> RuleTestResult:
        start, failure = time.perf_counter(), None
        try:
            self.play(test)
        except RuleError as error:
            failure = error
        if (expected := self.machine.program.expected_failures.get(test)) is not None:
            if failure is None:
                message = f'this was expected to fail with "{expected}", but it passed'
                failure = RuleError(Code.EXPECTATION, message, [Origin(test, test.span)])
            elif expected in failure.message:
                failure = None
        return RuleTestResult(
            test, failure, [str(event) for event in self.take_events()], time.perf_counter() - start
        )

    def play(self, test: Routine) -> None:
        self.machine.reset()
        self._dice.faces.clear()
        self._dice.then = self.policy = None
        self.answers.clear()
        self._random = Random(0)
        Run(self, test).finish(self.answer)
        if message := self._dice.unused():
            raise RuleError(Code.SCRIPT, message, [self._dice_origin])
        for question, waiting in self.answers.items():
            if waiting:
                unused = ", ".join(id_of(value, question.result) for value, _ in waiting)
                raise RuleError(
                    Code.SCRIPT, f"`{question}` never took these answers: {unused}", [waiting[0][1]]
                )

    def answer(self, pause: Pause) -> Value:
        if not self.answers.get(pause.question):
            if self.policy is None:
                hint = f"write `answer {pause.question} with ...` above, or `use policy`"
                raise pause.error(
                    f"`{pause.question}` is asked, but no answer is left; {hint}", Code.SCRIPT
                )
            return pause.ask_policy(self.policy, self._random)
        value, _ = self.answers[pause.question].popleft()
        options = pause.menu.options
        if not pause.allows(value):
            taken = value if pause.question.several else [value]
            reasons = (option.refusal for option in options if option.value in taken)
            reason = next(filter(None, reasons), not_offered(pause.question))
            raise pause.error(
                f"`{pause.question}` does not allow `{pause.id_of(value)}`: {reason}", Code.SCRIPT
            )
        self.events += pause.menu.events
        return pause.value_of(pause.id_of(value)) if pause.question.several else value

    # Requests

    def script_dice(self, origin: Origin, faces: Sequence[int | str]) -> None:
        self._dice.faces += faces
        self._dice_origin = origin

    def script_answers(self, origin: Origin, question: Question, values: Sequence[Value]) -> None:
        self.answers.setdefault(question, deque()).extend((value, origin) for value in values)

    def use_policy(self, origin: Origin, policy: Policy) -> None:
        self.policy = policy

    def use_seed(self, origin: Origin, seed: int) -> None:
        self._dice.then, self._random = SeededDice(seed), Random(seed)

    def said(self, origin: Origin, text: str) -> bool:
        return any(text in str(event) for event in self.events if not isinstance(event, Trace))

    def expect_odds(self, origin: Origin, measure: str, figure: Figure, call: Deferred) -> None:
        from rulekeep.exact import odds_of_call

        odds = odds_of_call(self.machine, call, self.policy, is_enough=partial(settles, figure))
        judge_odds(measure, figure, odds)

    def fail_expectation(self, origin: Origin, message: str) -> None:
        raise Fault(message, Code.EXPECTATION)


class _CoveringHost(RuleTestHost):
    """The solver runs no probes, so what it has solved is also played, and the state put back."""

    def expect_odds(self, origin: Origin, measure: str, figure: Figure, call: Deferred) -> None:
        super().expect_odds(origin, measure, figure, call)
        start = RestorePoint(self.machine, call.arguments)
        dice, events = self._dice, self.take_events()
        scripted = dice.faces, dice.then
        dice.faces, dice.then = deque(), SeededDice(0)
        random, asked = Random(0), 0
        policy = self.policy or self.machine.program.default_policy

        def answer(pause: Pause) -> Value:
            nonlocal asked
            if (asked := asked + 1) >= _TRIAL_QUESTIONS:
                raise Stop
            return pause.ask_policy(policy, random)

        for _ in range(_TRIALS):
            with suppress(RuleError):  # Measuring must never change a verdict.
                Run(self, call.routine, call.arguments).finish(answer)
            start.restore()
            if asked >= _TRIAL_QUESTIONS:
                break
        dice.faces, dice.then = scripted
        self.events = events
        self.machine.meter.reset()
