"""Reads the comments around a declaration: its `##` description, and how far its text goes."""

import re

from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax.tree import Doc

_CLAUSES = re.compile(r"\[([^\]]+)\]\s*")


def doc_above(span: Span) -> Doc:
    lines = (span.source.line_text(number) for number in range(_description_start(span), span.line))
    return read_doc(" ".join(line.strip().removeprefix("##").strip() for line in lines))


def extent_of(span: Span) -> Span:
    """A declaration's whole lines, from its description to the last comment indented under it."""
    source = span.source
    last = span._replace(start=span.start + len(span.text.rstrip())).line
    while last > span.line and source.line_text(last).lstrip()[:1] in ("", "#"):
        last -= 1
    for number in range(last + 1, len(source.line_starts) + 1):
        line = source.line_text(number)
        if text := line.lstrip():
            if not text.startswith("#"):
                break
            if len(line) - len(text) >= span.column:
                last = number
    return source.line_span(_description_start(span)).to(source.line_span(last))


def _description_start(span: Span) -> int:
    first = span.line
    while first > 1 and span.source.line_text(first - 1).lstrip().startswith("##"):
        first -= 1
    return first


def read_doc(text: str) -> Doc:
    """Splits `[A-1, A-2] What the book says. Ruling: what we decided.` into its parts."""
    clauses: tuple[str, ...] = ()
    if numbers := _CLAUSES.match(text):
        clauses = tuple(number.strip() for number in numbers[1].split(","))
        text = text[numbers.end() :]
    description, _, ruling = text.partition("Ruling:")
    return Doc(description.strip(), clauses, ruling.strip())
