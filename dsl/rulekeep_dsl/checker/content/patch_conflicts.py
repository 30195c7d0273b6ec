"""Which patches of one entry or setting go together, and which contradict each other."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations
from operator import eq
from typing import Any

from rulekeep_dsl.checker import conflicts
from rulekeep_dsl.checker.content import following, paths
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.packs import data as d
from rulekeep_dsl.packs.patch import Patch
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed.names import Namespace
from rulekeep_dsl.typed.types import Type


@dataclass(frozen=True, slots=True, eq=False)
class _Aim:
    """A patch, with what it means: the steps inside its target, and its value."""

    patch: Patch
    span: Span
    steps: tuple[Hashable, ...]
    value: Hashable


def in_order(checker: Checker, type_: Type, patches: Sequence[Patch]) -> list[Patch]:
    """As they are loaded, except that one which yields waits for those that cannot know of it.

    Only patches of one place wait for each other. If all are waiting, the least late that
    builds on none of them goes ahead.
    """
    if not any(patch.yields for patch in patches):
        return list(patches)
    outranks = checker.program.visibility.outranks
    steps = {patch: paths.along(checker.program, type_, patch.path[2:]) for patch in patches}
    waiting: dict[Patch, set[Patch]] = {patch: set() for patch in patches}
    builds_on: dict[Patch, set[Patch]] = {patch: set() for patch in patches}
    for first, second in combinations(patches, 2):
        if all(map(eq, steps[first], steps[second])):
            is_same_file = second.span.source is first.span.source
            if is_same_file or outranks(second.span.pack, first.span.pack):
                builds_on[second].add(first)
            if first in builds_on[second] or _lateness(first) < _lateness(second):
                waiting[second].add(first)
            elif _lateness(first) > _lateness(second):
                waiting[first].add(second)
    ordered: list[Patch] = []
    while waiting:
        ready = (patch for patch, others in waiting.items() if not others)
        free = (patch for patch in waiting if waiting[patch].isdisjoint(builds_on[patch]))
        ordered.append(patch := next(ready, None) or min(free, key=_lateness))
        del waiting[patch]
        for others in waiting.values():
            others.discard(patch)
    return ordered


def _lateness(patch: Patch) -> int:
    return patch.yields + (patch.operation == "multiply")


def judge(checker: Checker, type_: Type, patches: Sequence[Patch]) -> set[Patch]:
    """Reports conflicts. Gives the patches that may fail to apply, as another is the reason."""
    aims = [
        _Aim(
            patch,
            patch.span,
            paths.along(checker.program, type_, patch.path[2:]),
            d.plain(patch.value),
        )
        for patch in patches
    ]
    places = Counter(aim.steps for aim in aims)
    for aim in aims:
        if places[aim.steps] > 1:  # Their values are compared.
            following.rely_on(checker.program, aim.patch.value)
    has_own_name = cache(partial(_has_own_name, checker))

    def clash(first: _Aim, second: _Aim) -> bool:
        if _is_repeat(first, second) and first.patch.overwrites:
            is_across_packs = first.span.pack != second.span.pack
            return is_across_packs and (has_own_name(first) or has_own_name(second))
        if first.span.source is second.span.source:
            is_exception = first.patch.reaches_all and not second.patch.reaches_all
            return _covers(second, first) and not is_exception
        if second.patch.yields:
            return _undoes(first, second)
        return _covers(first, second) or _covers(second, first) or _undoes(first, second)

    def removes_again(first: _Aim, second: _Aim) -> bool:
        return first.span.pack != second.span.pack and _is_repeat(first, second)

    standing = conflicts.standing(checker, aims, _covers)
    excused = set(aims) - set(standing)
    for first, second in conflicts.clashes(checker, standing, clash):
        path = ".".join(step.text for step in second.patch.path)
        conflicts.report(checker, f"two patches disagree about `{path}`", first.span, second.span)
        excused |= {first, second}
    removals = [aim for aim in aims if aim.patch.operation == "remove"]
    excused |= {again for first, again in combinations(removals, 2) if removes_again(first, again)}
    return {aim.patch for aim in excused}


def _is_repeat(first: _Aim, second: _Aim) -> bool:
    is_alike = first.steps == second.steps and first.patch.operation == second.patch.operation
    return is_alike and first.value == second.value


def _covers(outer: _Aim, inner: _Aim) -> bool:
    """Whether nothing of what `inner` does is left once `outer` is applied."""
    return outer.patch.overwrites and inner.steps[: len(outer.steps)] == outer.steps


def _undoes(first: _Aim, second: _Aim) -> bool:
    """Whether one appends an item that the other removes."""
    operations = {first.patch.operation, second.patch.operation}
    if first.steps != second.steps or operations != {"append", "remove"}:
        return False
    ours, theirs = (
        value if isinstance(value, tuple) else (value,) for value in (first.value, second.value)
    )
    return not set(ours).isdisjoint(theirs)


def _has_own_name(checker: Checker, aim: _Aim) -> bool:
    """Two mods that write `burning` mean different things if either has a `burning` of its own."""
    program, words = checker.program, set(re.findall(r"\w+", str(aim.value)))
    members = (member for enum in program.enums for member in enum.members)
    spaces: list[Namespace[Any]] = [program.routines, program.types, program.variables]
    spaces += program.entries.values()
    named = [symbol for space in spaces for word in words for symbol in space.called(word)]
    named += [member for member in members if member.name in words]
    return any(symbol.pack == aim.span.pack for symbol in named)
