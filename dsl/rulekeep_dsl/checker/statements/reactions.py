"""Handlers and modifiers: code that a pack or a condition hangs on an event or a value."""

from __future__ import annotations

from typing import NamedTuple

from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.checker.expressions import conditions
from rulekeep_dsl.checker.scope import Scope
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.outline import Form, Reaction
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL


class Unchecked(NamedTuple):
    """A reaction whose code is still to be checked, inside that of its target."""

    symbol: Reaction
    node: s.Handler | s.Modifier | s.Until


def in_order(checker: Checker, reactions: list[Unchecked]) -> list[Unchecked]:
    """By priority; then the packs' own, in load order; then conditions', by their pack and name.

    What is left is the order written, except that an `until` follows its condition's handlers.
    """

    def key(reaction: Unchecked) -> tuple[int, bool, int, str, bool]:
        symbol = reaction.symbol
        rank = checker.program.rank((symbol.condition or symbol).pack)
        name = symbol.condition.name if symbol.condition else ""
        return -symbol.priority, bool(name), rank, name, symbol.form is Form.UNTIL

    return sorted(reactions, key=key)


def inline(outer: Scope, reaction: Unchecked) -> t.Block:
    """The reaction's code, to stand in the body of the event or value that it reacts to."""
    node, span = reaction.node, reaction.node.span
    condition, instance = reaction.symbol.condition, reaction.symbol.instance
    scope = outer.inner()
    if condition and instance:
        scope.fixed.add(instance)
        scope.depth += 1
        own = (field for field in (condition.bearer, condition.source) if field)
        aliases = {field.name: build.field(build.get(instance), field) for field in own}
        scope.names = {"self": instance, **aliases, **scope.names}
    when = node.when and scope.expect(node.when, BOOL)
    body: t.Block
    if isinstance(node, s.Until):
        assert condition is not None and instance is not None
        body = conditions.expire(scope, condition, build.get(instance), node)
    else:
        body = scope.assuming(when).part_body(node.body)
    if when:
        body = (t.If(span, when, body),)
    if condition is None or instance is None:
        return body
    active = build.variable(condition.active, span)
    if isinstance(node, s.Handler):
        # An earlier instance's handler may have removed this one.
        body = (t.If(span, build.op(P.CONTAINS, BOOL, active, build.get(instance)), body),)
    return (t.For(span, instance, active, body),)
