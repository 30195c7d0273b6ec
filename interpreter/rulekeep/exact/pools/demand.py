"""Finds the views that the rules take of each list, following it through calls and returns."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from rulekeep.exact.pools import turns
from rulekeep.exact.pools.facts import Facts, Path, bare, is_read_of, paths_in
from rulekeep.exact.pools.views import (
    WHOLE,
    Verb,
    View,
    Views,
    are_blind,
    only,
    rebound,
    together,
    verbs_of,
)
from rulekeep.ir import nodes as ir
from rulekeep.ir.nodes import reads_in, stores_in
from rulekeep_dsl.typed.symbols import Local, Routine
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import INT, ListOf

OPPOSING = (P.UNMATCHED, P.BEATING, P.PAIR_OFF)
_LONGEST_TRAIL = 40


class Index:
    """Of one routine."""

    def __init__(self, routine: Routine, body: ir.Block) -> None:
        self.reads: dict[Local, list[Path]] = defaultdict(list)
        self.stores = stores_in(body) + Counter(routine.parameters)
        self.loops: dict[Local, ir.For] = {}
        self.blocks = dict.fromkeys(body, body)
        """The block that each statement stands in."""
        for node in ir.statements(body):
            for read, path in paths_in(node):
                if isinstance(read, ir.Get):
                    self.reads[read.local].append(path)
            if isinstance(node, ir.For):
                self.loops[node.local] = node
            for block in (getattr(node, name, ()) for name in ("then", "otherwise", "body")):
                self.blocks.update(dict.fromkeys(block, block))


class Demand:
    """`made` are the routines that its views call, each of which is one turn of a loop."""

    def __init__(self, facts: Facts, roots: Sequence[Routine]) -> None:
        self.made: ir.Bodies = {}
        self._facts = facts
        self._roots = roots
        self._indexes: dict[Routine, Index] = {}
        self._known: dict[Hashable, Views] = {}
        self._trail = 0

    def index(self, routine: Routine) -> Index:
        if routine not in self._indexes:
            self._indexes[routine] = Index(routine, self._facts.flat.bodies[routine])
        return self._indexes[routine]

    def _once(self, key: Hashable, find: Callable[[], Views]) -> Views:
        """What leads back to itself, or goes on too far, is taken to see everything."""
        if key not in self._known and self._trail < _LONGEST_TRAIL:
            self._known[key] = WHOLE
            self._trail += 1
            self._known[key] = find()
            self._trail -= 1
        return self._known.get(key, WHOLE)

    def of_local(self, routine: Routine, local: Local) -> Views:
        def find() -> Views:
            paths = self.index(routine).reads[local]
            others = [path for path in paths if not _is_growing(path, local)]
            views = together(view for path in others for view in self.of_path(routine, path))
            return views if len(others) == len(paths) else _joined(views)

        return self._once((routine, local), find)

    def of_path(self, routine: Routine, path: Path) -> Views:
        parent, place = path[-1]
        match parent:
            case ir.Charged() | ir.Op(primitive=P.GATHERED) | ir.Choose():
                return self.of_path(routine, path[:-1])
            case ir.Op():
                return self._of_operand(routine, path)
            case ir.Set():
                return self.of_local(routine, parent.local)
            case ir.Check():
                return ()
            case ir.For():
                return self._of_items(routine, parent)
            case ir.Return():
                return self._once(routine, lambda: self._of_result(routine))
            case ir.Call(routine=callee) | ir.Go(routine=callee):
                return self._of_argument(parent, callee.parameters[place])
        return WHOLE

    def _of_operand(self, routine: Routine, path: Path) -> Views:
        op, place = path[-1]
        others = op.operands[1:]

        def rest() -> Views:
            return self.of_path(routine, path[:-1])

        match op.primitive, place:
            case P.COUNT | P.SUM | P.LEAST | P.GREATEST, _:
                return only(Verb[op.primitive.name])
            case P.JOIN_LISTS, _:
                return _joined(rest())
            case primitive, _ if primitive in OPPOSING:
                return (View(Verb.OPPOSED, rest(), source=(op, place)),)
            case P.SORTED | P.REVERSED | P.TAKE | P.DROP, 0:
                return only(Verb[op.primitive.name], rest(), *others)
            case P.ITEM, 0:
                before = ir.op(P.SUBTRACT, INT, others[0], ir.number(op.span, 1))
                return only(Verb.TAKE, only(Verb.DROP, WHOLE, before), *others)
            case P.CONTAINS, 0:
                sought = ir.op(P.LIST, ListOf(others[0].type), *others)
                return only(Verb.AMONG, only(Verb.ANY), sought)
            case P.EQUAL, 0 if isinstance(others[0], ir.Const) and others[0].value == ():
                return only(Verb.ANY)
            case P.WITHOUT_ITEM, 0 if are_blind(rest()):
                return only(Verb.BAG)
            case P.DISTINCT, _:
                loop = path[0][0]
                is_counting = isinstance(loop, ir.For) and bare(loop.items) is op
                if (is_counting and self._counted_by(routine, loop)) or _only_counts(rest()):
                    return only(Verb.WIDTHS)
                return only(Verb.SET) if are_blind(rest()) else WHOLE
        return WHOLE

    # Calls

    def _of_argument(self, call: ir.Call | ir.Go, parameter: Local) -> Views:
        callee = call.routine
        stores = self.index(callee).stores
        passed = dict(zip(callee.parameters, call.arguments, strict=True))

        def in_caller(node: Any) -> Any:
            return passed[node.local] if isinstance(node, ir.Get) else ir.rebuild(node, in_caller)

        def moved(given: ir.Expression) -> ir.Expression | None:
            is_passed = all(local in passed and stores[local] == 1 for local in reads_in(given))
            return in_caller(given) if is_passed else None

        return rebound(self.of_local(callee, parameter), moved)

    def _of_result(self, routine: Routine) -> Views:
        if routine in self._roots:
            return WHOLE
        return rebound(together(self._of_calls(routine)), lambda it: None if reads_in(it) else it)

    def _of_calls(self, callee: Routine) -> Iterator[View]:
        for caller, body in self._facts.flat.bodies.items():
            for node in (it for it in ir.statements(body) if isinstance(it, ir.Perform | ir.Go)):
                if isinstance(node, ir.Go):
                    yield from WHOLE if node.routine is callee else ()
                elif node.local and callee in self._facts.flat.callees(node.action):
                    yield from self.of_local(caller, node.local)

    # Loops

    def _of_items(self, routine: Routine, loop: ir.For) -> Views:
        if not self.index(routine).reads[loop.local]:
            return only(Verb.COUNT)
        if is_read_of(loop.items, self._counted_by(routine, loop) or loop.local):
            return only(Verb.WIDTHS)
        return self._as_width(routine, loop) or self._of_turns(routine, loop)

    def _of_turns(self, routine: Routine, loop: ir.For) -> Views:
        return self._once(loop, lambda: self._find_of_turns(routine, loop))

    def _find_of_turns(self, routine: Routine, loop: ir.For) -> Views:
        facts, index = self._facts, self.index(routine)
        if facts.has_chance(loop.body) or not facts.is_timeless(loop.body):
            return WHOLE
        if (results := turns.results_of(loop, index.stores, facts)) is None:
            return WHOLE
        views = []
        for result in (*results,) or (None,):
            turn, body, given = turns.one_turn(routine, loop, results, result)
            self.made[turn] = body
            rest = result.views if result else ()
            if result and result.local and rest is None:
                rest = self.of_local(routine, result.local)
                rest = rest if fills_alone(index, loop, result) else _joined(rest)
            views.append(View(Verb.EACH, rest or (), given, turn))
        return together(views)

    # Counting the items that equal each of several values

    def _counted_by(self, routine: Routine, outer: ir.For) -> Local | None:
        """The list that the loop counts its values in, if it does nothing else with them."""
        index = self.index(routine)
        tests = [path[0][0] for path in index.reads[outer.local]]
        inner = [loop for loop in index.loops.values() if _test_in(loop) in tests]
        keys = [self._key_in(routine, loop, outer.local) for loop in inner]
        lists = {
            read.local if isinstance(read := bare(loop.items), ir.Get) else None for loop in inner
        }
        is_alike = len(lists) == 1 == len({key and key.span.text for key in keys}) and all(keys)
        if (
            len(inner) != len(tests)
            or not is_alike
            or not are_blind(self._of_turns(routine, outer))
        ):
            return None
        counted, values = lists.pop(), bare(outer.items)
        match values:
            case ir.Numbers():
                return counted
            case ir.Const() if len(set(values.value)) == len(values.value):
                return counted
            case ir.Op(primitive=P.DISTINCT, operands=[own]) | (ir.Get() as own):
                is_own = is_read_of(own, counted) and isinstance(keys[0], ir.Get)
                return counted if is_own else None
        return None

    def _key_in(self, routine: Routine, loop: ir.For, value: Local) -> ir.Expression | None:
        """What the loop compares with the value, if it only counts the items that match."""
        match _test_in(loop):
            case ir.If(
                condition=ir.Op(primitive=P.EQUAL, operands=sides), then=[ir.Gather() as keep]
            ):
                keys = [side for side in sides if set(reads_in(side)) == {loop.local}]
                is_counted = _only_counts(self.of_local(routine, keep.local))
                is_safe = self._facts.is_timeless(keys) and not self._facts.may_fail(loop.body)
                is_fresh = _starts_beside(self.index(routine), loop, keep.local)
                if (
                    keys
                    and is_counted
                    and is_safe
                    and is_fresh
                    and any(is_read_of(s, value) for s in sides)
                ):
                    return keys[0]
        return None

    def _as_width(self, routine: Routine, loop: ir.For) -> Views:
        test, loops = _test_in(loop), self.index(routine).loops
        for outer in (loops[local] for local in (reads_in(test) if test else ()) if local in loops):
            key = outer is not loop and self._key_in(routine, loop, outer.local)
            if key and self._counted_by(routine, outer):
                widths, values = only(Verb.WIDTHS), bare(outer.items)
                if isinstance(values, ir.Numbers | ir.Const):
                    widths = only(Verb.AMONG, widths, values)
                turn = replace(routine, parameters=(loop.local,), result=ListOf(key.type))
                self.made[turn] = (ir.Return(loop.span, ir.op(P.LIST, turn.result, key)),)
                return (View(Verb.EACH, widths, source=turn),)
        return ()


def fills_alone(index: Index, loop: ir.For, result: turns.Result) -> bool:
    """Whether the list starts empty just before the loop, and nothing else adds to it."""
    assert result.local is not None
    is_only = index.stores[result.local] == len(result.added) + 1
    return is_only and _starts_beside(index, loop, result.local)


def _starts_beside(index: Index, loop: ir.For, local: Local) -> bool:
    def is_empty(value: ir.Expression) -> bool:
        is_start = isinstance(value, ir.Op) and value.primitive is P.START_GATHERING
        return is_start or (isinstance(value, ir.Const) and value.value == ())

    block = index.blocks[loop]
    before = (node for node in block[: block.index(loop)] if isinstance(node, ir.Set))
    return any(node.local is local and is_empty(node.value) for node in before)


def _test_in(loop: ir.For) -> ir.If | None:
    match [node for node in loop.body if not isinstance(node, ir.Pay)]:
        case [ir.If(otherwise=()) as test]:
            return test
    return None


def _is_growing(path: Path, local: Local) -> bool:
    """Whether this is the read in `items += more`."""
    match path:
        case [(ir.Set() as store, _), (ir.Op(primitive=P.JOIN_LISTS), 0)]:
            return store.local is local
    return False


def _joined(views: Views) -> Views:
    return only(Verb.JOINED, views) if are_blind(views) else WHOLE


def _only_counts(views: Views) -> bool:
    return verbs_of(views) <= {Verb.COUNT, Verb.ANY}
