"""Lays a rules file out in the one style. Only the space between its words ever changes."""

from __future__ import annotations

from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import InvalidInput, mistake
from rulekeep_dsl.formatter.layout import indents, with_blank_lines, with_breaks
from rulekeep_dsl.formatter.lines import Line, read_lines
from rulekeep_dsl.source import Source, Span


def formatted(source: Source) -> str:
    """The file's text in the one style. Raises `InvalidInput` if it has a syntax error."""
    written = read_lines(source)
    lines = with_breaks(written)
    laid_out = zip(with_blank_lines(lines), indents(lines), strict=True)
    text = "".join(f"{blank}{' ' * indent}{line}\n" for (blank, line), indent in laid_out)
    if text != source.text and not _reads_as(written, Source(source.path, text, source.pack)):
        message = "this file would read differently once formatted, so it is left alone"
        hint = "a declaration may be too long: split it into smaller parts"
        raise mistake(Code.LIMIT, message, Span(source, 0, 0), hint)
    return text


def _reads_as(written: list[Line], result: Source) -> bool:
    """An author's file is about to be overwritten, so the result is not taken on trust."""
    try:
        return _words(read_lines(result)) == _words(written)
    except InvalidInput:
        return False


def _words(lines: list[Line]) -> list[tuple[int, str, str]]:
    return [(line.level, word.terminal, word.text) for line in lines for word in line.words]
