"""Starts a pack from the files in `templates/`."""

from __future__ import annotations

import json
import re
import unicodedata
from pathlib import Path
from string import Template

from rulekeep import files, loading
from rulekeep.authoring.schemas import write_schemas
from rulekeep.loading import Misuse
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs.files import pack_files
from rulekeep_dsl.packs.manifest import Manifest
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.types import INT

TEMPLATES = Path(__file__).with_name("templates")
SCHEMA_FOLDER = ".rulekeep"


def start_game(folder: Path, name: str | None = None) -> list[Path]:
    """Gives the files that it wrote."""
    written = _copy("game", folder, _names(folder, name, loading.bundled_names()))
    return written + write_schemas(loading.load([folder]).runnable(), folder / SCHEMA_FOLDER)


def start_mod(folder: Path, packs: tuple[str, ...], name: str | None = None) -> list[Path]:
    """Gives the files that it wrote. The mod requires each of the packs."""
    loaded = loading.load(packs)
    program = loaded.runnable()
    taken = [*loading.bundled_names(), *(manifest.name for manifest in program.manifests)]
    required = (
        _requirement(manifest) for manifest in program.manifests if manifest.name in loaded.named
    )
    words = _names(folder, name, taken) | {
        "requires": "\n".join(f"  - {requirement}" for requirement in required),
        "example": _some_number(program),
    }
    written = _copy("mod", folder, words)
    whole = loading.load([*packs, folder]).runnable()
    return written + write_schemas(whole, folder / SCHEMA_FOLDER)


def is_complete_alone(folder: Path) -> bool:
    """Whether all that it requires is bundled or beside it."""
    return not loading.load([folder]).errors


def _names(folder: Path, name: str | None, taken: list[str]) -> dict[str, str]:
    given = unicodedata.normalize("NFC", name or folder.resolve().name)
    words = re.findall(r"[^\W_]+", given.lower())
    name = given if re.fullmatch(r"[\w-]+", given) else "-".join(words)
    if not name[:1].isalpha() or name.lower() == "null":
        raise Misuse(f"a pack's name starts with a letter, so `{given}` needs another: use --name")
    if name in taken:
        raise Misuse(f"there is a pack called `{name}` already: use --name, or another folder")
    title = json.dumps(" ".join(words).title(), ensure_ascii=False)
    return {"name": name, "identifier": "_".join(words), "title": title}


def _requirement(manifest: Manifest) -> str:
    """From this version up to the next major one."""
    return f"{manifest.name} >={manifest.version},<{int(manifest.version.split('.')[0]) + 1}"


def _some_number(program: Program) -> str:
    """The path of a number in the packs' content, for a patch to be shown on."""
    paths = (
        f"{entry}.{field}"
        for collection in program.entries
        for entry in collection.entries
        for field in program.content[entry]
        if field.type is INT
    )
    return next(paths, "collection.id.field")


def _copy(template: str, folder: Path, words: dict[str, str]) -> list[Path]:
    if folder.is_dir() and (found := next(pack_files(folder, Problems()), None)):
        raise Misuse(f"{folder} has {found.name} in it already: choose a new or empty folder")
    written = []
    for source in pack_files(TEMPLATES / template, Problems()):
        target = folder / source.relative_to(TEMPLATES / template)
        # The editor's own `$schema` is left as it is.
        text = Template(source.read_text(encoding="utf-8")).safe_substitute(words)
        files.write(target, text)
        written.append(target)
    return written
