"""Turns the names and descriptions in a pack into phrases for people."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rulekeep.play.setup import title_of
from rulekeep.runtime.phrases import marked, phrase, sentences
from rulekeep_dsl.packs.data import scalars
from rulekeep_dsl.packs.manifest import Manifest
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax.tree import Doc
from rulekeep_dsl.typed.types import Symbol


class Headings:
    """Makes headings of names: `most_xp` is `Most XP` if the pack's descriptions write `XP`."""

    def __init__(self, docs: Iterable[Doc]) -> None:
        words = (re.findall(r"\w\w+", f"{doc.text} {doc.ruling}") for doc in docs)
        used = {word for found in words for word in found}
        self._initials = {word.lower() for word in used if word.isupper()} - used

    def of(self, symbol: Symbol) -> str:
        return self.called(symbol.name, symbol.span)

    def called(self, name: str, span: Span) -> str:
        words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name.rpartition("::")[2]).lower().split()
        text = " ".join(word.upper() if word in self._initials else word for word in words)
        return marked(text[:1].upper() + text[1:], "heading", span.pack, span)


def cited(doc: Doc) -> str:
    return f"({', '.join(doc.clauses)})" if doc.clauses else ""


def blurb_of(pack: Manifest) -> str:
    return marked(
        pack.text("description").strip(), "description", pack.name, pack.span("description")
    )


def credits_of(pack: Manifest) -> str:
    """Its name and what it is, with its authors, licence and home page as far as they are given."""
    authors = ", ".join(name.text for name in scalars(pack.get("authors")))
    licence = pack.text("licence") or pack.text("license")
    return sentences(
        title_of(pack),
        f"{pack.version}.",
        blurb_of(pack),
        authors and phrase("By {authors}.", authors=authors),
        licence and phrase("Licence: {licence}.", licence=licence),
        pack.text("homepage"),
    )
