"""Writes a reference as Markdown, in which nothing that an author wrote is read as markup."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import assert_never

from rulekeep.authoring.graphs import Graph, mermaid
from rulekeep.authoring.reference.document import (
    LEGEND,
    RULING,
    Block,
    Cards,
    Document,
    Grid,
    Passage,
)
from rulekeep.languages import ORIGINAL, Language

_MARKUP = re.compile(r"[\\`*\[\]<>|~&#$]|(?<![^\W_])_|_(?![^\W_])|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def escaped(text: str) -> str:
    """The text on one line, reading as it was written."""
    plain = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _LIST_NUMBER.sub(r"\1\\\2", plain)


def render(document: Document, language: Language = ORIGINAL) -> str:
    return "\n\n".join(_paragraphs(language.within(document), language)) + "\n"


def _paragraphs(document: Document, language: Language) -> Iterator[str]:
    yield f"# {escaped(document.title)}"
    yield from map(escaped, document.packs)
    if language is not ORIGINAL:
        yield f"<!-- Rulekeep reference: {language.locale} -->"  # So that it can be replaced.
    if document.has_rulings:
        yield escaped(language(LEGEND))
    for chapter in document.chapters:
        yield f"## {escaped(chapter.title)}"
        for section in chapter.sections:
            if section.title:
                yield f"### {escaped(section.title)}"
            for block in section.blocks:
                yield from _block(block, escaped(language(RULING)))


def _block(block: Block, ruling_label: str) -> Iterator[str]:
    match block:
        case Passage(title, "", ruling, "") if ruling:
            yield f"> **{escaped(title)}. {ruling_label}** {escaped(ruling)}"
        case Passage(title, text, ruling, remark):
            parts = _marked("**", title and f"{title}."), escaped(text), _marked("*", remark)
            yield " ".join(filter(None, parts))
            if ruling:
                yield f"> **{ruling_label}** {escaped(ruling)}"
        case Grid(columns, rows):
            yield "\n".join([_row(columns), "|---" * len(columns) + "|", *map(_row, rows)])
        case Cards(cards):
            for card in cards:
                yield f"#### {escaped(card.title)}"
                if card.lines:
                    yield "\n".join(
                        f"- {escaped(name)}: {escaped(text)}" for name, text in card.lines
                    )
        case Graph():
            yield f"```mermaid\n{mermaid(block)}\n```"
        case _:
            assert_never(block)


def _marked(mark: str, text: str) -> str:
    return text and f"{mark}{escaped(text)}{mark}"


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(map(escaped, cells))} |"
