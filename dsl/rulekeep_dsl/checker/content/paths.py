"""What a key or a step of a path stands for, since packs may share a name or qualify one."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from rulekeep_dsl.syntax.tree import Name
from rulekeep_dsl.typed import ranges, types
from rulekeep_dsl.typed.names import split
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.types import Enumeration, Field, Kind, ListOf, MapOf, Symbol, Type


def step_in(program: Program, container: Type, key: Name) -> Hashable:
    """The field of a record or the key of a map. What is unknown stands for its own text."""
    if isinstance(container, Kind):
        return _nearest(program, container.fields_called(key.text), key)
    return value_of(program, container.key, key) if isinstance(container, MapOf) else key.text


def value_of(program: Program, type_: Type, name: Name) -> Hashable:
    """The enum member or entry of this type that the name means."""
    bare = split(name.text.rpartition(".")[2])[1]
    if isinstance(type_, Enumeration):
        return _nearest(program, type_.members_called(bare), name)
    if isinstance(type_, Kind):
        owner = split(name.text.rpartition(".")[0])[1]
        fitting = (ids for each, ids in program.holding(type_).items() if owner in ("", each.name))
        return _nearest(program, (entry for ids in fitting for entry in ids.called(bare)), name)
    if type_ == types.RANGE and (read := ranges.read(name.text)):
        return read[0] if len(read) == 1 else tuple(read)
    return name.text


def along(program: Program, type_: Type, path: Iterable[Name]) -> tuple[Hashable, ...]:
    steps = []
    for name in path:
        container = types.present(type_)
        steps.append(step := step_in(program, container, name))
        if isinstance(container, MapOf | ListOf):
            type_ = container.value if isinstance(container, MapOf) else container.item
        else:
            type_ = step.type if isinstance(step, Field) else types.UNKNOWN
    return tuple(steps)


def _nearest(program: Program, candidates: Iterable[Symbol], name: Name) -> Hashable:
    found = program.visibility.nearest(candidates, name.text.rpartition(".")[2], name.span.pack)
    return found[0] if len(found) == 1 else name.text
