"""Writes a reference as one HTML page that needs no other file, and runs no script."""

from __future__ import annotations

from pathlib import Path

from rulekeep import templates
from rulekeep.authoring.graphs import lay_out
from rulekeep.authoring.reference.document import LEGEND, Document


def render(document: Document, stylesheet: str = "") -> str:
    """The page's text. `stylesheet` is the address of one to apply after the page's own."""
    template = Path(__file__).with_name("page.html")
    return templates.render(
        template, document=document, stylesheet=stylesheet, legend=LEGEND, lay_out=lay_out
    )
