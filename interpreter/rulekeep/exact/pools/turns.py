"""Sees a loop whose turns do not depend on one another as what each turn adds to some results."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from rulekeep.exact.pools.facts import Facts, bare, given_to, is_read_of
from rulekeep.exact.pools.views import WHOLE, Verb, Views, only
from rulekeep.ir import nodes as ir
from rulekeep.ir.nodes import reads_in, stores_in
from rulekeep.ir.primitives import checks_of
from rulekeep_dsl.typed.symbols import Local, Routine
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import ListOf

_FOLDS = {P.ADD: Verb.SUM, P.MAX: Verb.GREATEST, P.MIN: Verb.LEAST}


@dataclass(frozen=True)
class Result:
    """`added` is what each of its statements adds. With no `views`, it is a list that grows."""

    local: Local | None
    added: dict[ir.Statement, ir.Expression]
    views: Views | None


def results_of(loop: ir.For, all_stores: Counter[Local], facts: Facts) -> list[Result] | None:
    """None if its turns are not independent. `all_stores` are those of the whole routine."""
    stores, inside = stores_in(loop.body), list(ir.statements(loop.body))
    outer = {local for local, count in stores.items() if count < all_stores[local]}
    by_local: dict[Local | None, list[Any]] = defaultdict(list)
    for node in inside:
        if isinstance(node, ir.Return):
            by_local[None].append(node)
        elif getattr(node, "local", None) in outer:
            by_local[node.local].append(node)  # type: ignore[union-attr]
    breaks = list(ir.own_jumps(loop.body, ir.Break))
    stops = bool(breaks) or None in by_local
    results = [_result(local, nodes, stops=stops) for local, nodes in by_local.items()]
    found = [result for result in results if result]
    own_reads = sum(_reads_itself(node) for nodes in by_local.values() for node in nodes)
    if len(found) < len(results) or sum(read in outer for read in reads_in(*loop.body)) > own_reads:
        return None
    if stops:
        setting = set() if None in by_local or not found else set(found[0].added)
        is_plain = len(found) == 1 and _before_breaks(loop.body) == setting
        if not is_plain or len(breaks) != len(setting) or facts.may_fail(loop.body):
            return None
    return found


def _result(local: Local | None, nodes: list[Any], *, stops: bool) -> Result | None:
    if any(isinstance(node, ir.Perform | ir.For) for node in nodes):
        return None
    parts = [_added(node) for node in nodes]
    verbs = {verb for verb, _ in parts}
    added = {node: value for node, (_, value) in zip(nodes, parts, strict=True)}
    if len(verbs) > 1 or (stops and verbs != {Verb.WHOLE}):
        return None
    if (verb := verbs.pop()) is not Verb.WHOLE:
        return Result(local, added, None if verb is Verb.JOINED else only(verb))
    constants = [value.value for value in added.values() if isinstance(value, ir.Const)]
    if len(constants) == len(added) and all(value is constants[0] for value in constants):
        return Result(local, added, only(Verb.ANY))
    first = only(Verb.TAKE, WHOLE, ir.number(nodes[0].span, 1))
    return Result(local, added, first if stops else only(Verb.REVERSED, first))


def _added(node: ir.Gather | ir.Set | ir.Return) -> tuple[Verb, ir.Expression]:
    """How the statement changes its result, and with what."""
    if isinstance(node, ir.Gather):
        return Verb.JOINED, node.value
    local = node.local if isinstance(node, ir.Set) else None
    match bare(node.value):
        case ir.Op(primitive=primitive, operands=[first, more]) if is_read_of(first, local):
            if primitive in _FOLDS:
                return _FOLDS[primitive], more
            if primitive is P.SUBTRACT:
                return Verb.SUM, ir.op(P.SUBTRACT, more.type, ir.number(node.span, 0), more)
            match primitive, bare(more):
                case P.JOIN_LISTS, ir.Op(primitive=P.LIST, operands=[item]):
                    return Verb.JOINED, item
    return Verb.WHOLE, node.value


def _reads_itself(node: Any) -> bool:
    return isinstance(node, ir.Set) and _added(node)[0] is not Verb.WHOLE


def _before_breaks(block: ir.Block) -> set[ir.Statement]:
    found = {node for node, after in pairwise(block) if isinstance(after, ir.Break)}
    for node in (node for node in block if isinstance(node, ir.If)):
        found |= _before_breaks(node.then) | _before_breaks(node.otherwise)
    return found


def one_turn(
    routine: Routine, loop: ir.For, results: list[Result], wanted: Result | None
) -> tuple[Routine, ir.Block, tuple[ir.Expression, ...]]:
    """A routine that lists what a turn adds to one result; its body; and what it must be given."""
    span = loop.span
    item = next(iter(wanted.added.values())).type if wanted else loop.local.type
    out = Local("", ListOf(item), span)
    leave = ir.Return(span, ir.op(P.GATHERED, out.type, ir.get(out)))
    jumps = {*ir.own_jumps(loop.body, ir.Break), *ir.own_jumps(loop.body, ir.Continue)}
    added = {node: value for result in results for node, value in result.added.items()}

    def change(node: Any) -> Any:
        if wanted and node in wanted.added:
            gather = ir.Gather(node.span, out, added[node])
            return (gather, leave) if isinstance(node, ir.Return) else gather
        if node in added:
            return checks_of(added[node])
        return leave if node in jumps else None

    start = ir.Set(span, out, ir.Op(span, out.type, P.START_GATHERING, ()))
    body = (start, *ir.rewrite(loop.body, change), leave)
    outer = [local for local in given_to(body) if local is not loop.local]
    turn = replace(routine, parameters=(loop.local, *outer), result=out.type)
    return turn, body, tuple(map(ir.get, outer))
