"""Writes down a game's state as JSON values: by name, and only where it differs from the packs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any, TypeAlias

from rulekeep.play.checkpoints import unnamed
from rulekeep.play.checkpoints.dice import dice_as_json
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.values import Labelled, Record
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.symbols import Entry, Routine, Variable
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import CodeType, Enumeration, Field, Kind, ListOf, MapOf, Struct, Type

Json: TypeAlias = Any
Snapshot: TypeAlias = dict[str, Json]
Fields: TypeAlias = dict[Field, Value]
Held: TypeAlias = dict[tuple[str, Type], Value]

SECTIONS = {Storage.STATE: "state", Storage.JOURNAL: "journals", Storage.ACTIVE: "conditions"}
"""Where a snapshot keeps the variables of each role. Settings belong to the packs."""


class Baseline:
    """What a machine held before anything ran."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.written_lines: dict[Variable, list[Json]] = defaultdict(list)
        fields = {kind: kind.fields for kind in machine.program.kinds}
        self.entries: dict[Entry, Fields] = {
            entry: {field: machine.get(record, field) for field in fields[entry.kind]}
            for entry, record in machine.records.items()
        }
        self.changing = [
            (entry, field)
            for entry in machine.records
            for field in fields[entry.kind]
            if field.changing
        ]
        self.variables = {
            variable: machine[variable]
            for variable in machine.program.initial
            if variable.role in SECTIONS
        }

    @cached_property
    def digests(self) -> unnamed.Digests:
        return unnamed.digests(self.entries)

    @cached_property
    def namesakes(self) -> dict[tuple[Kind, str], list[Entry]]:
        """The entries that a record of some kind and id can have been spawned from."""
        found = defaultdict(list)
        for entry in self.entries:
            found[entry.kind, entry.id].append(entry)
        return dict(found)

    def defaults(self, kind: Kind) -> Fields:
        """Those that are not worked out from other fields."""
        given = ((field, self.machine.program.defaults.get(field)) for field in kind.fields)
        return {
            field: self.machine.bind(initial.value)
            for field, initial in given
            if isinstance(initial, t.Const)
        }


def take(
    baseline: Baseline, rule: Routine | None = None, arguments: Sequence[Value] = ()
) -> Snapshot:
    """With a rule, it is the snapshot of a checkpoint. Empty sections are left out."""
    names = [(parameter.name, parameter.type) for parameter in rule.parameters] if rule else []
    snapshot = _Writer(baseline).snapshot(dict(zip(names, arguments, strict=True)))
    return {"rule": rule.key, **snapshot} if rule else snapshot


def take_holding(baseline: Baseline, held: Held, *, with_journals: bool = False) -> Snapshot:
    """With values from outside the state as its `arguments`."""
    return _Writer(baseline).snapshot(held, with_journals=with_journals)


def size_of(snapshot: Snapshot) -> int:
    """Roughly how many values it holds."""
    sections = (snapshot.get(name, {}) for name in ("arguments", *SECTIONS.values()))
    owners = (snapshot.get("entries", {}).values(), snapshot.get("records", {}).values())
    parts = (*sections, *owners[0], *(record["fields"] for record in owners[1]))
    return sum(
        len(value) if type(value) is list else 1 for part in parts for value in part.values()
    )


def _same(first: Value, second: Value) -> bool:
    """Stricter than `==`, since the order of a map and the parts of a number can both be seen."""
    if first is second:
        return True
    if type(first) is not type(second) or isinstance(first, Labelled):
        return False
    if isinstance(first, dict):
        return _same(tuple(first.items()), tuple(second.items()))
    if type(first) is tuple:
        return len(first) == len(second) and all(map(_same, first, second))
    return bool(first == second)


class _Writer:
    def __init__(self, baseline: Baseline) -> None:
        self._baseline = baseline
        self._machine = baseline.machine
        self._labels: dict[Record, str] = {}
        self._made: list[Record] = []
        self._lists: dict[str, Sequence[str]] = {}
        self._passing_mentions = 0
        """How often something has been named in a way that holds for this snapshot alone."""

    def snapshot(self, held: Held, *, with_journals: bool = True) -> Snapshot:
        machine, baseline = self._machine, self._baseline
        found: Snapshot = defaultdict(dict)
        for (name, type_), value in held.items():
            found["arguments"][name] = self._value(value, type_)
        for variable, start in baseline.variables.items():
            if variable.role is Storage.JOURNAL:
                if with_journals and machine[variable]:
                    found[SECTIONS[variable.role]][variable.key] = self._journal(variable)
            elif not _same(value := machine[variable], start):
                found[SECTIONS[variable.role]][variable.key] = self._value(value, variable.type)
        for entry, field in baseline.changing:
            value = machine.get(machine.records[entry], field)
            if not _same(value, baseline.entries[entry][field]):
                changes = found["entries"].setdefault(self._key(entry), {})
                changes[field.key] = self._value(value, field.type)
        for record in self._made:  # It grows as records lead to others.
            found["records"][self._labels[record]] = self._record(record)
        return {**found, "unnamed": self._lists} if self._lists else dict(found)

    def _journal(self, journal: Variable) -> list[Json]:
        """It only grows, so lines that name nothing made in play are written once."""
        assert isinstance(journal.type, ListOf)
        known = self._baseline.written_lines[journal]
        written = list(known)
        for line in self._machine[journal][len(known) :]:
            mentions = self._passing_mentions
            written.append(self._value(line, journal.type.item))
            if mentions == self._passing_mentions and len(known) == len(written) - 1:
                known.append(written[-1])
        return written

    def _record(self, record: Record) -> Json:
        baseline, kind = self._baseline, self._machine.kind_of(record)
        values = {field: self._machine.get(record, field) for field in kind.fields}

        def differing(base: Fields) -> list[Field]:
            return [
                field
                for field in values
                if field not in base or not _same(values[field], base[field])
            ]

        written: Json = {"kind": kind.key, "id": record.id}
        if originals := baseline.namesakes.get((kind, record.id)):
            original = min(originals, key=lambda entry: len(differing(baseline.entries[entry])))
            written["like"], base = self._key(original), baseline.entries[original]
        else:
            base = baseline.defaults(kind)
        fields = {field.key: self._value(values[field], field.type) for field in differing(base)}
        return {**written, "fields": fields}

    def _key(self, entry: Entry) -> str:
        for key in unnamed.lists_around(entry.key):
            if key in self._baseline.digests:
                self._lists[key] = self._baseline.digests[key]
                self._passing_mentions += 1
        return entry.key

    def _reference(self, record: Record) -> str:
        if entry := self._machine.entries.get(record):
            return self._key(entry)
        self._passing_mentions += 1
        if record not in self._labels:
            self._made.append(record)
            self._labels[record] = f"#{len(self._made)}"
        return self._labels[record]

    def _value(self, value: Value, type_: Type) -> Json:
        match types.present(type_):
            case _ if value is None:
                return None
            case types.Basic.INT if isinstance(value, Labelled):
                return {"total": int(value), "parts": [[a, int(b)] for a, b in value.parts]}
            case types.Basic.DICE | types.DiceOf():
                return dice_as_json(value)
            case Enumeration(members=members):
                return members[value].key
            case ListOf(item):
                return [self._value(element, item) for element in value]
            case MapOf(key, item):
                return [[self._value(k, key), self._value(v, item)] for k, v in value.items()]
            case Struct(parts=parts):
                pairs = zip(parts, value, strict=True)
                return {name: self._value(part, of) for (name, of), part in pairs}
            case CodeType():
                return self._machine.routines[value].key
            case inner if types.is_record(inner):
                return self._reference(value)
        return value
