"""Finds where the rules ask whether a list or a map is empty."""

from __future__ import annotations

from collections.abc import Iterator

from rulekeep.ir.optimise.settled import Place
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.tree import Primitive as P

Read = t.GetField | t.GetVariable

_NOTHING: list[t.Value] = [(), {}, 0]
_COMPARED_WITH = {P.EQUAL: (_NOTHING, _NOTHING), P.LESS: ([0], [1]), P.AT_MOST: ([1], [0])}
"""The constants, on the left and on the right, that tell an empty list from every other."""


def tests_in(body: t.Block) -> dict[t.Op, Read]:
    """Each test with what it reads, but for those that only guard a choice among the list."""
    tests = {test: read for test in t.each(t.Op, *body) if (read := _tested(test))}
    for condition, spared in _skips(body) if tests else ():
        for test in t.each(t.Op, condition):
            if test in tests and _chooses_among(place_of(tests[test]), spared):
                del tests[test]
    return tests


def place_of(read: Read) -> Place:
    return read.field if isinstance(read, t.GetField) else read.variable


def _tested(test: t.Op) -> Read | None:
    if test.primitive not in _COMPARED_WITH:
        return None
    left, right = test.operands
    on_left, on_right = _COMPARED_WITH[test.primitive]
    if isinstance(right, t.Const) and right.value in on_right:
        read = left
    elif isinstance(left, t.Const) and left.value in on_left:
        read = right
    else:
        return None
    if isinstance(read, t.Op) and read.primitive is P.COUNT:
        [read] = read.operands
    return read if isinstance(read, Read) else None


def _skips(block: t.Block) -> Iterator[tuple[t.Expression, t.Block]]:
    """The condition of each `if` that does nothing in place of some statements, and those."""
    for at, node in enumerate(block):
        match node:
            case t.If(then=(t.Return(value=t.Const()) | t.Continue(),), otherwise=()):
                yield node.condition, block[at + 1 :]
            case t.If():
                if not node.otherwise and t.falls_through(node.then):
                    yield node.condition, node.then
                yield from _skips(node.then)
                yield from _skips(node.otherwise)
            case t.For() | t.Loop():
                yield from _skips(node.body)


def _chooses_among(place: Place, block: t.Block) -> bool:
    """Whether one expression both reads the place, and draws a lot or asks a question."""
    for expression in t.each(t.Typed, *block):
        parts = list(t.walk(expression))
        reads = any(isinstance(part, Read) and place_of(part) is place for part in parts)
        if reads and any(isinstance(part, t.Lot | t.Ask) for part in parts):
            return True
    return False
