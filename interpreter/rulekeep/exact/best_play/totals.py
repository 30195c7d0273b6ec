"""Finds the running totals of a position: the numbers that are only ever added to the result.

Positions that differ in nothing else have the same best play, and values that differ by as much as
their totals. A number is shown to be one by following a *shift* of it through the code: it may be
copied and added to, but never tested, and it must arrive just once in every result.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from rulekeep.exact.pieces import Block, Jump, Next, Piece, TailCall, Wait
from rulekeep.exact.runner import Function, Runner
from rulekeep.ir import nodes as ir
from rulekeep.ir.nodes import place_of
from rulekeep_dsl.typed.symbols import Local, Routine, Variable
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import INT

Shifted: TypeAlias = frozenset[Any]
"""The locals and variables that are greater by the shift. All else is as it would have been."""

_RESULT, _TESTED = "result", "tested"
"""Among what is shifted as a rule ends: its result; and a mark that the shift has been noticed."""


class _Tested(Exception):
    """The shift may change more than a sum."""


class Totals(NamedTuple):
    """`saved` has, for each rule from the innermost, their places among the locals it keeps."""

    saved: tuple[tuple[int, ...], ...]
    variables: tuple[Variable, ...]


class RunningTotals:
    """Without `of_state`, only locals are tried."""

    def __init__(self, runner: Runner, *, of_state: bool) -> None:
        self._runner, self._plan = runner, runner.plan
        self._variables = [
            variable for variable in runner.cells if of_state and variable.type is INT
        ]
        self._endings: dict[tuple[Piece | Routine, Shifted], set[Shifted]] = {}
        self._visited: set[tuple[Piece | Routine, Shifted]] = set()
        self._has_grown = False
        self._settled = cache(self._settle)
        self.at = cache(self._find)

    def _find(self, thens: tuple[Function, ...]) -> Totals | None:
        """`thens` are where each rule will go on from, the innermost first."""
        waits = [self._runner.wait_at(then) for then in thens]
        saved = tuple(
            tuple(
                place
                for place, local in enumerate(wait.saved)
                if local.type is INT and self._is_total(local, waits, at)
            )
            for at, wait in enumerate(waits)
        )
        variables = tuple(each for each in self._variables if self._is_total(each, waits, 0))
        return Totals(saved, variables) if variables or any(saved) else None

    def _is_total(self, place: Local | Variable, waits: Sequence[Wait], at: int) -> bool:
        endings = self._settled(waits[at].then, frozenset([place]))
        for wait in waits[at + 1 :]:
            if any(_TESTED in ending for ending in endings):
                return False
            starts = (_returned(ending, wait.target) for ending in endings)
            endings = {end for start in starts for end in self._settled(wait.then, start)}
        return bool(endings) and all(_RESULT in ending for ending in endings)

    def _settle(self, start: Piece, shifted: Shifted) -> set[Shifted]:
        """Loops and recursion are followed again and again, until no new ending is found."""
        while True:
            self._visited, self._has_grown = set(), False
            found = self._from(start, shifted)
            if not self._has_grown:
                return found

    def _from(self, start: Piece | Routine, shifted: Shifted) -> set[Shifted]:
        """All that may be shifted when the rule ends."""
        if isinstance(start, Piece):
            shifted = _of_state(shifted) | (shifted & start.live.keys())
        known = self._endings.setdefault(key := (start, frozenset(shifted)), set())
        if key not in self._visited:
            self._visited.add(key)
            body = start.body if isinstance(start, Piece) else self._plan.plain[start]
            found: set[Shifted] = set()
            try:
                found |= set(map(_of_state, self._block(body, {key[1]}, found)))
            except _Tested:
                found.add(frozenset([_TESTED]))
            self._has_grown |= not found <= known
            known |= found
        return set(known)

    def _block(self, block: Block, ways: set[Shifted], endings: set[Shifted]) -> set[Shifted]:
        """Gives what may be shifted after the block, and adds to `endings` where it leaves."""
        for node in block:
            ways = {after for way in ways for after in self._statement(node, way, endings)}
        return ways

    def _statement(self, node: Any, shifted: Shifted, endings: set[Shifted]) -> set[Shifted]:
        match node:
            case ir.Set() | ir.SetVariable():
                place = place_of(node)
                return {
                    shifted | {place} if _is_shifted(node.value, shifted) else shifted - {place}
                }
            case ir.If():
                _refuse_reads(shifted, node.condition)
                sides = node.then, node.otherwise
                return {way for side in sides for way in self._block(side, {shifted}, endings)}
            case ir.For() | ir.Loop():
                return self._loop(node, shifted, endings)
            case ir.Perform() | Wait():
                return self._perform(node, shifted, endings)
            case Next():
                self._block(node.finish, {shifted}, endings)
                return {shifted - {node.local}}
            case Jump():
                endings |= self._from(node.to, shifted)
            case ir.Go() | TailCall():
                endings |= self._call(node.routine, node.arguments, shifted)
            case ir.Return():
                result = [_RESULT] if _is_shifted(node.value, shifted) else []
                endings.add(_of_state(shifted).union(result))
            case _:
                _refuse_reads(shifted, node)
                return set() if isinstance(node, ir.Fail) else {shifted}
        return set()

    def _loop(
        self, loop: ir.For | ir.Loop, shifted: Shifted, endings: set[Shifted]
    ) -> set[Shifted]:
        """Each statement must leave the same things shifted, so it can be left at any point."""
        if isinstance(loop, ir.For):
            _refuse_reads(shifted, loop.items, ir.get(loop.local))
        for node in ir.statements(loop.body):
            if not self._statement(node, shifted, endings) <= {shifted}:
                raise _Tested
        return {shifted}

    def _perform(
        self, node: ir.Perform | Wait, shifted: Shifted, endings: set[Shifted]
    ) -> set[Shifted]:
        action, target = node.action, node.target if isinstance(node, Wait) else node.local
        if isinstance(action, ir.Call | ir.CallField):
            if isinstance(action, ir.CallField):
                _refuse_reads(shifted, action)
            callees = self._plan.flat.callees(action)
            found = {end for to in callees for end in self._call(to, action.arguments, shifted)}
            if any(_TESTED in ending for ending in found):
                raise _Tested
            own = shifted - _of_state(shifted) - {target}
            ways = {own | _returned(ending, target) for ending in found}
        else:
            _refuse_reads(shifted, action)
            ways = {shifted - {target}}
        if isinstance(node, ir.Perform):
            return ways
        endings.update(ending for way in ways for ending in self._from(node.then, way))
        return set()

    def _call(
        self, routine: Routine, arguments: Sequence[ir.Expression], shifted: Shifted
    ) -> set[Shifted]:
        pairs = zip(routine.parameters, arguments, strict=True)
        passed = _of_state(shifted).union(to for to, value in pairs if _is_shifted(value, shifted))
        if not passed:
            return {passed}
        return self._from(self._plan.entries.get(routine, routine), passed)


def _of_state(shifted: Shifted) -> Shifted:
    return frozenset(place for place in shifted if isinstance(place, Variable))


def _returned(ending: Shifted, target: Local | None) -> Shifted:
    return _of_state(ending).union([target] if target and _RESULT in ending else [])


def _is_shifted(value: ir.Expression, shifted: Shifted) -> bool:
    match value:
        case ir.Get() | ir.GetVariable():
            return place_of(value) in shifted
        case ir.Op(primitive=P.BOUNDED, operands=[inner]):
            return _is_shifted(inner, shifted)
        case ir.Op(primitive=P.ADD, operands=terms):
            if (times := sum(_is_shifted(term, shifted) for term in terms)) <= 1:
                return times == 1
        case ir.Op(primitive=P.SUBTRACT, operands=[first, second]):
            _refuse_reads(shifted, second)
            return _is_shifted(first, shifted)
        case ir.Choose():
            _refuse_reads(shifted, value.condition)
            if (is_shifted := _is_shifted(value.then, shifted)) == _is_shifted(
                value.otherwise, shifted
            ):
                return is_shifted
    _refuse_reads(shifted, value)
    return False


def _refuse_reads(shifted: Shifted, *code: Any) -> None:
    if not shifted.isdisjoint(map(place_of, ir.walk(*code))):
        raise _Tested
