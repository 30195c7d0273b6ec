"""Decides what players are shown, from what the packs declare anyway."""

from __future__ import annotations

from pathlib import Path

from rulekeep.authoring.reference.wording import Headings
from rulekeep.loading import BUNDLED, Loaded
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs.manifest import Manifest
from rulekeep_dsl.packs.pack import Pack, read
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.syntax.docs import read_doc
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Collection, Entry

_FIXTURES = "tests"


def parts_of(node: s.Node) -> list[s.Named]:
    """The declaration itself if it can have a description, and whatever inside it can."""
    inner: tuple[s.Node, ...] = ()
    match node:
        case s.Routine(role=Role.TEST | Role.VIEW | Role.COMMAND | Role.INVARIANT):
            return []
        case s.Override():
            return parts_of(node.routine)
        case s.Kind() | s.ExtendKind():
            inner = node.fields
        case s.Condition():
            inner = node.traits
        case s.Policy() | s.ExtendPolicy():
            inner = node.answers
    return [one for one in (node, *inner) if isinstance(one, s.Named)]


def description_in(value: t.Const) -> s.Doc | None:
    """Text in YAML that is written as a rule's description is, with a clause or a ruling."""
    if not isinstance(value.value, str):
        return None
    doc = read_doc(value.value)
    if not all(any(map(str.isdigit, clause)) for clause in doc.clauses):
        return None
    return doc if doc.clauses or doc.ruling else None


class Audience:
    """A bundled pack with no clause numbers is a library, such as that of quests and scenes.

    Its rules are workings, and its collections are the story. So is whatever shares a file with
    one of their entries that has parts of its own.
    """

    def __init__(self, loaded: Loaded, *, spoilers: bool) -> None:
        self._spoilers = spoilers
        self._folders = {one.name: _folder(one) for one in loaded.program.manifests}
        packs = read(loaded.files, Problems())
        self._numbered = {pack.manifest.name for pack in packs if _has_clauses(pack)}
        self._libraries = {
            name
            for name, folder in self._folders.items()
            if folder.parent == BUNDLED and name not in (*self._numbered, *loaded.named)
        }
        shown = [pack for pack in packs if pack.manifest.name not in self._libraries]
        self.manifests = [pack.manifest for pack in shown]
        self.declarations = [
            node for pack in shown for node in pack.declarations if not self._is_fixture(node.span)
        ]
        parts = (one for node in self.declarations for one in parts_of(node))
        self.headings = Headings(one.doc for one in parts)
        owners = {entry for entry, _ in loaded.program.inner_entries}
        self._story_files = {
            entry.span.source.path
            for collection in loaded.program.entries
            if collection.pack in self._libraries
            for entry in collection.entries
            if entry in owners
        }

    def is_rule(self, node: s.Named) -> bool:
        """A pack that numbers its clauses describes its own workings without a number."""
        if node.doc.clauses or node.doc.ruling:
            return True
        is_procedure = isinstance(node, s.Routine | s.Handler | s.Modifier)
        return bool(node.doc.text) and is_procedure and node.span.pack not in self._numbered

    def entries(self, collection: Collection) -> list[Entry]:
        if collection.pack in self._libraries and not self._spoilers:
            return []
        return list(filter(self._sees, collection.entries))

    def _sees(self, entry: Entry) -> bool:
        hidden = entry.span.source.path in self._story_files and not self._spoilers
        return not hidden and not self._is_fixture(entry.span)

    def _is_fixture(self, span: Span) -> bool:
        return Path(span.source.path).is_relative_to(self._folders[span.pack] / _FIXTURES)


def _folder(manifest: Manifest) -> Path:
    return Path(manifest.data.span.source.path).parent


def _has_clauses(pack: Pack) -> bool:
    return any(one.doc.clauses for node in pack.declarations for one in parts_of(node))
