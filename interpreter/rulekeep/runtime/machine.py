"""One game's state: a compiled module's own namespace, with a record for every entry."""

from __future__ import annotations

import builtins
import dataclasses
import math
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from traceback import clear_frames
from types import CodeType, GeneratorType
from typing import Any

from rulekeep.runtime import helpers
from rulekeep.runtime.blame import blamed, held_at
from rulekeep.runtime.dice import Die, throw
from rulekeep.runtime.drafts import settled
from rulekeep.runtime.errors import FAULTS, Fault, Origin, RuleError, chain_of
from rulekeep.runtime.memory import DEEP_STACK
from rulekeep.runtime.meter import Meter
from rulekeep.runtime.ordinary import BoldMeter
from rulekeep.runtime.values import Deferred, Go, Record
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.dice import Dice
from rulekeep_dsl.typed.program import Computed, Program
from rulekeep_dsl.typed.symbols import Entry, Local, Policy, Question, Routine, Variable
from rulekeep_dsl.typed.types import Field, Kind


@dataclass(frozen=True)
class Module:
    """Compiled routines. It holds no state, so any number of machines can share it."""

    program: Program
    code: CodeType
    text: str
    """What `code` was compiled from, which another version of Python can compile too."""
    names: dict[Any, str]
    constants: dict[str, t.Value]
    origins: Sequence[Origin | None]
    changed_fields: Sequence[Field]
    drafted: Container[object]
    answerers: Mapping[tuple[Policy | None, Question], Routine]
    spawned_with: Container[Field]
    """The fields that some `spawn` gives a copy."""
    unchanged: Container[Entry]
    is_bold: bool

    _scopes: dict[Origin, list[Local]] = dataclasses.field(default_factory=dict)

    def in_scope(self, origin: Origin) -> list[Local]:
        """The variables that an author could name there."""
        if origin not in self._scopes:
            inner = t.set_before(origin.span, self.program.bodies[origin.routine])
            found = dict.fromkeys([*origin.routine.parameters, *inner])
            self._scopes[origin] = [local for local in found if local.name]
        return self._scopes[origin]


