"""Registers the entries of every collection, then resolves `based_on` and patches into their fields."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from rulekeep_dsl import limits
from rulekeep_dsl.checker import patches
from rulekeep_dsl.checker.content import Content, check_id, name_of
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.checker.patches import Patch
from rulekeep_dsl.packs import data as d
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.names import Namespace
from rulekeep_dsl.typed.symbols import Collection, Entry, Variable


class Entries:
    def __init__(self, checker: Checker, content: Content) -> None:
        self._checker = checker
        self._program = checker.program
        self._content = content
        self._written: dict[Entry, d.Data] = {}
        self._resolved: dict[Entry, d.Data] = {}
        self._patches: dict[Entry | Variable, list[Patch]] = defaultdict(list)
        self._collections = Namespace.of("collection", checker.program.entries)

    def register(self, documents: Sequence[d.Mapping], extra: Sequence[Patch]) -> None:
        """After this every entry that will exist has its name."""
        found: list[Patch] = []
        for key, data in (pair for document in documents for pair in document):
            if isinstance(data, d.Scalar) and data.is_null:
                continue
            if key.text == "patch":
                found += patches.read(self._checker, data)
            elif collection := self._checker.look_up(self._collections, name_of(key), ["patch"]):
                self._add_entries(collection, data)
            elif isinstance(data, d.Mapping):
                self._checker.doubtful.update(data.pairs)
        for patch in (*found, *extra):
            if target := self._target(patch):
                self._patches[target].append(patch)
        for target, aimed in self._patches.items():
            patches.report_conflicts(self._checker, aimed)
            if isinstance(target, Entry) and any(one.removes_whole for one in aimed):
                self._remove(target)

    def _add_entries(self, collection: Collection, data: d.Data) -> None:
        if not isinstance(data, d.Mapping):
            hint = "write each entry as `its_id:` with its fields beneath, and no `-`"
            self._checker.error(
                "type", f"expected entries by id, found {d.describe(data)}", data.span, hint
            )
            self._checker.entries_missing = True
            return
        ids, sees = self._program.entries[collection], self._program.visibility.sees
        for key, fields in data:
            check_id(self._checker, key)
            entry = Entry(f"{collection}.{key.text}", key.span, s.Doc(), collection.kind)
            for other in ids.called(key.text):
                if other.pack != entry.pack and sees(entry.pack, other.pack):
                    message = (
                        f"`{other.pack}` has a `{key.text}` too, and this does not change that one"
                    )
                    hint = "use `patch` to change it, or choose another id"
                    self._checker.problems.warning(
                        "reused-id", message, key.span, hint, ("the other is", other.span)
                    )
            if self._checker.declare(ids, entry, key.text):
                collection.entries.append(entry)
                self._written[entry] = fields

    def _target(self, patch: Patch) -> Entry | Variable | None:
        owner, name = patch.path[:2]
        if owner.text == "settings":
            settings = (
                one
                for one in self._program.variables
                if isinstance(one, Variable) and one.role == "setting"
            )
            return self._checker.look_up(Namespace.of("setting", settings), name)
        collection = self._checker.look_up(self._collections, owner, ["settings"])
        if collection is None or self._checker.entries_missing:
            return None
        return self._checker.look_up(self._program.entries[collection], name)

    def _remove(self, entry: Entry) -> None:
        for collection, ids in self._program.entries.items():
            if entry in ids.called(entry.id):
                collection.entries.remove(entry)
                ids.called(entry.id).remove(entry)
        del self._written[entry]

    def fill(self) -> None:
        for entry in self._written:
            self._content.fill(entry, self._resolve(entry, ()))
        for setting, aimed in self._patches.items():
            if isinstance(setting, Variable):
                data = patches.apply_to_setting(self._checker, setting, aimed)
                value = self._content.value(setting.type, data, f"settings.{setting}")
                self._program.initial[setting] = t.Const(data.span, setting.type, value)

    def _resolve(self, entry: Entry, derived: tuple[Entry, ...]) -> d.Data:
        """Its base's fields, as patched; then its own; then its own patches."""
        if entry not in self._resolved:
            data = self._written[entry]
            if isinstance(data, d.Mapping) and (name := data.get("based_on")):
                base = self._base(entry, name, (*derived, entry))
                own = {key: pair for key, pair in data.pairs.items() if key != "based_on"}
                data = (
                    d.Mapping(data.span, base.pairs | own) if isinstance(base, d.Mapping) else data
                )
                if not isinstance(base, d.Mapping):
                    self._checker.doubtful.add("based_on")
            self._resolved[entry] = patches.apply(
                self._checker, entry.kind, data, self._patches.get(entry, [])
            )
        return self._resolved[entry]

    def _base(self, entry: Entry, name: d.Data, chain: tuple[Entry, ...]) -> d.Data | None:
        if not isinstance(name, d.Scalar):
            self._checker.error("type", f"expected an id, found {d.describe(name)}", name.span)
        elif (base := self._checker.find_entry(entry.kind, name_of(name))) is None:
            self._checker.unknown_entry(entry.kind, name_of(name))
        elif base in chain:
            self._checker.error(
                "cycle", f"`{entry}` cannot be based on itself, even through others", name.span
            )
        elif len(chain) > limits.NESTING:
            self._checker.error(
                "limit", f"`based_on` can go at most {limits.NESTING} deep", name.span
            )
        else:
            return self._resolve(base, chain)
        return None
