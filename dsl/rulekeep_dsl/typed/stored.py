"""A checked program as bytes, from which a command unpacks only the code that it needs.

The bodies that each file holds go in a parcel of their own, and so do the references. What must
stay one object, however many parcels mention it, is kept apart in a list that they all share.
"""

from __future__ import annotations

import pickle
from collections import UserDict, UserList, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from io import BytesIO
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from rulekeep_dsl.diagnostics import Diagnostic
from rulekeep_dsl.source import Source, Span
from rulekeep_dsl.syntax.tree import Node
from rulekeep_dsl.typed.symbols import Local, Routine
from rulekeep_dsl.typed.types import Struct, Symbol

if TYPE_CHECKING:
    from rulekeep_dsl.typed.program import Program

_SHARED = (Source, Symbol, Local, Struct)


def dumps(program: Program, diagnostics: Sequence[Diagnostic]) -> bytes:
    packer = _Packer()
    by_file: dict[Source, dict[Routine, Any]] = defaultdict(dict)
    for routine, body in program.bodies.items():
        by_file[routine.span.source][routine] = body
    parcels = {source: packer.parcel(bodies) for source, bodies in by_file.items()}
    places = {routine: parcels[routine.span.source] for routine in program.bodies}
    references = packer.parcel(program.references)
    rest = replace(program, bodies={}, references=[])
    return pickle.dumps((rest, places, references, diagnostics))


def loads(content: bytes) -> tuple[Program, Sequence[Diagnostic]]:
    program, places, references, diagnostics = pickle.loads(content)
    program.bodies, program.references = Bodies(places), References(references)
    return program, diagnostics


@dataclass(eq=False)
class _Parcel:
    content: bytes
    shared: list[object]

    @cached_property
    def opened(self) -> Any:
        unpacker = _Unpacker(BytesIO(self.content))
        unpacker.shared = self.shared
        return unpacker.load()


class Bodies(UserDict[Routine, Any]):
    """The body of each routine, unpacked when it is first asked for."""

    def __getitem__(self, routine: Routine) -> Any:
        body = self.data[routine]
        return body.opened[routine] if isinstance(body, _Parcel) else body

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


class References(UserList[Any]):
    """Those of a program, unpacked when one is first asked for."""

    def __init__(self, parcel: _Parcel) -> None:
        self._parcel = parcel

    @cached_property
    def data(self) -> Any:  # type: ignore[override]
        return self._parcel.opened

    def __iter__(self) -> Any:
        return iter(self.data)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self.data,)


def _shared_at(place: int) -> object:
    """Stands in a parcel for a look-up in its shared list."""
    raise NotImplementedError


class _Unpacker(pickle.Unpickler):
    shared: list[object]

    def find_class(self, module: str, name: str) -> Any:
        is_look_up = name == _shared_at.__name__
        return self.shared.__getitem__ if is_look_up else super().find_class(module, name)


class _Packer(dict[type, Callable[[Any], Any]]):
    """A pickler's table of how to write each class. Left to itself, it takes twice as long."""

    def __init__(self) -> None:
        self._shared: list[object] = []
        self._places: dict[int, int] = {}

    def parcel(self, value: object) -> _Parcel:
        pickler = pickle.Pickler(content := BytesIO())
        pickler.dispatch_table = self
        pickler.dump(value)
        return _Parcel(content.getvalue(), self._shared)

    def __missing__(self, sort: type) -> Callable[[Any], Any]:
        if issubclass(sort, _SHARED):
            self[sort] = self._share
        elif sort is Span:
            self[sort] = lambda span: (Span, span[:])
        elif issubclass(sort, Node) and sort.__match_args__[1:]:
            parts = attrgetter(*sort.__match_args__)
            self[sort] = lambda node: (sort, parts(node))
        else:
            raise KeyError(sort)
        return self[sort]

    def _share(self, value: object) -> tuple[Any, ...]:
        if id(value) not in self._places:
            self._places[id(value)] = len(self._shared)
            self._shared.append(value)
        return _shared_at, (self._places[id(value)],)
