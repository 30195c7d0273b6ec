"""Finds what a path names in the loaded packs, and which pack set each part of it."""

from __future__ import annotations

from rulekeep.authoring.provenance.code import declarations_called
from rulekeep.authoring.provenance.content import ContentTracer
from rulekeep.authoring.provenance.index import index
from rulekeep.authoring.provenance.parts import Contribution, Part
from rulekeep.loading import Misuse
from rulekeep_dsl.diagnostics import suggest
from rulekeep_dsl.typed.program import Program

__all__ = ["Contribution", "Part", "index", "trace"]


def trace(program: Program, path: str) -> list[Part]:
    """Everything that the path can mean. Packs may share a name, and so may a rule and an event."""
    content = ContentTracer(program)
    found = declarations_called(program, path)
    if content.knows(first := path.partition(".")[0]):
        found += content.at(path)
    sorts = index(program)
    if not found and path in sorts:
        return [sorts[path]]
    if not found:
        declared = (name for space in program.declaration_spaces for name in space.by_name)
        hint = suggest(first, [*content.names, *sorts, *declared])
        if not program.manifests:
            hint = "name a pack with -p"
        elif owners := content.collections_with(path):
            hint = f"did you mean `{owners[0]}.{path}`?"
        raise Misuse(f"there is nothing to show at `{path}`", hint)
    return found
