"""`pack.yaml`: what a pack says of itself."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from pathlib import Path

from rulekeep_dsl import cache, locales
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs import data as d
from rulekeep_dsl.packs import layout
from rulekeep_dsl.packs.schema import TEXTS, Schema, validated
from rulekeep_dsl.source import Span

FILE_NAMES = ("pack.yaml", "pack.yml")
LANGUAGE = 1
_NAME = r"[^\W\d][\w-]*"
_REQUIREMENT = re.compile(rf"({_NAME})\s*(.*)", re.DOTALL)

_PACKS: Schema = {
    "type": ["array", "null"],
    "items": {
        "type": "string",
        "pattern": f"^{_NAME}",
        "description": "a pack's name, then any range, in quotes: `'base >=1.0,<2'`",
    },
}
_LICENCE: Schema = {"type": "string", "description": "how others may use it, such as `CC-BY-4.0`"}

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
        "authors": TEXTS | {"description": "who made it: a name, or a list of names"},
        "licence": _LICENCE,
        "license": _LICENCE,
        "homepage": {
            "type": "string",
            "pattern": r"^https?://\S+$",
            "description": "a web address that starts with `https://`",
        },
        "requires": _PACKS
        | {"description": "the packs that this one builds on, as a list: `[base]`"},
        "optional": _PACKS | {"description": "packs that it patches if they are loaded, as a list"},
        "spreadsheets": layout.SCHEMA,
        "renamed": {
            "type": ["object", "null"],
            "description": "each old name, and what it is now: `{coin: gold}`",
            "additionalProperties": {"type": "string"},
        },
        "carried": {
            "type": ["object", "null"],
            "description": "each old name, and the rule that takes what a save holds for it",
            "additionalProperties": {"type": "string"},
        },
        "policy": {"type": "string", "description": "the policy used when none is named"},
        "rivals": TEXTS
        | {"description": "who plays against whom: a collection, or a list such as `[ann, bob]`"},
        "demands": TEXTS
        | {"description": "kinds, fields and settings that ask for entries: `[Cost, Door.key]`"},
        "library": {
            "type": "boolean",
            "description": "`true` if its rules are for other packs to call",
        },
        "locale": {
            "type": "string",
            "pattern": f"^{locales.PATTERN}$",
            "description": "the language of its texts, as a code such as `pl` or `pt_BR`",
        },
        "language": {
            "type": "integer",
            "minimum": 1,
            "maximum": LANGUAGE,
            "description": f"this Rulekeep reads language {LANGUAGE}; `locale` names a human one",
        },
    },
}


@dataclass(frozen=True, slots=True)
class Requirement:
    """A pack that another builds on, and the versions that will do."""

    name: str
    versions: str
    span: Span


@dataclass(frozen=True, slots=True)
class Manifest:
    """Read leniently, so that packs can be found quickly. `validate` reports what is wrong."""

    data: d.Data

    def get(self, key: str) -> d.Data | None:
        return d.value_at(self.data, key)

    def text(self, key: str) -> str:
        value = self.get(key)
        return value.text if isinstance(value, d.Scalar) else ""

    def texts(self, key: str) -> list[tuple[d.Scalar, d.Scalar]]:
        """The pairs of a mapping from names to names."""
        return d.scalar_pairs(self.get(key))

    def span(self, key: str) -> Span:
        return (self.get(key) or self.data).span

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
    def locale(self) -> str:
        """The language that it is written in."""
        return locales.locale_named(self.text("locale")) or locales.ENGLISH

    @property
    def is_library(self) -> bool:
        written = self.get("library")
        return isinstance(written, d.Scalar) and bool(written.as_bool())

    @property
    def requirements(self) -> list[Requirement]:
        return self._packs("requires")

    @property
    def builds_on(self) -> list[Requirement]:
        """The packs that load before it: those that it requires, and the optional ones."""
        return self.requirements + self._packs("optional")

    @property
    def spreadsheets(self) -> list[layout.Layout]:
        pairs = d.pairs_of(self.get("spreadsheets"))
        return [each for collection, sheets in pairs for each in layout.read(collection, sheets)]

    def _packs(self, key: str) -> list[Requirement]:
        listed = self.get(key)
        if isinstance(listed, d.Mapping):
            listed = d.Sequence(listed.span, tuple(name for name, _ in listed))
        return [
            Requirement(match[1], match[2].strip(), item.span)
            for item in d.scalars(listed)
            if (match := _REQUIREMENT.fullmatch(item.text))
        ]

    def owned(self, span: Span) -> Span:
        """The place as one inside this pack. The file is read before its pack's name is known."""
        return span._replace(source=replace(span.source, pack=self.name))

    def validate(self, problems: Problems) -> bool:
        """A text that has passed is noted in the cache, since jsonschema is slow to import."""
        note = cache.name_for((cache.digest_of(cache.CHECKER), self.data.span.source.text), "valid")
        if cache.fetch(note) is None:
            if validated(self.data, SCHEMA, problems) is None:
                return False
            cache.store(note, b"")
        return True
