"""Changes to an author's text, and those that mend a mistake."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from rulekeep_dsl.diagnostics import Diagnostic, nearest
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax.words import NAME

_PATH = re.compile(rf"['\"]?{NAME.pattern}(\.{NAME.pattern})+['\"]?")


class Edit(NamedTuple):
    span: Span
    text: str

    @property
    def growth(self) -> int:
        return len(self.text) - len(self.span.text)


def applied(edits: Sequence[Edit]) -> str:
    """The text of the one file that they all change."""
    text = edits[0].span.source.text
    for span, replacement in sorted(edits, key=lambda edit: edit.span.start, reverse=True):
        text = text[: span.start] + replacement + text[span.end :]
    return text


def fixes(diagnostic: Diagnostic) -> list[Edit]:
    return [Edit(_misspelt(diagnostic.span, text), text) for text in diagnostic.replacements]


def _misspelt(span: Span, replacement: str) -> Span:
    """A path in YAML is marked as a whole, though only one of its steps is to be replaced."""
    if not (_PATH.fullmatch(span.text) and NAME.fullmatch(replacement)):
        return span
    steps = {step[0]: step for step in NAME.finditer(span.source.text, span.start, span.end)}
    near = nearest(replacement, steps)
    return Span(span.source, *steps[near].span()) if near else span
