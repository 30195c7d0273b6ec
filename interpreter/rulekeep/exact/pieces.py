"""Cuts flat routines at each point of chance, into pieces that are run once for every outcome."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from rulekeep.exact.pools.recipes import Deal
from rulekeep.exact.slicing import find_needed, totals_in, with_running_totals, without_unneeded
from rulekeep.ir import nodes as ir
from rulekeep.ir.graphs import circles
from rulekeep.runtime.outcomes import fields_shown
from rulekeep_dsl.syntax.tree import Node, node
from rulekeep_dsl.typed.symbols import Local, Routine, Variable
from rulekeep_dsl.typed.types import NOTHING, Field

Block = tuple[Any, ...]
"""Flat statements, among them those that are declared here."""
_CHANCE = ir.Throw | ir.Lot | ir.Ask | Deal


@dataclass(eq=False)
class Piece:
    """Code with no chance in it. Every way through ends in a `Jump`, `Wait`, `Go` or `Return`."""

    routine: Routine
    body: Block = ()
    after: Wait | None = None
    live: dict[Local, None] = field(default_factory=dict)
    """The locals whose values it needs, in a fixed order. No others keep two states apart."""


@node
class Jump(Node):
    to: Piece


@node
class Wait(Node):
    """Has the solver find the action's outcomes, and go on from `then` with each in `target`."""

    action: ir.Action
    target: Local | None
    then: Piece

    @property
    def saved(self) -> list[Local]:
        return [local for local in self.then.live if local is not self.target]


@node
class TailCall(Node):
    """A recursive call that ends its rule. It makes a loop, which can be solved exactly."""

    routine: Routine
    arguments: tuple[ir.Expression, ...]


@node
class Next(Node):
    """Takes a `for` loop's next item, or runs `finish` if there is none."""

    local: Local
    rest: Local
    finish: Block


class Plan:
    """The routines that may meet chance have `entries` among the `pieces`; the rest are `plain`.

    `needed` are the places that can affect a result, and `tracked` the fields and variables
    among them that can change. Changes to any others are left out. `shown` are the fields by
    which results are told apart.
    """

    def __init__(
        self, flat: ir.FlatProgram, roots: Sequence[Routine], *, keeps_totals: bool
    ) -> None:
        self.flat = flat
        actions = (action for body in flat.bodies.values() for action in ir.actions(body))
        made = (new for new in actions if isinstance(new, ir.New))
        self.shown = fields_shown(roots, {new.kind for new in made if new.original is None})
        names = (kind.name_field for kind in flat.program.kinds if kind.name_field)
        totals = totals_in(flat)
        self.needed = find_needed(flat, [*names, *self.shown, *(totals if keeps_totals else ())])
        self.drops_totals = not totals <= self.needed
        sliced = without_unneeded(flat, self.needed)
        places = map(ir.place_of, sliced.statements())
        self.tracked = {place for place in places if isinstance(place, Field | Variable)}

        bodies = sliced.bodies
        calls = {routine: flat.called_by(body) for routine, body in bodies.items()}
        self.circles = {to: circle for circle in circles(calls, calls.__getitem__) for to in circle}
        self._chancy = flat.leading_to(lambda node: isinstance(node, _CHANCE | ir.Go))
        self.plain = {to: body for to, body in bodies.items() if to not in self._chancy}
        chancy = {to: with_running_totals(bodies[to]) for to in bodies if to in self._chancy}
        statements = (node for body in chancy.values() for node in ir.statements(body))
        self.gathering = {node.local for node in statements if isinstance(node, ir.Gather)}

        self.pieces: list[Piece] = []
        self.entries = {
            routine: self._piece(routine, self._cut(routine, body, _ending(routine), None))
            for routine, body in chancy.items()
        }
        self._find_live_locals()

    def _is_chance(self, action: Node) -> bool:
        if isinstance(action, ir.Call | ir.CallField):
            return not self._chancy.isdisjoint(self.flat.callees(action))
        return isinstance(action, _CHANCE)

    def _piece(self, routine: Routine, body: Block = ()) -> Piece:
        self.pieces.append(Piece(routine, body))
        return self.pieces[-1]

    def _cut(
        self, routine: Routine, block: ir.Block, rest: Block, exits: tuple[Block, Block] | None
    ) -> Block:
        """The block, followed by `rest`. `exits` stand for `break` and `continue`."""
        for statement in reversed(block):
            span = statement.span
            if not any(map(self._is_chance, ir.actions((statement,)))):
                code = _redirected(statement, exits)
                rest = code + rest if ir.falls_through((statement,)) else code
            elif isinstance(statement, ir.Perform):
                rest = (self._wait(routine, statement, rest),)
            else:
                if len(rest) > 1 or (rest and not isinstance(rest[0], Jump | ir.Return)):
                    rest = (Jump(span, self._piece(routine, rest)),)
                rest = self._compound(routine, statement, rest, exits)
        return rest

    def _compound(
        self,
        routine: Routine,
        statement: ir.Statement,
        rest: Block,
        exits: tuple[Block, Block] | None,
    ) -> Block:
        if isinstance(statement, ir.If):
            return (ir.with_blocks(statement, lambda side: self._cut(routine, side, rest, exits)),)
        assert isinstance(statement, ir.For | ir.Loop)
        head = self._piece(routine)
        again = (Jump(statement.span, head),)
        head.body = self._cut(routine, statement.body, again, (rest, again))
        if isinstance(statement, ir.Loop):
            return again
        items = Local("", statement.items.type, statement.span)
        head.body = (Next(statement.span, statement.local, items, rest), *head.body)
        return (ir.Set(statement.span, items, statement.items), *again)

    def _wait(self, routine: Routine, statement: ir.Perform, rest: Block) -> Wait | TailCall:
        match statement.action, rest:
            case ir.Call(routine=callee) as call, [ir.Return(value=value)] if (
                callee in self.circles.get(routine, ())
                and _passes_on(value, statement.local, callee)
            ):
                return TailCall(call.span, callee, call.arguments)
        then = self._piece(routine, rest)
        then.after = Wait(statement.action.span, statement.action, statement.local, then)
        return then.after

    def _find_live_locals(self) -> None:
        growing = True
        while growing:
            growing = False
            for piece in self.pieces:
                before = len(piece.live)
                _note_needs(piece.body, set(), piece.live)
                growing |= len(piece.live) > before


