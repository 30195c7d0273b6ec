"""A *turn* is the questions that one participant answers in a row, before any die is rolled."""

from __future__ import annotations

from rulekeep.play.knowledge.minds import minds_of
from rulekeep.play.log import Answer, AnswerContext
from rulekeep.play.questions import Option, Question, question_at
from rulekeep.play.replaying import Replayer
from rulekeep.play.seats import Seats
from rulekeep.play.session import Session
from rulekeep.runtime.run import Pause

LONGEST = 24


class Turn:
    """A turn that is being tried out, leaving the game as it is. It is over when `pause` is none.

    One that begins with a question to nobody in particular takes in those to anybody.
    """

    def __init__(self, trial: Replayer, seats: Seats) -> None:
        assert trial.pause is not None
        self.steps: list[Option] = []
        self.pause: Pause | None = trial.pause
        self._trial, self._seats = trial, seats
        self._seat = seats.asked(trial.pause)
        self.participant = AnswerContext.of(trial.pause).participant

    @property
    def question(self) -> Question:
        assert self.pause is not None
        return question_at(self.pause, self._seats)

    def answer(self, id_: str) -> None:
        self.steps.append(self.question.chosen(id_))
        self._trial.answer(id_)
        pause = self._trial.pause
        is_theirs = pause and self.participant in (None, AnswerContext.of(pause).participant)
        is_theirs = is_theirs and pause and self._seats.asked(pause) == self._seat
        self.pause = pause if is_theirs and len(self.steps) < LONGEST else None


class Turns:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._replayer: Replayer | None = None

    def begin(self) -> Turn | None:
        """The rest of the turn, from the question that is waiting.

        None where a look ahead could show a secret, such as the card that an answer would draw.
        """
        session, replayer = self._session, self._replayer
        if session.game.keeps_secrets or (session.seats.are_several and session.game.has_secrets):
            return None
        if session.pause and not minds_of(session).knows_all(session.seats.asked(session.pause)):
            return None
        if not (replayer and replayer.start is session.history.last):
            replayer = self._replayer = Replayer(session, session.history.last)
        return Turn(replayer, session.seats) if replayer.catch_up() else None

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
        """Whether the last move was an answer of this turn."""
        session = self._session
        if not (session.pause and session.log and isinstance(session.log[-1], Answer)):
            return False
        who = AnswerContext.of(session.pause).participant
        return session.contexts[len(session.log) - 1].participant == who
