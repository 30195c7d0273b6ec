"""The lists that withholding may empty, and whose emptiness may mean something else."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from rulekeep.ir.optimise.settled import Place
from rulekeep.query.worth.emptiness import Read, place_of, tests_in
from rulekeep.simulate.additions import Additions
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Entry, Variable
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, INT, RECORD, TEXT, ListOf, MapOf


class Written(NamedTuple):
    """A list or a map that play does not change. `owner` is an id, which copies share."""

    path: str
    place: Place
    owner: str
    items: frozenset[t.Value]


class Emptying:
    """Changes each test of whether such a list is empty, so that it can be made to say no.

    If that changes no result, the rules make nothing of the list's being empty.
    """

    def __init__(self, more: Additions, entries: set[Entry], kept: Collection[Place]) -> None:
        self._more = more
        self._lists = [
            each for each in self._written() if each.items <= entries and each.place not in kept
        ]
        places = {each.place for each in self._lists}
        self.marks: dict[Place, Variable] = {}
        """For each place that is tested, the owners for which it does not count as empty."""
        for routine, body in more.program.bodies.items() if self._lists else ():
            tests = {it: read for it, read in tests_in(body).items() if place_of(read) in places}
            if tests:
                more.program.bodies[routine] = t.rewrite(body, partial(self._marked, tests))

    def emptied(self, absent: set[Entry]) -> list[Written]:
        return [each for each in self._lists if each.place in self.marks and each.items <= absent]

    def marking(self, lists: Collection[Written]) -> dict[Variable, tuple[str, ...]]:
        """The settings with which these do not count as empty."""
        owners: dict[Variable, tuple[str, ...]] = defaultdict(tuple)
        for each in lists:
            owners[self.marks[each.place]] += (each.owner,)
        return owners

    def _written(self) -> Iterator[Written]:
        program = self._more.program
        starts: list[tuple[str, Place, str, object]] = [
            (setting.name, setting, "", program.initial[setting]) for setting in program.settings
        ]
        for entry, given in program.content.items():
            for field in (each for each in entry.kind.fields if not each.changing):
                known = given.get(field) or program.defaults.get(field)
                starts.append((f"{entry}.{field}", field, entry.id, known))
        for path, place, owner, start in starts:
            if not (isinstance(start, t.Const) and isinstance(place.type, ListOf | MapOf)):
                continue
            if start.value and all(isinstance(each, Entry) for each in start.value):
                yield Written(path, place, owner, frozenset(start.value))

    def _marked(self, tests: Mapping[t.Op, Read], node: Any) -> t.Expression | None:
        if (read := tests.get(node)) is None:
            return None
        more, place, body = self._more, place_of(read), list[t.Statement]()
        if place not in self.marks:
            self.marks[place] = more.variable(ListOf(TEXT), (), Storage.SETTING)
        if isinstance(read, t.GetField):
            read = build.field(build.held(read.record, body), read.field)
            is_marked = self._is_owner_marked(read)
        else:
            is_marked = build.op(P.CONTAINS, BOOL, self.marks[place], build.constant(node.span, ""))
        length = t.Choose(node.span, INT, is_marked, more.value(1), build.count(read))
        sides = (
            more.value(each.value or 0) if isinstance(each, t.Const) else length
            for each in node.operands
        )
        return build.do(body, build.op(node.primitive, BOOL, *sides))

    def _is_owner_marked(self, read: t.GetField) -> t.Expression:
        """Records inside others share ids too, so those that never had such a list are left out."""
        lists = [each for each in self._lists if each.place is read.field]
        ids, paths = {each.owner for each in lists}, {each.path for each in lists}
        namesakes = tuple(
            entry
            for entry in self._more.program.content
            if entry.id in ids and f"{entry}.{read.field}" not in paths
        )
        listed = t.Const(read.span, ListOf(RECORD), namesakes)
        return build.both(
            build.op(P.CONTAINS, BOOL, self.marks[read.field], build.op(P.ID, TEXT, read.record)),
            build.negated(build.op(P.CONTAINS, BOOL, listed, read.record)),
        )
