"""Entries and settings as the rules see them, each value with the bases and patches behind it."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import cached_property
from textwrap import dedent

from rulekeep.authoring.provenance.history import History, Place, name_of
from rulekeep.authoring.provenance.parts import Contribution, Part
from rulekeep.backends.python.module import starting_machine
from rulekeep.loading import Misuse
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.values import id_of
from rulekeep_dsl.diagnostics import suggest
from rulekeep_dsl.source import COMMAND_LINE
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.names import split
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.ranges import Range
from rulekeep_dsl.typed.symbols import Collection, Entry, Routine, Variable
from rulekeep_dsl.typed.types import CodeType, Enumeration, Field, ListOf, MapOf

SETTINGS = "settings"


class ContentTracer:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._history = History(program)

    @cached_property
    def _machine(self) -> Machine:
        """It works out the defaults that depend on other fields."""
        return starting_machine(self._program)

    @property
    def names(self) -> list[str]:
        return [SETTINGS, *self._program.variables.by_name]

    def knows(self, name: str) -> bool:
        return (name == SETTINGS and bool(self._program.manifests)) or bool(self._variables(name))

    def collections_with(self, id_: str) -> list[Collection]:
        return [collection for collection, ids in self._program.entries.items() if ids.called(id_)]

    def at(self, path: str) -> list[Part]:
        first, *rest = path.split(".")
        found = list(self._roots(first, rest[:1]))
        for step in rest:
            inside = [inner for part in found for inner in part.parts]
            if not (found := [part for part in inside if _is_called(part, step)]):
                hint = suggest(step, (part.name for part in inside))
                raise Misuse(f"`{first}` has no `{step}`", hint)
            first = f"{first}.{step}"
        return [replace(part, name=path) for part in found]

    def _variables(self, name: str) -> list[Variable | Collection]:
        nearest = self._program.visibility.nearest
        called = self._program.variables.called(name)
        return [symbol for symbol in called if nearest([symbol], name, COMMAND_LINE)]

    def _roots(self, name: str, wanted: list[str]) -> Iterator[Part]:
        if name == SETTINGS:
            yield Part(name, SETTINGS, None, (), tuple(map(self._variable, self._program.settings)))
        for symbol in self._variables(name):
            if isinstance(symbol, Variable):
                yield self._variable(symbol)
            else:
                # Of a large collection, only the entry that is wanted is worth tracing.
                chosen = [e for step in wanted for e in self._program.entries[symbol].called(step)]
                parts = (self._entry(entry) for entry in chosen or symbol.entries)
                origins = (Contribution("declare", symbol.span),)
                yield Part(name, str(ListOf(symbol.kind)), None, origins, tuple(parts))

    def _variable(self, variable: Variable) -> Part:
        start = replace(self._program.initial[variable], type=variable.type)
        place = Place(variable, f"{SETTINGS}.{variable}")
        return self._value(variable.name, start, place, Contribution("set", start.span))

    def _entry(self, entry: Entry) -> Part:
        place = Place(entry, entry.name)
        origins = [Contribution("declare", entry.span), *self._history.patched(place)]
        if base := self._program.bases.get(entry):
            origins.append(Contribution("based_on", entry.span, base.name))
        return Part(entry.id, str(entry.kind), None, tuple(origins), self._fields(entry, place))

    def _fields(self, entry: Entry, place: Place) -> tuple[Part, ...]:
        parts = {field: self._field(entry, field, place.into(field)) for field in entry.kind.fields}
        if place.steps and (base := self._program.bases.get(entry)):
            # The history of a record inside another knows nothing of that record's own base.
            ours, through = (
                self._program.content[entry],
                Contribution("based_on", entry.span, base.name),
            )
            for field, theirs in self._program.content.get(base, {}).items():
                if field in ours and ours[field].span == theirs.span:
                    origins = self._field(base, field, Place(base, base.name).into(field)).origins
                    parts[field] = replace(parts[field], origins=(*origins, through))
        return tuple(parts.values())

    def _field(self, entry: Entry, field: Field, place: Place) -> Part:
        given = self._program.content[entry].get(field)
        known = given or self._program.defaults[field]
        default, start = self._program.defaults.get(field), Contribution("default", field.span)
        # A patch inside a default leaves the rest of it where it was.
        if given and not (isinstance(default, t.Const) and default.span == given.span):
            start = Contribution("set", given.span)
        if not isinstance(known, t.Const):
            text = id_of(self._machine.get(self._machine.records[entry], field), field.type)
        elif isinstance(field.type, CodeType):
            text = _code(known.value) if given else known.span.text.partition("=")[2].strip()
        else:
            return self._value(field.name, replace(known, type=field.type), place, start)
        return Part(field.name, str(field.type), text, self._history.of(place, start))

    def _value(self, name: str, held: t.Const, place: Place, start: Contribution) -> Part:
        origins = self._history.of(place, start)
        if place.holds(held.value):
            return Part(name, str(held.value.kind), None, origins, self._fields(held.value, place))
        parts = tuple(self._items(held, place, start))
        is_table = isinstance(of := types.present(held.type), MapOf) and of.key == types.RANGE
        if is_table or any(part.value is None for part in parts):
            return Part(name, str(held.type), None, origins, parts)
        keyed = parts if isinstance(held.value, dict) else ()
        return Part(name, str(held.type), id_of(held.value, held.type), origins, keyed)

    def _items(self, held: t.Const, place: Place, start: Contribution) -> Iterator[Part]:
        """The parts of a list or a map."""
        items: list[tuple[Hashable, t.Value]]
        match types.present(held.type):
            case MapOf(Enumeration(members=members), item) if held.value:
                items = [(members[key], element) for key, element in held.value.items()]
            case MapOf(types.RANGE, item) if held.value:
                rows = {
                    row if _is_written_in(place, row) else key: (Range.of(*key), row)
                    for key, row in held.value.items()
                }
                items = list(rows.values())
            case MapOf(key_type, item) if held.value:
                is_record = types.is_record(key_type)
                items = [(k if is_record else id_of(k, key_type), v) for k, v in held.value.items()]
            case ListOf(item) if held.value:
                items = [
                    (element.id if _is_written_in(place, element) else at, element)
                    for at, element in enumerate(held.value, 1)
                ]
            case _:
                return
        for step, value in items:
            is_row = isinstance(step, Range) and _is_written_in(place, value)
            inner = place.into(step, name := value.id if is_row else name_of(step))
            own = Contribution("set", value.span) if inner.holds(value) else start
            yield self._value(name, t.Const(held.span, item, value), inner, own)


def _is_written_in(place: Place, value: t.Value) -> bool:
    return isinstance(value, Entry) and place.into(value.id).holds(value)


def _is_called(part: Part, step: str) -> bool:
    pack, bare = split(step)
    owners = {origin.span.pack.replace("-", "_") for origin in part.origins}
    return part.name == bare and (not pack or pack in owners)


def _code(code: Routine) -> str:
    """As patches have left it, without the marks that YAML puts around it."""
    mark, _, block = code.span.text.partition("\n")
    return dedent(block).strip() if mark.startswith(("|", ">")) else code.text or ""
