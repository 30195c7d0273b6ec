"""What the checker knows as it goes: the program so far, and how a name is found in it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain

from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Problems, did_you_mean, suggest, write
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.syntax.words import RESERVED
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.names import Namespace, S, split
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Entry, Local, Routine, Variable
from rulekeep_dsl.typed.types import Enumeration, Field, Kind, Symbol, Type

_LOOKS_LIKE_DICE = re.compile(r"[dD]([0-9][A-Za-z0-9]*|F)")


def noun(type_: Type) -> str:
    """`HitPool` as a message says it: `hit pool`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", str(type_)).lower()


@dataclass
class Checker:
    """The program so far, and the mistakes that have been found."""

    program: Program
    problems: Problems
    doubtful: set[str] = field(default_factory=set)
    """Names that a line with a syntax error may have declared. Nobody is told they are unknown."""
    entries_missing: bool = False
    adding: dict[Routine, t.Block] = field(default_factory=dict)
    """The code of each value, with its modifiers, while every `add` still stands as written."""
    made: list[tuple[Kind, Field, t.Expression]] = field(default_factory=list)
    """Each field that a `new`, a `spawn` or an `apply` gives a value."""
    _kept: dict[str, Variable] = field(default_factory=dict)

    def keep_as_data(self, name: str, value: t.Const) -> Variable:
        """Makes a setting that no pack can name, so that editing the value changes no code."""
        if name not in self._kept:
            self._kept[name] = Variable(name, value.span, s.Doc(), Storage.SETTING, value.type)
            self.program.initial[self._kept[name]] = value
        return self._kept[name]

    def error(
        self, code: Code, message: str, span: Span, hint: str = "", *related: tuple[str, Span]
    ) -> t.Const:
        self.problems.error(code, message, span, hint, *related)
        return build.invalid(span)

    def declare(
        self,
        namespace: Namespace[S],
        symbol: S,
        name: str | None = None,
        owner: Symbol | None = None,
    ) -> bool:
        """Adds it, unless its pack has one of that name. A field or member has an `owner`."""
        name = name or symbol.name
        self.note_former_names(symbol, owner)
        for other in namespace.by_name.get(name, ()):
            if other.pack == symbol.pack:
                first = ("it is first declared", other.span)
                self.error(Code.DUPLICATE, f"`{name}` is declared twice", symbol.span, "", first)
                return False
        namespace.add(symbol, name)
        return True

    def note_former_names(self, symbol: Symbol, owner: Symbol | None = None) -> None:
        path = f"{owner}.{symbol}" if owner else symbol.name
        earlier = self.program.renames.earlier(symbol.pack, path)
        names = ((pack, old.rpartition(".")[2] if owner else old) for pack, old in earlier)
        symbol.earlier = tuple(each for each in names if each != (symbol.pack, symbol.name))

    def find_parameter(self, parameters: Iterable[Local], name: s.Name) -> Local | None:
        """The one that had this name before it was renamed."""
        for parameter in parameters:
            if name.text in self.program.former_parameters.get(parameter, ()):
                self.program.references.append((name.span, parameter))
                return parameter
        return None

    def check_usable(self, name: s.Name) -> None:
        """Refuses a name that code would read as something else."""
        if name.text in RESERVED or _LOOKS_LIKE_DICE.fullmatch(name.text):
            message = f"`{name.text}` already means something in the language"
            self.error(Code.RESERVED_NAME, message, name.span, "choose another name")

    def find(self, candidates: Iterable[S], name: s.Name) -> S | None:
        """The one that the name means where it stands. An ambiguous name is reported."""
        found = self.program.visibility.nearest(candidates, name.text, name.span.pack)
        if len(found) > 1:
            is_one_pack = len({symbol.pack for symbol in found}) < len(found)
            hint = write(*(symbol.name if is_one_pack else _qualified(symbol) for symbol in found))
            places = (("one is declared", symbol.span) for symbol in found)
            message = f"`{name.text}` could mean two things"
            self.error(Code.AMBIGUOUS_NAME, message, name.span, hint, *places)
        if found:
            self.program.references.append((name.span, found[0]))
        return found[0] if found else None

    def find_in(self, namespace: Namespace[S], name: s.Name) -> S | None:
        return self.find(namespace.called(name.text), name)

    def look_up(self, namespace: Namespace[S], name: s.Name, also: Iterable[str] = ()) -> S | None:
        """Like `find_in`, but an unknown name is reported too."""
        found = self.find_in(namespace, name)
        if found is None:
            self.unknown(namespace.noun, name, [namespace], also)
        return found

    def look_up_entry(self, ids: Namespace[Entry], name: s.Name) -> Entry | None:
        """Like `look_up`, but silent if the entry may be in a file that could not be read."""
        return self.find_in(ids, name) if self.entries_missing else self.look_up(ids, name)

    def unknown(
        self,
        what: str,
        name: s.Name,
        namespaces: Iterable[Namespace[S]],
        also: Iterable[str] = (),
        message: str = "",
    ) -> t.Const:
        """Reports a name that is in none of the namespaces. With a `message`, they are listed."""
        bare = split(name.text)[1]
        if bare in self.doubtful or self.problems.is_full:
            return build.invalid(name.span)
        namespaces = list(namespaces)
        shows = self.program.visibility.shows
        visible = (
            text
            for namespace in namespaces
            for text, symbols in namespace.by_name.items()
            if any(shows(symbol, name.span.pack) for symbol in symbols)
        )
        elsewhere = next((symbol for each in namespaces for symbol in each.called(bare)), None)
        if elsewhere is None:
            hint = suggest(bare, chain(also, visible), in_full=bool(message))
        elif shows(elsewhere, name.span.pack):
            hint = did_you_mean(_qualified(elsewhere))
        elif elsewhere.doc.is_private:
            hint = f"`{elsewhere.pack}` has one, but keeps it private"
        else:
            hint = f"`{elsewhere.pack}` has one; add that pack to `requires`"
        message = message or f"there is no {what} called `{name.text}`"
        return self.error(Code.UNKNOWN_NAME, message, name.span, hint)

    def unknown_member(
        self, enum: Enumeration, name: s.Name, field: str = "", also: Iterable[str] = ()
    ) -> t.Const:
        """An author of YAML never sees the enum's name, so the field's is used if there is one."""
        message = f"`{field}` does not take" if field else f"{enum} has no"
        return self.unknown(
            "", name, [Namespace.of("", enum.members)], also, f"{message} `{name.text}`"
        )

    def find_field(self, kind: Kind, name: s.Name) -> Field | None:
        return self.find(kind.fields_called(name.text), name)

    def entries_of(
        self, kind: Kind, around: tuple[Entry, ...] = ()
    ) -> Iterator[list[Namespace[Entry]]]:
        """Where an id of this kind is sought: inside each enclosing entry, then in collections."""
        for entry in reversed(around):
            inner = (self.program.inner_entries.get((entry, field)) for field in entry.kind.fields)
            yield [ids for ids in inner if ids and kind in next(iter(ids)).kind.lineage]
        yield list(self.program.holding(kind).values())

    def find_entry(self, kind: Kind, name: s.Name, around: tuple[Entry, ...] = ()) -> Entry | None:
        for namespaces in self.entries_of(kind, around):
            candidates = (entry for ids in namespaces for entry in ids.called(name.text))
            if found := self.find(candidates, name):
                return found
        return None

    def unknown_entry(
        self,
        kind: Kind,
        name: s.Name,
        around: tuple[Entry, ...] = (),
        also: Iterable[str] = (),
        field: str = "",
    ) -> t.Const:
        """Reports an id that no entry has. In YAML, `field` is the one that it is written in."""
        if self.entries_missing:
            return build.invalid(name.span)
        namespaces = [ids for level in self.entries_of(kind, around) for ids in level]
        if field and not namespaces and name.text not in self.doubtful:
            parts = ", ".join(f"{each}: ..." for each in kind.fields[:2])
            message = f"`{field}` does not take an id such as `{name.text}`"
            hint = f"write the fields in its place: `{{{parts}}}`"
            return self.error(Code.UNKNOWN_NAME, message, name.span, hint)
        message = field and f"in `{field}`, there is no {noun(kind)} called `{name.text}`"
        return self.unknown(noun(kind), name, namespaces, also, message)


def _qualified(symbol: Symbol) -> str:
    return f"{symbol.pack.replace('-', '_')}::{symbol.name.rpartition('.')[2]}"
