"""The protocol: turns an editor's messages into questions for the workspace, and back."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls import uris
from pygls.lsp.server import LanguageServer

from rulekeep.lsp import completion, hover, meanings
from rulekeep.lsp.positions import offset_of, range_of
from rulekeep.lsp.workspace import Analysis, Workspace, pack_of
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic
from rulekeep_dsl.packs.files import RULES_SUFFIX, whole_file
from rulekeep_dsl.source import Source, Span
from rulekeep_dsl.typed import symbols, types
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.version import VERSION

_PAUSE_IN_TYPING = 0.1
"""Seconds. A burst of edits is checked once."""
_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}
_ICONS: dict[type, lsp.CompletionItemKind] = {
    symbols.Collection: lsp.CompletionItemKind.Module,
    symbols.Condition: lsp.CompletionItemKind.Class,
    symbols.Entry: lsp.CompletionItemKind.Constant,
    symbols.Local: lsp.CompletionItemKind.Variable,
    symbols.Policy: lsp.CompletionItemKind.Interface,
    symbols.Question: lsp.CompletionItemKind.Function,
    symbols.Routine: lsp.CompletionItemKind.Function,
    symbols.Variable: lsp.CompletionItemKind.Variable,
    types.Enumeration: lsp.CompletionItemKind.Enum,
    types.Field: lsp.CompletionItemKind.Field,
    types.Kind: lsp.CompletionItemKind.Class,
    types.Member: lsp.CompletionItemKind.EnumMember,
}


@dataclass(frozen=True, slots=True)
class _Cursor:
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
        if path := _path_of(uri):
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
            if (converted := self._converted(diagnostic)) not in listed:
                listed.append(converted)
        for uri, listed in found.items():
            if self._published.get(uri) != listed:
                self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, listed))
        self._published = found

    def _diagnostics(self) -> list[Diagnostic]:
        found = []
        for path in self.packs.open_paths:
            if folder := pack_of(path):
                found += self.packs.analysis(folder).diagnostics
            elif path.suffix.lower() == RULES_SUFFIX:
                message = "this file is in no pack, so it is not checked"
                hint = "put a pack.yaml in its folder, or in one above"
                found.append(Diagnostic("warning", Code.FILE, message, whole_file(path), hint))
        return list(dict.fromkeys(found))

    def _converted(self, diagnostic: Diagnostic) -> lsp.Diagnostic:
        related = [
            lsp.DiagnosticRelatedInformation(self.location(span), f"{note} here")
            for note, span in diagnostic.related
        ]
        return lsp.Diagnostic(
            self.location(diagnostic.span).range,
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
        return lsp.Location(uri, range_of(span, self.workspace.position_codec))

    def cursor(self, params: Any) -> _Cursor | None:
        """None unless the place is in one of a pack's own files."""
        path = _path_of(params.text_document.uri)
        if path is None or (folder := pack_of(path)) is None:
            return None
        analysis = self.packs.analysis(folder)
        if (source := analysis.sources.get(path)) is None:
            return None
        offset = offset_of(source, params.position, self.workspace.position_codec)
        return _Cursor(folder, analysis, source, offset)


def _path_of(uri: str) -> Path | None:
    path = uris.to_fs_path(uri)
    return Path(path).resolve() if path else None


server = Server()


@server.feature(lsp.INITIALIZED)
def _initialized(params: lsp.InitializedParams) -> None:
    _roots_changed(params)
    workspace = server.client_capabilities.workspace
    watching = workspace and workspace.did_change_watched_files
    if watching and watching.dynamic_registration:
        watchers = [lsp.FileSystemWatcher("**/*.{rules,yaml,yml,csv}")]
        options = lsp.DidChangeWatchedFilesRegistrationOptions(watchers)
        wanted = lsp.Registration("packs", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(lsp.RegistrationParams([wanted]))


@server.feature(lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def _roots_changed(params: Any) -> None:
    uris_ = [*server.workspace.folders] or [server.workspace.root_uri or ""]
    server.packs.roots = [path for uri in uris_ if uri and (path := _path_of(uri))]
    _disk_changed(params)


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def _opened(params: lsp.DidOpenTextDocumentParams) -> None:
    server.edited(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def _changed(params: lsp.DidChangeTextDocumentParams) -> None:
    server.edited(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: lsp.DidCloseTextDocumentParams) -> None:
    if path := _path_of(params.text_document.uri):
        server.packs.close(path)
        server.check_soon()


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
@server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _disk_changed(params: Any) -> None:
    server.packs.refresh()
    server.check_soon()


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def _definition(params: lsp.DefinitionParams) -> lsp.Location | None:
    at = server.cursor(params)
    found = at and meanings.meaning_at(at.analysis.program, at.source, at.offset)
    return server.location(found[1].span) if found and found[1].span.pack else None


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def _hover(params: lsp.HoverParams) -> lsp.Hover | None:
    at = server.cursor(params)
    if at and (found := hover.hover_at(at.analysis.program, at.source, at.offset)):
        span, card = found
        return lsp.Hover(_markdown(card), server.location(span).range)
    return None


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=["."]))
def _completion(params: lsp.CompletionParams) -> list[lsp.CompletionItem] | None:
    if (at := server.cursor(params)) is None:
        return None
    word = completion.word_at(at.source, at.offset)
    program, offers = completion.complete(server.packs, at.folder, word)
    typed = server.location(word._replace(end=at.offset)).range
    return [_item(program, offer, rank, typed) for rank, offer in enumerate(offers)]


def _item(
    program: Program, offer: completion.Offer, rank: int, typed: lsp.Range
) -> lsp.CompletionItem:
    card = hover.card(program, offer.meaning) if offer.meaning else hover.built_in(offer.name)
    plain = lsp.CompletionItemKind.Function if card else lsp.CompletionItemKind.Keyword
    return lsp.CompletionItem(
        offer.name,
        kind=_ICONS.get(type(offer.meaning), plain),
        detail=card.signature if card else None,
        documentation="\n\n".join(card.paragraphs) or None if card else None,
        sort_text=f"{rank:06}",
        text_edit=lsp.TextEdit(typed, offer.name),
    )


def _markdown(card: hover.Card) -> lsp.MarkupContent:
    return lsp.MarkupContent(lsp.MarkupKind.Markdown, card.as_markdown())
