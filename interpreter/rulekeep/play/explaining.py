"""Finds the described rule behind something that was shown, or behind a word."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulekeep.play.session import Told
from rulekeep.runtime.errors import Origin
from rulekeep.runtime.events import Event
from rulekeep_dsl.packs.files import RULES_SUFFIX
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax.docs import doc_above
from rulekeep_dsl.syntax.tree import Doc
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.types import Symbol


class Reason(NamedTuple):
    """`line` is the whole line that the description stands above."""

    doc: Doc
    line: Span


def reasons_for(story: Sequence[Told]) -> dict[Reason, list[Event]]:
    """The innermost described declaration running for each event, in order of first use."""
    found: dict[Reason, list[Event]] = {}
    for event, chain in story:
        if reason := next(filter(None, map(_nearest, reversed(chain))), None):
            found.setdefault(reason, []).append(event)
    return found


def reasons_about(program: Program, words: str) -> list[Reason]:
    """Those with this name or clause number, or failing that with these words."""
    wanted = words.casefold().replace("_", " ")
    symbols: list[Symbol] = [
        *program.routines,
        *program.events,
        *program.questions,
        *program.types,
        *program.variables,
    ]
    described = [one for one in symbols if one.doc != Doc()]
    named = [
        one
        for one in described
        if wanted in (name.casefold().replace("_", " ") for name in (one.name, *one.doc.clauses))
    ]
    pattern = re.compile(rf"\b{re.escape(wanted)}", re.IGNORECASE)
    found = named or [
        one for one in described if pattern.search(f"{one.doc.text} {one.doc.ruling}")
    ]
    return [Reason(one.doc, _line(one.span, one.span.line)) for one in found]


def _nearest(origin: Origin) -> Reason | None:
    """Handlers and wraps run inside another's routine, so the text decides, not the routine."""
    routine, span = origin
    if not span.source.path.lower().endswith(RULES_SUFFIX):
        is_rule = routine.doc.clauses or routine.doc.ruling
        return Reason(routine.doc, _line(routine.span, routine.span.line)) if is_rule else None
    reasons = (Reason(doc_above(line), line) for line in _headers_around(span))
    return next((one for one in reasons if one.doc != Doc()), None)


def _headers_around(span: Span) -> Iterator[Span]:
    """The span's own line, and then each less indented one above it."""
    deepest = len(span.source.line_text(span.line))
    for number in range(span.line, 0, -1):
        text = span.source.line_text(number)
        code = text.lstrip()
        if code and code[0] not in "#)]}" and (indent := len(text) - len(code)) < deepest:
            yield _line(span, number)
            if (deepest := indent) == 0:
                return


def _line(span: Span, number: int) -> Span:
    start = span.source.line_starts[number - 1]
    return Span(span.source, start, start + len(span.source.line_text(number)))
