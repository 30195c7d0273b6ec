"""Spans count code points from a file's start; a client counts lines, and units of its choosing."""

from __future__ import annotations

import unicodedata
from bisect import bisect_right
from itertools import accumulate

from lsprotocol import types as lsp
from pygls.workspace import PositionCodec

from rulekeep_dsl.source import Source, Span


def offset_of(source: Source, position: lsp.Position, codec: PositionCodec) -> int:
    if position.line >= len(source.line_starts):
        return len(source.text)
    line = _line_as_saved(source, position.line + 1)
    ends = accumulate(map(codec.client_num_units, line))
    before = line[: sum(end <= position.character for end in ends)]
    return source.line_starts[position.line] + len(_composed(source, before))


def range_of(span: Span, codec: PositionCodec) -> lsp.Range:
    def position(offset: int) -> lsp.Position:
        source, place = span.source, Span(span.source, offset, offset)
        line, length = _line_as_saved(source, place.line), place.column - 1
        if source.as_saved:
            ends = range(len(line) + 1)
            length = bisect_right(ends, length, key=lambda n: len(_composed(source, line[:n]))) - 1
        return lsp.Position(place.line - 1, codec.client_num_units(line[:length]))

    return lsp.Range(position(span.start), position(span.end))


def _line_as_saved(source: Source, number: int) -> str:
    """The editor counts in this, where an accent may stand apart from its letter."""
    return source.as_saved.split("\n")[number - 1] if source.as_saved else source.line_text(number)


def _composed(source: Source, text: str) -> str:
    return unicodedata.normalize("NFC", text) if source.as_saved else text
