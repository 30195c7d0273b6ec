"""Finds all the ways that a call can end, with their exact chances.

A call is a Markov chain whose nodes are its points of chance: a step and a state. Ways that reach
the same node are merged. Each call's endings are remembered under just the cells that it touched.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from heapq import heappop, heappush
from itertools import islice
from time import monotonic
from typing import Any

from rulekeep.chance.budget import WIND_DOWN, Budget, Spent
from rulekeep.chance.dice import DiceOdds
from rulekeep.chance.weights import Weights
from rulekeep.exact.chains import Flow
from rulekeep.exact.emit import CALL, DEAL, END
from rulekeep.exact.pools.dealer import Dealer
from rulekeep.exact.runner import Runner, Step, outcomes_of
from rulekeep.runtime.errors import RuleError
from rulekeep_dsl import limits
from rulekeep_dsl.codes import Code
from rulekeep_dsl.typed.symbols import Routine
from rulekeep_dsl.typed.tree import Value

Call = tuple[Any, ...]
"""A function and its frozen arguments."""
Node = tuple[Step, int]
Way = tuple[int, int, bool]
"""On the first way found to a node: the steps left, the depth, and whether a question was asked."""

_LOOKAHEAD = 20_000
"""The least work that is done past the tolerance before a chain is taken to be endless."""
_NODES_WHEN_SHORT = 1_000
"""How many nodes each call may still look at once the budget is running low."""
_NOTICEABLE = 1e-10
"""A loop that can go round for ever passes any limit in the end. Its turns are told apart by their
steps only while they have this much chance."""

_SLACK = limits.STEPS // 100
"""Two ways to one node are kept apart only if the later uses this many more steps."""

_COUNTLESS = 10**12
_LONG_BITS = 512
_NOTHING = Weights(1, {})


class Solver:
    """Each endless loop, recursion or explosion is followed until `tolerance` of it is left.

    `reasons` are why any chance was left unresolved, apart from the budget.
    """

    def __init__(self, runner: Runner, tolerance: Fraction, budget: Budget) -> None:
        self.runner = runner
        self.tolerance = tolerance
        self.budget = budget
        self.reasons: set[str] = set()
        self.open_ended: set[Any] = set()
        """The functions that have had more states than the lookahead."""
        self.work = 0
        """How many outcomes have been followed."""
        self.crowding: Counter[Any] = Counter()
        """For each point of chance, by what follows it: how many states it has led to."""
        self._world = runner.world
        self._dice = DiceOdds(tolerance, budget)
        self._dealer = Dealer(self._dice, budget, runner.turn, self._results_of)
        self._thrown: dict[tuple[int, Any], Weights] = {}
        self._known: dict[Call, dict[int, dict[int, Weights]]] = {}
        self._unfinished: list[tuple[dict[int, Weights], int]] = []
        self._guesses: dict[tuple[Call, int], _Guess] = {}

    def endings(self, call: Call, state: int, depth: int = 0) -> Weights:
        """Each outcome is the frozen result, the change to the state, the steps used, and whether
        a question was asked, in which case they are those used since the last one.
        """
        world = self._world
        if (by_mask := self._known.get(call)) is None:
            by_mask = self._known[call] = {}
        for mask, by_cells in by_mask.items():
            if (found := by_cells.get(state & mask)) is not None:
                world.touched |= mask
                return found
        is_recursive = call[0] in self.runner.recursive
        if is_recursive and (guess := self._guesses.get((call, state))):
            guess.used = True
            world.touched |= guess.touched
            return guess.endings
        if call[0] in self.runner.nesting and (depth := depth + 1) > limits.CALL_DEPTH:
            self.reasons.add("depth")
            return _NOTHING
        outer, world.touched = world.touched, 0
        try:
            if is_recursive:
                found = self._recursing(call, state, depth)
            else:
                found = _Search(self, call, state, depth).run()
            by_cells = by_mask.setdefault(world.touched, {})
            by_cells[state & world.touched] = found
            if self._guesses and not found.is_whole:
                self._unfinished.append((by_cells, state & world.touched))
        finally:
            world.touched |= outer
        return found

    def _recursing(self, call: Call, state: int, depth: int) -> Weights:
        """A call that needs its own endings is given the last ones, until they stop improving."""
        guess = self._guesses[call, state] = _Guess(_NOTHING)
        mark = len(self._unfinished)
        try:
            for _ in range(limits.CALL_DEPTH):
                found = _Search(self, call, state, depth).run()
                if not guess.used:
                    return found
                if found.total.bit_length() > _LONG_BITS:  # It can double with every pass.
                    found = found.rounded_down(self.tolerance)
                gain = found.resolved - guess.endings.resolved
                if gain > 0:
                    guess.endings, guess.touched = found, self._world.touched
                if gain <= self.tolerance or self.budget.past(WIND_DOWN):
                    break
                while len(self._unfinished) > mark:
                    by_cells, cells = self._unfinished.pop()
                    by_cells.pop(cells, None)
            self.reasons.add("tolerance" if found.of and gain <= self.tolerance else "depth")
            return guess.endings
        finally:
            del self._guesses[call, state]

    def _results_of(self, routine: Routine, *arguments: Value) -> Weights:
        """Of a routine that neither reads nor changes the state."""
        state = self._world.state
        endings = self.endings((self.runner.functions[routine], *arguments), 0)
        self._world.state = state
        return endings.renamed(lambda ending: ending[0])

    def outcomes(self, step: Step, state: int, depth: int) -> Weights:
        what, _, operand, _ = step
        if what == CALL:
            return self.endings(operand, state, depth)
        if (found := self._thrown.get((what, operand))) is None:
            if what == DEAL:
                found = self._dealer.deal(*operand)
            else:
                found = outcomes_of(what, operand, self._dice)
            if not found.is_whole:
                self.reasons.add("tolerance")
            # Dice change no state, but the search takes all outcomes in one form.
            outcomes = {(shown, 0, 0, False): weight for shown, weight in found.of.items()}
            found = self._thrown[what, operand] = Weights(found.total, outcomes)
        return found


@dataclass(slots=True)
class _Guess:
    """The endings found so far of a recursive call that is being solved."""

    endings: Weights
    touched: int = 0
    used: bool = False


class _Search:
    """The chain of one call, looked at likeliest node first. Nodes are numbered as they are met."""

    def __init__(self, solver: Solver, call: Call, start: int, depth: int) -> None:
        self._solver = solver
        self._call = call
        self._start = start
        self._nodes: list[Node] = []
        self._numbers: dict[Node | tuple[Node, int], int] = {}
        self._depth = depth
        self._ways: list[Way] = []
        self._overruns: dict[int, RuleError] = {}
        self._likelihood: list[float] = []  # That of the likeliest way to each node.
        self._waiting: list[tuple[float, int]] = []
        self._rows: dict[int, Weights] = {}
        self._work = [solver.work]  # The solver's, when there were so many rows.
        self._small = float(solver.tolerance)

    def run(self) -> Weights:
        solver, world = self._solver, self._solver.runner.world
        world.state = self._start
        self._number(solver.runner.begin(self._call[0], self._call[1:], self._depth), False, 1)
        if self._nodes[0][0][0] == END:
            return Weights(1, {self._ending(0): 1})
        self._likelihood[0] = 1
        self._waiting.append((-1, 0))
        flow = self._flow()
        self._refuse_overruns()
        held = flow.held.items()
        ended = {self._ending(at): amount for at, amount in held if self._nodes[at][0][0] == END}
        if len(ended) < len(flow.held) or flow.rounded:
            solver.reasons.add("tolerance")
        if flow.endless:
            solver.reasons.add("endless")
        return Weights(flow.total, ended).in_lowest_terms()

    def _ending(self, number: int) -> tuple[Any, int, int, bool]:
        (step, state), (left, _, has_asked) = self._nodes[number], self._ways[number]
        return step[2], state ^ self._start, limits.STEPS - left, has_asked

    def _refuse_overruns(self) -> None:
        """Many unlikely ways past a limit may add up to a chance that counts."""
        if self._overruns:
            rows = {at: row for at, row in self._rows.items() if at not in self._overruns}
            flow = Flow(rows, self._solver.tolerance, self._solver.budget)
            if sum(flow.held.get(at, 0) for at in self._overruns) / flow.total > self._small:
                raise next(iter(self._overruns.values()))

    def _flow(self) -> Flow:
        """Over the whole chain if that is found to be finite, and otherwise over enough of it."""
        solver, rows, function = self._solver, self._rows, self._call[0]
        going = self._explore(lambda: -self._waiting[0][0] < self._small)
        size = len(rows)
        while going and self._look_beyond(size, looks_ahead=function not in solver.open_ended):
            flow = Flow(dict(islice(rows.items(), size)), solver.tolerance, solver.budget)
            left = sum(held for at, held in flow.held.items() if self._nodes[at][0][0] != END)
            if left <= solver.tolerance * flow.total:
                solver.open_ended.add(function)
                return flow
            size += size // 3 + 1
        return Flow(rows, solver.tolerance, solver.budget)

    def _look_beyond(self, size: int, *, looks_ahead: bool) -> bool:
        """Finds so many rows, and then works on for a while in the hope that they run out."""
        if not self._explore(lambda: len(self._rows) >= size):
            return False
        work = self._work[size] + max(_LOOKAHEAD, (self._work[size] - self._work[0]) // 2)
        return not looks_ahead or self._explore(lambda: self._solver.work >= work)

    def _explore(self, is_enough: Callable[[], bool]) -> bool:
        """Adds rows, likeliest first. False if there are no more, or no more can be afforded."""
        waiting, rows, budget = self._waiting, self._rows, self._solver.budget
        while waiting:
            order, number = waiting[0]
            if number not in rows:
                if is_enough():
                    return True
                if len(rows) > _NODES_WHEN_SHORT and budget.past(WIND_DOWN):
                    return False
            heappop(waiting)
            if number not in rows:
                try:
                    rows[number] = self._row(number)
                except Spent:
                    if budget.past(WIND_DOWN):
                        return False
                    rows[number] = _NOTHING
                except RuleError as error:
                    # An endless loop outgrows any limit in the end. That much is unresolved.
                    if error.code is not Code.LIMIT or -order >= self._small:
                        raise
                    self._solver.reasons.add("tolerance")
                    rows[number], self._overruns[number] = _NOTHING, error
                self._work.append(self._solver.work)
        return False

    def _row(self, number: int) -> Weights:
        solver, likelihood = self._solver, self._likelihood
        runner, budget, numbers, ways = solver.runner, solver.budget, self._numbers, self._ways
        world, advance, counters = runner.world, runner.advance, runner.counters
        step, state = self._nodes[number]
        left, depth, has_asked = ways[number]
        try:
            total, outcomes = solver.outcomes(step, state, depth)
        except Spent:
            solver.crowding[step[1]] += 0 if step[0] == CALL else _COUNTLESS
            raise
        except RuleError as error:
            runner.in_hand += step[3]
            raise RuleError(
                error.code, error.message, [*runner.chain_at(step[1]), *error.chain]
            ) from None
        _, then, _, saved = step
        row: dict[int, int] = {}
        solver.work += len(outcomes)
        solver.crowding[then] += len(outcomes)
        for (value, change, used, asked), weight in outcomes.items():
            if monotonic() >= budget.next_look:
                budget.check()
            world.state = state ^ change
            steps = (limits.STEPS if asked else left) - used
            following = advance(then, (value, *saved), steps, depth)
            target = numbers.get((following, world.state))
            if target is None or counters["steps"] < ways[target][0] - _SLACK:
                target = self._number(following, has_asked or asked, likelihood[number])
            row[target] = row.get(target, 0) + weight
        for target, weight in row.items():
            if (found := likelihood[number] * (weight / total)) > likelihood[target]:
                likelihood[target] = found
                heappush(self._waiting, (-found, target))
        return Weights(total, row)

    def _number(self, step: Step, has_asked: bool, likelihood: float) -> int:
        """The node for the step that the last advance reached, in the world's present state."""
        runner, numbers = self._solver.runner, self._numbers
        world, counters = runner.world, runner.counters
        node = step, world.state
        if (number := numbers.get(node)) is None:
            canonical = node
            if world.has_made_since(self._start):
                canonical = world.canonicalise(step, self._start), world.state
            number = numbers[node] = numbers.setdefault(canonical, len(self._nodes))
            if number == len(self._nodes):
                return self._add(canonical, has_asked)
        if counters["steps"] < self._ways[number][0] - _SLACK and likelihood >= _NOTICEABLE:
            node = self._nodes[number]
            number = numbers.setdefault((node, counters["steps"] // _SLACK), len(self._nodes))
            if number == len(self._nodes):
                return self._add(node, has_asked)
        return number

    def _add(self, node: Node, has_asked: bool) -> int:
        counters = self._solver.runner.counters
        self._nodes.append(node)
        self._ways.append(
            (counters["steps"], counters["depth"], has_asked or counters["taken"] > 0)
        )
        self._likelihood.append(2 if node[0][0] == END else -1)  # An end is never waited on.
        return len(self._nodes) - 1
