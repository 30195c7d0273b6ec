"""The sides that a pack's `rivals` names."""

from __future__ import annotations

from rulekeep_dsl.checker import conflicts
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import either, suggest
from rulekeep_dsl.packs.data import scalars
from rulekeep_dsl.packs.manifest import Manifest
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import participants
from rulekeep_dsl.typed.names import Namespace
from rulekeep_dsl.typed.symbols import Entry


def declare(checker: Checker) -> None:
    """A pack's rivals overrule those of the packs that it requires."""
    named = {
        s.Name(manifest.owned(manifest.span("rivals")), "rivals"): _sides(checker, manifest)
        for manifest in checker.program.manifests
        if manifest.get("rivals") and not checker.entries_missing
    }
    message = "each says who the rivals are"
    standing = conflicts.settled(checker, list(named), message, lambda a, b: named[a] != named[b])
    checker.program.rivals = named[standing[-1]] if standing else []


def _sides(checker: Checker, manifest: Manifest) -> list[tuple[Entry, ...]]:
    """Each entry of a collection is a side. So is an entry, or several joined by `and`."""
    collections = Namespace.of("collection", checker.program.entries)
    sides: list[tuple[Entry, ...]] = []
    for item in scalars(manifest.get("rivals")):
        span = manifest.owned(item.span)
        found: list[tuple[Entry, ...]]
        if collection := checker.find_in(collections, s.Name(span, item.text)):
            found = [(entry,) for entry in collection.entries]
        else:
            names = item.text.split(" and ")
            found = [tuple(entry for name in names for entry in _entry(checker, name, span))]
        taken = {entry for side in sides for entry in side}
        for entry in (entry for side in found for entry in side if entry in taken):
            checker.error(Code.DUPLICATE, f"`{entry.name}` is named twice", span)
        sides += found
    return sides


def _entry(checker: Checker, name: str, span: Span) -> list[Entry]:
    program = checker.program
    found = participants.called(program, name.strip())
    if len(found) > 1:
        paths = either(f"`{entry.name}`" for entry in found)
        checker.error(Code.AMBIGUOUS_NAME, f"`{name}` could mean {paths}", span)
    elif not found:
        hint = suggest(name, (symbol.name for symbol in (*program.entries, *program.content)))
        message = f"there is no entry or collection called `{name}`"
        checker.error(Code.UNKNOWN_NAME, message, span, hint)
    else:
        homes = (each for each in program.entries if found[0] in each.entries)
        program.references.extend((span, symbol) for symbol in (*homes, *found))
    return found[:1]
