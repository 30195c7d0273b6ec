"""Turns a spreadsheet's row into what YAML would give, by the types of its columns' fields."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs import data as d
from rulekeep_dsl.packs.spreadsheets import Row
from rulekeep_dsl.source import Source, Span
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.types import Enumeration, Kind, ListOf, MapOf, Struct, Type

_WHOLE = re.compile(r"'?([-+\u2212]?)0*([0-9]+)([.,]00?)?")
_ITEM = re.compile(r"[^,;\s](?:[^,;\n]*[^,;\s])?")


class Cells:
    """Every entry must have its name by now, since a cell may give one in any letter case."""

    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self._names: dict[Type, dict[str, str]] = {}

    def entry(self, kind: Kind, row: Row) -> d.Mapping:
        pairs: dict[str, tuple[d.Scalar, d.Data]] = {}
        for header, cell in row:
            assert isinstance(cell, d.Scalar)
            path, type_ = self._column(kind, header.text)
            pairs[path] = d.Scalar(header.span, path), self._value(type_, cell)
        return d.Mapping(row.span, pairs)

    def _column(self, kind: Kind, header: str) -> tuple[str, Type]:
        """The header as its fields and keys are spelt, and the type of what it leads to."""
        steps: list[str] = []
        type_: Type = kind
        for step in header.split("."):
            match types.present(type_):
                case Kind() as record if step == "based_on":
                    type_ = record
                case Kind(fields=fields):
                    field = next((each for each in fields if each.name.casefold() == step), None)
                    step, type_ = (field.name, field.type) if field else (step, types.UNKNOWN)
                case MapOf(key, value):
                    step, type_ = self._spelt(key, step), value
                case _:
                    type_ = types.UNKNOWN
            steps.append(step)
        return ".".join(steps), type_

    def _value(self, type_: Type, cell: d.Scalar) -> d.Data:
        type_ = types.present(type_)
        if cell.text[0] in "[{" and isinstance(type_, ListOf | MapOf | Kind | Struct):
            return _as_yaml(cell, cell.text)
        match type_:
            case ListOf(item):
                fragment = cell.fragment()
                parts = _ITEM.finditer(cell.text)
                items = (d.Scalar(fragment.span(*part.span()), part[0]) for part in parts)
                return d.Sequence(cell.span, tuple(self._value(item, each) for each in items))
            case MapOf() if ":" in cell.text:
                return _as_yaml(cell, "{" + re.sub(": *", ": ", cell.text).replace(";", ",") + "}")
            case Enumeration() | Kind():
                return d.Scalar(cell.span, self._spelt(type_, cell.text))
            case types.Basic.INT if whole := _WHOLE.fullmatch(cell.text):
                return d.Scalar(cell.span, whole[1] + whole[2])
        return cell

    def _spelt(self, type_: Type, text: str) -> str:
        """The id or member that the text is, but for its letter case and spaces."""
        if type_ not in self._names:
            names = list(self._names_of(type_))
            self._names[type_] = {name.casefold(): name for name in names} | {n: n for n in names}
        known = self._names[type_]
        return known.get(text) or known.get(re.sub(r"[\s-]+", "_", text.casefold()), text)

    def _names_of(self, type_: Type) -> Iterable[str]:
        if isinstance(type_, Enumeration):
            return (member.name for member in type_.members)
        levels = self._checker.entries_of(type_) if isinstance(type_, Kind) else ()
        return (name for level in levels for ids in level for name in ids.by_name)


def _as_yaml(cell: d.Scalar, text: str) -> d.Data:
    """If it is not YAML it stays as it is, and is reported as not fitting its field."""
    data = d.read_yaml(Source("", text), problems := Problems())
    return cell if data is None or problems.has_errors else _placed(data, cell.span)


def _placed(data: d.Data, span: Span) -> d.Data:
    if isinstance(data, d.Sequence):
        return d.Sequence(span, tuple(_placed(item, span) for item in data.items))
    if isinstance(data, d.Mapping):
        pairs = {key.text: (replace(key, span=span), _placed(value, span)) for key, value in data}
        return d.Mapping(span, pairs)
    return replace(data, span=span)
