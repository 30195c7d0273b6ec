"""Arithmetic, comparison and logic."""

from __future__ import annotations

from dataclasses import replace

from rulekeep_dsl.checker.expressions import dice, lookups
from rulekeep_dsl.checker.scope import Scope
from rulekeep_dsl.codes import Code
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import (
    BOOL,
    DICE,
    INT,
    TEXT,
    UNKNOWN,
    Enumeration,
    ListOf,
    MapOf,
    Type,
)

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_ARITHMETIC = {
    "+": P.ADD,
    "-": P.SUBTRACT,
    "*": P.MULTIPLY,
    "/down": P.DIVIDE_DOWN,
    "/up": P.DIVIDE_UP,
    "mod": P.MOD,
}


def unary(scope: Scope, node: s.Unary) -> t.Expression:
    if node.operator == "not":
        return replace(build.negated(scope.expect(node.operand, BOOL)), span=node.span)
    operand = scope.infer(node.operand)
    if isinstance(operand, t.Const) and operand.type is INT:
        return build.constant(node.span, -operand.value if node.operator == "-" else operand.value)
    return arithmetic(scope, node.operator, build.constant(node.span, 0), operand, node.span)


def binary(scope: Scope, node: s.Binary, hint: Type | None) -> t.Expression:
    match node.operator:
        case "and" | "or":
            left = scope.expect(node.left, BOOL)
            going_on = scope.assuming(left, node.operator == "and")
            right = going_on.expect(node.right, BOOL)
            value: t.Expression = (build.both if node.operator == "and" else build.one_of)(
                left, right
            )
        case "otherwise":
            value = _otherwise(scope, node, hint)
        case "in":
            value = _contains(scope, node)
        case "..":
            ends = (scope.expect(end, INT) for end in (node.left, node.right))
            value = build.op(P.RANGE, ListOf(INT), *ends)
        case operator if operator in COMPARISONS:
            value = compare(scope, operator, *sides(scope, node), node.span)
        case operator:
            left = scope.infer(node.left, hint if isinstance(hint, ListOf | types.DiceOf) else None)
            right = scope.infer(node.right, _list_hint(hint) or _list_hint(left.type))
            value = arithmetic(scope, operator, left, right, node.span)
    return replace(value, span=node.span)


def _list_hint(type_: Type | None) -> Type | None:
    if isinstance(type_, types.DiceOf):
        return type_
    return type_ if isinstance(type_, ListOf) and type_.item is not types.EMPTY else None


def arithmetic(
    scope: Scope, operator: str, left: t.Expression, right: t.Expression, span: Span
) -> t.Expression:
    left, right = build.total(left), build.total(right)
    found = (left.type, right.type)
    if UNKNOWN in found:
        return build.invalid(span)
    if operator == "+" and found == (TEXT, TEXT):
        return build.text(span, left, right)
    if operator == "+" and TEXT in found and not isinstance(left.type, ListOf):
        other = right if left.type is TEXT else left
        hint = f"put it inside the quotes, as `{{{other.span.text}}}`"
        return scope.error(Code.TYPE, f"{other.type} cannot be added to text", other.span, hint)
    if operator == "+" and isinstance(left.type, ListOf):
        joined = types.common(*found) or left.type
        right = scope.convert(right, joined, right.span)
        return t.Op(span, joined, P.JOIN_LISTS, (left, right))
    has_dice = DICE in found or isinstance(left.type, types.DiceOf)
    if has_dice and (combined := dice.arithmetic(scope, operator, left, right, span)):
        return combined
    if isinstance(left.type, Enumeration):
        hint = "move along an enum with `shift(value, steps)`"
        return scope.error(Code.TYPE, f"{left.type} is not a number", left.span, hint)
    left, right = (scope.convert(side, INT, side.span) for side in (left, right))
    divides = operator in ("/down", "/up", "/nearest", "mod")
    if divides and isinstance(right, t.Const) and right.value == 0:
        return scope.error(Code.ARITHMETIC, "nothing can be divided by 0", span)
    if operator == "/nearest":
        return _to_nearest(left, right, span)
    result = t.Op(span, INT, _ARITHMETIC[operator], (left, right))
    may_double = operator in "+-" and not (isinstance(left, t.Const) or isinstance(right, t.Const))
    return build.op(P.BOUNDED, INT, result) if may_double else result


