"""Answers that take several of a menu's options: how they are written, read and numbered."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import Protocol

from rulekeep_dsl.typed.symbols import Question
from rulekeep_dsl.typed.tree import Value


class _Option(Protocol):
    @property
    def label(self) -> str: ...


def not_offered(question: Question) -> str:
    """Why an answer is not allowed, if no option's `require` says."""
    if question.several:
        return "it has too many or too few options, or one that is not offered"
    return "it is not offered"


def id_of(ids: Iterable[str]) -> str:
    return f"[{', '.join(ids)}]"


def label_of(options: Iterable[_Option]) -> str:
    return ", ".join(option.label for option in options) or "None"


def ids_in(answer: str, known: Collection[str]) -> list[str]:
    """The ids that an answer lists, in brackets or not. A `known` one may have commas in it."""
    answer = answer.strip()
    if answer.startswith("[") and answer.endswith("]"):
        answer = answer[1:-1]
    pieces, ids = answer.split(",") if answer.strip() else [], []
    while pieces:
        runs = (end for end in range(len(pieces), 1, -1) if ",".join(pieces[:end]).strip() in known)
        end = next(runs, 1)
        ids.append(",".join(pieces[:end]).strip())
        del pieces[:end]
    return ids


def place_of(answer: Sequence[Value], offered: Sequence[Value], least: int) -> int:
    """The place from 1 that the answer has in its question's `choices`."""
    distinct = list(dict.fromkeys(offered))
    copies = [offered.count(value) for value in distinct]

    @cache
    def ways(group: int, size: int) -> int:
        if group == len(distinct):
            return int(size == 0)
        return sum(ways(group + 1, size - taken) for taken in range(min(copies[group], size) + 1))

    size = len(answer)
    place = 1 + sum(ways(0, shorter) for shorter in range(least, size))
    for group, value in enumerate(distinct):
        taken = answer.count(value)
        more = range(taken + 1, min(copies[group], size) + 1)
        place += sum(ways(group + 1, size - other) for other in more)
        size -= taken
    return place
