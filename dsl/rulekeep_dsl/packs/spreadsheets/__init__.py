"""Reads a spreadsheet as the entries of a collection: a row for each, a column for each field."""

from __future__ import annotations

import os
import re
import unicodedata
from contextlib import suppress
from itertools import islice
from pathlib import Path

from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import InvalidInput, Problems, mistake, suggest
from rulekeep_dsl.packs.data import Data, Mapping, Scalar
from rulekeep_dsl.packs.layout import Layout
from rulekeep_dsl.packs.manifest import Manifest
from rulekeep_dsl.packs.spreadsheets.grid import Line, Sheet, letters
from rulekeep_dsl.source import Source, Span
from rulekeep_dsl.syntax.tree import node
from rulekeep_dsl.syntax.words import NAME

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_THE_HEADER = 100
_ID = "id"
_ROW_NUMBER = "row"
_FAILED_FORMULA = re.compile(
    r"#[¡¿]?(REF|NAME|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR|BEZUG|WERT|ZAHL|NOM|NOMBRE|NOME"
    r"|VALEUR|VALOR|VALORE|RIF|VERW|NAAM|WAARDE)[!?]|#N/[ABD]|#NV|Err:\d{3}|#{3,}"
)


@node
class Heading(Scalar):
    """The field that a column fills."""

    is_spare: bool = False
    """Whether the column is passed over if the kind has no such field."""


@node
class Row(Mapping):
    """The cells that are filled, each after its `Heading`. The fields' types say how they read."""


def read(source: Source, manifest: Manifest, problems: Problems) -> list[Mapping] | None:
    """A document for each collection that the file fills. None, if its fault has been reported."""
    documents = []
    with problems.catching():
        for layout in manifest.spreadsheets:
            if _identity(manifest.folder / layout.path) == _identity(Path(source.path)):
                entries = _Reader(source, layout, manifest, problems).entries()
                name = Scalar(manifest.owned(layout.collection.span), layout.collection.text)
                documents.append(Mapping.of(name.span, [(name, entries)]))
        return documents
    return None


def _identity(path: Path) -> str:
    return unicodedata.normalize("NFC", os.path.realpath(path))


def made_id(text: str) -> str:
    """`Giant's Axe +1` gives `giants_axe_plus_1`. A number gets `_` before it."""
    spelt = re.sub("['\u2019]", "", text.casefold()).replace("+", " plus ").replace("_", " ")
    words = "".join(letter if NAME.fullmatch(f"a{letter}") else " " for letter in spelt).split()
    made = "_".join(words)
    return f"_{made}" if made and not NAME.fullmatch(made) else made


def has_failed(cell: Scalar, problems: Problems) -> bool:
    """Reports a cell that holds a spreadsheet's own error in place of a value."""
    if not _FAILED_FORMULA.fullmatch(cell.text):
        return False
    message = f"`{cell.text}` is what the spreadsheet wrote when it could not work this cell out"
    problems.error(Code.SPREADSHEET, message, cell.span, "mend it there, and save the sheet again")
    return True


def _judges_numbers(layout: Layout) -> bool:
    return bool(layout.id or re.search("[0-9]", "".join(layout.blanks | layout.ignored_rows)))


def _folded(heading: str) -> str:
    return re.sub(r"[\s_-]+", "_", heading.casefold())


