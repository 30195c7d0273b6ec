"""What `pack.yaml` says of a spreadsheet: its file, and how its columns are to be read."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from rulekeep_dsl.packs.data import (
    Data,
    Mapping,
    Scalar,
    items_of,
    number,
    scalar_pairs,
    scalars,
)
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
    """Read leniently, as the manifest is. `written` is a file's name alone, or a mapping."""

    collection: Scalar
    file: Scalar
    written: Data

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.file.text.replace("\\", "/"))

    def _get(self, key: str) -> Data | None:
        return self.written.get(key) if isinstance(self.written, Mapping) else None

    @property
    def id(self) -> list[Scalar]:
        return scalars(self._get("id"))

    @property
    def columns(self) -> list[tuple[Scalar, Scalar]]:
        return scalar_pairs(self._get("columns"))

    @property
    def ignores_others(self) -> bool:
        return isinstance(written := self._get("ignore"), Scalar) and written.text == OTHERS

    @property
    def ignored(self) -> list[Scalar]:
        return [] if self.ignores_others else scalars(self._get("ignore"))

    @property
    def ignored_rows(self) -> set[str]:
        return {each.text.casefold() for each in scalars(self._get("ignore_rows"))}

    @property
    def blanks(self) -> set[str]:
        return {each.text.casefold() for each in scalars(self._get("blank"))}

    @property
    def header(self) -> int | None:
        written = self._get("header")
        return None if written is None else number(written)

    @property
    def thousands(self) -> str:
        return "".join(each.text for each in scalars(self._get("thousands")))


def read(collection: Scalar, written: Data) -> Iterator[Layout]:
    """One for each sheet that fills the collection."""
    for sheet in items_of(written):
        file = sheet.get("file") if isinstance(sheet, Mapping) else sheet
        if isinstance(file, Scalar) and not file.is_null:
            yield Layout(collection, file, sheet)
