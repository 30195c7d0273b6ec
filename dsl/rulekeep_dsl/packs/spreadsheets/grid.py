"""A CSV file as rows of cells, each with its place. Empty cells cost next to nothing."""

from __future__ import annotations

import csv
import io
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import mistake
from rulekeep_dsl.packs.data import Scalar
from rulekeep_dsl.source import Source, Span


class Line(NamedTuple):
    """A row that is not empty. `cells` are those that are filled, by their columns from 0."""

    number: int
    start: int
    width: int
    cells: dict[int, Scalar]


@dataclass(frozen=True, eq=False, repr=False)
class Sheet(Source):
    separator: str = ","
    thousands: str = ""
    """The mark between thousands in its numbers, if that is known."""
    makes_ids: bool = False
    """Whether ids are made from its cells, rather than written in them."""
    judges_numbers: bool = False
    """Whether a number in a cell might decide its row's id, or what is passed over."""
    row_starts: list[tuple[int, int]] = field(default_factory=list)
    """The offset and the number of each row that `lines` has found."""

    def cell_at(self, offset: int) -> tuple[int, str] | None:
        if not (place := bisect_right(self.row_starts, offset, key=lambda row: row[0])):
            return None
        start, number = self.row_starts[place - 1]
        cells = enumerate(self._cell.finditer(self.text, start))
        return number, letters(next((at for at, cell in cells if cell.end() > offset), 0))

    def place(self, line: Line, column: int) -> Span:
        """Where a cell starts, even an empty one. A row that ends before it gives its last."""
        *_, cell = islice(self._cell.finditer(self.text, line.start), min(column + 1, line.width))
        return Span(self, cell.start(), cell.start())

    def lines(self) -> Iterator[Line]:
        text = io.StringIO(self.text, newline="\n")
        reader = csv.reader(text, delimiter=self.separator, skipinitialspace=True)
        start = filled = 0
        try:
            for number, texts in enumerate(reader, 1):
                if any(texts):
                    self.row_starts.append((start, number))
                    if cells := self._cells(start, texts):
                        yield Line(number, start, len(texts), cells)
                    if (filled := filled + len(cells)) > limits.FILE_VALUES:
                        message = f"a file can have at most {limits.FILE_VALUES:,} filled cells"
                        raise mistake(
                            Code.SPREADSHEET, message, Span(self, 0, 1), "split it into several"
                        )
                start = text.tell()
        except csv.Error:
            message = f"a cell can hold at most {limits.TEXT_LENGTH:,} characters"
            hint = 'is a `"` never closed?'
            raise mistake(Code.SPREADSHEET, message, Span(self, start, start + 1), hint) from None

    @cached_property
    def _cell(self) -> re.Pattern[str]:
        """One cell, and the mark that ends it."""
        quoted = r'(?P<opening>")(?P<inside>(?:[^"]|"")*+)(?P<closing>"?)'
        return re.compile(rf" *(?:{quoted})?(?P<rest>[^{self.separator}\n]*)(?:.|\n|\Z)")

    def _cells(self, start: int, texts: list[str]) -> dict[int, Scalar]:
        filled = [column for column, text in enumerate(texts) if text]
        written = list(islice(self._cell.finditer(self.text, start), filled[-1] + 1))
        cells = ((column, self._scalar(written[column], texts[column])) for column in filled)
        return {column: cell for column, cell in cells if cell.text}

    def _scalar(self, cell: re.Match[str], text: str) -> Scalar:
        start, end = cell.span("inside" if cell["opening"] else "rest")
        runs_on = bool(cell["opening"] and cell["rest"].strip())
        # A quote that ends in the middle of a later row has swallowed the rows between.
        if cell["closing"] == "" or (runs_on and "\n" in cell["inside"]):
            quote = Span(self, start - 1, start)
            raise mistake(Code.SPREADSHEET, 'this `"` is never closed', quote, "close it")
        if runs_on:  # As in `"Big" Bob`, where the quotes are a part of the text.
            start, end = start - 1, cell.end("rest")
            text = self.text[start:end]
        written = self.text[start:end]
        start += len(written) - len(written.lstrip())
        return Scalar(Span(self, start, start + len(written.strip())), text.strip())


def letters(column: int) -> str:
    """The column's name in a spreadsheet: A to Z, and then AA."""
    earlier, last = divmod(column, 26)
    return (letters(earlier - 1) if earlier else "") + chr(ord("A") + last)
