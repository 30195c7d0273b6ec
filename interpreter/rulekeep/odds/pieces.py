"""Cuts flat routines at each point of chance, into pieces that are run once for every outcome."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from rulekeep.ir.lower import Bodies
from rulekeep.odds.chains import components
from rulekeep.odds.slicing import find_needed, stored_in, with_running_totals, without_unneeded
from rulekeep_dsl.syntax.tree import Node, node
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Local, Routine
from rulekeep_dsl.typed.types import NOTHING

Block = tuple[Any, ...]
"""Flat statements, among them those that are declared here."""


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

    action: t.Expression
    target: Local | None
    then: Piece

    @property
    def saved(self) -> list[Local]:
        return [one for one in self.then.live if one is not self.target]


@node
class Begin(Node):
    """Starts a `for` loop, whose items still to come are kept in `rest`."""

    rest: Local
    items: t.Expression


@node
class Next(Node):
    """Takes a `for` loop's next item, or runs `finish` if there is none."""

    local: Local
    rest: Local
    finish: Block


class Plan:
    """The routines that may meet chance have `entries` among the `pieces`; the rest are `plain`.

    `needed` are the fields and variables that can affect a result, and `tracked` those of them
    that can change. Changes to any others are left out.
    """

    def __init__(self, program: Program, bodies: Bodies) -> None:
        self._program = program
        self.needed = find_needed(program, bodies)
        bodies = {routine: without_unneeded(body, self.needed) for routine, body in bodies.items()}
        nodes = {routine: list(t.walk(*body)) for routine, body in bodies.items()}
        everything = [one for some in nodes.values() for one in some]
        self.tracked = {place for one in everything if (place := stored_in(one))}
        calls = {
            routine: dict.fromkeys(callee for one in some for callee in program.callees(one))
            for routine, some in nodes.items()
        }
        self.callers = {routine for routine, callees in calls.items() if callees}
        self.circles: dict[Routine, list[Routine]] = {}
        self._chancy: set[Routine] = set()
        for circle in components(bodies, bodies, calls.__getitem__):
            if len(circle) > 1 or circle[0] in calls[circle[0]]:
                self.circles |= dict.fromkeys(circle, circle)
            own = (one for routine in circle for one in nodes[routine])
            if any(isinstance(one, t.Go) or self._is_chance(one) for one in own):
                self._chancy.update(circle)
        self.plain = {one: body for one, body in bodies.items() if one not in self._chancy}
        chancy = {one: with_running_totals(bodies[one]) for one in bodies if one in self._chancy}
        statements = t.walk(*(one for body in chancy.values() for one in body))
        self.gathering = {one.local for one in statements if isinstance(one, t.Gather)}
        self.pieces: list[Piece] = []
        self.entries = {
            routine: self._piece(routine, self._cut(routine, body, _ending(routine), None))
            for routine, body in chancy.items()
        }
        self._find_live_locals()

    def _is_chance(self, one: Node) -> bool:
        if isinstance(one, t.Call | t.CallField):
            return not self._chancy.isdisjoint(self._program.callees(one))
        return isinstance(one, t.Throw | t.Lot)

    def _meets_chance(self, statement: t.Statement) -> bool:
        match statement:
            case t.Set() | t.Evaluate():
                return self._is_chance(statement.value)
            case t.If():
                return any(map(self._meets_chance, statement.then + statement.otherwise))
            case t.For() | t.Loop():
                return any(map(self._meets_chance, statement.body))
        return False

    def _piece(self, routine: Routine, body: Block = ()) -> Piece:
        self.pieces.append(Piece(routine, body))
        return self.pieces[-1]

    def _cut(
        self, routine: Routine, block: t.Block, rest: Block, exits: tuple[Block, Block] | None
    ) -> Block:
        """The block, followed by `rest`. `exits` stand for `break` and `continue`."""
        for one in reversed(block):
            span = one.span
            if not self._meets_chance(one):
                code = _redirected(one, exits)
                rest = code + rest if t.falls_through((one,)) else code
            elif isinstance(one, t.Set | t.Evaluate):
                rest = (self._wait(routine, one, rest),)
            else:
                if len(rest) > 1 or (rest and not isinstance(rest[0], Jump | t.Return)):
                    rest = (Jump(span, self._piece(routine, rest)),)
                rest = self._compound(routine, one, rest, exits)
        return rest

    def _compound(
        self, routine: Routine, one: t.Statement, rest: Block, exits: tuple[Block, Block] | None
    ) -> Block:
        if isinstance(one, t.If):
            then, otherwise = (
                self._cut(routine, b, rest, exits) for b in (one.then, one.otherwise)
            )
            return (t.If(one.span, one.condition, then, otherwise),)
        assert isinstance(one, t.For | t.Loop)
        head = self._piece(routine)
        again = (Jump(one.span, head),)
        head.body = self._cut(routine, one.body, again, (rest, again))
        if isinstance(one, t.Loop):
            return again
        items = Local("", one.items.type, one.span)
        head.body = (Next(one.span, one.local, items, rest), *head.body)
        return (Begin(one.span, items, one.items), *again)

    def _wait(self, routine: Routine, one: t.Set | t.Evaluate, rest: Block) -> Wait | t.Go:
        """A rule that ends by calling itself is a loop, and so can be solved exactly."""
        target = one.local if isinstance(one, t.Set) else None
        match one.value, rest:
            case t.Call(routine=callee) as call, [t.Return(value=value)] if (
                callee in self.circles.get(routine, ()) and _passes_on(value, target, callee)
            ):
                return t.Go(call.span, callee, call.arguments)
        then = self._piece(routine, rest)
        then.after = Wait(one.value.span, one.value, target, then)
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
    return (t.Return(routine.span, build.constant(routine.span, None)),)


