"""Finds two packs that change one thing in ways that nothing settles, whatever their load order."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import TypeVar

from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.source import Span

_Change = TypeVar("_Change")

SETTLE = "make one pack require the other, or settle it in a third that requires both"


def unsettled(
    checker: Checker,
    changes: Sequence[_Change],
    span: Callable[[_Change], Span],
    clash: Callable[[_Change, _Change], bool],
    overrules: Callable[[_Change, _Change], bool] = lambda later, earlier: True,
) -> Iterator[tuple[_Change, _Change]]:
    """Pairs that clash, where neither pack requires the other and no later change overrules one."""
    outranks = checker.program.visibility.outranks

    def overruled(change: _Change) -> bool:
        return any(
            outranks(span(one).pack, span(change).pack) and overrules(one, change)
            for one in changes
        )

    def related(first: _Change, second: _Change) -> bool:
        packs = span(first).pack, span(second).pack
        return outranks(*packs) or outranks(*reversed(packs))

    for first, second in combinations(changes, 2):
        if (
            not related(first, second)
            and clash(first, second)
            and not (overruled(first) or overruled(second))
        ):
            yield first, second
