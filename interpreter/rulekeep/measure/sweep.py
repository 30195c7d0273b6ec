"""Expands each `--set PATH=1..5` of a query into a query for every value."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import product
from math import prod

from rulekeep.loading import Misuse
from rulekeep.measure.query import Query

Setting = dict[str, int]
"""The value of each swept path. It is empty if nothing is swept."""

_MOST_SETTINGS = 1_000
_RANGE = re.compile(r"([^=]+)=\s*(-?[0-9]{1,18})\s*\.\.\s*(-?[0-9]{1,18})\s*")


def sweep(query: Query) -> list[tuple[Setting, Query]]:
    """Every combination of the ranges, the last changing fastest."""
    fixed: list[str] = []
    ranges: dict[str, range] = {}
    for assignment in query.assignments:
        if not (found := _RANGE.fullmatch(assignment)):
            fixed.append(assignment)
            continue
        path, least, most = found[1].strip(), int(found[2]), int(found[3])
        if least > most:
            raise Misuse(f"`--set {assignment}` is an empty range; write {most}..{least}")
        if path in ranges:
            raise Misuse(f"`{path}` is swept twice")
        ranges[path] = range(least, most + 1)
    if (count := prod(map(len, ranges.values()))) > _MOST_SETTINGS:
        raise Misuse(f"a sweep can have at most {_MOST_SETTINGS:,} settings, not {count:,}")
    settings = (dict(zip(ranges, values, strict=True)) for values in product(*ranges.values()))
    return [(values, replace(query, assignments=(*fixed, *written(values)))) for values in settings]


def written(setting: Setting) -> list[str]:
    return [f"{path}={value}" for path, value in setting.items()]
