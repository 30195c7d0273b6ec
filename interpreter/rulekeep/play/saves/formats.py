"""What a save must look like, and how one of an earlier format is brought up to date."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import cache, partial
from typing import Any, NoReturn

from rulekeep.play.checkpoints.snapshots import SECTIONS
from rulekeep_dsl.packs.schema import Schema

FORMAT = 2
_LONGEST_FAULT = 160


def _object(required: Schema, optional: Schema | None = None) -> Schema:
    return {
        "type": "object",
        "required": list(required),
        "properties": required | (optional or {}),
        "additionalProperties": False,
    }


def _map_of(values: Schema) -> Schema:
    return {"type": "object", "additionalProperties": values}


_TEXT: Schema = {"type": "string"}
_TEXTS: Schema = {"type": "array", "items": _TEXT}
_COUNT: Schema = {"type": "integer", "minimum": 0}
_VALUES: Schema = {"type": "object"}  # The packs' own types judge what is inside.
CHECKPOINT = _object(
    {},
    {
        "dice": _COUNT,
        "answers": _COUNT,
        "rule": _TEXT,
        **dict.fromkeys(("arguments", *SECTIONS.values()), _VALUES),
        "entries": _map_of(_VALUES),
        "records": _map_of(
            _object({"kind": _TEXT, "id": _TEXT, "fields": _VALUES}, {"like": _TEXT})
        ),
        "unnamed": _map_of(_TEXTS),
    },
)
_MOVE: Schema = {
    "if": {"required": ["ask"]},
    "then": _object({"ask": _TEXT, "answer": _TEXT}),
    "else": _object({"sides": _COUNT, "face": _COUNT}, {"drawn": _TEXT}),
}
SCHEMA = _object(
    {
        "format": {"const": FORMAT},
        "game": _TEXT,
        "packs": _TEXTS,
        "versions": _map_of(_TEXT),
        "start": _TEXT,
        "set": _TEXTS,
        "seed": {"type": "integer"},
        "own_dice": {"type": "boolean"},
        "checkpoint": CHECKPOINT,
        "tail": {"type": "array", "items": _MOVE},
        "story": {"type": "array", "items": {**_TEXTS, "minItems": 2, "maxItems": 2}},
        "marks": {**_map_of(_TEXT), "type": ["object", "null"]},
        "asking": {"type": ["string", "null"]},
        "result": {"type": ["string", "null"]},
    }
)


def migrated(document: Any) -> Any:
    """Format 1 has no story and no marks, and its lots do not say what they drew."""
    if (
        isinstance(document, dict)
        and type(document.get("format")) is int
        and document["format"] == 1
    ):
        return {**document, "format": 2, "story": [], "marks": None}
    return document


def parsed(text: str | bytes) -> Any:
    def refuse_decimal(number: str) -> NoReturn:
        raise ValueError(f"{number} is not a whole number")

    try:
        return json.loads(text, parse_float=refuse_decimal, parse_constant=refuse_decimal)
    except json.JSONDecodeError as error:
        raise ValueError(f"it stops being JSON at line {error.lineno}") from None
    except (UnicodeDecodeError, RecursionError):
        raise ValueError("it is not JSON") from None


def validate(document: Any, schema: Schema) -> None:
    try:
        _validator(json.dumps(schema))(document)
    except ValueError as fault:
        raise ValueError(str(fault)[:_LONGEST_FAULT]) from None


@cache
def _validator(schema: str) -> Callable[..., object]:
    """Unlike jsonschema, this library is pure Python, and so runs in an exported page too."""
    import fastjsonschema  # A new game never needs it.

    return partial(fastjsonschema.compile(json.loads(schema)), name_prefix="$")
