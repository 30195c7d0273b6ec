"""From the names of packs to a checked program, by way of the user's cache."""

from __future__ import annotations

import hashlib
import os
import pickle
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import rulekeep_dsl
from rulekeep.runtime.memory import without_collecting
from rulekeep_dsl.cache import cache_folder
from rulekeep_dsl.checker import check, check_expressions
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic, InvalidInput, Problems, suggest
from rulekeep_dsl.packs.locate import PackFiles, gather, manifest_path
from rulekeep_dsl.packs.pack import read
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import COMMAND_LINE, Fragment, Source
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Policy, Routine

_PACKAGE = Path(__file__).parent
BUNDLED = (
    _PACKAGE / "rulesets" if (_PACKAGE / "rulesets").is_dir() else _PACKAGE.parents[1] / "rulesets"
)
_MOST_CACHED = 64

PackName = str | os.PathLike[str]


class Misuse(Exception):
    """A pack or policy was asked for that does not exist."""


@dataclass(frozen=True)
class Loaded:
    """Packs, checked together. `program` can run only if no diagnostic is an error."""

    files: Sequence[PackFiles]
    program: Program
    diagnostics: Sequence[Diagnostic]

    @property
    def named(self) -> list[str]:
        """The packs that were asked for, without those that they only require."""
        return [pack.manifest.name for pack in self.files if pack.named]

    @property
    def errors(self) -> list[Diagnostic]:
        return [problem for problem in self.diagnostics if problem.is_error]

    def runnable(self) -> Program:
        if self.errors:
            raise InvalidInput(self.errors)
        return self.program


def bundled_names() -> list[str]:
    return sorted(folder.name for folder in BUNDLED.iterdir() if manifest_path(folder))


def folder_of(pack: PackName) -> Path:
    """A pack here comes before a bundled one of its name. A pack.yaml stands for its folder."""
    path = Path(pack)
    if os.fspath(pack) in bundled_names() and not manifest_path(path):
        return BUNDLED / path
    with suppress(OSError):  # A name can be too long to be a path.
        if path.is_dir():
            return path
    if path == manifest_path(path.parent):
        return path.parent
    raise Misuse(
        f"`{pack}` is neither a folder nor a bundled pack; {suggest(str(pack), bundled_names())}"
    )


def find(packs: Sequence[PackName]) -> list[PackFiles]:
    """The text of the packs and of all that they require."""
    problems = Problems()
    files = gather([folder_of(pack) for pack in packs], BUNDLED, problems)
    problems.raise_errors()
    return files


def load(packs: Sequence[PackName], assignments: Sequence[str] = ()) -> Loaded:
    try:
        return load_files(find(packs), assignments)
    except InvalidInput as refusal:
        return Loaded([], Program(), refusal.diagnostics)


def load_files(files: Sequence[PackFiles], assignments: Sequence[str] = ()) -> Loaded:
    """It touches no pack's folder, so it works where only the packs' text has been sent."""
    folder = cache_folder()
    path = folder / f"{_fingerprint(files, assignments)}.program" if folder and files else None
    with without_collecting():
        if path:
            with suppress(
                Exception
            ):  # Whatever is wrong with a cached file, checking afresh cures it.
                return Loaded(files, *pickle.loads(path.read_bytes()))
        problems = Problems()
        loaded = Loaded(files, check(read(files, problems), problems, assignments), list(problems))
        if path and not loaded.errors:
            with suppress(OSError, RecursionError):
                _store(path, pickle.dumps((loaded.program, loaded.diagnostics)))
    return loaded


def _fingerprint(files: Sequence[PackFiles], assignments: Sequence[str]) -> str:
    checker = sorted(Path(rulekeep_dsl.__file__).parent.rglob("*.[pl][ya]*"))
    stamps = [(path.name, path.stat().st_mtime_ns) for path in checker if path.suffix != ".pyc"]
    sources = (
        source for pack in files for source in (pack.manifest.data.span.source, *pack.sources)
    )
    texts = [(source.pack, source.path, source.text) for source in sources]
    return hashlib.sha256(ascii((sys.version, stamps, texts, assignments)).encode()).hexdigest()


def _store(path: Path, content: bytes) -> None:
    partial = path.with_suffix(f".{os.getpid()}")
    partial.write_bytes(content)
    partial.replace(path)
    for old in sorted(path.parent.glob("*.program"), key=os.path.getmtime)[:-_MOST_CACHED]:
        old.unlink()


def expressions(
    program: Program, text: str, watched: Sequence[str] = ()
) -> tuple[Program, list[Routine]]:
    """Routines for an expression from outside the packs, and then for those watched after it."""
    written = [
        (Fragment.whole(Source("EXPR", text)), Role.RULE),
        *((Fragment.whole(Source("--watch", code)), Role.WATCH) for code in watched),
    ]
    problems = Problems()
    checked = check_expressions(program, written, problems)
    unknown = next((found for found in problems if found.code is Code.UNKNOWN_NAME), None)
    if unknown and not program.manifests:
        raise InvalidInput([replace(unknown, hint="no pack is loaded; name one with -p")])
    problems.raise_errors()
    return checked


def policy_called(program: Program, name: str | None) -> Policy | None:
    """With no name, the packs' default if they have one."""
    if name is None:
        return program.default_policy
    match program.visibility.nearest(program.policies.called(name), name, COMMAND_LINE):
        case [only]:
            return only
        case []:
            hint = suggest(name, program.policies.by_name)
            raise Misuse(f"there is no policy called `{name}`; {hint}".removesuffix("; "))
        case several:
            raise Misuse(
                f"`{name}` could mean {' or '.join(f'`{policy.key}`' for policy in several)}"
            )
