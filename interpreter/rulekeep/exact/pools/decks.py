"""Shuffles a deck only as far as its cards are looked at.

A variable that is given a shuffle has a companion: how many cards at its end are still to be
shuffled. Those stay in their first order, so states with the same cards left are equal.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from rulekeep.exact.pools.facts import Path, bare, fails, paths_in
from rulekeep.ir import nodes as ir
from rulekeep.ir.graphs import reached
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed.symbols import Local, Routine, Variable
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, INT, ListOf

Place = Local | Variable

_BLIND = (P.COUNT, P.SUM, P.CONTAINS, P.SORTED, P.LEAST, P.GREATEST)


def with_lazy_decks(flat: ir.FlatProgram, watched: Sequence[Routine]) -> ir.FlatProgram:
    statements = list(flat.statements())
    shuffled = {
        node.local
        for node in statements
        if isinstance(node, ir.Perform) and isinstance(node.action, ir.Shuffle)
    }
    if not shuffled:
        return flat
    reads = Counter(local for body in flat.bodies.values() for local in ir.reads_in(*body))
    passing = {local for local, count in reads.items() if count == 1}
    for loop in (node for node in statements if isinstance(node, ir.For | ir.Loop)):
        passing -= set(ir.reads_in(*loop.body)) - set(ir.stores_in(loop.body))
    moves = [(_moved(node), _place(node)) for node in statements]
    decks: set[Any] = shuffled - {None}
    barred = _read_by(flat, watched)  # What is watched is worked out with no chance left to take.
    while more := {to for moved, to in moves if moved in decks & passing} - decks - barred:
        decks |= more
    rewriter = _Rewriter(decks, passing)
    return replace(
        flat, bodies={to: rewriter.routine(to, body) for to, body in flat.bodies.items()}
    )


def _read_by(flat: ir.FlatProgram, routines: Sequence[Routine]) -> set[Any]:
    run = reached(routines, lambda routine: flat.called_by(flat.bodies[routine]))
    nodes = (node for routine in run for node in ir.walk(*flat.bodies[routine]))
    return {node.variable for node in nodes if isinstance(node, ir.GetVariable)}


def _place(node: Any) -> Any:
    return getattr(node, "local", None) or getattr(node, "variable", None)


def _moved(node: ir.Statement) -> Any:
    """The place whose list this statement stores, whole or without its first few items."""
    if not isinstance(node, ir.Set | ir.SetVariable):
        return None
    value = bare(node.value)
    if isinstance(value, ir.Op) and value.primitive is P.DROP:
        value = bare(value.operands[0])
    return _place(value)


def _get(place: Place, span: Span) -> ir.Expression:
    if isinstance(place, Local):
        return ir.Get(span, place.type, place)
    return ir.GetVariable(span, place.type, place)


def _set(place: Place, value: ir.Expression) -> ir.Statement:
    if isinstance(place, Local):
        return ir.Set(value.span, place, value)
    return ir.SetVariable(value.span, place, value)


class _Rewriter:
    def __init__(self, decks: set[Place], passing: set[Local]) -> None:
        self._unshuffled = {
            deck: replace(deck, name=f"undrawn {deck.name or 'cards'}", type=INT) for deck in decks
        }
        self._passing = passing

    def routine(self, routine: Routine, body: ir.Block) -> ir.Block:
        decks = (local for local in routine.parameters if local in self._unshuffled)
        starts = (_set(self._unshuffled[deck], ir.number(routine.span, 0)) for deck in decks)
        return (*starts, *self._block(body))

    def _block(self, block: ir.Block) -> ir.Block:
        return tuple(new for node in block for new in self._statement(node))

    def _statement(self, node: Any) -> Iterator[ir.Statement]:
        span, target = node.span, _place(node)
        moved = _moved(node)
        keeps_its_end = self._unshuffled.keys() >= {target, moved} and (
            moved is target or moved in self._passing
        )
        if isinstance(node, ir.For) and (turned := self._card_by_card(node)):
            yield turned
            return
        for read, path in paths_in(node):
            if (deck := _place(read)) in self._unshuffled:
                yield from self._uncovering(deck, path, read.span, is_moving=keeps_its_end)
        if isinstance(node, ir.Perform) and isinstance(node.action, ir.Shuffle):
            if node.local:
                yield ir.Set(span, node.local, node.action.items)
                yield _set(self._unshuffled[node.local], ir.op(P.COUNT, INT, node.action.items))
            return
        yield ir.with_blocks(node, self._block)
        if target in self._unshuffled:
            left = _get(self._unshuffled[moved], span) if keeps_its_end else ir.number(span, 0)
            yield _set(self._unshuffled[target], left)

    def _card_by_card(self, loop: ir.For) -> ir.For | None:
        """A loop over a deck, which may stop before it has seen it all."""
        deck, inside = _place(bare(loop.items)), list(ir.statements(loop.body))
        may_change = any(_place(node) is deck for node in inside) or (
            isinstance(deck, Variable) and any(isinstance(node, ir.Perform) for node in inside)
        )
        if deck not in self._unshuffled or may_change:
            return None
        span, at = loop.span, Local("", INT, loop.span)
        cards = _get(deck, span)
        places = ir.Numbers(span, ListOf(INT), ir.number(span, 1), ir.op(P.COUNT, INT, cards))
        turn = ir.Set(span, loop.local, ir.op(P.ITEM, loop.local.type, cards, ir.get(at)))
        return ir.For(
            span, at, places, (self._shuffling(deck, ir.get(at)), turn, *self._block(loop.body))
        )

    def _uncovering(
        self, deck: Place, path: Path, span: Span, *, is_moving: bool
    ) -> Iterator[ir.Statement]:
        """Shuffles as much of the deck as this read can see. A move takes the rest unshuffled."""
        parents = [
            (node, place) for node, place in reversed(path) if not isinstance(node, ir.Charged)
        ]
        passed: ir.Expression = ir.number(span, 0)
        for node, place in parents:
            if isinstance(node, ir.Check | ir.Shuffle):
                if len(parents) == 1 or isinstance(node, ir.Shuffle):
                    return
            elif isinstance(node, ir.Op) and place == 0:
                is_emptiness = (
                    node.primitive is P.EQUAL and getattr(node.operands[1], "value", 0) == ()
                )
                if node.primitive in _BLIND or is_emptiness:
                    if node is not parents[0][0]:
                        yield self._shuffling(deck, passed)
                    return
                is_safe = not any(map(fails, ir.walk(*node.operands[1:])))
                if node.primitive in (P.TAKE, P.ITEM, P.DROP) and is_safe:
                    count = ir.op(P.MAX, INT, node.operands[1], ir.number(span, 0))
                    passed = ir.op(P.ADD, INT, passed, count)
                    if node.primitive is P.DROP:
                        continue
                    yield self._shuffling(deck, passed)
                    return
            elif is_moving and isinstance(node, ir.Set | ir.SetVariable):
                yield self._shuffling(deck, passed)
                return
            break
        yield self._shuffling(deck, ir.op(P.COUNT, INT, _get(deck, span)))

    def _shuffling(self, deck: Place, wanted: ir.Expression) -> ir.Loop:
        """Draws cards by lot until so many at the top are settled."""
        span, companion = wanted.span, self._unshuffled[deck]
        cards, left, one = _get(deck, span), _get(companion, span), ir.number(span, 1)
        listed = deck.type if isinstance(deck.type, ListOf) else ListOf(INT)
        lot, card = Local("", INT, span), Local("", listed.item, span)
        settled = ir.op(P.SUBTRACT, INT, ir.op(P.COUNT, INT, cards), left)
        rest = ir.op(P.DROP, listed, cards, settled)
        top = ir.op(
            P.JOIN_LISTS,
            listed,
            ir.op(P.TAKE, listed, cards, settled),
            ir.op(P.LIST, listed, ir.get(card)),
        )
        tests = ir.op(P.LESS, BOOL, left, one), ir.op(P.AT_MOST, BOOL, wanted, settled)
        body = (
            *(ir.If(span, test, (ir.Break(span),)) for test in tests),
            ir.Perform(span, lot, ir.Lot(span, INT, left)),
            ir.Set(span, card, ir.op(P.ITEM, listed.item, rest, ir.get(lot))),
            _set(
                deck,
                ir.op(P.JOIN_LISTS, listed, top, ir.op(P.WITHOUT_ITEM, listed, rest, ir.get(card))),
            ),
            _set(companion, ir.op(P.SUBTRACT, INT, left, one)),
        )
        return ir.Loop(span, body)
