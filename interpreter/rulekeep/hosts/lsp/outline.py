"""What a file declares, as a tree for an editor's outline."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulekeep.hosts.lsp.meanings import is_named_at_its_span
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs.data import Data, Mapping, read_yaml
from rulekeep_dsl.packs.files import DATA_SUFFIXES
from rulekeep_dsl.source import Source, Span
from rulekeep_dsl.typed.outline import Declaration, Form
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.types import Enumeration, Symbol

_NAMED_ALONE = (Form.ENUM, Form.FIELD, Form.CONDITION, Form.ROUTINE, Form.POLICY, Form.OTHER)


@dataclass(frozen=True, slots=True)
class Heading:
    title: str
    name: Span
    extent: Span
    about: Symbol | None
    """None for a field."""
    parts: Sequence[Heading] = ()


def outline(program: Program, source: Source) -> list[Heading]:
    if not source.path.lower().endswith(DATA_SUFFIXES):
        return [_heading(each) for each in program.declarations if each.span.source is source]
    symbols: dict[Span, Symbol] = {
        span: meaning for span, meaning in program.references if meaning in program.entries
    }
    symbols |= {entry.span: entry for entry in program.content if is_named_at_its_span(entry)}
    return list(_keys(read_yaml(source, Problems()), symbols))


def _heading(declaration: Declaration) -> Heading:
    target = declaration.target
    parts = [_heading(part) for part in declaration.parts]
    if isinstance(target, Enumeration):
        own = (member for member in target.members if declaration.holds(member.span))
        parts = [Heading(member.name, member.span, member.span, member) for member in own]
    # An editor refuses a blank title, which a test may have.
    name, form = declaration.name.strip() or '""', declaration.form
    title = name if form in _NAMED_ALONE else f"{form} {name}"
    return Heading(title, declaration.span, declaration.extent, target, parts)


def _keys(data: Data | None, symbols: dict[Span, Symbol]) -> Iterator[Heading]:
    """The keys that name a collection or a record. An alias repeats nothing."""
    for key, value in data if isinstance(data, Mapping) else ():
        is_written_here = value.span.start >= key.span.end
        parts = list(_keys(value, symbols)) if is_written_here else []
        if symbol := symbols.get(key.span):
            extent = key.span.to(value.span) if is_written_here else key.span
            yield Heading(key.text, key.span, extent, symbol, parts)
        else:
            yield from parts
