"""What is known of flat code before its lists are looked into."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from rulekeep.ir import nodes as ir
from rulekeep.ir.primitives import may_stop
from rulekeep_dsl.syntax.tree import Node
from rulekeep_dsl.typed.symbols import Local, Routine
from rulekeep_dsl.typed.tree import Primitive as P

Path = tuple[tuple[Any, int], ...]
"""From a statement down to an expression: each node, and which of its children comes next."""

_WRITES = ir.SetField | ir.SetVariable
_ACTS = _WRITES | ir.New | ir.Renew | ir.Go


class Facts:
    def __init__(self, flat: ir.FlatProgram) -> None:
        self.flat = flat
        self._written = {ir.place_of(it) for it in flat.statements() if isinstance(it, _WRITES)}
        self._leading_to = cache(self._find_leading_to)

    def _find_leading_to(self, wanted: Callable[[Node], bool]) -> set[Routine]:
        def has(statement: Node) -> bool:
            return wanted(statement) or any(map(wanted, ir.walk(*ir.operands_of(statement))))

        return self.flat.leading_to(has)

    def _is_timely(self, node: Node) -> bool:
        """Whether it changes the game, reads what may change, or may call itself."""
        if isinstance(node, ir.GetField | ir.GetVariable):
            return ir.place_of(node) in self._written
        return isinstance(node, _ACTS) or not self.flat.nesting.isdisjoint(self.flat.callees(node))

    def _any(self, code: ir.Block, wanted: Callable[[Node], bool]) -> bool:
        """Whether the code has such a node, or may run a routine that has."""
        callees, known = self.flat.callees, self._leading_to(wanted)
        return any(wanted(node) or not known.isdisjoint(callees(node)) for node in ir.walk(*code))

    def has_chance(self, code: ir.Block) -> bool:
        return self._any(code, _is_chance)

    def is_timeless(self, code: Any) -> bool:
        """Whether it would do the same at any other moment, and leave nothing changed."""
        return not self._any(code, self._is_timely)

    def may_fail(self, code: ir.Block) -> bool:
        return self._any(code, fails)


def _is_chance(node: Node) -> bool:
    return isinstance(node, ir.Throw | ir.Lot | ir.Shuffle)


def fails(node: Node) -> bool:
    """Leaving aside the limits on size and on steps."""
    is_limit = isinstance(node, ir.Charged | ir.Update)
    is_limit |= isinstance(node, ir.Op) and node.primitive is P.BOUNDED
    return isinstance(node, ir.Fail) or (may_stop(node) and not is_limit)


def given_to(body: ir.Block) -> list[Local]:
    """The variables that it reads and never stores."""
    stored = ir.stores_in(body)
    return [local for local in dict.fromkeys(ir.reads_in(*body)) if local not in stored]


def paths_in(statement: Node, above: Path = ()) -> Iterator[tuple[ir.Expression, Path]]:
    """Each read of a variable by the statement itself, and not by those inside it."""
    for place, child in enumerate(ir.children(statement)):
        if isinstance(child, ir.Get | ir.GetVariable):
            yield child, (*above, (statement, place))
        elif isinstance(child, ir.Typed):
            yield from paths_in(child, (*above, (statement, place)))


def bare(value: ir.Expression) -> ir.Expression:
    """Without what only pays for it or holds it to a limit."""
    match value:
        case ir.Charged(value=inner) | ir.Op(primitive=P.BOUNDED | P.GATHERED, operands=[inner]):
            return bare(inner)
    return value


def is_read_of(value: ir.Expression, local: Local | None) -> bool:
    return isinstance(read := bare(value), ir.Get) and read.local is local
