"""The untyped syntax tree: what an author wrote, before any name is looked up."""

from __future__ import annotations

import typing
from collections.abc import Iterable, Iterator
from dataclasses import MISSING, dataclass, fields
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, dataclass_transform

from rulekeep_dsl.roles import Role, Storage
from rulekeep_dsl.source import Span

_Class = TypeVar("_Class", bound=type)
_Node = TypeVar("_Node", bound="Node")


@dataclass_transform(frozen_default=True, eq_default=False)
def node(cls: _Class) -> _Class:
    """A tree node: slotted, equal only to itself, and frozen as far as the type checker can see.

    Freezing at run time too would make these classes, and a cached program, far slower to load.
    """
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or `dataclass` works one out, slowly.
    slotted: Any = dataclass(slots=True, eq=False, repr=False, init=False)(cls)

    def first_init(self: object, *values: object, **named: object) -> None:
        """Writes the real one, as a command needs that of few classes. A default must be plain."""
        names, made = slotted.__match_args__, dict[str, Any]()
        stores = "; ".join(f"self.{name} = {name}" for name in names)
        exec(f"def __init__(self, {', '.join(names)}): {stores}", made)
        slotted.__init__ = made["__init__"]
        defaults = (part.default for part in fields(slotted) if part.default is not MISSING)
        slotted.__init__.__defaults__ = tuple(defaults)
        slotted.__init__(self, *values, **named)

    slotted.__init__ = first_init
    return typing.cast(_Class, slotted)


@node
class Node:
    span: Span
    is_leaf = False
    """Set on the commonest nodes with none inside, so that a walk need not look."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {self.span}>"

    if TYPE_CHECKING:  # So that `node and ...` has the type of what follows, or None.

        def __bool__(self) -> typing.Literal[True]: ...


@dataclass(frozen=True)  # With slots, it would be slow to unpickle.
class Doc:
    """The `##` lines above a declaration, and whether it is kept from other packs."""

    text: str = ""
    clauses: tuple[str, ...] = ()
    ruling: str = ""
    is_private: bool = False

    @property
    def is_clause(self) -> bool:
        """Whether it has a number or a ruling, which mark a rule of the game."""
        return bool(self.clauses or self.ruling)

    @property
    def says_something(self) -> bool:
        return bool(self.text) or self.is_clause

    def told(self, remark: str = "") -> str:
        """The description, its ruling and a remark, as one paragraph."""
        return " ".join(filter(None, (self.text, self.ruling and f"Ruling: {self.ruling}", remark)))


# Expressions


@node
class Name(Node):
    """A name as written, which may be qualified: `pack::name`."""

    text: str


@node
class Literal(Node):
    value: int | bool | None


@node
class String(Node):
    parts: tuple[str | Expression, ...]


@node
class Unary(Node):
    operator: str
    operand: Expression


@node
class Binary(Node):
    operator: str
    left: Expression
    right: Expression


@node
class Choose(Node):
    then: Expression
    condition: Expression
    otherwise: Expression


@node
class Classify(Node):
    """`x is Kind` or `x has condition`."""

    operator: str
    subject: Expression
    name: Name


@node
class Member(Node):
    subject: Expression
    name: Name


@node
class Index(Node):
    subject: Expression
    index: Expression


@node
class Argument(Node):
    name: Name | None
    value: Expression


@node
class Call(Node):
    name: Name
    arguments: tuple[Argument, ...]


@node
class FieldCall(Node):
    subject: Expression
    call: Call


@node
class Invoke(Node):
    """`ask`, `announce` or `new`."""

    verb: str
    call: Call


@node
class ListOf(Node):
    items: tuple[Expression, ...]


@node
class MapOf(Node):
    pairs: tuple[tuple[Expression, Expression], ...]


@node
class Clause(Node):
    variable: Name
    source: Expression
    where: Expression | None


@node
class Comprehension(Node):
    """Builds a list of `item`, or a map when there is a `key`."""

    key: Expression | None
    item: Expression
    clauses: tuple[Clause, ...]
    order: Expression | None


@node
class DiceStep(Node):
    word: str
    amount: Expression | None


@node
class Dice(Node):
    """A pool. `sides` is None for Fate dice, and a list for faces of the author's own."""

    count: Expression
    sides: Expression | None
    steps: tuple[DiceStep, ...]


