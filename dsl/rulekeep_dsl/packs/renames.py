"""`renamed` in pack.yaml: the names that things had in earlier versions."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, islice

from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs.data import Mapping, Scalar
from rulekeep_dsl.packs.manifest import Manifest
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax.words import NAME

_PATH = re.compile(rf"{NAME.pattern}(\.{NAME.pattern})*")


@dataclass(frozen=True, slots=True)
class Rename:
    pack: str
    old: str
    new: str
    span: Span


@dataclass
class Renames:
    """A path is renamed along with anything that it lies inside, and through a chain of renames."""

    by_old: dict[str, list[Rename]] = field(default_factory=dict)
    by_new: dict[str, list[Rename]] = field(default_factory=dict)

    def read(self, manifest: Manifest, problems: Problems) -> None:
        written = manifest.get("renamed")
        for old, new in written if isinstance(written, Mapping) else ():
            if not isinstance(new, Scalar):
                continue
            span = old.span.to(new.span)
            are_paths = _PATH.fullmatch(old.text) and _PATH.fullmatch(new.text)
            if are_paths and old.text.count(".") == new.text.count(".") and old.text != new.text:
                rename = Rename(manifest.name, old.text, new.text, span)
                self.by_old.setdefault(rename.old, []).append(rename)
                self.by_new.setdefault(rename.new, []).append(rename)
            else:
                hint = "write both in full, as in `quests.hut: quests.hermitage` or `coin: gold`"
                problems.error(Code.RENAMED, "this is not an old name and a new one", span, hint)

    def __iter__(self) -> Iterator[Rename]:
        return (rename for renames in self.by_old.values() for rename in renames)

    def __bool__(self) -> bool:
        return bool(self.by_old)

    def former(self, pack: str, path: str) -> list[str]:
        """The paths that what the pack now calls by this one has had."""
        found = [path]
        for later in islice(found, limits.FORMER_NAMES if self else 0):
            for start in _starts(later.split(".")):
                renames = self.by_new.get(start, ())
                own = (each for each in renames if each.pack == pack or start != later)
                earlier = (rename.old + later[len(start) :] for rename in own)
                found += [old for old in earlier if old not in found]
        return found[1:]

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


def _starts(steps: Sequence[str]) -> Iterator[str]:
    return accumulate(steps, lambda path, step: f"{path}.{step}")
