"""`pack.yaml`: a pack's name, version and requirements."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs.data import Data, Mapping, Scalar, Sequence
from rulekeep_dsl.packs.schema import Schema, validated
from rulekeep_dsl.source import Span

FILE_NAMES = ("pack.yaml", "pack.yml")
LANGUAGE = 1
_NAME = r"[^\W\d][\w-]*"
_REQUIREMENT = re.compile(rf"({_NAME})\s*(.*)", re.DOTALL)

SCHEMA: Schema = {
    "type": "object",
    "required": ["name", "version"],
    "additionalProperties": False,
    "properties": {
        "name": {
            "type": "string",
            "pattern": f"^{_NAME}$",
            "description": "a name is letters, digits, `-` and `_`, and starts with a letter",
        },
        "version": {
            "type": "string",
            "pattern": r"^[0-9]{1,9}(\.[0-9]{1,9}){0,3}$",
            "description": "a version is numbers with dots between, such as 1.2.0",
        },
        "title": {"type": "string", "description": "the name that players see"},
        "description": {"type": "string", "description": "what the pack is, in a sentence or two"},
        "requires": {
            "type": ["array", "null"],
            "description": "the packs that this one builds on, as a list: `[base]`",
            "items": {
                "type": "string",
                "pattern": f"^{_NAME}",
                "description": "a pack's name, then any range, in quotes: `'base >=1.0,<2'`",
            },
        },
        "policy": {"type": "string", "description": "the policy used when none is named"},
        "language": {
            "type": "integer",
            "minimum": 1,
            "maximum": LANGUAGE,
            "description": f"this Rulekeep reads language {LANGUAGE}",
        },
    },
}


@dataclass(frozen=True, slots=True)
class Requirement:
    name: str
    versions: str
    span: Span


@dataclass(frozen=True, slots=True)
class Manifest:
    """Read leniently, so that packs can be found quickly. `validate` reports what is wrong."""

    data: Data

    def text(self, key: str) -> str:
        value = self.data.get(key) if isinstance(self.data, Mapping) else None
        return value.text if isinstance(value, Scalar) else ""

    def span(self, key: str) -> Span:
        value = self.data.get(key) if isinstance(self.data, Mapping) else None
        return (value or self.data).span

    @property
    def name(self) -> str:
        return self.text("name")

    @property
    def folder(self) -> Path:
        return Path(self.data.span.source.path).parent

    @property
    def version(self) -> str:
        return self.text("version")

    @property
    def requirements(self) -> list[Requirement]:
        listed = self.data.get("requires") if isinstance(self.data, Mapping) else None
        if isinstance(listed, Mapping):
            listed = Sequence(listed.span, tuple(key for key, _ in listed))
        return [
            Requirement(match[1], match[2].strip(), item.span)
            for item in (listed.items if isinstance(listed, Sequence) else [listed])
            if isinstance(item, Scalar) and not item.is_null
            if (match := _REQUIREMENT.fullmatch(item.text))
        ]

    def validate(self, problems: Problems) -> bool:
        return validated(self.data, SCHEMA, problems) is not None
