"""Finds best play for a query's expression, and what its policy loses."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, inf

from rulekeep.chance.budget import Limits
from rulekeep.chance.intervals import Interval
from rulekeep.exact.best_play.asking import Sides
from rulekeep.exact.best_play.graph import NodeType
from rulekeep.exact.best_play.solving import Aim, BestPlay, NeverEnds
from rulekeep.exact.best_play.strategy import Table, tables
from rulekeep.exact.best_play.verdicts import Verdict, verdict_on
from rulekeep.loading import Misuse
from rulekeep.play.seats import Seats, entry_called
from rulekeep.query.query import CheckedQuery
from rulekeep.runtime.errors import TOO_DEEP, Origin, RuleError
from rulekeep.runtime.machine import Machine
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import suggest
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Question
from rulekeep_dsl.typed.types import BOOL

_DIGITS = 10**12
_CLOSE = Fraction(1, 10**6)


@dataclass(frozen=True)
class Solution:
    """`bounds` hold the value of best play. They are equal if it is exact.

    If they are far apart there is nothing more, and `reason` says why: `time`, `memory`,
    `interrupted`, or `tolerance` for a game that goes on too long.
    """

    bounds: Interval
    positions: int
    reason: str | None = None
    tables: Sequence[Table] = ()
    verdict: Verdict | None = None
    notes: Sequence[str] = ()
    loss: Interval | None = None
    """How much worse than best play the policy does, if it has a value."""

    @property
    def estimated_loss(self) -> Fraction | None:
        loss = self.loss
        return max(estimate(loss)[0], Fraction(0)) if loss and loss.is_bounded else None


def estimate(bounds: Interval) -> tuple[Fraction, Fraction]:
    """A short fraction between the bounds, and how far off it can be."""
    low, high = Fraction(bounds.low), Fraction(bounds.high)
    if low == high:
        return low, Fraction(0)
    value = Fraction(round((low + high) / 2 * _DIGITS), _DIGITS)
    return value, Fraction(ceil(max(high - value, value - low) * _DIGITS), _DIGITS)


def find_best_play(
    query: CheckedQuery,
    limits: Limits,
    progress: Callable[[int], None],
    *,
    minimises: bool = False,
    opponent: str | None = None,
    chosen: Sequence[str] = (),
) -> Solution:
    """With no questions `chosen`, they all are."""
    main, program = query.main, query.program
    query.require_figure("solve")
    named = {name: _questions_called(program, name) for name in chosen}
    questions = [question for found in named.values() for question in found]
    sides = _sides(query, opponent)
    aim = Aim(questions or list(program.questions), minimises, sides, bool(query.asked.policy))
    play = BestPlay(_machine_for(query), main, query.policy, aim, limits)
    try:
        solved = play.solve(progress)
    except NeverEnds:
        raise _never_ends(play) from None
    explorer, (low, high) = play.explorer, solved.bounds
    allowed = max(limits.tolerance, _CLOSE) * max(1, low, -high)
    if not solved.bounds.is_bounded or (high - low) / 2 > allowed:
        return Solution(solved.bounds, len(explorer.graph), play.shortage or "tolerance")
    _refuse_idle_options(play, named, opponent)
    if play.is_private and aim.is_judged:
        raise Misuse(
            "a policy cannot be tried against an opponent from whom it has secrets; give it to "
            "its side with --seat, and `solve` finds the other side's best reply"
        )
    visits = solved.values.visits(solved.choices.chosen)
    if sum(visits.get(node, 0) for node in explorer.too_deep) > limits.tolerance:
        raise RuleError(Code.LIMIT, TOO_DEEP, [Origin(main, main.span)])
    notes = []
    if solved.values.graph is not explorer.graph:
        notes.append("Answers after which the game may never end are left out.")
    unended = sum(times for node, times in visits.items() if solved.choices.rank[node] == inf)
    if unended > max(limits.tolerance, _CLOSE):
        notes.append("Even with best play, this game is not always seen to end.")
    found = list(tables(explorer, solved, visits))
    verdict = verdict_on(query.policy, play, solved) if query.policy and aim.is_judged else None
    loss = None
    if verdict and (own := verdict.bounds):
        more, less = (own, solved.bounds) if minimises else (solved.bounds, own)
        loss = Interval(more.low - less.high, more.high - less.low)
    return Solution(solved.bounds, len(explorer.graph), None, found, verdict, notes, loss)


def _machine_for(query: CheckedQuery) -> Machine:
    """A save has secrets that no player knows, so they are drawn again."""
    machine = query.machine()
    if unseen := query.asked.unseen:
        program = unseen.dealt_first(query.program, query.main, query.policy)
        machine.module = replace(machine.module, program=program)
    return machine


def _never_ends(play: BestPlay) -> RuleError:
    main, theirs = play.main, play.aim.sides.theirs
    cause = f", or `{theirs[0].name}` can keep it going" if theirs else ""
    example = f"not ({main})" if main.result is BOOL else f"{main} >= 3"
    message = (
        f"this game may never end whatever is answered{cause}, so it has no value; mend the loop, "
        f"or play for the chance of what is wanted, as in `{example}`"
    )
    return RuleError(Code.RUN_TIME, message, [Origin(main, main.span)])


def _refuse_idle_options(
    play: BestPlay, named: dict[str, list[Question]], opponent: str | None
) -> None:
    aim, main = play.aim, play.main
    questions = {question for question, _ in play.explorer.asked}
    sides = {type_ for _, type_ in play.explorer.asked}
    for name, called in named.items():
        if questions.isdisjoint(called):
            raise Misuse(f"--choose has no effect: `{name}` is never asked in `{main}`")
    if opponent and NodeType.THEIRS not in sides:
        whose = aim.sides.theirs[0].name
        which = "question named by --choose" if named else "question"
        raise Misuse(
            f"--opponent has no effect: no {which} in `{main}` has `{whose}` as its first argument"
        )
    if aim.minimises and not sides:
        raise Misuse(f"--minimise has no effect: `{main}` asks no question")
    if aim.is_judged and not named and NodeType.OURS not in sides:
        raise Misuse(f"--policy has no effect: `{main}` asks no question that it would answer")


def _sides(query: CheckedQuery, opponent: str | None) -> Sides:
    """The named seats are left to their policies. Unless told, the first rival is ours."""
    program = query.program
    seats = Seats.of(program, query.asked.seats)
    fixed = [entry for seat in seats if seat.player for entry in seat.entries]
    free = [seat for seat in seats.own if not seat.player]
    if len(free) > 2:
        raise Misuse("`solve` finds best play for two rivals; give the others policies with --seat")
    if opponent is None:
        theirs = [entry for side in program.rivals[1:] for entry in side if entry not in fixed]
        if len({seats.of_participant(entry.name) for entry in theirs}) > 1:
            raise Misuse("two rivals are left that both play against the first; name --opponent")
        return Sides(theirs, fixed)
    if (entry := entry_called(program, opponent)) in fixed:
        raise Misuse(f"`{entry.name}` has a policy by --seat, so it cannot be the --opponent too")
    return Sides(seats.of_participant(entry.name).entries or [entry], fixed)


def _questions_called(program: Program, name: str) -> list[Question]:
    if not (found := program.questions.called(name)):
        hint = suggest(name, program.questions.by_name)
        raise Misuse(f"there is no question called `{name}`", hint)
    return list(found)
