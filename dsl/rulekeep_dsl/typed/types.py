"""The language's types, and which of them fit where."""

from __future__ import annotations

import typing
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax.tree import Doc

_S = TypeVar("_S", bound="Symbol")


@dataclass(eq=False)
class Symbol:
    """Anything that a pack declares by name. It is equal only to itself."""

    name: str
    span: Span
    doc: Doc
    earlier: tuple[tuple[str, str], ...] = field(default=(), kw_only=True)
    """Each pack and name that it had in an earlier version, the latest first."""

    if TYPE_CHECKING:  # So that `symbol and ...` has the type of what follows, or None.

        def __bool__(self) -> typing.Literal[True]: ...

    @property
    def pack(self) -> str:
        return self.span.pack

    @property
    def key(self) -> str:
        """The name with its pack, which no other pack's growth can change the meaning of."""
        return f"{self.pack}::{self.name}"

    @property
    def formerly(self) -> list[str]:
        """The other names that it has had."""
        return [name for _, name in self.earlier if name != self.name]

    @property
    def former_keys(self) -> list[str]:
        owner = self.key.partition("::")[0]
        return [f"{owner if pack == self.pack else pack}::{name}" for pack, name in self.earlier]

    def is_called(self, name: str) -> bool:
        """Whether it has or had this name, leaving aside any pack that the name starts with."""
        return bool(_called(name, [self]))

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.key}>"


def _called(name: str, symbols: Iterable[_S]) -> list[_S]:
    bare = name.rpartition("::")[2]
    return [it for it in symbols if it.name == bare or (it.earlier and bare in it.formerly)]


class Basic(Enum):
    INT = "int"
    BOOL = "bool"
    TEXT = "text"
    DICE = "dice"
    NONE = "none"
    NOTHING = "nothing"
    """What a rule with no result gives."""
    RECORD = "a record"
    """What every kind fits."""
    EMPTY = "nothing yet"
    """The items of `[]`."""
    UNKNOWN = "something unknown"
    """The type of a reported mistake. It fits everything, so nothing cascades."""

    def __str__(self) -> str:
        return self.value


INT, BOOL, TEXT, DICE, NONE, NOTHING, RECORD, EMPTY, UNKNOWN = Basic


@dataclass(frozen=True)
class ListOf:
    item: Type

    def __str__(self) -> str:
        return "an empty list" if self.item is EMPTY else f"list of {self.item}"


@dataclass(frozen=True)
class MapOf:
    key: Type
    value: Type

    def __str__(self) -> str:
        return "an empty map" if self.key is EMPTY else f"map of {self.key} to {self.value}"


@dataclass(frozen=True)
class Optional:
    inner: Type

    def __str__(self) -> str:
        return f"optional {self.inner}"


@dataclass(frozen=True)
class DiceOf:
    """Dice with symbols on their faces. Rolling them gives a list of those."""

    symbol: Enumeration

    def __str__(self) -> str:
        return f"dice of {self.symbol}"


@dataclass(frozen=True)
class Struct:
    """A value with named parts, held as a tuple: a roll, an event, a journal's line, a `tuple`."""

    name: str
    parts: tuple[tuple[str, Type], ...]

    @property
    def owner(self) -> str:
        """The name of what declares its parts. A journal's is `line of` that."""
        return self.name.rpartition(" ")[2]

    def __str__(self) -> str:
        return self.name


ROLL = Struct("roll", (("total", INT), ("natural", INT), ("faces", ListOf(INT))))
TRIAL = Struct("trial", (*ROLL.parts, ("target", INT)))
OF_A_TRIAL = {"met": BOOL, "margin": INT}
"""What can be read from a trial besides its parts."""
RANGE = Struct("range", (("least", Optional(INT)), ("most", Optional(INT))))
PART = Struct("part", (("label", TEXT), ("amount", INT)))


@dataclass(frozen=True)
class CodeType:
    """A field that holds code. `form` is `rule`, `formula` or `template`."""

    form: Role
    parameters: tuple[tuple[str, Type], ...]
    result: Type

    def __str__(self) -> str:
        result = NOTHING if self.form is Role.TEMPLATE else self.result
        return signature(str(self.form), self.parameters, result)


@dataclass(eq=False, repr=False)
class Member(Symbol):
    label: str


