"""Spans count code points from a file's start; a client counts lines, and units of its choosing."""

from __future__ import annotations

from itertools import accumulate

from lsprotocol import types as lsp
from pygls.workspace import PositionCodec

from rulekeep_dsl.source import Source, Span


def offset_of(source: Source, position: lsp.Position, codec: PositionCodec) -> int:
    if position.line >= len(source.line_starts):
        return len(source.text)
    ends = accumulate(map(codec.client_num_units, source.line_text(position.line + 1)))
    return source.line_starts[position.line] + sum(end <= position.character for end in ends)


def range_of(span: Span, codec: PositionCodec) -> lsp.Range:
    def position(offset: int) -> lsp.Position:
        place = Span(span.source, offset, offset)
        before = span.source.line_text(place.line)[: place.column - 1]
        return lsp.Position(place.line - 1, codec.client_num_units(before))

    return lsp.Range(position(span.start), position(span.end))
