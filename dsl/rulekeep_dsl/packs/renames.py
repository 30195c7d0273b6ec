"""`renamed` in pack.yaml: the names that things had in earlier versions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs.manifest import Manifest
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax.words import NAME

_PATH = re.compile(rf"{NAME.pattern}(\.{NAME.pattern})*")


class Named(NamedTuple):
    """A path, and the pack that owns what it names."""

    pack: str
    path: str


@dataclass(frozen=True, slots=True)
class Rename:
    """A change of name: from one in `pack` to one in `home`, which is it or one it requires."""

    pack: str
    old: str
    home: str
    new: str
    span: Span


@dataclass
class Renames:
    """A path is renamed along with anything that it lies inside, and through a chain of renames."""

    by_old: dict[str, list[Rename]] = field(default_factory=dict)
    by_new: dict[str, list[Rename]] = field(default_factory=dict)

    def read(self, manifest: Manifest, required: Iterable[str], problems: Problems) -> None:
        homes = {pack.replace("-", "_"): pack for pack in required} | {"": manifest.name}
        for old, new in manifest.texts("renamed"):
            span = old.span.to(new.span)
            qualifier, _, path = new.text.rpartition("::")
            home = homes.get(qualifier.replace("-", "_"))
            are_paths = _PATH.fullmatch(old.text) and _PATH.fullmatch(path)
            if not are_paths or old.text.count(".") != path.count(".") or old.text == new.text:
                hint = "write both in full, as in `quests.hut: quests.hermitage` or `coin: gold`"
                problems.error(Code.RENAMED, "this is not an old name and a new one", span, hint)
            elif home is None:
                message = f"`{manifest.name}` does not require a pack called `{qualifier}`"
                problems.error(Code.RENAMED, message, span, "add it to `requires`")
            else:
                self.add(Rename(manifest.name, old.text, home, path, span))

    def add(self, rename: Rename) -> None:
        self.by_old.setdefault(rename.old, []).append(rename)
        self.by_new.setdefault(rename.new, []).append(rename)

    def __iter__(self) -> Iterator[Rename]:
        return (rename for renames in self.by_old.values() for rename in renames)

    def __bool__(self) -> bool:
        return bool(self.by_old)

    def earlier(self, pack: str, path: str) -> list[Named]:
        """What the thing that the pack now calls by this path has been called, the latest first."""
        found = [Named(pack, path)]
        for later in islice(found, limits.FORMER_NAMES if self else 0):
            found += [named for named in self._just_before(later) if named not in found]
        return found[1:]

    def _just_before(self, later: Named) -> Iterator[Named]:
        for start in (*paths_around(later.path), later.path):
            for rename in self.by_new.get(start, ()):
                path = rename.old + later.path[len(start) :]
                if rename.home == later.pack:
                    yield Named(rename.pack, path)
                elif start != later.path:  # It is in another pack's collection or kind.
                    yield Named(later.pack, path)

    def former(self, pack: str, path: str) -> list[str]:
        """The other paths that it has had, in any pack."""
        paths = dict.fromkeys(named.path for named in self.earlier(pack, path))
        return [old for old in paths if old != path]

    def former_parts(self, owner: str, part: str) -> list[str]:
        """The other names that a parameter, or a part of a tuple, has had."""
        if not any(path.endswith(f".{part}") for path in self.by_new):
            return []
        homes = dict.fromkeys(rename.home for rename in self)
        paths = (path for home in homes for path in self.former(home, f"{owner}.{part}"))
        return [name for path in paths if (name := path.rpartition(".")[2]) != part]

    def present_step(self, parents: Sequence[str], step: str) -> str:
        """What a step is called now. `parents` are the paths that what it lies in has had."""
        for _ in range(limits.FORMER_NAMES):
            renames = (each for path in parents for each in self.by_old.get(f"{path}.{step}", ()))
            steps = (rename.new.rpartition(".")[2] for rename in renames)
            if (later := next((new for new in steps if new != step), None)) is None:
                break
            step = later
        return step

    def present_ids(self, id_: str) -> Iterator[str]:
        """What an answer's id may have become, such as `wolf` or `wolf_2`."""
        found = [id_]
        for earlier in islice(found, limits.FORMER_NAMES):
            for rename in self:
                old, new = (path.rpartition(".")[2] for path in (rename.old, rename.new))
                later = re.sub(rf"^{re.escape(old)}(?=_[0-9]+$|$)", new, earlier)
                if later not in found:
                    found.append(later)
                    yield later


def paths_around(path: str) -> list[str]:
    """Those of all that it lies inside, outermost first."""
    return [path[:end] for end, mark in enumerate(path) if mark == "."]
