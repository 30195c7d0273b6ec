"""Finds the packs that were asked for and those that they require, and puts them in load order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Problems, suggest
from rulekeep_dsl.packs import manifest
from rulekeep_dsl.packs.containers import container, is_zip
from rulekeep_dsl.packs.data import read_yaml
from rulekeep_dsl.packs.files import read_source, whole_file
from rulekeep_dsl.packs.folders import Folder
from rulekeep_dsl.packs.layout import SUFFIXES, Layout
from rulekeep_dsl.packs.manifest import Manifest, Requirement
from rulekeep_dsl.source import Source

_ROOT_DEPTH = 2


@dataclass(frozen=True, slots=True, eq=False)
class PackFiles:
    """A pack's decoded text: everything that a checked program depends on."""

    manifest: Manifest
    sources: tuple[Source, ...]
    named: bool = True
    """Whether it was asked for, rather than only required by another."""


@dataclass(frozen=True, slots=True)
class _Found:
    """A pack whose pack.yaml has been read, and nothing else yet."""

    folder: Path
    """Or a zip."""
    files: Folder
    manifest: Manifest


def manifest_path(folder: Path) -> Path | None:
    return Folder(folder).manifest_path()


def is_pack(path: Path) -> bool:
    return is_zip(path) or manifest_path(path) is not None


def gather(
    folders: Sequence[Path], bundled: Path, problems: Problems, roots: Sequence[Path] = ()
) -> list[PackFiles]:
    """Each pack comes after those it requires, and otherwise in order of name.

    A required pack that is neither bundled nor beside its mod is sought in and under `roots`.
    """
    found: dict[str, _Found] = {}
    for folder in folders:
        if pack := _open(folder, problems):
            first = found.setdefault(pack.manifest.name, pack)
            if first.folder.resolve() != folder.resolve():
                message = f"two packs are called `{pack.manifest.name}`"
                other = ("the other is", first.manifest.span("name"))
                problems.error(Code.DUPLICATE, message, pack.manifest.span("name"), "", other)
    named = set(found)
    waiting = [found[name] for name in sorted(found)]
    misses: list[tuple[str, Problems]] = []
    while waiting:
        pack = waiting.pop(0)
        for wanted in (each for each in pack.manifest.requirements if each.name not in found):
            if required := _search(wanted, pack.folder, bundled, roots, met := Problems()):
                found[wanted.name] = required
                waiting.append(required)
                problems.add_all(met)
            else:
                misses.append((wanted.name, met))
    for name, met in misses:
        if name not in found:  # It may have been beside another pack that requires it.
            problems.add_all(met)
    return [
        _read(pack, pack.manifest.name in named, problems) for pack in _ordered(found, problems)
    ]


def _open(folder: Path, problems: Problems) -> _Found | None:
    if (files := container(folder, problems)) is None:
        return None
    if (path := files.manifest_path()) is None:
        hint = "it needs two lines, such as `name: my-mod` and `version: 1.0.0`"
        if misnamed := [name for name in files.names() if name.lower().startswith("pack.")]:
            hint = f"rename {misnamed[0]}"
        message = f"this {'zip' if is_zip(folder) else 'folder'} has no pack.yaml"
        problems.error(Code.FILE, message, whole_file(folder), hint)
        return None
    source = files.read(path, "", problems)
    data = read_yaml(source, problems) if source else None
    return None if data is None else _Found(folder, files, Manifest(data))


def _packs_in(parent: Path) -> Iterator[_Found]:
    with suppress(OSError):
        for folder in sorted(parent.iterdir()):
            if pack := _open(folder, Problems()):
                yield pack


def _packs_under(folder: Path, depth: int) -> Iterator[_Found]:
    if pack := _open(folder, Problems()):
        yield pack
    elif depth:
        with suppress(OSError):
            for inner in sorted(folder.glob("[!.]*/")):
                yield from _packs_under(inner, depth - 1)


