"""Reads YAML content by the types that the packs' own kinds give it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rulekeep_dsl import limits
from rulekeep_dsl.checker.content import tables
from rulekeep_dsl.checker.content.following import Follower
from rulekeep_dsl.checker.content.inheritance import BASED_ON, Inheritance, by_path
from rulekeep_dsl.checker.context import Checker, noun
from rulekeep_dsl.checker.expressions import lookups
from rulekeep_dsl.checker.statements import CodeScope
from rulekeep_dsl.checker.statements.code_fields import CodeFields
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import TOO_DEEP, Fix, did_you_mean, write
from rulekeep_dsl.packs import data as d
from rulekeep_dsl.packs.spreadsheets.grid import Sheet
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import parser
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.syntax.words import NAME
from rulekeep_dsl.typed import ranges, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.destinations import Destination
from rulekeep_dsl.typed.names import Namespace
from rulekeep_dsl.typed.symbols import Entry
from rulekeep_dsl.typed.types import CodeType, Enumeration, Field, Kind, ListOf, MapOf, Struct, Type

_DICE = re.compile(r"(?<![^\W\d])[dD][0-9%]")
_LOST_TAIL = re.compile(r" #[^\s#]+")
_LONGEST_OFFERED = 40

Around = tuple[Entry, ...]


def check_id(checker: Checker, key: d.Scalar) -> None:
    if not NAME.fullmatch(key.text):
        tidy = re.sub(r"\W+", "_", key.text[:80]).strip("_")
        hint = write(tidy) if NAME.fullmatch(tidy) else "start it with a letter"
        checker.error(
            Code.RESERVED_NAME, "an id is made of letters, digits and `_`", key.span, hint
        )


class Content:
    def __init__(self, checker: Checker, code: CodeFields) -> None:
        self._checker = checker
        self._program = checker.program
        self._code = code
        self._open: set[d.Data] = set()
        self._blamed: set[Field] = set()
        self.inheritance = Inheritance(checker)
        self.follower = Follower(checker.program)

    def fill(self, entry: Entry, written: d.Data, outer: Around = ()) -> None:
        values = self._program.content[entry] = {}
        self._checker.note_former_names(entry)
        if outer and self._program.visibility.outranks(outer[0].pack, entry.pack):
            entry.inherited_by = outer[0].pack
        if d.is_null(written):
            written = d.Mapping(written.span, {})
        if not isinstance(written, d.Mapping):
            self._wrong(entry.kind, written, f"the fields of {entry.kind}")
        elif written in self._open:
            message = "this record is based on one that holds it, so it would never end"
            self._checker.error(Code.CYCLE, message, written.span)
        elif len(outer) > limits.NESTING:
            self._checker.error(Code.LIMIT, TOO_DEEP, written.span)
        elif not self.inheritance.is_spent:
            fields = written
            if entry not in self.inheritance.written:
                entry.kind, fields = self.inheritance.inherit(entry.kind, written, entry)
            self._open.add(written)
            values |= self._fields(self._given(entry, fields), (*outer, entry))
            self._open.remove(written)

    def _given(self, entry: Entry, written: d.Mapping) -> dict[Field, d.Data]:
        """The fields that are written. Those that are unknown or missing are reported."""
        checker = self._checker
        given: dict[Field, d.Data] = {}
        for key, data in written:
            if (field := checker.find_field(entry.kind, key)) in given:
                checker.error(Code.DUPLICATE, f"`{field}` is given twice", key.span)
            elif field:
                given[field] = data
            elif key.text != BASED_ON and not checker.problems.is_full:
                hint = _field_hint(entry.kind, key)
                lookups.unknown_field(checker, entry.kind, key, hint)
        if len(given) == len(written.pairs):  # Or else the missing one may be misspelt.
            place = entry.span if written.span.source is entry.span.source else written.span
            missing = [
                field
                for field in entry.kind.fields
                if field not in given and field not in self._program.defaults
            ]
            self._report_missing(entry, missing, place)
        return given

    def _report_missing(self, entry: Entry, missing: list[Field], place: Span) -> None:
        checker = self._checker
        known = [each for each in missing if self._program.visibility.sees(place.pack, each.pack)]
        if known and isinstance(place.source, Sheet):  # One cause is likely, as in a row of totals.
            message = f"`{entry}` needs {', '.join(f'`{field}`' for field in known)}"
            hint = "fill it in; or in pack.yaml, use `columns` or `ignore_rows`"
            checker.error(Code.MISSING_FIELD, message, place, hint)
        else:
            for field in known:
                hint = f"add `{field}:` with {field.type}"
                checker.error(Code.MISSING_FIELD, f"`{entry}` needs `{field}`", place, hint)
        for field in missing:
            if field not in known and field not in self._blamed:
                self._blamed.add(field)
                message = f"`{field}` needs a default, since `{place.pack}` knows nothing of it"
                lacking = (f"`{entry}` lacks it", place)
                hint = "add `=` and a value, or patch each entry"
                checker.error(Code.MISSING_FIELD, message, field.span, hint, lacking)

    def _fields(self, given: dict[Field, d.Data], around: Around) -> dict[Field, t.Const]:
        """Records named inside the entry are made first, so that they can refer to each other."""
        entry, values = around[-1], {}
        named = {
            field: self._name_inner(entry, field, data)
            for field, data in given.items()
            if isinstance(data, d.Mapping)
        }
        for field, data in given.items():
            if inner := named.get(field):
                values[field] = t.Const(data.span, field.type, tuple(inner))
                for child, fields in inner.items():
                    self.fill(child, fields, around)
            elif isinstance(field.type, CodeType):
                values[field] = self._code_field(field, field.type, data, around)
            else:
                value = self.value(field.type, data, f"{entry.name}.{field.name}", around)
                values[field] = t.Const(data.span, field.type, value)
            at = Destination(entry, field)
            self.follower.note(at, field.type, data, values[field].value, around)
        return values

    def _name_inner(self, entry: Entry, field: Field, data: d.Mapping) -> dict[Entry, d.Data]:
        """A list of records may be written as a mapping from their ids to their fields."""
        listed = types.present(field.type)
        kind = listed.item if isinstance(listed, ListOf) else None
        if not (isinstance(kind, Kind) and data.pairs):
            return {}
        ids = self._program.inner_entries[entry, field] = Namespace(noun(kind))
        inner = {}
        for key, fields in data:
            check_id(self._checker, key)
            child = Entry(f"{entry}.{field}.{key.text}", key.span, s.Doc(), kind)
            self._checker.note_former_names(child)
            ids.add(child, key.text)
            inner[child] = fields
        return inner

    def _code_field(self, field: Field, code: CodeType, data: d.Data, around: Around) -> t.Const:
        # In code a `#` starts a comment anyway, unless it is inside quotes.
        ends_in_text = isinstance(data, d.Scalar) and data.text.count('"') % 2 == 1
        if (code.form is Role.TEMPLATE or ends_in_text) and self._has_lost_tail(data):
            return t.Const(data.span, code, None)
        if isinstance(data, d.Scalar) and not data.is_null:
            return self._code.add_written(field, data, around)
        if d.is_null(data) and code.result is types.NOTHING:
            return self._code.add(around[-1].kind, field, data.span, (), around)
        self._wrong(types.TEXT, data, "code or text")
        return t.Const(data.span, code, None)

    def value(self, type_: Type, data: d.Data, path: str, around: Around = ()) -> t.Value:
        """Reads the data as that type. `path` is the name that a record written here would have."""
        if type_ is types.UNKNOWN or self._checker.problems.is_full:
            return None
        if isinstance(data, d.Scalar):
            return self._scalar(type_, data, path, around)
        match types.present(type_), data:
            case ListOf(item), d.Sequence(items=items):
                if len(items) > limits.LIST_ITEMS:
                    message = f"a list can have at most {limits.LIST_ITEMS:,} items"
                    return self._checker.error(Code.LIMIT, message, data.span).value
                places = enumerate(items, 1)
                return tuple([self.value(item, node, f"{path}.{n}", around) for n, node in places])
            case ListOf(), d.Mapping() if not data.pairs:
                return ()
            case MapOf() as map_, d.Mapping():
                return self._map(map_, data, path, around)
            case Struct() as struct, _:
                return self._tuple(struct, data, path, around)
            case Kind() as kind, d.Mapping():
                self.fill(entry := Entry(path, data.span, s.Doc(), kind), data, around)
                return entry
        return self._wrong(type_, data)

    def _tuple(self, struct: Struct, data: d.Data, path: str, around: Around) -> t.Value:
        """By its parts' names, or in their order: as a list, or with commas between."""
        names = [name for name, _ in struct.parts]
        given: Sequence[d.Data | None]
        if isinstance(data, d.Mapping):
            placed = {self._program.place_in(struct, key.text): part for key, part in data}
            given = [*map(placed.get, range(len(names)))] if len(data.pairs) == len(names) else ()
        elif isinstance(data, d.Scalar):
            given = [d.Scalar(data.span, part.strip()) for part in data.text.split(",")]
        else:
            given = data.items
        parts = list(filter(None, given))
        if len(parts) != len(names):
            return self._wrong(struct, data, f"{struct}, with {', '.join(names)}")
        pairs = zip(struct.parts, parts, strict=True)
        return tuple(self.value(of, part, f"{path}.{name}", around) for (name, of), part in pairs)

    def _map(self, type_: MapOf, data: d.Mapping, path: str, around: Around) -> t.Value:
        def value_at(step: str, item: d.Data) -> t.Value:
            return self.value(type_.value, item, f"{path}.{step}", around)

        if tables.is_table(type_, data):
            return tables.read(self._checker, type_, data, value_at)
        found: dict[t.Value, t.Value] = {}
        for key, item in data:
            read = self.value(type_.key, d.Scalar(key.span, key.text, "'"), path, around)
            if read in found and read is not None:
                self._checker.error(Code.DUPLICATE, f"`{key.text}` is given twice", key.span)
            if hint := _hint_for_dice_in(type_, item, around):
                self._checker.error(Code.TYPE, "expected a number, found dice", item.span, hint)
            else:
                found[read] = value_at(key.text, item)
        return found

    def _scalar(self, type_: Type, data: d.Scalar, path: str, around: Around) -> t.Value:
        inner = types.present(type_)
        if inner is types.TEXT and self._has_lost_tail(data):
            return None
        if inner is not type_ and data.text == "none" and not data.style:
            return self._none(inner, data, around)
        if data.is_null or (not data.text and inner is not types.TEXT):
            empty = lookups.empty(type_, data.span)
            return empty.value if empty else self._wrong(type_, data)
        if inner is types.TEXT:
            return data.text.rstrip("\n")
        if inner is types.INT and (number := data.as_int()) is not None:
            if abs(number) > limits.NUMBER:
                message = f"a number can be at most {limits.NUMBER:,}"
                return self._checker.error(Code.LIMIT, message, data.span).value
            return number
        if inner is types.BOOL and (truth := data.as_bool()) is not None:
            return truth
        if inner is types.DICE or isinstance(inner, types.DiceOf):
            return self._dice(inner, data)
        if inner == types.RANGE and len(read := ranges.read(data.text)) == 1:
            return read[0].ends
        if isinstance(inner, Struct):
            return self._tuple(inner, data, path, around)
        if types.is_record(inner) and "." in data.text:
            return self._entry_by_path(inner, data)
        if isinstance(inner, Enumeration | Kind):
            inside = path.removeprefix(f"{around[-1].name}." if around else "settings.")
            field = inside.partition(".")[0]
            return lookups.required_value(self._checker, inner, data, around, field).value
        return self._wrong(inner, data)

    def _none(self, type_: Type, data: d.Scalar, around: Around) -> None:
        if isinstance(type_, Kind) and self._checker.find_entry(type_, data, around):
            message = f"`none` could mean nothing, or the {noun(type_)} of that id"
            hint = "put the id in quotes, or leave the value out"
            self._checker.error(Code.AMBIGUOUS_NAME, message, data.span, hint)

    def _entry_by_path(self, type_: Type, data: d.Scalar) -> Entry | None:
        entry = by_path(self._checker, data)
        if entry and not types.fits(entry.kind, type_):
            self._checker.error(Code.TYPE, f"expected {type_}, found {entry.kind}", data.span)
        return entry

    def _dice(self, type_: Type, data: d.Scalar) -> t.Value:
        written = parser.parse_expression(data.fragment(), self._checker.problems)
        value = CodeScope.apart(self._checker, data.span).expect(written, type_)
        if isinstance(value, t.Const):
            return value.value
        return self._wrong(type_, data, "dice that are written out")

    def _has_lost_tail(self, data: d.Data) -> bool:
        """Reports the `#2` in `roll #2`: YAML reads it as a comment, which is seldom meant."""
        source, _, end = data.span
        is_plain = isinstance(data, d.Scalar) and not data.style
        if not (is_plain and (tail := _LOST_TAIL.match(source.text, end))):
            return False
        hint = "put the whole text in quotes, or a space after `#` for a comment"
        span = data.span._replace(start=end + 1, end=tail.end())
        self._checker.error(Code.YAML, "YAML drops everything from ` #` on", span, hint)
        return True

    def _wrong(self, type_: Type, data: d.Data, wanted: str = "") -> None:
        message = f"expected {wanted or type_}, found {d.describe(data)}"
        self._checker.error(Code.TYPE, message, data.span, _type_hint(types.present(type_), data))


