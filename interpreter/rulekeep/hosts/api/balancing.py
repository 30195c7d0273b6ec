"""What `solve`, `tune` and `worth` return."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from rulekeep.query.best_play import Solution, estimate

if TYPE_CHECKING:
    from rulekeep.chance.intervals import Interval
    from rulekeep.query.tuning import Tuning
    from rulekeep.query.worth import Appraisal
    from rulekeep.simulate.tuning import Candidate, Point


@dataclass(frozen=True)
class BestPlay:
    """`value` is within `error` of best play's. Both are None unless its `bounds` are finite.

    If it was not solved, `reason` says why. `answers` has the rows of each question's table. With
    a policy there is that policy's value, what it loses, and its costliest mistakes.
    """

    value: Fraction | None
    error: Fraction | None
    bounds: tuple[float, float]
    positions: int
    reason: str | None
    notes: tuple[str, ...]
    answers: tuple[Mapping[str, Any], ...]
    policy_value: Fraction | None
    loss: Fraction | None
    mistakes: tuple[Mapping[str, Any], ...]


@dataclass(frozen=True)
class Find:
    """Some values, as `load` takes them. `own_policy` is their figure with no habits."""

    set: Mapping[str, object]
    value: Fraction
    interval: tuple[float, float]
    runs: int
    own_policy: Fraction | None
    habits: tuple[str, ...]


@dataclass(frozen=True)
class Tuned:
    """`found` is best first. If it is empty, `nearest` has the nearest on each side."""

    found: tuple[Find, ...]
    nearest: tuple[Find, ...]
    is_out_of_reach: bool
    passed_over: tuple[tuple[Mapping[str, object], str], ...]
    tried: int
    seed: int


@dataclass(frozen=True)
class EntryWorth:
    """`worth` is whichever of `alone` and `marginal` is further from 0, and `interval` is its."""

    path: str
    alone: Fraction | None
    marginal: Fraction
    worth: Fraction
    interval: tuple[float, float]
    remark: str | None
    habits: tuple[str, ...]


@dataclass(frozen=True)
class Worths:
    """`entries` are ranked. `untried` gives, by path, why each of the others was not tried."""

    entries: tuple[EntryWorth, ...]
    untried: Mapping[str, str]
    runs: int
    seed: int


def public_best_play(solution: Solution) -> BestPlay:
    def value_in(bounds: Interval | None) -> Fraction | None:
        return estimate(bounds)[0] if bounds and bounds.is_bounded else None

    bounds, verdict = solution.bounds, solution.verdict
    return BestPlay(
        value_in(bounds),
        estimate(bounds)[1] if bounds.is_bounded else None,
        _ends(bounds),
        solution.positions,
        solution.reason,
        tuple(solution.notes),
        tuple(
            {"question": table.question, "opponent": table.is_opponents, **row._asdict()}
            for table in solution.tables
            for row in table.rows
        ),
        value_in(verdict.bounds) if verdict else None,
        solution.estimated_loss,
        tuple(mistake._asdict() for mistake in verdict.mistakes) if verdict else (),
    )


def public_tuned(tuning: Tuning, values: Mapping[str, Sequence[object]]) -> Tuned:
    def set_at(point: Point) -> dict[str, object]:
        return {path: values[path][place] for path, place in zip(values, point, strict=True)}

    def find(each: Candidate) -> Find:
        figures = each.value, _ends(each.interval), each.runs, tuning.careless.get(each.point)
        return Find(set_at(each.point), *figures, tuple(tuning.habits(each) or ()))

    tuner = tuning.tuner
    return Tuned(
        tuple(map(find, tuner.found)),
        () if tuner.found else tuple(map(find, tuner.either_side)),
        tuner.is_out_of_reach,
        tuple((set_at(point), reason) for point, reason in tuner.passed_over.items()),
        tuner.tried,
        tuning.seed,
    )


def public_worths(appraisal: Appraisal) -> Worths:
    entries = (
        EntryWorth(
            each.path,
            each.alone.amount if each.alone else None,
            each.marginal.amount,
            each.worth.amount,
            _ends(each.worth.interval),
            each.remark.value if each.remark else None,
            tuple(each.habits),
        )
        for each in appraisal.ranked
    )
    untried = dict(sorted(appraisal.untried.items()))
    return Worths(tuple(entries), untried, appraisal.runs, appraisal.seed)


def _ends(interval: Interval) -> tuple[float, float]:
    return float(interval.low), float(interval.high)
