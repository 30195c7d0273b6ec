"""Checks packs as the editor holds them, unsaved text included, reparsing only what has changed."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from rulekeep.loading import BUNDLED, Loaded
from rulekeep.verify.checking import diagnose
from rulekeep_dsl.checker import check
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.diagnostics import Diagnostic, Problems
from rulekeep_dsl.packs import files
from rulekeep_dsl.packs.locate import PackFiles, gather, manifest_path
from rulekeep_dsl.packs.pack import Pack, read
from rulekeep_dsl.source import Source
from rulekeep_dsl.typed.program import Program


def pack_of(path: Path) -> Path | None:
    """The folder of the nearest pack that holds the file."""
    return next((folder for folder in path.parents if manifest_path(folder)), None)


@dataclass(frozen=True)
class Analysis:
    """One pack, checked together with those that it requires."""

    loaded: Loaded

    @cached_property
    def sources(self) -> dict[Path, Source]:
        return {Path(source.path): source for pack in self.loaded.files for source in pack.sources}

    @property
    def program(self) -> Program:
        return self.loaded.program

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """The checker's, and the demands that the packs make of their own content."""
        return diagnose(self.loaded, compile_all=False)


@dataclass(frozen=True, slots=True)
class _File:
    source: Source
    parsed: Pack
    diagnostics: list[Diagnostic]


class Workspace:
    """Every path here is resolved, so that a file has one name however the editor reached it."""

    def __init__(self) -> None:
        self.roots: Sequence[Path] = ()
        """The editor's folders, in which a required pack may be."""
        self._buffers: dict[Path, str] = {}
        self._files: dict[Path, _File] = {}
        self._analyses: dict[Path, Analysis] = {}

    @property
    def open_paths(self) -> list[Path]:
        return list(self._buffers)

    def edit(self, path: Path, text: str) -> None:
        self._buffers[path] = text
        self.refresh()

    def close(self, path: Path) -> None:
        self._buffers.pop(path, None)
        self.refresh()

    def refresh(self) -> None:
        """Makes the next analysis look at the disk again."""
        self._analyses.clear()

    def analysis(self, folder: Path) -> Analysis:
        if folder not in self._analyses:
            self._analyses[folder] = _analyse(
                folder, self.roots, self._buffers, self._files, Checker
            )
        return self._analyses[folder]

    def supposing(
        self, folder: Path, path: Path, text: str, make_checker: type[Checker]
    ) -> Analysis:
        """The analysis if the file held this text. Nothing of it is kept."""
        return _analyse(
            folder, self.roots, self._buffers | {path: text}, dict(self._files), make_checker
        )


def _analyse(
    folder: Path,
    roots: Sequence[Path],
    buffers: Mapping[Path, str],
    known: dict[Path, _File],
    make_checker: type[Checker],
) -> Analysis:
    problems = Problems()
    on_disk = gather([folder], BUNDLED, problems, roots)
    texts = [_with_buffers(pack, buffers, problems) for pack in on_disk]
    if problems.has_errors:
        return Analysis(Loaded([], Program(), list(problems)))
    located, packs = [], []
    manifests = read([replace(pack, sources=()) for pack in on_disk], problems)
    for pack, bare, by_path in zip(on_disk, manifests, texts, strict=True):
        parts = [_parsed(pack, path, source, known) for path, source in by_path.items()]
        for diagnostic in (diagnostic for part in parts for diagnostic in part.diagnostics):
            problems.add(diagnostic)
        located.append(replace(pack, sources=tuple(part.source for part in parts)))
        packs.append(_joined(bare, [part.parsed for part in parts]))
    program = check(packs, problems, make_checker=make_checker)
    return Analysis(Loaded(located, program, list(problems)))


def _with_buffers(
    pack: PackFiles, buffers: Mapping[Path, str], problems: Problems
) -> dict[Path, Source]:
    """In path order, with open files as the editor has them, even those not yet on disk."""
    manifest = Path(pack.manifest.data.span.source.path)
    folder = manifest.parent.resolve()
    found: dict[Path, Source | None] = {
        Path(os.path.realpath(source.path)): source for source in pack.sources
    }
    for path, text in buffers.items():
        if path in found or _would_be_read(path, folder, manifest.name):
            content = text.encode(errors="replace")
            found[path] = files.decode(content, str(path), pack.manifest.name, problems)
    return {path: source for path, source in sorted(found.items()) if source}


def _would_be_read(path: Path, folder: Path, manifest: str) -> bool:
    return (
        path.is_relative_to(folder)
        and not path.exists()
        and path.name != manifest
        and path.suffix.lower() in (*files.DATA_SUFFIXES, files.RULES_SUFFIX)
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )


def _parsed(pack: PackFiles, path: Path, source: Source, known: dict[Path, _File]) -> _File:
    old = known.get(path)
    if old is None or _identity(old.source) != _identity(source):
        source, problems = replace(source, path=str(path), parsed={}), Problems()
        [parsed] = read([replace(pack, sources=(source,))], problems)
        own = [problem for problem in problems if problem.span.source is source]
        known[path] = _File(source, parsed, own)
    return known[path]


def _identity(source: Source) -> tuple[str, str | None, str]:
    return source.text, source.as_saved, source.pack


def _joined(pack: Pack, parts: list[Pack]) -> Pack:
    return replace(
        pack,
        declarations=tuple(node for part in parts for node in part.declarations),
        documents=tuple(document for part in parts for document in part.documents),
        complete=all(part.complete for part in parts),
    )
