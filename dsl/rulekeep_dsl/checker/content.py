"""Reads YAML content by the types that the packs' own kinds give it."""

from __future__ import annotations

import re

from rulekeep_dsl import limits
from rulekeep_dsl.checker import expressions, lookups
from rulekeep_dsl.checker.code_fields import CodeFields
from rulekeep_dsl.checker.context import Checker, Scope
from rulekeep_dsl.packs import data as d
from rulekeep_dsl.syntax import parser
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.names import Namespace
from rulekeep_dsl.typed.symbols import Entry, Routine
from rulekeep_dsl.typed.types import Code, Enumeration, Field, Kind, ListOf, MapOf, Type

ID = re.compile(r"[^\W\d]\w*")
Around = tuple[Entry, ...]


@s.node
class Known(s.Node):
    """A value that was never YAML: a field's default, which a patch has built on."""

    value: t.Value


def name_of(scalar: d.Scalar) -> s.Name:
    return s.Name(scalar.span, scalar.text)


def check_id(checker: Checker, key: d.Scalar) -> None:
    if not ID.fullmatch(key.text):
        tidy = re.sub(r"\W+", "_", key.text).strip("_")
        hint = f"write `{tidy}`" if ID.fullmatch(tidy) else "start it with a letter"
        checker.error("reserved-name", "an id is made of letters, digits and `_`", key.span, hint)


