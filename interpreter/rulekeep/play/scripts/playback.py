"""Plays a game by a script, and holds it to what the script expects."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain
from typing import NoReturn

from rulekeep import loading
from rulekeep.backends.python.module import compile_module
from rulekeep.play.checkpoints.restoring import Unusable
from rulekeep.play.game import Game, Passage
from rulekeep.play.players import ListPlayer
from rulekeep.play.scripts.reading import GivenDie, Script, Step
from rulekeep.play.seating import player_for
from rulekeep.play.seats import Seats
from rulekeep.play.watching import with_sides
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.events import Trace
from rulekeep.runtime.machine import Module
from rulekeep.runtime.run import BadAnswer
from rulekeep_dsl.checker.lines import check_expressions
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import InvalidInput, Problems, mistake, suggest
from rulekeep_dsl.packs.data import Scalar
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed.names import split
from rulekeep_dsl.typed.symbols import Question, Routine
from rulekeep_dsl.typed.types import BOOL, UNKNOWN

_INPUTS: dict[str, Callable[[Game], Passage | None]] = {
    "auto": Game.auto,
    "again": Game.again,
    "undo": Game.undo,
    "back": Game.back,
}


def play_by_script(game: Game, script: Script) -> None:
    """Begins the game and plays it. Where it differs from the script, raises `InvalidInput`."""
    with game.with_seats(Seats()):
        _ScriptPlayer(game, script).play()


def _fail(message: str, span: Span, hint: str = "") -> NoReturn:
    raise mistake(Code.SCRIPT, message, span, hint)


def _names(name: Scalar, question: Question) -> bool:
    spellings = (question.key, question.name, *question.former_keys, *question.formerly)
    return split(name.text) in map(split, spellings)


def _squeezed(text: str) -> str:
    return " ".join(text.split())


class _ScriptPlayer(ListPlayer):
    """Gives each step's answers, and makes its checks when the game comes back for more."""

    def __init__(self, game: Game, script: Script) -> None:
        super().__init__(self._answers())
        self._game, self._session = game, game.session
        self._script = script
        self._listener = game.listener
        self._program = game.session.game.program
        self._step = Step(script.span)
        self._dice: deque[GivenDie] = deque()
        self._said: list[str] = []
        self._tests: dict[Span, list[Routine]] = {}
        """For each expectation, its test and then the sides that it compares."""
        problems = Problems()
        for step in script.steps:
            self._prepare(step, problems)
        self._module = self._prepare_expectations(problems)

    def _prepare_expectations(self, problems: Problems) -> Module:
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
        return compile_module(program, chain.from_iterable(self._tests.values()))

    def _prepare(self, step: Step, problems: Problems) -> None:
        program = self._program
        for name in filter(None, (step.ask, step.until)):
            if not any(_names(name, question) for question in program.questions.called(name.text)):
                message = f"there is no question called `{name.text}`"
                hint = suggest(name.text, program.questions.by_name)
                problems.error(Code.UNKNOWN_NAME, message, name.span, hint)
        commands = self._game.commands
        if step.command and (command := step.command.text) not in commands:
            message, hint = f"there is no command called `{command}`", suggest(command, commands)
            problems.error(Code.UNKNOWN_NAME, message, step.command.span, hint)
        for given, name in enumerate((step.policy, *step.seat) if step.policy else ()):
            try:
                player_for(program, self._seats(replace(step, seat=step.seat[:given])))
            except loading.Misuse as error:
                problems.error(Code.UNKNOWN_NAME, str(error), name.span)
                break

    def _seats(self, step: Step) -> Seats:
        written = [seat.text for seat in step.seat]
        return Seats.of(self._program, written, step.policy and step.policy.text)

    def _choice(self, seats: Seats) -> str:
        """The answer of the seat that is asked, which knows only what it has been shown."""
        assert self._session.pause is not None
        with self._game.with_seats(seats):
            return self._game.bot(seats.asked(self._session.pause).player).choose(self._session)

    def play(self) -> None:
        game, session = self._game, self._session
        usual, session.supply, game.listener = session.supply, self._supply, self._hear
        try:
            self._begin()
            game.play(self)
            for id_ in self._ids:  # The game is over, so it has an answer only after an `undo`.
                game.play(ListPlayer([id_]))
        except RuleError as error:
            found = error.diagnostic()
            during = ("in the script's step", self._step.span)
            raise InvalidInput([replace(found, related=(*found.related, during))]) from None
        session.supply, game.listener = usual, self._listener

    def _begin(self) -> None:
        steps = self._script.steps
        try:
            with self._acting(steps[0] if steps and not steps[0].acts else self._step):
                self._game.begin(self._script.checkpoint)
        except Unusable as error:
            _fail(error.said_of("this script's checkpoint"), self._script.span)

    def _answers(self) -> Iterator[str]:
        for step in self._script.steps:
            self._step = step
            if step.ask:
                self._must_be_asking(step.ask)
            if step.acts:
                with self._acting(step):
                    yield from self._act(step)
            self._check(step)

    @contextmanager
    def _acting(self, step: Step) -> Iterator[None]:
        self._step, self._dice, self._said = step, deque(step.dice), []
        try:
            yield
        except BadAnswer as error:
            _fail(str(error), (step.answer or step.do or step).span)
        if self._dice:
            _fail("this die is never rolled", self._dice[0].span, self._situation())

    def _act(self, step: Step) -> Iterator[str]:
        game, session = self._game, self._session
        game.begin_input()
        if step.do:
            if passage := _INPUTS[step.do.text](game):
                self._hear(passage)
        elif step.answer:
            game.check(step.answer.text)
            yield step.answer.text
        elif step.policy:
            if session.is_over:
                _fail(f"there is nothing left to answer: {self._situation()}", step.policy.span)
            seats = self._seats(step)
            while not session.is_over:
                yield self._choice(seats)
                if self._is_asking(step.until):
                    break
            if step.until:
                self._must_be_asking(step.until)

    def _hear(self, passage: Passage) -> None:
        self._listener(passage)
        pause = self._session.pause
        events = [*passage.events, *(pause.menu.events if pause else ())]
        self._said += (str(event) for event in events if not isinstance(event, Trace))
        self._said += [pause.menu.prompt] if pause else []
        if self._session.is_settled:
            self._session.check_invariants()

    def _supply(self, sides: int) -> int | None:
        if not self._dice:
            if self._script.all_dice:
                _fail(f"a d{sides} is rolled that this step does not give", self._step.span)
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
            shown = self._game.view(step.command.text)
            self._listener(Passage(self._session.answers, shown))
            self._said += map(str, shown)
        for text in step.said:
            if _squeezed(text.text) not in _squeezed(" ".join(self._said)):
                _fail("this was not said", text.span)
        for code in step.expect:
            test, *sides = self._tests[code.span]
            if self._session.value_of(test, self._module) != "true":
                _fail("this is not so", code.span, ", ".join(self._described(sides)))
        if step.way_on:
            self._session.check_way_on()
        if step.result and not self._session.has_result(step.result.text):
            message = f"expected the result `{step.result.text}`, but {self._situation()}"
            _fail(message, step.result.span)

    def _described(self, sides: list[Routine]) -> Iterator[str]:
        for side in sides:
            with suppress(RuleError):  # The test itself may have stopped short of this side.
                yield f"`{side}` is {self._session.value_of(side, self._module)}"
