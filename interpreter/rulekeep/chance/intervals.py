"""Intervals: bounds that have been shown, and those that hold the truth in 95% of samples."""

from __future__ import annotations

from fractions import Fraction
from math import copysign, inf, sqrt
from typing import NamedTuple

Number = Fraction | float

_Z = 1.959964
"""How many standard errors either way hold 95% of a normal distribution."""
_FIRST_T = (12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004)
"""The same for Student's t, from one degree of freedom, until a series is as good."""


class Interval(NamedTuple):
    """The numbers from `low` to `high`. An end that nothing bounds is infinite."""

    low: Number
    high: Number

    @property
    def is_bounded(self) -> bool:
        return -inf < self.low and self.high < inf

    def is_within(self, low: Number, high: Number) -> bool:
        return low <= self.low and self.high <= high

    def is_outside(self, low: Number, high: Number) -> bool:
        return self.high < low or high < self.low


UNBOUNDED = Interval(-inf, inf)


def of_share(share: Number, runs: int) -> Interval:
    """Wilson's interval for a chance, which holds up for rare values and for few runs."""
    pull = _Z**2 / runs
    middle = (share + pull / 2) / (1 + pull)
    margin = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Interval(middle - margin if share else 0, middle + margin if share < 1 else 1)


def of_paired_change(gained: int, lost: int, runs: int) -> Interval:
    """Bonett and Price's interval for the change in a chance, where both sides had the same dice.

    The thing happened only after the change in `gained` of the runs, and only before it in `lost`.
    """
    size = runs + 2
    middle, differing = (gained - lost) / size, (gained + lost + 2) / size
    margin = _Z * sqrt((differing - middle**2) / size)
    return Interval(max(middle - margin, -1), min(middle + margin, 1))


def of_mean(mean: Fraction, variance: Fraction, third_moment: Fraction, runs: int) -> Interval:
    """Student's interval for a mean, from a sample's moments. Runs that are all alike give none.

    A sample with too few of its rare, far values has both a mean and a variance that fall short.
    So where it is plainly skewed, the long side allows for the variance to grow with the mean, as
    Wilson's interval does.
    """
    if not variance:
        return UNBOUNDED
    t = _student(runs - 1)
    margin = t * sqrt(variance / (runs - 1))
    reaches = [-margin, margin]
    squared_skew, usual_squared_skew = third_moment**2 / variance**3, Fraction(6, runs)
    if squared_skew > _Z**2 * usual_squared_skew:
        pull = t**2 * float(third_moment / variance) / (2 * runs)
        reaches.append(pull + copysign(sqrt(pull**2 + margin**2), pull))
    return Interval(mean + Fraction(min(reaches)), mean + Fraction(max(reaches)))


def _student(freedom: int) -> float:
    """Student's t for 95%, by Fisher's series in the degrees of freedom."""
    if freedom <= len(_FIRST_T):
        return _FIRST_T[freedom - 1]
    terms = (_Z, 2.372272, 2.822499, 2.555850, 1.589534)
    return sum(term / float(freedom) ** power for power, term in enumerate(terms))
