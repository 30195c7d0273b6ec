"""The shape of a save, and how one of an earlier format is brought up to date."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any, NoReturn

from rulekeep.play.checkpoints.snapshots import FORMAT, SECTIONS, Json, Snapshot
from rulekeep.runtime.phrases import PhrasedError, phrase


class Damaged(PhrasedError):
    """A save cannot be read. Its text says what is wrong, in a player's words."""


class TooNew(Exception):
    """A save is from a later release. The argument is its format."""


@dataclass(frozen=True)
class _Object:
    needs: dict[str, Any]
    may_have: dict[str, Any] | None = None


# A shape is a type, a range, an `_Object`, `[item]`, `{str: value}`, or a tuple of alternatives.
# The values of a game have no shape here, since the types that its packs declare judge them.
_COUNT = range(2**63)
_RECORD = _Object({"kind": str, "id": str, "fields": dict}, {"like": str})
_SNAPSHOT = _Object(
    {},
    {
        "format": range(FORMAT, FORMAT + 1),
        "dice": _COUNT,
        "answers": _COUNT,
        "rule": str,
        **dict.fromkeys(("arguments", *SECTIONS.values()), dict),
        "entries": {str: dict},
        "records": {str: _RECORD},
        "unnamed": {str: [str]},
    },
)
_ANSWER = _Object({"ask": str, "answer": str})
_DIE = _Object({"sides": _COUNT, "face": _COUNT}, {"drawn": str})
_NONE = type(None)
_PAST = _Object(
    {"checkpoint": _SNAPSHOT, "moves": [([str], [_COUNT])], "trusted": _COUNT, "is_lost": bool}
)
_PARTS: dict[str, tuple[Any, str]] = {
    "format": (range(FORMAT, FORMAT + 1), phrase("its format cannot be read")),
    "game": (str, phrase("the name of its game cannot be read")),
    "packs": ([str], phrase("its list of packs cannot be read")),
    "versions": ({str: str}, phrase("the versions of its packs cannot be read")),
    "start": (str, phrase("where its game starts cannot be read")),
    "set": ([str], phrase("its settings cannot be read")),
    "seed": (int, phrase("the seed of its dice cannot be read")),
    "own_dice": (bool, phrase("who rolls the dice cannot be read")),
    "seats": ([str], phrase("its seats cannot be read")),
    "policy": ((str, _NONE), phrase("its seats cannot be read")),
    "checkpoint": (_SNAPSHOT, phrase("its last checkpoint cannot be read")),
    "story": ([[str]], phrase("the story so far cannot be read")),
    "tail": ([(_ANSWER, _DIE)], phrase("its latest answers and dice cannot be read")),
    "past": ((_PAST, _NONE), phrase("what you had seen cannot be read")),
    "now": ((_SNAPSHOT, _NONE), phrase("what you had cannot be read")),
    "untouched": (_SNAPSHOT, phrase("what you had cannot be read")),
    "marks": (({str: str}, _NONE), phrase("what you had cannot be read")),
    "wording": (list, phrase("how its texts were made cannot be read")),
    "asking": ((str, _NONE), phrase("the question that was waiting cannot be read")),
    "result": ((str, _NONE), phrase("how its game ended cannot be read")),
}
"""The shape of each part of a save, and what a player is told if it has another."""


def read_save(text: str | bytes) -> dict[str, Json]:
    """A save of any format, with the parts of the present one. Raises `Damaged` or `TooNew`."""
    document = _parsed(text)
    if not isinstance(document, dict) or type(version := document.get("format")) is not int:
        raise Damaged(phrase("it does not say what format it has"))
    if version > FORMAT:
        raise TooNew(version)
    if version == 1:
        document |= {"format": 2, "story": [], "marks": None}
    if document["format"] == 2:
        document |= {"format": FORMAT, "now": None, "untouched": {}}
    else:
        document["marks"] = None
    optional: dict[str, Json] = {"seats": [], "policy": None, "past": None, "wording": []}
    document = optional | document
    for key, (shape, words) in _PARTS.items():
        if key not in document or not _fits(document[key], shape):
            raise Damaged(words)
    if document.keys() - _PARTS.keys():
        raise Damaged(phrase("it has a part that no save has"))
    if any(len(line) < 2 for line in document["story"]):
        raise Damaged(phrase("the story so far cannot be read"))
    if (past := document["past"]) and not _is_sound(past):
        raise Damaged(phrase("what you had seen cannot be read"))
    for move in document["tail"]:
        if "face" in move and not 1 <= move["face"] <= move["sides"]:
            raise Damaged(phrase("a d{sides} has no face {face}", **move))
    return document


def _is_sound(past: Json) -> bool:
    moves = past["moves"]
    return past["trusted"] <= len(moves) and all(
        len(pair) == 2 and (type(pair[0]) is str or 1 <= pair[1] <= pair[0]) for pair in moves
    )


def read_snapshot(text: str) -> Snapshot:
    """Raises `Damaged`."""
    snapshot: Snapshot = _parsed(text)
    if not _fits(snapshot, _SNAPSHOT):
        raise Damaged(phrase("it is not as a save writes one"))
    return snapshot


def _parsed(text: str | bytes) -> Json:
    def refuse_decimal(number: str) -> NoReturn:
        raise Damaged(phrase("{number} is not a whole number", number=number))

    if not text.strip():
        raise Damaged(phrase("it is empty"))
    try:
        return json.loads(text, parse_float=refuse_decimal, parse_constant=refuse_decimal)
    except json.JSONDecodeError as error:
        raise Damaged(
            phrase("it breaks off or is garbled at line {line}", line=error.lineno)
        ) from None
    except (ValueError, RecursionError):
        raise Damaged(phrase("it is not text that can be read")) from None


def _fits(value: Json, shape: Any) -> bool:
    match shape, value:
        case tuple(), _:
            return any(_fits(value, each) for each in shape)
        case list([item]), list():
            return all(_fits(each, item) for each in value)
        case dict(), dict():
            return all(_fits(each, shape[str]) for each in value.values())
        case _Object(needs, may_have), dict():
            parts = needs | (may_have or {})
            is_complete = needs.keys() <= value.keys() <= parts.keys()
            return is_complete and all(_fits(value[key], parts[key]) for key in value)
        case range(), _:
            return type(value) is int and value in shape
    return type(value) is shape
