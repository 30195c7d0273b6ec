"""The rules reference as a flat list of entries, which the page searches and links to."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from rulekeep.authoring.reference.document import Cards, Document, Grid, Passage, Section
from rulekeep.hosts.web.views import Json
from rulekeep_dsl.typed.program import Program


def entries_of(reference: Document, program: Program) -> list[Json]:
    """One that `isTerm` is opened by its title, unless the page finds that an ordinary word."""
    terms = {term.casefold() for term in _terms(program)}
    entries = [
        {"group": chapter.title if section.is_clause else section.title or chapter.title} | entry
        for chapter in reference.chapters
        for section in chapter.sections
        for entry in _entries_in(section)
    ]
    for entry in entries:
        has_words = entry.get("text") or entry.get("lines")
        entry["isTerm"] = bool(has_words) and entry["title"].casefold() in terms
    return entries


def _entries_in(section: Section) -> Iterator[Json]:
    for block in section.blocks:
        match block:
            case Passage(title, text, ruling, remark):
                words = {"title": title, "text": text, "ruling": ruling, "remark": remark}
                yield words | {"clause": section.title if section.is_clause else ""}
            case Grid(columns, rows):
                for title, *cells in rows:
                    yield _card(title, zip(columns[1:], cells, strict=True))
            case Cards(cards):
                yield from (_card(card.title, card.lines) for card in cards)


def _card(title: str, lines: Iterable[Sequence[str]]) -> Json:
    return {"title": title, "lines": [[name, text] for name, text in lines if text]}


def _terms(program: Program) -> Iterator[str]:
    """Conditions, and the entries that play never changes.

    That leaves out the characters, who are in every line, and whose entries soon go out of date.
    """
    yield from (condition.label for condition in program.conditions)
    for collection in program.entries:
        for entry in collection.entries:
            if not entry.kind.is_changing:
                name = program.name_given(entry)
                yield str(name.value) if name else entry.id.replace("_", " ")
