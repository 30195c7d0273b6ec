"""Finds the value of best play, as exactly as the limits allow."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from time import monotonic
from typing import NamedTuple

from rulekeep.backends.python.module import compile_module
from rulekeep.chance.budget import Budget, Limits, Spent
from rulekeep.chance.dice import DiceOdds
from rulekeep.exact.best_play.asking import shuffling_first, with_choices
from rulekeep.exact.best_play.beliefs import BeliefExplorer
from rulekeep.exact.best_play.exactly import exact_value
from rulekeep.exact.best_play.exploring import Explorer, MayBeHidden
from rulekeep.exact.best_play.graph import Graph
from rulekeep.exact.best_play.values import Values
from rulekeep.exact.runner import Runner
from rulekeep.loading import Misuse
from rulekeep.play.search.rollouts import decks_of
from rulekeep.query.query import CheckedQuery
from rulekeep.runtime.errors import Origin, RuleError
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.memory import DEEP_STACK, MEGABYTE, Growth, without_collecting
from rulekeep.runtime.scripted import ScriptedDice
from rulekeep_dsl.diagnostics import either, suggest
from rulekeep_dsl.syntax.tree import Doc
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Entry, Question, Routine
from rulekeep_dsl.typed.types import BOOL, INT

_NODES_BETWEEN_LOOKS = 20
_FIRST_TRY = 30_000
"""An endless game may be near enough solved by its first nodes. Each later try has more."""
_EXPLORING_TIME, _EXPLORING_MEMORY = 0.5, 0.7
"""The shares of the limits that finding nodes may take. Valuing them has the rest."""
_DIGITS = 10**12


@dataclass(frozen=True)
class Aim:
    """With no questions `chosen`, they all are."""

    minimises: bool = False
    opponent: str | None = None
    chosen: Sequence[str] = ()


class Estimate(NamedTuple):
    value: Fraction
    error: Fraction


class Solved(NamedTuple):
    """`choices` has the target that is taken at each node of choice."""

    estimate: Estimate
    values: Values
    choices: dict[int, int]


class BestPlay:
    """`shortage` says why not all of the game was looked at: `time`, `memory` or `interrupted`."""

    def __init__(self, query: CheckedQuery, aim: Aim, limits: Limits) -> None:
        if query.main.result not in (INT, BOOL):
            raise Misuse(
                f"`solve` needs a number or a yes or no, and `{query.main}` is neither; "
                f"compare it with what is wanted, as in `{query.main} == ...`"
            )
        self.query = query
        self.sign = -1 if aim.minimises else 1
        self.shortage: str | None = None
        self._limits = limits
        self._opponent = _entry_called(query.program, aim.opponent) if aim.opponent else None
        self._chosen = _questions_called(query.program, aim.chosen)
        self.explorer: Explorer

    def solve(self, progress: Callable[[int], None] = lambda nodes: None) -> Solved:
        main = self.query.main
        self._start, self._growth = monotonic(), Growth()
        with without_collecting(), DEEP_STACK:
            try:
                try:
                    return self._solve(progress, with_secrets=False)
                except MayBeHidden:
                    return self._solve(progress, with_secrets=True)
            except RuleError as error:
                error.chain = error.chain or [Origin(main, main.span)]
                raise

    def _solve(self, progress: Callable[[int], None], *, with_secrets: bool) -> Solved:
        self.explorer = explorer = self._explorer(with_secrets=with_secrets)
        explorer.start(self.query.main)
        next_try = _FIRST_TRY
        try:
            while not (explorer.is_finished or self._is_short()):
                explorer.explore(_NODES_BETWEEN_LOOKS)
                progress(explorer.explored)
                if explorer.explored > next_try and explorer.graph.scores:
                    next_try *= 10
                    values = self._values(explorer.graph)
                    if (values.high[0] - values.low[0]) * values.width <= self._limits.tolerance:
                        return self._solved(values)
        except Spent:
            self.shortage = "time"
        except KeyboardInterrupt:
            self.shortage, self._limits = "interrupted", replace(self._limits, seconds=0)
        return self.valued(explorer.graph)

    def valued(self, graph: Graph) -> Solved:
        return self._solved(self._values(graph))

    def _values(self, graph: Graph) -> Values:
        scores = [0, self.sign] if self.query.main.result is BOOL else graph.scores.values()
        deadline = self._start + self._limits.seconds
        return Values(graph, min(scores, default=0), max(scores, default=0), deadline)

    def _solved(self, values: Values) -> Solved:
        choices = values.choices()
        if (exact := exact_value(values, choices)) is not None:
            return Solved(Estimate(self.sign * exact, Fraction(0)), values, choices)
        low, high = values.low[0], max(values.low[0], values.high[0])
        middle = low if values.is_complete else (low + high) / 2
        value = Fraction(round((values.worst + Fraction(middle) * values.width) * _DIGITS), _DIGITS)
        error = Fraction(
            ceil((high - middle + values.rounding) * values.width * _DIGITS) + 1, _DIGITS
        )
        return Solved(Estimate(self.sign * value, error), values, choices)

    def _is_short(self) -> bool:
        if monotonic() - self._start > self._limits.seconds * _EXPLORING_TIME:
            self.shortage = "time"
        elif self._growth() > self._limits.megabytes * MEGABYTE * _EXPLORING_MEMORY:
            self.shortage = "memory"
        return self.shortage is not None

    def _explorer(self, *, with_secrets: bool) -> Explorer:
        query, main, program = self.query, self.query.main, self.query.program
        showing = Question("shown", main.span, Doc(), (), main.result, *[main] * 4)
        if query.asked.start:
            program = shuffling_first(program, main, decks_of(program))
        program = with_choices(program, self._chosen, showing if with_secrets else None)
        machine = Machine(compile_module(query.program, []), ScriptedDice())
        query.prepare(machine)
        machine.module = replace(machine.module, program=program)
        ways = (query.policy and query.policy.answer_to(question) for question in self._chosen)
        answers = [way for way in ways if isinstance(way, Routine) and query.asked.policy]
        budget = Budget(self._limits)
        runner = Runner(
            machine, [main, *answers], query.policy, budget, frozenset([showing, *self._chosen])
        )
        dice = DiceOdds(self._limits.tolerance / 1000, budget)
        opponent = machine.records[self._opponent] if self._opponent else None
        if with_secrets:
            return BeliefExplorer(runner, dice, opponent, self.sign, showing)
        return Explorer(runner, dice, opponent, self.sign)


def _entry_called(program: Program, name: str) -> Entry:
    found = [entry for entry in program.content if name in (entry.name, entry.id, entry.key)]
    if len(found) > 1:
        raise Misuse(f"`{name}` could mean {either(f'`{entry.name}`' for entry in found)}")
    if not found:
        hint = suggest(name, (entry.name for entry in program.content))
        raise Misuse(f"there is no entry called `{name}`; {hint}".removesuffix("; "))
    return found[0]


def _questions_called(program: Program, names: Sequence[str]) -> list[Question]:
    for name in (name for name in names if not program.questions.called(name)):
        hint = suggest(name, program.questions.by_name)
        raise Misuse(f"there is no question called `{name}`; {hint}".removesuffix("; "))
    named = [question for name in names for question in program.questions.called(name)]
    return named or list(program.questions)
