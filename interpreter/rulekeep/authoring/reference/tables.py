"""Collections and settings as tables, with the values that a game would start from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rulekeep.authoring.reference.audience import Audience, description_in
from rulekeep.authoring.reference.document import RULING, Block, Card, Cards, Grid, Passage, Section
from rulekeep.authoring.reference.wording import cited
from rulekeep.backends.python.module import compile_for_players
from rulekeep.ir.marking import marked
from rulekeep.runtime import phrases
from rulekeep.runtime.dice import SeededDice
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.host import Host
from rulekeep.runtime.phrases import (
    Filled,
    Joined,
    captioned,
    description,
    phrase,
    sentences,
    template_of,
    with_remark,
)
from rulekeep.runtime.values import text_of
from rulekeep_dsl.checker.content import paths
from rulekeep_dsl.roles import Role, Storage
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.program import Computed, Program
from rulekeep_dsl.typed.ranges import Range
from rulekeep_dsl.typed.symbols import Collection, Entry, Routine, Variable
from rulekeep_dsl.typed.types import CodeType, Field, Kind, ListOf, MapOf, Type

_PAGE_WIDTH = 110
"""Characters. A table that needs more becomes cards."""
_WRAPPED_WIDTH = 28
_GAP = "\u2026"
_QUOTED = (types.INT, types.DICE)
"""The values that a description is likely to quote."""
_ON_SUMS = "The reference quotes this sum. Put its names in words."
_BLURBS = ("summary", "description")


class Tables:
    def __init__(self, program: Program, audience: Audience) -> None:
        self._program = program
        self._audience = audience
        self._heading = audience.headings.of
        blurbs = [
            routine
            for field, routines in program.implementations.items()
            if _is_blurb(field)
            for routine in routines
        ]
        module = compile_for_players(program, blurbs)
        self._machine = Host(module, SeededDice(0)).machine

    def settings(self) -> list[Grid]:
        rows = [
            [setting.name, self._setting(setting), _meaning(setting)]
            for setting in self._program.settings
            if not setting.doc.is_private
        ]
        columns = [phrase("Setting"), phrase("Value"), phrase("Meaning")]
        return [Grid(columns, rows)] if rows else []

    def setting(self, setting: Variable) -> str:
        return self._text(self._machine[setting], setting.type, f"settings.{setting}")

    def _setting(self, setting: Variable) -> str:
        return with_remark(self.setting(setting), self._mod_of_setting(setting))

    def _mod_of_setting(self, setting: Variable) -> str:
        """The last mod that patched it, or any place inside it."""
        packs = (patch.span.pack for patch, _ in reversed(self._program.changes.get(setting, ())))
        return next((pack for pack in packs if self._audience.is_mod_of(pack, setting.pack)), "")

    def _mod_of(self, entry: Entry, field: Field) -> str:
        """The last mod of the entry's own pack that changed the field, or any place inside it."""
        program = self._program
        packs = [given.span.pack] if (given := program.content[entry].get(field)) else []
        for patch, _ in program.changes.get(entry, ()):
            if paths.along(program, entry.kind, patch.path[2:3]) == (field,):
                packs.append(patch.span.pack)
        return next((it for it in packs[::-1] if program.visibility.outranks(it, entry.pack)), "")

    def changes_by_mods(self, symbol: Variable | Entry) -> Iterator[str]:
        """A sentence for each value of a setting or an entry that a mod has set."""
        if isinstance(symbol, Variable):
            if (pack := self._mod_of_setting(symbol)) and not symbol.doc.is_private:
                value = self.setting(symbol) or phrase("none")
                name = self._heading(symbol)
                yield phrase(
                    "With {mod}, {setting} is {value}.", mod=pack, setting=name, value=value
                )
            return
        for field in self._program.content.get(symbol, {}):
            if types.given_by(field.type) in _QUOTED and (pack := self._mod_of(symbol, field)):
                yield phrase(
                    "With {mod}, {field} of {entry} is {value}.",
                    mod=pack,
                    field=self._heading(field),
                    entry=self.name(symbol),
                    value=self._cell(symbol, field) or phrase("none"),
                )

    def collections(self) -> list[Section]:
        sections = []
        for collection in self._program.entries:
            if entries := self._audience.entries(collection):
                blocks = list(self._blocks(collection, entries))
                sections.append(Section(self._heading(collection), blocks))
        return sections

    def _blocks(self, collection: Collection, entries: Sequence[Entry]) -> Iterator[Block]:
        kind, doc = collection.kind, collection.doc
        if doc.text:
            yield Passage("", description(doc.text, collection.span), remark=cited(doc))
        fields = [field for field in kind.fields if self._is_column(field, kind, entries)]
        columns = [self._heading(kind), *(self._heading(field) for field in fields)]
        rows = [
            [self.name(entry), *(self._credited(entry, field) for field in fields)]
            for entry in entries
        ]
        if _width(columns, rows) <= _PAGE_WIDTH:
            yield Grid(columns, rows)
        else:
            yield Cards([self._card(entry, fields) for entry in entries])
        for field in fields:
            if field.doc.text:
                text = description(field.doc.text, field.span)
                yield Passage(self._heading(field), text, remark=cited(field.doc))

    def _card(self, entry: Entry, fields: Sequence[Field]) -> Card:
        lines = [
            (self._heading(field), text)
            for field in fields
            if (text := self._credited(entry, field))
            and not self._goes_without_saying(entry, field)
        ]
        return Card(self.name(entry), lines)

    def _goes_without_saying(self, entry: Entry, field: Field) -> bool:
        """A 0, a `no` or the default of a library's kind, which the entry does not give itself."""
        value = self._machine.get(self._machine.records[entry], field)
        is_nothing = field.type in (types.INT, types.BOOL) and not value
        owner = next(kind for kind in entry.kind.lineage if field in kind.own_fields)
        is_usual = self._audience.is_library(owner.pack) and not isinstance(
            self._program.defaults.get(field), Computed
        )
        return (is_nothing or is_usual) and field not in self._program.content[entry]

    def _is_column(self, field: Field, kind: Kind, entries: Sequence[Entry]) -> bool:
        """A changing field that no entry gives is the game's bookkeeping."""
        given = any(field in self._program.content[entry] for entry in entries)
        says_something = any(
            self._cell(entry, field) and not self._goes_without_saying(entry, field)
            for entry in entries
        )
        return field is not kind.name_field and says_something and (given or not field.changing)

    def name(self, entry: Entry) -> str:
        named = entry.kind.name_field and self._machine.records[entry].label()
        return named or self._audience.headings.called(entry.id, entry.span)

    def _credited(self, entry: Entry, field: Field) -> str:
        """With the pack that set the value, if that is a mod of the entry's own."""
        text = self._cell(entry, field)
        return text and with_remark(text, self._mod_of(entry, field))

    def _cell(self, entry: Entry, field: Field) -> str:
        given = self._program.content[entry].get(field)
        if given and (doc := description_in(given)):
            # Its ruling is told among the rules.
            return sentences(description(doc.text, given.span), cited(doc))
        if not isinstance(field.type, CodeType):
            value = self._machine.get(self._machine.records[entry], field)
            return self._text(value, field.type, f"{entry}.{field}")
        if given and field.type.form is Role.FORMULA:
            return self._formula(given.value)
        blurb = given or self._program.defaults.get(field)
        if isinstance(blurb, t.Const) and _is_blurb(field):
            return self._blurb(entry, blurb.value)
        return ""

    def _formula(self, routine: Routine) -> str:
        """Players can read a sum, but not a call. A test of when something applies is workings."""
        match marked(routine, self._program.bodies[routine]):
            case [t.Return(value=t.Const() as known)]:
                return self._text(self._machine.bind(known.value), routine.result, "")
            case [t.Return(value=t.GetVariable(variable=amount))] if amount.role is Storage.SETTING:
                return self.setting(amount)
            case _ if routine.result is types.BOOL:
                return ""
            case [t.Return(span=span, value=value)] if all(
                isinstance(node, t.Const | t.Get | t.Op) for node in t.walk(value)
            ):
                written = " ".join((routine.text or "").split())
                return phrases.marked(written, "formula", span.pack, span, _ON_SUMS)
        return phrase("special")

    def _blurb(self, entry: Entry, routine: Routine) -> str:
        """Filled in, or with gaps if it depends on who reads it or on a game in progress."""
        _, *others = routine.parameters
        if not any(node.local in others for node in t.each(t.Get, *self._program.bodies[routine])):
            self._machine.meter.renew()
            with suppress(RuleError):
                unused = [None] * len(others)
                text: str = self._machine.call(routine, self._machine.records[entry], *unused)
                return text
        return _with_gaps(marked(routine, self._program.bodies[routine]))

    def _text(self, value: t.Value, type_: Type, path: str) -> str:
        """A record that is written at this path is told in full. Any other is only named."""
        match types.present(type_):
            case _ if value is None:
                return ""
            case types.RANGE:
                return str(Range.of(*value))
            case ListOf(item):
                texts = [self._text(element, item, path) for element in value]
                return Joined(texts, "; " if isinstance(item, ListOf) else _separator(texts))
            case MapOf(key, item):
                pairs = (
                    (self._text(name, key, path), self._text(of, item, path))
                    for name, of in value.items()
                )
                is_amount = item is types.INT and key != types.RANGE
                texts = [Joined(pair, " ") if is_amount else captioned(*pair) for pair in pairs]
                return Joined(texts, _separator(texts))
            case Kind() if entry := self._machine.entries.get(value):
                if f"{entry}.".startswith(f"{path}."):
                    return self._written_in_place(entry, is_nested=path.count(".") > 2)
        return text_of(value, type_)

    def _written_in_place(self, entry: Entry, *, is_nested: bool) -> str:
        """Such a record is in no table, so it is told here: by its words, if it has no more."""
        record = self._machine.records[entry]
        texts = {
            field: self._cell(entry, field)
            for field in self._program.content[entry]
            if field is not entry.kind.name_field
        }
        parts = Joined(
            [sentences(self._heading(field), text) for field, text in texts.items() if text], ", "
        )
        if parts and entry.kind.name_field:
            return with_remark(record.label(), parts)
        if parts:
            return with_remark("", parts) if is_nested else parts
        words = (
            _with_gaps(marked(given.value, self._program.bodies[given.value]))
            for field, given in self._program.content[entry].items()
            if isinstance(field.type, CodeType) and field.type.form is Role.TEMPLATE
        )
        return (entry.kind.name_field and record.label()) or next(words, "") or record.label()


