"""Finds a game's nodes, nearest first, where nothing is hidden from the players."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import cache
from time import monotonic
from typing import Any

from rulekeep.chance.dice import DiceOdds
from rulekeep.exact.best_play.graph import Graph, NodeType
from rulekeep.exact.emit import ASK, CALL, END, LOT, WEIGHTED
from rulekeep.exact.runner import Function, Runner, Step, outcomes_of
from rulekeep.runtime.errors import OUT_OF_STEPS, NoWayOn, RuleError, no_way_on
from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import InvalidInput, mistake
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed.symbols import Local, Question, Routine, Variable
from rulekeep_dsl.typed.tree import Value

Stack = tuple[Any, ...]
"""Empty, or the innermost waiting rule's `then` and `saved`, the rest, and its depth."""
Position = tuple[Step, Stack, int]
"""A step that has more than one outcome, or the last; the rules that wait; and the state."""


def depth_of(stack: Stack) -> int:
    """How many of the waiting rules count toward the limit on depth."""
    return int(stack[3]) if stack else 0


def frames_of(position: Position) -> list[tuple[Any, tuple[Any, ...]]]:
    """Where each rule will go on from and what it keeps, the innermost first."""
    (_, then, _, saved), stack, _ = position
    frames = [(then, saved)]
    while stack:
        then, saved, stack, _ = stack
        frames.append((then, saved))
    return frames


class MayBeHidden(Exception):
    """A lot is drawn, which unlike an open roll need not be shown."""


