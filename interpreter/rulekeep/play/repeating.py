"""Repeats a participant's last turn: the answers from this question up to the first die."""

from __future__ import annotations

from collections.abc import Iterator

from rulekeep.play.log import Answer, AnswerContext, Face
from rulekeep.play.session import Session
from rulekeep.runtime.run import BadAnswer

_LONGEST_AGO = 2_000
"""In moves."""


def labels_to_repeat(session: Session) -> list[str]:
    """Those of the last turn's answers, if a participant is asked who has not just answered."""
    is_personal = session.pause and AnswerContext.of(session.pause).participant
    if not is_personal or _turn_start(session) < len(session.log):
        return []
    return [session.contexts[at].label for at in last_turn(session)]


def _turn_start(session: Session) -> int:
    """The place in the log from which the participant now asked has given every answer."""
    at = len(session.log)
    who = session.pause and AnswerContext.of(session.pause).participant
    while who and at and isinstance(session.log[at - 1], Answer):
        if session.contexts[at - 1].participant != who:
            break
        at -= 1
    return at


def last_turn(session: Session) -> list[int]:
    """The places in the log of its answers. It is empty if the first cannot be given now."""
    if session.pause is None:
        return []
    log, asked = session.log, session.pause.question.key
    who = AnswerContext.of(session.pause).participant
    starts = (
        at
        for at in reversed(range(_turn_start(session))[-_LONGEST_AGO:])
        if isinstance(move := log[at], Answer)
        and move.question == asked
        and session.contexts[at].participant == who
    )
    start = next(starts, None)
    if start is None or _fitting(session, start) is None:
        return []
    turn = [start]
    for at, move in enumerate(log[start + 1 :], start + 1):
        if isinstance(move, Face) or move.question == asked:
            break
        if session.contexts[at].participant not in (who, None):
            break
        turn.append(at)
    return turn


def repeated_answers(session: Session) -> Iterator[str]:
    """The next answer, each time that the last has been given, for as long as they fit."""
    waiting = last_turn(session)
    while waiting and session.pause:
        at = waiting.pop(0)
        if _answer_at(session, at).question != session.pause.question.key:
            return  # The game has decided something itself, so it may not be the same turn.
        if (id_ := _fitting(session, at)) is None:
            return
        length = len(session.log)
        yield id_
        if len(session.log) > length + 1:
            return


def _answer_at(session: Session, at: int) -> Answer:
    move = session.log[at]
    assert isinstance(move, Answer)
    return move


def _fitting(session: Session, at: int) -> str | None:
    """A warning that the player has not yet seen on this answer is reason to stop and ask."""
    assert session.pause is not None
    id_ = _answer_at(session, at).id
    try:
        session.pause.value_of(id_)
    except BadAnswer:
        return None
    then, now = session.contexts[at], AnswerContext.of(session.pause, id_)
    return id_ if now.participant == then.participant and now.cautions <= then.cautions else None
