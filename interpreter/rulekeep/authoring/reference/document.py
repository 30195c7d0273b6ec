"""A reference as plain text in a few shapes. No string here holds markup of any kind."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from rulekeep.authoring.graphs import Graph
from rulekeep.runtime.phrases import phrase

LEGEND = phrase(
    "Each Ruling is the pack's own decision, where the designer's rules leave a question open."
)
RULING = phrase("Ruling:")


@dataclass(frozen=True, slots=True)
class Passage:
    """The designer's rule, with a `remark` that says where else to look, or who changed it."""

    title: str
    text: str = ""
    ruling: str = ""
    remark: str = ""


@dataclass(frozen=True, slots=True)
class Grid:
    """The first cell of a row names it."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True, slots=True)
class Card:
    title: str
    lines: Sequence[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Cards:
    """The rows of a table that would be too wide for a page."""

    cards: Sequence[Card]


Block: TypeAlias = Passage | Grid | Cards | Graph


@dataclass(frozen=True, slots=True)
class Section:
    """Blocks under one title. `is_clause` means that the title is a clause's number."""

    title: str
    blocks: Sequence[Block]
    is_clause: bool = False


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str
    sections: Sequence[Section]


@dataclass(frozen=True, slots=True)
class Document:
    title: str
    packs: Sequence[str]
    chapters: Sequence[Chapter]

    @property
    def has_rulings(self) -> bool:
        sections = (section for chapter in self.chapters for section in chapter.sections)
        blocks = (block for section in sections for block in section.blocks)
        return any(isinstance(block, Passage) and block.ruling for block in blocks)
