"""Roll tables: maps from numbers whose keys are written as ranges, such as `01-50`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulekeep_dsl import limits
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.codes import Code
from rulekeep_dsl.packs import data as d

_RANGE = re.compile(r"(-?[0-9]{1,18})(?: *(?:[-\u2013\u2014]|\.\.|to) *(-?[0-9]{1,18}))?")
_HUNDRED = "00"
"""As percentile dice show it."""


def has_ranges(table: d.Mapping) -> bool:
    return any(key.as_int() is None and _RANGE.fullmatch(key.text) for key, _ in table)


def rows(checker: Checker, table: d.Mapping) -> Iterator[tuple[range, str, d.Data]]:
    """Each row's numbers, key and value, lowest first. Gaps and overlaps are reported."""
    found = []
    for key, value in table:
        if faces := _faces(key.text):
            found.append((faces, key, value))
        else:
            hint = "write one number, or the lowest and then the highest, as in `01-50`"
            checker.error(Code.TABLE, f"`{key.text}` is not a range of numbers", key.span, hint)
    if sum(len(faces) for faces, _, _ in found) > limits.TABLE_NUMBERS:
        message = f"a table can cover at most {limits.TABLE_NUMBERS:,} numbers"
        checker.error(Code.LIMIT, message, table.span)
        return
    found.sort(key=lambda row: row[0].start)
    reached, furthest = None, table.span
    for faces, key, value in found:
        if reached is not None and faces.start < reached:
            message = f"two rows both have {_written(faces.start, min(reached, faces.stop))}"
            checker.error(Code.TABLE, message, key.span, "", ("the other is", furthest))
        elif reached is not None and faces.start > reached and len(found) == len(table.pairs):
            message = f"no row has {_written(reached, faces.start)}"
            checker.error(Code.TABLE, message, key.span, "widen a range, or add a row")
        if reached is None or faces.stop > reached:
            reached, furthest = faces.stop, key.span
        yield faces, key.text.replace("..", "-"), value


def _faces(text: str) -> range:
    if not (ends := _RANGE.fullmatch(text)):
        return range(0)
    last = ends[2] or ends[1]
    highest = 100 if last == _HUNDRED else int(last)
    return range(int(ends[1]) if ends[2] else highest, highest + 1)


def _written(start: int, stop: int) -> str:
    return str(start) if stop == start + 1 else f"{start} to {stop - 1}"
