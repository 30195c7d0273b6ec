"""`if`, `elif` and `else`, which may be a table of any number of rows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from rulekeep_dsl.checker.narrowing import shared
from rulekeep_dsl.checker.scope import Scope
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Local
from rulekeep_dsl.typed.types import BOOL

_MOST_NESTED = 20


def check(scope: Scope, node: s.If) -> t.Block:
    rows: list[t.If] = []
    going_on = []
    no = scope
    for branch in node.branches:
        condition = no.expect(branch.condition, BOOL)
        if isinstance(branch.condition, s.Literal):
            scope.program.literal_tests.add(branch.span)
        yes, no = no.assuming(condition), no.assuming(condition, False)
        rows.append(t.If(branch.span, condition, yes.block(branch.body)))
        if t.falls_through(rows[-1].then):
            going_on.append(yes.facts)
    otherwise = no.block(node.otherwise)
    all_leave = not going_on
    if all_leave or t.falls_through(otherwise):
        going_on.append(no.facts)
    scope.facts = reduce(shared, going_on)
    return _table(rows, otherwise, all_leave=all_leave)


def _table(rows: Sequence[t.If], otherwise: t.Block, *, all_leave: bool) -> t.Block:
    """Each row nests inside the one before, so a long table is cut into several that follow on."""
    *parts, last = (rows[at : at + _MOST_NESTED] for at in range(0, len(rows), _MOST_NESTED))
    if all_leave or not parts:
        return (*(row for part in parts for row in _nested(part, ())), *_nested(last, otherwise))
    unmatched = Local("", BOOL, rows[0].span)
    body: list[t.Statement] = [t.Set(rows[0].span, unmatched, build.constant(rows[0].span, True))]
    for part in (*parts, last):
        span = part[0].span
        matched, missed = (t.Set(span, unmatched, build.constant(span, to)) for to in (False, True))
        tried = _nested(part, otherwise if part is last else (missed,))
        body.append(t.If(span, build.get(unmatched), (matched, *tried)))
    return tuple(body)


def _nested(rows: Sequence[t.If], otherwise: t.Block) -> t.Block:
    for row in reversed(rows):
        otherwise = (replace(row, otherwise=otherwise),)
    return otherwise