class Content:
    def __init__(self, checker: Checker, code: CodeFields) -> None:
        self._checker = checker
        self._program = checker.program
        self._code = code

    def fill(self, entry: Entry, written: d.Data, outer: Around = ()) -> None:
        """Gives the entry its fields. Records named inside it are made first, so they can link up."""
        checker, around = self._checker, (*outer, entry)
        values = self._program.content[entry] = {}
        if not isinstance(written, d.Mapping):
            if not (isinstance(written, d.Scalar) and written.is_null):
                self._wrong(f"the fields of {entry.kind}", written)
                return
            written = d.Mapping(written.span, {})
        given: dict[Field, d.Data] = {}
        unknown = False
        for key, data in written:
            if field := checker.find_field(entry.kind, name_of(key)):
                given[field] = data
            else:
                unknown = True
                lookups.unknown_field(checker, entry.kind, name_of(key), _split_at_comma(key, data))
        named = {field: self._name_inner(entry, field, data) for field, data in given.items()}
        for field, data in given.items():
            if inner := named[field]:
                values[field] = t.Const(data.span, field.type, tuple(inner))
                for one, fields in inner.items():
                    self.fill(one, fields, around)
            elif isinstance(field.type, Code):
                values[field] = self._code_field(field, data, around)
            else:
                values[field] = t.Const(
                    data.span, field.type, self.value(field.type, data, f"{entry}.{field}", around)
                )
        for field in entry.kind.fields:
            if field not in given and field not in self._program.defaults and not unknown:
                hint = f"add `{field}:` with {field.type}"
                checker.error("missing-field", f"`{entry}` needs `{field}`", entry.span, hint)

    def _name_inner(self, entry: Entry, field: Field, data: d.Data) -> dict[Entry, d.Data]:
        """A list of records may be written as a mapping from their ids to their fields."""
        kind = field.type.item if isinstance(field.type, ListOf) else None
        if not (isinstance(kind, Kind) and isinstance(data, d.Mapping) and data.pairs):
            return {}
        ids = self._program.inner_entries[entry, field] = Namespace(str(kind))
        inner = {}
        for key, fields in data:
            check_id(self._checker, key)
            ids.add(one := Entry(f"{entry}.{field}.{key.text}", key.span, s.Doc(), kind), key.text)
            inner[one] = fields
        return inner

    def _code_field(self, field: Field, data: d.Data, around: Around) -> t.Const:
        if not isinstance(data, d.Scalar):
            hint = "put it in quotes, or in a `|` block"
            return self._checker.error(
                "type", f"expected code or text, found {d.describe(data)}", data.span, hint
            )
        self._refuse_lost_tail(data)
        return self._code.add_written(field, data, around)

    def value(self, type_: Type, data: d.Data | Known, path: str, around: Around = ()) -> t.Value:
        if isinstance(data, Known):
            return data.value
        if type_ is types.UNKNOWN:
            return None
        if (
            isinstance(data, d.Scalar)
            and data.is_null
            and (empty := lookups.empty(type_, data.span))
        ):
            return empty.value
        match type_, data:
            case types.Optional(), d.Scalar(text="none", style=""):
                return None
            case types.Optional(inner), _:
                return self.value(inner, data, path, around)
            case ListOf(item), d.Sequence():
                if len(data.items) > limits.LIST_ITEMS:
                    self._checker.error(
                        "limit", f"a list can have at most {limits.LIST_ITEMS:,} items", data.span
                    )
                return tuple(
                    self.value(item, one, f"{path}.{at}", around)
                    for at, one in enumerate(data.items, 1)
                )
            case MapOf(), d.Mapping():
                return self._map(type_, data, path, around)
            case Kind(), d.Mapping():
                self.fill(entry := Entry(path, data.span, s.Doc(), type_), data, around)
                return entry
            case _, d.Scalar() if not data.is_null:
                return self._scalar(type_, data, around)
        return self._wrong(str(type_), data)

    def _map(self, type_: MapOf, data: d.Mapping, path: str, around: Around) -> t.Value:
        found: dict[t.Value, t.Value] = {}
        for key, item in data:
            read = self._scalar(type_.key, key, around)
            if read in found and read is not None:
                self._checker.error("duplicate", f"`{key.text}` is given twice", key.span)
            found[read] = self.value(type_.value, item, f"{path}.{key.text}", around)
        return found

    def _scalar(self, type_: Type, data: d.Scalar, around: Around) -> t.Value:
        if isinstance(type_, Enumeration | Kind):
            return lookups.required_value(self._checker, type_, name_of(data), around).value
        if type_ is types.TEXT:
            self._refuse_lost_tail(data)
            if len(data.text) > limits.TEXT_LENGTH:
                self._checker.error(
                    "limit", f"text can be at most {limits.TEXT_LENGTH:,} characters", data.span
                )
            return data.text.rstrip("\n")
        if (
            type_ is types.INT
            and (number := data.as_int()) is not None
            and abs(number) <= limits.NUMBER
        ):
            return number
        if type_ is types.BOOL and (truth := data.as_bool()) is not None:
            return truth
        if type_ is types.DICE:
            return self._dice(data)
        return None if type_ is types.UNKNOWN else self._wrong(str(type_), data)

    def _dice(self, data: d.Scalar) -> t.Value:
        written = parser.parse_expression(data.fragment(), self._checker.problems)
        scope = Scope.of(self._checker, Routine("", data.span, s.Doc(), "default", (), types.DICE))
        value = expressions.expect(scope, written, types.DICE)
        return (
            value.value
            if isinstance(value, t.Const)
            else self._wrong("dice that are written out", data)
        )

    def _refuse_lost_tail(self, data: d.Scalar) -> None:
        """YAML reads the `#2` in `roll #2` as a comment, which is seldom what was meant."""
        source, _, end = data.span
        if not data.style and (tail := re.compile(r" #[^\s#]+").match(source.text, end)):
            hint = "put the whole text in quotes, or a space after `#` for a comment"
            span = data.span._replace(start=end + 1, end=tail.end())
            self._checker.error("yaml", "YAML drops everything from ` #` on", span, hint)

    def _wrong(self, wanted: str, data: d.Data) -> None:
        hint = ""
        if isinstance(data, d.Scalar) and wanted.startswith("list") and not data.is_null:
            hint = f"write `[{data.text[:40]}]`"
        elif isinstance(data, d.Scalar) and wanted == "int":
            hint = "write a whole number, with no leading 0, separator or decimal point"
        elif wanted == "bool":
            hint = "write `true` or `false`"
        elif isinstance(data, d.Mapping) and wanted == "text":
            hint = "put text that starts with `{` or holds `: ` in quotes"
        self._checker.error("type", f"expected {wanted}, found {d.describe(data)}", data.span, hint)


def _split_at_comma(key: d.Scalar, data: d.Data) -> str:
    """In `{text: one, two}`, YAML takes `two` for another key."""
    has_colon = key.span.source.text[key.span.end : data.span.end + 1].lstrip().startswith(":")
    return (
        "" if has_colon else "inside `{...}` a comma ends the value; put the whole value in quotes"
    )
