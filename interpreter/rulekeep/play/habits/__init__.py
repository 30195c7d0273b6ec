"""The player `learnt`, which practises an expression and then plays it by *habits*.

A habit is a question, some conditions on what that question shows, and an option to take. Habits
are data that one compiled policy reads, so trying other habits compiles nothing.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from rulekeep.loading import Misuse

if TYPE_CHECKING:
    from rulekeep.play.habits.course import Course
    from rulekeep.play.session import Session
    from rulekeep.simulate.sampler import Engine
    from rulekeep_dsl.typed.program import Program
    from rulekeep_dsl.typed.symbols import Routine

NAME = "learnt"
UNPRACTISED = (
    f"`{NAME}` first practises an expression, so it is for the commands that measure one, "
    "such as `run` and `sim`; `search` plays well in a game that is under way"
)


class Learnt:
    """It brings in both engines, and so imports them only when it is given something to learn."""

    is_native = False

    def __init__(self, engine: Engine | None = None) -> None:
        pass

    def __str__(self) -> str:
        return NAME

    def course(self, program: Program, main: Routine, sides: Collection[bool]) -> Course:
        from rulekeep.play.habits.course import Course

        return Course(program, main, sides, NAME)

    def choose(self, session: Session) -> str:
        raise Misuse(UNPRACTISED)
