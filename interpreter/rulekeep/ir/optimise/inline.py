"""Puts the bodies of small routines in place of the calls to them."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Any

from rulekeep.ir.lower import Bodies
from rulekeep.ir.optimise.facts import Facts
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Local, Routine
from rulekeep_dsl.typed.types import BOOL

_SMALL = 150
_LARGEST_SINGLE_USE = 600
_DEEPEST = 12
"""Blocks within blocks. Python allows only 20 loops around a statement."""


class Inliner:
    def __init__(self, facts: Facts, bodies: Bodies, recursive: set[Routine]) -> None:
        self._facts = facts
        self._recursive = recursive
        nodes = (node for body in bodies.values() for node in t.walk(*body))
        self._uses = Counter(node.routine for node in nodes if isinstance(node, t.Call))
        self._verdicts: dict[Routine, bool] = {}

    def expand(self, block: t.Block, done: Bodies, depth: int = 0) -> t.Block:
        def change(node: Any) -> Any:
            match node:
                case t.Set(value=t.Call() as call) | t.Evaluate(value=t.Call() as call):
                    body = done.get(call.routine)
                    if (
                        body
                        and self._suits(call.routine, body)
                        and depth + _depth(body) <= _DEEPEST
                    ):
                        result = (
                            node.local
                            if isinstance(node, t.Set)
                            else Local("", call.type, call.span)
                        )
                        return _in_place(call, body, result)
                case t.If():
                    return replace(
                        node,
                        then=self.expand(node.then, done, depth + 1),
                        otherwise=self.expand(node.otherwise, done, depth + 1),
                    )
                case t.For() | t.Loop():
                    return replace(node, body=self.expand(node.body, done, depth + 1))
            return node

        return t.rebuild_all(block, change)

    def _suits(self, routine: Routine, body: t.Block) -> bool:
        if routine not in self._verdicts:
            nodes = list(t.walk(*body))
            self._verdicts[routine] = (
                len(nodes) <= (_LARGEST_SINGLE_USE if self._uses[routine] == 1 else _SMALL)
                and routine not in self._recursive
                and not any(isinstance(node, t.Go) for node in nodes)
                and routine not in self._facts.worth_remembering
            )
        return self._verdicts[routine]


def _depth(block: t.Block) -> int:
    inner = (
        one.then + one.otherwise if isinstance(one, t.If) else one.body
        for one in block
        if isinstance(one, t.If | t.For | t.Loop)
    )
    return max((1 + _depth(body) for body in inner), default=0)


def _in_place(call: t.Call, body: t.Block, result: Local) -> t.Block:
    fresh: dict[Local, Local] = {}

    def renamed(local: Local) -> Local:
        return fresh.get(local) or fresh.setdefault(local, replace(local))

    def rename(node: Any) -> Any:
        node = t.rebuild(node, rename)
        return (
            replace(node, local=renamed(node.local))
            if isinstance(node, t.Get | t.Set | t.For | t.Gather)
            else node
        )

    pairs = zip(call.routine.parameters, call.arguments, strict=True)
    passing = tuple(t.Set(call.span, renamed(parameter), value) for parameter, value in pairs)
    returned = Local("", BOOL, call.span)
    start = t.Set(call.span, returned, build.constant(call.span, False))
    return (
        *passing,
        start,
        *_without_returns(t.rebuild_all(body, rename), result, returned, in_loop=False),
    )


def _without_returns(block: t.Block, result: Local, returned: Local, *, in_loop: bool) -> t.Block:
    """Each `Return` sets the result. What follows moves into a branch, or tests `returned`."""

    def convert(inner: t.Block, looping: bool = in_loop) -> t.Block:
        return _without_returns(inner, result, returned, in_loop=looping)

    at = next(
        (at for at, one in enumerate(block) if any(isinstance(n, t.Return) for n in t.walk(one))),
        None,
    )
    if at is None:
        return block
    before, node, rest, span = block[:at], block[at], block[at + 1 :], block[at].span
    leave = (t.Break(span),) if in_loop else ()
    if isinstance(node, t.Return):
        return (
            *before,
            t.Set(span, result, node.value),
            t.Set(span, returned, build.constant(span, True)),
            *leave,
        )
    if isinstance(node, t.If):
        if not t.falls_through(node.then):
            return (
                *before,
                t.If(span, node.condition, convert(node.then), convert(node.otherwise + rest)),
            )
        if not t.falls_through(node.otherwise):
            return (
                *before,
                t.If(span, node.condition, convert(node.then + rest), convert(node.otherwise)),
            )
        node = t.If(span, node.condition, convert(node.then), convert(node.otherwise))
    else:
        assert isinstance(node, t.For | t.Loop)
        node = replace(node, body=convert(node.body, True))
    return (*before, node, t.If(span, build.get(returned), leave, convert(rest)))
