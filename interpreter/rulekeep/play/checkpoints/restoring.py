"""Puts a snapshot back into a fresh machine, whose packs may have changed since it was taken.

Every value that a snapshot holds is put back, handed to a rule of `carried`, or named among the
losses. There is no fourth way.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

from rulekeep.play.checkpoints.baseline import Baseline, Fields, Place
from rulekeep.play.checkpoints.reading import Gone, Losses, Misfit, Reader, by_key, in_words
from rulekeep.play.checkpoints.snapshots import SECTIONS, Json, Snapshot
from rulekeep.runtime.phrases import phrase, with_remark
from rulekeep.runtime.values import Record
from rulekeep_dsl.roles import Role, Storage
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.program import Carrier, Computed, Program
from rulekeep_dsl.typed.symbols import Local, Routine, Variable
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import Field, Type

_D = TypeVar("_D", Variable, Field)
_BLANKS: tuple[Json, ...] = (None, 0, [], "", {"text": ""})


class Unusable(Exception):
    """The snapshot cannot be put back, for a `reason`, or else because it names what is `gone`."""

    def __init__(self, reason: str, gone: str = "") -> None:
        super().__init__(reason, gone)

    def said_of(self, save: str) -> str:
        """What a player is told of the file that has this name."""
        reason, gone = self.args
        if gone:
            return phrase(
                "{save} needs what the packs no longer have: {names}", save=save, names=gone
            )
        return phrase(
            "{save} is damaged, or the game has changed too much: {reason}",
            save=save,
            reason=reason,
        )


class Restored(NamedTuple):
    rule: Routine | None
    arguments: tuple[Value, ...]
    losses: Losses


def rule_of(snapshot: Snapshot, program: Program) -> Routine | None:
    """The rule that a checkpoint goes on with, unless it is the start of the game.

    The layer under a `wrap` is in no namespace. If that wrap has gone, the rule takes its place.
    """
    if "rule" not in snapshot:
        return None
    rules = by_key(routine for routine in program.bodies if routine.role is Role.RULE)
    key, before, pack = snapshot["rule"].partition(" before ")
    if rule := rules.get(key):
        return rules.get(f"{rule.key}{before}{pack}", rule)
    raise _gone([snapshot["rule"]])


def restore(
    baseline: Baseline, snapshot: Snapshot, rule: Routine | None = None, *, forgiving: bool = False
) -> Restored:
    """Raises `Unusable`. If it is `forgiving`, a mention of what is gone is only a loss.

    The arguments are read for the snapshot's own rule, unless another is given.
    """
    rule = rule or rule_of(snapshot, baseline.machine.program)
    restoring = Restoring(baseline, snapshot)
    arguments = restoring.arguments(rule) if rule else ()
    losses = restoring.reader.losses
    if losses.misfits:
        raise Unusable(phrase("{thing} cannot be read", thing=losses.misfits[0]))
    if losses.gone and not forgiving:
        raise _gone(losses.gone)
    return Restored(rule, arguments, losses)


def _gone(keys: Iterable[str]) -> Unusable:
    named = ", ".join(f"`{key}`" for key in dict.fromkeys(keys))
    return Unusable("", named)


def field_in_words(owner: Record, field: str) -> str:
    """A made record may not have its name yet, or may have lost it."""
    label = ""
    with suppress(AttributeError):
        label = owner.label()
    return with_remark(label or in_words(owner.id), in_words(field))


class Restoring:
    """Making one puts the snapshot back.

    If it has only values that play has left `untouched`, a blank one that is gone is no loss.
    """

    def __init__(self, baseline: Baseline, snapshot: Snapshot, *, untouched: bool = False) -> None:
        self.reader = Reader(baseline, snapshot)
        self.given: dict[Record, Fields] = {}
        """The fields that the snapshot has for each record that was made in play."""
        self._baseline = baseline
        self._machine = baseline.machine
        self._program = baseline.machine.program
        self._snapshot = snapshot
        self._is_untouched = untouched
        self._calls: list[tuple[Routine, tuple[Value, ...]]] = []
        self._make_records()
        self._restore_variables()
        self._restore_entries()
        for record in self.given:
            self._work_out_defaults(record)
        for rule, arguments in self._calls:
            self._machine.call(rule, *arguments)

    def arguments(self, rule: Routine) -> tuple[Value, ...]:
        """Those of the checkpoint's rule. Raises `Unusable`."""
        written = dict(self._snapshot.get("arguments", {}))
        try:
            arguments = tuple(self._argument(each, written) for each in rule.parameters)
        except Gone as gone:
            raise _gone([gone.key]) from None
        except Misfit:
            reason = phrase("play cannot go on from {rule}", rule=in_words(rule.name))
            raise Unusable(reason) from None
        self.reader.losses.left_out += map(in_words, written)
        return arguments

    def _argument(self, parameter: Local, written: dict[str, Json]) -> Value:
        """Takes it out of those that are written."""
        for name in (parameter.name, *self._program.former_parameters.get(parameter, ())):
            if name in written:
                return self.reader.value(written.pop(name), parameter.type, in_words(name))
        if default := self._program.parameter_defaults.get(parameter):
            return self._machine.bind(default.value)
        raise Misfit

    # Records made in play

    def _make_records(self) -> None:
        """They are all made before any is filled, as they may refer to one another.

        One that cannot be filled is gone too, so then the others are filled again without it.
        """
        kinds, written = by_key(self._program.kinds), self._snapshot.get("records", {})
        made = self.reader.made
        for label, stored in written.items():
            kind, id_ = kinds.get(stored["kind"]), stored["id"]
            if kind is None:
                made[label] = Gone(stored["kind"])
            else:
                made[label] = self._machine.new_record(
                    kind, kind.name if kind.is_called(id_) else id_
                )
        while failed := dict(self._fill_records(written)):
            made |= failed

    def _fill_records(self, written: dict[str, Json]) -> Iterator[tuple[str, Gone]]:
        self.given, self._calls = {}, []
        for label, record in self.reader.made.items():
            if isinstance(record, Record):
                try:
                    self._fill(record, written[label])
                except Gone as gone:
                    yield label, gone

    def _fill(self, record: Record, stored: Json) -> None:
        kind = self._machine.kind_of(record)
        values = self._baseline.defaults(kind)
        if "like" in stored:
            original = self.reader.entry(stored["like"])
            if original is None or original.kind is not kind:
                raise Gone(stored["like"])
            values, record.id = self._baseline.entries[original], original.id
        self._set(record, values)
        given: Fields = {}
        for field, value in self._fields(record, stored["fields"], keeps_blanks=False):
            if field in given:
                self.reader.losses.merged.append(field_in_words(record, field.name))
            given[field] = value
        self._set(record, given)
        for field in kind.fields:
            if not (field in given or field in values or field in self._program.defaults):
                raise Gone(stored["kind"])
        self.given[record] = given

    def _set(self, record: Record, values: Fields) -> None:
        for field, value in values.items():
            self._machine.set(record, field, value)

    def _work_out_defaults(self, record: Record) -> None:
        for field in self._machine.kind_of(record).fields:
            default = self._program.defaults.get(field)
            if isinstance(default, Computed) and not self._has(record, field):
                inputs = (self._machine.get(record, needed) for needed in default.inputs)
                self._machine.set(record, field, self._machine.call(default.routine, *inputs))

    def _has(self, record: Record, field: Field) -> bool:
        return hasattr(record, self._machine.module.names[field])

    # Places

    def _restore_variables(self) -> None:
        for role, section in SECTIONS.items():
            variables = by_key(each for each in self._baseline.variables if each.role is role)
            for key, written in self._snapshot.get(section, {}).items():
                for variable, value in self._read(variables.get(key), key, written, role):
                    if role is Storage.STATE:
                        self._put(variable, value, in_words(variable.name))
                    else:
                        self._baseline[variable] += value

    def _restore_entries(self) -> None:
        for key, fields in self._snapshot.get("entries", {}).items():
            if entry := self.reader.entry(key):
                record = self._machine.records[entry]
                for field, value in self._fields(record, fields, keeps_blanks=True):
                    if field.changing:
                        self._put((entry, field), value, field_in_words(record, field.name))
                    elif value != self._machine.get(record, field):
                        self.reader.losses.left_out.append(field_in_words(record, field.name))
            elif not (self._is_untouched and all(each in _BLANKS for each in fields.values())):
                self.reader.losses.left_out.append(in_words(key))

    def _put(self, place: Place, value: Value, holder: str) -> None:
        """If two places have become one, the first keeps its value."""
        if place not in self._baseline.played:
            self._baseline[place] = value
        elif not (self._is_untouched and value == self._baseline[place]):
            self.reader.losses.merged.append(holder)

    def _fields(
        self, owner: Record, written: dict[str, Json], *, keeps_blanks: bool
    ) -> Iterator[tuple[Field, Value]]:
        fields = by_key(self._machine.kind_of(owner).fields)
        for key, value in written.items():
            if keeps_blanks or key in fields or value not in _BLANKS or self._carrier(key, owner):
                yield from self._read(fields.get(key), key, value, owner)

    def _read(
        self, declared: _D | None, key: str, written: Json, owner: Record | Storage
    ) -> Iterator[tuple[_D, Value]]:
        """Gives the value, or else has it carried, or else notes that it is lost."""
        holder = field_in_words(owner, key) if isinstance(owner, Record) else in_words(key)
        carrier = self._carrier(key, owner)
        try:
            with suppress(Misfit):
                if declared and not (carrier and self._is_for(carrier, written, declared.type)):
                    yield declared, self.reader.value(written, declared.type, holder)
                    return
            with suppress(Misfit):
                if carrier:
                    self._calls += self._calls_of(carrier.rule, written, owner)
                    return
        except Gone as gone:
            self.reader.note(gone, holder)
            return
        if declared or carrier:
            self.reader.losses.misfits.append(in_words(key))
        if not (self._is_untouched and written in _BLANKS):
            self.reader.losses.left_out.append(holder)

    # `carried`

    def _carrier(self, key: str, owner: Record | Storage) -> Carrier | None:
        for carrier in self._program.carriers:
            if isinstance(owner, Record):
                wanted = carrier.rule.parameters[0].type
                fits = carrier.is_for_field and types.fits(self._machine.kind_of(owner), wanted)
            else:
                fits = not carrier.is_for_field
            if fits and key in carrier.keys and carrier.rule in self._machine.module.names:
                return carrier
        return None

    def _is_for(self, carrier: Carrier, written: Json, present: Type) -> bool:
        """A name from another enum or kind would be read as the present type's, and be gone."""
        whole = partial(self.reader.reads_whole, written)
        taken = carrier.rule.parameters[1 if carrier.is_for_field else 0 :]
        return bool(taken) and not whole(present) and whole(taken[0].type)

    def _calls_of(
        self, rule: Routine, written: Json, owner: Record | Storage
    ) -> list[tuple[Routine, tuple[Value, ...]]]:
        """One for a state or a field, and one for each instance of a condition."""
        first = (owner,) if isinstance(owner, Record) else ()
        parameters = rule.parameters[len(first) :]
        given = (
            self._instances(written) if owner is Storage.ACTIVE else [{parameters[0].name: written}]
        )
        return [
            (rule, (*first, *(self._argument(each, named) for each in parameters)))
            for named in given
        ]

    def _instances(self, labels: Json) -> list[dict[str, Json]]:
        """The fields of each, by their bare names."""
        try:
            stored = [self._snapshot["records"][label]["fields"] for label in labels]
        except (KeyError, TypeError):
            raise Misfit from None
        return [{key.rpartition("::")[2]: value for key, value in each.items()} for each in stored]