class Machine:
    """One game's state. Code that is listened to calls `host`; quiet code needs `draw_from`."""

    def __init__(self, module: Module, die: Die, host: object = None) -> None:
        self.module = module
        self.program = program = module.program
        self.die = die
        self._names = module.names
        self._globals: dict[str, Any] = {
            "__builtins__": {"__build_class__": builtins.__build_class__},
            "__name__": "rules",
            **helpers.NAMESPACE,
            **{cls.__name__: cls for cls in (Record, Go, Deferred)},
            "Generator": GeneratorType,
            "host": host,
            "floor": math.floor,
            "lot": self.lot,
            "throw": self._sorted_throw,
            "natural": lambda dice: throw(dice, self.die).natural,
        }
        self.meter = (BoldMeter if module.is_bold else Meter)(self._globals)
        self.lasting: tuple[set[Record], list[tuple[Record, Field]]] | None = None
        """Once found: the records that entries lead to, and their changing fields."""
        exec(module.code, self._globals)
        self.records = {entry: self.new_record(entry.kind, entry.id) for entry in program.content}
        self._globals.update({name: self.bind(value) for name, value in module.constants.items()})
        starts = program.initial.items()
        self._start = {self._name(variable): self.bind(start.value) for variable, start in starts}
        self._globals.update(self._start)
        self._fill_records()
        self.meter.reset()

    def _name(self, variable: Variable) -> str:
        return self._names.get(variable, f"unused {variable.role} {variable.key}")

    def _fill_records(self) -> None:
        content, defaults = self.program.content, self.program.defaults
        fields = {kind: kind.fields for kind in self.program.kinds}
        computed: list[tuple[Entry, Field, Computed]] = []
        slots = self._names
        shared = {
            field: self.bind(default.value)
            for field, default in defaults.items()
            if not isinstance(default, Computed)
        }
        for entry, record in self.records.items():
            given = content[entry]
            for field in fields[entry.kind]:
                if field in given:
                    setattr(record, slots[field], self.bind(given[field].value))
                elif field in shared:
                    setattr(record, slots[field], shared[field])
                elif isinstance(default := defaults[field], Computed):
                    computed.append((entry, field, default))
        for entry, field, default in computed:
            self._compute(entry, field, default)
        changed = [entry for entry in self.records if entry not in self.module.unchanged]
        for field in self.module.changed_fields:
            owners = (self.records[entry] for entry in changed if field in fields[entry.kind])
            self._globals[f"start_{self._names[field]}"] = [
                (owner, self.get(owner, field)) for owner in owners
            ]

    def _compute(self, entry: Entry, field: Field, default: Computed) -> None:
        record, place = self.records[entry], Origin(default.routine, entry.span)
        self.meter.renew()
        with self.guarded(place):
            try:
                value = self.function(default.routine)(
                    *(self.get(record, above) for above in default.inputs)
                )
            except AttributeError as error:
                message = "this default reads another entry's default that is not yet worked out"
                raise Fault(message).with_traceback(error.__traceback__) from None
        self.set(record, field, value)

    def bind(self, value: t.Value) -> t.Value:
        """A constant as this machine holds it."""
        if type(value) is tuple:
            return tuple(map(self.bind, value))
        if type(value) is dict:
            return {self.bind(key): self.bind(item) for key, item in value.items()}
        if type(value) is Routine:
            return self._globals.get(self._names.get(value, ""), value)
        return self.records[value] if type(value) is Entry else value

    def start_here(self, fields: Iterable[tuple[Record, Field, t.Value]]) -> None:
        """Has `reset` go back to the present state, in which the changing fields are these."""
        self._start = {self._name(variable): self[variable] for variable in self.program.initial}
        starts: dict[Field, list[tuple[Record, t.Value]]] = defaultdict(list)
        for record, field, value in fields:
            if self.entries.get(record) not in self.module.unchanged:
                starts[field].append((record, value))
        for field in self.module.changed_fields:
            self._globals[f"start_{self._names[field]}"] = starts[field]

    def reset(self) -> None:
        """Back to the state that the packs describe, or that of the last `start_here`."""
        self._globals.update(self._start)
        self._globals["reset"]()
        self.meter.reset()

    # State

    def class_of(self, kind: Kind) -> type[Record]:
        cls: type[Record] = self._globals[self._names[kind]]
        return cls

    def new_record(self, kind: Kind, id_: str) -> Record:
        record = self.class_of(kind)()
        record.id = id_
        return record

    @cached_property
    def _kinds(self) -> dict[type, Kind]:
        return {self.class_of(kind): kind for kind in self.program.kinds}

    @cached_property
    def entries(self) -> dict[Record, Entry]:
        return {record: entry for entry, record in self.records.items()}

    @cached_property
    def namesakes(self) -> dict[str, list[Entry]]:
        """The entries that have each id."""
        found = defaultdict(list)
        for entry in self.records:
            found[entry.id].append(entry)
        return found

    @cached_property
    def _owners(self) -> dict[Field, list[Record]]:
        owners = defaultdict(list)
        for entry, record in self.records.items():
            for field in entry.kind.fields:
                owners[field].append(record)
        return owners

    def owners_of(self, field: Field) -> Sequence[Record]:
        """The entries' records that have it."""
        return self._owners[field]

    def kind_of(self, record: Record) -> Kind:
        return self._kinds[type(record)]

    def originals(self, record: Record) -> list[Entry]:
        """The entry that it is, or else those that it can be a copy of."""
        if own := self.entries.get(record):
            return [own]
        kind = self._kinds.get(type(record))
        return [entry for entry in self.namesakes.get(record.id, ()) if entry.kind is kind]

    def fields_behind(self, values: Iterable[t.Value]) -> Iterator[tuple[Field, t.Value]]:
        """Each field, with its value, of every record that these values lead to."""
        waiting, seen = [*values], set[Record]()
        while waiting:
            for record in t.leaves(waiting.pop()):
                if isinstance(record, Record) and record not in seen:
                    seen.add(record)
                    for field in self.kind_of(record).fields:
                        waiting.append(value := self.get(record, field))
                        yield field, value

    def get(self, record: Record, field: Field) -> t.Value:
        return settled(getattr(record, self._names[field]))

    def set(self, record: Record, field: Field, value: t.Value) -> None:
        setattr(record, self._names[field], value)

    def __getitem__(self, variable: Variable) -> t.Value:
        return settled(self._globals[self._name(variable)])

    def __setitem__(self, variable: Variable, value: t.Value) -> None:
        self._globals[self._name(variable)] = value

    # Running

    def function(self, routine: Routine) -> Callable[..., Any]:
        function: Callable[..., Any] = self._globals[self._names[routine]]
        return function

    def intercept(self, routine: Routine, notice: Callable[..., None]) -> None:
        """From now on `notice` is given the arguments of each call that was not inlined."""
        original = self.function(routine)

        def noticed(*arguments: t.Value) -> t.Value:
            notice(*arguments)
            return original(*arguments)

        self._globals[self._names[routine]] = noticed

    @cached_property
    def routines(self) -> dict[Callable[..., Any], Routine]:
        return {self.function(named): named for named in self._names if isinstance(named, Routine)}

    def call(self, routine: Routine, *arguments: t.Value) -> t.Value:
        """Runs a routine that never pauses to its end, with a full budget of steps."""
        self.meter.renew()
        try:
            with DEEP_STACK:
                result = self.function(routine)(*arguments)
                while type(result) is Go:
                    result = result.function(*result.arguments)
        except FAULTS as fault:
            raise self._placed(fault, [Origin(routine, routine.span)]) from None
        return result

    @contextmanager
    def guarded(self, *callers: Origin) -> Iterator[None]:
        """Turns a fault into a `RuleError`. `callers` are the rules that wait outside this call."""
        try:
            with DEEP_STACK:
                yield
        except FAULTS as fault:
            raise self._placed(fault, callers) from None

    def _placed(self, fault: BaseException, callers: Sequence[Origin]) -> RuleError:
        chain = chain_of(fault, self.module.origins)
        entered = Origin(chain[0].routine, chain[0].routine.span) if chain else None
        error = RuleError.of(fault, [caller for caller in callers if caller != entered] + chain)
        self.blame(error, held_at(fault))
        clear_frames(fault.__traceback__)  # The error must not keep alive all that the rules held.
        return error

    def blame(self, error: RuleError, held: Iterable[t.Value]) -> RuleError:
        in_hand = (self.originals(value) for value in held if isinstance(value, Record))
        return blamed(error, self.program, (entries[0] for entries in in_hand if entries))

    def draw_from(self, random: Callable[[], float]) -> None:
        self._globals["random"] = random

    @contextmanager
    def drawing_lots(self, draw: Die) -> Iterator[None]:
        """Lots come from `draw` for a while, and leave the dice alone."""
        self._globals["lot"] = draw
        try:
            yield
        finally:
            self._globals["lot"] = self.lot

    def _sorted_throw(self, dice: Dice) -> tuple[int, tuple[int, ...]]:
        thrown = throw(dice, self.die)
        return thrown.natural, tuple(sorted(thrown.faces))

    def lot(self, count: int) -> int:
        if count < 1:
            raise Fault("there is nothing here to pick from")
        return 1 if count == 1 else self.die(count)
