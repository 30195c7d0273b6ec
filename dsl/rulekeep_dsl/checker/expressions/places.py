"""What can be stored in: a variable, a changing field, or a part of what one of those holds."""

from __future__ import annotations

from dataclasses import replace

from rulekeep_dsl.checker.scope import Scope
from rulekeep_dsl.codes import Code
from rulekeep_dsl.roles import Role, Storage
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import UNKNOWN, Struct

_LOOK_UPS = (P.LOOK_UP, P.LOOK_UP_OR, P.ITEM)


def pinned(target: t.Expression, body: list[t.Statement]) -> t.Expression:
    """The same place, with the records and keys that lead to it worked out once."""
    if isinstance(target, t.GetField):
        return replace(target, record=build.held(target.record, body))
    if isinstance(target, t.GetPart):
        return replace(target, struct=pinned(target.struct, body))
    if isinstance(target, t.Op) and target.primitive in _LOOK_UPS:
        whole, key, *rest = target.operands
        return replace(target, operands=(pinned(whole, body), build.held(key, body), *rest))
    return target


def store(
    scope: Scope, target: t.Expression, value: t.Expression, span: Span, written: Span
) -> t.Block:
    """The statements that put the value in the target, which stands at `written`."""
    message, hint = "this cannot be changed", ""
    tuples = (declared.type for declared in scope.program.tuples)
    match target:
        case t.Get(local=local) if local not in scope.fixed:
            return (t.Set(span, local, value),)
        case t.Get(local=local) if local in scope.routine.parameters and scope.role is Role.HANDLER:
            message = f"`{local.name}` is fixed"
            hint = "mark it `changing` where the event is declared"
        case t.GetVariable(variable=variable):
            is_set_by_test = variable.role is Storage.SETTING and scope.role is Role.TEST
            if variable.role is Storage.STATE or is_set_by_test:
                return (t.SetVariable(span, variable, value),)
            message = f"`{variable}` is a {variable.role}, so a rule cannot change it"
        case t.GetField(field=field):
            if field.changing:
                return (t.SetField(span, target.record, field, value),)
            message, hint = f"`{field}` is fixed", "mark the field `changing` where it is declared"
        case t.Op(operands=[whole, key, *_]) if target.primitive in _LOOK_UPS:
            primitive = P.WITH_ITEM if target.primitive is P.ITEM else P.WITH_KEY
            return store(
                scope, whole, t.Op(span, whole.type, primitive, (whole, key, value)), span, written
            )
        case t.GetPart(struct=t.Typed(type=Struct() as struct) as whole) if struct in tuples:
            parts = (
                value if at == target.place else t.GetPart(span, type_, whole, at)
                for at, (_, type_) in enumerate(struct.parts)
            )
            return store(scope, whole, build.struct(struct, span, *parts), span, written)
    if target.type is not UNKNOWN:
        scope.error(Code.FIXED, message, written, hint)
    return ()
