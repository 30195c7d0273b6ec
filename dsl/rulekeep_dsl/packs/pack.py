"""Parses the files of located packs, and checks that their versions suit one another."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs import layout, spreadsheets
from rulekeep_dsl.packs.data import Data, Mapping, describe, read_yaml
from rulekeep_dsl.packs.locate import PackFiles
from rulekeep_dsl.packs.manifest import Manifest, Requirement
from rulekeep_dsl.source import Source
from rulekeep_dsl.syntax.parser import parse_file, parsed_once
from rulekeep_dsl.syntax.tree import Declaration


@dataclass(frozen=True, slots=True)
class Pack:
    manifest: Manifest
    declarations: tuple[Declaration, ...]
    documents: tuple[Mapping, ...]
    complete: bool
    """False if a data file could not be read, so that entries may be missing."""


def read(packs: Sequence[PackFiles], problems: Problems) -> list[Pack]:
    valid = {
        pack.manifest.name: pack.manifest for pack in packs if pack.manifest.validate(problems)
    }
    for manifest in valid.values():
        for requirement in manifest.builds_on:
            if requirement.versions and requirement.name in valid:
                _check_version(requirement, valid[requirement.name], problems)
    return [parse(pack, problems) for pack in packs]


def _check_version(requirement: Requirement, found: Manifest, problems: Problems) -> None:
    from packaging.specifiers import InvalidSpecifier, SpecifierSet

    try:
        suits = found.version in SpecifierSet(requirement.versions)
    except InvalidSpecifier:
        message = f"`{requirement.versions}` is not a range of versions"
        problems.error(Code.VERSION, message, requirement.span, "write it like `>=1.0,<2`")
        return
    if not suits:
        message = f"`{found.name}` is version {found.version}, which is not {requirement.versions}"
        where = ("its version is given", found.span("version"))
        problems.error(Code.VERSION, message, requirement.span, "", where)


def parse(pack: PackFiles, problems: Problems) -> Pack:
    declarations: list[Declaration] = []
    documents: list[Mapping] = []
    complete = True
    for source in pack.sources:
        if source.is_code:
            declarations += parse_file(source, problems)
        elif source.path.lower().endswith(layout.SUFFIXES):
            filled = spreadsheets.read(source, pack.manifest, problems)
            documents += filled or ()
            complete &= filled is not None
        elif isinstance(data := _yaml(source, problems), Mapping):
            documents.append(data)
        else:
            complete = False
            if data is not None:
                message = f"expected collections of entries, found {describe(data)}"
                problems.error(Code.TYPE, message, data.span, "a file maps collection, id, fields")
    return Pack(pack.manifest, tuple(declarations), tuple(documents), complete)


def _yaml(source: Source, problems: Problems) -> Data | None:
    data: Data | None = parsed_once(source, "yaml", partial(read_yaml, source), problems)
    return data
