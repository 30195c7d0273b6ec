"""Repeats a participant's last turn: the answers from this question up to the first die."""

from __future__ import annotations

from collections.abc import Iterator

from rulekeep.play.log import Answer, AnswerContext, Face, participant_at
from rulekeep.play.session import Session
from rulekeep.runtime.run import BadAnswer

_LONGEST_AGO = 2_000
"""In moves."""


def labels_to_repeat(session: Session) -> list[str]:
    """Those of the last turn's answers, if a participant is asked who has not just answered."""
    if not participant_at(session.pause) or _turn_start(session) < len(session.log):
        return []
    return [session.contexts[at].label for at in last_turn(session)]


def _turn_start(session: Session) -> int:
    """The place in the log from which the participant now asked has given every answer."""
    at = len(session.log)
    who = participant_at(session.pause)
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
    who = participant_at(session.pause)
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
    for at in last_turn(session):
        if (id_ := _fitting(session, at)) is None:
            return
        length = len(session.log)
        yield id_
        if len(session.log) > length + 1:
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
