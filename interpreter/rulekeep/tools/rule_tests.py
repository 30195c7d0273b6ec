"""Runs the tests that packs write in the rules language."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from rulekeep.compiler.lower import Mode
from rulekeep.compiler.module import compile_module
from rulekeep.runtime.dice import SeededDice
from rulekeep.runtime.errors import TOO_MANY_QUESTIONS, Fault, Origin, RuleError
from rulekeep.runtime.machine import Module
from rulekeep.runtime.run import Pause, Run
from rulekeep.runtime.scripted import ScriptedDice
from rulekeep.runtime.stage import Stage
from rulekeep.runtime.values import Deferred, id_of
from rulekeep_dsl import limits
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Policy, Question, Routine
from rulekeep_dsl.typed.tree import Value


@dataclass(frozen=True)
class Verdict:
    """`transcript` is what the test showed, which helps to explain a failure."""

    test: Routine
    failure: RuleError | None
    transcript: Sequence[str]
    seconds: float


def select(program: Program, packs: Sequence[str], text: str = "") -> list[Routine]:
    return [
        one for one in program.tests if one.pack in packs and text.casefold() in one.name.casefold()
    ]


def run_tests(program: Program, tests: Sequence[Routine]) -> Iterator[Verdict]:
    bench = _Bench(compile_module(program, tests, Mode(listening=True)))
    return map(bench.judge, tests)


class _Bench(Stage):
    """The host of a test: it adds the requests that only a test can make."""

    def __init__(self, module: Module) -> None:
        self._dice = ScriptedDice()
        self._answers: dict[Question, deque[tuple[Value, Origin]]] = {}
        self._policy: Policy | None = None
        self._choose = Random(0).choice
        self._dice_origin: Origin
        super().__init__(module, self._dice)

    def judge(self, test: Routine) -> Verdict:
        start = time.perf_counter()
        self.machine.reset()
        self._dice.faces.clear()
        self._dice.then = self._policy = None
        self._answers.clear()
        self._choose = Random(0).choice
        failure = None
        try:
            self._play(test)
        except RuleError as error:
            failure = error
        if (expected := self.machine.program.expected_failures.get(test)) is not None:
            if failure is None:
                message = f'this was expected to fail with "{expected}", but it passed'
                failure = RuleError("expectation", message, [Origin(test, test.span)])
            elif expected in failure.message:
                failure = None
        return Verdict(
            test, failure, [str(one) for one in self.take_events()], time.perf_counter() - start
        )

    def _play(self, test: Routine) -> None:
        run, asked = Run(self, test), 0
        while run.pause is not None:
            if (asked := asked + 1) > limits.QUESTIONS:
                raise run.pause.error(TOO_MANY_QUESTIONS, "limit")
            run.answer(self._answer(run.pause))
        if message := self._dice.unused():
            raise RuleError("script", message, [self._dice_origin])
        for question, waiting in self._answers.items():
            if waiting:
                unused = ", ".join(id_of(value, question.result) for value, _ in waiting)
                raise RuleError(
                    "script", f"`{question}` never took these answers: {unused}", [waiting[0][1]]
                )

    def _answer(self, pause: Pause) -> Value:
        if not self._answers.get(pause.question):
            if self._policy is None:
                hint = f"write `answer {pause.question} with ...` above, or `use policy`"
                raise pause.error(
                    f"`{pause.question}` is asked, but no answer is left; {hint}", "script"
                )
            return pause.ask_policy(self._policy, self._choose)
        value, _ = self._answers[pause.question].popleft()
        options = pause.menu.options
        if not pause.allows(value):
            reason = next(
                (one.refusal for one in options if one.value == value), "it is not offered"
            )
            raise pause.error(
                f"`{pause.question}` does not allow `{pause.id_of(value)}`: {reason}", "script"
            )
        self.events += pause.menu.events
        return value

    # Requests

    def script_dice(self, origin: Origin, faces: Sequence[int]) -> None:
        self._dice.faces += faces
        self._dice_origin = origin

    def script_answers(self, origin: Origin, question: Question, values: Sequence[Value]) -> None:
        self._answers.setdefault(question, deque()).extend((value, origin) for value in values)

    def use_policy(self, origin: Origin, policy: Policy) -> None:
        self._policy = policy

    def use_seed(self, origin: Origin, seed: int) -> None:
        self._dice.then, self._choose = SeededDice(seed), Random(seed).choice

    def said(self, origin: Origin, text: str) -> bool:
        return any(text in str(event) for event in self.events)

    def expect_odds(self, origin: Origin, measure: str, figure: Fraction, call: Deferred) -> None:
        from rulekeep.odds import odds_of_call

        odds = odds_of_call(self.machine, call, self._policy)
        if odds.unresolved:
            message = f"the odds cannot be found exactly: {float(odds.unresolved):.3g} is unresolved"
            raise Fault(message, "expectation")
        found = sum(value * chance for value, chance in odds.chances.items())
        if found != figure:
            raise Fault(f"the {measure} is {found}, not {figure}", "expectation")

    def fail_expectation(self, origin: Origin, message: str) -> None:
        raise Fault(message, "expectation")
