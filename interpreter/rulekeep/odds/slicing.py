"""Rewrites flat code to forget what cannot affect a result, so that more states are equal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container
from dataclasses import replace
from typing import Any

from rulekeep.ir.lower import Bodies
from rulekeep_dsl.syntax.tree import Node
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Local, Variable
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import Field


def stored_in(one: Node) -> Field | Variable | None:
    if isinstance(one, t.SetField):
        return one.field
    return one.variable if isinstance(one, t.SetVariable) else None


def find_needed(program: Program, bodies: Bodies) -> set[Field | Variable]:
    """A read counts unless it only feeds a field or variable that is not needed itself."""
    feeding: dict[Field | Variable | None, set[Field | Variable]] = {
        None: {kind.name_field for kind in program.kinds if kind.name_field}
    }
    waiting: list[tuple[Node, Field | Variable | None]] = [
        (one, None) for body in bodies.values() for one in body
    ]
    while waiting:
        one, fed = waiting.pop()
        if isinstance(one, t.GetField | t.CallField):
            feeding.setdefault(fed, set()).add(one.field)
        elif isinstance(one, t.GetVariable):
            feeding.setdefault(fed, set()).add(one.variable)
        fed = stored_in(one) or fed
        waiting += ((child, fed) for child in t.children(one))
    needed: set[Field | Variable] = set()
    found = feeding[None]
    while found:
        needed |= found
        found = {one for place in found for one in feeding.get(place, ())} - needed
    return needed


def without_unneeded(block: t.Block, needed: Container[Field | Variable]) -> t.Block:
    def prune(one: Any) -> Any:
        if (place := stored_in(one)) and place not in needed:
            return ()
        return t.rebuild(one, prune) if isinstance(one, t.If | t.For | t.Loop) else one

    return t.rebuild_all(block, prune)


def with_running_totals(block: t.Block) -> t.Block:
    """A list that is gathered only for its count, sum, least or greatest keeps only that."""
    reads: Counter[Local] = Counter()
    folds: dict[Local, t.Op] = {}
    for one in t.walk(*block):
        match one:
            case t.Get(local=local):
                reads[local] += 1
            case t.Op(
                primitive=P.COUNT | P.SUM | P.LEAST | P.GREATEST,
                operands=[t.Op(primitive=P.GATHERED, operands=[t.Get(local=local)])],
            ):
                folds[local] = one

    def fold(one: Any) -> Any:
        if not isinstance(one, t.Set | t.Gather) or one.local not in folds or reads[one.local] > 1:
            return t.rebuild(one, fold) if isinstance(one, t.If | t.For | t.Loop) else one
        span, local, use = one.span, one.local, folds[one.local]
        if isinstance(one, t.Set):
            return t.Set(span, local, t.Const(span, local.type, ()))
        if use.primitive is P.COUNT:
            return t.Set(span, local, build.appended(build.get(local), build.constant(span, 0)))
        so_far = replace(use, operands=(build.appended(build.get(local), one.value),))
        return t.Set(span, local, build.struct(local.type, span, so_far))

    return t.rebuild_all(block, fold) if folds else block
