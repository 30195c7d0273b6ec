"""`let`, `=`, `+=` and `-=`. Lists and maps are values, so changing one stores a changed copy."""

from __future__ import annotations

from rulekeep_dsl.checker import written_types
from rulekeep_dsl.checker.expressions import operators, places
from rulekeep_dsl.checker.scope import Scope
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import nearest
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import EMPTY, INT, ListOf, MapOf, Type


def let(scope: Scope, node: s.Let) -> t.Block:
    if node.type:
        type_ = written_types.resolve(scope.checker, node.type)
        value = scope.expect(node.value, type_)
    else:
        value = scope.infer(node.value)
        value = build.total(value) if node.name.text in scope.counted else value
        type_ = value.type
        if _is_vague(type_):
            hint = f"say what it will hold, as in `let {node.name.text}: {_example(type_)} = ...`"
            type_ = scope.error(
                Code.TYPE, f"the type of `{node.name.text}` is unclear", node.span, hint
            ).type
    return (t.Set(node.span, scope.declare(node.name, type_), value),)


def _is_vague(type_: Type) -> bool:
    if isinstance(type_, ListOf | MapOf):
        return _is_vague(type_.item if isinstance(type_, ListOf) else type_.value)
    return type_ in (EMPTY, types.NONE)


def _example(type_: Type) -> str:
    return {ListOf: "list of int", MapOf: "map of text to int"}.get(type(type_), "optional int")


def assign(scope: Scope, node: s.Assign) -> t.Block:
    """The value is worked out first, so a call in it cannot leave the target stale."""
    if node.operator == "=" and isinstance(node.target, s.Name) and _is_new(scope, node.target):
        name, hint = node.target.text, "name a new one with `let`, or declare it as `state`"
        scope.error(
            Code.UNKNOWN_NAME, f"there is no variable called `{name}`", node.target.span, hint
        )
        return let(scope, s.Let(node.span, node.target, None, node.value))
    current = scope.infer(node.target)
    declared = current.local.type if isinstance(current, t.Get) else current.type
    body: list[t.Statement] = []
    if node.operator == "=":
        value = scope.expect(node.value, declared)
        if not isinstance(current, t.Get | t.GetVariable):
            value = build.held(value, body, current)
        target = places.pinned(current, body)
    else:
        change = build.held(scope.plain(node.value, declared), body, current)
        target = places.pinned(current, body)
        value = operators.arithmetic(scope, node.operator[0], target, change, node.span)
        value = scope.convert(value, declared, node.value.span)
    if declared is INT and not isinstance(value, t.Op | t.Const):
        value = build.op(P.BOUNDED, INT, value)  # The sums in rolls and values are not bounded.
    body += places.store(scope, target, value, node.span, node.target.span)
    if isinstance(current, t.Get):
        scope.forget([current.local.name])
        if isinstance(declared, types.Optional) and types.fits(value.type, declared.inner):
            scope.facts[(current.local,)] = declared.inner
    return tuple(body)


def _is_new(scope: Scope, name: s.Name) -> bool:
    """Whether it is unlike every name that it could be a slip for."""
    known = [*scope.names, *scope.program.variables.by_name, *map(str, scope.own_fields)]
    known += (old for names in scope.program.former_parameters.values() for old in names)
    is_doubtful = name.text in scope.doubtful | scope.checker.doubtful or "::" in name.text
    return not is_doubtful and nearest(name.text, known) is None
