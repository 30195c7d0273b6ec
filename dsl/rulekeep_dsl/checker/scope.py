"""The scope of the code at hand: its variables, and the ways to check what is written in it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from rulekeep_dsl import limits
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.checker.narrowing import Facts, facts_if
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Fix
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.syntax.words import first_word
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Entry, Local, Routine
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import (
    BOOL,
    DICE,
    EMPTY,
    INT,
    ROLL,
    TRIAL,
    UNKNOWN,
    Field,
    ListOf,
    MapOf,
    Type,
)

_MAY_ROLL = (Role.RULE, Role.HANDLER, Role.TEST, Role.OPTION)


_MAY_BE_NONE = "it may be none: test it with `!= none`, or use `otherwise` or `certain(...)`"


@dataclass
class Scope(ABC):
    """`role` is the routine's, or `handler` or `option` inside one of those.

    The code for each sort of node checks its parts through this, and so imports no other sort's.
    """

    checker: Checker
    routine: Routine
    role: Role
    names: dict[str, Local | t.Expression] = field(default_factory=dict)
    facts: Facts = field(default_factory=dict)
    loops: int = 0
    """How many loops `break` could leave from here."""
    depth: int = 0
    """How many loops are around this place in all."""
    around: tuple[Entry, ...] = ()
    """For code in YAML: the entries that it is written inside, outermost first."""
    rolls_freely: bool = False
    """On the command line, dice are rolled wherever a number is needed."""
    original: Routine | None = None
    fixed: set[Local] = field(default_factory=set)
    counted: frozenset[str] = frozenset()
    """Names that are assigned a number somewhere, so that `let` keeps only a roll's total."""
    doubtful: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, checker: Checker, routine: Routine, role: Role | None = None) -> Self:
        names: dict[str, Local | t.Expression] = {local.name: local for local in routine.parameters}
        return cls(checker, routine, role or routine.role, names)

    @classmethod
    def apart(cls, checker: Checker, span: Span) -> Self:
        """The scope of a value that is written outside any routine, such as a default."""
        return cls.of(checker, Routine("", span, s.Doc(), Role.DEFAULT, (), UNKNOWN))

    @abstractmethod
    def infer_any(self, node: s.Expression, hint: Type | None = None) -> t.Expression:
        """Like `infer`, but a call with no result is fine."""

    @abstractmethod
    def statement(self, node: s.Statement) -> t.Block:
        """What one statement becomes."""

    @property
    def program(self) -> Program:
        return self.checker.program

    @property
    def own_fields(self) -> list[Field]:
        """Those of `self`, in the code of a field or a condition."""
        owner = self.names.get("self")
        return owner.type.fields if owner and isinstance(owner.type, types.Kind) else []

    def error(self, code: Code, message: str, span: Span, hint: str = "") -> t.Const:
        return self.checker.error(code, message, span, hint)

    def wrong(
        self, wanted: str, found: t.Expression, span: Span | None = None, hint: str = ""
    ) -> t.Expression:
        """Reports a value of the wrong type, unless it stands for a mistake already."""
        if found.type is UNKNOWN:
            return found
        message = f"expected {wanted}, found {found.type}"
        return self.error(Code.TYPE, message, span or found.span, hint)

    def inner(self, facts: Facts | None = None) -> Scope:
        return replace(self, names=dict(self.names), facts=self.facts | (facts or {}))

    def assuming(self, condition: t.Expression | None, truth: bool = True) -> Scope:
        """An inner scope, in which the condition has come out that way."""
        return self.inner(condition and facts_if(condition, truth))

    def declare(self, name: s.Name, type_: Type) -> Local:
        self.checker.check_usable(name)
        if isinstance(earlier := self.names.get(name.text), Local):
            hint = "choose another name, or leave out `let` to change it"
            first = ("it is first named", earlier.span)
            self.checker.error(
                Code.DUPLICATE, f"`{name.text}` is in use here", name.span, hint, first
            )
        local = self.names[name.text] = Local(name.text, type_, name.span)
        return local

    def forget(self, names: Iterable[str]) -> None:
        """Drops what is known about variables that are given new values."""
        changed = set(names)
        self.facts = {
            path: known for path, known in self.facts.items() if path[0].name not in changed
        }

    # Expressions

    def infer(self, node: s.Expression, hint: Type | None = None) -> t.Expression:
        """The hint says which enum or collection a bare name belongs to. It is not enforced."""
        value = self.infer_any(node, hint)
        if value.type is types.NOTHING:
            return self.error(Code.TYPE, "this gives no result to use", node.span)
        return value

    def expect(self, node: s.Expression, wanted: Type) -> t.Expression:
        return self.convert(self.infer(node, wanted), wanted, node.span)

    def plain(self, node: s.Expression, hint: Type | None = None) -> t.Expression:
        """Like `infer`, but a roll is just its total unless the hint asks for a roll."""
        value = self.infer(node, hint)
        wanted = hint and types.present(hint)
        if value.type is DICE and self.rolls_freely and wanted is not DICE:
            return self.convert(value, INT, node.span)
        return value if wanted in (ROLL, TRIAL) else build.total(value)

    def text(self, node: s.Expression) -> t.Expression:
        """Any value, as people read it."""
        return build.text_of(self.plain(node))

    def convert(self, value: t.Expression, wanted: Type, span: Span) -> t.Expression:
        found, inner = value.type, types.present(wanted)
        if types.fits(found, wanted):
            return value
        if found in (ROLL, TRIAL) and inner is INT:
            return build.total(value)
        if found is INT and inner is DICE:
            return build.flat(value)
        if found is DICE and inner is INT and self.rolls_freely:
            return build.total(build.roll_of(value))
        hint = self.not_a_number(span) if (found, wanted) == (DICE, INT) else _hint(found, wanted)
        return self.error(Code.TYPE, f"expected {wanted}, found {found}", span, hint)

    def rolled_if_free(self, value: t.Expression) -> t.Expression:
        """Rolls symbol dice on the command line, where they need no `roll`."""
        if isinstance(value.type, types.DiceOf) and self.rolls_freely:
            return build.symbols_of(value, build.constant(value.span, ""), value.span)
        return value

    def a_list(self, node: s.Expression, hint: Type | None = None) -> tuple[t.Expression, Type]:
        """A list, and the type of its items. A map counts as the list of its keys."""
        value = self.rolled_if_free(self.infer(node, hint and ListOf(hint)))
        if isinstance(value.type, MapOf):
            return build.op(P.KEYS, ListOf(value.type.key), value), value.type.key
        if isinstance(value.type, ListOf):
            return value, value.type.item
        advice = _MAY_BE_NONE if isinstance(value.type, types.Optional) else ""
        self.wrong("a list", value, node.span, advice)
        return build.invalid(node.span), UNKNOWN

    def unify(
        self, values: Sequence[t.Expression], hint: Type | None
    ) -> tuple[list[t.Expression], Type]:
        """Values that stand side by side, and the one type that they all have."""
        found = {value.type for value in values}
        if hint is DICE or {DICE, INT} <= found:
            values = [build.flat(value) if value.type is INT else value for value in values]
        elif INT in found or {ROLL, TRIAL} <= found:
            values = [build.total(value) for value in values]
        joined: Type = EMPTY
        for value in values:
            wider = types.common(joined, value.type)
            if wider is None:
                if hint and all(types.fits(type_, hint) for type_ in found):
                    return list(values), hint
                return list(values), self.convert(value, joined, value.span).type
            joined = wider
        return list(values), joined

    def in_loop(self, span: Span) -> Scope:
        inside = self.inner()
        inside.loops += 1
        inside.depth += 1
        if inside.depth == limits.NESTED_LOOPS + 1:
            message = f"loops can be nested at most {limits.NESTED_LOOPS} deep"
            self.error(Code.LIMIT, message, span, "move the inner ones to a rule of their own")
        return inside

    def not_a_number(self, dice_span: Span | None = None) -> str:
        """The hint for dice that stand where a number is wanted."""
        if self.role not in _MAY_ROLL:
            return "dice are not a number, and this code only reads, so it cannot roll them"
        words = "dice are not a number until you `roll` them"
        return Fix.of(words, f"(roll {dice_span.text})") if dice_span else words

    # Statements

    def part_body(self, nodes: s.Block) -> t.Block:
        self.counted = frozenset(
            name
            for name, assignment in s.assigned(nodes)
            if assignment.operator != "=" or not isinstance(assignment.value, s.Roll)
        )
        return self.block(nodes)

    def block(self, nodes: s.Block) -> t.Block:
        return tuple(checked for node in nodes for checked in self.statement(node))

    def placed(self, node: s.Node, place: str, *roles: Role, word: str = "") -> bool:
        """Whether a statement that belongs in certain declarations is in one."""
        if self.role not in roles:
            message = f"`{word or first_word(node.span.text)}` can only be used in {place}"
            self.error(Code.MISPLACED, message, node.span)
        return self.role in roles


def _hint(found: Type, wanted: Type) -> str:
    if isinstance(found, types.Optional) and types.fits(found.inner, wanted):
        return _MAY_BE_NONE
    if found is ROLL and wanted is TRIAL:
        return "only a roll `against` a target is a trial"
    if wanted is BOOL and isinstance(found, types.Optional | ListOf):
        return f"compare it, as in `!= {'[]' if isinstance(found, ListOf) else 'none'}`"
    if wanted is BOOL:
        return "use `.met`" if found is TRIAL else "compare it with something, as in `> 0`"
    if isinstance(wanted, ListOf) and types.fits(found, wanted.item):
        return "put it in square brackets"
    if isinstance(found, types.Kind) and types.fits(wanted, found):
        return f"test it first with `is {wanted}`"
    return 'put it in text as "{...}"' if wanted is types.TEXT else ""
