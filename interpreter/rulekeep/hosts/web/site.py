"""Makes the files of a site, and writes the folder that is put on the web."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from rulekeep import loading, templates
from rulekeep.authoring.packing import zipped
from rulekeep.authoring.reference import compose
from rulekeep.files import content_of, write
from rulekeep.hosts.web.archive import archive
from rulekeep.hosts.web.entries import entries_of
from rulekeep.hosts.web.exported import PageRulebook, PageSetup
from rulekeep.hosts.web.identity import identity
from rulekeep.hosts.web.translated import SiteLanguages
from rulekeep.hosts.web.words import WORDS
from rulekeep.loading import is_bundled
from rulekeep.play.setup import CAMPAIGN
from rulekeep_dsl.roles import Role
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.program import Program

PYODIDE_VERSION = "314.0.8"
_PUBLIC_RUNTIME = f"https://cdn.jsdelivr.net/npm/pyodide@{PYODIDE_VERSION}/"
_OWN_RUNTIME = f"pyodide/{PYODIDE_VERSION}/"
_RUNTIME_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_HERE = Path(__file__).parent
_LIST = "exported.txt"
"""Names the files that an export wrote, which are the only ones that the next may replace."""
_TRIAL = "try_"
"""Starts the name of a rule that plays one entry by itself."""


def site_files(
    loaded: loading.Loaded,
    runtime: Path | None,
    folder: Path | None = None,
    start: str = CAMPAIGN,
    locale: str | None = None,
) -> dict[str, bytes]:
    """By their paths in the site. With no `folder` to be written to, it is a preview.

    All that the page loads is in a folder that is named for what it holds, so no browser can mix
    two exports. Raises OSError if the runtime cannot be read.
    """
    own_runtime = runtime_files(runtime) if runtime else {}
    mods = [pack for pack in loaded.files if not is_bundled(pack.manifest)]
    references = [
        pack.manifest.name if is_bundled(pack.manifest) else f"./{pack.manifest.name}"
        for pack in loaded.files
        if pack.named or not is_bundled(pack.manifest)
    ]
    rulebook = PageRulebook(PageSetup(references, start), loaded.files, loaded.runnable())
    game = rulebook.playable()
    assert game.manifest is not None
    rulebook.program = game.program  # It has all that the other has, so only one need be sent.
    languages = SiteLanguages([pack.manifest for pack in loaded.files], game.manifest, locale)
    reference = compose(loaded)
    parts = {
        **_files_in("static"),
        "game.zip": archive(rulebook),
        **dict(languages.files(reference, entries_of(reference, loaded.program))),
    }
    choices = json.dumps([languages.settings, bool(runtime)]).encode()
    build = sha256(b"".join([*parts.values(), choices])).hexdigest()[:12]
    settings = {
        "identity": identity(game, list(loaded.files), folder),
        "mods": [pack.manifest.name for pack in mods],
        "build": build,
        "archiveBytes": len(parts["game.zip"]),
        "runtime": _OWN_RUNTIME if runtime else _PUBLIC_RUNTIME,
        "isPreview": folder is None,
        **languages.settings,
    }
    usual = languages.offer_of(languages.usual)
    index = templates.render(
        _HERE / "index.html",
        settings=json.dumps(settings),
        build=build,
        usual=usual,
        words=WORDS | usual["words"],
        is_alone=False,
        starts=None if folder else [start, *_trials(loaded.program)],
    )
    offline = {
        "build": build,
        "files": [
            "./",
            *(f"{build}/{name}" for name in parts if name not in languages.when_wanted),
        ],
        "whenWanted": [f"{build}/{name}" for name in languages.when_wanted],
        "runtime": [f"{settings['runtime']}{name}" for name in _RUNTIME_FILES],
    }
    worker = f"const SITE = {json.dumps(offline)};\n\n".encode()
    return {
        **{f"{build}/{name}": content for name, content in parts.items()},
        **{f"packs/{pack.manifest.name}.zip": zipped(pack) for pack in mods},
        **own_runtime,
        "offline.js": worker + (_HERE / "offline.js").read_bytes(),
        "index.html": index.encode(),
        "build.txt": build.encode(),
    }


def write_site(files: dict[str, bytes], folder: Path) -> None:
    """Raises OSError. A file that no export wrote is neither replaced nor removed."""
    earlier = set((content_of(folder / _LIST) or b"").decode(errors="replace").splitlines())
    if any(Path(name).name == "game.zip" for name in earlier):  # Or it is somebody's own file.
        earlier.add(_LIST)
    for name in (*files, _LIST):
        if name not in earlier and (folder / name).exists():
            raise loading.Misuse(
                f"{folder / name} is not from an export, and would be replaced; "
                "choose another folder"
            )
    _replace(folder / _LIST, "\n".join(sorted({*earlier, *files} - {_LIST})) + "\n")
    for name, content in files.items():
        _replace(folder / name, content)
    for name in earlier - {*files, _LIST}:
        path = folder / name
        if path.is_file() and folder.resolve() in path.resolve().parents:
            path.unlink()
            with suppress(OSError):  # It is not empty yet.
                path.parent.rmdir()
    _replace(folder / _LIST, "\n".join(sorted(files)) + "\n")


def runtime_files(folder: Path) -> dict[str, bytes]:
    """Pyodide, with the notices that must go with it."""
    for name in _RUNTIME_FILES:
        if not (folder / name).is_file():
            raise loading.Misuse(
                f"{folder} has no {name}, so it is not Pyodide's npm package; "
                f"run `npm install pyodide@{PYODIDE_VERSION}`, and give node_modules/pyodide"
            )
    files = {name: (folder / name).read_bytes() for name in _RUNTIME_FILES} | _files_in("licences")
    return {_OWN_RUNTIME + name: content for name, content in files.items()}


def _replace(path: Path, content: str | bytes) -> None:
    write(path, content, over=[content_of(path)])


def _files_in(folder: str) -> dict[str, bytes]:
    paths = sorted((_HERE / folder).iterdir())
    return {path.name: path.read_bytes() for path in paths if path.is_file()}


def _trials(program: Program) -> Iterator[str]:
    """Expressions that an author may want to start at."""
    for rule in program.routines:
        if rule.role is Role.RULE and rule.name.startswith(_TRIAL) and len(rule.parameters) == 1:
            for collection in program.entries:
                if types.fits(collection.kind, rule.parameters[0].type) and not rule.doc.is_private:
                    yield from (f"{rule.name}({entry.name})" for entry in collection.entries)
