"""A run that pauses at each question until its host answers."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import FrameType, GeneratorType
from typing import Any

from rulekeep.runtime.errors import Fault, Origin, RuleError
from rulekeep.runtime.events import Menu
from rulekeep.runtime.host import Host
from rulekeep.runtime.values import Go, id_of
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import suggest
from rulekeep_dsl.typed.symbols import Policy, Question, Routine
from rulekeep_dsl.typed.tree import Value

Asking = Generator[tuple[Question, tuple[Value, ...]], Value, Value]
OnCheckpoint = Callable[[Routine, tuple[Value, ...]], None]


class BadAnswer(ValueError):
    """An answer that the question does not allow. The run still waits on that question."""


def unanswered(policy: Policy | None, question: Question) -> str:
    if policy is None:
        hint = "name one, such as `usual`"
        return f"the question `{question}` is asked, and there is no policy to answer it; {hint}"
    return f"the policy `{policy}` has no answer to the question `{question}`"


def no_way_on(question: Question) -> str:
    return f"the question `{question}` allows no answer"


@dataclass(frozen=True)
class Pause:
    """A question that the run is waiting on. `chain` is the rules that wait, the asker last."""

    host: Host
    question: Question
    arguments: tuple[Value, ...]
    chain: Sequence[Origin]

    @cached_property
    def menu(self) -> Menu:
        with self.host.machine.guarded(*self.chain):
            menu = self.host.menu(self.question, self.arguments)
            if not menu.numbers and all(one.refusal is not None for one in menu.options):
                raise Fault(no_way_on(self.question))
        return menu

    def value_of(self, answer: str) -> Value:
        """The value of the answer with this id."""
        menu = self.menu
        for option in (one for one in menu.options if one.id == answer):
            if option.refusal is not None:
                raise BadAnswer(f"`{answer}` cannot be chosen: {option.refusal}")
            return option.value
        is_number = len(answer) < 20 and answer.removeprefix("-").isdecimal()
        if is_number and any(int(answer) in one for one in menu.numbers):
            return int(answer)
        allowed = [one.id for one in menu.options if one.refusal is None]
        hint = f"it takes {menu.numbers[0]}" if menu.numbers else suggest(answer, allowed)
        raise BadAnswer(
            f"`{answer}` is not an answer to `{self.question}`" + (f"; {hint}" if hint else "")
        )

    def id_of(self, value: Value) -> str:
        matching = (
            one.id for one in self.menu.options if one.value == value and one.refusal is None
        )
        return next(matching, id_of(value, self.question.result))

    def allows(self, value: Value) -> bool:
        """Runs that one option's guard, and no other."""
        return bool(self._call(self.question.allows, value))

    def choices(self) -> Sequence[Value]:
        choices: Sequence[Value] = self._call(self.question.choices)
        if not choices:
            raise self.error(no_way_on(self.question))
        return choices

    def ask_policy(
        self, policy: Policy | None, choose: Callable[[Sequence[Value]], Value]
    ) -> Value:
        """`choose` is how `random` picks. It must leave the run's dice alone, for replays."""
        answerer = policy and policy.answer_to(self.question)
        if answerer is None:
            raise self.error(unanswered(policy, self.question))
        if not isinstance(answerer, Routine):
            return choose(self.choices()) if answerer == "random" else self.choices()[0]
        value = self._call(answerer)
        if not self.allows(value):
            reasons = (one.refusal for one in self.menu.options if one.value == value)
            answer = f"the policy `{policy}` answered `{self.question}` with `{self.id_of(value)}`"
            raise self.error(
                f"{answer}, which is not allowed: {next(reasons, 'it is not offered')}"
            )
        return value

    def count_as_unattended(self) -> None:
        """For a host that answers with nobody watching, and so might never stop."""
        with self.host.machine.guarded(*self.chain):
            self.host.machine.count_unattended_question()

    def error(self, message: str, code: Code = Code.RUN_TIME) -> RuleError:
        return RuleError(code, message, self.chain)

    def _call(self, routine: Routine, *more: Value) -> Value:
        with self.host.machine.guarded(*self.chain):
            return self.host.machine.function(routine)(*self.arguments, *more)


class Run:
    """It starts at once. `pause` is None once it has ended with `result`.

    `on_checkpoint` is told of each `go` that no caller waits on, before the rule gone to begins.
    """

    def __init__(
        self,
        host: Host,
        routine: Routine,
        arguments: Sequence[Value] = (),
        on_checkpoint: OnCheckpoint | None = None,
    ) -> None:
        self.host = host
        self.pause: Pause | None = None
        self.result: Value = None
        self._on_checkpoint = on_checkpoint
        self._origin = Origin(routine, routine.span)
        self._running = self._drive(Go(host.machine.function(routine), tuple(arguments)))
        self._resume(None)

    def answer(self, value: Value) -> None:
        """Goes on with a value that the pause allows, as far as the next question or the end."""
        assert self.pause is not None
        self._resume(value)

    def _drive(self, result: Any) -> Asking:
        while True:
            result = result.function(*result.arguments)
            if type(result) is GeneratorType:
                result = yield from result
            if type(result) is not Go:
                return result
            routine = self.host.machine.routines[result.function]
            self._origin = Origin(routine, routine.span)
            if self._on_checkpoint:
                self._on_checkpoint(routine, result.arguments)

    def _resume(self, value: Value) -> None:
        machine = self.host.machine
        machine.renew_steps()
        self.pause = None
        try:
            with machine.guarded():
                question, arguments = self._running.send(value)
        except StopIteration as end:
            self.result = end.value
        except RuleError as error:
            error.chain = error.chain or [self._origin]
            raise
        else:
            self.pause = Pause(self.host, question, arguments, self._waiting())

    def held(self) -> list[Value]:
        """The variables of the rules that are waiting."""
        variables = (one for frame in self._frames() for one in frame.f_locals.values())
        return [one for one in variables if type(one) is not GeneratorType]

    def _waiting(self) -> list[Origin]:
        origins = self.host.machine.module.origins
        return [origin for one in self._frames() if (origin := origins[one.f_lineno - 1])]

    def _frames(self) -> Iterator[FrameType]:
        running: Any = self._running
        while (running := running.gi_yieldfrom) is not None:
            yield running.gi_frame
