"""The descriptions of rules and conditions, as mods have left them, in the order of the book."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from rulekeep.authoring.reference.audience import Audience, description_in, parts_of
from rulekeep.authoring.reference.document import Block, Passage, Section
from rulekeep.authoring.reference.wording import cited
from rulekeep.runtime.values import text_of
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Routine, Variable
from rulekeep_dsl.typed.types import Enumeration


@dataclass(frozen=True, slots=True)
class _Filed:
    clauses: tuple[str, ...]
    pack: str
    passage: Passage


def _place(span: Span) -> tuple[str, int]:
    """The program may come from the cache, so its sources are not those just parsed."""
    return span.source.path, span.start


class Passages:
    def __init__(self, program: Program, audience: Audience) -> None:
        self._program = program
        self._audience = audience
        self._heading = audience.headings.of
        declared = (*program.routines, *program.variables, *program.types)
        self._symbols = {_place(one.span): one for one in declared}
        self._overrides = {
            _place(node.span): node.routine.doc
            for node in audience.declarations
            if isinstance(node, s.Override)
        }

    def rules(self) -> list[Section]:
        """Each passage stands under its first clause, and its other clauses point there."""
        by_clause: dict[str, list[Block]] = defaultdict(list)
        pointers: dict[str, dict[str, None]] = defaultdict(dict)
        ranks: dict[str, int] = {}
        unnumbered: list[Block] = []
        declared = (one for node in self._audience.declarations for one in self._filed(node))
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
            remark = f"See {'also ' * (clause in by_clause)}{', '.join(sorted(targets, key=_key))}."
            by_clause[clause].append(Passage("", remark=remark))
        ordered = sorted(by_clause, key=lambda clause: (ranks[_series(clause)], _key(clause)))
        sections = [Section(clause, by_clause[clause], is_clause=True) for clause in ordered]
        if unnumbered:
            sections.append(Section("Other rules" if sections else "", unnumbered))
        return sections

    def _filed(self, node: s.Declaration) -> Iterator[_Filed]:
        if isinstance(node, s.Override):
            return  # It is told with the rule that it changes.
        for part in parts_of(node):
            doc, symbol = part.doc, self._symbols.get(_place(part.name.span))
            passage = Passage(self._title(node, part), doc.text, doc.ruling)
            own = [_Filed(doc.clauses, part.span.pack, passage)] * self._audience.is_rule(part)
            if isinstance(symbol, Routine):
                yield from self._overridden(symbol, own)
            elif doc.clauses or not isinstance(node, s.Condition):
                yield from own

    def _in_content(self) -> Iterator[_Filed]:
        for entry in (
            one for each in self._program.entries for one in self._audience.entries(each)
        ):
            given = self._program.content[entry]
            name = entry.kind.name_field and given.get(entry.kind.name_field)
            title = name.value if name else self._heading(entry.id)
            for doc in filter(None, map(description_in, given.values())):
                yield _Filed(doc.clauses, entry.pack, Passage(title, doc.text, doc.ruling))

    def _overridden(self, routine: Routine, told: list[_Filed]) -> list[_Filed]:
        """A replacement's words take the place of the rule's, and a wrap's follow them."""
        for verb, span in self._program.overrides.get(routine, ()):
            doc = self._overrides.get(_place(span), s.Doc())
            if not (told or doc.text or doc.ruling):
                continue
            remark = f"{'Replaced' if verb == 'replace' else 'Changed'} by {span.pack}."
            passage = Passage(self._heading(routine.name), doc.text, doc.ruling, remark)
            clauses = tuple(dict.fromkeys((*(told[0].clauses if told else ()), *doc.clauses)))
            told = [*(told if verb == "wrap" else ()), _Filed(clauses, span.pack, passage)]
        return told

    def _title(self, node: s.Declaration, part: s.Named) -> str:
        symbol = self._symbols.get(_place(part.name.span))
        title = self._heading(part.name.text)
        if isinstance(node, s.Condition):
            return node.label or self._heading(node.name.text)
        if isinstance(symbol, Enumeration):
            return f"{title} ({', '.join(member.label for member in symbol.members)})"
        if isinstance(symbol, Variable) and symbol.role is Storage.SETTING:
            return f"{title} ({text_of(self._program.initial[symbol].value, symbol.type)})"
        return title

    def conditions(self) -> list[Section]:
        """One with no description is taken for a part of the pack's workings."""
        found: list[Passage] = []
        for node in self._audience.declarations:
            if isinstance(node, s.Condition) and (node.doc.text or node.doc.ruling):
                docs = [one.doc for one in parts_of(node) if not isinstance(one, s.Field)]
                text = " ".join(doc.text for doc in docs if doc.text)
                ruling = " ".join(doc.ruling for doc in docs if doc.ruling)
                found.append(Passage(self._title(node, node), text, ruling, cited(node.doc)))
        return [Section("", sorted(found, key=lambda one: one.title.casefold()))] if found else []


def _series(clause: str) -> str:
    """The letters before its number, which the clauses of one book share."""
    return re.split(r"[0-9]", clause)[0]


def _key(clause: str) -> list[str]:
    """So that clause 2 comes before clause 10."""
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"([0-9]+)", clause)]
