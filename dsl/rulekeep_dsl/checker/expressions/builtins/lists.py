"""The built-ins for lists and maps."""

from __future__ import annotations

from collections.abc import Callable

from rulekeep_dsl.checker.expressions import comprehensions
from rulekeep_dsl.checker.expressions.builtins.registry import Use, built_in
from rulekeep_dsl.codes import Code
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Local
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import (
    BOOL,
    INT,
    ListOf,
    MapOf,
)


def _fold(
    use: Use, start: t.Const, loop: comprehensions.Wrap, step: Callable[[Local], t.Block]
) -> t.Expression:
    result = Local("", start.type, use.span)
    return build.do((t.Set(use.span, result, start), *loop(step(result))), build.get(result))


@built_in("count(list, [item])")
def _count(use: Use) -> t.Expression:
    """How many items a list or a map has; or how many of them are that item."""
    items, item = use.scope.a_list(use[0])
    if len(use) == 1:
        return build.op(P.COUNT, INT, items)
    body: list[t.Statement] = []
    items, sought = build.all_held((items, use.typed(1, item)), body)
    each = Local("", item, use.span)
    found = build.for_each(each, items, build.get(each), build.equal(build.get(each), sought))
    return build.do(body, build.op(P.COUNT, INT, found))


@built_in("sum(numbers)")
def _sum(use: Use) -> t.Expression:
    """The numbers added up; 0 if there are none."""
    return build.op(P.SUM, INT, use.typed(0, ListOf(INT)))


@built_in("any(truths)", "Whether at least one is true. It stops at the first that is.")
@built_in("all(truths)", "Whether none is false. It stops at the first that is.")
def _quantify(use: Use) -> t.Expression:
    sought = use.name == "any"
    item, loop = comprehensions.items(use.scope, use[0], BOOL)
    truth = use.scope.convert(item, BOOL, item.span)

    def step(result: Local) -> t.Block:
        stop = t.Set(use.span, result, build.constant(use.span, sought)), t.Break(use.span)
        return (t.If(use.span, truth if sought else build.negated(truth), stop),)

    return _fold(use, build.constant(use.span, not sought), loop, step)


@built_in("first(list)", "The first item, or none if the list is empty.")
@built_in("last(list)", "The last item, or none if the list is empty.")
def _end(use: Use) -> t.Expression:
    item, loop = comprehensions.items(use.scope, use[0], use.hint)
    stop = (t.Break(use.span),) if use.name == "first" else ()
    nothing = t.Const(use.span, types.optional(item.type), None)
    return _fold(use, nothing, loop, lambda result: (t.Set(use.span, result, item), *stop))


@built_in(
    "highest(items)", "Of `x for x in xs order by key`, the first with the greatest key, or none."
)
@built_in(
    "lowest(items)", "Of `x for x in xs order by key`, the first with the least key, or none."
)
def _best(use: Use) -> t.Expression:
    written, name = use[0], use.name
    if not (isinstance(written, s.Comprehension) and written.order):
        hint = f"write it like `{name}(foe for foe in foes order by foe.hp)`"
        return use.scope.error(Code.ARGUMENTS, f"`{name}` needs a key to go by", written.span, hint)
    inside, loop = comprehensions.clauses(use.scope, written.clauses)
    item = inside.plain(written.item, use.hint)
    key = comprehensions.key_of(inside, written.order)
    span, turn = use.span, list[t.Statement]()
    best, best_key = (Local("", types.optional(part.type), span) for part in (item, key))
    key, so_far = build.held(key, turn), t.Get(span, key.type, best_key)
    is_better = build.op(P.LESS, BOOL, *((so_far, key) if name == "highest" else (key, so_far)))
    is_first = build.is_none(build.get(best_key))
    take = t.Set(span, best_key, key), t.Set(span, best, build.held(item, turn))
    turn.append(t.If(span, build.one_of(is_first, is_better), take))
    starts = (t.Set(span, local, t.Const(span, local.type, None)) for local in (best, best_key))
    return build.do((*starts, *loop(tuple(turn))), build.get(best))


@built_in("certain(optional)")
def _certain(use: Use) -> t.Expression:
    """The value, which the author knows is not none. If it is, the run stops with an error."""
    value = use.scope.infer(use[0], use.hint)
    return build.op(P.CERTAIN, types.present(value.type), value)


@built_in("take(list, how_many)", "The first few items, or all if there are fewer.")
@built_in("drop(list, how_many)", "What is left without the first few items.")
@built_in("reversed(list)", "The items from last to first.")
@built_in("distinct(list)", "The items with repeats left out.")
@built_in("sorted(list)", "Numbers, enum members, texts or tuples, least first.")
def _rearranged(use: Use) -> t.Expression:
    primitive = P[use.name.upper()]
    items, item = use.list()
    if primitive is P.SORTED and not comprehensions.sorts(item):
        hint = "write `[x for x in ... order by x.something]`"
        return use.scope.error(Code.TYPE, f"{item} has no order", use.span, hint)
    return build.op(
        primitive, items.type, items, *(use.typed(at, INT) for at in range(1, len(use)))
    )


@built_in("without(list_or_map, item)")
def _without(use: Use) -> t.Expression:
    """The list without the first such item, or the map without that key."""
    whole = use.plain(0, use.hint)
    if isinstance(whole.type, MapOf):
        return build.op(P.WITHOUT_KEY, whole.type, whole, use.typed(1, whole.type.key))
    if isinstance(whole.type, ListOf):
        return build.op(P.WITHOUT_ITEM, whole.type, whole, use.typed(1, whole.type.item))
    return use.scope.wrong("a list or a map", whole)


@built_in("keys(map)", "The keys, in the order that they were first set.")
@built_in("values(map)", "The values, in the order of the keys.")
def _side_of_map(use: Use) -> t.Expression:
    whole = use.plain(0)
    if not isinstance(whole.type, MapOf):
        return use.scope.wrong("a map", whole)
    if use.name == "keys":
        return build.op(P.KEYS, ListOf(whole.type.key), whole)
    return build.op(P.VALUES, ListOf(whole.type.value), whole)
