"""Expands each `--set PATH=1..5` or `--set PATH=8,12,16` into a query for every value."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import product
from math import prod

from rulekeep import loading
from rulekeep.loading import Misuse
from rulekeep.query.query import Query
from rulekeep.runtime.errors import RuleError
from rulekeep_dsl.typed import types

Values = Sequence[int | str]
Setting = dict[str, int | str]
"""The value of each swept path. It is empty if nothing is swept."""

_MOST_SETTINGS = 1_000
_NUMBER = r"-?[0-9]{1,18}"
_RANGE = re.compile(rf"\s*({_NUMBER})\s*\.\.\s*({_NUMBER})\s*")
_WORD = re.compile(r"[-+]?\w[\w+-]*")


def values_in(assignment: str, option: str = "--set") -> Values | None:
    """Those of a range or a list, if it has one."""
    _, _, text = assignment.partition("=")
    if found := _RANGE.fullmatch(text):
        least, most = int(found[1]), int(found[2])
        if least > most:
            raise Misuse(f"`{option} {assignment}` is an empty range; write {most}..{least}")
        return range(least, most + 1)
    words = [word.strip() for word in text.split(",")]
    if len(words) < 2 or not all(map(_WORD.fullmatch, words)):
        return None
    return [int(word) if re.fullmatch(_NUMBER, word) else word for word in dict.fromkeys(words)]


def path_of(assignment: str) -> str:
    return assignment.partition("=")[0].strip()


def sweep(query: Query) -> list[tuple[Setting, Query]]:
    """Every combination of the values, the last changing fastest."""
    swept: dict[str, Values] = {}
    for assignment in query.assignments:
        values = values_in(assignment)
        if values and swept.setdefault(path_of(assignment), values) is not values:
            raise Misuse(f"`{path_of(assignment)}` is swept twice")
    if (count := prod(map(len, swept.values()))) > _MOST_SETTINGS:
        raise Misuse(f"a sweep can have at most {_MOST_SETTINGS:,} settings, not {count:,}")
    for path in _text_paths(query, swept):
        del swept[path]
    settings = (dict(zip(swept, values, strict=True)) for values in product(*swept.values()))
    return [(setting, with_setting(query, setting)) for setting in settings]


def with_setting(query: Query, setting: Setting) -> Query:
    fixed = (text for text in query.assignments if path_of(text) not in setting)
    return replace(query, assignments=(*fixed, *written(setting)))


def _text_paths(query: Query, swept: dict[str, Values]) -> list[str]:
    """Where a text is set, its commas are part of it."""
    lists = [path for path, values in swept.items() if not isinstance(values, range)]
    if not lists:
        return []
    first = with_setting(query, {path: values[0] for path, values in swept.items()})
    program = loading.load_files(first.files, first.assignments).program
    given = (value for fields in program.content.values() for value in fields.values())
    texts = {
        value.span.source.text.partition(":")[0].removeprefix("settings.")
        for value in (*given, *program.initial.values())
        if value.span.source.path == "--set" and types.present(value.type) is types.TEXT
    }
    return [path for path in lists if path.removeprefix("settings.") in texts]


@contextmanager
def blaming(setting: Setting) -> Iterator[None]:
    """A run that fails meanwhile says which values it had."""
    try:
        yield
    except RuleError as error:
        if setting:
            error.message += f" (with {', '.join(written(setting))})"
        raise


def written(setting: Setting) -> list[str]:
    return [f"{path}={value}" for path, value in setting.items()]
