"""What the name at a place means, and how to describe that to an author."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import TypeAlias

from rulekeep.runtime.values import described
from rulekeep_dsl.roles import Role, Storage
from rulekeep_dsl.source import Source, Span
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import (
    Collection,
    Condition,
    Effect,
    Entry,
    Local,
    Question,
    Routine,
    Tuple,
    Variable,
    keyword_of,
    signature_of,
)
from rulekeep_dsl.typed.types import CodeType, Enumeration, Field, Kind, Member, Symbol

Meaning: TypeAlias = Symbol | Local


def meaning_at(program: Program, source: Source, offset: int) -> tuple[Span, Meaning] | None:
    """The name under the cursor or just before it, whether it is a use or the declaration."""
    declarations = ((meaning.span, meaning) for meaning in declared(program))
    for span, meaning in chain(reversed(program.references), declarations):
        if span.source is source and span.start <= offset <= span.end:
            return span, meaning
    return None


def declared(program: Program) -> Iterator[Meaning]:
    """All that an author has given a name."""
    return filter(is_named_at_its_span, _meanings(program))


def _meanings(program: Program) -> Iterator[Meaning]:
    for _, _, symbol in program.named():
        yield symbol
        yield from symbol.parameters if isinstance(symbol, Routine | Question) else ()
    yield from (meaning for _, meaning in program.references if isinstance(meaning, Local))


def is_named_at_its_span(meaning: Meaning) -> bool:
    """What the checker makes up, such as `self`, borrows the span of something else."""
    return meaning.span.text.strip("'\"") == meaning.name.rpartition(".")[2]


def signature(program: Program, meaning: Meaning) -> str:
    """The declaration's first line, much as its author wrote it."""
    match meaning:
        case Local():
            return f"{meaning.name}: {meaning.type}"
        case Field():
            default = _equals(program.defaults.get(meaning))
            changing = "changing " if meaning.changing else ""
            return f"{changing}{meaning}: {meaning.type}{default}"
        case Tuple() | Variable(role=Storage.JOURNAL):
            return signature_of(meaning, f"{keyword_of(meaning)} {meaning}")
        case Variable():
            start = _equals(program.initial.get(meaning))
            return f"{meaning.role} {meaning}: {meaning.type}{start}"
        case Routine() | Question():
            return _heading(program, meaning)
        case Condition():
            return f'condition {meaning} "{meaning.label}" on {meaning.bearer.type}'
        case Kind():
            return f"kind {meaning}" + (f" extends {meaning.parent}" if meaning.parent else "")
        case Enumeration():
            return f"enum {meaning}: {', '.join(map(str, meaning.members))}"
        case Member():
            owner = next(enum for enum in program.enums if meaning in enum.members)
            return f'{owner}.{meaning} "{meaning.label}"'
        case Collection():
            return f"{meaning}: list of {meaning.kind}"
        case Entry():
            return f"{meaning}: {meaning.kind}"
    return f"{keyword_of(meaning)} {meaning}"


def _heading(program: Program, routine: Routine | Question) -> str:
    role = keyword_of(routine)
    parameters = [
        (parameter.name, f"{parameter.type}{_equals(program.parameter_defaults.get(parameter))}")
        for parameter in routine.parameters
    ]
    result = routine.result if role in (Role.RULE, Role.QUESTION) else types.NOTHING
    return f"{role} {types.signature(routine.name, parameters, result)}"


def _equals(value: object) -> str:
    written = _written(value) if isinstance(value, t.Const) else ""
    return f" = {written}" if written not in ("", "[]", "{}", "none") else ""


def _written(value: t.Const) -> str:
    """Empty for code, and for a value that the checker refused."""
    if isinstance(value.type, CodeType) or value.value is None:
        return ""
    return described(value.value, value.type)


def paragraphs(program: Program, meaning: Meaning) -> list[str]:
    """Plain text: its description, any ruling, and what else the checker knows of it."""
    if isinstance(meaning, Local):
        return []
    doc = meaning.doc
    clauses = f"[{', '.join(doc.clauses)}] " if doc.clauses else ""
    found = [clauses + doc.text, doc.ruling and f"Ruling: {doc.ruling}"]
    if isinstance(meaning, Entry):
        given = program.content.get(meaning, {}).items()
        found.append(", ".join(f"{field}: {text}" for field, v in given if (text := _written(v))))
    elif isinstance(meaning, Routine):
        effects = program.effects.get(meaning, Effect.NONE)
        if doings := (effects & ~Effect.SHOWS).doings:
            found.append(f"It {', '.join(doings)}.")
        changes = program.overrides.get(meaning, ())
        found += [f"The pack {change.pack} {change.form}s it." for change in changes]
    return [paragraph for paragraph in found if paragraph]