@node
class MixedDice(Node):
    dice: Expression
    steps: tuple[DiceStep, ...]


@node
class Roll(Node):
    dice: Expression
    against: Expression | None
    label: Expression | None


@node
class Unreadable(Node):
    """An expression whose syntax error has been reported."""


Expression: TypeAlias = (
    Name | Literal | String | Unary | Binary | Choose | Classify | Member | Index | Call | FieldCall
    | Invoke | ListOf | MapOf | Comprehension | Dice | MixedDice | Roll | Unreadable
)  # fmt: skip


# Types


@node
class TypeName(Node):
    """`int` has no arguments; `list of int` is `list` with one."""

    name: Name
    arguments: tuple[Type, ...] = ()


@node
class CodeType(Node):
    form: Role
    parameters: tuple[Field, ...]
    result: Type | None


Type: TypeAlias = TypeName | CodeType


# Statements


@node
class Let(Node):
    name: Name
    type: Type | None
    value: Expression


@node
class Assign(Node):
    target: Expression
    operator: str
    value: Expression


@node
class Evaluate(Node):
    value: Expression


@node
class Branch(Node):
    condition: Expression
    body: Block


@node
class If(Node):
    """The `if` is the first branch, and each `elif` another."""

    branches: tuple[Branch, ...]
    otherwise: Block


@node
class For(Node):
    clause: Clause
    body: Block


@node
class While(Node):
    condition: Expression
    body: Block


@node
class Repeat(Node):
    times: Expression
    body: Block


@node
class Secretly(Node):
    audience: Expression | None
    body: Block


@node
class Return(Node):
    value: Expression | None


@node
class Jump(Node):
    """`break`, `continue`, `pass` or `cancel`."""

    word: str


@node
class Send(Node):
    """`go`, `show` or `log`."""

    verb: str
    call: Call


@node
class Phrase(Node):
    """`say`, `prompt`, `default` or `detail`, and what follows it."""

    verb: str
    value: Expression


@node
class Add(Node):
    amount: Expression
    label: Expression | None
    group: Expression | None


@node
class Apply(Node):
    condition: Name
    bearer: Expression
    source: Expression | None
    fields: tuple[Argument, ...]


@node
class Remove(Node):
    what: Expression
    bearer: Expression | None


@node
class Demand(Node):
    """`require`, `advise` or `advise strongly`."""

    verb: str
    condition: Expression
    message: Expression
    culprit: Expression | None


@node
class Option(Node):
    value: Expression
    label: Expression | None
    id: Expression | None
    body: Block


@node
class Number(Node):
    least: Expression
    most: Expression | None


@node
class Several(Node):
    least: Expression
    most: Expression | None


@node
class TypedAnswer(Node):
    longest: Expression


@node
class Preview(Node):
    label: String
    policy: Name | None
    value: Expression


@node
class ScriptDice(Node):
    faces: tuple[int | str, ...]


@node
class ScriptAnswers(Node):
    question: Name
    values: tuple[Expression, ...]


@node
class Use(Node):
    """`use policy NAME` or `use seed N`."""

    what: Name | int


@node
class Expect(Node):
    condition: Expression


@dataclass(frozen=True, slots=True)
class Figure:
    """What some odds should be. `None` at either end means that there is no bound there."""

    written: str
    least: Fraction | None
    most: Fraction | None


@node
class ExpectOdds(Node):
    measure: str
    figure: Figure
    value: Expression


@node
class Broken(Node):
    """A line whose syntax error has been reported. Its words stay, so no later use cascades."""

    words: tuple[str, ...]
    blocks: tuple[Block, ...] = ()


