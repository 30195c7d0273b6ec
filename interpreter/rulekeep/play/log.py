"""What decides a game besides its packs: each answer and each die, in the order that they came."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias


class Answer(NamedTuple):
    """`question` is the question's key, `pack::name`, and `id` is the option's id or a number."""

    question: str
    id: str


class Face(NamedTuple):
    """A die, or a lot, which also names what was `drawn`."""

    sides: int
    face: int
    drawn: str | None = None

    def __str__(self) -> str:
        return f"d{self.sides}={self.face}"


Move: TypeAlias = Answer | Face


class Choice(NamedTuple):
    """An answer as any machine can take it: a number or a text, or else a `place` from 1 among
    those allowed.
    """

    place: int = 0
    value: int | str | None = None
