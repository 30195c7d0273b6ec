"""Rewrites the code that makes a list by chance, so that it makes only stand-ins."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeGuard

from rulekeep.exact.pools import turns
from rulekeep.exact.pools.demand import OPPOSING, Demand, fills_alone
from rulekeep.exact.pools.facts import Facts, bare, fails, given_to
from rulekeep.exact.pools.recipes import Deal, Recipe, Source, StandIn
from rulekeep.exact.pools.views import (
    WHOLE,
    Verb,
    View,
    Views,
    are_blind,
    rebound,
    together,
    verbs_of,
    walk,
)
from rulekeep.exact.slicing import appended, running_totals
from rulekeep.ir import nodes as ir
from rulekeep.ir.optimise.inline import in_place, with_locals
from rulekeep_dsl.typed.symbols import Local, Routine
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import INT, NOTHING, ListOf, is_hashable

_WORTH_DEALING = {Verb.SORTED, Verb.WIDTHS, Verb.OPPOSED, Verb.BAG, Verb.SET}
"""For any other view, a repeated roll is followed one at a time as cheaply."""


def with_stand_ins(flat: ir.FlatProgram, roots: Sequence[Routine]) -> ir.FlatProgram:
    if not any(map(_makes_list, flat.statements())):
        return flat
    facts = Facts(flat := _inlined(flat))
    demand = Demand(facts, roots)
    bodies = {
        routine: _Rewriter(facts, demand, routine).body() if facts.has_chance(body) else body
        for routine, body in flat.bodies.items()
    }
    used = (routine for body in bodies.values() for routine in _routines_in_recipes(body))
    return replace(flat, bodies=bodies | {routine: demand.made[routine] for routine in used})


def _makes_list(node: ir.Statement) -> bool:
    if isinstance(node, ir.Perform):
        return node.action.type is ir.THROWN or isinstance(node.action, ir.Shuffle)
    return _grows(node)


def _grows(node: ir.Statement) -> TypeGuard[ir.Set | ir.Gather]:
    if isinstance(node, ir.Set):
        return isinstance(node.value, ir.Update) and node.value.primitive is P.JOIN_LISTS
    return isinstance(node, ir.Gather)


def _routines_in_recipes(body: ir.Block) -> Iterator[Routine]:
    for node in (node for node in ir.walk(*body) if isinstance(node, Deal | StandIn)):
        for recipe in node.recipes if isinstance(node, Deal) else [node.recipe]:
            yield from [recipe.routine] if recipe.routine else ()
            yield from (view.source for view in walk(recipe.views) if view.verb is Verb.EACH)


def _inlined(flat: ir.FlatProgram) -> ir.FlatProgram:
    """A deck must be seen where it is drawn from, and two pools where they are opposed."""

    def has(routine: Routine, wanted: Any) -> bool:
        return any(map(wanted, ir.walk(*flat.bodies[routine])))

    def expanded(routine: Routine) -> ir.Block:
        opposes = has(routine, lambda node: isinstance(node, ir.Op) and node.primitive in OPPOSING)

        def change(node: Any) -> Any:
            match node:
                case ir.Perform(local=Local() as local, action=ir.Call(type=ListOf()) as call):
                    callee = call.routine
                    is_wanted = opposes or has(callee, lambda part: isinstance(part, ir.Shuffle))
                    is_plain = not has(callee, lambda part: isinstance(part, ir.Go))
                    if is_wanted and is_plain and callee not in flat.nesting:
                        return in_place(call, flat.bodies[callee], local)
            return None

        return ir.rewrite(flat.bodies[routine], change)

    return replace(flat, bodies={routine: _renamed(expanded(routine)) for routine in flat.bodies})


def _renamed(body: ir.Block) -> ir.Block:
    """After `deck = drop(deck, 3)` the deck is a new variable, so that each has its own views."""
    names: dict[Local, Local] = {}
    out: list[ir.Statement] = []
    for node in body:
        renamed = with_locals(node, lambda local: names.get(local, local)) if names else node
        match node:
            case ir.Set(local=local) if _is_dropping(bare(node.value), local):
                names[local] = replace(local)
                renamed = replace(renamed, local=names[local])
        out.append(renamed)
    return tuple(out)


def _is_dropping(value: ir.Expression, local: Local) -> bool:
    is_drop = isinstance(value, ir.Op) and value.primitive is P.DROP
    return is_drop and local in ir.reads_in(value)


@dataclass(frozen=True, eq=False, kw_only=True)
class _Found(Recipe):
    """A statement that makes a list by chance. Its operands are still expressions."""

    local: Local

    @property
    def opposed(self) -> set[ir.Op]:
        """The primitives that alone see it, once each item has been changed or left out."""
        views = self.views
        while len(views) == 1 and views[0].verb in (Verb.EACH, Verb.SORTED, Verb.REVERSED):
            views = views[0].rest
        is_opposed = verbs_of(views) == {Verb.OPPOSED} and not self.reads_natural
        return {view.source[0] for view in views} if is_opposed else set()


class _Rewriter:
    def __init__(self, facts: Facts, demand: Demand, routine: Routine) -> None:
        self._facts, self._demand, self._routine = facts, demand, routine
        self._index = demand.index(routine)
        self._totals = running_totals(facts.flat.bodies[routine])
        self._growing: dict[Local, Views] = {}
        self._dealt: set[ir.Statement] = set()

    def body(self) -> ir.Block:
        steady = {local for local in self._routine.parameters if self._index.stores[local] == 1}
        body = self._block(self._facts.flat.bodies[self._routine], steady, in_loop=False)
        return ir.rewrite(body, self._with_stand_in) if self._growing else body

    def _block(self, block: ir.Block, steady: set[Local], *, in_loop: bool) -> ir.Block:
        """`steady` are the variables that have the value that they will keep."""
        out: list[ir.Statement] = []
        steady = set(steady)
        for place, node in enumerate(block):
            if node in self._dealt:
                continue
            if found := self._source(node, steady):
                rivals = [] if in_loop else self._rival(found, block[place + 1 :], steady)
                out += self._deal(node, [found, *rivals])
            elif isinstance(node, ir.If):
                rewritten = partial(self._block, steady=steady, in_loop=in_loop)
                out.append(ir.with_blocks(node, rewritten))
            elif isinstance(node, ir.For | ir.Loop):
                self._note_growing(node, steady)
                out.append(replace(node, body=self._block(node.body, steady, in_loop=True)))
            else:
                out.append(node)
            if not in_loop and isinstance(node, ir.Set | ir.Perform) and node.local:
                steady |= {node.local} if self._index.stores[node.local] == 1 else set()
        return tuple(out)

    def _known(self, given: ir.Expression, steady: set[Local]) -> ir.Expression | None:
        """The expression, if it can be worked out now and will be the same when it is used."""
        is_safe = self._facts.is_timeless([given]) and not any(map(fails, ir.walk(given)))
        is_steady = steady.issuperset(ir.reads_in(given))
        return given if is_safe and is_steady and is_hashable(given.type) else None

    def _views(self, views: Views, steady: set[Local]) -> Views:
        return rebound(views, lambda given: self._known(given, steady))

    # Sources

    def _source(self, node: ir.Statement, steady: set[Local]) -> _Found | None:
        match node:
            case ir.Perform(local=Local() as local, action=ir.Throw(type=ir.THROWN) as throw):
                return self._dice(local, throw, steady)
            case ir.Perform(local=Local() as local, action=ir.Shuffle() as shuffle):
                return self._deck(local, shuffle, steady)
            case ir.For() if self._facts.has_chance(node.body):
                return self._repeat(node, steady)
        return None

    def _dice(self, local: Local, throw: ir.Throw, steady: set[Local]) -> _Found | None:
        paths = self._index.reads[local]
        if not all(isinstance(path[-1][0], ir.GetPart) for path in paths):
            return None
        faces = [path[:-1] for path in paths if path[-1][0].place == 1]
        seen = together(
            view for path in faces for view in self._demand.of_path(self._routine, path)
        )
        views = self._views(seen, steady)
        if verbs_of(views) & {Verb.WHOLE, Verb.BAG}:
            return None
        return _Found(Source.DICE, (throw.dice,), views, None, len(faces) < len(paths), local=local)

    def _deck(self, local: Local, shuffle: ir.Shuffle, steady: set[Local]) -> _Found | None:
        """Only hands whose order does not matter, and single cards beside them.

        Any other deck is better left to `decks`, as the rules may never look at most of it.
        """
        views = self._views(self._demand.of_local(self._routine, local), steady)
        views = tuple(view for view in views if not view.is_blind)
        seen = list(_seen_of_hands(views))
        cards = seen.count(None)
        is_worth_it = are_blind(tuple(filter(None, seen))) and (cards < len(seen) or cards == 1)
        if not (is_worth_it and is_hashable(shuffle.type)):
            return None
        return _Found(Source.DECK, (shuffle.items,), views, local=local)

    def _repeat(self, loop: ir.For, steady: set[Local]) -> _Found | None:
        """A loop that makes the same roll each time, and gathers what comes of it."""
        if self._index.reads[loop.local] or not self._facts.is_timeless(loop.body):
            return None
        match turns.results_of(loop, self._index.stores, self._facts):
            case [turns.Result(local=Local() as local, views=None) as result]:
                gathers = list(result.added)
                is_each_turn = gathers == [loop.body[-1]] and not any(
                    isinstance(node, ir.Continue) for node in ir.statements(loop.body)
                )
            case _:
                return None
        views = self._views(self._demand.of_local(self._routine, local), steady)
        is_worth_it = not _WORTH_DEALING.isdisjoint(view.verb for view in walk(views))
        is_alone = fills_alone(self._index, loop, result) and is_hashable(local.type)
        if not (is_each_turn and is_worth_it and is_alone and are_blind(views)):
            return None
        item = result.added[gathers[0]]
        body = (*loop.body[:-1], ir.Return(loop.span, item))
        outer = given_to(body)
        routine = replace(self._routine, parameters=tuple(outer), result=item.type)
        self._demand.made[routine] = body
        times = ir.op(P.COUNT, INT, loop.items)
        return _Found(Source.REPEAT, (times, *map(ir.get, outer)), views, routine, local=local)

    def _rival(self, found: _Found, later: ir.Block, steady: set[Local]) -> list[_Found]:
        """The pool that this one is opposed to, if it can be dealt at the same time."""
        for node in later if found.opposed and found.source is not Source.DECK else ():
            if any(isinstance(part, ir.Return | ir.Go) for part in ir.statements((node,))):
                break
            other = self._source(node, steady)
            if other and other.opposed == found.opposed and other.source is not Source.DECK:
                is_steady = steady.issuperset(ir.reads_in(*other.operands))
                if not (is_steady and self._facts.is_timeless(other.operands)):
                    break
                self._dealt.add(node)
                if other.source is Source.REPEAT:  # Its list would be started afresh.
                    self._dealt.update(
                        s for s in later if isinstance(s, ir.Set) and s.local is other.local
                    )
                return [other]
        return []

    def _deal(self, node: ir.Statement, sources: list[_Found]) -> Iterator[Any]:
        operands: list[ir.Expression] = []
        recipes = tuple(_recipe(found, operands) for found in sources)
        span = node.action.span if isinstance(node, ir.Perform) else node.span
        dealt = Local("", NOTHING, span)
        yield ir.Perform(span, dealt, Deal(span, NOTHING, recipes, tuple(operands)))  # type: ignore[arg-type]
        for place, found in enumerate(sources):
            yield ir.Set(
                span, found.local, ir.GetPart(span, found.local.type, ir.get(dealt), place)
            )

    # Lists that grow an item at a time

    def _note_growing(self, loop: ir.For | ir.Loop, steady: set[Local]) -> None:
        if not self._facts.has_chance(loop.body):
            return
        stores = ir.stores_in(loop.body)
        for local in (node.local for node in ir.statements(loop.body) if _grows(node)):
            outlasts_turn = stores[local] < self._index.stores[local]
            if outlasts_turn and local not in self._totals and is_hashable(local.type):
                views = self._views(self._demand.of_local(self._routine, local), steady)
                if views and views != WHOLE:
                    self._growing.setdefault(local, views)

    def _with_stand_in(self, node: Any) -> Any:
        if not (isinstance(node, ir.Set | ir.Gather) and node.local in self._growing):
            return None
        span, local, grown = node.span, node.local, node.value
        if isinstance(node, ir.Gather):
            grown = appended(local, grown)
        elif isinstance(grown, ir.Op) and grown.primitive is P.START_GATHERING:
            return ir.Set(span, local, ir.Const(span, local.type, ()))
        elif not _grows(node):
            return node
        operands: list[ir.Expression] = []
        recipe = _recipe(Recipe(Source.LIST, (grown,), self._growing[local]), operands)
        return ir.Perform(span, local, StandIn(span, local.type, recipe, tuple(operands)))  # type: ignore[arg-type]


def _seen_of_hands(views: Views) -> Iterator[View | None]:
    """The views of the parts that are cut from a list, with None for each read of one item."""
    for view in views:
        match view:
            case View(Verb.TAKE, [View(Verb.DROP, rest, [ir.Op(primitive=P.SUBTRACT)])]) if (
                rest == WHOLE
            ):
                yield None
            case View(Verb.TAKE | Verb.DROP):
                yield from _seen_of_hands(view.rest)
            case _:
                yield view


def _recipe(found: Recipe, operands: list[ir.Expression]) -> Recipe:
    def placed(operand: ir.Expression) -> int:
        operands.append(operand)
        return len(operands) - 1

    places = tuple(map(placed, found.operands))
    return replace(found, operands=places, views=rebound(found.views, placed))
