"""The protocol: turns an editor's messages into questions for the workspace, and back."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from rulekeep.hosts.lsp import (
    completion,
    edits,
    hover,
    meanings,
    outline,
    renaming,
    signatures,
    uses,
)
from rulekeep.hosts.lsp.connection import Cursor, Server, path_of
from rulekeep.loading import Misuse
from rulekeep_dsl.diagnostics import InvalidInput, Problems
from rulekeep_dsl.formatter import formatted
from rulekeep_dsl.packs.files import decode
from rulekeep_dsl.source import COMMAND_LINE, RULES_SUFFIX
from rulekeep_dsl.typed import symbols, types
from rulekeep_dsl.typed.program import Program

_ICONS: dict[type, lsp.CompletionItemKind] = {
    symbols.Collection: lsp.CompletionItemKind.Module,
    symbols.Condition: lsp.CompletionItemKind.Class,
    symbols.Entry: lsp.CompletionItemKind.Constant,
    symbols.Local: lsp.CompletionItemKind.Variable,
    symbols.Policy: lsp.CompletionItemKind.Interface,
    symbols.Question: lsp.CompletionItemKind.Function,
    symbols.Routine: lsp.CompletionItemKind.Function,
    symbols.Tuple: lsp.CompletionItemKind.Struct,
    symbols.Variable: lsp.CompletionItemKind.Variable,
    types.Enumeration: lsp.CompletionItemKind.Enum,
    types.Field: lsp.CompletionItemKind.Field,
    types.Kind: lsp.CompletionItemKind.Class,
    types.Member: lsp.CompletionItemKind.EnumMember,
}
_FILE_START = lsp.Position(0, 0)
_OFFER = "renamed"

server = Server()


@server.feature(lsp.INITIALIZED)
def _initialized(params: lsp.InitializedParams) -> None:
    _roots_changed(params)
    workspace = server.client_capabilities.workspace
    watching = workspace and workspace.did_change_watched_files
    if watching and watching.dynamic_registration:
        watchers = [lsp.FileSystemWatcher("**/*.{rules,yaml,yml,csv,tsv,zip}")]
        options = lsp.DidChangeWatchedFilesRegistrationOptions(watchers)
        wanted = lsp.Registration("packs", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(lsp.RegistrationParams([wanted]))


@server.feature(lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def _roots_changed(params: Any) -> None:
    uris_ = [*server.workspace.folders] or [server.workspace.root_uri or ""]
    server.packs.roots = [path for uri in uris_ if uri and (path := path_of(uri))]
    _disk_changed(params)


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def _edited(params: lsp.DidOpenTextDocumentParams | lsp.DidChangeTextDocumentParams) -> None:
    server.edited(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: lsp.DidCloseTextDocumentParams) -> None:
    if path := path_of(params.text_document.uri):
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
        text = lsp.MarkupContent(lsp.MarkupKind.Markdown, card.as_markdown())
        return lsp.Hover(text, server.range(span))
    return None


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=["."]))
def _completion(params: lsp.CompletionParams) -> list[lsp.CompletionItem] | None:
    if (at := server.cursor(params)) is None:
        return None
    word = completion.word_at(at.source, at.offset)
    program, offers = completion.complete(server.packs, at.folder, word)
    typed = server.range(word._replace(end=at.offset))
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


@server.feature(lsp.TEXT_DOCUMENT_SIGNATURE_HELP, lsp.SignatureHelpOptions(["(", ","]))
def _signature_help(params: lsp.SignatureHelpParams) -> lsp.SignatureHelp | None:
    at = server.cursor(params)
    if not (at and (found := signatures.signature_at(at.analysis.program, at.source, at.offset))):
        return None
    heading, length = found.card.signature, server.workspace.position_codec.client_num_units
    parameters = [
        lsp.ParameterInformation((length(heading[:start]), length(heading[:end])))
        for start, end in found.parameters
    ]
    about = "\n\n".join(found.card.paragraphs) or None
    return lsp.SignatureHelp(
        [lsp.SignatureInformation(heading, about, parameters)], 0, found.active
    )


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _document_symbols(params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol] | None:
    at = server.cursor(params, _FILE_START)
    return list(map(_symbol, outline.outline(at.analysis.program, at.source))) if at else None


def _symbol(heading: outline.Heading) -> lsp.DocumentSymbol:
    places = server.range(heading.extent), server.range(heading.name)
    parts = list(map(_symbol, heading.parts))
    return lsp.DocumentSymbol(heading.title, _symbol_kind(heading.about), *places, children=parts)


def _symbol_kind(symbol: types.Symbol | None) -> lsp.SymbolKind:
    return lsp.SymbolKind[_ICONS.get(type(symbol), lsp.CompletionItemKind.Field).name]


@server.feature(lsp.WORKSPACE_SYMBOL)
def _workspace_symbols(params: lsp.WorkspaceSymbolParams) -> list[lsp.SymbolInformation]:
    """Those of the packs with a file open, or with none open, of all the editor's packs."""
    found = {}
    for folder in server.packs.open_folders() or server.packs.folders():
        for _, path, symbol in server.packs.analysis(folder).program.named():
            if symbol.pack and params.query.casefold() in path.casefold():
                place, kind = server.location(symbol.span), _symbol_kind(symbol)
                found[place.uri, path, kind] = lsp.SymbolInformation(
                    location=place, name=path, kind=kind, container_name=symbol.pack
                )
    return list(found.values())


