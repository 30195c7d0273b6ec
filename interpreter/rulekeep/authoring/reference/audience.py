"""Decides what players are shown, from what the packs declare anyway."""

from __future__ import annotations

from rulekeep.authoring.reference.wording import Headings
from rulekeep.loading import Loaded, is_bundled
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.syntax.docs import read_doc
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.outline import Declaration, Form
from rulekeep_dsl.typed.symbols import Collection, Entry

_PROCEDURES = (Form.ROUTINE, Form.HANDLER, Form.MODIFIER)


def description_in(value: t.Const) -> s.Doc | None:
    """Text in YAML that is written as a rule's description is, with a clause or a ruling."""
    if not isinstance(value.value, str):
        return None
    doc = read_doc(value.value)
    if not all(any(map(str.isdigit, clause)) for clause in doc.clauses):
        return None
    return doc if doc.is_clause else None


class Audience:
    """A bundled pack with no clause numbers is a library, such as that of quests and scenes.

    Its rules are workings, and its collections are the story, unless they have descriptions. So
    is whatever shares a file with one of their entries that has parts of its own.
    """

    def __init__(self, loaded: Loaded, *, spoilers: bool) -> None:
        self._spoilers = spoilers
        self._collections = loaded.program.entries
        manifests = loaded.program.manifests
        self._is_fixture = loaded.program.is_fixture
        self._numbered = loaded.program.numbered_packs
        self._libraries = {
            pack.name
            for pack in manifests
            if is_bundled(pack) and pack.name not in (*self._numbered, *loaded.named)
        }
        self.manifests = [
            manifest for manifest in manifests if manifest.name not in self._libraries
        ]
        self.declarations = [
            rule
            for rule in loaded.program.declarations
            if rule.is_for_the_book
            and rule.pack not in self._libraries
            and not self._is_fixture(rule.span)
        ]
        self.headings = Headings(part.doc for rule in self.declarations for part in rule.with_parts)
        owners = {entry for entry, _ in loaded.program.inner_entries}
        self._story_files = {
            entry.span.source.path
            for collection in loaded.program.entries
            if self._is_story(collection)
            for entry in collection.entries
            if entry in owners
        }

    def is_library(self, pack: str) -> bool:
        return pack in self._libraries

    def is_mod_of(self, pack: str, owner: str) -> bool:
        """A game that fills in a library's rules, or wraps its own, changes nothing for players."""
        return pack != owner and owner not in self._libraries

    def is_rule(self, declaration: Declaration) -> bool:
        """A pack that numbers its clauses describes its own workings without a number."""
        doc, is_procedure = declaration.doc, declaration.form in _PROCEDURES
        is_plain_rule = bool(doc.text) and is_procedure and declaration.pack not in self._numbered
        return doc.is_clause or is_plain_rule

    def entries(self, collection: Collection) -> list[Entry]:
        if self._is_story(collection) and not self._spoilers:
            return []
        return list(filter(self._sees, collection.entries))

    def all_entries(self) -> list[Entry]:
        return [entry for collection in self._collections for entry in self.entries(collection)]

    def _is_story(self, collection: Collection) -> bool:
        is_described = any(field.name == "description" for field in collection.kind.fields)
        return self.is_library(collection.pack) and not is_described

    def _sees(self, entry: Entry) -> bool:
        hidden = entry.span.source.path in self._story_files and not self._spoilers
        return not hidden and not self._is_fixture(entry.span)
