"""JSON Schemas made from the packs' own kinds, so that any YAML editor can complete and validate.

They are written in draft 7, which every editor reads. `errorMessage`, `patternErrorMessage` and
`enumDescriptions` are the YAML language server's additions, which other validators pass over.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from rulekeep import files
from rulekeep.play.scripts import reading
from rulekeep.runtime.values import id_of
from rulekeep_dsl.packs import manifest
from rulekeep_dsl.packs.schema import Schema, types_in
from rulekeep_dsl.roles import Role
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Collection
from rulekeep_dsl.typed.types import CodeType, Enumeration, Field, Kind, ListOf, MapOf, Type

CONTENT, MANIFEST, SCRIPT = "content.schema.json", "pack.schema.json", "script.schema.json"

_DRAFT = "http://json-schema.org/draft-07/schema#"
_SCALAR = ["string", "number", "boolean"]
"""An editor reads `name: 7` as a number, where Rulekeep lets the field's type decide."""
_ID = {
    "type": "string",
    "pattern": r"^(?![0-9])(\w|[^\x00-\x7f])+$",
    "patternErrorMessage": "An id is made of letters, digits and _, and starts with a letter.",
}
_BEYOND_ASCII = {r"[^\W\d]": r"([A-Za-z_]|[^\x00-\x7f])", r"[\w-]": r"([\w-]|[^\x00-\x7f])"}
_QUALIFIER = r"([^.:]+::)?"
_PLAIN: dict[Type, Schema] = {
    types.TEXT: {"type": _SCALAR},
    types.INT: {
        "type": ["integer", "string"],
        "pattern": "^[-+\u2212\u2013]?(0|[1-9][0-9]*)$",
        "patternErrorMessage": "Write a whole number.",
    },
    types.BOOL: {
        "type": ["boolean", "string"],
        "pattern": "^([Tt]rue|TRUE|[Ff]alse|FALSE|[Yy]es|YES|[Nn]o|NO|[Oo]n|ON|[Oo]ff|OFF)$",
        "patternErrorMessage": "Write true or false.",
    },
    types.DICE: {
        "type": ["string", "integer"],
        "pattern": "[0-9]|[dD][%F]",
        "patternErrorMessage": "Write dice, such as 2d6+1.",
    },
}


def write_schemas(program: Program, folder: Path) -> list[Path]:
    """Writes each of `schemas` into the folder, which is made if it is missing."""
    by_path = {folder / name: schema for name, schema in schemas(program).items()}
    for path in by_path:
        files.check_writable(path, over=files.SCHEMA)
    for path, schema in by_path.items():
        text = json.dumps(schema, indent=1, ensure_ascii=False)
        files.write(path, f"{text}\n", over=files.SCHEMA)
    return list(by_path)


def schemas(program: Program) -> dict[str, Schema]:
    """The schemas for content, for pack.yaml and for scripts, by file name."""
    return {
        CONTENT: {"$schema": _DRAFT, "title": "Rulekeep content", **_Content(program).file()},
        MANIFEST: {"$schema": _DRAFT, "title": "Rulekeep pack.yaml", **_manifest(program)},
        SCRIPT: {"$schema": _DRAFT, "title": "Rulekeep play script", **_script(program)},
    }


def _manifest(program: Program) -> Schema:
    schema = _for_editors(manifest.SCHEMA)
    schema["properties"]["policy"]["examples"] = list(program.policies.by_name)
    return schema


def _script(program: Program) -> Schema:
    schema = _for_editors(reading.SCHEMA)
    step = schema["properties"]["steps"]["items"]["properties"]
    for name, known in ("ask", program.questions), ("policy", program.policies):
        step[name]["examples"] = list(known.by_name)
    return schema


def _for_editors(schema: Schema) -> Schema:
    """A copy of one of Rulekeep's own schemas, in draft 7, in which any scalar passes for text."""
    copy = {
        key.replace("dependentRequired", "dependencies"): value for key, value in schema.items()
    }
    if "pattern" in copy:  # To an editor, `\w` is ASCII alone.
        for python, everywhere in _BEYOND_ASCII.items():
            copy["pattern"] = copy["pattern"].replace(python, everywhere)
    for key in ("items", "additionalProperties"):
        if isinstance(copy.get(key), dict):
            copy[key] = _for_editors(copy[key])
    if "properties" in copy:
        copy["properties"] = {
            name: _for_editors(inner) for name, inner in copy["properties"].items()
        }
    if "string" in (listed := types_in(copy)):
        copy["type"] = list(dict.fromkeys((*listed, *_SCALAR)))
    return copy


