"""One editor's connection: its open files, its places, and the diagnostics that it is sent."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls import uris
from pygls.lsp.server import LanguageServer

from rulekeep.hosts.lsp.positions import offset_of, range_of
from rulekeep.hosts.lsp.workspace import Analysis, Workspace, pack_of
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic
from rulekeep_dsl.packs.files import whole_file
from rulekeep_dsl.source import RULES_SUFFIX, Source, Span
from rulekeep_dsl.version import VERSION

_PAUSE_IN_TYPING = 0.1
"""Seconds. A burst of edits is checked once."""
_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}


@dataclass(frozen=True, slots=True)
class Cursor:
    folder: Path
    analysis: Analysis
    source: Source
    offset: int


class Server(LanguageServer):
    def __init__(self) -> None:
        # pygls applies partial edits by lines that also end at U+2028, as no editor's do.
        super().__init__("rulekeep", VERSION, lsp.TextDocumentSyncKind.Full)
        self.packs = Workspace()
        self._uris: dict[Path, str] = {}
        self._published: dict[str, list[lsp.Diagnostic]] = {}
        self._pending: asyncio.TimerHandle | None = None

    def edited(self, uri: str) -> None:
        if path := path_of(uri):
            self._uris[path] = uri
            self.packs.edit(path, self.workspace.get_text_document(uri).source)
            self.check_soon(uri)

    def check_soon(self, uri: str = "") -> None:
        """The editor hears about `uri` even if nothing about it has changed."""
        self._published.pop(uri, None)
        if self._pending:
            self._pending.cancel()
        self._pending = asyncio.get_running_loop().call_later(_PAUSE_IN_TYPING, self._publish)

    def _publish(self) -> None:
        opened = (self._uri_of(path) for path in self.packs.open_paths)
        found: dict[str, list[lsp.Diagnostic]] = {uri: [] for uri in (*self._published, *opened)}
        for diagnostic in self._diagnostics():
            listed = found.setdefault(self.location(diagnostic.span).uri, [])
            if (converted := self.converted(diagnostic)) not in listed:
                listed.append(converted)
        for uri, listed in found.items():
            if self._published.get(uri) != listed:
                self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, listed))
        self._published = found

    def _diagnostics(self) -> list[Diagnostic]:
        found = []
        for path in self.packs.open_paths:
            if folder := pack_of(path):
                found += self.packs.analysis(folder).findings
            elif path.suffix.lower() == RULES_SUFFIX:
                message = "this file is in no pack, so it is not checked"
                hint = "put a pack.yaml in its folder, or in one above"
                found.append(Diagnostic("warning", Code.FILE, message, whole_file(path), hint))
        return list(dict.fromkeys(found))

    def converted(self, diagnostic: Diagnostic) -> lsp.Diagnostic:
        related = [
            lsp.DiagnosticRelatedInformation(self.location(span), f"{note} here")
            for note, span in diagnostic.related
        ]
        return lsp.Diagnostic(
            self.range(diagnostic.span),
            "\n".join(filter(None, (diagnostic.message, diagnostic.hint))),
            _SEVERITIES[diagnostic.severity],
            code=diagnostic.code.value,
            source="rulekeep",
            related_information=related or None,
        )

    def _uri_of(self, path: Path) -> str:
        return self._uris.get(path) or path.as_uri()

    def location(self, span: Span) -> lsp.Location:
        uri = self._uri_of(Path(span.source.path).absolute())
        return lsp.Location(uri, self.range(span))

    def range(self, span: Span) -> lsp.Range:
        return range_of(span, self.workspace.position_codec)

    def cursor(self, params: Any, position: lsp.Position | None = None) -> Cursor | None:
        """The place that a request is about. None unless it is in one of a pack's own files."""
        path = path_of(params.text_document.uri)
        if path is None or (folder := pack_of(path)) is None:
            return None
        analysis = self.packs.analysis(folder)
        if (source := analysis.sources.get(path)) is None:
            return None
        offset = offset_of(source, position or params.position, self.workspace.position_codec)
        return Cursor(folder, analysis, source, offset)


def path_of(uri: str) -> Path | None:
    path = uris.to_fs_path(uri)
    return Path(path).resolve() if path else None
