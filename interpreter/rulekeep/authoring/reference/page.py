"""Writes a reference as one HTML page that needs no other file, and runs no script."""

from __future__ import annotations

from pathlib import Path

from rulekeep import templates
from rulekeep.authoring.graphs import lay_out
from rulekeep.authoring.reference.document import LEGEND, RULING, Document
from rulekeep.languages import ORIGINAL, Language
from rulekeep.runtime.phrases import phrase


def render(document: Document, language: Language = ORIGINAL) -> str:
    return templates.render(
        Path(__file__).with_name("page.html"),
        document=language.within(document),
        language=language,
        title=language(phrase("{game}: rules reference", game=document.title)),
        legend=language(LEGEND),
        ruling_label=language(RULING),
        lay_out=lay_out,
    )
