"""Chances as whole numbers over one total, which add and multiply far faster than fractions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from math import gcd
from typing import Any, NamedTuple

FINEST = Fraction(1, 10**30)
"""Stands for a tolerance of 0 where something must be cut off."""


class Weights(NamedTuple):
    """Each outcome's chance is its weight over `total`. What is missing is unresolved."""

    total: int
    of: dict[Any, int]

    @property
    def resolved(self) -> Fraction:
        return Fraction(sum(self.of.values()), self.total)

    @property
    def is_whole(self) -> bool:
        return sum(self.of.values()) == self.total

    def renamed(self, name: Callable[[Any], Any]) -> Weights:
        """The same odds under other names, which outcomes may share."""
        weights: dict[Any, int] = defaultdict(int)
        for outcome, weight in self.of.items():
            weights[name(outcome)] += weight
        return Weights(self.total, weights)

    def in_lowest_terms(self) -> Weights:
        if (common := gcd(self.total, *self.of.values())) == 1:
            return self
        return Weights(
            self.total // common, {outcome: w // common for outcome, w in self.of.items()}
        )

    def rounded_down(self, tolerance: Fraction) -> Weights:
        """Shorter numbers, at the price of leaving up to `tolerance` more unresolved."""
        bits = int(len(self.of) / (tolerance or FINEST)).bit_length()
        rounded = ((outcome, (weight << bits) // self.total) for outcome, weight in self.of.items())
        return Weights(1 << bits, {outcome: weight for outcome, weight in rounded if weight})
