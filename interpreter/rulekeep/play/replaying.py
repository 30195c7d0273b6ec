"""Plays a game again from a checkpoint: with other lots, or to try what answers would lead to."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from random import Random
from typing import Any, NamedTuple

from rulekeep.play.checkpoints import restoring
from rulekeep.play.checkpoints.baseline import Baseline
from rulekeep.play.checkpoints.history import Checkpoint
from rulekeep.play.log import Answer, Choice, Face
from rulekeep.play.session import Session
from rulekeep.runtime.errors import Origin, RuleError
from rulekeep.runtime.host import Host
from rulekeep.runtime.restore_points import RestorePoint
from rulekeep.runtime.run import Pause, Run
from rulekeep.runtime.values import id_of
from rulekeep_dsl.typed.symbols import Variable
from rulekeep_dsl.typed.tree import Value

Key = int | tuple[Variable, int]
"""Names a lot: by its place in the log, or as one of those that shuffle a deck at the start."""


_ATTEMPTS = 8


class World(NamedTuple):
    """One way that the game may have come to this. `likelihood` is that of its unchanged lots."""

    moves: Sequence[Face | Choice]
    likelihood: float = 1


@dataclass
class _Stretch:
    """From one question to the next. `shown` is known once it has been replayed as it was."""

    choice: Choice | None
    dice: list[Face] = field(default_factory=list)
    lots: list[tuple[int, Face]] = field(default_factory=list)
    shown: Hashable = None


class _Differs(Exception):
    pass


def as_played(session: Session, start: int) -> Iterator[Face | Choice]:
    for at, move in enumerate(session.log[start:], start):
        yield session.contexts[at].choice if isinstance(move, Answer) else move


class Replayer(Host):
    """`drawn` has the place that each lot was drawn at, and what it was drawn among."""

    def __init__(self, session: Session, start: Checkpoint, decks: Sequence[Variable]) -> None:
        super().__init__(session.game.module, self._die)
        self.start = start
        self.drawn: dict[int, tuple[Origin, Value]] = {}
        rule, self._arguments, _ = restoring.restore(Baseline(self.machine), start.snapshot)
        self._rule = rule or session.game.main
        self._state = RestorePoint(self.machine, self._arguments)
        self.decks = {deck: self.machine[deck] for deck in decks}
        self._run: Run | None = None
        self.has_gone_on = False
        self.improvises = False
        """Whether any replay has met a lot that the game lacked."""
        self._stretches: list[_Stretch] = []
        self._drawing: tuple[Origin, Value] | None = None

    def catch_up(self, session: Session, *, compares: bool = True) -> None:
        self._compares = compares
        known, self._stretches = self._stretches, [_Stretch(None)]
        for at, move in enumerate(as_played(session, self.start.moves), self.start.moves):
            if isinstance(move, Choice):
                self._stretches.append(_Stretch(move))
            elif move.drawn is None:
                self._stretches[-1].dice.append(move)
            else:
                self._stretches[-1].lots.append((at, move))
        self._stretches[: len(known)] = known
        if compares:
            self.replay({}, Random(0))

    @property
    def length(self) -> int:
        return len(self._stretches)

    def replay(self, faces: Mapping[Key, int], random: Random) -> World | None:
        """None if anything is shown that was not. A lot that the game lacked is drawn afresh."""
        self._faces = faces
        self._random: Random | None = random
        self._moves: list[Face | Choice] = []
        self._likelihood = 1.0
        self._state.restore()
        self.machine.meter.reset()
        self._has_changed = any(not isinstance(key, int) for key in faces)
        for deck, cards in self.decks.items():
            self.machine[deck] = self._shuffled(deck, list(cards))
        run: Run | None = None
        try:
            for stretch in self._stretches:
                run = self._through(stretch, run)
        except (_Differs, RuleError):
            return None
        self._run = run
        return World(self._moves, self._likelihood)

    def trying(self) -> Trial | None:
        """The game as it stands, to be played on as far as its next die."""
        if not self.replay({}, Random(0)) or not self._run:
            return None
        self._random = None
        return Trial(self, self._run)

    def may_replay(self, faces: Mapping[Key, int], random: Random) -> bool:
        attempts = takewhile(lambda attempt: not attempt or self.improvises, range(_ATTEMPTS))
        return any(self.replay(faces, random) for _ in attempts)

    def _shuffled(self, deck: Variable, left: list[Value]) -> tuple[Value, ...]:
        order: list[Value] = []
        while len(left) > 1:
            face = self._faces.get((deck, len(order)), 1)
            self._moves.append(Face(len(left), face))
            order.append(left[face - 1])
            left.remove(order[-1])
        return (*order, *left)

    def _through(self, stretch: _Stretch, run: Run | None) -> Run:
        self._dice, self._lots, self.events = deque(stretch.dice), deque(stretch.lots), []
        if run and run.pause and (choice := stretch.choice):
            self._moves.append(choice)
            run.answer(run.pause.choice_at(choice.place) if choice.place else choice.value)
        else:
            run = Run(self, self._rule, self._arguments, self._note_checkpoint)
        if self._dice or not run.pause:
            raise _Differs
        if stretch.shown is None and self._compares:
            stretch.shown = self._shown(run.pause)
        elif self._has_changed and stretch.shown != self._shown(run.pause):
            raise _Differs
        return run

    def _note_checkpoint(self, *_: object) -> None:
        self.has_gone_on = True

    def _shown(self, pause: Pause) -> Hashable:
        """A question's arguments count as known, since a policy is given them."""
        menu, given = pause.menu, zip(pause.arguments, pause.question.parameters, strict=True)
        options = (
            (option.id, option.label, option.refusal, *option.details, *option.cautions)
            for option in menu.options
        )
        arguments = (id_of(value, parameter.type) for value, parameter in given)
        events = map(str, [*self.events, *menu.events])
        return pause.question, menu.prompt, *arguments, *options, *menu.numbers, *events

    def draw(self, origin: Origin, count: int, among: Value, type_: Any) -> int:
        self._drawing = origin, among
        try:
            return super().draw(origin, count, among, type_)
        finally:
            self._drawing = None

    def _die(self, sides: int) -> int:
        if self._drawing:
            face = self._lot(sides, self._drawing)
        elif self._dice and self._dice[0].sides == sides:
            face = self._dice.popleft().face
        else:
            raise _Differs
        self._moves.append(Face(int(sides), face))
        return face

    def _lot(self, sides: int, drawing: tuple[Origin, Value]) -> int:
        if not self._lots or self._lots[0][1].sides != sides:
            if self._random is None:
                raise _Differs
            self.improvises = True
            return self._random.randint(1, sides)
        at, played = self._lots.popleft()
        self.drawn.setdefault(at, drawing)
        if at not in self._faces:
            self._likelihood /= sides if self._has_changed else 1
            return played.face
        self._has_changed = True
        return self._faces[at]


class Trial:
    def __init__(self, replayer: Replayer, run: Run) -> None:
        self._replayer = replayer
        self._run = run
        self.pause = run.pause
        """None once a die is rolled, a checkpoint is reached, or the game ends or fails."""

    def answer(self, id_: str) -> None:
        assert self.pause is not None
        value, self.pause = self.pause.value_of(id_), None
        self._replayer.has_gone_on = False
        with suppress(_Differs, RuleError):
            self._run.answer(value)
            if self._run.pause and self._run.pause.menu and not self._replayer.has_gone_on:
                self.pause = self._run.pause