@dataclass(eq=False, repr=False)
class Enumeration(Symbol):
    """A type with named members. At run time each is its place in `members`, from 0."""

    members: list[Member] = field(default_factory=list)

    def members_called(self, name: str) -> list[Member]:
        return _called(name, self.members)


@dataclass(eq=False, repr=False)
class Field(Symbol):
    type: Type
    changing: bool


@dataclass(eq=False, repr=False)
class Kind(Symbol):
    parent: Kind | None = None
    own_fields: list[Field] = field(default_factory=list)

    @property
    def lineage(self) -> Iterator[Kind]:
        kind: Kind | None = self
        while kind is not None:
            yield kind
            kind = kind.parent

    @property
    def fields(self) -> list[Field]:
        """Inherited fields first, each kind's in the order written."""
        return [own for kind in reversed(list(self.lineage)) for own in kind.own_fields]

    @property
    def is_changing(self) -> bool:
        """Whether play can change its records."""
        return any(field.changing for field in self.fields)

    def fields_called(self, name: str) -> list[Field]:
        """Those of this name. Two packs may each have added one."""
        return _called(name, self.fields)

    @property
    def name_field(self) -> Field | None:
        """What `say` shows for a record of this kind, if not its id."""
        return next((own for own in self.fields if own.name == "name" and own.type is TEXT), None)


Type: TypeAlias = (
    Basic | ListOf | MapOf | Optional | DiceOf | Struct | CodeType | Enumeration | Kind
)


def signature(
    name: str, parameters: Iterable[tuple[str, Type | str]], result: Type = NOTHING
) -> str:
    """As an author writes it: `name(first: int, second: text) -> bool`."""
    listed = ", ".join(f"{parameter}: {type_}" for parameter, type_ in parameters)
    return f"{name}({listed})" if result is NOTHING else f"{name}({listed}) -> {result}"


def optional(inner: Type) -> Type:
    return inner if isinstance(inner, Optional) or inner in (NONE, UNKNOWN) else Optional(inner)


def present(type_: Type) -> Type:
    """The type without its `optional`."""
    return type_.inner if isinstance(type_, Optional) else type_


def given_by(type_: Type) -> Type:
    """What a field of this type comes to, if anything: its value, or its code's result."""
    held = present(type_)
    return present(held.result) if isinstance(held, CodeType) else held


def is_record(type_: Type) -> bool:
    return isinstance(type_, Kind) or type_ is RECORD


def within(type_: Type) -> Iterator[Type]:
    """The type, and those of all that its values hold. A record's fields are not followed."""
    yield type_
    match type_:
        case ListOf(inner) | Optional(inner):
            yield from within(inner)
        case MapOf(key, item):
            yield from (*within(key), *within(item))
        case Struct(parts=parts):
            yield from (inner for _, part in parts for inner in within(part))


def holds_record(type_: Type) -> bool:
    return any(map(is_record, within(type_)))


def is_hashable(type_: Type) -> bool:
    """Whether it has no map inside it."""
    return not any(isinstance(part, MapOf) for part in within(type_))


def fits(found: Type, wanted: Type) -> bool:
    if found is wanted or found == wanted or found in (UNKNOWN, EMPTY) or wanted is UNKNOWN:
        return True
    match found, wanted:
        case _, Optional(inner):
            return found is NONE or fits(present(found), inner)
        case ListOf(), ListOf():
            return fits(found.item, wanted.item)
        case MapOf(), MapOf():
            return fits(found.key, wanted.key) and fits(found.value, wanted.value)
        case Kind(), _:
            return wanted is RECORD or any(kind is wanted for kind in found.lineage)
    return False


def common(first: Type, second: Type) -> Type | None:
    """The narrowest type that both fit, if there is one."""
    if UNKNOWN in (first, second):
        return UNKNOWN
    if fits(second, first):
        return first
    if fits(first, second):
        return second
    match first, second:
        case (Basic.NONE, other) | (other, Basic.NONE):
            return optional(other)
        case (Optional(), _) | (_, Optional()):
            inner = common(present(first), present(second))
            return inner and optional(inner)
        case ListOf(), ListOf():
            item = common(first.item, second.item)
            return item and ListOf(item)
        case Kind(), Kind():
            return next((kind for kind in first.lineage if kind in second.lineage), None)
    return None
