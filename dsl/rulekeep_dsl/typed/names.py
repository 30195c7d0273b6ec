"""Which pack owns each name, and what each pack can see."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from rulekeep_dsl.source import COMMAND_LINE
from rulekeep_dsl.typed.types import Symbol

S = TypeVar("S", bound=Symbol)


def split(name: str) -> tuple[str, str]:
    """`pack::name` in two. Code cannot hold a hyphen, so `-` and `_` in a pack's name are alike."""
    pack, _, bare = name.rpartition("::")
    return pack.replace("-", "_"), bare


@dataclass
class Visibility:
    """For each pack, those that it requires, directly or not."""

    requires: dict[str, frozenset[str]] = field(default_factory=dict)

    def add(self, pack: str, direct: Iterable[str]) -> None:
        known = [name for name in direct if name in self.requires]
        self.requires[pack] = frozenset(known).union(*(self.requires[name] for name in known))

    def sees(self, viewer: str, owner: str) -> bool:
        return viewer in (owner, COMMAND_LINE) or not owner or owner in self.requires[viewer]

    def shows(self, symbol: Symbol, viewer: str) -> bool:
        if symbol.doc.is_private:
            return viewer in (symbol.pack, COMMAND_LINE)
        return self.sees(viewer, symbol.pack)

    def outranks(self, pack: str, other: str) -> bool:
        return pack != other and self.sees(pack, other) and other != COMMAND_LINE

    def nearest(self, candidates: Iterable[S], name: str, viewer: str) -> list[S]:
        """Those that `name` can mean to the viewer. More than one means that it is ambiguous.

        A pack's own name hides that of any pack it requires.
        """
        seen = [symbol for symbol in candidates if self.shows(symbol, viewer)]
        if "::" in name and (qualifier := split(name)[0]):
            return [symbol for symbol in seen if symbol.pack.replace("-", "_") == qualifier]
        if viewer == COMMAND_LINE:
            seen = [symbol for symbol in seen if not symbol.doc.is_private] or seen
        if len(seen) < 2:
            return seen
        return [
            symbol
            for symbol in seen
            if not any(self._hides(other.pack, symbol.pack) for other in seen)
        ]

    def _hides(self, pack: str, other: str) -> bool:
        return bool(pack) and pack != other and self.sees(pack, other)


@dataclass
class Namespace(Generic[S]):
    """Symbols of one sort. `noun` is what messages call one."""

    noun: str
    by_name: dict[str, list[S]] = field(default_factory=dict)
    by_former_name: dict[str, list[S]] = field(default_factory=dict)

    def add(self, symbol: S, name: str | None = None) -> None:
        name = name or symbol.name
        self.by_name.setdefault(name, []).append(symbol)
        for former in {path.rpartition(".")[2] for path in symbol.formerly} - {name}:
            self.by_former_name.setdefault(former, []).append(symbol)

    def called(self, name: str) -> list[S]:
        bare = name.rpartition("::")[2]
        present = self.by_name.get(bare, [])
        if not (former := self.by_former_name.get(bare)):
            return list(present)
        return present + [old for old in former if all(old.pack != new.pack for new in present)]

    def __iter__(self) -> Iterator[S]:
        return (symbol for symbols in self.by_name.values() for symbol in symbols)

    def where(self, noun: str, is_wanted: Callable[[S], bool]) -> Namespace[S]:
        """Some of its symbols, which messages call by another noun."""
        return self.of(noun, filter(is_wanted, self))

    @classmethod
    def of(cls, noun: str, symbols: Iterable[S]) -> Namespace[S]:
        namespace = cls(noun)
        for symbol in symbols:
            namespace.add(symbol)
        return namespace
