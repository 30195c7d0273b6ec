"""Run-time values that are not plain Python ones, and how any value is written."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from rulekeep.runtime.errors import Fault
from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.symbols import Routine
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import Enumeration, ListOf, MapOf, Struct, Type


class Record:
    """The base of each kind's generated class, which adds a slot for every field."""

    __slots__ = ("id",)
    id: str

    def label(self) -> str:
        return self.id.replace("_", " ")


class Labelled(int):
    """The result of a `value` while somebody is listening: a number that knows its parts."""

    parts: tuple[tuple[str, int], ...]


class Go(NamedTuple):
    """What a routine returns in order to continue in another."""

    function: Callable[..., Any]
    arguments: tuple[Value, ...]


class Deferred(NamedTuple):
    """A call whose odds are wanted, as for a preview."""

    routine: Routine
    arguments: tuple[Value, ...]


def text_of(value: Value, type_: Type) -> str:
    """As people read it."""
    match types.present(type_):
        case _ if value is None:
            return "none"
        case types.Basic.BOOL:
            return "yes" if value else "no"
        case Enumeration(members=members):
            return members[value].label
        case ListOf(item):
            return _listed(text_of(one, item) for one in value)
        case MapOf(key, item):
            return _listed(f"{text_of(k, key)}: {text_of(v, item)}" for k, v in value.items())
        case Struct() as struct if struct in (types.ROLL, types.TRIAL):
            return str(value[0])
        case Struct(parts=parts):
            return _listed(
                f"{name}: {text_of(one, of)}" for (name, of), one in zip(parts, value, strict=True)
            )
        case inner if types.is_record(inner):
            return str(value.label())
    return str(value)


def id_of(value: Value, type_: Type) -> str:
    """As scripts and JSON write it. No label is used, so a translation changes nothing."""
    match types.present(type_):
        case _ if value is None:
            return "none"
        case types.Basic.BOOL:
            return "true" if value else "false"
        case Enumeration(members=members):
            return members[value].name
        case ListOf(item):
            return f"[{_listed(id_of(one, item) for one in value)}]"
        case MapOf(key, item):
            return f"{{{_listed(f'{id_of(k, key)}: {id_of(v, item)}' for k, v in value.items())}}}"
        case Struct(parts=parts):
            pairs = (
                f"{name}: {id_of(one, of)}" for (name, of), one in zip(parts, value, strict=True)
            )
            return f"{{{_listed(pairs)}}}"
        case inner if types.is_record(inner):
            return str(value.id)
    return str(value)


def _listed(texts: Iterable[str]) -> str:
    """Stops early, since a list can hold one long list many times over."""
    kept, length = [], 0
    for text in texts:
        kept.append(text)
        if (length := length + len(text) + 2) > limits.TEXT_LENGTH:
            raise Fault(f"a text grew past {limits.TEXT_LENGTH:,} characters", Code.LIMIT)
    return ", ".join(kept)
