"""Reads a snapshot's values by the types that the packs now declare, noting all that is lost."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from rulekeep.play.checkpoints import unnamed
from rulekeep.play.checkpoints.baseline import Baseline
from rulekeep.play.checkpoints.dice import dice_from_json
from rulekeep.play.checkpoints.snapshots import Json, Snapshot
from rulekeep.runtime.phrases import Filled, phrase
from rulekeep.runtime.values import Labelled, Record, text_of
from rulekeep_dsl import limits
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.symbols import Entry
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


class Gone(Exception):
    """A value names something that the packs no longer have, by this key."""

    def __init__(self, key: str) -> None:
        self.key = key


class Misfit(Exception):
    """A value is not of the type that is now declared for it."""


@dataclass
class Losses:
    """How what was read falls short of what was written, in a player's words."""

    left_out: list[str] = field(default_factory=list)
    merged: list[str] = field(default_factory=list)
    """Where two things have become one."""
    gone: list[str] = field(default_factory=list)
    """The keys of what was named in a value, and is no longer in the packs."""
    misfits: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.left_out) + len(self.merged)


def _held_in(thing: str, holder: str) -> str:
    # For translators: something that a saved game has lost, as in "iron bar in backpack".
    return phrase("{thing} in {holder}", thing=thing, holder=holder)


def without_holder(loss: str) -> str:
    """`iron bar` for `iron bar in backpack`, and `gold` for `Ann (gold)`."""
    gaps = loss.gaps if isinstance(loss, Filled) else {}
    return gaps.get("thing") or gaps.get("remark") or loss


def in_words(key: str) -> str:
    """`pack::items.iron_bar` as a player would say it: `iron bar`."""
    steps = key.rpartition("::")[2].split(".")
    return " ".join(steps[-2:] if steps[-1].isdecimal() else steps[-1:]).replace("_", " ")


def by_key(symbols: Iterable[_S]) -> dict[str, _S]:
    """By each key that they have or had."""
    listed = list(symbols)
    former = {key: symbol for symbol in listed for key in symbol.former_keys}
    return former | {symbol.key: symbol for symbol in listed}


class Reader:
    """A thing that is gone is left out of the nearest list, map or optional value around it."""

    def __init__(self, baseline: Baseline, snapshot: Snapshot) -> None:
        self.losses = Losses()
        self.made: dict[str, Record | Gone] = {}
        """What each label of a record made in play stands for."""
        self._baseline = baseline
        self._machine = baseline.machine
        self._snapshot = snapshot
        self._entries = by_key(baseline.entries)
        self._is_text_bare = "format" not in snapshot

    def entry(self, key: str) -> Entry | None:
        if then := self._snapshot.get("unnamed"):
            return self._entries.get(unnamed.present_key(key, then, self._baseline.digests) or "")
        return self._entries.get(key)

    def value(self, written: Json, type_: Type, holder: str) -> Value:
        """Raises `Gone` or `Misfit`. `holder` is what a player would call the place it was in."""
        try:
            return self._read(written, type_, holder)
        except (ValueError, TypeError, KeyError, RecursionError):
            raise Misfit from None

    def reads_whole(self, written: Json, type_: Type) -> bool:
        """Whether it can be read as this type with nothing lost. No loss is noted."""
        losses, self.losses = self.losses, Losses()
        try:
            self.value(written, type_, "")
            return not self.losses
        except (Gone, Misfit):
            return False
        finally:
            self.losses = losses

    def note(self, gone: Gone, holder: str) -> None:
        self.losses.gone.append(gone.key)
        self.losses.left_out.append(_held_in(in_words(gone.key), holder))

    def _read(self, written: Json, type_: Type, holder: str) -> Value:
        match type_, written:
            case types.Optional(), None:
                return None
            case types.Optional(inner), _:
                read = self._each([written], lambda one: self._read(one, inner, holder), holder)
                return next(read, None)
            case Basic.INT, int() if type(written) is int and abs(written) <= limits.NUMBER:
                return written
            case Basic.INT, {"total": total, "parts": list(parts)}:
                number = Labelled(self._read(total, Basic.INT, holder))
                number.parts = tuple(
                    (self._read({"text": a}, Basic.TEXT, holder), self._read(b, Basic.INT, holder))
                    for a, b in parts
                )
                return number
            case Basic.BOOL, bool():
                return written
            case Basic.TEXT, {"text": str(text)}:
                return text
            case Basic.TEXT, str() if self._is_text_bare:
                return written
            case Basic.DICE, str() | dict():
                return dice_from_json(written)
            case types.DiceOf(symbol), dict():
                return dice_from_json(written, symbol)
            case Enumeration(members=members), str() if "::" in written:
                return members.index(_found(by_key(members).get(written), written))
            case ListOf(item), list():
                return tuple(self._each(written, lambda one: self._read(one, item, holder), holder))
            case MapOf() as map_of, list():
                return self._map(written, map_of, holder)
            case Struct() as struct, dict():
                return self._struct(written, struct, holder)
            case CodeType() as code, str():
                fields = self._machine.program.implementations.items()
                routines = by_key(each for of, all_ in fields if of.type == code for each in all_)
                return self._machine.bind(_found(routines.get(written), written))
            case _, str() if types.is_record(type_):
                return self._record(written, type_)
        raise Misfit

    def _each(
        self, items: list[Json], read: Callable[[Json], Value], holder: str
    ) -> Iterator[Value]:
        for item in items:
            try:
                yield read(item)
            except Gone as gone:
                self.note(gone, holder)

    def _map(self, written: list[Json], type_: MapOf, holder: str) -> Value:
        """Where two keys have become one, numbers are added up. Of other values the first stays."""

        def read(pair: Json) -> Value:
            key, item = pair
            return self._read(key, type_.key, holder), self._read(item, type_.value, holder)

        found: dict[Value, Value] = {}
        for key, item in self._each(written, read, holder):
            if key not in found:
                found[key] = item
                continue
            self.losses.merged.append(_held_in(text_of(key, type_.key), holder))
            if type_.value is Basic.INT:
                found[key] = self._read(found[key] + item, Basic.INT, holder)
        return found

    def _struct(self, written: dict[str, Json], struct: Struct, holder: str) -> Value:
        places = {name: self._machine.program.place_in(struct, name) for name in written}
        given = {place: written[name] for name, place in places.items() if place is not None}
        parts = [self._read(given.get(at), of, holder) for at, (_, of) in enumerate(struct.parts)]
        for name, place in places.items():
            if place is None or given[place] is not written[name]:
                self.losses.left_out.append(_held_in(in_words(name), holder))
        return tuple(parts)

    def _record(self, written: str, wanted: Type) -> Record:
        if "::" in written:
            record = self._machine.records[_found(self.entry(written), written)]
        elif isinstance(made := self.made[written], Gone):
            raise made
        else:
            record = made
        if not types.fits(self._machine.kind_of(record), wanted):
            raise Misfit
        return record


def _found(symbol: _S | None, key: str) -> _S:
    if symbol is None:
        raise Gone(key)
    return symbol
