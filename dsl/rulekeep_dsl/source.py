"""Authors' files, and places in them."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

COMMAND_LINE = ""
"""The pack that text from outside any pack belongs to. It sees the names of every loaded pack."""
RULES_SUFFIX = ".rules"


@dataclass(frozen=True, eq=False)
class Source:
    """The decoded text of one file, with `\\n` line ends."""

    path: str
    text: str
    pack: str = COMMAND_LINE
    parsed: dict[Hashable, Any] | None = None
    """What its pieces of code were parsed to, where that is kept for the next check."""
    is_being_edited: bool = False
    as_saved: str | None = None
    """The text before its accents were composed, if that changed it."""

    @property
    def is_code(self) -> bool:
        """Whether it is a rules file."""
        return self.path.lower().endswith(RULES_SUFFIX)

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def line_span(self, line: int) -> Span:
        start = self.line_starts[line - 1]
        return Span(self, start, start + len(self.line_text(line)))

    def line_text(self, line: int) -> str:
        start = self.line_starts[line - 1]
        end = self.text.find("\n", start)
        return self.text[start:] if end < 0 else self.text[start:end]

    def cell_at(self, offset: int) -> tuple[int, str] | None:
        """The row and column, if it is a spreadsheet."""
        return None

    def __repr__(self) -> str:
        return f"Source({self.path!r})"


class Span(NamedTuple):
    """A run of characters in a source. Lines and columns count from 1."""

    source: Source
    start: int
    end: int

    @property
    def line(self) -> int:
        return bisect_right(self.source.line_starts, self.start)

    @property
    def column(self) -> int:
        return self.start - self.source.line_starts[self.line - 1] + 1

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def pack(self) -> str:
        return self.source.pack

    def holds(self, inner: Span) -> bool:
        """Whether the other starts inside this one."""
        return inner.source is self.source and self.start <= inner.start < self.end

    def to(self, other: Span) -> Span:
        return Span(self.source, self.start, other.end)

    def __str__(self) -> str:
        return f"{self.source.path}:{self.line}:{self.column}"

    def __reduce__(self) -> tuple[Any, ...]:
        """A cached program is mostly spans, and this loads one without running any Python."""
        return tuple.__new__, (Span, tuple(self))


@dataclass(frozen=True, slots=True)
class Fragment:
    """Code cut out of a source. YAML may have folded or unescaped it, so offsets are mapped.

    `offsets` has the source offset of each character of `text`, and one more for its end.
    """

    source: Source
    text: str
    offsets: Sequence[int]

    @classmethod
    def whole(cls, source: Source) -> Fragment:
        return cls(source, source.text, range(len(source.text) + 1))

    def span(self, start: int, end: int) -> Span:
        first = self.offsets[min(start, len(self.text))]
        last = self.offsets[min(end - 1, len(self.text))] + 1 if end > start else first
        return Span(self.source, first, last)

    def cut(self, start: int, end: int) -> Fragment:
        return Fragment(self.source, self.text[start:end], self.offsets[start : end + 1])
