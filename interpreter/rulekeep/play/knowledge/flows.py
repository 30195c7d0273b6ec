"""Reads from the rules which places a secret may be kept in.

This is for when what a seat has seen cannot be followed: a save that does not say, or a game with
too many worlds. A figure is then given only if it reads none of these places.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from enum import IntFlag, auto
from typing import Any

from rulekeep.ir import Mode, flatten
from rulekeep.ir import nodes as ir
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax.tree import Node
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Effect, Local, Policy, Routine, Variable
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import Field

Place = Variable | Field


class Mark(IntFlag):
    CLEAR = 0
    DRAWN = auto()
    """It depends on a secret, whatever its rule was given."""
    PASSED = auto()
    """It does if its rule was given one."""
    SPAWNED = auto()
    """It holds copies of entries that were chosen in secret. Each is known once it is named."""
    SECRET = DRAWN | PASSED


def places_read(program: Program, routine: Routine, policy: Policy | None) -> set[Place]:
    """The variables and fields that a call's result can depend on."""
    bodies = flatten(program, [routine], Mode(False, policy)).bodies.values()
    found: set[Place] = {kind.name_field for kind in program.kinds if kind.name_field}
    for node in (node for body in bodies for node in ir.walk(*body)):
        if isinstance(node, ir.GetVariable | ir.GetField):
            found.add(node.variable if isinstance(node, ir.GetVariable) else node.field)
    return found


