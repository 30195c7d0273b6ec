"""Which patches of one entry or setting go together, and which contradict each other."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from rulekeep_dsl.checker import conflicts
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.packs import data as d
from rulekeep_dsl.packs.patch import Patch
from rulekeep_dsl.typed.names import Namespace
from rulekeep_dsl.typed.types import Enumeration


def judge(checker: Checker, patches: Sequence[Patch]) -> set[Patch]:
    """Reports conflicts. Gives the patches that may fail to apply, as another is the reason."""
    plain, has_own_name = cache(d.plain), cache(partial(_has_own_name, checker))

    @cache
    def items(patch: Patch) -> set[object]:
        return set(map(d.plain, patch.items))

    def clash(first: Patch, second: Patch) -> bool:
        is_same_file = first.span.source is second.span.source
        operations = {first.operation, second.operation}
        if first.steps == second.steps and first.overwrites and second.overwrites:
            if len(operations) > 1 or plain(first.value) != plain(second.value):
                return True
            return first.span.pack != second.span.pack and any(map(has_own_name, (first, second)))
        if _covers(second, first) or (_covers(first, second) and not is_same_file):
            return True
        if first.steps == second.steps and operations == {"append", "remove"} and not is_same_file:
            return not items(first).isdisjoint(items(second))
        return False

    def repeats_removal(first: Patch, second: Patch) -> bool:
        return (
            first.operation == second.operation == "remove"
            and (first.steps, plain(first.value)) == (second.steps, plain(second.value))
            and first.span.pack != second.span.pack
        )

    standing = conflicts.standing(checker, patches, _covers)
    excused = set(patches) - set(standing)
    for first, second in conflicts.clashes(checker, standing, clash):
        message = f"two patches disagree about `{'.'.join(one.text for one in second.path)}`"
        conflicts.report(checker, message, first.span, second.span)
        excused |= {first, second}
    removals = [one for one in patches if one.operation == "remove"]
    return excused | {again for _, again in conflicts.clashes(checker, removals, repeats_removal)}


def _covers(outer: Patch, inner: Patch) -> bool:
    """Whether nothing of what `inner` does is left once `outer` is applied."""
    return outer.overwrites and inner.steps[: len(outer.steps)] == outer.steps


def _has_own_name(checker: Checker, patch: Patch) -> bool:
    """Two mods that write `burning` mean different things if either has a `burning` of its own."""
    program, words = checker.program, set(re.findall(r"\w+", str(d.plain(patch.value))))
    members = (m for one in program.types if isinstance(one, Enumeration) for m in one.members)
    spaces: list[Namespace[Any]] = [program.routines, program.types, program.variables]
    spaces += program.entries.values()
    named = [one for space in spaces for word in words for one in space.called(word)]
    named += [member for member in members if member.name in words]
    return any(one.pack == patch.span.pack for one in named)
