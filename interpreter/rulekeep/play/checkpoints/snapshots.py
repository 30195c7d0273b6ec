"""Writes down a game's state as JSON: each thing by its name, each value by its declared type."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from rulekeep.play.checkpoints import unnamed
from rulekeep.play.checkpoints.baseline import Baseline, Fields, Place, is_same
from rulekeep.play.checkpoints.dice import dice_as_json
from rulekeep.runtime.values import Labelled, Record
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.symbols import Entry, Routine, Variable
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import (
    CodeType,
    Enumeration,
    Field,
    ListOf,
    MapOf,
    Struct,
    Symbol,
    Type,
)

Json: TypeAlias = Any
Snapshot: TypeAlias = dict[str, Json]
Held: TypeAlias = dict[tuple[str, Type], Value]
"""Values from outside the state, such as a rule's arguments, each by its name and type."""

FORMAT = 3
SECTIONS = {Storage.STATE: "state", Storage.JOURNAL: "journals", Storage.ACTIVE: "conditions"}
"""Where a snapshot keeps the variables of each role. Settings belong to the packs."""


def take(
    baseline: Baseline, rule: Routine | None = None, arguments: Sequence[Value] = ()
) -> Snapshot:
    """All that play has changed. With a rule, it is the snapshot of a checkpoint."""
    snapshot = take_holding(baseline, held_by(rule, arguments))
    return {"rule": rule.key, **snapshot} if rule else snapshot


def held_by(rule: Routine | None, arguments: Sequence[Value]) -> Held:
    pairs = zip(rule.parameters if rule else (), arguments, strict=True)
    return {(parameter.name, parameter.type): value for parameter, value in pairs}


def take_holding(baseline: Baseline, held: Held) -> Snapshot:
    """With values from outside the state as its `arguments`."""
    baseline.note_changes()
    writer = Writer(baseline)
    writer.hold(held)
    writer.write(played_values(baseline))
    return writer.finish()


def played_values(baseline: Baseline) -> Iterable[tuple[Place, Value]]:
    """Each value that play has changed, but for conditions that nobody has any more."""
    for place in baseline.starts:
        if place in baseline.played and (baseline[place] or not starts_empty(place)):
            yield place, baseline[place]


def starts_empty(place: Place) -> bool:
    """Whether it is a journal or a condition, to which no pack can give another start."""
    return isinstance(place, Variable) and place.role is not Storage.STATE


def size_of(snapshot: Snapshot) -> int:
    """Roughly how many values it holds."""
    sections = (snapshot.get(name, {}) for name in ("arguments", *SECTIONS.values()))
    owners = (snapshot.get("entries", {}).values(), snapshot.get("records", {}).values())
    parts = (*sections, *owners[0], *(record["fields"] for record in owners[1]))
    return sum(
        len(value) if type(value) is list else 1 for part in parts for value in part.values()
    )


