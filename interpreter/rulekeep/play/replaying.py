"""Plays a game again from a checkpoint, to try what answers would lead to."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from rulekeep.play.checkpoints import restoring
from rulekeep.play.checkpoints.baseline import Baseline
from rulekeep.play.checkpoints.history import Checkpoint
from rulekeep.play.log import Answer, Choice, Face
from rulekeep.play.session import Session
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.host import Host
from rulekeep.runtime.restore_points import RestorePoint
from rulekeep.runtime.run import Pause, Run


class _NoDie(Exception):
    pass


def as_played(session: Session, start: int, stop: int | None = None) -> Iterator[Face | Choice]:
    for at, move in enumerate(session.log[start:stop], start):
        yield session.contexts[at].choice if isinstance(move, Answer) else move


class Replayer(Host):
    """It serves for as long as `start` is the session's last checkpoint, for a trial at a time."""

    def __init__(self, session: Session, start: Checkpoint) -> None:
        super().__init__(session.game.module, self._die)
        self.start = start
        self.pause: Pause | None = None
        """None once a die is rolled, a checkpoint is reached, or the game ends or fails."""
        self._has_gone_on = False
        self._session = session
        rule, self._arguments, _ = restoring.restore(Baseline(self.machine), start.snapshot)
        self._rule = rule or session.game.main
        self._state = RestorePoint(self.machine, self._arguments)
        self._moves: deque[Face | Choice] = deque()

    def catch_up(self) -> Pause | None:
        """Comes to the question that the game waits on, to be played on as far as its next die."""
        self._state.restore()
        self.machine.meter.reset()
        self._moves, self.events = deque(as_played(self._session, self.start.moves)), []
        try:
            self._run = run = Run(self, self._rule, self._arguments, self._note_checkpoint)
            while run.pause and self._moves:
                choice, self.events = self._moves.popleft(), []
                assert isinstance(choice, Choice)
                run.answer(choice.value_at(run.pause))
        except (_NoDie, RuleError):
            return None
        self.pause = run.pause
        return self.pause

    def answer(self, id_: str) -> None:
        assert self.pause is not None
        value, self.pause = self.pause.value_of(id_), None
        self._has_gone_on = False
        with suppress(_NoDie, RuleError):
            self._run.answer(value)
            if self._run.pause and self._run.pause.menu and not self._has_gone_on:
                self.pause = self._run.pause

    def _note_checkpoint(self, *_: object) -> None:
        self._has_gone_on = True

    def _die(self, sides: int) -> int:
        if not (self._moves and isinstance(move := self._moves.popleft(), Face)):
            raise _NoDie
        return move.face