def _to_nearest(left: t.Expression, right: t.Expression, span: Span) -> t.Expression:
    """A half rounds up."""
    body: list[t.Statement] = []
    left, right = build.held(left, body), build.held(right, body)
    top = build.op(P.ADD, INT, build.op(P.ADD, INT, left, left), right)
    return build.do(body, t.Op(span, INT, P.DIVIDE_DOWN, (top, build.op(P.ADD, INT, right, right))))


def sides(scope: Scope, node: s.Binary) -> tuple[t.Expression, t.Expression]:
    """The two sides of a comparison, each the other's hint."""
    if lookups.needs_hint(scope, node.left) and not lookups.needs_hint(scope, node.right):
        right = scope.plain(node.right)
        return scope.plain(node.left, right.type), right
    left = scope.plain(node.left)
    return left, scope.plain(node.right, left.type)


def compare(
    scope: Scope, operator: str, left: t.Expression, right: t.Expression, span: Span
) -> t.Expression:
    joined = types.common(left.type, right.type)
    if joined is None:
        hint = scope.not_a_number() if DICE in (left.type, right.type) else ""
        return scope.error(
            Code.TYPE, f"{left.type} cannot be compared with {right.type}", span, hint
        )
    if operator in ("==", "!="):
        same = t.Op(span, BOOL, P.EQUAL, (left, right))
        return same if operator == "==" else build.negated(same)
    if not is_ordered(joined):
        return scope.error(
            Code.TYPE, f"{joined} has no order, so `{operator}` cannot be used", span
        )
    if operator in ("<", "<="):
        return t.Op(span, BOOL, P.LESS if operator == "<" else P.AT_MOST, (left, right))
    return build.negated(t.Op(span, BOOL, P.AT_MOST if operator == ">" else P.LESS, (left, right)))


def is_ordered(type_: Type) -> bool:
    return type_ in (INT, UNKNOWN, types.EMPTY) or isinstance(type_, Enumeration)


def _contains(scope: Scope, node: s.Binary) -> t.Expression:
    body: list[t.Statement] = []
    if lookups.needs_hint(scope, node.left):
        whole = scope.infer(node.right)
        item = scope.plain(node.left, _contents(whole.type))
    else:
        item = scope.plain(node.left)
        whole = scope.infer(node.right, ListOf(item.type))
        item = build.held(item, body, whole)
    contents = _contents(whole.type)
    if contents is None:
        return scope.wrong("a list or a map", whole, node.right.span)
    if isinstance(whole.type, MapOf):
        item = scope.convert(item, contents, node.left.span)
    elif types.common(item.type, contents) is None:
        return scope.error(Code.TYPE, f"{item.type} is never in {whole.type}", node.span)
    match whole:
        case t.Op(primitive=P.RANGE, operands=[least, most]) if item.type is INT:
            least, most = build.held(least, body), build.held(most, body)
            return build.do(body, build.between(least, item, most))
        case t.Call() if question := next(
            (q for q in scope.program.questions if q.choices is whole.routine), None
        ):
            answer = scope.convert(item, question.result, node.left.span)
            return build.do(
                body, t.Call(node.span, BOOL, question.allows, (*whole.arguments, answer))
            )
    return build.do(body, t.Op(node.span, BOOL, P.CONTAINS, (whole, item)))


def _contents(type_: Type) -> Type | None:
    if isinstance(type_, ListOf | MapOf):
        return type_.item if isinstance(type_, ListOf) else type_.key
    return UNKNOWN if type_ is UNKNOWN else None


def _otherwise(scope: Scope, node: s.Binary, hint: Type | None) -> t.Expression:
    body: list[t.Statement] = []
    first = build.held(scope.infer(node.left, hint), body)
    inner = types.present(first.type)
    if inner == first.type and inner is not UNKNOWN:
        scope.error(Code.TYPE, f"this is {inner}, which is never none", node.left.span)
    fallback = scope.plain(node.right, hint or inner)
    (present, fallback), type_ = scope.unify([replace(first, type=inner), fallback], hint)
    return build.do(body, t.Choose(node.span, type_, build.is_none(first), fallback, present))
