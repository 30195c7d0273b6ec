"""Tells how data files differ from an earlier version of themselves, where only digits do."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulekeep_dsl.packs.files import DATA_SUFFIXES
from rulekeep_dsl.source import Source, Span

_DIGITS = re.compile(r"[0-9]+")
_ALIAS = re.compile(r"\*[\w-]")


class Edit(NamedTuple):
    """A run of digits as it now stands. It used to end at `old_end`."""

    span: Span
    old_end: int


def _is_followed(source: Source) -> bool:
    """With an alias, a number could also be a key, or be read somewhere that nothing notes."""
    is_data = source.path.lower().endswith(DATA_SUFFIXES)
    return is_data and not ("&" in source.text and _ALIAS.search(source.text))


def without_digits(source: Source) -> str:
    """The same for any two versions that `edits_to` can compare."""
    return _DIGITS.sub("0", source.text) if _is_followed(source) else source.text


def digits_in(source: Source) -> list[str]:
    return _DIGITS.findall(source.text) if _is_followed(source) else []


def edits_to(source: Source, old_digits: Sequence[str]) -> Iterator[Edit]:
    growth = 0
    for match, old in zip(_DIGITS.finditer(source.text), old_digits, strict=False):
        growth += len(match[0]) - len(old)
        if match[0] != old:
            yield Edit(Span(source, *match.span()), match.end() - growth)


def moved(start: int, end: int, edits: Sequence[Edit]) -> Span:
    """Where a place in the earlier version now is, given all the edits to its file."""

    def now(offset: int) -> int:
        last = next((edit for edit in reversed(edits) if edit.old_end <= offset), None)
        return offset + last.span.end - last.old_end if last else offset

    return Span(edits[0].span.source, now(start), now(end))
