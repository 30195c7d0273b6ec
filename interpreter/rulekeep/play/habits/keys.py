"""Keys: the numbers that stand for values in habits, and the code that turns one into the other."""

from __future__ import annotations

from functools import cached_property

from rulekeep.play.habits.habit import NO_LEAST, NO_MOST, NONE, Key
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Entry, Local
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, INT, TEXT, Enumeration, ListOf, MapOf, Type

MADE = 0
"""The key of a record that `new` has made, which has no id of its own."""


def is_scalar(type_: Type) -> bool:
    inner = types.present(type_)
    return inner in (INT, BOOL) or isinstance(inner, Enumeration)


class Keys:
    """Those of one type. A number, a truth or a member is its own key. An entry's is its place
    among those of the type, and a copy's is minus that. Any other value has its id, as text.
    """

    def __init__(self, program: Program, type_: Type) -> None:
        self._program = program
        self.type = type_
        self.is_record = types.is_record(types.present(type_))
        self.are_numbers = self.is_record or is_scalar(type_)
        self.are_ordered = types.present(type_) is INT

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(entry for entry in self._program.content if types.fits(entry.kind, self.type))

    def entry(self, key: Key) -> Entry | None:
        """The entry that the key stands for, or for a copy of."""
        if self.is_record and isinstance(key, int) and key not in (NONE, MADE):
            return self.entries[abs(key) - 1]
        return None

    def name_of(self, entry: Entry) -> str:
        """What players call it."""
        name = self._program.name_given(entry)
        return name.value if name and name.value else entry.id

    def written(self, key: Key) -> str:
        """As the id of its value."""
        inner = types.present(self.type)
        if key == NONE and inner is not self.type:
            return "none"
        if isinstance(key, str) or inner is INT:
            return str(key)
        if isinstance(inner, Enumeration):
            return inner.members[key].name
        if inner is BOOL:
            return "yes" if key else "no"
        entry = self.entry(key)
        return entry.id if entry else f"a new {inner}"

    def key_of(self, value: t.Expression, *, is_tested: bool = False) -> t.Expression:
        """Code that gives the value's key. If it `is_tested`, it is within a condition's reach."""
        span, inner = value.span, types.present(self.type)
        if not self.are_numbers:
            return build.op(P.ID_OF, TEXT, value)
        body: list[t.Statement] = []
        key = value = build.held(value, body)
        if inner is BOOL:
            key = t.Choose(span, INT, value, build.constant(span, 1), build.constant(span, 0))
        elif self.is_record:
            key = self._key_of_record(value)
        elif self.are_ordered and is_tested:
            key = build.op(P.MIN, INT, build.op(P.MAX, INT, value, NO_LEAST), NO_MOST)
        if inner is not self.type:
            key = t.Choose(span, INT, build.is_none(value), build.constant(span, NONE), key)
        return build.do(body, key)

    def keys_of(self, values: t.Expression) -> t.Expression:
        each = Local("", self.type, values.span)
        return build.for_each(each, values, self.key_of(build.get(each)))

    def _key_of_record(self, record: t.Expression) -> t.Expression:
        span, made = record.span, build.constant(record.span, MADE)
        places = {entry: place for place, entry in enumerate(self.entries, 1)}
        copies = {entry.id: -place for entry, place in reversed(places.items())}
        by_entry = t.Const(span, MapOf(record.type, INT), places)
        by_id = t.Const(span, MapOf(TEXT, INT), copies)
        body: list[t.Statement] = []
        own = build.held(build.op(P.LOOK_UP_OR, INT, by_entry, record, made), body)
        copied = build.op(P.LOOK_UP_OR, INT, by_id, build.op(P.ID, TEXT, record), made)
        return build.do(body, t.Choose(span, INT, build.equal(own, made), copied, own))

    def value_of(self, key: t.Expression) -> t.Expression:
        """Code that gives the one value that a key stands for."""
        span, inner, value = key.span, types.present(self.type), key
        if inner is BOOL:
            value = build.equal(key, 1)
        elif self.is_record:
            value = build.op(P.ITEM, inner, t.Const(span, ListOf(inner), self.entries), key)
        if inner is self.type:
            return value
        is_none = build.equal(key, NONE)
        return t.Choose(span, self.type, is_none, t.Const(span, types.NONE, None), value)