class _Content:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._definitions: dict[str, Schema] = {}

    def file(self) -> Schema:
        each = {collection: self._collection(collection) for collection in self._program.entries}
        collections = _by_name(each)
        return {
            "type": ["object", "null"],
            "properties": collections | {"patch": self._patches()},
            "patternProperties": {
                f"^{re.sub('[-_]', '[-_]', collection.pack)}::{collection}$": schema
                for collection, schema in each.items()
            },
            "additionalProperties": False,
            "definitions": self._definitions,
        }

    def _collection(self, collection: Collection) -> Schema:
        return {
            "description": collection.doc.told(f"Each {collection.kind}, by its id."),
            "type": ["object", "null"],
            "propertyNames": _ID,
            "additionalProperties": self._written_out(collection.kind),
        }

    def _record(self, kind: Kind) -> Schema:
        """One that is based on another needs no field, and may have those of a narrower kind.

        Nor is a field missed where a path, or a name with its pack, may be giving it.
        """
        required = [field.name for field in kind.fields if field not in self._program.defaults]
        family = (other for other in self._program.kinds if kind in other.lineage)
        inherited = {field.name for other in family for field in other.own_fields}
        others = sorted(inherited - {field.name for field in kind.fields})
        based_on = {
            "description": "Another entry, whose fields this one starts with.",
            "anyOf": [self._ids(relative) for relative in kind.lineage],
        }
        return {
            "type": "object" if required else ["object", "null"],
            "properties": _by_name({field: self._field(field) for field in kind.fields})
            | {"based_on": based_on},
            "patternProperties": {"|".join(["::", r"\.", *(f"^{name}$" for name in others)]): {}},
            "additionalProperties": False,
            "dependencies": {name: ["based_on"] for name in others},
            "if": {"propertyNames": {"not": {"pattern": r"^based_on$|::|\."}}},
            "then": {"required": required},
        }

    def _field(self, field: Field) -> Schema:
        schema = {
            "description": field.doc.told(f"({field.type})"),
            "allOf": [self._value(field.type)],
        }
        default = self._program.defaults.get(field)
        if isinstance(default, t.Const) and not isinstance(field.type, CodeType):
            return schema | {"default": _as_json(default.value, field.type)}
        return schema

    def _value(self, type_: Type) -> Schema:
        match type_:
            case types.Optional(inner):
                return {"anyOf": [self._value(inner), {"enum": ["none", None]}]}
            case ListOf(Kind() as kind):
                return {
                    "type": ["array", "object", "null"],
                    "items": self._value(kind),
                    "propertyNames": _ID,
                    "additionalProperties": self._written_out(kind),
                }
            case ListOf(item):
                return {"type": ["array", "null"], "items": self._value(item)}
            case MapOf():
                return self._map(type_)
            case Kind():
                return {"anyOf": [self._ids(type_), self._written_out(type_)]}
            case Enumeration():
                return self._ids(type_)
            case CodeType(form=Role.RULE):
                return {"type": [*_SCALAR, "null"]}
            case CodeType():
                return _PLAIN[types.TEXT]
        return _PLAIN.get(type_, {})

    def _map(self, type_: MapOf) -> Schema:
        item = self._value(type_.value)
        schema: Schema = {"type": ["object", "null"], "additionalProperties": item}
        if isinstance(type_.key, Enumeration | Kind):
            # Editors complete `properties`, but not `propertyNames`.
            schema["properties"] = dict.fromkeys(self._labels(type_.key), item)
            schema["propertyNames"] = self._ids(type_.key)
        return schema

    def _written_out(self, kind: Kind) -> Schema:
        name = f"{kind.pack}.{kind}"
        if name not in self._definitions:
            self._definitions[name] = {}  # A kind may hold its own sort.
            self._definitions[name] = self._record(kind)
        return {"$ref": f"#/definitions/{name}"}

    def _ids(self, type_: Enumeration | Kind) -> Schema:
        name = f"{type_.pack}.{type_}.id"
        if name not in self._definitions:
            labels = self._labels(type_)
            known = {
                "enum": list(labels),
                "enumDescriptions": list(labels.values()),
                "errorMessage": f"No {type_} has this id. If it is new, run `rulekeep schema`.",
            }
            others = [{"type": "string", "pattern": r"::|\."}]  # With its pack, or as a path.
            if isinstance(type_, Kind) and self._is_named_inside_entries(type_):
                others.append(_ID)
            self._definitions[name] = {"anyOf": [known, *others] if labels else others}
        return {"$ref": f"#/definitions/{name}"}

    def _is_named_inside_entries(self, kind: Kind) -> bool:
        """Such ids mean something only in their own entry, which a schema cannot express."""
        inner = (next(iter(ids)).kind for ids in self._program.inner_entries.values())
        return not self._program.holding(kind) or any(kind in other.lineage for other in inner)

    def _labels(self, type_: Enumeration | Kind) -> dict[str, str]:
        if isinstance(type_, Enumeration):
            return {member.name: member.label for member in type_.members}
        entries = (entry for each in self._program.holding(type_) for entry in each.entries)
        names = {entry: self._program.name_given(entry) for entry in entries}
        return {entry.id: str(name.value) if name else entry.name for entry, name in names.items()}

    def _patches(self) -> Schema:
        operations = {
            "set": {"description": "Put this value there."},
            "add": {"description": "Add this to the number there.", **_PLAIN[types.INT]},
            "multiply": {"description": "Multiply the number there, by 2, 1.5 or 150%."},
            "append": {"description": "Put this item, or these, at the end of the list there."},
            "remove": {"description": "`true` to take it away, or an item to take from the list."},
        }
        at = {
            "description": "What to change: `collection.id.field` or `settings.name`.",
            "type": "string",
            "examples": list(self._paths()),
        }
        known = {
            "pattern": f"^{_QUALIFIER}({'|'.join(self._path_patterns())})$",
            "patternErrorMessage": "There is no such collection, field or setting.",
        }
        if_loaded = {"description": "An optional pack that this patch waits for.", "type": "string"}
        patch = {
            "type": "object",
            "properties": {"at": at, **operations, "if_loaded": if_loaded},
            "additionalProperties": False,
            "required": ["at"],
            "oneOf": [{"required": [operation]} for operation in operations],
            "if": {"required": ["if_loaded"]},  # Then it may name what is not loaded now.
            "else": {"allOf": [{"properties": {"at": known}}, *self._typed_operations()]},
        }
        description = "Changes to the data of the packs that this one requires."
        return {"description": description, "type": ["array", "null"], "items": patch}

    def _path_patterns(self) -> Iterator[str]:
        """Any id passes, as a patch that removes an entry names one that is no longer known."""
        settings = "|".join(setting.name for setting in self._program.settings)
        yield rf"settings\.{_QUALIFIER}({settings or '(?!)'})(\..+)?"
        for collection in self._program.entries:
            fields = "|".join(field.name for field in collection.kind.fields)
            yield rf"{collection}\.[^.]+(\.{_QUALIFIER}({fields})(\..+)?)?"

    def _paths(self) -> Iterator[str]:
        yield from (f"settings.{setting}" for setting in self._program.settings)
        for collection in self._program.entries:
            fields = collection.kind.fields
            yield from (f"{entry}.{field}" for entry in collection.entries for field in fields)

    def _typed_operations(self) -> Iterator[Schema]:
        """What may be set or appended, given where the patch points."""
        places: dict[str, list[Type]] = {}
        for setting in self._program.settings:
            places.setdefault(rf"settings\.{setting}", []).append(setting.type)
        for collection in self._program.entries:
            for field in collection.kind.fields:
                places.setdefault(rf"{collection}\.[^.]+\.{field}", []).append(field.type)
        for place, (type_, *rivals) in places.items():
            if rivals:
                continue
            given = {"set": self._value(type_)}
            if isinstance(listed := types.present(type_), ListOf):
                given["append"] = {"anyOf": [self._value(listed.item), self._value(listed)]}
            yield {
                "if": {"properties": {"at": {"pattern": f"^{place}$"}}, "required": ["at"]},
                "then": {"properties": given},
            }


def _by_name(found: Mapping[Any, Schema]) -> dict[str, Schema]:
    """Where two packs use one name, a file may mean either."""
    named: dict[str, list[Schema]] = {}
    for symbol, schema in found.items():
        named.setdefault(symbol.name, []).append(schema)
    return {
        name: schemas[0] if len(schemas) == 1 else {"anyOf": schemas}
        for name, schemas in named.items()
    }


def _as_json(value: t.Value, type_: Type) -> Any:
    match types.present(type_):
        case _ if value is None:
            return None
        case ListOf(item):
            return [_as_json(element, item) for element in value]
        case MapOf(key, item):
            return {id_of(name, key): _as_json(element, item) for name, element in value.items()}
        case types.Basic.INT | types.Basic.BOOL:
            return value
    return id_of(value, type_)
