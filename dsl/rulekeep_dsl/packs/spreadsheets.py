"""Reads a CSV file as the entries of a collection: a row for each, and a column for each field."""

from __future__ import annotations

import csv
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import PurePath, PurePosixPath

from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs.data import Data, Mapping, Scalar
from rulekeep_dsl.packs.manifest import Manifest
from rulekeep_dsl.source import Source, Span
from rulekeep_dsl.syntax.tree import node

SUFFIXES = (".csv", ".tsv")
_SEPARATORS = ",;\t|"
_ROWS_ABOVE_THE_HEADER = 100
_ID = "id"


@node
class Row(Mapping):
    """The cells that are filled, by their headers. Their fields' types say how they read."""


@dataclass(frozen=True, eq=False, repr=False)
class Sheet(Source):
    """`cells` has the offset, the row and the column of each."""

    cells: list[tuple[int, int, int]] = field(default_factory=list)

    def cell_at(self, offset: int) -> str:
        if not (place := bisect_right(self.cells, offset, key=lambda cell: cell[0])):
            return ""
        _, row, column = self.cells[place - 1]
        return f"row {row}, column {_letters(column)}"


def _letters(column: int) -> str:
    earlier, last = divmod(column, 26)
    return (_letters(earlier - 1) if earlier else "") + chr(ord("A") + last)


def path_of(name: Scalar) -> PurePosixPath:
    return PurePosixPath(name.text.replace("\\", "/"))


def read(source: Source, manifest: Manifest, problems: Problems) -> list[Mapping]:
    """A document for each collection that the file fills. None, if its fault has been reported."""
    sheet = Sheet(source.path, source.text, source.pack, as_saved=source.as_saved)
    try:
        entries = _entries(sheet, problems)
    except _Unreadable as fault:
        problems.error(Code.SPREADSHEET, *fault.args)
        return []
    names = (
        Scalar(manifest.owned(collection.span), collection.text)
        for collection, file in manifest.spreadsheets
        if PurePath(source.path).parts[-len(path_of(file).parts) :] == path_of(file).parts
    )
    return [Mapping(name.span, {name.text: (name, entries)}) for name in names]


class _Unreadable(Exception):
    """Its arguments are a message, a place and a hint."""


def _entries(sheet: Sheet, problems: Problems) -> Mapping:
    rows = _rows(sheet, _separator(sheet))
    header = next(row for row in rows if _is_header(row))
    named: dict[str, Scalar] = {}
    for title in (title for title in header if title.text and not title.text.startswith("#")):
        if named.setdefault(name := _tidied(title.text), title) is not title:
            raise _Unreadable(f"two columns are called `{name}`", title.span, "keep one of them")
    columns = {title: Scalar(title.span, name) for name, title in named.items()}
    entries: dict[str, tuple[Scalar, Data]] = {}
    for row in rows:
        filled = [(place, cell) for place, cell in enumerate(row) if cell.text]
        if not filled or filled[0][1].text.startswith("#") or _is_repeat(row, header):
            continue
        cells: dict[str, tuple[Scalar, Data]] = {}
        for place, cell in filled:
            if place >= len(header) or not header[place].text:
                hint = "give the column a header; start it with `#` if it holds only notes"
                problems.error(Code.SPREADSHEET, "this cell is under no header", cell.span, hint)
            elif column := columns.get(header[place]):
                cells[column.text] = column, cell
        _, id_ = cells.pop(_ID, (None, None))
        if not isinstance(id_, Scalar):
            hint = "give it one; or start the row with `#` if it is only a note"
            empty = row[min(header.index(named[_ID]), len(row) - 1)]
            problems.error(Code.SPREADSHEET, "this row has no id", empty.span, hint)
        elif id_.text in entries:
            first = ("it is first given", entries[id_.text][0].span)
            problems.error(Code.DUPLICATE, f"`{id_.text}` is given twice", id_.span, "", first)
        else:
            entries[id_.text] = id_, Row(id_.span, cells)
    return Mapping(header[0].span, entries)


def _tidied(title: str) -> str:
    return re.sub(r"[\s-]+", "_", re.sub(r"\s*\.\s*", ".", title.casefold()))


def _is_header(row: Sequence[Scalar]) -> bool:
    return any(cell.text.casefold() == _ID for cell in row)


def _is_repeat(row: Sequence[Scalar], header: Sequence[Scalar]) -> bool:
    return [cell.text for cell in row] == [title.text for title in header]


def _separator(sheet: Sheet) -> str:
    """The one that gives a header with the most columns."""
    widths = {}
    for separator in _SEPARATORS:
        rows = _rows(Sheet(sheet.path, sheet.text), separator)
        try:
            widths[separator] = len(next(filter(_is_header, islice(rows, _ROWS_ABOVE_THE_HEADER))))
        except (StopIteration, _Unreadable):
            continue
    if not widths:
        hint = "name the columns in a row above the entries: `id`, and then their fields"
        raise _Unreadable("no column is called `id`", Span(sheet, 0, 1), hint)
    return max(widths, key=widths.__getitem__)


def _rows(sheet: Sheet, separator: str) -> Iterator[list[Scalar]]:
    """Each cell has its place, and no blanks around it."""
    lines = (match[0] for match in re.finditer(r".*\n|.+", sheet.text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 0
    try:
        for number, texts in enumerate(reader, 1):
            at, row = sheet.line_starts[line], []
            for column, text in enumerate(texts):
                sheet.cells.append((at, number, column))
                span, at = _place_of(sheet, at, separator)
                row.append(Scalar(span, text.strip()))
            yield row
            line = reader.line_num
    except csv.Error:
        message = f"a cell can hold at most {limits.TEXT_LENGTH:,} characters"
        at = sheet.line_starts[line]
        raise _Unreadable(message, Span(sheet, at, at + 1), 'is a `"` never closed?') from None
    if len(sheet.cells) > limits.FILE_VALUES:
        message = f"a file can have at most {limits.FILE_VALUES:,} cells"
        raise _Unreadable(message, Span(sheet, 0, 1), "split it into several")


def _place_of(sheet: Sheet, at: int, separator: str) -> tuple[Span, int]:
    """The text of the cell that starts here, and where the next starts."""
    rest = rf"[^{separator}\n]*"
    cell = re.compile(rf' *(?:"((?:[^"]|"")*+)("?){rest}|({rest}))').match(sheet.text, at)
    assert cell is not None
    start, end = cell.span(3 if cell[1] is None else 1)
    if cell[2] == "":
        raise _Unreadable('this `"` is never closed', Span(sheet, start - 1, start), "close it")
    return Span(sheet, start, start + len(sheet.text[start:end].rstrip())), cell.end() + 1
