"""Finds what a new version of a pack would break for those who rely on an old one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property

from rulekeep import loading
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic, Problems
from rulekeep_dsl.packs.locate import gather
from rulekeep_dsl.packs.renames import Named, Rename, Renames, paths_around
from rulekeep_dsl.roles import Role, Storage
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import (
    Collection,
    Entry,
    Question,
    Routine,
    Tuple,
    Variable,
    keyword_of,
    parts_of,
    signature_of,
)
from rulekeep_dsl.typed.types import Field, Kind, Member, Symbol

_ALIKE = 0.5
_PARAMETER_NAME = re.compile(r"(?<=[( ])\w+: ")


def breaking_changes(new: loading.Loaded, old_pack: loading.PackName) -> list[Diagnostic]:
    problems, beside = Problems(), [pack.manifest.folder for pack in new.files]
    files = gather([loading.folder_of(old_pack)], loading.BUNDLED, problems, beside)
    problems.raise_errors()
    old = loading.load_files(files)
    [name] = old.named
    if name not in new.named:
        raise loading.Misuse(
            f"`{old_pack}` is the pack `{name}`, which is not the one being checked"
        )
    return list(_breaks(_Version(old.runnable(), name), _Version(new.program, name)))


def _breaks(old: _Version, new: _Version) -> Iterator[Diagnostic]:
    """A line that is suggested is then taken as written, so one pass finds what lies behind it."""
    renames = Renames()
    for rename in new.program.renames:
        renames.add(rename)
    while guesses := (comparison := _Comparison(old, new, renames)).guesses():
        for rename, loss in guesses:
            renames.add(rename)
            line = f"`renamed: {{{rename.old}: {rename.new}}}`"
            yield replace(loss, hint=f"if this is its new name, add to pack.yaml: {line}")
    yield from comparison.breaks()


@dataclass
class _Version:
    program: Program
    pack: str

    @cached_property
    def named(self) -> dict[tuple[str, str], Symbol]:
        """All that the pack offers by name, by sort and path."""
        return {
            (sort, path): symbol
            for sort, path, symbol in self.program.named()
            if symbol.pack == self.pack and not self.program.is_fixture(symbol.span)
        }

    @cached_property
    def _checkpoints(self) -> set[Routine]:
        return {node.routine for node in self.program.each(t.Go)}

    def is_saved(self, symbol: Symbol) -> bool:
        """Whether a save or a script can name it, private or not."""
        if isinstance(symbol, Routine):
            return symbol in self._checkpoints
        return not isinstance(symbol, Variable) or symbol.role is not Storage.SETTING

    def is_kept_under(self, symbol: Symbol) -> bool:
        """Whether a save can hold a value under its name, as it does for the key of a map."""
        if isinstance(symbol, Field):
            return symbol.changing
        return isinstance(symbol, Entry | Member | Variable) and self.is_saved(symbol)

    def shape(self, symbol: Symbol, respelt: dict[str, str]) -> str:
        """All that others rely on in its declaration, but for its name.

        `respelt` has the new name of each type, and of each parameter with its colon.
        """
        match symbol:
            case Routine(role=Role.COMMAND):  # No code calls one, and its parameter is optional.
                shape = keyword_of(symbol)
            case Routine() | Question() | Tuple() | Variable(role=Storage.JOURNAL):
                shape = signature_of(symbol, keyword_of(symbol))
            case Variable() | Field():
                shape = f"{keyword_of(symbol)}: {symbol.type}"
            case Collection() | Entry():
                shape = f"{keyword_of(symbol)}: {symbol.kind}"
            case _:
                shape = keyword_of(symbol)
        return re.sub(r"\w+\b(?!\():?", lambda word: respelt.get(word[0], word[0]), shape)

    def text_of(self, symbol: Symbol) -> str:
        """What is written of it besides its name."""
        if isinstance(symbol, Entry):
            return " ".join(value.span.text for value in self.program.content[symbol].values())
        own = (each for each in self.program.declarations if each.target is symbol)
        return next((each.extent.text.replace(symbol.name, "") for each in own), "")

    def option_ids(self, question: Question) -> set[str]:
        """Those that are written out. Any other is an entry's or a member's."""
        calls = t.each(t.HostCall, *self.program.bodies[question.menu])
        ids = (call.arguments[1] for call in calls if call.request is Request.OPTION)
        return {id_.value for id_ in ids if isinstance(id_, t.Const)}


class _Comparison:
    def __init__(self, old: _Version, new: _Version, renames: Renames) -> None:
        self._old, self._new, self._renames = old, new, renames
        self._now = {
            (sort, named.path): symbol
            for sort, path, symbol in new.program.named()
            for named in (*renames.earlier(symbol.pack, path), Named(symbol.pack, path))
            if named.pack == new.pack and not new.program.is_fixture(symbol.span)
        }
        self._types = {path: now.name for (sort, path), now in self._now.items() if sort == "type"}
        kept = {self._now.get(key) for key in old.named}
        self._added = {key: symbol for key, symbol in new.named.items() if symbol not in kept}

    def _pairs(self) -> Iterator[tuple[str, str, Symbol, Symbol | None]]:
        """The sort and path of each thing that others may rely on, with it as it was and is."""
        carried = {each.path for each in self._new.program.carriers if each.pack == self._new.pack}
        gone: set[str] = set()
        for (sort, path), old in self._old.named.items():
            new = self._now.get((sort, path)) or self._inherited(path, old)
            if not new:
                gone.add(path)
                if not gone.isdisjoint(paths_around(path)):
                    continue
            if not old.doc.is_private or (self._old.is_saved(old) and path not in carried):
                yield sort, path, old, new

    def guesses(self) -> list[tuple[Rename, Diagnostic]]:
        """Each line that `renamed` seems to lack, with what is broken without it."""
        pack = self._new.pack
        found: dict[str, tuple[Rename, Diagnostic]] = {}
        for sort, path, old, new in self._pairs():
            for noun, then, now, span in self._new_names(sort, path, old, new):
                loss = _break(_gone(noun, then), span, old)
                found.setdefault(now, (Rename(pack, then, pack, now, span), loss))
        known = {(rename.old, rename.new) for rename in self._renames}
        return [guess for guess in found.values() if (guess[0].old, guess[0].new) not in known]

    def _new_names(
        self, sort: str, path: str, old: Symbol, new: Symbol | None
    ) -> Iterator[tuple[str, str, str, Span]]:
        """For it or its parameters: what that is, its old path, its new one, and where it is."""
        if new is None:
            if heir := self._likeliest(old, self._heirs(sort, path, old)):
                yield keyword_of(old), path, heir[0], heir[1].span
            return
        before, after = dict(parts_of(old)), dict(parts_of(new))
        if (
            len(before) == len(after)
            and new.pack == self._new.pack
            and keyword_of(new) != "command"
        ):
            for then, now in zip(before, after, strict=True):
                is_new_name = then not in after and now not in before
                if is_new_name and then not in self._renames.former_parts(new.name, now):
                    yield "parameter", f"{path}.{then}", f"{new}.{now}", new.span

    def breaks(self) -> Iterator[Diagnostic]:
        manifest = self._new.program.manifest_of(self._new.pack)
        first_paths: dict[Symbol, str] = {}
        for _, path, old, new in self._pairs():
            if new is None:
                hint = "put it back; or if it has a new name, say so under `renamed`"
                yield _break(_gone(keyword_of(old), path), manifest.span("version"), old, hint)
                continue
            changes = self._changes(old, new)
            yield from (_break(f"`{path}` {change}", new.span, old) for change in changes)
            other = first_paths.setdefault(new, path)
            if other != path and self._old.is_kept_under(old):
                message = (
                    f"`{other}` and `{path}` are now one, and a save may have a value for each"
                )
                yield _break(message, new.span, old, "such a save opens with a notice")
        for (_, path), added in self._added.items():
            is_old_kind = ("type", path.partition(".")[0]) in self._new.named.keys() - self._added
            is_needed = isinstance(added, Field) and added not in self._new.program.defaults
            if is_needed and is_old_kind:
                message = f"the new field `{path}` has no default, so older mods and saves lack it"
                yield Diagnostic(
                    "error", Code.BREAKING_CHANGE, message, added.span, "add `=` and a value"
                )

    def _inherited(self, path: str, old: Symbol) -> Field | None:
        """The field, if it has only moved to a kind that its own extends."""
        owner = self._now.get(("type", path.partition(".")[0]))
        fields = owner.fields if isinstance(owner, Kind) and isinstance(old, Field) else []
        return next((field for field in fields if old.key in (field.key, *field.former_keys)), None)

    def _changes(self, old: Symbol, new: Symbol) -> Iterator[str]:
        before, after = self._old.program, self._new.program
        if new.doc.is_private and not old.doc.is_private:
            yield "has become private, so mods can no longer use it"
        respelt = self._types | {
            f"{former}:": f"{part}:"
            for part, _ in parts_of(new)
            for former in self._renames.former_parts(new.name, part)
        }
        if (was := self._old.shape(old, respelt)) != (now := self._new.shape(new, {})):
            yield f"was `{was}`, and is now `{now}`"
        elif isinstance(old, Routine | Question) and isinstance(new, Routine | Question):
            for then, parameter in zip(old.parameters, new.parameters, strict=False):
                if then in before.parameter_defaults and parameter not in after.parameter_defaults:
                    yield f"no longer has a default for `{parameter.name}`"
        if isinstance(old, Question) and isinstance(new, Question):
            for id_ in sorted(self._old.option_ids(old) - self._new.option_ids(new)):
                yield f"no longer has the option `{id_}`, which saves and scripts may give"
        elif isinstance(old, Field) and isinstance(new, Field):
            if old.changing and not new.changing:
                yield "is no longer `changing`"
            if old in before.defaults and new not in after.defaults:
                yield "no longer has a default"
        elif isinstance(old, Kind) and isinstance(new, Kind):
            for parent in old.lineage:
                names = self._types if parent.pack == old.pack else {}
                if names.get(parent.name, parent.name) not in map(str, new.lineage):
                    yield f"no longer extends `{parent}`"

    def _heirs(self, sort: str, path: str, old: Symbol) -> list[tuple[str, Symbol]]:
        """What is new, in the same place and of the same shape."""
        shape = _PARAMETER_NAME.sub("", self._old.shape(old, self._types))
        parent = path.rpartition(".")[0]
        return [
            (new_path, added)
            for (its_sort, new_path), added in self._added.items()
            if its_sort == sort and parent in self._parents_of(new_path)
            if _PARAMETER_NAME.sub("", self._new.shape(added, {})) == shape
        ]

    def _parents_of(self, path: str) -> list[str]:
        """Each path that what it lies in has had."""
        parent = path.rpartition(".")[0]
        return [parent, *self._renames.former(self._new.pack, parent)]

    def _likeliest(
        self, old: Symbol, heirs: Sequence[tuple[str, Symbol]]
    ) -> tuple[str, Symbol] | None:
        def likeness(heir: tuple[str, Symbol]) -> tuple[float, float]:
            texts = self._old.text_of(old).split(), self._new.text_of(heir[1]).split()
            return _ratio(*texts), _ratio(old.name, heir[1].name)

        best = max(heirs, key=likeness, default=None)
        return best if best and (len(heirs) == 1 or likeness(best)[0] >= _ALIKE) else None


def _ratio(first: Sequence[str], second: Sequence[str]) -> float:
    return SequenceMatcher(None, first, second).quick_ratio()


def _gone(noun: str, path: str) -> str:
    return f"the {noun} `{path}` is gone, and saves, scripts or mods may name it"


def _break(message: str, span: Span, old: Symbol, hint: str = "") -> Diagnostic:
    return Diagnostic("error", Code.BREAKING_CHANGE, message, span, hint, (("it was", old.span),))
