"""Dice whose faces are given beforehand."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable

from rulekeep.runtime.dice import Die, Sides
from rulekeep.runtime.errors import Fault
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import either


class ScriptedDice:
    """Once `faces` run out, `then` takes over; without one, rolling is an error.

    A face is as it is printed, except that the numbers 1 to 3 are the sides of a Fate die, and a
    number is a side of a symbol die.
    """

    def __init__(self, faces: Iterable[int | str] = (), then: Die | None = None) -> None:
        self.faces = deque(faces)
        self.then = then

    def __call__(self, sides: int) -> int:
        if not self.faces:
            if self.then is None:
                hint = "add to `dice`, or write `use seed 1`"
                message = f"a d{sides} is rolled here, but the scripted dice have run out; {hint}"
                raise Fault(message, Code.SCRIPT)
            return self.then(sides)
        face, pool = self.faces.popleft(), sides.pool if isinstance(sides, Sides) else None
        if isinstance(face, int) and 1 <= face <= sides and not (pool and pool.numbers):
            return face
        if pool and (side := pool.side_showing(str(face))):
            return side
        rolled = f"a die with {either(pool.printed)}" if pool else f"a d{sides}"
        raise Fault(f"the next scripted die is {face}, but {rolled} is rolled here", Code.SCRIPT)

    def unused(self) -> str:
        """A message about the faces left over, or nothing."""
        faces = ", ".join(map(str, self.faces))
        return faces and f"these scripted dice were never rolled: {faces}"