def _use_at(params: Any) -> tuple[Cursor, uses.Use] | None:
    at = server.cursor(params)
    use = at and uses.use_at(at.analysis, uses.Place(Path(at.source.path), at.offset))
    return (at, use) if at and use else None


@server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
def _references(params: lsp.ReferenceParams) -> list[lsp.Location] | None:
    if not (found := _use_at(params)):
        return None
    at, use = found
    places = map(server.location, renaming.references(server.packs, at.folder, use.declared))
    unwanted = None if params.context.include_declaration else server.location(use.declared)
    return [place for place in places if place != unwanted]


@contextmanager
def _name_to_change(params: Any) -> Iterator[tuple[Cursor, uses.Use]]:
    """The editor shows the reason for a refusal."""
    server.packs.refresh()  # An editor does not report every change to a file that is not open.
    try:
        if not (found := _use_at(params)):
            raise Misuse("there is no name here that a pack declares")
        yield found
    except Misuse as refusal:
        raise JsonRpcException(str(refusal), lsp.LSPErrorCodes.RequestFailed) from None


@server.feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(params: lsp.PrepareRenameParams) -> lsp.Range:
    with _name_to_change(params) as (at, use):
        renaming.require_renamable(server.packs, at.folder, use.declared)
        return server.range(use.span)


@server.feature(lsp.TEXT_DOCUMENT_RENAME)
def _rename(params: lsp.RenameParams) -> lsp.WorkspaceEdit:
    with _name_to_change(params) as (at, use):
        renamed = renaming.rename(server.packs, at.folder, use.declared, params.new_name)
    workspace = server.client_capabilities.workspace
    able = workspace and workspace.workspace_edit
    if not (renamed.offered and able and able.document_changes and able.change_annotation_support):
        return lsp.WorkspaceEdit(_by_file([*renamed.edits, *renamed.offered]))
    changes: dict[str, list[Any]] = _by_file(renamed.edits)
    for uri, offered in _by_file(renamed.offered).items():
        changes[uri] += (lsp.AnnotatedTextEdit(_OFFER, e.range, e.new_text) for e in offered)
    why = "Saves, scripts and other people's mods that use the old name go on working."
    return lsp.WorkspaceEdit(
        document_changes=[
            lsp.TextDocumentEdit(lsp.OptionalVersionedTextDocumentIdentifier(uri), listed)
            for uri, listed in changes.items()
        ],
        change_annotations={_OFFER: lsp.ChangeAnnotation("Add `renamed` to pack.yaml", True, why)},
    )


def _by_file(changes: list[edits.Edit]) -> dict[str, list[lsp.TextEdit]]:
    found = defaultdict(list)
    for span, text in changes:
        found[server.location(span).uri].append(lsp.TextEdit(server.range(span), text))
    return found


@server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
def _quick_fixes(params: lsp.CodeActionParams) -> list[lsp.CodeAction] | None:
    start, end = (server.cursor(params, place) for place in (params.range.start, params.range.end))
    if not (start and end):
        return None
    return [
        lsp.CodeAction(
            f"Change to `{fix.text}`",
            lsp.CodeActionKind.QuickFix,
            [server.converted(diagnostic)],
            is_preferred=len(diagnostic.replacements) == 1,
            edit=lsp.WorkspaceEdit(_by_file([fix])),
        )
        for diagnostic in start.analysis.findings
        if diagnostic.span.source.path == start.source.path
        and diagnostic.span.start <= end.offset
        and start.offset <= diagnostic.span.end
        for fix in edits.fixes(diagnostic)
    ]


@server.feature(lsp.TEXT_DOCUMENT_FORMATTING)
def _formatting(params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit] | None:
    """A file with a syntax error is left alone. It need not be in a pack."""
    uri = params.text_document.uri
    if not uri.lower().endswith(RULES_SUFFIX):
        return None
    written = server.workspace.get_text_document(uri).source
    if not (source := decode(written.encode(errors="replace"), uri, COMMAND_LINE, Problems())):
        return None
    try:
        text = formatted(source)
    except InvalidInput:
        return None
    whole = lsp.Range(_FILE_START, lsp.Position(len(source.line_starts), 0))
    line_end = "\r\n" if "\r\n" in written else "\n"
    return [] if text == source.text else [lsp.TextEdit(whole, text.replace("\n", line_end))]
