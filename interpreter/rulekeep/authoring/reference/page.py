"""Writes a reference as one HTML page that needs no other file, and runs no script."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import assert_never

from rulekeep.authoring.graphs import Graph, svg
from rulekeep.authoring.reference.document import (
    LEGEND,
    Block,
    Cards,
    Chapter,
    Document,
    Grid,
    Passage,
)


def render(document: Document) -> str:
    return "\n".join(_page(document)) + "\n"


def _tag(name: str, text: str, style: str = "") -> str:
    opening = f'<{name} class="{style}">' if style else f"<{name}>"
    return f"{opening}{escape(text)}</{name}>"


def _page(document: Document) -> Iterator[str]:
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    yield '<!doctype html>\n<html>\n<head>\n<meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield _tag("title", f"{document.title}: rules reference")
    yield f"<style>\n{style}</style>\n</head>\n<body>\n<header>"
    yield _tag("h1", document.title)
    yield from (_tag("p", line) for line in document.packs)
    if document.has_rulings:
        yield _tag("p", LEGEND, "ruling")
    yield "<nav>"
    yield from _contents(document.chapters)
    yield "</nav>\n</header>\n<main>"
    for number, chapter in enumerate(document.chapters, 1):
        yield from _chapter(number, chapter)
    yield "</main>\n</body>\n</html>"


def _contents(chapters: Sequence[Chapter]) -> Iterator[str]:
    for number, chapter in enumerate(chapters, 1):
        yield f'<p><a href="#c{number}">{_tag("b", chapter.title)}</a>'
        for place, section in enumerate(chapter.sections, 1):
            if section.title:
                yield f'<a href="#c{number}-{place}">{escape(section.title)}</a>'
        yield "</p>"


def _chapter(number: int, chapter: Chapter) -> Iterator[str]:
    yield f'<h2 id="c{number}">{escape(chapter.title)}</h2>'
    for place, section in enumerate(chapter.sections, 1):
        style = ' class="clause"' if section.is_clause else ""
        yield f'<section id="c{number}-{place}"{style}>'
        if section.title:
            yield _tag("h3", section.title)
        for block in section.blocks:
            yield from _block(block)
        yield "</section>"


def _ruling(text: str, opening: str = "") -> str:
    return f'<p class="ruling">{opening}<strong>Ruling:</strong> {escape(text)}</p>'


def _block(block: Block) -> Iterator[str]:
    match block:
        case Passage(title, "", ruling, "") if ruling:
            yield f'<div class="passage">{_ruling(ruling, _tag("b", f"{title}. "))}</div>'
        case Passage(title, text, ruling, remark):
            parts = title and _tag("b", f"{title}."), escape(text), remark and _tag("i", remark)
            yield f'<div class="passage"><p>{" ".join(filter(None, parts))}</p>'
            if ruling:
                yield _ruling(ruling)
            yield "</div>"
        case Grid(columns, rows):
            heads = "".join(_tag("th", column) for column in columns)
            yield f'<div class="table"><table>\n<thead><tr>{heads}</tr></thead>\n<tbody>'
            for name, *cells in rows:
                yield f"<tr>{_tag('th', name)}{''.join(_tag('td', cell) for cell in cells)}</tr>"
            yield "</tbody>\n</table></div>"
        case Cards(cards):
            yield '<div class="cards">'
            for card in cards:
                lines = "".join(_tag("dt", name) + _tag("dd", text) for name, text in card.lines)
                yield f"<article>{_tag('h4', card.title)}<dl>{lines}</dl></article>"
            yield "</div>"
        case Graph():
            yield f'<div class="table">{svg(block)}</div>'
        case _:
            assert_never(block)
