"""What a test such as `x != none` or `x is Kind` tells about `x` on each side of it."""

from __future__ import annotations

from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Local
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, NONE, Field, Type, common, present

Path = tuple[Local | Field, ...]
Facts = dict[Path, Type]
"""What is known to be narrower than declared: a variable, or a chain of fixed fields from one."""


def path_of(value: t.Expression) -> Path | None:
    """A changing field has no path, since any call could change it behind the test's back."""
    if isinstance(value, t.Get):
        return (value.local,)
    if isinstance(value, t.GetField) and not value.field.changing:
        start = path_of(value.record)
        return start and (*start, value.field)
    return None


def facts_if(condition: t.Expression, outcome: bool) -> Facts:
    match condition:
        case t.Op(primitive=P.NOT, operands=[inner]):
            return facts_if(inner, not outcome)
        case t.Op(primitive=P.IS_KIND, operands=[subject, t.Const(value=kind)]) if outcome:
            return {path: kind} if (path := path_of(subject)) else {}
        case t.Op(primitive=P.EQUAL, operands=[left, right]) if not outcome:
            tested, other = (right, left) if left.type is NONE else (left, right)
            path = path_of(tested)
            return {path: present(tested.type)} if path and other.type is NONE else {}
        case t.Choose(otherwise=t.Const(value=False)) if outcome and condition.type is BOOL:
            return facts_if(condition.condition, True) | facts_if(condition.then, True)
        case t.Choose(then=t.Const(value=True)) if not outcome and condition.type is BOOL:
            return facts_if(condition.condition, False) | facts_if(condition.otherwise, False)
    return {}


def shared(first: Facts, second: Facts) -> Facts:
    """What is still known where two branches meet."""
    joined = {path: common(known, second[path]) for path, known in first.items() if path in second}
    return {path: known for path, known in joined.items() if known is not None}
