"""Writes the folder that is put on the web."""

from __future__ import annotations

import json
from hashlib import sha256
from pathlib import Path

from rulekeep import loading, templates
from rulekeep.authoring.packing import zipped
from rulekeep.authoring.reference import compose, page
from rulekeep.files import content_of, write
from rulekeep.hosts.web.archive import archive
from rulekeep.hosts.web.exported import PageRulebook, PageSetup
from rulekeep_dsl.packs.locate import PackFiles

PYODIDE_VERSION = "314.0.8"
_PUBLIC_RUNTIME = f"https://cdn.jsdelivr.net/npm/pyodide@{PYODIDE_VERSION}/"
_RUNTIME_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_STATIC = Path(__file__).with_name("static")
_LIST = "exported.txt"
"""Names the files that an export wrote, which are the only ones that the next may replace."""


def site_files(loaded: loading.Loaded, runtime: Path | None) -> dict[str, bytes]:
    """By their paths in the site. Raises OSError if the runtime cannot be read."""
    own_runtime = _runtime_files(runtime) if runtime else {}
    mods = [pack for pack in loaded.files if not _is_bundled(pack)]
    references = [
        pack.manifest.name if _is_bundled(pack) else f"./{pack.manifest.name}"
        for pack in loaded.files
        if pack.named or not _is_bundled(pack)
    ]
    rulebook = PageRulebook(PageSetup(references), loaded.files, loaded.runnable())
    game = rulebook.playable()
    assert game.manifest is not None
    rulebook.program = game.program  # It has all that the other has, so only one need be sent.
    content = archive(rulebook)
    reference = compose(loaded)
    settings = {
        "name": game.manifest.name,
        "packs": [pack.manifest.name for pack in loaded.files],
        "mods": [pack.manifest.name for pack in mods],
        "credits": reference.packs,
        # The digest keeps a browser from using its copy of an earlier export.
        "archive": f"game.zip?{sha256(content).hexdigest()[:12]}",
        "archiveBytes": len(content),
        "runtime": "pyodide/" if runtime else _PUBLIC_RUNTIME,
    }
    index = templates.render(
        Path(__file__).with_name("index.html"),
        title=game.manifest.text("title") or game.manifest.name,
        description=game.manifest.text("description").strip(),
        settings=json.dumps(settings),
    )
    return {
        **{path.name: path.read_bytes() for path in _STATIC.iterdir() if path.is_file()},
        **{f"packs/{pack.manifest.name}.zip": zipped(pack) for pack in mods},
        **own_runtime,
        "game.zip": content,
        "rules.html": page.render(reference, stylesheet="rules.css").encode(),
        "index.html": index.encode(),
    }


def write_site(files: dict[str, bytes], folder: Path) -> None:
    """Raises OSError. A file that no export wrote is neither replaced nor removed."""
    earlier = set((content_of(folder / _LIST) or b"").decode(errors="replace").splitlines())
    if "game.zip" in earlier:  # Or else it is somebody's own file of that name.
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
    for path in (*folder.glob("packs/*.zip"), *folder.glob("pyodide/*")):
        if path.relative_to(folder).as_posix() in earlier - files.keys():
            path.unlink()
    _replace(folder / _LIST, "\n".join(sorted(files)) + "\n")


def _replace(path: Path, content: str | bytes) -> None:
    write(path, content, over=[content_of(path)])


def _runtime_files(folder: Path) -> dict[str, bytes]:
    for name in _RUNTIME_FILES:
        if not (folder / name).is_file():
            raise loading.Misuse(
                f"{folder} has no {name}, so it is not Pyodide's npm package; "
                f"run `npm install pyodide@{PYODIDE_VERSION}`, and give node_modules/pyodide"
            )
    return {f"pyodide/{name}": (folder / name).read_bytes() for name in _RUNTIME_FILES}


def _is_bundled(pack: PackFiles) -> bool:
    return pack.manifest.folder.resolve().parent == loading.BUNDLED.resolve()
