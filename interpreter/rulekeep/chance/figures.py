"""The least, the most and the mean of a dice value, for rules to read."""

from __future__ import annotations

import sys
from fractions import Fraction
from functools import lru_cache
from math import floor

from rulekeep.chance.budget import Budget, Limits
from rulekeep.chance.dice import DiceOdds
from rulekeep.runtime.errors import Fault
from rulekeep_dsl.codes import Code
from rulekeep_dsl.typed.dice import KEEPS, Dice, Pool

_TOLERANCE = Fraction(1, 10**15)
_SLACK = Fraction(1, 10**9)
"""An explosion's mean is found from a little below, and may be a whole number."""
_MOST_FACES = 240
"""In a pool whose odds must be worked out. Its size decides, so that no clock does."""
_MOST_ODD_FACES = 60


def least(dice: Dice) -> int:
    return dice.constant + sum(_end(pool, weight, wants_most=False) for weight, pool in dice.terms)


def most(dice: Dice) -> int:
    return dice.constant + sum(_end(pool, weight, wants_most=True) for weight, pool in dice.terms)


def mean(dice: Dice, times: int) -> int:
    exact = dice.constant + sum(weight * _figures(pool)[2] for weight, pool in dice.terms)
    return floor(exact * times + _SLACK)


def _end(pool: Pool, weight: int, *, wants_most: bool) -> int:
    if (end := _figures(pool)[wants_most == (weight > 0)]) is None:
        raise Fault(
            f"`{pool}` can explode without end, so it has no {'most' if wants_most else 'least'}"
        )
    return weight * int(end)


@lru_cache(maxsize=256)
def _figures(pool: Pool) -> tuple[int, int | None, Fraction]:
    pools, count = _with_inner(pool), 1
    if not (pool.steps or pool.mixed or pool.numbers):
        ends = pool.number * pool.low, pool.number * pool.high
        return *ends, Fraction(sum(ends), 2)
    if not (pool.mixed or any(step.word in KEEPS for step in pool.steps)):
        pool, count = pool._replace(number=1), pool.number
        pools = [pool]
    steps = [step for part in pools for step in part.steps]
    is_odd = (
        pool.mixed or steps[2:] or any(step.explodes and step.word[-1] == "=" for step in steps)
    )
    size = sum(part.number * len(part.faces) for part in pools)
    if size > (_MOST_ODD_FACES if is_odd else _MOST_FACES):
        raise Fault(
            f"`{pool}` is too large for a rule to work out; ask `rulekeep odds`", Code.LIMIT
        )
    unlimited = Budget(Limits(seconds=float("inf"), megabytes=sys.maxsize))
    odds = DiceOdds(_TOLERANCE, unlimited).natural(Dice(((1, pool),)))
    found = Fraction(sum(total * weight for total, weight in odds.of.items()), odds.total)
    return count * min(odds.of), count * max(odds.of) if odds.is_whole else None, count * found


def _with_inner(pool: Pool) -> list[Pool]:
    return [pool, *(part for inner in pool.mixed for part in _with_inner(inner))]
