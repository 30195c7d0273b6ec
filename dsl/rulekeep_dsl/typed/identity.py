"""Tells programs apart by their code alone, so that compiled code outlasts an edit to data."""

from __future__ import annotations

from collections.abc import Iterable

from rulekeep_dsl import cache
from rulekeep_dsl.source import Source
from rulekeep_dsl.syntax.tree import Node
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Local, Policy, Routine
from rulekeep_dsl.typed.types import Symbol


def code_identity(program: Program, sources: Iterable[Source]) -> str:
    """The same for two programs only if they differ in nothing but the values of their data.

    The checker makes a body from its text and from the names that there are, and never from a value
    in `content` or `initial`. Code that is written among the data is taken as it was checked, since
    its place in the file moves with each edit.
    """
    manifests = [manifest.data.span.source for manifest in program.manifests]
    code = (source for source in sources if source.is_code)
    texts = [(each.pack, each.text) for each in (*manifests, *code)]
    bodies = [
        routine if routine.span.source.is_code else (routine, routine.parameters, body)
        for routine, body in program.bodies.items()
    ]
    entries = [(entry, entry.kind) for entry in program.content]
    listed = [collection.entries for collection in program.entries]
    return cache.digest((texts, shape([bodies, entries, listed, program.implementations])))


def shape(value: object) -> object:
    """A value or a tree as plain lists and names, which another process would write alike."""
    numbers: dict[Local | Routine, int] = {}

    def plain(part: object) -> object:
        match part:
            case Node():
                names = (name for name in part.__match_args__ if name != "span")
                return type(part).__name__, [plain(getattr(part, name)) for name in names]
            case list() | tuple():
                return [plain(item) for item in part]
            case Routine():  # Those that tools add share names.
                return numbers.setdefault(part, len(numbers)), part.key
            case Policy():
                return part.key, plain([part.parent, part.answers, getattr(part, "seated", None)])
            case Symbol():
                return part.key
            case Local():
                return numbers.setdefault(part, len(numbers)), repr(part.type)
            case dict():
                return "map", plain(list(part.items()))
        return repr(part)

    return plain(value)
