"""What mods, or another value, do to the odds of an expression."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import takewhile
from math import hypot

from rulekeep import loading
from rulekeep.chance.intervals import Interval
from rulekeep.exact import Limits
from rulekeep.query.findings import Findings, Outcome, Quantity, in_order
from rulekeep.query.odds import solve
from rulekeep.query.query import Query
from rulekeep_dsl.diagnostics import InvalidInput


@dataclass(frozen=True, slots=True)
class Change:
    """One value's chance, without the mods and with them. `interval` is that of the difference."""

    title: str
    value: Outcome
    before: Fraction
    after: Fraction
    interval: Interval

    @property
    def amount(self) -> Fraction:
        return self.after - self.before


@dataclass(frozen=True, slots=True)
class Comparison:
    before: Findings
    after: Findings

    @property
    def is_sampled(self) -> bool:
        return self.after.result.odds.is_sampled

    @property
    def pairs(self) -> list[tuple[Quantity, Quantity]]:
        return list(zip(self.before.quantities, self.after.quantities, strict=True))

    @property
    def largest(self) -> Change | None:
        every = (change for pair in self.pairs for change in changes(*pair))
        return max(every, key=lambda change: abs(change.amount), default=None)

    def exceeds(self, limit: Fraction) -> bool:
        """A change that the unresolved chance could account for does not count."""
        doubt = max(self.before.unresolved, self.after.unresolved)
        return (largest := self.largest) is not None and abs(largest.amount) - doubt > limit


def changes(before: Quantity, after: Quantity) -> list[Change]:
    """Each sampled change has Newcombe's interval, which is built from those of its two sides."""
    found = []
    for value in in_order({**before.odds.chances, **after.odds.chances}, after.type):
        old, new = before.odds.chance(value), after.odds.chance(value)
        was, now = before.odds.interval(old), after.odds.interval(new)
        low = float(new - old) - hypot(float(new) - now.low, was.high - float(old))
        high = float(new - old) + hypot(now.high - float(new), float(old) - was.low)
        found.append(Change(after.title, value, old, new, Interval(low, high)))
    return found


def without_and_with(query: Query, mods: Sequence[str]) -> tuple[Query, Query]:
    """With no packs named, the mods are compared with what they require."""
    named = [pack.manifest.folder for pack in query.files if pack.named]
    modded = loading.find([*named, *mods])
    plain = query.files or [pack for pack in modded if not pack.named]
    if len(plain) == len(modded):
        raise loading.Misuse("what `--with` names is loaded anyway, so there is nothing to compare")
    return replace(query, files=plain), replace(query, files=modded)


def compare(
    queries: Sequence[Query], limits: Limits | None, sample: Callable[[Query], Findings] | None
) -> Comparison:
    """Solves both sides within `limits`. If that fails or there are none, it samples both."""
    after = queries[1].check()
    try:
        checked = [queries[0].check(), after]
    except InvalidInput as refusal:
        if queries[0].files == queries[1].files:
            raise
        hint = "that is without the mod; put what both sides need in a pack named with -p"
        raise InvalidInput(
            [replace(problem, hint=hint) for problem in refusal.diagnostics]
        ) from None
    if limits and (after.is_compiled or not sample):
        solved = (solve(side, limits) for side in checked)
        found = list(
            takewhile(lambda side: not sample or side.unresolved <= limits.tolerance, solved)
        )
        if len(found) == len(queries):
            return Comparison(*found)
    assert sample is not None
    return Comparison(*map(sample, queries))
