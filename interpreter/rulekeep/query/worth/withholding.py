"""A program that is compiled once, and can then be run as if any of some entries were not there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from rulekeep.ir.optimise.settled import Place
from rulekeep.query.worth.emptying import Emptying, Written
from rulekeep.query.worth.uses import SKIPPABLE, Uses, less
from rulekeep.simulate.additions import Additions
from rulekeep_dsl.roles import Role, Storage
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Entry, Local, Question, Routine
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, INT, RECORD, Field, ListOf, Type


class Withholding:
    """An entry that is withheld is in no collection, list, map or optional field, and no menu.

    It stays in the program's `demands`, which then cannot be met.

    Code may rely on none of `unsettled`. Places that play changes are instead sifted as a run
    begins, which also serves for a save. `is_under_way` says that runs start from one.
    """

    def __init__(
        self, program: Program, main: Routine, uses: Uses, *, is_under_way: bool = False
    ) -> None:
        self.entries = [entry for entry in uses.added if entry not in uses.fixed]
        self._entries, self._uses = set(self.entries), uses
        self._more = more = Additions(program, main.span)
        self.program = more.program
        self._withheld = more.variable(ListOf(RECORD), (), Storage.SETTING)
        self._lists: dict[tuple[Type, str], t.Expression] = {}
        for routine, body in program.bodies.items():
            if any(map(self._has_any, t.each(t.Const, *body))):
                self.program.bodies[routine] = self._skipping(t.rebuild_all(body, self._sifted))
        for question in program.questions:
            if not question.several and self._may_hold(question.result):
                self._withhold_from(question)
        self.emptying = Emptying(more, self._entries, uses.demands)
        self.unsettled: set[Place] = {self._withheld, *self.emptying.marks.values()}
        sifting = (*self._starts(is_under_way), *self._blanking())
        self.program.bodies[main] = (*sifting, *self.program.bodies[main])

    def without(self, program: Program, absent: set[Entry], marked: Sequence[Written]) -> Program:
        """The program, which was made from this one, with its data as it is without those.

        The lists that are `marked` do not count as empty.
        """

        def lessened(place: Place, start: t.Const, record: Entry | None = None) -> t.Const:
            is_kept = place not in self.unsettled or self._uses.is_demand(place, record)
            if is_kept or not self._has_any(start):
                return start
            return replace(start, value=less(start.value, place.type, absent))

        initial = {
            variable: lessened(variable, start) for variable, start in program.initial.items()
        }
        listed = tuple(entry for entry in self.entries if entry in absent)
        for variable, value in (self._withheld, listed), *self.emptying.marking(marked).items():
            initial[variable] = replace(initial[variable], value=value)
        content = {
            entry: {field: lessened(field, start, entry) for field, start in given.items()}
            for entry, given in program.content.items()
        }
        defaults = {
            field: lessened(field, start) if isinstance(start, t.Const) else start
            for field, start in program.defaults.items()
        }
        return replace(program, initial=initial, content=content, defaults=defaults)

    def _has_any(self, constant: t.Const) -> bool:
        return not self._entries.isdisjoint(t.entries_in(constant.value))

    def _may_hold(self, type_: Type) -> bool:
        return any(types.fits(entry.kind, type_) for entry in self.entries)

    def _is_withheld(self, value: t.Expression) -> t.Expression:
        return build.op(P.CONTAINS, BOOL, self._withheld, value)

    def _can_lose(self, type_: Type) -> bool:
        """Whether a value of the type may have one of the entries, and could do without it."""
        match type_:
            case types.Optional(inner) | ListOf(inner):
                return self._may_hold(inner) or self._can_lose(inner)
            case types.MapOf(key, item):
                return self._may_hold(key) or self._can_lose(item)
            case types.Struct(parts=parts):
                return any(self._can_lose(part) for _, part in parts)
        return False

    def _present(self, value: t.Expression) -> t.Expression:
        """Code that does to a value what `less` does to a constant."""
        span, type_ = value.span, value.type
        if not self._can_lose(type_):
            return value
        body: list[t.Statement] = []
        value = build.held(value, body)
        match type_:
            case types.Optional(inner):
                none = t.Const(span, types.NONE, None)
                is_gone: t.Expression = build.equal(value, none)
                if self._may_hold(inner):
                    is_gone = build.one_of(is_gone, self._is_withheld(value))
                kept = self._present(build.op(P.CERTAIN, inner, value))
                value = t.Choose(span, type_, is_gone, none, kept)
            case ListOf(item):
                each = build.get(Local("", item, span))
                value = self._for_present(each, value, self._present(each))
            case types.MapOf(key, item):
                each = build.get(Local("", key, span))
                kept = self._present(build.op(P.LOOK_UP, item, value, each))
                pair = build.struct(
                    types.Struct("", (("key", key), ("item", item))), span, each, kept
                )
                pairs = self._for_present(each, build.op(P.KEYS, ListOf(key), value), pair)
                value = build.op(P.MAP, type_, pairs)
            case types.Struct(parts=parts):
                given = (t.GetPart(span, of, value, at) for at, (_, of) in enumerate(parts))
                value = build.struct(type_, span, *map(self._present, given))
        return build.do(body, value)

    def _for_present(self, each: t.Get, items: t.Expression, result: t.Expression) -> t.Expression:
        is_there = build.negated(self._is_withheld(each)) if self._may_hold(each.type) else None
        return build.for_each(each.local, items, result, is_there)

    # Data

    def _starts(self, is_under_way: bool) -> Iterator[t.Statement]:
        """Notes each place whose start may change, and gives the code that sifts the others."""
        program, more = self.program, self._more

        def is_sifted(place: Place, start: t.Const | None, record: Entry | None = None) -> bool:
            changes = place.changing if isinstance(place, Field) else place.role is Storage.STATE
            holds = bool(start and self._has_any(start))
            if self._uses.is_demand(place, record):
                return False
            if changes and self._can_lose(place.type):
                return holds or is_under_way
            if holds:
                self.unsettled.add(place)
            return False

        for variable, start in program.initial.items():
            if is_sifted(variable, start):
                yield more.store(variable, self._present(more.value(variable)))
        for entry, given in program.content.items():
            record = t.Const(more.span, entry.kind, entry)
            for field in entry.kind.fields:
                known = given.get(field) or program.defaults.get(field)
                if is_sifted(field, known if isinstance(known, t.Const) else None, entry):
                    sifted = self._present(build.field(record, field))
                    yield t.SetField(more.span, record, field, sifted)

    def _blanking(self) -> Iterator[t.Statement]:
        """Code that leaves none of what is still asked for, such as a count that it starts with."""
        more, defaults = self._more, self.program.defaults
        for entry in (each for each in self.entries if each in self._uses.demanded):
            record = t.Const(more.span, entry.kind, entry)
            for field in (each for each in entry.kind.fields if each.changing):
                blank = more.value(0) if field.type is INT else defaults.get(field)
                if blank is None and field.type is BOOL:
                    blank = more.value(False)
                if isinstance(blank, t.Const):
                    reset = t.SetField(more.span, record, field, blank)
                    yield more.when(self._is_withheld(record), reset)

    # Code

    def _sifted(self, node: Any) -> Any:
        """A list or a map in the code becomes a setting, and a list that is made is sifted."""
        match node:
            case t.Const(type=ListOf() | types.MapOf()) if self._has_any(node):
                if (key := (node.type, repr(node.value))) not in self._lists:
                    kept = self._more.variable(node.type, node.value, Storage.SETTING)
                    self._lists[key] = self._more.value(kept)
                return self._lists[key]
            case t.Op(primitive=P.LIST, type=ListOf()):
                constants = (item for item in node.operands if isinstance(item, t.Const))
                if any(map(self._has_any, constants)):
                    return self._present(t.rebuild(node, self._sifted))
        return t.rebuild(node, self._sifted)

    def _skipping(self, block: t.Block) -> t.Block:
        def change(node: Any) -> Any:
            if isinstance(node, t.Typed):
                return node
            if not isinstance(node, SKIPPABLE):
                return t.rebuild(node, change)
            for constant in filter(self._has_any, list(self._uses.handed_on(node))):
                node = self._more.unless(self._is_withheld(constant), node)
            return node

        return t.rebuild_all(block, change)

    def _withhold_from(self, question: Question) -> None:
        """A policy that would answer with what is withheld gives the default instead."""
        more, bodies = self._more, self.program.bodies
        is_barred = self._is_withheld(build.get(question.allows.parameters[-1]))
        bodies[question.allows] = (more.when(is_barred, more.give(False)), *bodies[question.allows])
        usual = build.call_for(question, question.usual)

        def listing(node: Any) -> Any:
            if isinstance(node, t.Return):
                return replace(node, value=self._present(node.value))
            return node

        def answering(node: Any) -> Any:
            if not isinstance(node, t.Return):
                return None
            body: list[t.Statement] = []
            answer = build.held(node.value, body)
            instead = more.when(self._is_withheld(answer), more.give(usual))
            return *body, instead, replace(node, value=answer)

        bodies[question.choices] = t.rebuild_all(bodies[question.choices], listing)
        for routine in {policy.answers.get(question) for policy in self.program.policies}:
            if routine and routine.role is Role.ANSWER and routine is not question.usual:
                bodies[routine] = t.rewrite(bodies[routine], answering)
