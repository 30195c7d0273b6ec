"""What a value may hold, as a set of bits: one for each record and for each common constant.

A list, a map or a struct has the bits of all that is inside it. Its type tells them apart again.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import reduce
from math import inf
from operator import or_
from typing import NamedTuple, TypeAlias

from rulekeep.ir.optimise.settled import Open
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.dice import Dice
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Entry, Routine
from rulekeep_dsl.typed.types import Basic, Kind, Type

Holding: TypeAlias = int

OTHER, NATURAL, FILLED, NONE, FALSE, TRUE = (1 << place for place in range(6))
"""`OTHER` is any scalar at all, and `NATURAL` any number that is not negative. `FILLED` is a list,
a map or a struct with something in it.
"""
_NUMBERS = range(-1, 32)
_CONSTANTS = (None, False, True, "", *_NUMBERS)


class Copy(NamedTuple):
    """Every record that is spawned from this entry."""

    entry: Entry


class Made(NamedTuple):
    """Every record of this kind that comes from no entry."""

    kind: Kind


class Holdings:
    def __init__(self, program: Program) -> None:
        routines = dict.fromkeys(each for code in program.implementations.values() for each in code)
        records: list[Entry | Copy | Made] = [*program.content, *map(Copy, program.content)]
        records += map(Made, program.kinds)
        self._things: list[t.Value] = [OTHER, NATURAL, FILLED, *_CONSTANTS, *routines, *records]
        self._bits = {
            (type(thing), thing): 1 << place
            for place, thing in enumerate(self._things)
            if place > 2
        }
        self._naturals = NATURAL | self._all(range(_NUMBERS.stop))
        self._scalars = OTHER | NATURAL | self._all(_CONSTANTS[1:])
        self._code = self._all(routines)
        self._lone = self._all([*_CONSTANTS, *program.content])
        self._of_type: dict[Type, Holding] = dict.fromkeys(program.kinds, 0)
        for record in records:
            for kind in kind_of(record).lineage:
                self._of_type[kind] |= self.of(record)
        self.records = self._all(records)

    def _all(self, things: t.Value) -> Holding:
        return union(map(self.of, things))

    def of(self, value: t.Value) -> Holding:
        """What this one value holds."""
        if type(value) is dict:
            value = (*value, *value.values())
        if isinstance(value, tuple) and not isinstance(value, Dice | Copy | Made):
            return self._all(value) | (FILLED if value else 0)
        if value is Open.NATURAL or (type(value) is int and value >= _NUMBERS.stop):
            return NATURAL
        is_listed = value is None or isinstance(value, int | str | Entry | Routine | Copy | Made)
        return self._bits.get((type(value), value), OTHER) if is_listed else OTHER

    def of_type(self, type_: Type) -> Holding:
        """All that a value of this type could hold."""
        if type_ not in self._of_type:
            self._of_type[type_] = self._work_out(type_)
        return self._of_type[type_]

    def _work_out(self, type_: Type) -> Holding:
        match type_:
            case types.Optional(inner):
                return NONE | self.of_type(inner)
            case types.ListOf(inner):
                return FILLED | self.of_type(inner)
            case types.MapOf(key, item):
                return FILLED | self.of_type(key) | self.of_type(item)
            case types.Struct(parts=parts):
                return FILLED | union(self.of_type(part) for _, part in parts)
            case types.CodeType():
                return self._code
            case Basic.BOOL:
                return FALSE | TRUE
            case Basic.RECORD:
                return self.records
            case Basic.NONE | Basic.NOTHING | Basic.EMPTY | Basic.UNKNOWN:
                return (1 << len(self._things)) - 1
            case Basic.TEXT:
                return OTHER | self.of("")
        return OTHER | NATURAL | self._all(_NUMBERS)

    def things(self, holding: Holding) -> Iterator[t.Value]:
        """The constants or the records that it has a bit for."""
        holding &= ~(OTHER | NATURAL | FILLED)
        while holding:
            yield self._things[place := holding.bit_length() - 1]
            holding ^= 1 << place

    def whole_kind(self, holding: Holding) -> Holding:
        """All of its kind, if it holds records of just one."""
        last = next(self.things(holding & self.records), None)
        kind = self.of_type(kind_of(last)) if last else 0
        return 0 if holding & ~kind else kind

    def is_lone(self, holding: Holding) -> bool:
        """Whether it is just one constant or entry."""
        return holding.bit_count() == 1 and bool(holding & self._lone)

    def is_empty(self, holding: Holding, type_: Type) -> bool:
        """Whether it is surely a list or a map with nothing in it."""
        match type_:
            case types.ListOf(inner) | types.MapOf(inner, _):
                return not (holding & FILLED and holding & self.of_type(inner))
        return False

    def may_meet(self, first: Holding, second: Holding) -> bool:
        """Whether a scalar or a record in the one may equal one in the other."""
        return bool(self._spelt_out(first) & self._spelt_out(second) & ~FILLED)

    def _spelt_out(self, holding: Holding) -> Holding:
        if holding & OTHER:
            return holding | self._scalars
        return holding | self._naturals if holding & NATURAL else holding

    def bounds(self, holding: Holding) -> tuple[float, float]:
        """The least and the greatest number that it may be."""
        if holding & OTHER:
            return -inf, inf
        numbers = [*self.things(holding), *((0, inf) if holding & NATURAL else ())]
        return min(numbers), max(numbers)


def union(holdings: Iterable[Holding]) -> Holding:
    return reduce(or_, holdings, 0)


def kind_of(record: Entry | Copy | Made) -> Kind:
    return record.entry.kind if isinstance(record, Copy) else record.kind
