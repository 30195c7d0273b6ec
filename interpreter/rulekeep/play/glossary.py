"""Explains the entries that a player meets by name, from their own `description`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from rulekeep.backends.python.module import compile_for_players
from rulekeep.languages import Language
from rulekeep.play.spelling import mentions
from rulekeep.runtime.dice import SeededDice
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.host import Host
from rulekeep.runtime.phrases import captioned
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Entry, Routine


class Gloss(NamedTuple):
    """An entry's name and description. `example` is a part of the story that names it."""

    example: str
    text: str
    span: Span


def look_up(program: Program, lines: Sequence[str], words: str, language: Language) -> list[Gloss]:
    """The entries that have this id, or these words in their name; or else that the lines name."""
    wanted = words.casefold().replace("_", " ")
    found: dict[Entry, tuple[str, str, str | Routine]] = {}
    for entry, name, description in _described(program):
        if words:
            if wanted == entry.id.replace("_", " ") or any(
                mentions(each, words, whole=True) for each in (name, language(name))
            ):
                found[entry] = "", name, description
        elif example := next((line for line in lines if _names(line, name)), ""):
            found[entry] = example, name, description
    if not found:
        return []
    # A machine of its own is as the packs start, so a description can give away no secret of play.
    code = [description for *_, description in found.values() if isinstance(description, Routine)]
    machine = Host(compile_for_players(program, code), SeededDice(0)).machine
    told: dict[str, Gloss] = {}
    for entry, (example, name, description) in found.items():
        with suppress(RuleError):
            if isinstance(description, Routine):
                text = machine.call(description, machine.records[entry])
            else:
                text = description
            if text:
                sentence = captioned(name, text)
                told.setdefault(sentence, Gloss(example, sentence, entry.span))
    return list(told.values())


def _names(line: str, name: str) -> bool:
    return name in line and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", line) is not None


def _described(program: Program) -> Iterator[tuple[Entry, str, str | Routine]]:
    """Each entry that has a name, and a description that is text or needs nothing but the entry."""
    fields = {
        kind: (kind.name_field, field)
        for kind in program.kinds
        for field in kind.fields
        if field.name == "description" and kind.name_field
    }
    for entry, given in program.content.items():
        if entry.kind not in fields or program.is_fixture(entry.span):
            continue
        match [given.get(field) or program.defaults.get(field) for field in fields[entry.kind]]:
            case [t.Const(value=str(name)), t.Const(value=str(text))] if name:
                yield entry, name, text
            case [t.Const(value=str(name)), t.Const(value=Routine(parameters=[_]) as code)] if name:
                yield entry, name, code
