"""A run that pauses at each question until its host answers."""

from __future__ import annotations

import re
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from random import Random
from types import FrameType, GeneratorType
from typing import Any, Protocol, TypeVar

from rulekeep.runtime import several
from rulekeep.runtime.drafts import settled
from rulekeep.runtime.errors import Fault, NoWayOn, Origin, RuleError, no_way_on
from rulekeep.runtime.events import Audience, Menu, Option
from rulekeep.runtime.helpers import is_typable
from rulekeep.runtime.host import Host
from rulekeep.runtime.phrases import PhrasedError, phrase, plural
from rulekeep.runtime.values import Go, Record, id_of
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import suggest
from rulekeep_dsl.typed.symbols import Local, Policy, Question, Routine, SeatedPolicy
from rulekeep_dsl.typed.tree import Value

Asking = Generator[tuple[Question, tuple[Value, ...]], Value, Value]
OnCheckpoint = Callable[[Routine, tuple[Value, ...]], None]
_Game = TypeVar("_Game", bound="Pausing")
_Answer = TypeVar("_Answer")
_Seen = TypeVar("_Seen", contravariant=True)
_Chosen = TypeVar("_Chosen", covariant=True)


class BadAnswer(PhrasedError, ValueError):
    """An answer that the question does not allow. The run still waits on that question."""


def refusal_of(option: str, reason: str) -> BadAnswer:
    return BadAnswer(phrase("{option} cannot be chosen: {reason}", option=option, reason=reason))


def number_in(typed: str) -> int | None:
    """The whole number that a person has typed, with any sign. None if it is anything else."""
    typed = typed.strip().replace("\u2212", "-").replace("\u2013", "-")
    return int(typed) if re.fullmatch(r"[-+]?\d{1,19}", typed) else None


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
        has_answers = bool(menu.numbers or menu.allowed or menu.longest_text)
        if not (menu.several.least in menu.several if menu.several else has_answers):
            raise self._no_way_on()
        return menu

    @cached_property
    def participant(self) -> str | None:
        """The path of whoever is asked: the first argument, if that is a record."""
        who = next(iter(self.arguments), None)
        return self.host.path_of(who) if isinstance(who, Record) else None

    @property
    def audience(self) -> Audience:
        """Who will see the answer. Inside `secretly` it is sealed."""
        witnesses = self.host.audience
        return None if witnesses is None else witnesses | {self.participant or ""}

    def present_id(self, answer: str) -> str:
        """The id itself, unless it is a number written another way, or from before a rename."""
        if self.menu.several:
            return several.id_of(option.id for option in self._taken_by(answer))
        return self._present_option(answer)

    def _present_option(self, answer: str) -> str:
        if self.menu.option(answer) or self.menu.longest_text:
            return answer
        if (number := number_in(answer)) is not None:
            return str(number)
        renamed = self.host.machine.program.renames.present_ids(answer)
        return next((id_ for id_ in renamed if self.menu.option(id_)), answer)

    def value_of(self, answer: str) -> Value:
        """The value of the answer with this id."""
        menu = self.menu
        if menu.several:
            return tuple(option.value for option in self._taken_by(answer))
        return self._value_of_one(answer)

    def _taken_by(self, answer: str) -> list[Option]:
        menu = self.menu
        assert menu.several is not None
        ids = several.ids_in(answer, {option.id for option in menu.options})
        if len(ids) not in menu.several:
            raise BadAnswer(f"`{self.question}` takes {menu.several.as_count}, not {len(ids)}")
        if (taken := menu.taking([self._value_of_one(id_) for id_ in ids])) is None:
            raise BadAnswer(f"`{answer}` takes an option more often than it is offered")
        return taken

    def _value_of_one(self, answer: str) -> Value:
        menu = self.menu
        if option := menu.option(self._present_option(answer)):
            if option.refusal is not None:
                raise refusal_of(f"`{answer}`", option.refusal)
            return option.value
        if (number := number_in(answer)) is not None and any(number in at for at in menu.numbers):
            return number
        if menu.longest_text:
            if is_typable(answer, menu.longest_text):
                return menu.text_of(answer)
            raise BadAnswer(
                plural(
                    menu.longest_text,
                    "the answer must be one line, of {count} character",
                    "the answer must be one line, of 1 to {count} characters",
                )
            )
        allowed = [option.id for option in menu.allowed]
        hint = f"it takes {menu.numbers[0]}" if menu.numbers else suggest(answer, allowed)
        message = f"`{answer}` is not an answer to `{self.question}`"
        raise BadAnswer(f"{message}; {hint}" if hint else message)

    def id_of(self, value: Value) -> str:
        if self.menu.several and (taken := self.menu.taking(value)) is not None:
            return several.id_of(option.id for option in taken)
        option = self.menu.offering(value)
        return option.id if option else id_of(value, self.question.result)

    def allows(self, value: Value) -> bool:
        """Runs that one option's guard, and no other."""
        return bool(self._call(self.question.allows, value))

    def choices(self) -> Sequence[Value]:
        choices: Sequence[Value] = self._call(self.question.choices)
        if not choices:
            raise self._no_way_on()
        return choices

    def how_many(self) -> int:
        """The length of `choices`, which for several options may be too long to list."""
        own = self.question.several
        return int(self._call(own.how_many)) if own else len(self.choices())

    def choice_at(self, place: int) -> Value:
        """The answer at this place in `choices`, from 1."""
        own = self.question.several
        return self._call(own.at, place) if own else self.choices()[place - 1]

    def first_choices(self, most: int) -> Sequence[Value]:
        if self.question.several:
            return [self.choice_at(place + 1) for place in range(min(most, self.how_many()))]
        return self.choices()[:most]

    def place_of(self, value: Value) -> int:
        """The place of an option, or of several, in `choices`."""
        offered, limits = [option.value for option in self.menu.allowed], self.menu.several
        if limits:
            return several.place_of(value, offered, limits.least)
        return offered.index(value) + 1

    def ask_policy(self, policy: Policy | None, random: Random | None) -> Value:
        """The policy `random` draws from `random`, so that replays find the dice as they were.

        With none it uses the dice, as quiet code does.
        """
        machine = self.host.machine
        if isinstance(policy, SeatedPolicy):
            seated = {entry.name: own for entry, own in policy.seated.items()}
            policy = seated.get(self.participant or "", policy.parent)
        if random is None:
            return self._call(machine.module.answerers[policy, self.question])
        with machine.drawing_lots(lambda count: random.randrange(count) + 1):
            return self._call(machine.module.answerers[policy, self.question])

    def count(self) -> None:
        """Charges the question to the limit on a run that nobody watches."""
        try:
            self.host.machine.meter.count_unattended_question()
        except Fault as fault:
            raise self.error(str(fault), fault.code) from None

    def error(self, message: str, code: Code = Code.RUN_TIME) -> RuleError:
        return self.host.machine.blame(RuleError(code, message, self.chain), self.arguments)

    def _no_way_on(self) -> RuleError:
        error = NoWayOn(Code.RUN_TIME, no_way_on(self.question), self.chain)
        return self.host.machine.blame(error, self.arguments)

    def _call(self, routine: Routine, *more: Value) -> Value:
        machine = self.host.machine
        machine.meter.renew()
        with machine.guarded(*self.chain):
            return machine.function(routine)(*self.arguments, *more)


