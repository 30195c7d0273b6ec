"""Run-time values that are not plain Python ones, and how any value is written."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from rulekeep.runtime.errors import Fault
from rulekeep.runtime.phrases import Joined, captioned, marked, phrase
from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.dice import BLANK
from rulekeep_dsl.typed.symbols import Question, Routine
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import Enumeration, ListOf, MapOf, Struct, Type


class Record:
    """The base of each kind's generated class, which adds a slot for every field."""

    __slots__ = ("id",)
    id: str

    def label(self) -> str:
        return label_called(self.id.replace("_", " "))


@lru_cache(maxsize=4096)
def label_called(words: str, context: str = "id", pack: str = "") -> str:
    """The name of a record that has only an id, or of an enum's member."""
    return marked(words, context, pack)


def face_called(face: str) -> str:
    """The name of a face of a symbol die, such as `hit+crit`."""
    if face == BLANK:
        # For translators: a face of a die, with nothing on it.
        return phrase("blank")
    return Joined([label_called(symbol, "face") for symbol in face.split("+")], "+")


def goal_called(goal: Routine) -> str:
    return label_called(goal.name, "goal", goal.pack)


def question_called(question: Question) -> str:
    """Its name, by which other seats hear of an answer to it."""
    return label_called(question.name.replace("_", " "), "question", question.pack)


def stock_prompt(question: Question) -> str:
    """What a question asks if it has no `prompt`."""
    words = question.name.replace("_", " ").capitalize()
    return label_called(f"{words}?", "question", question.pack)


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


class FrozenMap(tuple[tuple[Value, Value], ...]):
    """A map as its pairs. Rules can see the order of its keys, so that is kept."""

    __slots__ = ()


def freeze(value: Value) -> Value:
    """A form of the value that can be hashed."""
    if type(value) is dict:
        return FrozenMap([(key, freeze(item)) for key, item in value.items()])
    return tuple(map(freeze, value)) if type(value) is tuple else value


def thaw(value: Value, make_map: Callable[[Any], Value] = dict) -> Value:
    if type(value) is FrozenMap:
        return make_map([(key, thaw(item, make_map)) for key, item in value])
    return tuple([thaw(item, make_map) for item in value]) if type(value) is tuple else value


def text_of(value: Value, type_: Type) -> str:
    """The value as people read it."""
    match types.present(type_):
        case _ if value is None:
            return phrase("none")
        case types.Basic.INT:
            return str(value)
        case types.Basic.BOOL:
            return phrase("yes") if value else phrase("no")
        case Enumeration(members=members) as enum:
            return label_called(members[value].label, enum.name, members[value].pack)
        case ListOf(item):
            return _listed(text_of(each, item) for each in value)
        case MapOf(key, item):
            return _listed(captioned(text_of(k, key), text_of(v, item)) for k, v in value.items())
        case Struct() as struct if struct in (types.ROLL, types.TRIAL):
            return str(value[0])
        case Struct(parts=parts):
            pairs = zip(parts, value, strict=True)
            return _listed(
                captioned(label_called(name), text_of(part, of)) for (name, of), part in pairs
            )
        case inner if types.is_record(inner):
            label: str = value.label()
            return label
    return value if isinstance(value, str) else str(value)


def id_of(
    value: Value,
    type_: Type,
    record_id: Callable[[Record], str] = attrgetter("id"),
    text_id: Callable[[str], str] = str,
) -> str:
    """The value as scripts and JSON write it. It uses no label, so a translation keeps it."""
    match types.present(type_):
        case _ if value is None:
            return "none"
        case types.Basic.BOOL:
            return "true" if value else "false"
        case types.Basic.TEXT:
            return text_id(value)
        case Enumeration(members=members):
            return members[value].name
        case ListOf(inner):
            return f"[{_listed(id_of(item, inner, record_id, text_id) for item in value)}]"
        case MapOf(key, inner):
            pairs = [(id_of(k, key, record_id, text_id), item, inner) for k, item in value.items()]
        case Struct(parts=parts):
            pairs = [(name, item, of) for (name, of), item in zip(parts, value, strict=True)]
        case inner if types.is_record(inner):
            return record_id(value)
        case _:
            return str(value)
    written = (f"{name}: {id_of(item, of, record_id, text_id)}" for name, item, of in pairs)
    return f"{{{_listed(written)}}}"


def _listed(texts: Iterable[str]) -> str:
    """Stops early, since a list can hold one long list many times over."""
    kept, length = [], 0
    for text in texts:
        kept.append(text)
        if (length := length + len(text) + 2) > limits.TEXT_LENGTH:
            raise Fault(f"a text grew past {limits.TEXT_LENGTH:,} characters", Code.LIMIT)
    return Joined(kept, ", ")


def described(value: Value, type_: Type) -> str:
    """The value as an author would write it, with the parts of a number that has some."""
    if isinstance(value, Labelled) and any(label for label, _ in value.parts):
        parts = (f"{amount:+} {label}".rstrip() for label, amount in value.parts)
        return f"{int(value)} ({', '.join(parts)})"
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    return id_of(value, type_)
