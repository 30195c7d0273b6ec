"""Holds a YAML or JSON document to a JSON Schema, and reports each fault at its own line."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeAlias

from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Problems, either, suggest
from rulekeep_dsl.packs.data import Data, Mapping, Scalar, Sequence, describe

if TYPE_CHECKING:
    from jsonschema import ValidationError

Schema: TypeAlias = dict[str, Any]

TEXTS: Schema = {"type": ["string", "array"], "items": {"type": "string"}}

_TYPE_WORDS = {
    "string": "text",
    "integer": "a whole number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a mapping",
}


def validated(data: Data, schema: Schema, problems: Problems) -> Any:
    """The document as plain values, or None once its faults are reported."""
    from jsonschema import Draft202012Validator  # Slow to import, and a warm start never needs it.

    document = _plain(data, schema)
    faults = list(Draft202012Validator(schema).iter_errors(document))
    for fault in faults:
        _report(fault, locate(data, fault.absolute_path), problems)
    return None if faults else document


def locate(data: Data, path: Iterable[str | int]) -> Data:
    for step in path:
        if isinstance(data, Mapping):
            data = data.pairs[str(step)][1]
        elif isinstance(data, Sequence):
            data = data.items[int(step)]
    return data


def types_in(schema: Schema) -> list[str]:
    declared = schema.get("type", [])
    return [declared] if isinstance(declared, str) else list(declared)


def _plain(data: Data, schema: Schema) -> Any:
    if isinstance(data, Sequence):
        return [_plain(item, schema.get("items", {})) for item in data.items]
    if isinstance(data, Mapping):
        known, others = schema.get("properties", {}), schema.get("additionalProperties") or {}
        return {key.text: _plain(value, known.get(key.text, others)) for key, value in data}
    if "integer" in types_in(schema) and data.as_int() is not None:
        return data.as_int()
    if "boolean" in types_in(schema) and data.as_bool() is not None:
        return data.as_bool()
    return None if data.is_null else data.text


def _report(fault: ValidationError, data: Data, problems: Problems) -> None:
    schema: Any = fault.schema
    if fault.validator == "additionalProperties" and isinstance(data, Mapping):
        known = schema["properties"]
        for key, _ in data:
            if key.text not in known:
                message = f"there is no field called `{key.text}`"
                problems.error(Code.UNKNOWN_FIELD, message, key.span, suggest(key.text, known))
    elif fault.validator == "required" and isinstance(data, Mapping):
        given = {key.casefold() for key in data.pairs}  # One in the wrong case is reported as such.
        for name in schema["required"]:
            if name.casefold() not in given:
                problems.error(Code.MISSING_FIELD, f"`{name}` is missing", data.span)
    elif fault.validator == "type":
        wanted = either(
            [_TYPE_WORDS[name] for name in types_in(schema) if name != "null"] or ["nothing"]
        )
        message = f"expected {wanted}, found {describe(data)}"
        problems.error(Code.TYPE, message, data.span, schema.get("description", ""))
    else:
        message = f"{describe(data)} cannot be used here" if isinstance(data, Scalar) else ""
        problems.error(
            Code.TYPE, message or fault.message, data.span, schema.get("description", "")
        )
