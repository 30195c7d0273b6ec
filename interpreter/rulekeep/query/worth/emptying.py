"""The lists that withholding may empty, and whose emptiness may mean something else."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from rulekeep.ir.optimise.settled import Place
from rulekeep.simulate.additions import Additions
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Entry, Variable
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, INT, TEXT, ListOf, MapOf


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
        self._places = {each.place for each in self._lists}
        self.marks: dict[Place, Variable] = {}
        """For each place that is tested, the owners for which it does not count as empty."""
        for routine, body in more.program.bodies.items() if self._lists else ():
            if any(map(self._tested, t.walk(*body))):
                more.program.bodies[routine] = t.rewrite(body, self._marked)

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

    def _tested(self, node: Any) -> t.GetField | t.GetVariable | None:
        """The list, if this compares it with an empty one, or its length with 0 or 1."""
        match node:
            case t.Op(
                primitive=P.EQUAL | P.LESS | P.AT_MOST,
                operands=(read, t.Const(value=other)) | (t.Const(value=other), read),
            ) if other in ((), {}, 0, 1):
                if isinstance(read, t.Op) and read.primitive is P.COUNT:
                    [read] = read.operands
                if isinstance(read, t.GetField | t.GetVariable) and _place(read) in self._places:
                    return read
        return None

    def _marked(self, node: Any) -> t.Expression | None:
        if (read := self._tested(node)) is None:
            return None
        more, place, body = self._more, _place(read), list[t.Statement]()
        if place not in self.marks:
            self.marks[place] = more.variable(ListOf(TEXT), (), Storage.SETTING)
        owner: t.Expression = build.constant(node.span, "")
        if isinstance(read, t.GetField):
            read = build.field(build.held(read.record, body), read.field)
            owner = build.op(P.ID, TEXT, read.record)
        is_marked = build.op(P.CONTAINS, BOOL, self.marks[place], owner)
        length = t.Choose(node.span, INT, is_marked, more.value(1), build.count(read))
        sides = (
            more.value(each.value or 0) if isinstance(each, t.Const) else length
            for each in node.operands
        )
        return build.do(body, build.op(node.primitive, BOOL, *sides))


def _place(read: t.GetField | t.GetVariable) -> Place:
    return read.field if isinstance(read, t.GetField) else read.variable
