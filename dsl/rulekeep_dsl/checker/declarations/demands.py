"""The fields and settings that a pack's `demands` names."""

from __future__ import annotations

from collections.abc import Sequence

from rulekeep_dsl.checker import written_types
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.checker.expressions.lookups import unknown_field
from rulekeep_dsl.packs.data import scalars
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed.symbols import Variable
from rulekeep_dsl.typed.types import Field


def declare(checker: Checker) -> None:
    for manifest in checker.program.manifests:
        for item in scalars(manifest.get("demands")):
            name = s.Name(manifest.owned(item.span), item.text)
            checker.program.demands.update(_named(checker, name))


def _named(checker: Checker, name: s.Name) -> Sequence[Field | Variable]:
    """A kind stands for its own fields, with those that other packs add to it."""
    if isinstance(variable := checker.find_in(checker.program.variables, name), Variable):
        return [variable]
    owner, is_field, rest = name.text.partition(".")
    if (kind := written_types.resolve_kind(checker, s.Name(name.span, owner))) is None:
        return []
    if not is_field:
        return kind.own_fields
    if field := checker.find_field(kind, s.Name(name.span, rest)):
        return [field]
    unknown_field(checker, kind, s.Name(name.span, rest))
    return []
