"""Tells how data files differ from an earlier version of themselves, where only digits do."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from rulekeep_dsl.packs.spreadsheets.grid import Sheet
from rulekeep_dsl.source import Source, Span

_DIGITS = re.compile(r"[0-9]+")
_ALIAS = re.compile(r"\*[\w-]")


def _is_followed(source: Source) -> bool:
    """With an alias, a number could also be a key, or be read somewhere that nothing notes."""
    return not source.is_code and not ("&" in source.text and _ALIAS.search(source.text))


def without_digits(source: Source) -> str:
    """The same for any two versions that `Edits` can compare."""
    return _DIGITS.sub("0", source.text) if _is_followed(source) else source.text


def digits_in(source: Source) -> list[str]:
    return _DIGITS.findall(source.text) if _is_followed(source) else []


class Edits:
    """Those to one file. `starts` are where its changed runs of digits now start."""

    def __init__(self, source: Source, old_digits: Sequence[str]) -> None:
        self.starts: list[int] = []
        self._source = source
        self._growth: list[tuple[int, int]] = []
        """Where each changed run used to end, and how much longer the text now is by there."""
        self._versions: dict[Source, Source] = {}
        growth = 0
        for match, old in zip(_DIGITS.finditer(source.text), old_digits, strict=False):
            if match[0] != old:
                growth += len(match[0]) - len(old)
                self.starts.append(match.start())
                self._growth.append((match.end() - growth, growth))

    def moved(self, old: Source, start: int, end: int) -> Span:
        """Where a place in the earlier version now is."""
        if old not in self._versions:
            self._versions[old] = self._edited(old)
        return Span(self._versions[old], self._now(start), self._now(end))

    @property
    def places(self) -> list[Span]:
        """The start of each edit, in each source that a span has been moved to."""
        sources = self._versions.values() or [self._source]
        return [Span(source, start, start) for source in sources for start in self.starts]

    def _edited(self, old: Source) -> Source:
        if not isinstance(old, Sheet):
            return self._source
        rows = [(self._now(start), number) for start, number in old.row_starts]
        return replace(old, text=self._source.text, as_saved=self._source.as_saved, row_starts=rows)

    def _now(self, offset: int) -> int:
        return offset + next((by for end, by in reversed(self._growth) if end <= offset), 0)
