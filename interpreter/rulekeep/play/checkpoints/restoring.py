"""Puts a snapshot back into a fresh machine, whose packs may have changed since it was taken."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from rulekeep.play.checkpoints import unnamed
from rulekeep.play.checkpoints.dice import dice_from_json
from rulekeep.play.checkpoints.snapshots import SECTIONS, Baseline, Fields, Json, Snapshot
from rulekeep.runtime.values import Labelled, Record
from rulekeep_dsl import limits
from rulekeep_dsl.roles import Role
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.program import Computed, Program
from rulekeep_dsl.typed.symbols import Entry, Routine
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import (
    Basic,
    CodeType,
    Enumeration,
    ListOf,
    MapOf,
    Struct,
    Symbol,
    Type,
)

_S = TypeVar("_S", bound=Symbol)


class Unusable(Exception):
    """The snapshot cannot be put back. The message goes on from the name of its file."""


@dataclass(frozen=True)
class Restored:
    """`dropped` names what had changed, is gone from the packs, and is needed by nothing else."""

    arguments: tuple[Value, ...]
    dropped: list[str]


def rule_of(snapshot: Snapshot, program: Program) -> Routine:
    """Among all bodies, since the layer under a `wrap` is in no namespace.

    If that wrap has gone, the rule itself takes the layer's place.
    """
    rules = _by_key(routine for routine in program.bodies if routine.role is Role.RULE)
    key, before, pack = snapshot["rule"].partition(" before ")
    if rule := rules.get(key):
        return rules.get(f"{rule.key}{before}{pack}", rule)
    raise _gone([snapshot["rule"]])


def restore(baseline: Baseline, snapshot: Snapshot, rule: Routine | None = None) -> Restored:
    return _Reader(baseline, snapshot).restore(rule)


def _gone(keys: Iterable[str]) -> Unusable:
    return Unusable(f"needs what the packs no longer have: {', '.join(f'`{k}`' for k in keys)}")


def _by_key(symbols: Iterable[_S]) -> dict[str, _S]:
    listed = list(symbols)
    former = {key: symbol for symbol in listed for key in symbol.former_keys}
    return former | {symbol.key: symbol for symbol in listed}


class _Reader:
    def __init__(self, baseline: Baseline, snapshot: Snapshot) -> None:
        self._baseline = baseline
        self._machine = baseline.machine
        self._program = baseline.machine.program
        self._snapshot = snapshot
        self._entries = _by_key(baseline.entries)
        self._made: dict[str, Record | None] = {}
        self._needed: dict[str, None] = {}
        self._dropped: dict[str, None] = {}

    def restore(self, rule: Routine | None) -> Restored:
        machine, snapshot = self._machine, self._snapshot
        unfinished = self._make_records()
        for role, section in SECTIONS.items():
            variables = _by_key(
                variable for variable in self._baseline.variables if variable.role == role
            )
            for key, written in snapshot.get(section, {}).items():
                if variable := variables.get(key):
                    machine[variable] = self._value(written, variable.type, key)
                else:
                    self._dropped[key] = None
        for key, changes in snapshot.get("entries", {}).items():
            if entry := self._entry(key):
                self._set(machine.records[entry], self._fields(entry.kind, changes))
            else:
                self._dropped[key] = None
        arguments = self._arguments(rule) if rule else ()
        if self._needed:
            raise _gone(self._needed)
        for record, values in unfinished:
            self._work_out_defaults(record, values)
        return Restored(arguments, list(self._dropped))

    def _entry(self, key: str) -> Entry | None:
        if then := self._snapshot.get("unnamed"):
            return self._entries.get(unnamed.present_key(key, then, self._baseline.digests) or "")
        return self._entries.get(key)

    def _make_records(self) -> list[tuple[Record, Fields]]:
        """They are all made before any is filled, as they may refer to one another."""
        kinds, written = _by_key(self._program.kinds), self._snapshot.get("records", {})
        for label, stored in written.items():
            kind = kinds.get(stored["kind"])
            self._made[label] = kind and self._machine.new_record(kind, stored["id"])
        filled = []
        for label, stored in written.items():
            if (record := self._made[label]) is None:
                continue
            kind = self._machine.kind_of(record)
            values = self._baseline.defaults(kind)
            if "like" in stored:
                if (original := self._entry(stored["like"])) and original.kind is kind:
                    values = self._baseline.entries[original]
                    record.id = original.id
                else:
                    self._needed[stored["like"]] = None
            values = values | self._fields(kind, stored["fields"])
            self._set(record, values)
            filled.append((record, values))
        return filled

    def _work_out_defaults(self, record: Record, values: Fields) -> None:
        kind = self._machine.kind_of(record)
        for field in (declared for declared in kind.fields if declared not in values):
            default = self._program.defaults.get(field)
            if not isinstance(default, Computed):
                raise Unusable(f"has a `{kind}` from before `{field.key}`, which has no default")
            inputs = (self._machine.get(record, needed) for needed in default.inputs)
            self._machine.set(record, field, self._machine.call(default.routine, *inputs))

    def _fields(self, kind: types.Kind, written: dict[str, Json]) -> Fields:
        fields = _by_key(kind.fields)
        for key in (key for key in written if key not in fields):
            self._dropped[key] = None
        return {
            fields[key]: self._value(value, fields[key].type, key)
            for key, value in written.items()
            if key in fields
        }

    def _set(self, record: Record, values: Fields) -> None:
        for field, value in values.items():
            self._machine.set(record, field, value)

    def _arguments(self, rule: Routine) -> tuple[Value, ...]:
        written, values = self._snapshot.get("arguments", {}), []
        for parameter in rule.parameters:
            if parameter.name in written:
                values.append(self._value(written[parameter.name], parameter.type, parameter.name))
            elif default := self._program.parameter_defaults.get(parameter):
                values.append(self._machine.bind(default.value))
            else:
                raise Unusable(f"is from before `{rule.key}` took `{parameter.name}`")
        return tuple(values)

    def _value(self, written: Json, type_: Type, holder: str) -> Value:
        try:
            return self._read(written, type_)
        except (ValueError, TypeError, KeyError):
            raise Unusable(f"holds something for `{holder}` that is not {type_}") from None

    def _read(self, written: Json, type_: Type) -> Value:
        match types.present(type_), written:
            case _, None if isinstance(type_, types.Optional):
                return None
            case Basic.INT, int() if type(written) is int and abs(written) <= limits.NUMBER:
                return written
            case Basic.INT, {"total": total, "parts": list(parts)}:
                number = Labelled(self._read(total, Basic.INT))
                number.parts = tuple((str(a), self._read(b, Basic.INT)) for a, b in parts)
                return number
            case (Basic.BOOL, bool()) | (Basic.TEXT, str()):
                return written
            case Basic.DICE, str() | dict():
                return dice_from_json(written)
            case types.DiceOf(symbol), dict():
                return dice_from_json(written, symbol)
            case Enumeration(members=members), str():
                member = _by_key(members).get(written)
                return members.index(member) if member else self._need(written)
            case ListOf(item), list():
                return tuple(self._read(element, item) for element in written)
            case MapOf(key, item), list():
                return {self._read(k, key): self._read(v, item) for k, v in written}
            case Struct(parts=parts), dict():
                return tuple(self._read(written.get(name), of) for name, of in parts)
            case CodeType() as code, str():
                fields = self._program.implementations.items()
                routines = _by_key(
                    routine for field, bodies in fields if field.type == code for routine in bodies
                )
                return self._machine.bind(routines.get(written) or self._need(written))
            case inner, str() if types.is_record(inner):
                return self._record(written, inner)
        raise ValueError(written)

    def _record(self, written: str, wanted: Type) -> Value:
        if written in self._made:
            record, key = self._made[written], self._snapshot["records"][written]["kind"]
        elif "::" in written:
            entry = self._entry(written)
            record, key = entry and self._machine.records[entry], written
        else:
            raise ValueError(written)
        if record is None:
            return self._need(key)
        if not types.fits(self._machine.kind_of(record), wanted):
            raise ValueError(written)
        return record

    def _need(self, key: str) -> Value:
        """Reading goes on with None, so that one message can name all that is missing."""
        self._needed[key] = None
