"""Declarations as their authors wrote them, for the tools that explain, show and lint a pack.

Checking melts handlers, modifiers, wraps and extensions into the code of what they change. These
symbols are what is left to say where each one stood, and what was said of it.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum, auto

from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed.symbols import Condition, Local
from rulekeep_dsl.typed.types import Symbol

_NOT_RULES = (Role.TEST, Role.VIEW, Role.COMMAND, Role.INVARIANT, Role.GOAL)


class Form(StrEnum):
    """One that adds to a thing declared elsewhere has, for its value, the word that starts it."""

    ENUM = auto()
    FIELD = auto()
    CONDITION = auto()
    ROUTINE = auto()
    POLICY = auto()
    ANSWER = auto()
    HANDLER = "on"
    MODIFIER = "modify"
    UNTIL = auto()
    WRAP = auto()
    REPLACE = auto()
    EXTENSION = "extend"
    OTHER = auto()
    """Its `target` says what it is."""


@dataclass(eq=False, repr=False)
class Declaration(Symbol):
    """One declaration as it was written. `span` is that of its name."""

    form: Form
    start: Span
    """The line that it starts on, below its description."""
    extent: Span
    """All of its lines, with its description."""
    target: Symbol | None
    """What it declares, or what it changes or reacts to. A field has none."""
    parts: tuple[Declaration, ...] = ()
    """A kind's fields, a condition's fields and reactions, or a policy's answers."""
    role: Role | None = None
    """The role of the routine that it declares, wraps or replaces."""
    label: str | None = None
    """A condition's label, if one is written."""

    @property
    def with_parts(self) -> tuple[Declaration, ...]:
        return (self, *self.parts)

    @property
    def is_for_the_book(self) -> bool:
        """Whether a book of the game's rules could have it."""
        return self.role not in _NOT_RULES

    def holds(self, span: Span) -> bool:
        return self.extent.holds(span)


@dataclass(eq=False, repr=False)
class Reaction(Declaration):
    """A handler, a modifier or an `until`. Its target is an event or a value."""

    priority: int = 0
    condition: Condition | None = None
    """The condition that it is written in."""
    instance: Local | None = None
    """`self`, which the target's code takes through the condition's active records."""
