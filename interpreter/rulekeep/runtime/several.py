"""Answers that take several of a menu's options: how they are written, read and numbered."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import cache

from rulekeep.runtime.phrases import Joined, phrase
from rulekeep_dsl.typed.symbols import Question
from rulekeep_dsl.typed.tree import Value

_PLAIN = re.compile(r'[^\s",]([^",]*[^\s",])?')
_PIECE = re.compile(r'(\s*"(?:[^"\\]|\\.)*"\s*|[^,]*),')


def not_offered(question: Question) -> str:
    """Why an answer is not allowed, if no option's `require` says."""
    if question.several:
        return "it has too many or too few options, or one that is not offered"
    return "it is not offered"


def id_of(ids: Iterable[str]) -> str:
    return f"[{', '.join(map(_written, ids))}]"


def label_of(labels: Iterable[str]) -> str:
    return Joined(list(labels), ", ") or phrase("None")


def ids_in(answer: str, known: Collection[str]) -> list[str]:
    """The ids that an answer lists, in brackets or not.

    A `known` one that has commas needs no quotes, unless its first part is an id too.
    """
    answer = answer.strip()
    if answer.startswith("[") and answer.endswith("]"):
        answer = answer[1:-1]
    pieces, ids = _PIECE.findall(f"{answer},") if answer.strip() else [], []
    while pieces:
        runs = (end for end in range(1, len(pieces) + 1) if _read(pieces[:end]) in known)
        end = next(runs, 1)
        ids.append(_read(pieces[:end]))
        del pieces[:end]
    return ids


def _written(id_: str) -> str:
    return id_ if _PLAIN.fullmatch(id_) else json.dumps(id_, ensure_ascii=False)


def _read(pieces: Sequence[str]) -> str:
    text = ",".join(pieces).strip()
    with suppress(ValueError):
        return str(json.loads(text)) if text.startswith('"') else text
    return text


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
