"""Walks the code of a file as it was parsed, whether that is a rules file or YAML."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields

from rulekeep_dsl.source import Source
from rulekeep_dsl.syntax import tree as s


def nodes_in(source: Source) -> Iterator[s.Node]:
    """Each node, before those inside it."""
    waiting: list[object] = [list((source.parsed or {}).values())]
    while waiting:
        part = waiting.pop()
        if isinstance(part, s.Node):
            yield part
            waiting += (getattr(part, field.name) for field in fields(part)[:0:-1])
        elif isinstance(part, tuple | list):
            waiting += reversed(part)
