"""Reads the `##` description above a declaration, with its clause numbers and ruling."""

import re

from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax.tree import Doc

_CLAUSES = re.compile(r"\[([^\]]+)\]\s*")


def doc_above(span: Span) -> Doc:
    lines: list[str] = []
    for number in range(span.line - 1, 0, -1):
        line = span.source.line_text(number).strip()
        if not line.startswith("##"):
            break
        lines.append(line.removeprefix("##").strip())
    return read_doc(" ".join(reversed(lines)))


def read_doc(text: str) -> Doc:
    """Splits `[A-1, A-2] What the book says. Ruling: what we decided.` into its parts."""
    clauses: tuple[str, ...] = ()
    if numbers := _CLAUSES.match(text):
        clauses = tuple(number.strip() for number in numbers[1].split(","))
        text = text[numbers.end() :]
    description, _, ruling = text.partition("Ruling:")
    return Doc(description.strip(), clauses, ruling.strip())
