"""Turns a spreadsheet's row into what YAML would give, by the types of its columns' fields."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from rulekeep_dsl.checker.content.inheritance import BASED_ON
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Problems, did_you_mean, nearest
from rulekeep_dsl.packs import data as d
from rulekeep_dsl.packs.spreadsheets import Heading, Row, has_failed, made_id
from rulekeep_dsl.packs.spreadsheets.grid import Sheet
from rulekeep_dsl.source import Source, Span
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.names import split
from rulekeep_dsl.typed.types import Enumeration, Field, Kind, ListOf, MapOf, Struct, Type

_WHOLE = re.compile(r"'?([-+\u2212]?)0*([0-9]+)([.,]00?)?")
_GROUPED = re.compile(
    r"[-+\u2212]?[1-9][0-9]{0,2}(?P<mark>[,.' \u00a0\u202f\u2019])[0-9]{3}"
    r"(?P<more>(?:(?P=mark)[0-9]{3})*)(?P<cents>(?!(?P=mark))[.,]00?)?"
)
_ITEM = re.compile(r"(?:\([^()]*\)|\{[^{}]*\}|[^,;\n])+")
_ITEM_WITH_THOUSANDS = re.compile(r"(?:\([^()]*\)|\{[^{}]*\}|(?<=\d),(?=\d{3}(?!\d))|[^,;\n])+")
_PLACEHOLDERS = ("-", "--", "\u2013", "\u2014", "?", "n/a", "na", "nan")
_TRUTHS = {
    **dict.fromkeys(("true", "yes", "on", "1", "y", "x", "\u2713", "\u2714"), "true"),
    **dict.fromkeys(("wahr", "vrai", "verdadero"), "true"),
    **dict.fromkeys(("false", "no", "off", "0", "n", "falsch", "faux", "falso"), "false"),
}


class _Column(NamedTuple):
    """`key` is the heading as its fields and keys are spelt."""

    key: d.Scalar
    type: Type


class Cells:
    """Every entry must have its name by now, since a cell may give one in any letter case."""

    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self._names: dict[Type, dict[str, str]] = {}
        self._columns: dict[Heading, _Column | None] = {}

    def entry(self, kind: Kind, row: Row) -> d.Mapping:
        pairs: dict[str, tuple[d.Scalar, d.Data]] = {}
        for heading, cell in row:
            assert isinstance(heading, Heading) and isinstance(cell, d.Scalar)
            if heading not in self._columns:
                self._columns[heading] = self._column(kind, heading)
            if (column := self._columns[heading]) is None:
                continue
            key, type_ = column
            if type_ is not types.UNKNOWN and has_failed(cell, self._checker.problems):
                key, type_ = self._in_doubt(cell.text, cell.span)
            value = self._value(type_, cell)
            match pairs.get(key.text), value:
                case None, _:
                    pairs[key.text] = key, value
                case (first, d.Sequence() as earlier), d.Sequence() if _is_list(type_):
                    pairs[key.text] = first, d.Sequence(earlier.span, earlier.items + value.items)
                case _ if type_ is not types.UNKNOWN:
                    message = f"two columns are called `{key.text}`"
                    self._checker.error(Code.SPREADSHEET, message, key.span, "keep one of them")
        return d.Mapping(row.span, pairs)

    # Headings

    def _column(self, kind: Kind, heading: Heading) -> _Column | None:
        """None, if it is passed over."""
        if heading.text.startswith("#"):
            self._warn_of_note(kind, heading)
            return None
        steps = re.split(r"\s*\.\s*", heading.text)
        if _field_called(kind, heading.text) or _squeezed(heading.text) == _squeezed(BASED_ON):
            steps = [heading.text]  # The dot in `Sp. Atk` leads nowhere.
        elif not _field_called(kind, steps[0]):
            return None if heading.is_spare else self._unknown(kind, heading)
        path: list[str] = []
        type_: Type = kind
        for step in steps:
            match types.present(type_):
                case Kind() as record if _squeezed(step) == _squeezed(BASED_ON):
                    step, type_ = BASED_ON, record
                case Kind() as record if field := _field_called(record, step):
                    step, type_ = step if field.is_called(step) else field.name, field.type
                case MapOf(key, value):
                    step, type_ = self._spelt(key, step.casefold().replace(" ", "_")), value
                case ListOf(Kind() as item):
                    step, type_ = made_id(step), item
                case _:
                    step, type_ = made_id(step), types.UNKNOWN
            path.append(step)
        return _Column(d.Scalar(heading.span, ".".join(path)), type_)

    def _unknown(self, kind: Kind, heading: Heading) -> _Column:
        name = made_id(heading.text)
        near = nearest(name, (field.name for field in kind.fields))
        hint = "in pack.yaml, give its field under `columns`, or list it under `ignore`"
        hint = did_you_mean(near, f" Or {hint}") if near else hint
        message = f"{kind} has no field called `{heading.text}`"
        self._checker.error(Code.UNKNOWN_FIELD, message, heading.span, hint)
        return self._in_doubt(name, heading.span)

    def _in_doubt(self, name: str, span: Span) -> _Column:
        """For what has been reported. While it is in a row, no field is said to be missing."""
        self._checker.doubtful.add(name)
        return _Column(d.Scalar(span, name), types.UNKNOWN)

    def _warn_of_note(self, kind: Kind, heading: Heading) -> None:
        """`#` marks a column of notes, but it is also short for "number of"."""
        if field := _field_called(kind, re.sub(r"(?i)^# *(of )?", "", heading.text)):
            message = f"a column that starts with `#` holds notes, so this does not fill `{field}`"
            hint = f'in pack.yaml, write `columns: {{"{heading.text}": {field}}}`, or `ignore` it'
            self._checker.problems.warning(Code.SPREADSHEET, message, heading.span, hint)

    # Values

    def _value(self, declared: Type, cell: d.Scalar) -> d.Data:
        type_ = types.present(declared)
        if cell.text[0] in "[{" and isinstance(type_, ListOf | MapOf | Kind | Struct):
            return self._keyed(type_, _as_yaml(cell, cell.text))
        match type_:
            case ListOf(item):
                return d.Sequence(cell.span, tuple(self._items(item, cell)))
            case MapOf() if ":" in cell.text:
                pairs = re.sub(": *", ": ", cell.text).replace(";", ",")
                return self._keyed(type_, _as_yaml(cell, f"{{{pairs}}}"))
            case Enumeration() | Kind():
                return d.Scalar(cell.span, self._spelt(type_, cell.text))
            case types.Basic.TEXT if cell.text != "none":
                return d.Scalar(cell.span, cell.text, "'")  # So that `Null` is a name.
        match types.given_by(type_):  # A formula may be a plain value too.
            case types.Basic.INT | types.Basic.DICE:
                return self._number(cell)
            case types.Basic.BOOL if truth := _TRUTHS.get(cell.text.casefold()):
                return d.Scalar(cell.span, truth)
        return cell

    def _keyed(self, type_: Type, data: d.Data) -> d.Data:
        """The keys and plain values of a map are read as cells of their own would be."""
        if not (isinstance(type_, MapOf) and isinstance(data, d.Mapping)):
            return data
        pairs = {}
        for key, value in data:
            if isinstance(value, d.Scalar) and not (value.style or value.is_null):
                value = self._value(type_.value, value)
            pairs[key.text] = replace(key, text=self._spelt(type_.key, key.text)), value
        return d.Mapping(data.span, pairs)

    def _items(self, type_: Type, cell: d.Scalar) -> Iterator[d.Data]:
        has_numbers = types.present(type_) in (types.INT, types.TEXT, types.DICE)
        fragment = cell.fragment()
        for part in (_ITEM_WITH_THOUSANDS if has_numbers else _ITEM).finditer(cell.text):
            if not (text := part[0].strip()):
                continue
            start = part.start() + part[0].index(text)
            item = d.Scalar(fragment.span(start, start + len(text)), text)
            if types.present(type_) is types.INT and "," in text:
                one, several = text.replace(",", ""), text.replace(",", "; ")
                self._report_both(item, f"the one number {one}", f"the numbers {several}")
                item = d.Scalar(item.span, one)
            yield self._value(type_, item)

    def _number(self, cell: d.Scalar) -> d.Scalar:
        if whole := _WHOLE.fullmatch(cell.text):
            return d.Scalar(cell.span, whole[1] + whole[2])
        if cell.text.casefold() in _PLACEHOLDERS:
            hint = f"if it means nothing, write `blank: ['{cell.text}']` in pack.yaml"
            self._checker.error(Code.TYPE, f"expected int, found `{cell.text}`", cell.span, hint)
            return d.Scalar(cell.span, "0")
        if not (grouped := _GROUPED.fullmatch(cell.text)):
            return cell
        sheet, mark = cell.span.source, grouped["mark"]
        digits = cell.text.removesuffix(grouped["cents"] or "").replace(mark, "")
        is_known = isinstance(sheet, Sheet) and mark == sheet.thousands
        if mark in ",." and not (is_known or grouped["more"] or grouped["cents"]):
            decimal = cell.text.replace(",", ".").rstrip("0").rstrip(".")
            self._report_both(
                cell, digits, decimal, f"; or write `thousands: '{mark}'` in pack.yaml"
            )
        return d.Scalar(cell.span, digits)

    def _report_both(self, cell: d.Scalar, one: str, other: str, advice: str = "") -> None:
        message = f"`{cell.text}` could be {one}, or {other}"
        self._checker.error(Code.TYPE, message, cell.span, f"write the one you mean{advice}")

    def _spelt(self, type_: Type, text: str) -> str:
        """The id or member that the text is, but for its letter case, spaces and marks."""
        if type_ not in self._names:
            names = list(self._names_of(type_))
            self._names[type_] = {made_id(name): name for name in names} | {n: n for n in names}
        known = self._names[type_]
        if text in known or "::" in text:
            return text
        return known.get(made_id(text), text)

    def _names_of(self, type_: Type) -> Iterator[str]:
        """With those that have since been changed."""
        levels = self._checker.entries_of(type_) if isinstance(type_, Kind) else ()
        members = type_.members if isinstance(type_, Enumeration) else ()
        for symbol in (*members, *(entry for level in levels for ids in level for entry in ids)):
            yield from self._checker.program.spellings(symbol)


def _is_list(type_: Type) -> bool:
    return isinstance(types.present(type_), ListOf)


def _squeezed(name: str) -> str:
    return made_id(name).replace("_", "")


def _field_called(kind: Kind, heading: str) -> Field | None:
    """`Hit Points`, `hit-points` and `HitPoints` all mean `hit_points`."""
    bare = _squeezed(split(heading)[1])
    alike = [field for field in kind.fields if _squeezed(field.name) == bare]
    renamed = (field for field in kind.fields if bare in map(_squeezed, field.formerly))
    return next(chain(kind.fields_called(heading), alike, renamed), None)


def _as_yaml(cell: d.Scalar, text: str) -> d.Data:
    """If it is not YAML it stays as it is, and is reported as not fitting its field."""
    data = d.read_yaml(Source("", text), problems := Problems())
    return cell if data is None or problems.has_errors else _placed(data, cell.span)


def _placed(data: d.Data, span: Span) -> d.Data:
    if isinstance(data, d.Sequence):
        return d.Sequence(span, tuple(_placed(item, span) for item in data.items))
    if isinstance(data, d.Mapping):
        return d.Mapping.of(span, ((replace(k, span=span), _placed(v, span)) for k, v in data))
    return replace(data, span=span)
