"""Plays a session with nobody at the keyboard: by a policy, or by a script that it is held to."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain
from typing import NoReturn, Protocol

from rulekeep import loading
from rulekeep.play.checkpoints.restoring import Unusable
from rulekeep.play.scripts.reading import GivenDie, Script, Step
from rulekeep.play.search import answering
from rulekeep.play.session import Session
from rulekeep.play.watching import Watcher, with_sides
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.events import Event, Menu, wordings
from rulekeep.runtime.run import BadAnswer, unattended
from rulekeep_dsl.checker import check_expressions
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic, InvalidInput, Problems, suggest
from rulekeep_dsl.packs.data import Scalar
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed.names import split
from rulekeep_dsl.typed.symbols import Policy, Question, Routine
from rulekeep_dsl.typed.types import BOOL, UNKNOWN


class Display(Protocol):
    def show(self, events: Sequence[Event]) -> None: ...

    def show_answer(self, menu: Menu, id_: str) -> None:
        """An answer that is given without the menu being shown. The game still waits on it."""


@contextmanager
def _displaying(session: Session, display: Display) -> Iterator[list[Event]]:
    """Shows what happens, even if it ends in an error. What a question shows is part of that."""
    events: list[Event] = []
    try:
        yield events
    finally:
        events += (traced.event for traced in session.take_traced())
        events += session.pause.menu.events if session.pause else ()
        display.show(events)


def _give(session: Session, id_: str, display: Display) -> list[Event]:
    assert session.pause is not None
    session.pause.value_of(id_)
    display.show_answer(session.pause.menu, session.pause.present_id(id_))
    with _displaying(session, display) as events:
        session.answer(id_)
    return events


def play_by_policy(session: Session, policy: Policy | None, display: Display) -> None:
    """Begins the session if need be, and plays it to the end."""
    with _displaying(session, display):
        if not session.has_begun:
            session.begin()
    answer = answering(policy)
    for _ in unattended(session):
        _give(session, answer(session), display)


def play_by_script(session: Session, script: Script, display: Display) -> None:
    """Begins the session if need be. Where the game differs, it raises `InvalidInput`."""
    _Playback(session, script, display).play()


def _fail(message: str, span: Span, hint: str = "") -> NoReturn:
    raise InvalidInput([Diagnostic("error", Code.SCRIPT, message, span, hint)])


@contextmanager
def _during(step: Step) -> Iterator[None]:
    """Adds the step's place to a rule's error."""
    try:
        yield
    except RuleError as error:
        found = error.diagnostic()
        during = ("in the script's step", step.span)
        raise InvalidInput([replace(found, related=(*found.related, during))]) from None


def _names(name: Scalar, question: Question) -> bool:
    spellings = (question.key, question.name, *question.former_keys, *question.formerly)
    return split(name.text) in map(split, spellings)


def _squeezed(text: str) -> str:
    return " ".join(text.split())


class _Playback:
    def __init__(self, session: Session, script: Script, display: Display) -> None:
        self._session = session
        self._script = script
        self._display = display
        self._program = session.game.program
        self._span = script.span
        self._dice: deque[GivenDie] = deque()
        self._said: list[str] = []
        self._tests: dict[Span, list[Routine]] = {}
        """For each expectation, its test and then the sides that it compares."""
        self._policies: dict[str, Callable[[Session], str]] = {}
        problems = Problems()
        for step in script.steps:
            self._prepare(step, problems)
        self._watcher = self._prepare_expectations(problems)

    def _prepare_expectations(self, problems: Problems) -> Watcher:
        written = [code for step in self._script.steps for code in step.expect]
        fragments = [(code.fragment(), Role.WATCH) for code in written]
        program, tests = check_expressions(self._program, fragments, problems)
        for code, test in zip(written, tests, strict=True):
            if test.result not in (BOOL, UNKNOWN):
                problems.error(Code.TYPE, f"expected bool, found {test.result}", code.span)
        problems.raise_errors()
        program, sides = with_sides(program, tests)
        for code, test in zip(written, tests, strict=True):
            self._tests[code.span] = [test, *sides[test]]
        return Watcher(program, chain.from_iterable(self._tests.values()))

    def _prepare(self, step: Step, problems: Problems) -> None:
        program = self._program
        for name in filter(None, (step.ask, step.until)):
            if not any(_names(name, question) for question in program.questions.called(name.text)):
                message = f"there is no question called `{name.text}`"
                hint = suggest(name.text, program.questions.by_name)
                problems.error(Code.UNKNOWN_NAME, message, name.span, hint)
        commands = self._session.game.commands
        if step.command and (command := step.command.text) not in commands:
            message, hint = f"there is no command called `{command}`", suggest(command, commands)
            problems.error(Code.UNKNOWN_NAME, message, step.command.span, hint)
        if step.policy:
            try:
                policy = loading.policy_called(program, step.policy.text, may_search=True)
                self._policies[step.policy.text] = answering(policy)
            except loading.Misuse as error:
                problems.error(Code.UNKNOWN_NAME, str(error), step.policy.span)

    def play(self) -> None:
        session, steps = self._session, self._script.steps
        usual, session.supply = session.supply, self._supply
        opening = steps[0] if steps and not steps[0].acts else Step(self._script.span)
        try:
            with self._acting(opening):
                with _displaying(session, self._display) as events:
                    if not session.has_begun:
                        session.begin(self._script.checkpoint)
                self._hear(events)
        except Unusable as error:
            _fail(f"this script's checkpoint {error}", self._script.span)
        for step in steps:
            if step.ask:
                self._must_be_asking(step.ask)
            if step.acts:
                with self._acting(step):
                    self._act(step)
            with _during(step):
                self._check(step)
        session.supply = usual

    @contextmanager
    def _acting(self, step: Step) -> Iterator[None]:
        self._span, self._dice, self._said = step.span, deque(step.dice), []
        with _during(step):
            yield
            self._session.check_invariants()
        if self._dice:
            _fail("this die is never rolled", self._dice[0].span, self._situation())

    def _act(self, step: Step) -> None:
        session = self._session
        if step.answer:
            try:
                self._answer(step.answer.text)
            except BadAnswer as error:
                _fail(str(error), step.answer.span)
            return
        assert step.policy is not None
        if session.is_over:
            _fail(f"there is nothing left to answer: {self._situation()}", step.policy.span)
        answer = self._policies[step.policy.text]
        for _ in unattended(session):
            self._answer(answer(session))
            session.check_invariants()
            if self._is_asking(step.until):
                break
        if step.until:
            self._must_be_asking(step.until)

    def _answer(self, id_: str) -> None:
        self._hear(_give(self._session, id_, self._display))

    def _hear(self, events: list[Event]) -> None:
        self._said += (wording for event in events for wording in wordings(event)[::-1])
        if pause := self._session.pause:
            self._said.append(pause.menu.prompt)

    def _supply(self, sides: int) -> int | None:
        if not self._dice:
            if self._script.all_dice:
                _fail(f"a d{sides} is rolled that this step does not give", self._span)
            return None
        given = self._dice.popleft()
        if given.sides not in (None, sides) or not 1 <= given.face <= sides:
            _fail(f"the game rolls a d{sides} here", given.span)
        return given.face

    # Checking

    def _situation(self) -> str:
        if pause := self._session.pause:
            return f"the game asks `{pause.question}`"
        return f"the game has ended with `{self._session.result}`"

    def _is_asking(self, name: Scalar | None) -> bool:
        pause = self._session.pause
        return bool(name and pause and _names(name, pause.question))

    def _must_be_asking(self, name: Scalar) -> None:
        if not self._is_asking(name):
            _fail(f"expected the question `{name.text}`, but {self._situation()}", name.span)

    def _check(self, step: Step) -> None:
        if step.command:
            shown = self._session.view(self._session.game.commands[step.command.text])
            self._display.show(shown)
            self._said += map(str, shown)
        for text in step.said:
            if _squeezed(text.text) not in _squeezed(" ".join(self._said)):
                _fail("this was not said", text.span)
        for code in step.expect:
            test, *sides = self._tests[code.span]
            if self._watcher.value(self._session, test) != "true":
                _fail("this is not so", code.span, ", ".join(self._described(sides)))
        if step.way_on:
            self._session.check_way_on()
        if step.result and not self._session.has_result(step.result.text):
            message = f"expected the result `{step.result.text}`, but {self._situation()}"
            _fail(message, step.result.span)

    def _described(self, sides: list[Routine]) -> Iterator[str]:
        for side in sides:
            with suppress(RuleError):  # The test itself may have stopped short of this side.
                yield f"`{side}` is {self._watcher.value(self._session, side)}"