class Pausing(Protocol):
    """A game that waits for each answer."""

    @property
    def pause(self) -> Pause | None: ...

    @property
    def is_over(self) -> bool: ...


class Player(Protocol[_Seen, _Chosen]):
    """Whatever answers a game's questions: a person, a policy, a search, a script or a bot."""

    def choose(self, game: _Seen, /) -> _Chosen:
        """The answer to the question that is waiting. Raises `Stop` to leave it waiting."""


class Stop(Exception):
    """The player has no more answers."""


def play(game: _Game, player: Player[_Game, _Answer], give: Callable[[_Answer], None]) -> None:
    """Has the player answer until the game ends or the player stops. `give` takes each answer.

    A game that nobody watches might never end, so its questions count towards a limit.
    """
    with suppress(Stop):
        while not game.is_over:
            if game.pause:
                game.pause.count()
            give(player.choose(game))


@dataclass(frozen=True)
class _Asking:
    """The player that a function of the question makes."""

    answer: Callable[[Pause], Value]

    def choose(self, run: Run) -> Value:
        assert run.pause is not None
        return self.answer(run.pause)


class Run:
    """One call of a rule. It starts at once, and `pause` is None once it has ended with `result`.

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
        host.audiences.clear()  # An earlier run may have stopped inside `secretly`.
        self.pause: Pause | None = None
        self.result: Value = None
        self._on_checkpoint = on_checkpoint
        self._origin = Origin(routine, routine.span)
        self._running = self._drive(Go(host.machine.function(routine), tuple(arguments)))
        self._resume(None)

    @property
    def is_over(self) -> bool:
        return self.pause is None

    def answer(self, value: Value) -> None:
        """Goes on with a value that the pause allows, as far as the next question or the end."""
        assert self.pause is not None
        self._resume(value)

    def finish(self, answer: Callable[[Pause], Value]) -> Value:
        """Plays on to the end with nobody watching, and gives the result."""
        play(self, _Asking(answer), self.answer)
        return self.result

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
        machine.meter.renew()
        self.pause = None
        try:
            with machine.guarded():
                question, arguments = self._running.send(value)
        except StopIteration as end:
            self.result = end.value
        except RuleError as error:
            error.chain = error.chain or [self._origin]
            if error.code is Code.LIMIT:
                self.host.abridge()
            raise
        else:
            self.pause = Pause(self.host, question, arguments, self._waiting())

    def held(self) -> list[Value]:
        """The variables of the rules that are waiting."""
        variables = (value for frame in self._frames() for value in frame.f_locals.values())
        return [settled(value) for value in variables if type(value) is not GeneratorType]

    def variables(self) -> Iterator[tuple[Routine, Local, Value]]:
        """Those of them that an author named and that are in scope, each with its rule."""
        module = self.host.machine.module
        for frame in self._frames():
            if origin := module.origins[frame.f_lineno - 1]:
                values = frame.f_locals
                for local in module.in_scope(origin):
                    value = values.get(module.names.get(local, ""), self._running)
                    if type(value) is not GeneratorType:
                        yield origin.routine, local, settled(value)

    def _waiting(self) -> list[Origin]:
        origins = self.host.machine.module.origins
        return [origin for frame in self._frames() if (origin := origins[frame.f_lineno - 1])]

    def generators(self) -> Iterator[Any]:
        """Those of the rules that are waiting, the asker last."""
        running: Any = self._running
        while (running := running.gi_yieldfrom) is not None:
            yield running

    def _frames(self) -> Iterator[FrameType]:
        return (running.gi_frame for running in self.generators())
