"""Writes the `renamed` lines of pack.yaml, which keep saves, scripts and others' mods working."""

from __future__ import annotations

from rulekeep.hosts.lsp.edits import Edit
from rulekeep_dsl.packs.data import Data, Mapping
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Entry, parts_of


def renamed_lines(program: Program, declared: Span, name: str) -> list[Edit]:
    """None for what has no name outside its own code, such as a variable or a test's helper."""
    manifest = program.manifest_of(declared.pack)
    earlier = {
        rename.old: rename.span for rename in program.renames if rename.pack == manifest.name
    }
    edits, lines = [], []
    for old in () if program.is_fixture(declared) else _paths(program, declared):
        new = ".".join([*old.split(".")[:-1], name])
        if new in earlier and new in program.renames.former(manifest.name, old):
            edits.append(Edit(earlier[new], f"{old}: {new}"))  # It is taking an old name back.
        else:
            lines.append(f"{old}: {new}")
    if lines and isinstance(manifest.data, Mapping):
        edits.append(_added(manifest.data, lines))
    return edits


def _paths(program: Program, declared: Span) -> list[str]:
    """A record inside an entry has another path in each entry that is based on that one."""

    def holds_it(span: Span) -> bool:
        return span.source.path == declared.source.path and span.start <= declared.start < span.end

    own = [
        path
        for _, path, symbol in program.named()
        if holds_it(symbol.span)
        and path.rpartition(".")[2] == declared.text
        and not (isinstance(symbol, Entry) and symbol.inherited_by)
    ]
    around = [each.target for each in program.declarations if holds_it(each.extent)]
    owners = (symbol for _, _, symbol in program.named() if symbol in around)
    return own or [f"{it}.{declared.text}" for it in owners if declared.text in dict(parts_of(it))]


def _added(manifest: Mapping, lines: list[str]) -> Edit:
    """At the end of `renamed`, in whichever of YAML's styles the author has used."""
    in_braces = ", ".join(lines)
    if "renamed" not in manifest.pairs:
        if _has_braces(manifest):
            return Edit(_end_of_last(manifest), f", renamed: {{{in_braces}}}")
        last = manifest.span._replace(end=manifest.span.start + len(manifest.span.text.rstrip()))
        return _below(last, ["renamed:", *(f"  {line}" for line in lines)], manifest.span.column)
    key, renamed = manifest.pairs["renamed"]
    if isinstance(renamed, Mapping) and renamed.pairs:
        if _has_braces(renamed):
            return Edit(_end_of_last(renamed), f", {in_braces}")
        return _below(_end_of_last(renamed), lines, renamed.span.column)
    if renamed.span.text or _has_braces(manifest):
        return Edit(key.span.to(renamed.span), f"renamed: {{{in_braces}}}")
    return _below(key.span, lines, key.span.column + 2)


def _has_braces(data: Data) -> bool:
    return data.span.text.startswith("{")


def _end_of_last(mapping: Mapping) -> Span:
    *_, (_, last) = mapping
    return last.span._replace(start=last.span.end)


def _below(span: Span, lines: list[str], column: int) -> Edit:
    """New lines under the one on which the span ends."""
    source = span.source
    end = span.end + len(source.text[span.end :].partition("\n")[0])
    return Edit(Span(source, end, end), "".join(f"\n{' ' * (column - 1)}{line}" for line in lines))
