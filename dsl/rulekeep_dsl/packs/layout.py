"""What `pack.yaml` says of a spreadsheet: its file, and how its columns are to be read."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath

from rulekeep_dsl.packs import data as d
from rulekeep_dsl.packs.schema import TEXTS, Schema

SUFFIXES = (".csv", ".tsv")
OTHERS = "others"

_ONE: Schema = {
    "type": ["string", "object"],
    "required": ["file"],
    "additionalProperties": False,
    "properties": {
        "file": {"type": "string", "description": "a CSV file in the pack"},
        "id": TEXTS
        | {"description": "the heading of the column that ids are made from, or several"},
        "columns": {
            "type": "object",
            "description": "each heading, and the field that it fills: `{Hit Points: hp}`",
            "additionalProperties": {"type": "string"},
        },
        "ignore": TEXTS | {"description": f"the headings of columns to pass over, or `{OTHERS}`"},
        "ignore_rows": TEXTS | {"description": "the first cells of rows to pass over: `[Total]`"},
        "blank": TEXTS | {"description": "what stands for an empty cell: `['-', N/A]`"},
        "header": {
            "type": "integer",
            "minimum": 0,
            "description": "the number of the row that has the headings, or 0 if none has",
        },
        "thousands": {
            "type": "string",
            "pattern": "^[,.]$",
            "description": "the mark between thousands, in quotes: `','` or `'.'`",
        },
    },
}
SCHEMA: Schema = {
    "type": ["object", "null"],
    "description": "a CSV file for each collection: `{monsters: bestiary.csv}`",
    "additionalProperties": _ONE | {"type": ["string", "object", "array"], "items": _ONE},
}


@dataclass(frozen=True, slots=True)
class Layout:
    """How one sheet is read. `ignored_rows` and `blanks` are folded to one letter case."""

    collection: d.Scalar
    file: d.Scalar
    id: list[d.Scalar]
    columns: list[tuple[d.Scalar, d.Scalar]]
    ignores_others: bool
    ignored: list[d.Scalar]
    ignored_rows: set[str]
    blanks: set[str]
    header: int | None
    thousands: str

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.file.text.replace("\\", "/"))


def read(collection: d.Scalar, written: d.Data) -> Iterator[Layout]:
    """One for each sheet that fills the collection. It is read leniently, as the manifest is."""
    for sheet in d.items_of(written):
        given = partial(d.value_at, sheet)
        if isinstance(file := given("file") or sheet, d.Scalar) and not file.is_null:
            others = isinstance(ignore := given("ignore"), d.Scalar) and ignore.text == OTHERS
            yield Layout(
                collection,
                file,
                id=d.scalars(given("id")),
                columns=d.scalar_pairs(given("columns")),
                ignores_others=others,
                ignored=[] if others else d.scalars(ignore),
                ignored_rows={each.text.casefold() for each in d.scalars(given("ignore_rows"))},
                blanks={each.text.casefold() for each in d.scalars(given("blank"))},
                header=d.number(given("header")),
                thousands="".join(each.text for each in d.scalars(given("thousands"))),
            )