def _separator(texts: Sequence[str]) -> str:
    return "; " if any("," in text for text in texts) else ", "


def _is_blurb(field: Field) -> bool:
    """Any other template is narration, which is for play."""
    return (
        isinstance(field.type, CodeType)
        and field.type.form is Role.TEMPLATE
        and field.name in _BLURBS
    )


def _with_gaps(template: t.Block) -> str:
    """Its words, with an ellipsis for each run of gaps. Empty if it has no words."""
    match template:
        case [t.Return(value=t.Const(value=str() as words))]:
            return words
    for node in t.each(t.Op, *template):
        if node.primitive is t.Primitive.PHRASE and isinstance(first := node.operands[0], t.Const):
            before = template_of(first.value.template).words[:-1]
            gaps = (_GAP if words or not place else "" for place, words in enumerate(before))
            prose = Filled(first.value, *gaps)
            return "" if prose == _GAP else prose
    return ""


def _meaning(setting: Variable) -> str:
    doc, span = setting.doc, setting.span
    ruling = doc.ruling and sentences(RULING, description(doc.ruling, span))
    return sentences(description(doc.text, span), ruling, cited(doc))


def _width(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> int:
    cells = zip(columns, *rows, strict=True)
    return sum(min(max(map(len, column)), _WRAPPED_WIDTH) + 2 for column in cells)
