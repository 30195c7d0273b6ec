"""The least, the most, the mean and the totals of a dice value, for rules to read."""

from __future__ import annotations

import sys
from bisect import bisect_left
from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import NamedTuple

from rulekeep.chance.budget import Budget, Limits
from rulekeep.chance.dice import DiceOdds
from rulekeep.runtime.errors import Fault
from rulekeep_dsl.codes import Code
from rulekeep_dsl.typed.dice import KEEPS, Dice, Pool
from rulekeep_dsl.typed.ranges import Range

_TOLERANCE = Fraction(1, 10**15)
_SLACK = Fraction(1, 10**9)
"""An explosion's mean is found from a little below, and may be a whole number."""
_MOST_FACES = 240
"""In a pool whose odds must be worked out. Its size decides, so that no clock does."""
_MOST_ODD_FACES = 60
_MOST_SUMS = 2_000_000


def least(dice: Dice) -> int:
    return dice.constant + sum(_end(pool, weight, wants_most=False) for weight, pool in dice.terms)


def most(dice: Dice) -> int:
    return dice.constant + sum(_end(pool, weight, wants_most=True) for weight, pool in dice.terms)


def mean(dice: Dice, times: int) -> int:
    total, slack = Fraction(dice.constant * times), Fraction(0)
    for weight, pool in dice.terms:
        figures = _figures(pool, _TOLERANCE / max(1, abs(weight * times) // 100))
        total += weight * times * figures.mean
        if figures.most is None:
            slack = _SLACK
    return floor(total + slack)


def total_in(dice: Dice, least: int | None, most: int | None) -> int | None:
    """The lowest total between the bounds. Where dice explode, any remote total counts as one."""
    totals, (least, most) = _totals(dice), Range.of(least, most)
    place = bisect_left(totals, least)
    if place < len(totals) and totals[place] <= most:
        return totals[place]
    endless = [weight for weight, pool in dice.terms if _figures(pool).most is None]
    if max(endless, default=0) > 0 and most >= max(least, totals[-1] + 1):
        return max(least, totals[-1] + 1)
    if min(endless, default=0) < 0 and least <= min(most, totals[0] - 1):
        return min(most, totals[0] - 1)
    return None


@lru_cache(maxsize=16)
def _totals(dice: Dice) -> Sequence[int]:
    """All that can come, lowest first; of dice that explode, all but the most remote."""
    totals, sums = {dice.constant}, 0
    for weight, pool in dice.terms:
        figures = _figures(pool)
        for _ in range(figures.times):
            if (sums := sums + len(totals) * len(figures.scores)) > _MOST_SUMS:
                raise _too_large(dice)
            totals = {total + weight * score for total in totals for score in figures.scores}
    return sorted(totals)


def _end(pool: Pool, weight: int, *, wants_most: bool) -> int:
    figures = _figures(pool)
    end = figures.most if wants_most == (weight > 0) else figures.least
    if end is None:
        wanted = "most" if wants_most else "least"
        raise Fault(f"`{pool}` can explode without end, so it has no {wanted}")
    return weight * end


class _Figures(NamedTuple):
    """Of one pool, whose total is the sum of `times` numbers from among `scores`."""

    least: int
    most: int | None
    mean: Fraction
    scores: Collection[int]
    times: int = 1


@lru_cache(maxsize=256)
def _figures(pool: Pool, tolerance: Fraction = _TOLERANCE) -> _Figures:
    pools, count = _with_inner(pool), 1
    if not (pool.steps or pool.mixed or pool.numbers):
        low, high = pool.number * pool.low, pool.number * pool.high
        return _Figures(low, high, Fraction(low + high, 2), range(low, high + 1))
    if not (pool.mixed or any(step.word in KEEPS for step in pool.steps)):
        pool, count = pool._replace(number=1), pool.number
        pools = [pool]
    steps = [step for part in pools for step in part.steps]
    is_odd = (
        pool.mixed or steps[2:] or any(step.explodes and step.word[-1] == "=" for step in steps)
    )
    size = sum(part.number * len(part.faces) for part in pools)
    if size > (_MOST_ODD_FACES if is_odd else _MOST_FACES):
        raise _too_large(pool)
    unlimited = Budget(Limits(seconds=float("inf"), megabytes=sys.maxsize))
    odds = DiceOdds(tolerance, unlimited).natural(Dice(((1, pool),)))
    average = Fraction(sum(total * weight for total, weight in odds.of.items()), odds.total)
    highest = count * max(odds.of) if odds.is_whole else None
    return _Figures(count * min(odds.of), highest, count * average, tuple(odds.of), count)


def _too_large(dice: Dice | Pool) -> Fault:
    return Fault(f"`{dice}` is too large for a rule to work out; ask `rulekeep odds`", Code.LIMIT)


def _with_inner(pool: Pool) -> list[Pool]:
    return [pool, *(part for inner in pool.mixed for part in _with_inner(inner))]