def _type_hint(wanted: Type, data: d.Data) -> str:
    is_written = isinstance(data, d.Scalar) and not data.is_null
    match wanted:
        case ListOf() if is_written:
            is_short = len(data.span.text) <= _LONGEST_OFFERED and "\n" not in data.span.text
            return write(f"[{data.span.text}]") if is_short else "put it in square brackets"
        case types.Basic.INT if isinstance(data, d.Scalar) and is_written:
            return _number_hint(data.text)
        case types.Basic.BOOL:
            return write("true", "false")
        case types.Basic.TEXT if not isinstance(data, d.Scalar):
            return "put it in quotes or a `|` block if it starts with `{` or `[`, or holds `: `"
        case types.Basic.RECORD:
            return "write `collection.id`"
        case Kind() | MapOf() if isinstance(data, d.Scalar) and ":" in data.text:
            return "a space must follow the `:`"
    return ""


def _number_hint(text: str) -> str:
    if len(text) > _LONGEST_OFFERED:
        return "write one whole number"
    if ends := re.fullmatch(r"([0-9]+) *(?:[-\u2013]|\.\.|to) *([0-9]+)", text):
        least, most = map(str, map(int, ends.groups()))
        return Fix.of(
            f"this field holds one number, not a range: write `{least}` or `{most}`", least, most
        )
    advice = "write a whole number, with no leading 0, separator or decimal point"
    whole = re.fullmatch(
        r"([-+]?[0-9]{1,3}(?:[,_ ][0-9]{3})+)|([-+]?[0-9]+)([.,][0-9]+| *%)?", text
    )
    if whole:
        number = str(int(re.sub("[,_ ]", "", whole[1] or whole[2])))
        return Fix.of(f"{advice}: `{number}`", number)
    return "this field holds a fixed number, not dice" if _DICE.search(text) else advice


def _hint_for_dice_in(map_: MapOf, item: d.Data, around: Around) -> str:
    """Where a map of numbers is given dice, names the field beside it that would take them."""
    if map_.value is not types.INT or not isinstance(item, d.Scalar) or not around:
        return ""
    if not _DICE.search(item.text):
        return ""
    wanted = MapOf(map_.key, types.DICE)
    fitting = [field for field in around[-1].kind.fields if field.type == wanted]
    return f"dice go under `{fitting[0]}`" if fitting else ""


def _field_hint(kind: Kind, key: d.Scalar) -> str:
    if ":" in key.text.replace("::", ""):
        return "a space must follow the `:`"
    if key.text == "id":
        return "an entry's id is the key that its fields are written under"
    if key.text == "if" and (tests := [field.name for field in kind.fields if _is_test(field)]):
        return write(*tests)
    is_misspelt = re.sub(r"[\W_]", "", key.text.lower()) == "basedon"
    return did_you_mean(BASED_ON) if is_misspelt else ""


def _is_test(field: Field) -> bool:
    code = field.type
    return isinstance(code, CodeType) and code.form is Role.FORMULA and code.result is types.BOOL
