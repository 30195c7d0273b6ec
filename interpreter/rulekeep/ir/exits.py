"""Lets a run end from deep inside its rules, on a back end that has no exceptions."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rulekeep.ir import nodes as ir
from rulekeep_dsl.syntax.tree import Node
from rulekeep_dsl.typed.symbols import Variable
from rulekeep_dsl.typed.types import BOOL, NOTHING


def with_exits(flat: ir.FlatProgram, leaving: Variable) -> ir.FlatProgram:
    """After each store to `leaving`, and each call that can lead to one, it is tested."""

    def is_store(node: Node) -> bool:
        return isinstance(node, ir.SetVariable) and node.variable is leaving

    def change(node: Any) -> Any:
        callees = flat.callees(node.action) if isinstance(node, ir.Perform) else []
        if not is_store(node) and leavers.isdisjoint(callees):
            return None
        leave = ir.Return(node.span, ir.Const(node.span, NOTHING, None))
        return node, ir.If(node.span, ir.GetVariable(node.span, BOOL, leaving), (leave,))

    leavers = flat.leading_to(is_store)
    changed = {routine: ir.rewrite(flat.bodies[routine], change) for routine in leavers}
    return replace(flat, bodies=flat.bodies | changed)
