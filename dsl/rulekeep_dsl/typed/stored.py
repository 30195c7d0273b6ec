"""A checked program as bytes, from which a command unpacks only the code that it needs.

The bodies that each file holds go in a parcel of their own, and so do the references. What must
stay one object, however many parcels mention it, is kept apart in a list that they all share.
"""

from __future__ import annotations

import copyreg
import pickle
from collections import UserList, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from io import BytesIO
from operator import attrgetter
from typing import Any

from rulekeep_dsl.diagnostics import Diagnostic
from rulekeep_dsl.source import Source, Span
from rulekeep_dsl.syntax.tree import Node
from rulekeep_dsl.typed.program import Bodies, Program
from rulekeep_dsl.typed.symbols import Local, Routine
from rulekeep_dsl.typed.types import Struct, Symbol

_SHARED = (Source, Symbol, Local, Struct)

MakeSpan = Callable[[tuple[Source, int, int]], Span]
make_span: MakeSpan = partial(tuple.__new__, Span)


def dumps(program: Program, diagnostics: Sequence[Diagnostic]) -> bytes:
    by_file: dict[Source, dict[Routine, Any]] = defaultdict(dict)
    for routine, body in program.bodies.items():
        by_file[routine.span.source][routine] = body
    packer = _Packer(_SHARED)
    parcels = {source: packer.pack(bodies) for source, bodies in by_file.items()}
    places = {routine: parcels[routine.span.source] for routine in program.bodies}
    references = packer.pack(program.references)
    rest = replace(program, bodies={}, loaded_bodies={}, references=[])
    return _Packer(()).pack((rest, diagnostics, places, references, packer.shared))


def loads(content: bytes, span: MakeSpan = make_span) -> tuple[Program, Sequence[Diagnostic]]:
    """`span` makes each span from its parts, and may move it if the text has been edited since."""
    program, diagnostics, places, references, shared = _Unpacker(content, span, []).load()

    @cache
    def opened(parcel: bytes) -> Any:
        return _Unpacker(parcel, span, shared).load()

    program.bodies = Bodies({routine: partial(opened, it) for routine, it in places.items()})
    program.loaded_bodies = program.bodies
    program.references = _References(partial(opened, references))
    return program, diagnostics


class _References(UserList[Any]):
    """Those of a program, unpacked when one is first asked for."""

    def __init__(self, unpack: Callable[[], list[Any]]) -> None:
        self._unpack = unpack

    @cached_property
    def data(self) -> list[Any]:  # type: ignore[override]
        return self._unpack()

    def __iter__(self) -> Iterator[Any]:
        return iter(self.data)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self.data,)


def _span(parts: tuple[Source, int, int]) -> None:
    """Stands in what is packed for the unpacker's way to make a span."""


def _shared(place: int) -> None:
    """Stands in a parcel for a look-up in the shared list."""


class _Unpacker(pickle.Unpickler):
    def __init__(self, content: bytes, span: MakeSpan, shared: list[object]) -> None:
        super().__init__(BytesIO(content))
        self._own = {_span.__name__: span, _shared.__name__: shared.__getitem__}

    def find_class(self, module: str, name: str) -> Any:
        return self._own[name] if module == __name__ else super().find_class(module, name)


class _Packer(dict[type, Callable[[Any], Any]]):
    """A pickler's table of how to write each class. Left to itself, it takes twice as long."""

    def __init__(self, to_share: tuple[type, ...]) -> None:
        super().__init__(copyreg.dispatch_table)
        self.shared: list[object] = []
        self._to_share = to_share
        self._places: dict[int, int] = {}
        self[Span] = lambda span: (_span, (span[:],))
        if not to_share:  # There are thousands, and slots are slow to unpickle one by one.
            self[Local] = lambda local: (Local, (local.name, local.type, local.span))

    def pack(self, value: object) -> bytes:
        pickler = pickle.Pickler(content := BytesIO())
        pickler.dispatch_table = self
        pickler.dump(value)
        return content.getvalue()

    def __missing__(self, sort: type) -> Callable[[Any], Any]:
        if issubclass(sort, self._to_share):
            self[sort] = self._share
        elif self._to_share and issubclass(sort, Node) and sort.__match_args__[1:]:
            parts = attrgetter(*sort.__match_args__)
            self[sort] = lambda node: (sort, parts(node))
        else:
            raise KeyError(sort)
        return self[sort]

    def _share(self, value: object) -> tuple[Any, ...]:
        if id(value) not in self._places:
            self._places[id(value)] = len(self.shared)
            self.shared.append(value)
        return _shared, (self._places[id(value)],)
