"""Finds two packs that change one thing in ways that nothing settles, whatever their load order."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol, TypeVar

from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.codes import Code
from rulekeep_dsl.source import Span


class _Placed(Protocol):
    @property
    def span(self) -> Span: ...


_Change = TypeVar("_Change", bound=_Placed)


def _always(first: object, second: object) -> bool:
    return True


def standing(
    checker: Checker,
    changes: Sequence[_Change],
    overrules: Callable[[_Change, _Change], bool] = _always,
) -> list[_Change]:
    """The changes that are not overruled by one from a pack that requires theirs."""
    outranks = checker.program.visibility.outranks
    later = {
        pack: [change for change in changes if outranks(change.span.pack, pack)]
        for pack in {change.span.pack for change in changes}
    }
    return [
        change
        for change in changes
        if not any(overrules(by, change) for by in later[change.span.pack])
    ]


def clashes(
    checker: Checker,
    changes: Sequence[_Change],
    clash: Callable[[_Change, _Change], bool] = _always,
) -> Iterator[tuple[_Change, _Change]]:
    """Each change with the first before it that it clashes with, unless its pack requires that."""
    outranks = checker.program.visibility.outranks
    for second in changes:
        for first in changes:
            if first is second:
                break
            if not outranks(second.span.pack, first.span.pack) and clash(first, second):
                yield first, second
                break


def settled(
    checker: Checker,
    changes: Sequence[_Change],
    message: str,
    clash: Callable[[_Change, _Change], bool] = _always,
) -> list[_Change]:
    """The changes that are left standing. Those of them that clash are reported."""
    left = standing(checker, changes)
    for first, second in clashes(checker, left, clash):
        report(checker, message, first.span, second.span)
    return left


def replacements_first(
    checker: Checker, changes: Sequence[_Change], replaces: Callable[[_Change], bool]
) -> list[_Change]:
    """In the order to apply them. A change outlasts each replacement that could not know of it."""
    lasting = standing(checker, changes, lambda later, _: replaces(later))
    return sorted(changes, key=lambda change: change in lasting and not replaces(change))


def report(checker: Checker, message: str, first: Span, second: Span) -> None:
    hint = "keep one of them"
    if first.pack != second.pack:
        message = f"`{first.pack}` and `{second.pack}` conflict: {message}"
        hint = "make one pack require the other, or settle it in a third that requires both"
    checker.error(Code.CONFLICT, message, second, hint, ("the other is", first))
