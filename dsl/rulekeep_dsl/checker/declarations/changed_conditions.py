"""Finds what `extend condition` and `replace condition` change, and in what order."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from rulekeep_dsl.checker import conflicts, written_types
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.codes import Code
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed.symbols import Condition


def gather(
    checker: Checker, declarations: Sequence[s.Declaration]
) -> dict[Condition, list[s.ChangeCondition]]:
    found: dict[Condition, list[s.ChangeCondition]] = defaultdict(list)
    for node in s.only(s.ChangeCondition, declarations):
        if condition := written_types.resolve_condition(checker, node.name):
            _check_parties(checker, condition, node.written)
            found[condition].append(node)
    return {condition: _in_order(checker, condition, nodes) for condition, nodes in found.items()}


def _check_parties(checker: Checker, condition: Condition, node: s.Condition) -> None:
    for name, field in (node.bearer, condition.bearer), (node.source, condition.source):
        kind = name and written_types.resolve_kind(checker, name)
        if name and kind and kind is not (field and field.type):
            message = f"who bears and who causes `{condition}` cannot be changed"
            checker.error(Code.TYPE, message, name.span, "leave this out")


def _in_order(
    checker: Checker, condition: Condition, changes: list[s.ChangeCondition]
) -> list[s.ChangeCondition]:
    replacements = [change.name for change in changes if change.replaces]
    conflicts.settled(checker, replacements, f"`{condition}` is replaced twice")
    return conflicts.replacements_first(checker, changes, lambda change: change.replaces)
