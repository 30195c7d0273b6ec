"""A *turn* is the questions that one participant answers in a row, before any die is rolled."""

from __future__ import annotations

from collections import deque
from contextlib import suppress

from rulekeep.play.checkpoints import restoring
from rulekeep.play.checkpoints.baseline import Baseline
from rulekeep.play.knowledge.minds import minds_of
from rulekeep.play.log import Answer, Choice, Face, participant_at
from rulekeep.play.questions import Option, Question, question_at
from rulekeep.play.session import Session
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.host import Host
from rulekeep.runtime.restore_points import RestorePoint
from rulekeep.runtime.run import Pause, Run

LONGEST = 24


class _NoDie(Exception):
    """A turn that is only being tried out has come to a die."""


class Turn:
    """A turn that is being tried out, leaving the game as it is. It is over when `pause` is none.

    One that begins with a question to nobody in particular takes in those to anybody. It plays the
    game again from `start`, and serves for as long as that is the session's last checkpoint.
    """

    def __init__(self, session: Session) -> None:
        self.start = session.history.last
        self.steps: list[Option] = []
        self.pause: Pause | None = None
        self._session = session
        self._moves: deque[Face | Choice] = deque()
        self._host = host = Host(session.game.module, self._die)
        rule, self._arguments, _ = restoring.restore(Baseline(host.machine), self.start.snapshot)
        self._rule = rule or session.game.main
        self._state = RestorePoint(host.machine, self._arguments)

    def begin_again(self) -> bool:
        """Comes to the question that the game waits on, and says whether it has."""
        host, session = self._host, self._session
        self._state.restore()
        host.machine.meter.reset()
        self._moves, self.steps, host.events = deque(session.as_played(self.start.moves)), [], []
        try:
            self._run = run = Run(host, self._rule, self._arguments, self._note_checkpoint)
            while run.pause and self._moves:
                choice, host.events = self._moves.popleft(), []
                assert isinstance(choice, Choice)
                run.answer(choice.value_at(run.pause))
        except (_NoDie, RuleError):
            return False
        self.pause = pause = run.pause
        if pause:
            self._seat, self.participant = session.seats.asked(pause), participant_at(pause)
        return pause is not None

    @property
    def question(self) -> Question:
        assert self.pause is not None
        return question_at(self.pause, self._session.seats)

    def answer(self, id_: str) -> None:
        """A die, a checkpoint or a rule that fails ends the turn."""
        assert self.pause is not None
        self.steps.append(self.question.chosen(id_))
        value, self.pause = self.pause.value_of(id_), None
        self._is_over = len(self.steps) >= LONGEST
        with suppress(_NoDie, RuleError):
            self._run.answer(value)
            if (pause := self._run.pause) and pause.menu and not self._is_over:
                is_theirs = self.participant in (None, participant_at(pause))
                if is_theirs and self._session.seats.asked(pause) == self._seat:
                    self.pause = pause

    def _note_checkpoint(self, *_: object) -> None:
        self._is_over = True

    def _die(self, sides: int) -> int:
        if not (self._moves and isinstance(move := self._moves.popleft(), Face)):
            raise _NoDie
        return move.face


class Turns:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._turn: Turn | None = None

    def begin(self) -> Turn | None:
        """The rest of the turn, from the question that is waiting.

        None where a look ahead could show a secret, such as the card that an answer would draw.
        """
        session, turn = self._session, self._turn
        if session.game.keeps_secrets or (session.seats.are_several and session.game.has_secrets):
            return None
        if session.pause and not minds_of(session).knows_all(session.seats.asked(session.pause)):
            return None
        if not (turn and turn.start is session.history.last):
            turn = self._turn = Turn(session)
        return turn if turn.begin_again() else None

    def suggested(self) -> list[Option]:
        """The defaults. It stops before one that has a warning, as that should be seen.

        A question to nobody in particular is followed only for as long as it comes round again.
        """
        pause = self._session.pause
        if pause is None or pause.menu.default is None:
            return []
        if not (turn := self.begin()):
            return [question_at(pause, self._session.seats).chosen(pause.menu.default)]
        turn.answer(pause.menu.default)
        length = 1
        while turn.pause and (id_ := turn.pause.menu.default) is not None:
            option = turn.pause.menu.option(id_)
            if option.cautions if option else turn.pause.menu.longest_text:
                break
            is_whole = turn.participant or turn.pause.question is pause.question
            turn.answer(id_)
            length = len(turn.steps) if is_whole else length
        return turn.steps[:length]

    @property
    def is_inside(self) -> bool:
        """Whether the last move that was seen was an answer of this turn."""
        session = self._session
        at = next(session.seen_moves(), None) if session.pause else None
        if at is None or not isinstance(session.log[at], Answer):
            return False
        return session.contexts[at].participant == participant_at(session.pause)