class _Reader:
    """Its methods raise `InvalidInput`."""

    def __init__(
        self, source: Source, layout: Layout, manifest: Manifest, problems: Problems
    ) -> None:
        self._source = source
        self._layout = layout
        self._manifest = manifest
        self._problems = problems
        self._sheet = self._with_separator(self._separator())
        self._lines = list(self._sheet.lines())
        self._header = self._find_header()
        self._titles = {column: cell.text for column, cell in self._header.cells.items()}
        self._id_columns = [self._id_column(name) for name in layout.id] or [self._own_id_column()]
        self._headings = self._read_headings()

    # The header

    def _with_separator(self, separator: str) -> Sheet:
        source = self._source
        # A program that puts commas between cells does not use them as decimal points.
        thousands = self._layout.thousands or ("," if separator == "," else "")
        layouts = (each for each in self._manifest.spreadsheets if each.path == self._layout.path)
        return Sheet(
            source.path,
            source.text,
            source.pack,
            as_saved=source.as_saved,
            separator=separator,
            thousands=thousands,
            makes_ids=bool(self._layout.id),
            judges_numbers=any(map(_judges_numbers, layouts)),
        )

    def _separator(self) -> str:
        """The one that gives the widest header; or with no header, the widest row near the top."""

        def widths(separator: str) -> tuple[int, int]:
            header = widest = 0
            with suppress(InvalidInput):
                for line in islice(self._with_separator(separator).lines(), _ROWS_ABOVE_THE_HEADER):
                    if self._is_header(line):
                        header = len(line.cells)
                        break
                    widest = max(widest, len(line.cells))
            return header, widest

        return max(_SEPARATORS, key=widths)

    def _is_header(self, line: Line) -> bool:
        layout = self._layout
        if layout.header is not None:
            return line.number >= layout.header
        titles = {_folded(cell.text) for cell in line.cells.values()}
        ids = {_folded(name.text) for name in layout.id} or {_ID}
        wanted = ids - {_ROW_NUMBER}
        return bool(wanted) and wanted <= titles

    def _find_header(self) -> Line:
        """A sheet that has none is given an empty one, above its first row."""
        nothing = Line(0, 0, 0, {})
        if self._layout.header == 0:
            return nothing
        if found := next(filter(self._is_header, self._lines), None):
            return found
        if self._layout.header:
            message = f"{self._layout.path} has no row {self._layout.header}"
            raise mistake(
                Code.SPREADSHEET, message, self._layout.file.span, "give the row of its headings"
            )
        top = self._lines[:_ROWS_ABOVE_THE_HEADER]
        return max(top, key=lambda line: len(line.cells), default=nothing)

    def _columns_called(self, name: str) -> list[int]:
        """A column with no heading is called by its letters."""
        found = [at for at, title in self._titles.items() if _folded(title) == _folded(name)]
        if found or not re.fullmatch("[A-Z]{1,2}", name):
            return found
        column = next(at for at in range(26 * 27) if letters(at) == name)
        is_there = any(column < line.width for line in self._lines)
        return [column] if column not in self._titles and is_there else []

    def _named(self, name: Scalar) -> list[int]:
        """The columns that pack.yaml means by this."""
        if found := self._columns_called(name.text):
            return found
        message = f"{self._layout.path} has no column called `{name.text}`"
        hint = suggest(name.text, self._titles.values(), in_full=True)
        raise mistake(Code.SPREADSHEET, message, name.span, hint)

    def _id_column(self, name: Scalar) -> int | None:
        """None stands for the number of the row."""
        if name.text == _ROW_NUMBER and not self._columns_called(name.text):
            return None
        return self._named(name)[0]

    def _own_id_column(self) -> int:
        if found := self._columns_called(_ID):
            return found[0]
        first = next(iter(self._header.cells.values()), Scalar(Span(self._sheet, 0, 1), "Name"))
        titles = (title for title in self._titles.values() if "name" in title.casefold())
        hint = self._naming(next(titles, first.text))
        raise mistake(Code.SPREADSHEET, "no column is called `id`", first.span, hint)

    def _naming(self, column: str) -> str:
        """The hint that shows how ids are made from a column."""
        layout = self._layout
        ours = f"{layout.collection.text}: {{file: {layout.file.text}, id: {column}}}"
        return f"to make ids from a column, write `{ours}` in pack.yaml"

    def _read_headings(self) -> dict[int, Heading | None]:
        """By column. None is for one that is passed over."""
        layout = self._layout
        headings: dict[int, Heading | None] = {}
        if layout.ignores_others:
            headings |= dict.fromkeys(range(self._header.width))
        headings |= {column: None for column in self._id_columns if column is not None}
        for column, title in self._header.cells.items():
            is_spare = layout.ignores_others or column in self._id_columns
            if layout.id or column not in self._id_columns:
                headings[column] = Heading(title.span, title.text, is_spare=is_spare)
        for name in layout.ignored:
            headings |= dict.fromkeys(self._named(name))
        for name, field in layout.columns:
            heading = Heading(self._manifest.owned(field.span), field.text)
            headings |= dict.fromkeys(self._named(name), heading)
        return headings

    # The rows

    def entries(self) -> Mapping:
        self._warn_of_rows_above()
        entries: dict[str, tuple[Scalar, Data]] = {}
        for line in self._lines:
            if line.number <= self._header.number:
                continue
            if self._is_passed_over(line) or not (id_ := self._id(line)):
                continue
            if id_.text in entries:
                first = ("it is first given", entries[id_.text][0].span)
                hint = "if the rows differ, name a second column under `id`; or else `row`"
                message = f"`{id_.text}` is given twice"
                self._problems.error(
                    Code.DUPLICATE, message, id_.span, hint if self._layout.id else "", first
                )
            else:
                entries[id_.text] = id_, Row(id_.span, self._cells(line))
        return Mapping(Span(self._sheet, self._header.start, self._header.start), entries)

    def _warn_of_rows_above(self) -> None:
        """A title is passed over. Sorting a sheet can leave entries up there too."""
        above = (line for line in self._lines if line.number < self._header.number)
        for line in above if self._layout.header is None else ():
            has_id = all(at is None or at in line.cells for at in self._id_columns)
            is_full = len(line.cells) > max(1, len(self._header.cells) // 2)
            if has_id and is_full and not self._is_passed_over(line):
                hint = f"move it down, or write `header: {self._header.number}` in pack.yaml"
                message = "this row is above the headings, so it is not read"
                self._problems.warning(Code.SPREADSHEET, message, _first(line).span, hint)

    def _id_cells(self, line: Line) -> list[Scalar]:
        return [line.cells[at] for at in self._id_columns if at is not None and at in line.cells]

    def _is_passed_over(self, line: Line) -> bool:
        """A note, a row that pack.yaml names, or the header again."""
        if _first(line).text.casefold() in self._layout.ignored_rows or self._is_note(line):
            return True
        return {column: cell.text for column, cell in line.cells.items()} == self._titles

    def _is_note(self, line: Line) -> bool:
        """`#1 Fan` and `#3366ff` are values, but an id that is written out has no `#` in it."""
        ids = self._id_cells(line)
        mark = ids[0] if ids else _first(line)
        if not mark.text.startswith("#") or _FAILED_FORMULA.fullmatch(mark.text):
            return False
        following = mark.text[1:2].strip()
        if len(line.cells) == 1 or (ids and not self._layout.id):
            return not following.isdigit()
        if following or None in self._id_columns:  # Its number gives the row an id.
            return False
        if ids:  # It may be a name, such as `# of Doom`.
            hint = "to read it, take away the `#`; to leave it out quietly, use `ignore_rows`"
            self._problems.warning(Code.SPREADSHEET, "this row is not read", mark.span, hint)
        return True

    def _id(self, line: Line) -> Scalar | None:
        """None, if its fault has been reported."""
        cells = self._id_cells(line)
        if any(has_failed(cell, self._problems) for cell in cells):
            return None
        texts = [cell.text for cell in cells if cell.text.casefold() not in self._layout.blanks]
        if None in self._id_columns:
            texts.append(str(line.number) if texts else f"{_ROW_NUMBER} {line.number}")
        text = made_id(" ".join(texts)) if self._layout.id else "".join(texts)
        span = cells[0].span if cells else self._sheet.place(line, self._id_columns[0] or 0)
        if not text:
            hint = "give it one; or if it is only a note, start it with `# `"
            self._problems.error(Code.SPREADSHEET, "this row has no id", span, hint)
        elif not NAME.fullmatch(text):
            message = (
                f"`{text}` is no id: one has letters, digits and `_`, and starts with a letter"
            )
            self._problems.error(Code.RESERVED_NAME, message, span, self._naming(_ID))
        else:
            return Scalar(span, text)
        return None

    def _cells(self, line: Line) -> dict[str, tuple[Scalar, Data]]:
        cells: dict[str, tuple[Scalar, Data]] = {}
        for column, cell in line.cells.items():
            if cell.text.casefold() in self._layout.blanks:
                continue
            if heading := self._headings.get(column):
                cells[letters(column)] = heading, cell
            elif column not in self._headings and (self._titles or not self._layout.ignores_others):
                hint = f"give it one, or write `ignore: [{letters(column)}]` in pack.yaml"
                self._problems.error(
                    Code.SPREADSHEET, "this cell is under no header", cell.span, hint
                )
        return cells


def _first(line: Line) -> Scalar:
    return next(iter(line.cells.values()))
