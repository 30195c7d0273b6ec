"""What packs declare. Code and content are kept apart, in the `Program`, keyed by these."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Flag, auto
from typing import NamedTuple

from rulekeep_dsl.roles import Role, Storage
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.types import Field, Kind, ListOf, Struct, Symbol, Type


class Effect(Flag):
    """What running some code may do besides reading."""

    NONE = 0
    ROLLS = auto()
    CHANGES = auto()
    ASKS = auto()
    SHOWS = auto()

    @property
    def doings(self) -> list[str]:
        """The effects in words, the most telling first."""
        words = {
            Effect.ASKS: "asks a question",
            Effect.ROLLS: "rolls dice",
            Effect.CHANGES: "changes the game",
            Effect.SHOWS: "shows something",
        }
        return [doing for effect, doing in words.items() if effect in self]


@dataclass(eq=False, slots=True)
class Local:
    """A parameter or a variable of one routine."""

    name: str
    type: Type
    span: Span

    def __repr__(self) -> str:
        return f"<Local {self.name}>"


@dataclass(eq=False, repr=False)
class Routine(Symbol):
    """Anything with a body: a rule, value, view or test, a field's code, an event."""

    role: Role
    parameters: tuple[Local, ...]
    result: Type
    text: str | None = None
    """For a field's code in YAML: what is written there, once every patch has applied."""


@dataclass(eq=False, repr=False)
class Variable(Symbol):
    role: Storage
    type: Type


@dataclass(eq=False, repr=False)
class Entry(Symbol):
    """A record written in YAML. Its name is its path: `collection.id`, `collection.id.field`."""

    kind: Kind
    inherited_by: str = ""
    """The pack of the entry that it is inside, if that took it from another pack by `based_on`."""

    @property
    def key(self) -> str:
        return f"{self.inherited_by or self.pack}::{self.name}"

    @property
    def id(self) -> str:
        return self.name.rpartition(".")[2]


@dataclass(eq=False, repr=False)
class Collection(Symbol):
    kind: Kind
    entries: list[Entry] = field(default_factory=list)


@dataclass(eq=False, repr=False)
class Condition(Kind):
    """A kind whose records are attached to a bearer, and listed in `active` while they last."""

    label: str = ""
    stacking: str = "keep"
    active: Variable = field(init=False)
    bearer: Field = field(init=False)
    source: Field | None = None


@dataclass(eq=False, repr=False)
class Tuple(Symbol):
    """The name of a type whose values are equal if their parts are."""

    parts: tuple[Local, ...] = ()

    @property
    def type(self) -> Struct:
        return Struct(self.name, typed_names(self.parts))


class Several(NamedTuple):
    """The further routines of a question that takes several options, none of which lists answers.

    `options` lists those that are allowed, and `how_many` says how many answers there are. The
    others take one more parameter: `at` gives the answer at that place in `choices`, and `ordered`
    puts an answer in the order of the menu.
    """

    options: Routine
    how_many: Routine
    at: Routine
    ordered: Routine


@dataclass(eq=False, repr=False)
class Question(Symbol):
    """Four routines made from one body, so that each asker pays only for what it needs.

    `menu` tells the host the prompt and every option, `choices` lists the answers that are allowed,
    and `usual` gives the default, or else the first of those. `allows` takes one more parameter, an
    answer, and runs that option's guard alone.
    """

    parameters: tuple[Local, ...]
    result: Type
    menu: Routine
    choices: Routine
    usual: Routine
    allows: Routine
    several: Several | None = None

    @property
    def option_type(self) -> Type:
        """That of each option, which is that of the answer unless it takes several."""
        return self.result.item if self.several and isinstance(self.result, ListOf) else self.result


@dataclass(eq=False, repr=False)
class Policy(Symbol):
    """The built-in `first` and `random` have no answers of their own."""

    parent: Policy | None = None
    answers: dict[Question, Routine] = field(default_factory=dict)

    def answer_to(self, question: Question) -> Routine | str | None:
        """The routine that answers, or the name of the built-in policy that does, or None."""
        policy = self
        while question not in policy.answers and policy.parent is not None:
            policy = policy.parent
        if question in policy.answers:
            return policy.answers[question]
        return None if policy.pack else policy.name


@dataclass(eq=False, repr=False)
class SeatedPolicy(Policy):
    """Hands each question to the policy of its participant, or else to `parent`, if it has one."""

    seated: dict[Entry, Policy | None] = field(default_factory=dict)

    @property
    def key(self) -> str:
        policies = [("", self.parent), *((entry.key, own) for entry, own in self.seated.items())]
        return " ".join(f"{whose}={policy.key if policy else ''}" for whose, policy in policies)

    def answer_to(self, question: Question) -> Routine | str | None:
        """How the question is answered for a participant who has no seat."""
        return self.parent.answer_to(question) if self.parent else None


def typed_names(parts: Iterable[Local | Field]) -> tuple[tuple[str, Type], ...]:
    """Each one's name with its type, as a `Struct` or a signature lists them."""
    return tuple((part.name, part.type) for part in parts)


def locals_for(parts: Iterable[tuple[str, Type]], span: Span) -> tuple[Local, ...]:
    """Parameters for names and types that have no place of their own."""
    return tuple(Local(name, type_, span) for name, type_ in parts)


def parts_of(symbol: Symbol) -> tuple[tuple[str, Type], ...]:
    """Its parameters, or the parts of a tuple or of a journal's line."""
    match symbol:
        case Routine(parameters=parts) | Question(parameters=parts) | Tuple(parts=parts):
            return typed_names(parts)
        case Variable(role=Storage.JOURNAL, type=ListOf(Struct() as line)):
            return line.parts
    return ()


def signature_of(symbol: Symbol, name: str = "") -> str:
    """Its parts and any result. An event's result is only its parameters again."""
    if isinstance(symbol, Routine | Question) and keyword_of(symbol) != Role.EVENT:
        return types.signature(name, parts_of(symbol), symbol.result)
    return types.signature(name, parts_of(symbol))


def keyword_of(symbol: Symbol) -> str:
    """The word that declares one like it, or that messages call it by."""
    if isinstance(symbol, Routine | Variable):
        return str(symbol.role)
    return "enum" if isinstance(symbol, types.Enumeration) else type(symbol).__name__.lower()
