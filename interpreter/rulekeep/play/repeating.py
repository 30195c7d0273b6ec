"""Repeats a participant's last turn: the answers from this question up to the first die."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import dropwhile, islice, takewhile

from rulekeep.play.log import Answer, AnswerContext, Face, participant_at
from rulekeep.play.session import Session
from rulekeep.runtime.run import BadAnswer

_LONGEST_AGO = 2_000
"""In moves."""


def labels_to_repeat(session: Session) -> list[str]:
    """Those of the last turn's answers, if a participant is asked who has not just answered."""
    if not participant_at(session.pause):
        return []
    if (latest := next(session.seen_moves(), None)) is None or _is_own(session, latest):
        return []
    return [session.contexts[at].label for at in last_turn(session)]


def _is_own(session: Session, at: int) -> bool:
    """Whether that move is an answer of the participant now asked."""
    who = participant_at(session.pause)
    is_answer = isinstance(session.log[at], Answer)
    return bool(who) and is_answer and session.contexts[at].participant == who


def last_turn(session: Session) -> list[int]:
    """The places in the log of its answers. It is empty if the first cannot be given now.

    A move that the seat did not see ends no turn, as that would tell of it.
    """
    if session.pause is None:
        return []
    log, asked = session.log, session.pause.question.key
    who = participant_at(session.pause)
    earlier = dropwhile(partial(_is_own, session), session.seen_moves())
    starts = (
        at
        for at in islice(earlier, _LONGEST_AGO)
        if isinstance(move := log[at], Answer)
        and move.question == asked
        and session.contexts[at].participant == who
    )
    start = next(starts, None)
    if start is None or _fitting(session, start) is None:
        return []
    turn = [start]
    for at in reversed([*takewhile(lambda at: at > start, session.seen_moves())]):
        if isinstance(move := log[at], Face) or move.question == asked:
            break
        if session.contexts[at].participant not in (who, None):
            break
        turn.append(at)
    return turn


def repeated_answers(session: Session) -> Iterator[str]:
    """The next answer, each time that the last has been given, for as long as they fit."""
    for at in last_turn(session):
        if (id_ := _fitting(session, at)) is None:
            return
        place = len(session.log)
        yield id_
        if next(session.seen_moves(), None) != place:
            return


def _fitting(session: Session, at: int) -> str | None:
    """A warning that the player has not yet seen on this answer is reason to stop and ask."""
    pause, move = session.pause, session.log[at]
    if not (pause and isinstance(move, Answer) and move.question == pause.question.key):
        return None  # The game has decided something itself, so it may not be the same turn.
    try:
        pause.value_of(move.id)
    except BadAnswer:
        return None
    then, now = session.contexts[at], AnswerContext.of(pause, move.id)
    is_alike = now.participant == then.participant and now.cautions <= then.cautions
    return move.id if is_alike else None
