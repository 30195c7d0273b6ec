"""Gives the last turn of a `repeat` its own code, so that it keeps nothing for a next turn."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rulekeep.ir import nodes as ir
from rulekeep_dsl.typed.symbols import Local
from rulekeep_dsl.typed.tree import Primitive as P

_LARGEST_TURN = 200
"""In statements."""


def with_last_turns(flat: ir.FlatProgram) -> ir.FlatProgram:
    """Only for loops that ask a question, since it is their positions that multiply."""
    asking = flat.leading_to(lambda node: isinstance(node, ir.Ask))

    def is_worth_it(turn: ir.Block) -> bool:
        statements = list(ir.statements(turn))
        # A list that is gathered in two places could no longer be kept as a running total.
        if len(statements) > _LARGEST_TURN or any(isinstance(s, ir.Gather) for s in statements):
            return False
        return any(
            isinstance(node, ir.Ask) or not asking.isdisjoint(flat.callees(node))
            for node in ir.walk(*turn)
        )

    def change(node: Any) -> Any:
        if not (isinstance(node, ir.Loop) and (counter := _counter_of(node))):
            return None
        node = replace(node, body=ir.rewrite(node.body, change))
        paying, test, turn = node.body[0], node.body[1], node.body[3:]
        assert isinstance(test, ir.If)
        if counter in ir.stores_in(turn) or not is_worth_it(turn):
            return node
        # The counter is still read, so that tables can tell the last turn from the others.
        last = (*turn, paying, ir.Check(node.span, ir.get(counter)), ir.Break(node.span))
        return replace(node, body=(*node.body[:3], replace(test, then=last, otherwise=turn)))

    return flat.rewritten(change)


def _counter_of(loop: ir.Loop) -> Local | None:
    """The local that the loop begins by testing, to see if it is over, and then changing."""
    match loop.body:
        case [
            ir.Pay(steps=ir.Const()),
            ir.If(
                condition=ir.Op(primitive=P.LESS, operands=[ir.Get() as read, ir.Const()]),
                then=[ir.Break()],
                otherwise=[],
            ),
            ir.Set() as counting,
            *_,
        ] if counting.local is read.local:
            return read.local
    return None