def _passes_on(value: t.Expression, target: Local | None, callee: Routine) -> bool:
    if isinstance(value, t.Get):
        return value.local is target
    return isinstance(value, t.Const) and value.type is callee.result is NOTHING


def _redirected(one: t.Statement, exits: tuple[Block, Block] | None) -> Block:
    if exits and isinstance(one, t.Break | t.Continue):
        return exits[isinstance(one, t.Continue)]
    if exits and isinstance(one, t.If):
        then, otherwise = (
            tuple(new for old in block for new in _redirected(old, exits))
            for block in (one.then, one.otherwise)
        )
        return (replace(one, then=then, otherwise=otherwise),)
    return (one,)


def _note_needs(code: Block, given: set[Local], needs: dict[Local, None]) -> bool:
    """Adds to `needs` what is read before it is `given` a value. False if it never runs on."""

    def need(locals_: Iterable[Local]) -> None:
        needs.update({one: None for one in locals_ if one not in given})

    for one in code:
        operands = (child for child in t.children(one) if isinstance(child, t.Typed))
        need(read.local for read in t.walk(*operands) if isinstance(read, t.Get))
        match one:
            case t.Set():
                given.add(one.local)
            case t.Gather():
                need([one.local])
            case Begin():
                given.add(one.rest)
            case Next():
                need([one.rest])
                _note_needs(one.finish, set(given), needs)
                given.add(one.local)
            case t.For():
                _note_needs(one.body, {*given, one.local}, needs)
            case t.Loop():
                _note_needs(one.body, set(given), needs)
            case t.If():
                sides = (one.then, set(given)), (one.otherwise, set(given))
                onward = [known for block, known in sides if _note_needs(block, known, needs)]
                if not onward:
                    return False
                given |= set.intersection(*onward)
            case Jump():
                need(one.to.live)
                return False
            case Wait():
                need(one.saved)
                return False
            case t.Return() | t.Go() | t.Fail() | t.Break() | t.Continue():
                return False
    return True
