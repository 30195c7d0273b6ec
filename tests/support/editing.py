"""An editor: a real client of the language server, over standard input and output."""

import asyncio
import sys
from pathlib import Path
from textwrap import dedent

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient
from pygls.uris import to_fs_path

CURSOR = "‸"
PATIENCE = 60


class Editor:
    """Counts columns as its encoding does, by means that share nothing with the server's."""

    def __init__(self, encoding="utf-16", roots=(), edits=None):
        self._codec, self._unit = {"utf-16": ("utf-16-le", 2), "utf-8": ("utf-8", 1)}[encoding]
        self._loop = asyncio.new_event_loop()
        self._opened = set()
        self._heard = {}
        self.client = LanguageClient("test", "1")

        @self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def hear(params):
            self._heard[params.uri] = list(params.diagnostics)

        self.registered = []

        @self.client.feature(lsp.CLIENT_REGISTER_CAPABILITY)
        def register(params):
            self.registered += (wanted.method for wanted in params.registrations)

        self._wait(self.client.start_io(sys.executable, "-m", "rulekeep", "lsp", "--stdio"))
        general = lsp.GeneralClientCapabilities(position_encodings=[encoding])
        watching = lsp.DidChangeWatchedFilesClientCapabilities(dynamic_registration=True)
        workspace = lsp.WorkspaceClientCapabilities(
            did_change_watched_files=watching, workspace_edit=edits
        )
        folders = [lsp.WorkspaceFolder(root.as_uri(), root.name) for root in roots]
        capabilities = lsp.ClientCapabilities(workspace, general=general)
        start = lsp.InitializeParams(capabilities, workspace_folders=folders)
        self._wait(self.client.initialize_async(start))
        self._notify(self.client.initialized, lsp.InitializedParams())

    def _wait(self, work):
        return self._loop.run_until_complete(asyncio.wait_for(work, PATIENCE))

    def _notify(self, send, params):
        async def sending():
            send(params)

        self._wait(sending())

    def position(self, text, offset):
        lines = text[:offset].split("\n")
        return lsp.Position(len(lines) - 1, len(lines[-1].encode(self._codec)) // self._unit)

    def range(self, text, word):
        at = text.index(word)
        return lsp.Range(self.position(text, at), self.position(text, at + len(word)))

    def type(self, path, text):
        uri = path.as_uri()
        self._heard.clear()
        if uri in self._opened:
            document = lsp.VersionedTextDocumentIdentifier(2, uri)
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            params = lsp.DidChangeTextDocumentParams(document, [change])
            self._notify(self.client.text_document_did_change, params)
        else:
            self._opened.add(uri)
            params = lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(uri, "rulekeep", 1, text))
            self._notify(self.client.text_document_did_open, params)

    def close_all(self):
        self._heard.clear()
        while self._opened:
            params = lsp.DidCloseTextDocumentParams(lsp.TextDocumentIdentifier(self._opened.pop()))
            self._notify(self.client.text_document_did_close, params)

    def save(self, path, text):
        path.write_text(text, encoding="utf-8")
        self._heard.clear()
        params = lsp.DidSaveTextDocumentParams(lsp.TextDocumentIdentifier(path.as_uri()))
        self._notify(self.client.text_document_did_save, params)

    def diagnostics(self, path):
        async def hearing():
            while path.as_uri() not in self._heard:
                await asyncio.sleep(0.01)
            return self._heard[path.as_uri()]

        return self._wait(hearing())

    def ask(self, what, path, marked, **more):
        """Types the text, and asks about the place of its cursor."""
        marked = dedent(marked)
        self.type(path, marked.replace(CURSOR, ""))
        return self.request(
            what, path, position=self.position(marked, marked.index(CURSOR)), **more
        )

    def request(self, what, path, **more):
        method = getattr(lsp, f"TEXT_DOCUMENT_{what.upper()}")
        document = lsp.TextDocumentIdentifier(path.as_uri())
        return self.send(method, lsp.METHOD_TO_TYPES[method][2](text_document=document, **more))

    def send(self, method, params):
        async def sending():
            return await self.client.protocol.send_request_async(method, params)

        return self._wait(sending())

    def edited(self, text, edits):
        lines = text.splitlines(keepends=True)

        def offset(place):
            line = "".join(lines[place.line : place.line + 1]).encode(self._codec)
            before = line[: place.character * self._unit].decode(self._codec)
            return len("".join(lines[: place.line]) + before)

        for edit in sorted(edits, key=lambda edit: offset(edit.range.start), reverse=True):
            text = text[: offset(edit.range.start)] + edit.new_text + text[offset(edit.range.end) :]
        return text

    def apply(self, workspace_edit):
        """To the files as they are on disk."""
        for uri, edits in workspace_edit.changes.items():
            path = Path(to_fs_path(uri))
            self.save(path, self.edited(path.read_text("utf-8"), edits))

    def close(self):
        self._wait(self.client.shutdown_async(None))
        self._notify(self.client.exit, None)
        self._wait(self.client.stop())
        self._loop.close()
