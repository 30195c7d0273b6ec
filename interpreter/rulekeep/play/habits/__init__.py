"""The player `learnt`, which practises an expression and then plays it by *habits*.

A habit is a question, some conditions on what that question shows, and an option to take. Habits
are data that one compiled policy reads, so trying other habits compiles nothing.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulekeep.loading import Misuse

if TYPE_CHECKING:
    from rulekeep.play.session import Session

NAME = "learnt"
UNPRACTISED = (
    f"`{NAME}` first practises an expression, so it is for the commands that measure one, "
    "such as `run` and `sim`; `search` plays well in a game that is under way"
)


class Learnt:
    """Holds a seat until a `Course` has been practised, whose policy then takes its place."""

    is_native = False

    def __str__(self) -> str:
        return NAME

    def choose(self, session: Session) -> str:
        raise Misuse(UNPRACTISED)
