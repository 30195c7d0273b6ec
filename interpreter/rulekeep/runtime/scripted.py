"""Dice whose faces are given beforehand."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable

from rulekeep.runtime.dice import Die
from rulekeep.runtime.errors import Fault
from rulekeep_dsl.codes import Code


class ScriptedDice:
    """Once `faces` run out, `then` takes over; without one, rolling is an error."""

    def __init__(self, faces: Iterable[int] = (), then: Die | None = None) -> None:
        self.faces = deque(faces)
        self.then = then

    def __call__(self, sides: int) -> int:
        if not self.faces:
            if self.then is None:
                hint = "add to `dice`, or write `use seed 1`"
                message = f"a d{sides} is rolled here, but the scripted dice have run out; {hint}"
                raise Fault(message, Code.SCRIPT)
            return self.then(sides)
        if not 1 <= (face := self.faces.popleft()) <= sides:
            raise Fault(
                f"the next scripted die is {face}, but a d{sides} is rolled here", Code.SCRIPT
            )
        return face

    def unused(self) -> str:
        """A message about the faces left over, or nothing."""
        faces = ", ".join(map(str, self.faces))
        return faces and f"these scripted dice were never rolled: {faces}"
