"""Finds which of a waiting rule's variables it may still read, from the code that it runs."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

Names = frozenset[str]


class _Exits(NamedTuple):
    """What is live where `continue` and `break` lead."""

    again: Names = frozenset()
    out: Names = frozenset()


@lru_cache(maxsize=512)
def live_after(text: str, first_line: int) -> dict[int, Names]:
    """For each line of the function that begins there, the names that may be read after it."""
    header, *rest = text.split("\n")[first_line - 1 :]
    body = takewhile(lambda line: line.startswith(" "), rest)
    [function] = ast.parse("\n".join([header, *body])).body
    assert isinstance(function, ast.FunctionDef)
    found: dict[int, Names] = {}
    _before(function.body, frozenset(), _Exits(), found)
    return {line + first_line - 1: names for line, names in found.items()}


def _names(node: ast.AST, use: type[ast.expr_context]) -> Names:
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return frozenset(name.id for name in names if isinstance(name.ctx, use))


def _before(
    block: Sequence[ast.stmt], live: Names, exits: _Exits, found: dict[int, Names]
) -> Names:
    for node in reversed(block):
        found[node.lineno] = found.get(node.lineno, frozenset()) | live
        match node:
            case ast.If():
                branches = (_before(each, live, exits, found) for each in (node.body, node.orelse))
                live = _names(node.test, ast.Load).union(*branches)
            case ast.For() | ast.While():
                live = _before_loop(node, live, found)
            case ast.Try():
                live = _before(node.body, live, exits, found)
            case ast.Continue():
                live = exits.again
            case ast.Break():
                live = exits.out
            case ast.Return():
                live = _names(node, ast.Load)
            case ast.Assign(targets=[ast.Name(id=name)]):
                live = live - {name} | _names(node.value, ast.Load)
            case _:
                live |= _names(node, ast.Load)
    return live


def _before_loop(loop: ast.For | ast.While, after: Names, found: dict[int, Names]) -> Names:
    item = _names(loop.target, ast.Store) if isinstance(loop, ast.For) else frozenset()
    head = after
    while (wider := head | _before(loop.body, head, _Exits(head, after), found) - item) != head:
        head = wider
    return head | _names(loop.iter if isinstance(loop, ast.For) else loop.test, ast.Load)