class Writer:
    """Makes one snapshot. Given one to go on from, it adds only what that lacks."""

    def __init__(self, baseline: Baseline, begun: Snapshot | None = None) -> None:
        self.mentioned: set[Entry] = set()
        """The entries that are, or are inside, a value that has been written."""
        self._baseline = baseline
        self._machine = baseline.machine
        self._found: Snapshot = defaultdict(dict)
        for name, part in (begun or {}).items():
            self._found[name] = dict(part) if isinstance(part, dict) else part
        self._labels: dict[Record, str] = {}
        self._unwritten: list[Record] = []
        self._passing_mentions = 0
        """How often something has been named in a way that holds for this snapshot alone."""

    def hold(self, held: Held) -> None:
        for (name, type_), value in held.items():
            self._found["arguments"][name] = self._value(value, type_)

    def write(self, values: Iterable[tuple[Place, Value]]) -> None:
        for place, value in values:
            if not isinstance(place, Variable):
                entry, field = place
                fields = self._found["entries"].get(key := self._key(entry), {})
                if (name := self._name(field)) not in fields:
                    self._found["entries"][key] = {**fields, name: self._value(value, field.type)}
            elif (name := self._name(place)) not in (section := self._found[SECTIONS[place.role]]):
                section[name] = self._variable(place, value)

    def finish(self) -> Snapshot:
        """Adds the records that were made in play, and gives the snapshot."""
        for record in self._unwritten:  # It grows as records lead to others.
            self._found["records"][self._labels[record]] = self._record(record)
        return {**self._found, "format": FORMAT} if self._found else {}

    def _variable(self, variable: Variable, value: Value) -> Json:
        """A journal only grows, so its lines that name nothing made in play are written once."""
        if variable.role is not Storage.JOURNAL or len(value) < len(self._machine[variable]):
            return self._value(value, variable.type)
        assert isinstance(variable.type, ListOf)
        known = self._baseline.written_lines[variable]
        written = list(known)
        for line in value[len(known) :]:
            mentions = self._passing_mentions
            written.append(self._value(line, variable.type.item))
            if mentions == self._passing_mentions and len(known) == len(written) - 1:
                known.append(written[-1])
        return written

    def _record(self, record: Record) -> Json:
        baseline, kind = self._baseline, self._machine.kind_of(record)
        values = {field: self._machine.get(record, field) for field in kind.fields}

        def differing(base: Fields) -> set[Field]:
            same = (field for field in base if is_same(values[field], base[field]))
            return values.keys() - same

        written: Json = {"kind": self._name(kind), "id": record.id}
        if originals := self._machine.originals(record):
            original = min(originals, key=lambda entry: len(differing(baseline.entries[entry])))
            written["like"], own = self._key(original), differing(baseline.entries[original])
        else:
            own = differing(baseline.defaults(kind))
        fields = {
            self._name(field): self._value(value, field.type)
            for field, value in values.items()
            if field in own or self._is_always_kept(field, is_copy=bool(originals))
        }
        return {**written, "fields": fields}

    def _is_always_kept(self, field: Field, *, is_copy: bool) -> bool:
        """Code follows the packs, and a copy follows its entry in whatever play cannot give it."""
        may_be_own = not is_copy or field in self._machine.module.spawned_with
        return field.changing or (may_be_own and not isinstance(field.type, CodeType))

    def _name(self, symbol: Symbol) -> str:
        return symbol.key

    def _part(self, struct: Struct, name: str) -> str:
        return name

    def _text(self, text: str) -> Json:
        """Marked, so that a name is never read as text, nor text as a name."""
        return {"text": text}

    def _key(self, entry: Entry) -> str:
        for key in unnamed.lists_around(entry.key):
            if key in self._baseline.digests:
                self._found["unnamed"][key] = self._baseline.digests[key]
                self._passing_mentions += 1
        return self._name(entry)

    def _reference(self, record: Record) -> str:
        if entry := self._machine.entries.get(record):
            self.mentioned.add(entry)
            return self._key(entry)
        self._passing_mentions += 1
        if record not in self._labels:
            records = self._found["records"]
            self._labels[record] = label = f"#{len(records) + 1}"
            records[label] = None
            self._unwritten.append(record)
        return self._labels[record]

    def _value(self, value: Value, type_: Type) -> Json:
        match types.present(type_):
            case _ if value is None:
                return None
            case types.Basic.INT if isinstance(value, Labelled):
                return {"total": int(value), "parts": [[a, int(b)] for a, b in value.parts]}
            case types.Basic.TEXT:
                return self._text(value)
            case types.Basic.DICE | types.DiceOf():
                return dice_as_json(value)
            case Enumeration(members=members):
                return self._name(members[value])
            case ListOf(item):
                return [self._value(element, item) for element in value]
            case MapOf(key, item):
                return [[self._value(k, key), self._value(v, item)] for k, v in value.items()]
            case Struct() as struct:
                pairs = zip(struct.parts, value, strict=True)
                return {
                    self._part(struct, name): self._value(part, of) for (name, of), part in pairs
                }
            case CodeType():  # Code that play never runs is not compiled, and is its own routine.
                return (self._machine.routines.get(value) or value).key
            case inner if types.is_record(inner):
                return self._reference(value)
        return value
