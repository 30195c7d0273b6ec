"""Every place where a name is written, tied to the place that declares it.

The checker records what most names mean. This adds the rest: parameters, parts of tuples, and
the steps of paths.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from rulekeep.hosts.lsp import meanings
from rulekeep.hosts.lsp.syntax import nodes_in
from rulekeep.hosts.lsp.workspace import Analysis
from rulekeep_dsl.packs.spreadsheets.grid import Sheet
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.syntax.words import NAME
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Collection, Local
from rulekeep_dsl.typed.types import DiceOf, ListOf, Symbol, Type


class Place(NamedTuple):
    """A point in a file. Unlike a span, it is equal in every check of the same text."""

    path: Path
    offset: int

    @classmethod
    def of(cls, span: Span) -> Place:
        return cls(Path(span.source.path).resolve(), span.start)


class Use(NamedTuple):
    """A declaration is a use of itself."""

    span: Span
    declared: Span


def use_at(analysis: Analysis, place: Place) -> Use | None:
    """The name under the cursor, or just before it."""
    around = (use for use in _uses(analysis) if use.span.start <= place.offset <= use.span.end)
    return next((use for use in around if Place.of(use.span).path == place.path), None)


def uses_of(analysis: Analysis, declared: Place) -> dict[Place, Span]:
    return {
        Place.of(use.span): use.span
        for use in _uses(analysis)
        if use.declared.start == declared.offset and Place.of(use.declared) == declared
    }


def _uses(analysis: Analysis) -> Iterator[Use]:
    program = analysis.program
    nodes = [node for source in analysis.sources.values() for node in nodes_in(source)]
    parameters = {
        (node.name.span, parameter.name.text): parameter.name.span
        for node in nodes
        if isinstance(node, s.Named)
        for parameter in _parameters_of(node)
    }
    variables = (
        node.name.span if isinstance(node, s.Let) else node.variable.span
        for node in nodes
        if isinstance(node, s.Let | s.Clause)
    )
    symbols = (meaning.span for meaning in meanings.declared(program))
    # A wrap's parameters are those of the rule that it wraps, so they come before declarations.
    yield from _parameter_uses(program, nodes, parameters)
    yield from _recorded(program, parameters)
    yield from _parts_of_tuples(program, parameters)
    yield from _steps_of_patches(program)
    yield from _scripted_faces(program, nodes)
    for span in chain(symbols, parameters.values(), variables):
        yield Use(_bare(span), _bare(span))


def _parameters_of(node: s.Named) -> tuple[s.Field, ...]:
    match node:
        case s.Routine() | s.Question():
            return node.parameters
        case s.Event() | s.Journal():
            return node.fields
        case s.Tuple():
            return node.parts
        case s.Field(type=s.CodeType() as code):
            return code.parameters
    return ()


def _bare(name: Span) -> Span:
    """Without the quotes that YAML may have around it."""
    return next(_words(name, name.text.strip("'\"")), name)


def _words(span: Span, *names: str) -> Iterator[Span]:
    """Where the names stand in a span, which may be quoted, qualified or a whole path."""
    spelling = "|".join(map(re.escape, names))
    if isinstance(span.source, Sheet):  # There `hit_points` may be written `Hit points`.
        spelling = f"(?i:{spelling.replace('_', '[ _-]')})"
    return _matches(span, rf"(?<!\w)({spelling})(?!\w|::)")


def _recorded(program: Program, parameters: dict[tuple[Span, str], Span]) -> Iterator[Use]:
    for span, meaning in dict.fromkeys(program.references):
        # A parameter of a field's code has the span of that field.
        declared = parameters.get((meaning.span, meaning.name))
        if meanings.is_named_at_its_span(meaning) and not (declared and isinstance(meaning, Local)):
            declared = _bare(meaning.span)
        words = list(_words(span, *program.spellings(meaning))) if declared else []
        if len(words) == 2 and words[0].end + 1 == words[1].start and "." in span.text:
            del words[1 if isinstance(meaning, Collection) else 0]  # As in `wolves.wolves`.
        yield from (Use(word, declared) for word in words if declared)


def _parameter_uses(
    program: Program, nodes: list[s.Node], parameters: dict[tuple[Span, str], Span]
) -> Iterator[Use]:
    """Arguments that are given by name, and the headings of wraps and replacements."""
    meant = dict(program.references)
    wrapped = None
    for node in nodes:
        match node:
            case s.Override(routine=routine):
                owner = wrapped = meant.get(routine.name.span)
                names = [parameter.name for parameter in routine.parameters]
            case s.Call(name=name):
                owner = meant.get(name.span, wrapped if name.text == "original" else None)
                names = [argument.name for argument in node.arguments if argument.name]
            case _:
                continue
        for name in names:
            if owner and (declared := parameters.get((owner.span, name.text))):
                yield Use(name.span, declared)


def _parts_of_tuples(program: Program, parameters: dict[tuple[Span, str], Span]) -> Iterator[Use]:
    """An announced event and a journal's line have parts as a tuple does."""
    owners: dict[Type, Symbol] = {symbol.type: symbol for symbol in program.tuples}
    owners |= {event.result: event for event in program.events}
    for journal in program.kept_as(Storage.JOURNAL):
        assert isinstance(journal.type, ListOf)
        owners[journal.type.item] = journal

    def named(struct: Type, words: Iterator[Span]) -> Iterator[Use]:
        for word in words if struct in owners else ():
            if declared := parameters.get((owners[struct].span, word.text)):
                yield Use(word, declared)

    for node in program.each(t.GetPart):
        yield from named(node.struct.type, _matches(node.span, rf"(?<=\.){NAME.pattern}$"))
    for value in chain.from_iterable(fields.values() for fields in program.content.values()):
        for struct in types.within(value.type):
            yield from named(struct, _matches(value.span, rf"{NAME.pattern}(?= *:)"))


def _matches(span: Span, pattern: str) -> Iterator[Span]:
    for match in re.finditer(pattern, span.text):
        yield Span(span.source, span.start + match.start(), span.start + match.end())


def _steps_of_patches(program: Program) -> Iterator[Use]:
    """The ids of the records, inside an entry, that a patch's path goes through."""
    inner = {entry.name: entry for ids in program.inner_entries.values() for entry in ids}
    for target, changes in program.changes.items():
        for patch, _ in changes:
            path = target.name
            for step in patch.path[2:]:
                if entry := inner.get(path := f"{path}.{step.text}"):
                    yield Use(step.span, _bare(entry.span))


def _scripted_faces(program: Program, nodes: list[s.Node]) -> Iterator[Use]:
    """A test's `dice` line names symbols, which are only looked up when it runs."""
    fields = (field for kind in program.kinds for field in kind.own_fields)
    used = {typed.type for typed in program.each(t.Typed)} | {field.type for field in fields}
    enums = {type_.symbol for type_ in used if isinstance(type_, DiceOf)}
    members = [member for enum in enums for member in enum.members]
    for script in s.only(s.ScriptDice, nodes):
        for member in members:
            yield from (Use(word, member.span) for word in _words(script.span, member.name))
