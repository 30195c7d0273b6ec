"""Roll tables: maps whose keys are written as a rulebook prints them, such as `01-50` or `10+`."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from rulekeep_dsl import limits
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.codes import Code
from rulekeep_dsl.packs import data as d
from rulekeep_dsl.typed import ranges, types
from rulekeep_dsl.typed.ranges import Range
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import MapOf


def is_table(type_: MapOf, data: d.Mapping) -> bool:
    """Whether its keys are ranges. A `map of int` may be written with them too."""
    if type_.key is types.INT:
        return any(key.as_int() is None and ranges.read(key.text) for key, _ in data)
    return type_.key == types.RANGE


def read(
    checker: Checker, type_: MapOf, table: d.Mapping, read_row: Callable[[str, d.Data], Value]
) -> dict[Value, Value]:
    """The map, lowest row first. `read_row` is given a row's step in a path, and its data.

    Overlaps are reported. A `map of int` has a key for each number, and reads a missing one as
    nothing. So it can have neither an open end nor a gap.
    """
    by_number = type_.key is types.INT
    found = {key: listed for key, value in table if (listed := _ranges(checker, key, value))}
    placed = sorted(
        ((each, key) for key, listed in found.items() for each in listed), key=lambda pair: pair[0]
    )
    if by_number and not _can_be_listed(checker, table, placed):
        return {}
    wants_all = by_number and len(found) == len(table.pairs)
    _report_seams(checker, placed, wants_all=wants_all)
    rows = {
        key: read_row(key.text.replace("..", "-"), table.pairs[key.text][1])
        for key in dict.fromkeys(key for _, key in placed)
    }
    if by_number:
        return {n: rows[key] for each, key in placed for n in range(each.least, each.most + 1)}
    return {each.ends: rows[key] for each, key in placed}


def _ranges(checker: Checker, key: d.Scalar, value: d.Data) -> list[Range]:
    if d.is_null(value) and re.compile(r"\s*,").match(key.span.source.text, key.span.end):
        message, hint = "inside `{...}` a comma ends the key", 'write it in quotes: `"7, 8, 9":`'
    elif listed := ranges.read(key.text):
        return listed
    else:
        message = f"`{key.text}` is not a range of numbers"
        hint = "write it like `7`, `01-50`, `7, 8, 9`, `10+` or `6 or less`"
    checker.error(Code.TABLE, message, key.span, hint)
    return []


def _can_be_listed(
    checker: Checker, table: d.Mapping, placed: list[tuple[Range, d.Scalar]]
) -> bool:
    hint = "declare the field as `map of range to ...`"
    if key := next((key for each, key in placed if each.is_open), None):
        message = f"`{key.text}` has no end, so a `map of int` cannot hold it"
        checker.error(Code.TABLE, message, key.span, f"give both ends, or {hint}")
    elif sum(each.most - each.least + 1 for each, _ in placed) > limits.TABLE_NUMBERS:
        message = f"a `map of int` can cover at most {limits.TABLE_NUMBERS:,} numbers"
        checker.error(Code.LIMIT, message, table.span, hint)
    else:
        return True
    return False


def _report_seams(
    checker: Checker, placed: list[tuple[Range, d.Scalar]], *, wants_all: bool
) -> None:
    """Reports each place where rows overlap; and with `wants_all`, where they do not meet."""
    if not placed:
        return
    digits = _digits_of_dice(placed[0][0].least, placed[-1][0].most)
    furthest, its_key = placed[0]
    for each, key in placed[1:]:
        if each.least <= furthest.most:
            message = f"two rows both have {Range(each.least, min(furthest.most, each.most))}"
            checker.error(Code.TABLE, message, key.span, "", ("the other is", its_key.span))
        elif wants_all:
            between: Sequence[int] = range(furthest.most + 1, each.least)
            if digits:
                between = [number for number in between if digits.issuperset(str(number))]
            if between:
                message = f"no row has {Range(between[0], between[-1])}"
                checker.error(Code.TABLE, message, key.span, "widen a range, or add a row")
        if each.most > furthest.most:
            furthest, its_key = each, key


def _digits_of_dice(least: int, most: int) -> set[str]:
    """A table from 11 to 66, or from 111 to 888, is read from a die for each digit. Their faces."""
    if least not in (11, 111) or len(str(most)) != len(str(least)) or "9" in str(most):
        return set()
    return set("12345678"[: int(max(str(most)))])