class Explorer:
    """`sign` is -1 if a low result is wanted. `keys` says what each node stands for."""

    def __init__(self, runner: Runner, dice: DiceOdds, sign: int) -> None:
        self.runner = runner
        self.graph = Graph()
        self.keys: list[Any] = []
        self.explored = 0
        self.too_deep: list[int] = []
        """The nodes that are left unexplored because play could not go so deep."""
        self.asked: set[tuple[Question, NodeType]] = set()
        """Each question that has come up, with whose choice it was."""
        self._numbers: dict[Hashable, int] = {}
        self._sign = sign
        self._dice = dice
        self._outcomes = cache(self._work_out)

    @property
    def is_finished(self) -> bool:
        return self.explored == len(self.keys)

    def start(self, main: Routine) -> None:
        self.runner.world.state = 0
        self._begin(self._settled(self.runner.begin(self.runner.functions[main], ()), ()))

    def explore(self, nodes: int, deadline: float) -> None:
        for _ in range(nodes):
            if self.is_finished or monotonic() > deadline:
                return
            if (key := self.keys[self.explored]) is not None:
                self._expand(self.explored, key)
            self.explored += 1

    def positions(self, node: int) -> Iterator[Position]:
        """Where the game may be, for all that the players know."""
        yield self.keys[node]

    def _begin(self, position: Position) -> None:
        self._node(position)

    def _node(self, position: Position) -> int:
        if position[0][0] == END:
            return self._end(position[0][2])
        return self._numbered(position)

    def _end(self, result: int) -> int:
        if (node := self._numbers.get(result)) is None:
            node = self._numbers[result] = self._add(None)
            self.graph.types[node], self.graph.scores[node] = NodeType.END, self._sign * result
        return node

    def _numbered(self, key: Hashable) -> int:
        node = self._numbers.setdefault(key, len(self.keys))
        return self._add(key) if node == len(self.keys) else node

    def _add(self, key: Hashable) -> int:
        self.keys.append(key)
        return self.graph.add()

    def _expand(self, node: int, position: Any) -> None:
        step, stack, _ = position
        if depth_of(stack) > limits.CALL_DEPTH:
            self.too_deep.append(node)
            return
        if step[0] in (LOT, WEIGHTED):
            self._outcomes_at(step)
            raise MayBeHidden
        type_, values, weights = self._branches(step)
        targets = [self._node(self._after(position, value)) for value in values]
        self._link(node, type_, targets, weights)

    def _link(
        self, node: int, type_: NodeType, targets: list[int], weights: tuple[int, ...]
    ) -> None:
        if len(weights) > len(targets):  # The dice explode further than they were followed.
            targets.append(self._add(None))
        self.graph.link(node, type_, tuple(targets), weights)

    def _branches(self, step: Step) -> tuple[NodeType, Sequence[Value], tuple[int, ...]]:
        if step[0] != ASK:
            return NodeType.CHANCE, *self._outcomes_at(step)
        question, *_, is_theirs, is_open, options = step[2]
        if is_open and not self.runner.ignores_outcome(step[1]):
            raise self.refusal(
                [step[1]],
                f"`solve` tries every answer, and those to `{question}` cannot all be listed",
                "give it options or a `number` with a `to`; or leave it to the policy, by naming "
                "the other questions with --choose",
                question.span,
            )
        if not options:
            raise NoWayOn(Code.RUN_TIME, no_way_on(question), self.runner.chain_at(step[1]))
        type_ = NodeType.THEIRS if is_theirs else NodeType.OURS
        self.asked.add((question, type_))
        return type_, options[:1] if is_open else options, ()

    def refusal(
        self, places: Sequence[Function], message: str, hint: str, otherwise: Span
    ) -> InvalidInput:
        spans = (origin.span for then in places for origin in self.runner.chain_at(then))
        return mistake(Code.LIMIT, message, next(spans, otherwise), hint)

    def _outcomes_at(self, step: Step) -> tuple[tuple[Value, ...], tuple[int, ...]]:
        what, then, operand, _ = step
        try:
            return self._outcomes(what, operand)
        except RuleError as error:
            raise RuleError(error.code, error.message, self.runner.chain_at(then)) from None

    def _work_out(self, what: int, operand: Value) -> tuple[tuple[Value, ...], tuple[int, ...]]:
        total, weights = outcomes_of(what, operand, self._dice)
        lost = total - sum(weights.values())
        return tuple(weights), (*weights.values(), *([lost] if lost else []))

    def _after(self, position: Position, value: Value) -> Position:
        step, stack, state = position
        self.runner.world.state = state
        return self._settled(
            self.runner.advance(step[1], (value, *step[3]), limits.STEPS, 0), stack
        )

    def _settled(self, step: Step, stack: Stack) -> Position:
        runner, world = self.runner, self.runner.world
        for _ in range(limits.STEPS):
            what, then, operand, saved = step
            if what == CALL:
                stack = then, saved, stack, depth_of(stack) + (operand[0] in runner.nesting)
                step = runner.begin(operand[0], operand[1:])
            elif what == END and stack:
                then, saved, stack, _ = stack
                step = runner.advance(then, (operand, *saved), limits.STEPS, 0)
            elif what == LOT and operand == 1:
                step = runner.advance(then, (1, *saved), limits.STEPS, 0)
            else:
                if world.has_made_since(0):
                    step, stack = world.canonicalise((step, stack), 0)
                return step, stack, world.state
        raise RuleError(Code.LIMIT, OUT_OF_STEPS, [])

    # For those who read the graph

    def totals_at(self, node: int) -> Collection[Local | Variable]:
        """The numbers in which the positions that the node stands for may differ."""
        return ()

    def question_at(self, node: int) -> tuple[Question, Sequence[Value]]:
        """And the answer that leads to each of the node's targets."""
        question, *_, is_open, options = next(self.positions(node))[0][2]
        return question, options[:1] if is_open else options

    def place_chosen_by(self, answer: Routine, node: int) -> int | None:
        """Which of the node's targets a policy's routine takes.

        None unless it gives one allowed answer in every position that the players cannot tell
        apart, without looking at a card that is still to be drawn.
        """
        places = set()
        for step, _, state in self.positions(node):
            _, *arguments, _, is_open, options = step[2]
            self.runner.world.state = state
            begun = self.runner.begin(self.runner.functions[answer], arguments)
            (what, _, given, _), _, _ = self._settled(begun, ())
            if what != END or not (is_open or given in options):
                return None
            places.add(0 if is_open else options.index(given))
        return places.pop() if len(places) == 1 else None
