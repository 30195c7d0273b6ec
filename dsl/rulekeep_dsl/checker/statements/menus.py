"""Finds the statements of a question that serve its menu alone, so that policies can skip them."""

from __future__ import annotations

from typing import Any

from rulekeep_dsl.syntax.tree import Node
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Local


def with_menu_set_aside(body: t.Block) -> t.Block:
    """An `if` that only shows things becomes an aside, as does a `let` that only asides read."""
    shown: set[Local] = set()
    used: set[Local] = set()
    waiting: list[Node] = list(body)
    while waiting:
        if _only_shows(node := waiting.pop()):
            shown.update(read.local for read in t.each(t.Get, node))
        elif isinstance(node, t.Get):
            used.add(node.local)
        else:
            waiting += t.children(node)
    moved = []

    def is_only_read_by_asides(node: Node) -> bool:
        return isinstance(node, t.Set) and node.local in shown - used and not any(t.draws(node))

    def change(node: Any) -> Any:
        if isinstance(node, t.Aside | t.Typed):
            return node
        if _only_shows(node) or is_only_read_by_asides(node):
            moved.append(node)
            return t.Aside(node.span, (node,))
        return t.rebuild(node, change)

    body = t.rebuild_all(body, change)
    return with_menu_set_aside(body) if moved else body


def _only_shows(node: Node) -> bool:
    match node:
        case t.Aside(body=[t.Evaluate(value=t.HostCall(request=Request.DEFAULT))]):
            return False  # The policy `usual` goes by it.
        case t.If() if not any(t.draws(node.condition)):
            branches = node.then + node.otherwise
            return bool(branches) and all(map(_only_shows, branches))
    return isinstance(node, t.Aside)
