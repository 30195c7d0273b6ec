"""Goes backward through a routine, dropping the work whose result nothing uses."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from rulekeep.ir.optimise.facts import Facts
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Local

Live = frozenset[Local]
_LARGEST_EXPRESSION = 40


@dataclass(frozen=True, slots=True)
class _Exits:
    """What is still needed where `Break` and `Continue` lead."""

    after: Live = frozenset()
    again: Live = frozenset()


def prune(facts: Facts, body: t.Block) -> t.Block:
    return _Pruner(facts).block(body, frozenset(), _Exits())[0]


def _read_by(*nodes: t.Expression | t.Statement) -> Live:
    return frozenset(node.local for node in t.walk(*nodes) if isinstance(node, t.Get))


def _as_choice(condition: t.Expression, then: t.Block, otherwise: t.Block) -> t.Set | None:
    """Two branches that only set one variable, as one expression, which may be merged further."""
    match then, otherwise:
        case [t.Set() as yes], [t.Set() as no] if yes.local is no.local:
            values = yes.value, no.value
            is_small = len(list(t.walk(*values))) <= _LARGEST_EXPRESSION
            if is_small and all(isinstance(one, t.READS) for one in values):
                return t.Set(
                    yes.span, yes.local, t.Choose(yes.span, yes.local.type, condition, *values)
                )
    return None


def _merged(node: t.Statement, following: t.Statement, later: Live) -> t.Statement | None:
    """The following statement with the value in place of the variable, if that is its one use."""
    if not (isinstance(node, t.Set) and isinstance(node.value, t.READS)):
        return None
    if node.local in later or isinstance(following, t.Loop):
        return None
    operands = [one for one in t.children(following) if isinstance(one, t.Typed)]
    everywhere = [one for one in t.walk(following) if getattr(one, "local", None) is node.local]
    inside = list(t.walk(*operands))
    if len(everywhere) != 1 or everywhere[0] not in inside or len(inside) > _LARGEST_EXPRESSION:
        return None

    def change(one: Any) -> Any:
        if one is everywhere[0]:
            return replace(node.value, type=one.type)
        return t.rebuild(one, change) if isinstance(one, t.Typed) else one

    return t.rebuild(following, change)


class _Pruner:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts

    def block(self, block: t.Block, live: Live, exits: _Exits) -> tuple[t.Block, Live]:
        """The statements that matter, and the variables that are needed before them."""
        kept: list[t.Statement] = []
        later = live
        for node in reversed(block):
            if kept and self._facts.from_the_start and (merged := _merged(node, kept[-1], later)):
                assert isinstance(node, t.Set)
                kept[-1], live = merged, live - {node.local} | _read_by(node.value)
                continue
            after = live
            statement, live = self._statement(node, live, exits)
            if statement:
                kept.append(statement)
                later = after | exits.after | exits.again
        return tuple(reversed(kept)), live

    def _statement(
        self, node: t.Statement, live: Live, exits: _Exits
    ) -> tuple[t.Statement | None, Live]:
        match node:
            case t.Set() if node.local in live:
                return node, live - {node.local} | _read_by(node.value)
            case t.Set() | t.Evaluate():
                if self._facts.can_skip(node.value):
                    return None, live
                return t.Evaluate(node.span, node.value), live | _read_by(node.value)
            case t.Gather() if node.local not in live:
                return None, live
            case t.If():
                then, yes = self.block(node.then, live, exits)
                otherwise, no = self.block(node.otherwise, live, exits)
                if not (then or otherwise):
                    return None, live
                if chosen := _as_choice(node.condition, then, otherwise):
                    return chosen, yes | no | _read_by(node.condition)
                parts = (
                    (node.condition, then, otherwise)
                    if then
                    else (build.negated(node.condition), otherwise, ())
                )
                return t.If(node.span, *parts), yes | no | _read_by(node.condition)
            case t.For() | t.Loop():
                return self._loop(node, live)
            case t.Break():
                return node, exits.after
            case t.Continue():
                return node, exits.again
            case t.Return() | t.Go() | t.Fail():
                return node, _read_by(node)
        return node, live | _read_by(node)

    def _loop(self, node: t.For | t.Loop, after: Live) -> tuple[t.Statement | None, Live]:
        own = {node.local} if isinstance(node, t.For) else set()
        at_head = after if own else frozenset()
        while True:
            body, live = self.block(node.body, at_head, _Exits(after, at_head))
            if live - own <= at_head:
                break
            at_head |= live - own
        if isinstance(node, t.Loop):
            return replace(node, body=body), at_head
        if all(isinstance(one, t.READS | t.If | t.Break | t.Continue) for one in t.walk(*body)):
            return None, after
        return replace(node, body=body), at_head | _read_by(node.items)
