"""`apply`, `remove` and `has`, which work on the list of a condition's active records."""

from __future__ import annotations

from rulekeep_dsl.checker import written_types
from rulekeep_dsl.checker.expressions import lookups
from rulekeep_dsl.checker.expressions.arguments import named_fields, new_record
from rulekeep_dsl.checker.scope import Scope
from rulekeep_dsl.codes import Code
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Condition, Local
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, INT, TEXT, UNKNOWN, ListOf, Struct

_SUMMARY = Struct("condition", (("name", TEXT), ("description", TEXT)))


def _each_on(condition: Condition, bearer: t.Expression, each: Local, *body: t.Statement) -> t.For:
    span = bearer.span
    is_on = build.equal(build.field(build.get(each), condition.bearer), bearer)
    return t.For(span, each, build.variable(condition.active, span), (t.If(span, is_on, body),))


def _bearer(
    scope: Scope, condition: Condition, node: s.Expression, body: list[t.Statement]
) -> t.Expression:
    """Anything that could bear the condition will do, such as its bearer's parent kind."""
    bearer = scope.infer(node, condition.bearer.type)
    if not (types.is_record(bearer.type) and types.fits(condition.bearer.type, bearer.type)):
        bearer = scope.convert(bearer, condition.bearer.type, node.span)
    return build.held(bearer, body)


def _is_on(condition: Condition, bearer: t.Expression) -> t.Expression:
    span = bearer.span
    found = Local("", BOOL, span)
    hit = t.Set(span, found, build.constant(span, True)), t.Break(span)
    search = _each_on(condition, bearer, Local("", condition, span), *hit)
    return build.do((t.Set(span, found, build.constant(span, False)), search), build.get(found))


def has(scope: Scope, node: s.Classify) -> t.Expression:
    condition = written_types.resolve_condition(scope.checker, node.name)
    if condition is None:
        scope.infer(node.subject, UNKNOWN)
        return build.invalid(node.span)
    body: list[t.Statement] = []
    return build.do(body, _is_on(condition, _bearer(scope, condition, node.subject, body)))


def instances(scope: Scope, name: s.Name, bearer: s.Expression | None) -> t.Expression:
    condition = written_types.resolve_condition(scope.checker, name)
    if condition is None:
        return build.invalid(name.span)
    if bearer is None:
        return build.variable(condition.active, name.span)
    body: list[t.Statement] = []
    each, found = Local("", condition, name.span), Local("", ListOf(condition), name.span)
    keep = t.Gather(name.span, found, build.get(each))
    search = _each_on(condition, _bearer(scope, condition, bearer, body), each, keep)
    return build.gathered(found, (*body, search))


def summary(scope: Scope, bearer: t.Expression) -> t.Expression:
    span = bearer.span
    body: list[t.Statement] = []
    bearer = build.held(bearer, body)
    found = Local("", ListOf(_SUMMARY), span)
    for condition in scope.program.conditions:
        line = t.Const(span, _SUMMARY, (condition.label, condition.doc.text))
        body.append(t.If(span, _is_on(condition, bearer), (t.Gather(span, found, line),)))
    return build.gathered(found, tuple(body))


def apply(scope: Scope, node: s.Apply) -> t.Block:
    condition = written_types.resolve_condition(scope.checker, node.condition)
    if condition is None:
        scope.infer(node.bearer, UNKNOWN)
        return ()
    body: list[t.Statement] = []
    bearer = build.held(scope.expect(node.bearer, condition.bearer.type), body)
    given = {condition.bearer: bearer}
    if node.source and condition.source:
        given[condition.source] = build.held(scope.expect(node.source, condition.source.type), body)
    elif node.source:
        hint = f"declare it as `condition {condition} on ... from Kind`"
        scope.error(Code.ARGUMENTS, f"`{condition}` has no source", node.source.span, hint)
    elif condition.source:
        message, hint = f"`{condition}` needs a source", "add `from` and who caused it"
        given[condition.source] = scope.error(Code.ARGUMENTS, message, node.span, hint)
    fields = named_fields(scope, condition, node.fields, given)
    made = new_record(scope, condition, None if fields is None else fields | given, node.span)
    record = build.held(made, body)
    active = build.variable(condition.active, node.span)
    attach = t.SetVariable(node.span, condition.active, build.appended(active, record))
    if condition.stacking == "keep":
        return (*body, t.If(node.span, build.negated(_is_on(condition, bearer)), (attach,)))
    if condition.stacking == "replace":
        body.append(_clear(condition, bearer))
    return (*body, attach)


def remove(scope: Scope, node: s.Remove) -> t.Block:
    body: list[t.Statement] = []
    if node.bearer and isinstance(node.what, s.Name):
        condition = written_types.resolve_condition(scope.checker, node.what)
        if condition is None:
            scope.infer(node.bearer, UNKNOWN)
            return ()
        bearer = _bearer(scope, condition, node.bearer, body)
        return (*body, _clear(condition, bearer))
    hint = "write `remove CONDITION from BEARER`, or `remove self` inside a condition"
    is_named = isinstance(node.what, s.Name) and scope.program.types.called(node.what.text)
    if not is_named and not node.bearer:
        instance = build.held(scope.infer(node.what), body)
        if isinstance(instance.type, Condition):
            return (*body, end(instance.type, instance, node.span))
        if instance.type is UNKNOWN:
            return ()
    scope.error(Code.TYPE, "this does not say which condition to remove from whom", node.span, hint)
    return ()


def expire(scope: Scope, condition: Condition, instance: t.Expression, node: s.Until) -> t.Block:
    span, ending = node.span, (end(condition, instance, node.span),)
    if node.counter is None:
        return ending
    left = lookups.member_of(scope, instance, node.counter)
    if not (isinstance(left, t.GetField) and left.field.changing and left.type is INT):
        if left.type is not UNKNOWN:
            scope.error(Code.TYPE, "only a `changing` int field can count down", node.counter.span)
        return ()
    count = t.SetField(span, instance, left.field, build.op(P.SUBTRACT, INT, left, 1))
    return count, t.If(span, build.less(left, 1), ending)


def end(condition: Condition, instance: t.Expression, span: Span) -> t.Statement:
    active = build.variable(condition.active, span)
    return t.SetVariable(
        span, condition.active, build.op(P.WITHOUT_ITEM, active.type, active, instance)
    )


def _clear(condition: Condition, bearer: t.Expression) -> t.Statement:
    each = Local("", condition, bearer.span)
    return _each_on(condition, bearer, each, end(condition, build.get(each), bearer.span))
