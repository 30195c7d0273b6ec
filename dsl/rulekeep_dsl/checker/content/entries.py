"""Registers the entries of every collection and the patches aimed at them, then fills them in."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rulekeep_dsl import limits
from rulekeep_dsl.checker.content import patch_conflicts, patches
from rulekeep_dsl.checker.content.cells import Cells
from rulekeep_dsl.checker.content.fields import Content, check_id
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import did_you_mean, nearest
from rulekeep_dsl.packs import data as d
from rulekeep_dsl.packs.patch import Patch, read_patches
from rulekeep_dsl.packs.spreadsheets import Row
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.destinations import Destination
from rulekeep_dsl.typed.names import Namespace
from rulekeep_dsl.typed.symbols import Collection, Entry, Variable


class Entries:
    def __init__(self, checker: Checker, content: Content) -> None:
        self._checker = checker
        self._program = checker.program
        self._content = content
        self._resolver = content.inheritance
        self._collections = Namespace.of("collection", checker.program.entries)
        self._settings = Namespace.of("setting", self._program.settings)
        self.removed: dict[Entry, Patch] = {}
        """These keep their names until all is checked, so that each use of one can be found."""

    def register(self, documents: Sequence[d.Mapping], extra: Sequence[Patch]) -> None:
        """Gives every entry its name, and each patch its targets."""
        checker = self._checker
        self._content.follower.follow(extra)
        found: list[Patch] = []
        for key, data in (pair for document in documents for pair in document):
            if checker.problems.is_full:
                return
            if key.text == "patch":
                found += () if d.is_null(data) else read_patches(data, checker.problems)
            elif collection := self._collection(key):
                self._add_entries(collection, data)
            elif isinstance(data, d.Mapping):
                checker.doubtful.update(data.pairs)
        cells = Cells(checker)
        for entry, data in self._resolver.written.items():
            if isinstance(data, Row):
                self._resolver.written[entry] = cells.entry(entry.kind, data)
        for patch in filter(self._is_wanted, (*found, *extra)):
            for target in () if checker.problems.is_full else self._targets(patch):
                self._resolver.aimed.setdefault(target, []).append(self._renamed(target, patch))
        for target, aimed in self._resolver.aimed.items():
            self._judge(target, aimed)
        for collection in self._program.entries:
            collection.entries[:] = [
                entry for entry in collection.entries if entry not in self.removed
            ]

    def _collection(self, key: d.Scalar) -> Collection | None:
        if key.text == "settings":
            hint = "write `patch: [{at: settings.its_name, set: value}]`"
            self._checker.error(Code.PATCH, "a setting is changed by a patch", key.span, hint)
            return None
        return self._checker.look_up(self._collections, key, ["patch"])

    def _add_entries(self, collection: Collection, data: d.Data) -> None:
        checker = self._checker
        if not isinstance(data, d.Mapping):
            if not d.is_null(data):
                message = f"expected entries by id, found {d.describe(data)}"
                hint = "write each entry as `its_id:` with its fields beneath, and no `-`"
                checker.error(Code.TYPE, message, data.span, hint)
                checker.entries_missing = True
            return
        ids = self._program.entries[collection]
        for key, fields in data:
            check_id(checker, key)
            entry = Entry(f"{collection}.{key.text}", key.span, s.Doc(), collection.kind)
            for other in ids.called(key.text):
                self._warn_of_reuse(entry, other)
            if checker.declare(ids, entry, key.text):
                collection.entries.append(entry)
                self._resolver.written[entry] = fields

    def _warn_of_reuse(self, entry: Entry, other: Entry) -> None:
        if self._program.visibility.outranks(entry.pack, other.pack):
            message = f"`{other.pack}` has a `{entry.id}` too, and this does not change that one"
            hint = "use `patch` to change it, or choose another id"
            place = ("the other is", other.span)
            self._checker.problems.warning(Code.REUSED_ID, message, entry.span, hint, place)

    def _is_wanted(self, patch: Patch) -> bool:
        """False for one that waits for an optional pack which is not loaded."""
        if not (other := patch.if_loaded):
            return True
        listed = [each.name for each in self._program.manifest_of(patch.span.pack).builds_on]
        if other.text not in listed:
            near = nearest(other.text, listed)
            hint = did_you_mean(near) if near else f"add `optional: [{other.text}]` to pack.yaml"
            message = f"`{other.text}` is not among this pack's optional packs"
            self._checker.error(Code.UNKNOWN_PACK, message, other.span, hint)
        return other.text in listed and other.text in self._program.visibility.requires

    def _targets(self, patch: Patch) -> Sequence[Entry | Variable]:
        checker, (owner, name) = self._checker, patch.path[:2]
        found: Entry | Variable | None = None
        if owner.text == "settings":
            found = checker.look_up(self._settings, name)
        elif collection := checker.look_up(self._collections, owner, ["settings"]):
            ids = self._program.entries[collection]
            if patch.reaches_all and patch.is_whole:
                hint = f"write `{owner.text}.*.` and a field"
                checker.error(Code.PATCH, "`*` must be followed by a field", patch.span, hint)
            elif patch.reaches_all:
                return collection.entries
            else:
                found = checker.look_up_entry(ids, name)
        return [found] if found else []

    def _renamed(self, target: Entry | Variable, patch: Patch) -> Patch:
        """With the present ids of the records that its path goes through."""
        if not (renames := self._program.renames):
            return patch
        parents, steps = [target.name, *target.formerly], list(patch.path[:2])
        for step in patch.path[2:]:
            steps.append(s.Name(step.span, renames.present_step(parents, step.text)))
            spellings = dict.fromkeys((step.text, steps[-1].text))
            parents = [f"{path}.{each}" for path in parents for each in spellings]
        return replace(patch, path=tuple(steps))

    def _judge(self, target: Entry | Variable, aimed: list[Patch]) -> None:
        checker = self._checker
        if len(aimed) > limits.PATCHES:
            message = f"`{target}` can have at most {limits.PATCHES:,} patches"
            checker.error(Code.LIMIT, message, aimed[limits.PATCHES].span)
            aimed.clear()
        type_ = target.kind if isinstance(target, Entry) else target.type
        aimed[:] = patch_conflicts.in_order(checker, type_, aimed)
        self._resolver.excused |= patch_conflicts.judge(checker, type_, aimed)
        if isinstance(target, Entry):
            self._follow_removal(target, aimed)
        elif removal := next((patch for patch in aimed if patch.erases and patch.is_whole), None):
            checker.error(Code.PATCH, "a setting cannot be removed", removal.span, "use `set`")

    def _follow_removal(self, entry: Entry, aimed: list[Patch]) -> None:
        """Once an entry is removed, only setting it as a whole brings it back."""
        for patch in aimed:
            removal = self.removed.get(entry)
            if patch.operation == "set" and patch.is_whole:
                self.removed.pop(entry, None)
            elif removal and not (patch.reaches_all or patch in self._resolver.excused):
                message = f"this patch cannot apply: `{entry}` has been removed"
                place = ("it is removed", removal.span)
                self._checker.error(Code.PATCH, message, patch.span, "", place)
            elif patch.erases and patch.is_whole:
                self.removed[entry] = patch

    def fill(self) -> None:
        inheritance, follower = self._resolver, self._content.follower
        # All are resolved first, so that copying too much is refused before any of it is read.
        resolved = {
            entry: inheritance.entry(entry)
            for entry in inheritance.written
            if not inheritance.is_spent
        }
        for entry, data in resolved.items():
            if entry not in self.removed:
                self._content.fill(entry, data)
        for setting in (target for target in inheritance.aimed if isinstance(target, Variable)):
            start = self._program.initial[setting]
            data = patches.as_data(start.value, start.type, start.span)
            if (patched := inheritance.patched(setting, setting.type, data)) is not data:
                value = self._content.value(setting.type, patched, f"settings.{setting}")
                self._program.initial[setting] = t.Const(patched.span, setting.type, value)
                follower.note(Destination(None, setting), setting.type, patched, value)
        follower.note_patches()