def _called(name: str, packs: Iterable[_Found]) -> list[_Found]:
    """A folder comes before a zip, which is most likely a copy of it."""
    found = {pack.folder.resolve(): pack for pack in packs if pack.manifest.name == name}.values()
    return [pack for pack in found if not is_zip(pack.folder)] or list(found)


def _search(
    wanted: Requirement, near: Path, bundled: Path, roots: Sequence[Path], problems: Problems
) -> _Found | None:
    if manifest_path(bundled / wanted.name):
        return _open(bundled / wanted.name, problems)
    parent = near.parent if near.name not in ("", "..") else near.resolve().parent
    siblings = list(_packs_in(parent))
    further = (pack for root in roots for pack in _packs_under(root, _ROOT_DEPTH))
    named = _called(wanted.name, siblings) or _called(wanted.name, further)
    match named:
        case [only]:
            return _open(only.folder, problems)
        case [first, second, *_]:
            message = f"both {first.folder} and {second.folder} are called `{wanted.name}`"
            problems.error(Code.DUPLICATE, message, wanted.span, "name the one you mean with -p")
        case _ if manifest_path(parent / wanted.name) and not _open(parent / wanted.name, problems):
            pass  # It is there, and what is wrong with its pack.yaml has just been reported.
        case _:
            known = [pack.manifest.name for pack in (*_packs_in(bundled), *siblings)]
            hint = suggest(wanted.name, known) or "put it beside this pack, or name its folder too"
            message = f"there is no pack called `{wanted.name}`"
            problems.error(Code.UNKNOWN_PACK, message, wanted.span, hint)
    return None


def _ordered(found: dict[str, _Found], problems: Problems) -> list[_Found]:
    needs = {
        name: {each.name: each.span for each in pack.manifest.builds_on if each.name in found}
        for name, pack in sorted(found.items())
    }
    sorter, ready, ordered = TopologicalSorter(needs), list[str](), []
    try:
        sorter.prepare()
    except CycleError as error:
        circle = error.args[1][::-1]
        message = "packs cannot require each other: " + " requires ".join(f"`{n}`" for n in circle)
        problems.error(Code.CYCLE, message, needs[circle[-2]][circle[-1]])
    while ready := sorted((*ready, *sorter.get_ready())):
        sorter.done(name := ready.pop(0))
        ordered.append(found[name])
    return ordered


def _read(pack: _Found, named: bool, problems: Problems) -> PackFiles:
    own_manifest = pack.files.manifest_path()
    # What a folder lists is known to be inside it, and finding that out again is slow.
    read = pack.files.read if is_zip(pack.folder) else read_source
    sources = []
    for path in pack.files.content(problems):
        if path == own_manifest:
            continue
        if path.name in manifest.FILE_NAMES:
            message = f"this is a second pack.yaml inside `{pack.manifest.name}`"
            problems.error(Code.FILE, message, whole_file(path), "keep packs side by side")
        elif source := read(path, pack.manifest.name, problems):
            sources.append(source)
    sheets = {layout.path: layout for layout in pack.manifest.spreadsheets}
    sources += filter(None, (_spreadsheet(pack, layout, problems) for layout in sheets.values()))
    return PackFiles(pack.manifest, tuple(sources), named)


def _spreadsheet(pack: _Found, layout: Layout, problems: Problems) -> Source | None:
    inner, name = layout.path, layout.file
    if inner.suffix.lower() not in SUFFIXES:
        message, hint = "only a CSV file can fill a collection", 'save the sheet as "CSV UTF-8"'
    elif inner.is_absolute() or ".." in inner.parts:
        message, hint = "this file is outside the pack", "put a copy beside pack.yaml"
    elif (path := pack.files.find(inner)) is None:
        sheets = (each for each in pack.files.names() if each.lower().endswith(SUFFIXES))
        message, hint = f"the pack has no file called `{inner}`", suggest(name.text, sheets)
    else:
        return pack.files.read(path, pack.manifest.name, problems)
    problems.error(Code.FILE, message, name.span, hint)
    return None
