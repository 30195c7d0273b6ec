"""Serves a site from memory on loopback, and makes it again when its packs are edited."""

from __future__ import annotations

import json
import mimetypes
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

import watchfiles

from rulekeep import loading, templates
from rulekeep.hosts.web.site import site_files
from rulekeep.hosts.web.words import WORDS
from rulekeep.runtime.errors import RuleError
from rulekeep.verify.checking import sound
from rulekeep_dsl.diagnostics import InvalidInput, Problems
from rulekeep_dsl.packs.catalogues import catalogue_files, catalogue_source
from rulekeep_dsl.packs.locate import PackFiles

LOOPBACK = "127.0.0.1"
_HERE = Path(__file__).parent
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
"""Those that a browser insists on, and that a machine's own table may have wrong."""
_WATCH_MILLISECONDS = 500


class Preview:
    """The last site that could be made of some packs, and any mistake that they have now."""

    def __init__(
        self, packs: Sequence[str], runtime: Path | None, start: str, locale: str | None = None
    ) -> None:
        self._packs = [loading.folder_of(pack) for pack in packs]
        self._runtime, self._start, self._locale = runtime, start, locale
        self._folders = set(map(_folder_at, self._packs))
        self._read = self.mistake = ""
        waiting = templates.render(_HERE / "preview.html", words=WORDS, build="", is_alone=True)
        self._files = {"index.html": waiting.encode(), "build.txt": b""}

    def file(self, name: str) -> bytes | None:
        if name == "preview.json":
            build = self._files["build.txt"].decode()
            return json.dumps({"build": build, "mistake": self.mistake}).encode()
        return self._files.get(name)

    def refresh(self) -> bool:
        """Reads the packs again, and says whether anything has changed."""
        before = self._read, self.mistake
        try:
            files = loading.find(self._packs)
            self._folders |= {_folder_at(pack.manifest.folder) for pack in files}
            if (read := loading.cache_name(files, ()) + _catalogues_of(files)) != self._read:
                self._read = read
                loaded = sound(loading.load_files(files))
                self._files = site_files(
                    loaded, self._runtime, start=self._start, locale=self._locale
                )
                self.mistake = ""
        except (InvalidInput, RuleError, loading.Misuse, OSError) as mistake:
            self._read, self.mistake = "", str(mistake)
        return (self._read, self.mistake) != before

    def changes(self) -> Iterator[None]:
        """Refreshes after each edit, and yields if that made a difference."""
        while True:
            watched = self._watched()
            batches = watchfiles.watch(
                *watched, rust_timeout=_WATCH_MILLISECONDS, yield_on_timeout=True
            )
            for number, edits in enumerate(batches):
                # The first look finds what was edited before the watcher began.
                if (edits or number == 0) and self.refresh():
                    yield
                if self._watched() != watched:
                    break

    def _watched(self) -> set[Path]:
        return set(map(_folder_at, self._folders))


def _catalogues_of(packs: Sequence[PackFiles]) -> str:
    """Changes whenever one of their catalogues does."""
    paths = (path for pack in packs for path in catalogue_files(pack.manifest.folder))
    sources = filter(None, (catalogue_source(path, Problems()) for path in paths))
    return repr([(source.path, hash(source.text)) for source in sources])


def _folder_at(path: Path) -> Path:
    """The nearest one that exists, since a pack may be in a zip, or be away for a moment."""
    whole = path.resolve()
    return next(filter(Path.is_dir, (whole, *whole.parents)))


def server_for(preview: Preview, port: int) -> ThreadingHTTPServer:
    """Raises OSError if the port is taken."""
    return ThreadingHTTPServer((LOOPBACK, port), partial(_Handler, preview))


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, preview: Preview, *arguments: object) -> None:
        self._preview = preview
        with suppress(ConnectionError):  # A page that is reloaded drops what it had asked for.
            super().__init__(*arguments)  # type: ignore[arg-type]

    def do_GET(self) -> None:
        # Another site can point its own name at this machine, and so would read the packs.
        if self.headers.get("Host", "").lower().partition(":")[0] not in ("localhost", LOOPBACK):
            self.send_error(HTTPStatus.FORBIDDEN, "A preview answers only to localhost")
            return
        name = unquote(self.path.partition("?")[0]).removeprefix("/") or "index.html"
        if (content := self._preview.file(name)) is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        type_ = _TYPES.get(PurePosixPath(name).suffix) or mimetypes.guess_type(name)[0]
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", type_ or "application/octet-stream")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *arguments: object) -> None:
        """The author's terminal is kept for what the packs have to say."""
