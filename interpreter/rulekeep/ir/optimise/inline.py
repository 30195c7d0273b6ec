"""Puts the bodies of small routines in place of the calls to them."""

from __future__ import annotations

from collections.abc import Callable, Container
from dataclasses import replace
from functools import cache
from typing import Any

from rulekeep.ir import nodes as ir
from rulekeep.ir.optimise.facts import Facts
from rulekeep_dsl.typed.symbols import Local, Routine
from rulekeep_dsl.typed.types import BOOL

_SMALL = 150
_LARGEST_SINGLE_USE = 600
_DEEPEST = 12
"""Blocks within blocks. Python allows only 20 loops around a statement."""


class Inliner:
    def __init__(self, facts: Facts, remembered: Container[Routine]) -> None:
        self._remembered = remembered
        self._facts = facts
        self._verdicts: dict[Routine, bool] = {}

    def expand(self, block: ir.Block, done: ir.Bodies, depth: int = 0) -> ir.Block:
        def change(node: ir.Statement) -> ir.Statement | ir.Block:
            match node:
                case ir.Perform(action=ir.Call() as call) if body := done.get(call.routine):
                    if self._suits(call.routine, body) and depth + _depth(body) <= _DEEPEST:
                        return in_place(call, body, node.local or Local("", call.type, call.span))
            return ir.with_blocks(node, lambda inner: self.expand(inner, done, depth + 1))

        return ir.rebuild_all(block, change)

    def _suits(self, routine: Routine, body: ir.Block) -> bool:
        if routine not in self._verdicts:
            nodes = list(ir.walk(*body))
            largest = _LARGEST_SINGLE_USE if self._facts.calls[routine] == 1 else _SMALL
            self._verdicts[routine] = (
                len(nodes) <= largest
                and routine not in self._facts.flat.nesting
                and routine not in self._remembered
                and not any(isinstance(node, ir.Go) for node in nodes)
            )
        return self._verdicts[routine]


def _depth(block: ir.Block) -> int:
    inner = (
        node.then + node.otherwise if isinstance(node, ir.If) else node.body
        for node in block
        if isinstance(node, ir.If | ir.For | ir.Loop)
    )
    return max((1 + _depth(body) for body in inner), default=0)


def with_locals(node: Any, renamed: Callable[[Local], Local]) -> Any:
    """A copy that reads and stores other variables."""
    node = ir.rebuild(node, lambda child: with_locals(child, renamed))
    local = getattr(node, "local", None)
    return replace(node, local=renamed(local)) if local else node


def in_place(call: ir.Call, body: ir.Block, result: Local) -> ir.Block:
    fresh: Callable[[Local], Local] = cache(replace)  # One copy of each.
    pairs = zip(call.routine.parameters, call.arguments, strict=True)
    passing = tuple(ir.Set(call.span, fresh(parameter), value) for parameter, value in pairs)
    returned = Local("", BOOL, call.span)
    start = ir.Set(call.span, returned, ir.Const(call.span, BOOL, False))
    body = tuple(with_locals(node, fresh) for node in body)
    return *passing, start, *_without_returns(body, result, returned, in_loop=False)


def _returns(statement: ir.Statement) -> bool:
    return any(isinstance(node, ir.Return) for node in ir.statements((statement,)))


def _without_returns(block: ir.Block, result: Local, returned: Local, *, in_loop: bool) -> ir.Block:
    """Each `Return` sets the result. What follows moves into a branch, or tests `returned`."""

    def convert(inner: ir.Block, looping: bool = in_loop) -> ir.Block:
        return _without_returns(inner, result, returned, in_loop=looping)

    at = next((at for at, statement in enumerate(block) if _returns(statement)), None)
    if at is None:
        return block
    before, node, rest, span = block[:at], block[at], block[at + 1 :], block[at].span
    leave = (ir.Break(span),) if in_loop else ()
    if isinstance(node, ir.Return):
        return (
            *before,
            ir.Set(span, result, node.value),
            ir.Set(span, returned, ir.Const(span, BOOL, True)),
            *leave,
        )
    if isinstance(node, ir.If) and not ir.falls_through(node.then):
        then, otherwise = convert(node.then), convert(node.otherwise + rest)
        return *before, ir.If(span, node.condition, then, otherwise)
    looping = in_loop or isinstance(node, ir.For | ir.Loop)
    node = ir.with_blocks(node, lambda inner: convert(inner, looping))
    return (*before, node, ir.If(span, ir.get(returned), leave, convert(rest)))
