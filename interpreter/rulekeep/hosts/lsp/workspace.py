"""Checks packs as the editor holds them, unsaved text included, reparsing only what has changed."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from rulekeep.loading import BUNDLED, Loaded
from rulekeep.runtime.memory import without_collecting
from rulekeep.verify.checking import diagnose
from rulekeep_dsl.checker import check
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.diagnostics import Diagnostic, Problems
from rulekeep_dsl.packs import files
from rulekeep_dsl.packs.data import read_yaml
from rulekeep_dsl.packs.locate import PackFiles, gather, manifest_path
from rulekeep_dsl.packs.manifest import FILE_NAMES, Manifest
from rulekeep_dsl.packs.pack import read
from rulekeep_dsl.source import Source, Span
from rulekeep_dsl.typed.program import Program

_Buffers = Mapping[Path, str]


def pack_of(path: Path) -> Path | None:
    """The folder of the nearest pack that holds the file."""
    return next((folder for folder in path.parents if manifest_path(folder)), None)


class Analysis(Loaded):
    """One pack, checked together with those that it requires."""

    @cached_property
    def sources(self) -> dict[Path, Source]:
        return {Path(source.path): source for pack in self.files for source in pack.sources}

    @cached_property
    def findings(self) -> list[Diagnostic]:
        """The checker's diagnostics, and the demands that the packs make of their own content."""
        with without_collecting():
            return diagnose(self, compile_all=False)


class Workspace:
    """Every path here is resolved, so that a file has one name however the editor reached it."""

    def __init__(self) -> None:
        self.roots: Sequence[Path] = ()
        """The editor's folders, in which a required pack may be."""
        self._buffers: dict[Path, str] = {}
        self._sources: dict[Path, Source] = {}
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
            self._analyses[folder] = self._analyse(folder, self._buffers, self._sources, Checker)
        return self._analyses[folder]

    def supposing(
        self, folder: Path, texts: dict[Path, str], make_checker: type[Checker] = Checker
    ) -> Analysis:
        """The analysis if the files held these texts. Nothing of it is kept."""
        return self._analyse(folder, self._buffers | texts, dict(self._sources), make_checker)

    def folders(self) -> list[Path]:
        """The packs beneath the editor's folders."""
        paths = (path for root in self.roots for path in files.pack_files(root, Problems()))
        return [path.parent for path in paths if path.name in FILE_NAMES]

    def open_folders(self) -> list[Path]:
        return list(dict.fromkeys(filter(None, map(pack_of, self._buffers))))

    def packs_that_mention(self, name: Span) -> Iterator[Path]:
        """Those of the editor's packs that may use it, found without checking any."""
        owner = pack_of(Path(name.source.path).resolve())
        spelling = re.compile(re.escape(name.text).replace("_", "[ _-]"), re.IGNORECASE)
        for folder in dict.fromkeys([*self.open_folders(), *self.folders()]):
            packs = gather([folder], BUNDLED, Problems(), self.roots)
            by_folder = {pack.manifest.folder.resolve(): pack for pack in packs}
            if owner in by_folder and folder in by_folder:
                own = _with_buffers(by_folder[folder], self._buffers, Problems()).values()
                manifest = by_folder[folder].manifest.data.span.source
                if any(spelling.search(source.text) for source in (manifest, *own)):
                    yield folder

    def _analyse(
        self, folder: Path, buffers: _Buffers, known: dict[Path, Source], checker: type[Checker]
    ) -> Analysis:
        problems, packs = Problems(), []
        for pack in gather([folder], BUNDLED, problems, self.roots):
            texts = _with_buffers(pack, buffers, problems)
            sources = tuple(_kept(path, source, known) for path, source in texts.items())
            packs.append(replace(_with_manifest(pack, buffers), sources=sources))
        if problems.has_errors:
            return Analysis([], Program(), list(problems))
        with without_collecting():
            program = check(read(packs, problems), problems, make_checker=checker)
        return Analysis(packs, program, list(problems))


def _with_manifest(pack: PackFiles, buffers: _Buffers) -> PackFiles:
    """As the editor has it, if that is sound and would lead to the same packs and files."""
    saved, problems = pack.manifest.data.span.source, Problems()
    if (text := buffers.get(Path(saved.path).resolve())) is None:
        return pack
    source = files.decode(text.encode(errors="replace"), saved.path, saved.pack, problems)
    if not (data := source and read_yaml(source, problems)) or problems.has_errors:
        return pack
    edited = Manifest(data)
    is_usable = edited.validate(problems) and _needs(edited) == _needs(pack.manifest)
    return replace(pack, manifest=edited) if is_usable else pack


def _needs(manifest: Manifest) -> list[str]:
    packs = (pack.span.text for pack in manifest.builds_on)
    return [manifest.name, *packs, *(sheet.file.text for sheet in manifest.spreadsheets)]


def _with_buffers(pack: PackFiles, buffers: _Buffers, problems: Problems) -> dict[Path, Source]:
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
        and files.is_content(path.name)
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )


def _kept(path: Path, source: Source, known: dict[Path, Source]) -> Source:
    """The same source for as long as the file stays the same, since it keeps what was parsed."""
    if path not in known or _identity(known[path]) != _identity(source):
        known[path] = replace(source, path=str(path), parsed={}, is_being_edited=True)
    return known[path]


def _identity(source: Source) -> tuple[str, str | None, str]:
    return source.text, source.as_saved, source.pack
