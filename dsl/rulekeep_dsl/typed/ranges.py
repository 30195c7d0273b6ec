"""Ranges of whole numbers, as the rows of a roll table are headed."""

from __future__ import annotations

import re
from typing import NamedTuple

from rulekeep_dsl.limits import NUMBER

_NUMBER = r"([-+]?[0-9]{1,18})"
_DASHES = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212", "------")
_CLOSED = re.compile(rf"{_NUMBER}(?: *(?:-|\.\.|to) *{_NUMBER})?")
_UPWARD = re.compile(
    rf"{_NUMBER} *(?:\+|(?:or|and) (?:more|higher|above|over|up))|(?:>=|≥) *{_NUMBER}"
)
_DOWNWARD = re.compile(
    rf"{_NUMBER} *(?:-|(?:or|and) (?:less|lower|below|under))|(?:<=|≤|up to) *{_NUMBER}"
)
_BEYOND = re.compile(rf"([<>]) *{_NUMBER}")
_THOUSANDS = re.compile(r"(?<![0-9])[0-9]{1,2},[0-9]{3}")
_ZEROS = {"00": 100, "000": 1000}
"""As percentile dice show them."""


class Range(NamedTuple):
    """An open end lies at the largest number that there is, or the smallest."""

    least: int
    most: int

    @property
    def is_open(self) -> bool:
        return self.least == -NUMBER or self.most == NUMBER

    @classmethod
    def of(cls, least: int | None, most: int | None) -> Range:
        return cls(-NUMBER if least is None else least, NUMBER if most is None else most)

    @property
    def ends(self) -> tuple[int | None, int | None]:
        """Its two ends as rules see them: an open one is none."""
        return (
            None if self.least == -NUMBER else self.least,
            None if self.most == NUMBER else self.most,
        )

    def __str__(self) -> str:
        if self.most == NUMBER:
            return f"{self.least} or more"
        if self.least == -NUMBER:
            return f"{self.most} or less"
        return str(self.least) if self.least == self.most else f"{self.least} to {self.most}"


def read(text: str) -> list[Range]:
    """The ranges in a row's heading, which has commas between them. Empty if it is no heading."""
    pieces = text.translate(_DASHES).lower().split(",")
    found = [each for piece in pieces if (each := _one(piece.strip())) and each.least <= each.most]
    return found if len(found) == len(pieces) and not _THOUSANDS.search(text) else []


def _one(text: str) -> Range | None:
    if ends := _CLOSED.fullmatch(text):
        last = ends[2] or ends[1]
        most = _ZEROS.get(last, int(last))
        return Range(int(ends[1]) if ends[2] else most, most)
    if end := _UPWARD.fullmatch(text):
        return Range(int(end[1] or end[2]), NUMBER)
    if end := _DOWNWARD.fullmatch(text):
        return Range(-NUMBER, int(end[1] or end[2]))
    if end := _BEYOND.fullmatch(text):
        return Range(int(end[2]) + 1, NUMBER) if end[1] == ">" else Range(-NUMBER, int(end[2]) - 1)
    return None