Statement: TypeAlias = (
    Let | Assign | Evaluate | If | For | While | Repeat | Return | Jump | Send | Phrase | Add
    | Apply | Remove | Demand | Option | Number | TypedAnswer | Preview | ScriptDice
    | ScriptAnswers | Use | Expect | ExpectOdds | Secretly | Several | Broken
)  # fmt: skip
Block: TypeAlias = tuple[Statement, ...]


# Declarations


@node
class Named(Node):
    doc: Doc
    name: Name

    @property
    def named(self) -> tuple[str, Span, Doc]:
        """What the symbol that it declares starts with."""
        return self.name.text, self.name.span, self.doc


@node
class Field(Named):
    """A field of a kind, or a parameter."""

    changing: bool
    type: Type
    default: Expression | None


@node
class EnumMember(Node):
    name: Name
    label: str | None
    side: str | None
    neighbour: Name | None


@node
class Enum(Named):
    members: tuple[EnumMember, ...]


@node
class Kind(Named):
    parent: Name | None
    collection: Name | None
    fields: tuple[Field | Broken, ...]


@node
class Tuple(Named):
    parts: tuple[Field, ...]


@node
class Variable(Named):
    """A `setting` or a `state`."""

    role: Storage
    type: Type
    initial: Expression | None


@node
class Journal(Named):
    fields: tuple[Field, ...]


@node
class Routine(Named):
    """A `rule`, `value`, `view`, `command`, `test`, `check`, `invariant` or `goal`."""

    role: Role
    parameters: tuple[Field, ...]
    result: Type | None
    body: Block
    fails_with: str | None = None
    within: Name | None = None
    """The rule whose result a goal judges."""


@node
class Override(Node):
    """`wrap` or `replace`."""

    verb: str
    routine: Routine


@node
class Event(Named):
    fields: tuple[Field, ...]


@node
class Handler(Named):
    priority: int
    when: Expression | None
    body: Block


@node
class Modifier(Named):
    when: Expression | None
    body: Block


@node
class Until(Named):
    counter: Name | None
    when: Expression | None


@node
class Stacking(Node):
    rule: Name


@node
class Condition(Named):
    label: str | None
    bearer: Name | None
    source: Name | None
    traits: tuple[Field | Handler | Modifier | Until | Stacking | Broken, ...]


@node
class Question(Named):
    parameters: tuple[Field, ...]
    result: Type
    body: Block


@node
class PolicyAnswer(Named):
    body: Block


@node
class Policy(Named):
    parent: Name | None
    answers: tuple[PolicyAnswer | Broken, ...]


@node
class ExtendEnum(Named):
    members: tuple[EnumMember, ...]


@node
class ExtendKind(Named):
    fields: tuple[Field | Broken, ...]


@node
class ChangeCondition(Named):
    """`extend condition` or `replace condition`."""

    replaces: bool
    written: Condition


@node
class ExtendQuestion(Named):
    body: Block


@node
class ExtendPolicy(Named):
    answers: tuple[PolicyAnswer | Broken, ...]


Declaration: TypeAlias = (
    Enum | Kind | Tuple | Variable | Journal | Routine | Override | Event | Handler | Modifier
    | Condition | Question | Policy | ExtendEnum | ExtendKind | ExtendQuestion | ExtendPolicy
    | ChangeCondition | Broken
)  # fmt: skip


def only(sort: type[_Node], nodes: Iterable[Node]) -> list[_Node]:
    """Those of the nodes that are of one sort."""
    return [each for each in nodes if isinstance(each, sort)]


def assigned(block: Block) -> Iterator[tuple[str, Assign]]:
    """Each assignment straight to a name, anywhere in the block."""
    for statement in block:
        match statement:
            case Assign(target=Name(text=name)):
                yield name, statement
            case If():
                for body in (*(branch.body for branch in statement.branches), statement.otherwise):
                    yield from assigned(body)
            case For() | While() | Repeat() | Secretly() | Option():
                yield from assigned(statement.body)


def label_of(node: Expression) -> str:
    """What to call a number that its author did not label: the last name in it."""
    match node:
        case Name():
            return node.text.rpartition("::")[2].replace("_", " ")
        case Member() | Call():
            return label_of(node.name)
    return ""
