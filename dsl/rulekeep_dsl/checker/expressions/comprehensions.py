"""`x for x in xs where ... order by ...`, which becomes a plain loop."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rulekeep_dsl.checker import written_types
from rulekeep_dsl.checker.expressions import operators
from rulekeep_dsl.checker.scope import Scope
from rulekeep_dsl.codes import Code
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Local
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, EMPTY, TEXT, UNKNOWN, ListOf, MapOf, Struct, Type, within

Wrap = Callable[[t.Block], t.Block]


def clause(scope: Scope, node: s.Clause) -> tuple[Scope, Wrap]:
    """The scope inside `for x in xs where ...`, and what wraps a body in that loop."""
    source, item = scope.a_list(node.source)
    inside = scope.in_loop(node.span)
    local = inside.declare(node.variable, UNKNOWN if item is EMPTY else item)
    inside.fixed.add(local)
    where = node.where and inside.expect(node.where, BOOL)

    def loop(body: t.Block) -> t.Block:
        return (
            t.For(node.span, local, source, (t.If(where.span, where, body),) if where else body),
        )

    return inside.assuming(where), loop


def clauses(scope: Scope, nodes: Sequence[s.Clause]) -> tuple[Scope, Wrap]:
    """As for one clause, with each inside the one before. A `Break` leaves them all."""
    loops = []
    for node in nodes:
        scope, loop = clause(scope, node)
        loops.append(loop)

    def nested(body: t.Block) -> t.Block:
        start: t.Block = ()
        leave: t.Block = ()
        if loops[1:] and t.breaks(body):
            write = build.Writer(nodes[0].span)
            left = write.local(BOOL)
            start, leave = (write.store(left, False),), (write.when(left, t.Break(write.span)),)
            body = write.store(left, True), *body, *start
        for loop in reversed(loops[1:]):
            body = loop(body) + leave
        return start + loops[0](body)

    return scope, nested


def key_of(scope: Scope, order: s.Expression) -> t.Expression:
    key = scope.plain(order)
    if not sorts(key.type):
        scope.error(Code.TYPE, f"{key.type} has no order to sort by", order.span)
    return key


def items(scope: Scope, node: s.Expression, hint: Type | None = None) -> tuple[t.Expression, Wrap]:
    """A list's item, and what wraps statements that use it in a loop, which they may `Break`.

    The items of a comprehension with no `order by` are worked out only as far as needed.
    """
    if isinstance(node, s.Comprehension) and not (node.order or node.key):
        inside, loop = clauses(scope, node.clauses)
        return inside.plain(node.item, hint), loop
    source, item = scope.a_list(node, hint)
    local = Local("", item, node.span)
    return build.get(local), lambda body: (t.For(node.span, local, source, body),)


def gather(scope: Scope, node: s.Comprehension, hint: Type | None) -> t.Expression:
    scope, loop = clauses(scope, node.clauses)
    item_hint = (
        hint.item if isinstance(hint, ListOf) else hint.value if isinstance(hint, MapOf) else None
    )
    item = scope.plain(node.item, item_hint)
    key = None
    if node.key:
        key = scope.plain(node.key, hint.key if isinstance(hint, MapOf) else None)
    elif node.order:
        key = key_of(scope, node.order)
    element = build.struct(pair_of(key, item), node.span, key, item) if key else item
    gathering = Local("", ListOf(element.type), node.span)
    body = loop((t.Gather(node.span, gathering, element),))
    if key and node.key:
        result = P.MAP, MapOf(written_types.as_key(scope.checker, key.type, node.key), item.type)
        return build.gathered(gathering, body, *result)
    return build.gathered(
        gathering, body, P.SORTED_BY_KEY if key else P.GATHERED, ListOf(item.type)
    )


def pair_of(key: t.Expression, item: t.Expression) -> Struct:
    return Struct("pair", (("key", key.type), ("item", item.type)))


def sorts(type_: Type) -> bool:
    plain = (part for part in within(type_) if not isinstance(part, ListOf | Struct))
    return all(part in (TEXT, BOOL) or operators.is_ordered(part) for part in plain)
