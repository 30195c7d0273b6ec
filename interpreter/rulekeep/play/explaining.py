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

_UNSEEN = re.compile(r" *##|(test|check|invariant|policy) ")
"""A description goes on, or is of something that is no rule of the game."""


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
    """Those with this clause number or name, and then those with these words."""
    wanted = words.casefold().replace("_", " ")
    described = list(_described(program))
    if by_clause := [one for one in described if wanted in map(str.casefold, one.doc.clauses)]:
        return by_clause
    pattern = re.compile(rf"\b{re.escape(wanted)}", re.IGNORECASE)
    named = (one for one in described if pattern.search(_name_in(one.line.text)))
    mentioning = (one for one in described if pattern.search(f"{one.doc.text} {one.doc.ruling}"))
    return list(
        dict.fromkeys([*sorted(named, key=lambda one: len(_name_in(one.line.text))), *mentioning])
    )


def _described(program: Program) -> Iterator[Reason]:
    """Read from the text, since handlers and modifiers are not symbols."""
    symbols: list[Symbol] = [*program.bodies, *program.types, *program.variables]
    spans = [*(one.span for one in symbols), *(span for span, _ in program.references)]
    for source, span in {one.source: one for one in spans}.items():
        if source.path.lower().endswith(RULES_SUFFIX):
            for above, start in enumerate(source.line_starts[1:], 1):
                is_described = source.line_text(above).lstrip().startswith("##")
                if is_described and not _UNSEEN.match(source.text, start):
                    yield Reason(doc_above(line := _line(span, above + 1)), line)


def _name_in(header: str) -> str:
    return re.split(r"[(:]", header)[0].replace("_", " ")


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