def _ending(routine: Routine) -> Block:
    return (ir.Return(routine.span, ir.Const(routine.span, NOTHING, None)),)


def _passes_on(value: ir.Expression, target: Local | None, callee: Routine) -> bool:
    if isinstance(value, ir.Get):
        return value.local is target
    return isinstance(value, ir.Const) and value.type is callee.result is NOTHING


def _redirected(statement: ir.Statement, exits: tuple[Block, Block] | None) -> Block:
    def change(node: ir.Statement) -> ir.Statement | Block | None:
        if exits and isinstance(node, ir.Break | ir.Continue):
            return exits[isinstance(node, ir.Continue)]
        return None if isinstance(node, ir.If) else node

    return ir.rewrite((statement,), change)


def _note_needs(code: Block, given: set[Local], needs: dict[Local, None]) -> bool:
    """Adds to `needs` what is read before it is `given` a value. False if it never runs on."""

    def need(locals_: Iterable[Local]) -> None:
        needs.update({local: None for local in locals_ if local not in given})

    for statement in code:
        need(ir.reads_in(*ir.operands_of(statement)))
        match statement:
            case ir.Set() | ir.Perform() if statement.local:
                given.add(statement.local)
            case ir.Gather():
                need([statement.local])
            case Next():
                need([statement.rest])
                _note_needs(statement.finish, set(given), needs)
                given.add(statement.local)
            case ir.For():
                _note_needs(statement.body, {*given, statement.local}, needs)
            case ir.Loop():
                _note_needs(statement.body, set(given), needs)
            case ir.If():
                sides = (statement.then, set(given)), (statement.otherwise, set(given))
                onward = [known for block, known in sides if _note_needs(block, known, needs)]
                if not onward:
                    return False
                given |= set.intersection(*onward)
            case Jump():
                need(statement.to.live)
                return False
            case Wait():
                need(statement.saved)
                return False
            case ir.Return() | ir.Go() | TailCall() | ir.Fail() | ir.Break() | ir.Continue():
                return False
    return True