class Flows:
    """`marks` are those of places, locals and rules' results. `forks` are the statements that
    go one way or another by a secret.

    A value that is named in the open before the next question is no secret. Nor is what the
    `open_packs` draw, since they are known to show it.
    """

    def __init__(
        self, program: Program, routines: Iterable[Routine], open_packs: Container[str]
    ) -> None:
        self._open_packs = open_packs
        self.marks: dict[object, Mark] = defaultdict(lambda: Mark.CLEAR)
        self.forks: set[Span] = set()
        self._program = program
        self._nodes = {routine: list(t.walk(*program.bodies[routine])) for routine in routines}
        self._shown: dict[Local, bool] = {}
        self._behind_screen = self._hidden_draws()
        self._readers: dict[object, set[Routine]] = defaultdict(set)
        self._waiting: dict[Routine, None] = {}
        for routine, nodes in self._nodes.items():
            for node in nodes:
                for thing in self._mentioned_by(node):
                    self._readers[thing].add(routine)
                if self._is_draw(node):
                    self._waiting[routine] = None
        while self._waiting:
            self._routine, _ = self._waiting.popitem()
            self._block(program.bodies[self._routine], Mark.CLEAR)

    def places(self, mark: Mark) -> set[Place]:
        marked = (thing for thing, own in self.marks.items() if own & mark)
        return {thing for thing in marked if isinstance(thing, Variable | Field)}

    def mark_of(self, node: t.Expression) -> Mark:
        """That of an expression which runs no statements."""
        marks = (self.marks[thing] for each in t.walk(node) for thing in self._read_by(each))
        return Mark(sum({bit for mark in marks for bit in mark}))

    def _read_by(self, node: Node) -> Sequence[object]:
        return [node.local] if isinstance(node, t.Get) else self._mentioned_by(node)

    def _mentioned_by(self, node: Node) -> Sequence[object]:
        if isinstance(node, t.GetVariable | t.GetField):
            return [node.variable if isinstance(node, t.GetVariable) else node.field]
        return self._callees(node)

    def _callees(self, node: Node) -> Sequence[Routine]:
        is_call = isinstance(node, t.Call | t.CallField | t.Go)
        return [to for to in self._program.callees(node) if to in self._nodes] if is_call else []

    def _is_draw(self, node: Node) -> bool:
        if isinstance(node, t.Lot):
            return node.span.pack not in self._open_packs
        return isinstance(node, t.Shuffle) or id(node) in self._behind_screen

    def _hidden_draws(self) -> set[int]:
        """The ids of the rolls and questions that may be inside `secretly`."""
        inside: list[Node] = []
        for nodes in self._nodes.values():
            requests = (node for node in nodes if isinstance(node, t.HostCall))
            for begin in (node for node in requests if node.request is Request.BEGIN_SECRET):
                inside += (node for node in nodes if _is_within(node.span, begin.span))
        reached: set[Routine] = set()
        for node in inside:  # It grows as calls are followed.
            for callee in set(self._callees(node)) - reached:
                reached.add(callee)
                inside += self._nodes[callee]
        return {id(node) for node in inside if isinstance(node, t.Roll | t.Ask)}

    # Following values

    def _add(self, thing: object, mark: Mark) -> None:
        if mark & ~self.marks[thing]:
            self.marks[thing] |= mark
            readers = [self._routine] if isinstance(thing, Local) else self._readers[thing]
            self._waiting |= dict.fromkeys(readers)

    def _store(self, place: Place, mark: Mark, control: Mark) -> None:
        mark |= Mark.CLEAR if mark == Mark.SPAWNED else control
        self._add(place, (mark & Mark.SPAWNED) | (Mark.DRAWN if mark & Mark.SECRET else Mark.CLEAR))

    def _block(self, block: t.Block, control: Mark) -> None:
        for at, node in enumerate(block):
            self._statement(node, block[at + 1 :], control)

    def _statement(self, node: t.Statement, later: t.Block, control: Mark) -> None:
        match node:
            case t.Set() | t.Gather():
                mark = self._value(node.value, control)
                if (mark or control) and not self._is_shown(node.local, later):
                    self._add(node.local, mark if mark == Mark.SPAWNED else mark | control)
            case t.SetVariable():
                self._store(node.variable, self._value(node.value, control), control)
            case t.SetField():
                whose = self._value(node.record, control) & Mark.SECRET
                self._store(node.field, self._value(node.value, control), control | whose)
            case t.If():
                inner = self._fork(node, self._value(node.condition, control), control)
                self._block(node.then, inner)
                self._block(node.otherwise, inner)
            case t.For():
                mark = self._value(node.items, control)
                if mark and not self._is_shown(node.local, node.body):
                    self._add(node.local, mark)
                self._block(node.body, self._fork(node, mark, control))
            case t.Loop():
                self._block(node.body, control)
            case t.Return():
                mark = self._value(node.value, control)
                self._add(
                    self._routine, (mark if mark == Mark.SPAWNED else mark | control) & ~Mark.PASSED
                )
            case t.Go():
                self._add(self._routine, self._call(node, control) & ~Mark.PASSED)
            case t.Evaluate():
                self._value(node.value, control)
            case t.Aside():
                self._block(node.body, control)

    def _fork(self, node: Node, mark: Mark, control: Mark) -> Mark:
        if mark & Mark.SECRET:
            self.forks.add(node.span)
        return control | (mark & Mark.SECRET)

    def _value(self, node: Any, control: Mark) -> Mark:
        match node:
            case t.Do():
                self._block(node.body, control)
                return self._value(node.result, control)
            case t.Call() | t.CallField():
                return self._call(node, control)
        mark = Mark.CLEAR
        for child in t.children(node):
            mark |= self._value(child, control)
        match node:
            case _ if self._is_draw(node):
                return mark | Mark.DRAWN
            case t.Ask():
                return Mark.CLEAR
            case t.New():
                for field, value in zip(node.fields, node.values, strict=True):
                    self._store(field, self._value(value, control), Mark.CLEAR)
                is_secret = node.original and self._value(node.original, control)
                return Mark.SPAWNED if is_secret else Mark.CLEAR
            case t.GetField():
                return (mark & Mark.SECRET) | self.marks[node.field]
            case t.Get() | t.GetVariable():
                return self.marks[self._read_by(node)[0]]
        return mark

    def _call(self, node: t.Call | t.CallField | t.Go, control: Mark) -> Mark:
        given = [self._value(argument, control) for argument in node.arguments]
        result = Mark.CLEAR
        for callee in self._callees(node):
            result |= self.marks[callee]
            for parameter, mark in zip(callee.parameters, given, strict=False):
                if mark and not self._is_shown_by(callee, parameter):
                    result |= mark
                    passed = (mark & Mark.SPAWNED) | (Mark.PASSED if mark & Mark.SECRET else 0)
                    if passed & ~self.marks[parameter]:
                        self.marks[parameter] |= passed
                        self._waiting[callee] = None
        return result

    # What is named in the open

    def _is_shown_by(self, routine: Routine, parameter: Local) -> bool:
        if parameter not in self._shown:
            self._shown[parameter] = False
            self._shown[parameter] = self._is_shown(parameter, self._program.bodies[routine])
        return self._shown[parameter]

    def _is_shown(self, local: Local, block: t.Block) -> bool:
        for statement in block:
            nodes = list(t.walk(statement))
            requests = (node.request for node in nodes if isinstance(node, t.HostCall))
            if Request.BEGIN_SECRET in requests:
                return False
            if any(self._names(local, statement, nodes)):
                return True
            effects = (self._program.effects[to] for node in nodes for to in self._callees(node))
            if any(isinstance(node, t.Ask) for node in nodes) or any(
                Effect.ASKS in effect for effect in effects
            ):
                return False
        return False

    def _names(self, local: Local, statement: t.Statement, nodes: Sequence[Node]) -> Iterator[bool]:
        def is_local(node: Node) -> bool:
            return isinstance(node, t.Get) and node.local is local

        said: list[Node] = [statement] if isinstance(statement, t.Aside) else []
        if not isinstance(statement, t.If | t.For | t.Loop):
            said += (node.title for node in nodes if isinstance(node, t.Roll))
        for node in t.walk(*said):
            yield (
                isinstance(node, t.Op)
                and node.primitive is P.TEXT_OF
                and is_local(node.operands[0])
            )
        for call in (node for node in nodes if isinstance(node, t.Call | t.CallField)):
            for callee in self._callees(call):
                for parameter, argument in zip(callee.parameters, call.arguments, strict=False):
                    yield is_local(argument) and self._is_shown_by(callee, parameter)


def _is_within(inner: Span, outer: Span) -> bool:
    return inner.source is outer.source and outer.start <= inner.start and inner.end <= outer.end
