"""The descriptions of rules and conditions, as mods have left them, in the order of the book."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from rulekeep.authoring.reference.audience import Audience, description_in
from rulekeep.authoring.reference.document import Block, Passage, Section
from rulekeep.authoring.reference.tables import Tables
from rulekeep.authoring.reference.wording import cited
from rulekeep.runtime.phrases import (
    Capitalised,
    description,
    marked,
    phrase,
    sentences,
    together,
    with_remark,
)
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed.outline import Declaration, Form
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Condition, Entry, Routine, Variable
from rulekeep_dsl.typed.types import Enumeration


@dataclass(frozen=True, slots=True)
class _Filed:
    clauses: tuple[str, ...]
    pack: str
    passage: Passage


class Passages:
    def __init__(self, program: Program, audience: Audience, tables: Tables) -> None:
        self._tables = tables
        self._program = program
        self._audience = audience
        self._heading = audience.headings.of
        self._shown = set(audience.declarations)
        self._patched_uses = [
            (span, symbol)
            for span, symbol in program.references
            if isinstance(symbol, Variable | Entry) and symbol in program.changes
        ]

    def rules(self) -> list[Section]:
        """Each passage stands under its first clause, and its other clauses point there."""
        by_clause: dict[str, list[Block]] = defaultdict(list)
        pointers: dict[str, dict[str, None]] = defaultdict(dict)
        ranks: dict[str, int] = {}
        unnumbered: list[Block] = []
        declared = (filed for rule in self._audience.declarations for filed in self._filed(rule))
        for filed in (*declared, *self._in_content()):
            if not filed.clauses:
                unnumbered.append(filed.passage)
                continue
            first, *others = filed.clauses
            by_clause[first].append(filed.passage)
            for clause in others:
                pointers[clause][first] = None
            for clause in filed.clauses:
                ranks.setdefault(_series(clause), self._program.rank(filed.pack))
        for clause, targets in pointers.items():
            named = ", ".join(sorted(targets, key=_key))
            if clause in by_clause:
                remark = phrase("See also {clauses}.", clauses=named)
            else:
                remark = phrase("See {clauses}.", clauses=named)
            by_clause[clause].append(Passage("", remark=remark))
        ordered = sorted(by_clause, key=lambda clause: (ranks[_series(clause)], _key(clause)))
        sections = [Section(clause, by_clause[clause], is_clause=True) for clause in ordered]
        if unnumbered:
            sections.append(Section(phrase("Other rules") if sections else "", unnumbered))
        return sections

    def _filed(self, declaration: Declaration) -> Iterator[_Filed]:
        if declaration.form in (Form.WRAP, Form.REPLACE):
            return  # It is told with what it changes.
        is_condition = declaration.form is Form.CONDITION
        for part in declaration.with_parts:
            doc = part.doc
            title = self._title(declaration if is_condition else part)
            passage = _passage(title, doc, part.span, self._changes_to(part))
            own = [_Filed(doc.clauses, part.pack, passage)] if self._audience.is_rule(part) else []
            if part.form is Form.ROUTINE and isinstance(part.target, Routine):
                yield from self._overridden(part.target, own)
            elif doc.clauses or not is_condition:
                yield from own

    def _changes_to(self, declaration: Declaration) -> str:
        """Its description may quote a value that its code reads, and that a mod has since set."""
        changed = (
            change
            for span, symbol in self._patched_uses
            if declaration.holds(span)
            for change in self._tables.changes_by_mods(symbol)
        )
        return sentences(*dict.fromkeys(changed))

    def _in_content(self) -> Iterator[_Filed]:
        for entry in self._audience.all_entries():
            for given in self._program.content[entry].values():
                if doc := description_in(given):
                    remark = sentences(*self._tables.changes_by_mods(entry))
                    passage = _passage(self._tables.name(entry), doc, given.span, remark)
                    yield _Filed(doc.clauses, entry.pack, passage)

    def _overridden(self, routine: Routine, told: list[_Filed]) -> list[_Filed]:
        """A replacement's words take the place of the rule's, and a wrap's follow them."""
        for override in self._program.overrides.get(routine, ()):
            doc = override.doc if override in self._shown else s.Doc()
            is_mod = self._audience.is_mod_of(override.pack, routine.pack)
            if not (doc.text or doc.ruling or (told and is_mod)):
                continue
            is_wrap = override.form is Form.WRAP
            if is_wrap:
                remark = phrase("Changed by {mod}.", mod=override.pack)
            else:
                remark = phrase("Replaced by {mod}.", mod=override.pack)
            passage = _passage(self._heading(routine), doc, override.span, remark if is_mod else "")
            clauses = tuple(dict.fromkeys((*(told[0].clauses if told else ()), *doc.clauses)))
            told = [*(told if is_wrap else ()), _Filed(clauses, override.pack, passage)]
        return told

    def _title(self, declaration: Declaration) -> str:
        symbol = declaration.target
        title = self._heading(declaration)
        if declaration.form is Form.CONDITION and isinstance(symbol, Condition):
            # The same phrase as in the story, which links to this by its name.
            label = marked(symbol.label, symbol.name, symbol.pack, symbol.span)
            if declaration.label or Capitalised(label) == title:
                return label if declaration.label else Capitalised(label)
        if declaration.form is Form.ENUM and isinstance(symbol, Enumeration):
            labels = (
                marked(each.label, symbol.name, each.pack, each.span) for each in symbol.members
            )
            return with_remark(title, together(*labels, between=", "))
        if isinstance(symbol, Variable) and symbol.role is Storage.SETTING:
            return with_remark(title, self._tables.setting(symbol) or phrase("none"))
        return title

    def _standing(self, condition: Declaration) -> list[Declaration]:
        """Its parts as mods have extended or replaced them."""
        parts: list[Declaration] = []
        for layer in self._audience.declarations:
            if layer.target is condition.target:
                parts = [*(() if layer.form is Form.REPLACE else parts), *layer.with_parts]
        return parts

    def conditions(self) -> list[Section]:
        """One with no description is taken for a part of the pack's workings."""
        found: list[Passage] = []
        for declaration in self._audience.declarations:
            own = declaration.doc
            if declaration.form is Form.CONDITION and (own.text or own.ruling):
                parts = [
                    part for part in self._standing(declaration) if part.form is not Form.FIELD
                ]
                text = sentences(*(description(part.doc.text, part.span) for part in parts))
                ruling = sentences(*(description(part.doc.ruling, part.span) for part in parts))
                remark = sentences(cited(own), self._changes_to(declaration))
                found.append(Passage(self._title(declaration), text, ruling, remark))
        found.sort(key=lambda passage: passage.title.casefold())
        return [Section("", found)] if found else []


def _passage(title: str, doc: s.Doc, span: Span, remark: str) -> Passage:
    return Passage(title, description(doc.text, span), description(doc.ruling, span), remark)


def _series(clause: str) -> str:
    """The letters before its number, which the clauses of one book share."""
    return re.split(r"[0-9]", clause)[0]


def _key(clause: str) -> list[str]:
    """So that clause 2 comes before clause 10."""
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"([0-9]+)", clause)]
