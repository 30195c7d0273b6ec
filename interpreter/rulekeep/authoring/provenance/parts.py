"""A value or a piece of code, with its history."""

from __future__ import annotations

from dataclasses import dataclass

from rulekeep_dsl.source import Span


@dataclass(frozen=True, slots=True)
class Contribution:
    """One thing that a pack did. `detail` is what it did it with: `add` has the number added."""

    action: str
    span: Span
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Part:
    """`origins` are earliest first. What has `parts` may have a `value` too, that sums them up."""

    name: str
    type: str
    value: str | None
    origins: tuple[Contribution, ...]
    parts: tuple[Part, ...] = ()
    is_code: bool = False
    """Whether the parts are whole declarations, rather than fields."""
