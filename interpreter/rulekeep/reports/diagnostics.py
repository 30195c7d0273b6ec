"""Diagnostics as text for people, as JSON, and as GitHub annotations."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rulekeep.files import portable
from rulekeep_dsl.diagnostics import Diagnostic, plural, printable
from rulekeep_dsl.source import Span

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def end_of(span: Span) -> Span:
    """The place just after the span, leaving out any blank lines that it ends with."""
    end = span.start + len(span.text.rstrip())
    return Span(span.source, end, end)


def with_hint(found: Diagnostic) -> str:
    return f"{found.message}; {found.hint}" if found.hint else found.message


def summary(found: Sequence[Diagnostic]) -> str:
    errors = sum(problem.is_error for problem in found)
    return f"{plural(errors, 'error')}, {plural(len(found) - errors, 'warning')}"


def as_text(found: Sequence[Diagnostic]) -> str:
    return "\n\n".join([*(problem.render() for problem in found), summary(found)])


def as_json(found: Sequence[Diagnostic], **more: object) -> str:
    return json.dumps({"diagnostics": [as_row(problem) for problem in found], **more})


def as_row(found: Diagnostic) -> dict[str, Any]:
    return {
        "severity": found.severity,
        "code": found.code.value,
        "message": found.message,
        "hint": found.hint,
        **place(found.span),
        "related": [{"message": note, **place(span)} for note, span in found.related],
    }


def place(span: Span) -> dict[str, Any]:
    end = end_of(span)
    return {
        "file": span.source.path,
        "line": span.line,
        "column": span.column,
        "end_line": end.line,
        "end_column": end.column,
    }


def as_annotations(found: Sequence[Diagnostic]) -> str:
    return "\n".join([*map(_annotation, found), summary(found)])


def _annotation(found: Diagnostic) -> str:
    """One line, whatever the text holds, so that no author's words can start another command."""
    root = Path(os.environ.get("GITHUB_WORKSPACE", "")).absolute()
    span, end = found.span, end_of(found.span)
    properties = {
        "file": portable(span.source.path, root),
        "line": span.line,
        "col": span.column,
        # GitHub counts the last column as inside, and takes columns only within one line.
        **({"endColumn": max(span.column, end.column - 1)} if end.line == span.line else {}),
        "title": found.code.value,
    }
    notes = (
        f"{note} at {portable(at.source.path, root)}:{at.line}:{at.column}"
        for note, at in found.related
    )
    head = ",".join(
        f"{key}={str(value).translate(_IN_PROPERTY)}" for key, value in properties.items()
    )
    message = "\n".join([with_hint(found), *notes]).translate(_IN_MESSAGE)
    return printable(f"::{found.severity} {head}::{message}")
