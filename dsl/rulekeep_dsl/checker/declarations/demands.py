"""The fields that a pack's `demands` names."""

from __future__ import annotations

from rulekeep_dsl.checker import written_types
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.checker.expressions.lookups import unknown_field
from rulekeep_dsl.packs.data import scalars
from rulekeep_dsl.syntax import tree as s


def declare(checker: Checker) -> None:
    """A kind stands for its own fields, with those that other packs add to it."""
    for manifest in checker.program.manifests:
        for item in scalars(manifest.get("demands")):
            span = manifest.owned(item.span)
            owner, is_field, name = item.text.partition(".")
            if (kind := written_types.resolve_kind(checker, s.Name(span, owner))) is None:
                continue
            if not is_field:
                checker.program.demands.update(kind.own_fields)
            elif field := checker.find_field(kind, s.Name(span, name)):
                checker.program.demands.add(field)
            else:
                unknown_field(checker, kind, s.Name(span, name))
