"""Measures an expression on both sides of a change: a mod, or another value."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rulekeep import loading
from rulekeep.exact import Limits
from rulekeep.query.changes import Comparison
from rulekeep.query.findings import Findings
from rulekeep.query.odds import solve
from rulekeep.query.query import CheckedQuery, Query
from rulekeep.simulate.counting import Tally
from rulekeep_dsl.diagnostics import InvalidInput


def without_and_with(query: Query, mods: Sequence[str]) -> tuple[Query, Query]:
    """The query without the mods and with them. With no packs named, it has what they require."""
    loaded = {pack.manifest.name for pack in query.files}
    modded = loading.find([*query.packs, *mods])
    for mod in mods:
        packs = loading.find([*query.packs, mod])
        if all(pack.manifest.name in loaded for pack in packs):
            raise loading.Misuse(f"`--with {mod}` is loaded anyway, so there is nothing to compare")
    plain = query.files or [pack for pack in modded if not pack.named]
    return replace(query, files=plain), replace(query, files=modded)


def checked_sides(before: Query, after: Query) -> tuple[CheckedQuery, CheckedQuery]:
    """Checks both, and says so if a mistake is one only without the mods."""
    checked_after = after.check()
    try:
        return before.check(), checked_after
    except InvalidInput as refusal:
        if before.files == after.files:
            raise
        hint = "that is without the mod; put what both sides need in a pack named with -p"
        raise InvalidInput(
            [replace(problem, hint=hint) for problem in refusal.diagnostics]
        ) from None


def solved_if_possible(
    before: CheckedQuery, after: CheckedQuery, limits: Limits
) -> Comparison | None:
    """Gives up as soon as a side has more unresolved than the tolerance."""
    sides = []
    for side in before, after:
        sides.append(solve(side, limits))
        if sides[-1].unresolved > limits.tolerance:
            return None
    return Comparison.of(sides[0], sides[1])


def sampled(before: CheckedQuery, after: CheckedQuery, tally: Tally) -> Comparison:
    """Reads the tally of runs that were made with `after` as the twin of `before`."""
    assert tally.twin is not None
    old, new = Findings.of_tally(before, tally), Findings.of_tally(after, tally.twin)
    return Comparison.of(old, new, tally.joint)
