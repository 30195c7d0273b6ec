"""Flat code. An expression only reads, an action is always a statement of its own, and whatever
costs steps says so. A back end therefore decides nothing: it only translates.

The nodes that have none inside them are those of the typed tree.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from rulekeep.ir.graphs import reached
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax.tree import Node, node
from rulekeep_dsl.typed.build import get as get
from rulekeep_dsl.typed.dice import Dice
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Entry, Local, Policy, Question, Routine, Variable
from rulekeep_dsl.typed.tree import Break as Break
from rulekeep_dsl.typed.tree import Const as Const
from rulekeep_dsl.typed.tree import Continue as Continue
from rulekeep_dsl.typed.tree import Get as Get
from rulekeep_dsl.typed.tree import GetVariable as GetVariable
from rulekeep_dsl.typed.tree import Primitive
from rulekeep_dsl.typed.tree import Typed as Typed
from rulekeep_dsl.typed.tree import children as children
from rulekeep_dsl.typed.tree import each as each
from rulekeep_dsl.typed.tree import rebuild as rebuild
from rulekeep_dsl.typed.tree import rebuild_all as rebuild_all
from rulekeep_dsl.typed.tree import walk as walk
from rulekeep_dsl.typed.types import BOOL, INT, Field, Kind, ListOf, Struct, Type

THROWN = Struct("thrown", (("natural", INT), ("faces", ListOf(INT))))


# Expressions


@node
class GetField(Typed):
    record: Expression
    field: Field


@node
class GetPart(Typed):
    struct: Expression
    place: int


@node
class Op(Typed):
    """The operands are the arguments of the primitive's helper."""

    primitive: Primitive
    operands: tuple[Expression, ...]


@node
class Update(Op):
    """Joins to, or sets an item of, what the place that it is stored in holds already.

    It pays nothing for that value's length, so a back end should change it in place.
    """


@node
class Choose(Typed):
    condition: Expression
    then: Expression
    otherwise: Expression


@node
class Numbers(Typed):
    """The items of a loop that counts. No list of them is made."""

    least: Expression
    most: Expression


@node
class Charged(Typed):
    """A value that is paid for and held to the limits: by its length, or by all its parts.

    With a `price`, it is that which is paid.
    """

    value: Expression
    by_parts: bool
    price: int = 0


Expression: TypeAlias = (
    Const | Get | GetVariable | GetField | GetPart | Op | Choose | Numbers | Charged
)

# Actions


@node
class Call(Typed):
    routine: Routine
    arguments: tuple[Expression, ...]


@node
class CallField(Typed):
    """Runs the code in a record's field. The first argument is that record."""

    field: Field
    arguments: tuple[Expression, ...]


@node
class New(Typed):
    """Makes a record. With an `original` it is a copy, and the fields are its changes."""

    kind: Kind
    original: Expression | None
    fields: tuple[Field, ...]
    values: tuple[Expression, ...]


@node
class Throw(Typed):
    """What the dice show, without their constant: an int, or a `THROWN` with sorted faces."""

    dice: Expression


@node
class Lot(Typed):
    """A fair number from 1 to `count`. A lot among one uses no die.

    A host that listens is told of the list or the map of weights that it picks `among`.
    """

    count: Expression
    among: Expression | None = None


@node
class Shuffle(Typed):
    """Only code for the solver has these. In any other, a shuffle is a loop of lots."""

    items: Expression


@node
class Roll(Typed):
    """A throw that the host makes and shows. If its type is int, only the total is wanted."""

    dice: Expression
    bonuses: tuple[Expression, ...]
    labels: tuple[str, ...]
    target: Expression | None
    title: Expression
    extra: Expression | None
    shows_total: bool


@node
class Ask(Typed):
    question: Question
    arguments: tuple[Expression, ...]


@node
class Defer(Typed):
    """A call that is not made, but handed to the host so that it can work out the odds."""

    routine: Routine
    arguments: tuple[Expression, ...]


@node
class HostCall(Typed):
    request: Request
    arguments: tuple[Expression, ...]


Action: TypeAlias = Call | CallField | New | Throw | Lot | Shuffle | Roll | Ask | Defer | HostCall
"""Quiet code has only the first six."""

# Statements


@node
class Set(Node):
    local: Local
    value: Expression


@node
class Perform(Node):
    """Keeps the action's result in `local`, if there is one."""

    local: Local | None
    action: Action


@node
class Check(Node):
    """Works out a value that nothing uses, since doing so may fail or cost steps."""

    value: Expression


@node
class Gather(Node):
    """Adds an item to a list that `START_GATHERING` began."""

    local: Local
    value: Expression


@node
class SetVariable(Node):
    variable: Variable
    value: Expression


@node
class SetField(Node):
    record: Expression
    field: Field
    value: Expression


@node
class Log(Node):
    journal: Variable
    value: Expression


@node
class If(Node):
    condition: Expression
    then: Block
    otherwise: Block = ()


@node
class For(Node):
    local: Local
    items: Expression
    body: Block


@node
class Loop(Node):
    body: Block


@node
class Return(Node):
    value: Expression


@node
class Go(Node):
    routine: Routine
    arguments: tuple[Expression, ...]


@node
class Fail(Node):
    message: Expression


@node
class Pay(Node):
    """Takes steps from the budget, and fails if there are too few."""

    steps: Expression


@node
class Renew(Node):
    """Fills the budget again: as a question is put to a policy, and once it is answered."""

    is_asking: bool


@node
class Narrate(Node):
    """Statements that only read and show. Quiet code has none, so they have a budget apart."""

    body: Block


Statement: TypeAlias = (
    Set | Perform | Check | Gather | SetVariable | SetField | Log | If | For | Loop | Break
    | Continue | Return | Go | Fail | Pay | Renew | Narrate
)  # fmt: skip
Leaving: TypeAlias = Return | Go | Fail | Break | Continue
Store: TypeAlias = Set | SetVariable | SetField
Place: TypeAlias = Local | Variable | Field
Block: TypeAlias = tuple[Statement, ...]
Bodies: TypeAlias = dict[Routine, Block]


@dataclass(frozen=True)
class FlatProgram:
    """Some routines of a program, with all that they can reach."""

    program: Program
    bodies: Bodies
    answerers: dict[tuple[Policy | None, Question], Routine]
    """What puts each question to each policy that the code was made for."""
    nesting: set[Routine] = field(default_factory=set)
    """While one of these runs, calls are one level nearer to the limit of their depth."""
    remembered: set[Routine] = field(default_factory=set)
    """Their results depend on their arguments alone, and are faster looked up than worked out."""
    implementations: dict[Field, list[Routine]] | None = None
    """The code that can be called through each field, where that is less than the program has."""
    unchanged: set[Entry] = field(default_factory=set)
    """No run sets a field of these, so they need not be put back after one."""
    roots: Sequence[Routine] = ()
    """In optimised code, the routines that may be called from outside."""
    levels: dict[Routine, int] = field(default_factory=dict)
    """Of the nesting routines, those that count as more than one level."""

    def nodes(self) -> Iterator[Any]:
        """Every node of every routine."""
        return (node for body in self.bodies.values() for node in walk(*body))

    def statements(self) -> Iterator[Statement]:
        """Every statement of every routine."""
        return (node for body in self.bodies.values() for node in statements(body))

    def places_read(self) -> set[Field | Variable]:
        """The fields and variables whose values any of it reads."""
        reads = (node for node in self.nodes() if isinstance(node, GetField | GetVariable))
        return {node.field if isinstance(node, GetField) else node.variable for node in reads}

    def rewritten(self, special: Callable[[Any], Any]) -> FlatProgram:
        """A copy with each routine changed as `rewrite` does it."""
        bodies = {routine: rewrite(body, special) for routine, body in self.bodies.items()}
        return replace(self, bodies=bodies)

    def callees(self, node: Node) -> list[Routine]:
        """The routines that this one node may run."""
        if isinstance(node, Call | Go):
            return [node.routine]
        if isinstance(node, CallField):
            known = self.implementations
            return (self.program.implementations if known is None else known).get(node.field, [])
        return []

    def called_by(self, block: Block) -> list[Routine]:
        """The routines that its own statements may run."""
        return [callee for action in actions(block) for callee in self.callees(action)]

    def leading_to(self, is_sought: Callable[[Node], bool]) -> set[Routine]:
        """The routines that have such a statement or action, or may run one that has."""
        callers: dict[Routine, set[Routine]] = defaultdict(set)
        sought: set[Routine] = set()
        for routine, body in self.bodies.items():
            for action in actions(body):
                if is_sought(action):
                    sought.add(routine)
                for callee in self.callees(action):
                    callers[callee].add(routine)
        return set(reached(sought, callers.__getitem__))


def statements(block: Block, *, narration: bool = True) -> Iterator[Statement]:
    """Every statement, each before those inside it."""
    waiting = list(reversed(block))
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, If):
            waiting += reversed(node.then + node.otherwise)
        elif isinstance(node, For | Loop) or (narration and isinstance(node, Narrate)):
            waiting += reversed(node.body)


def actions(block: Block) -> Iterator[Statement | Action]:
    """Every statement, with its action in place of each `Perform`."""
    return (node.action if isinstance(node, Perform) else node for node in statements(block))


def with_blocks(statement: Statement, change: Callable[[Block], Block]) -> Statement:
    """With the branches of an `If`, or the body of a loop, changed."""
    if isinstance(statement, If):
        then, otherwise = change(statement.then), change(statement.otherwise)
        return If(statement.span, statement.condition, then, otherwise)
    if isinstance(statement, For | Loop):
        return replace(statement, body=change(statement.body))
    return statement


def rewrite(block: Block, special: Callable[[Any], Any]) -> Block:
    """A copy in which each statement is what `special` gives for it, unless that is None."""

    def change(statement: Statement) -> Any:
        if (replaced := special(statement)) is not None:
            return replaced
        return with_blocks(statement, lambda inner: rebuild_all(inner, change))

    return rebuild_all(block, change)


def operands_of(statement: Node) -> list[Any]:
    """The expressions or the action that it has itself, without those of any block inside it."""
    return [child for child in children(statement) if isinstance(child, Typed)]


def falls_through(block: Block) -> bool:
    """Whether the statement after this block can be reached from it."""
    for statement in block:
        match statement:
            case _ if isinstance(statement, Leaving):
                return False
            case If() if not (falls_through(statement.then) or falls_through(statement.otherwise)):
                return False
            case Loop() if not any(own_jumps(statement.body, Break)):
                return False
    return True


def own_jumps(body: Block, sort: type[Break | Continue]) -> Iterator[Statement]:
    """Those that belong to the loop whose body this is."""
    for statement in body:
        if isinstance(statement, If):
            yield from own_jumps(statement.then + statement.otherwise, sort)
        elif isinstance(statement, sort):
            yield statement


def place_of(node: Node) -> Place | None:
    """What the node reads or stores."""
    match node:
        case Get() | Set():
            return node.local
        case GetField() | SetField() | CallField():
            return node.field
        case GetVariable() | SetVariable():
            return node.variable
    return None


def reads_in(*code: Node) -> list[Local]:
    return [node.local for node in each(Get, *code)]


def stores_in(block: Block) -> Counter[Local]:
    stores = (node for node in statements(block) if isinstance(node, Set | Perform | For | Gather))
    return Counter(store.local for store in stores if store.local)


def updated_place(store: Statement) -> Place | None:
    """The place, if the statement stores what a primitive makes of that place's own value."""
    if not (isinstance(store, Store) and isinstance(store.value, Op) and store.value.operands):
        return None
    read, place = store.value.operands[0], place_of(store)
    if isinstance(store, SetField) and isinstance(read, GetField):
        return place if read.field is place and is_same(read.record, store.record) else None
    return place if place_of(read) is place else None


def is_same(first: Expression, second: Expression | None) -> bool:
    """Whether they are one variable, one constant or one node."""
    if isinstance(first, Get) and isinstance(second, Get):
        return first.local is second.local
    if isinstance(first, Const) and isinstance(second, Const):
        return first.value is second.value
    return first is second


def plain_dice(dice: Expression) -> tuple[Expression, Expression] | None:
    """Their number and their sides, if they are only added up."""
    match dice:
        case Const(value=Dice(terms=[(1, (count, 1, sides, (), (), (), (), _))])):
            return number(dice.span, count), number(dice.span, sides)
        case Op(primitive=Primitive.DICE, operands=[how_many, size, _]) if size.type is INT:
            return how_many, size
    return None


# Shorthands


def number(span: Span, value: int) -> Const:
    return Const(span, INT, value)


def op(primitive: Primitive, type_: Type, first: Expression, *rest: Expression) -> Op:
    return Op(first.span, type_, primitive, (first, *rest))


def negated(condition: Expression) -> Expression:
    if isinstance(condition, Op) and condition.primitive is Primitive.NOT:
        return condition.operands[0]
    return op(Primitive.NOT, BOOL, condition)


def assign(span: Span, local: Local, value: Expression | Action) -> Set | Perform:
    return Perform(span, local, value) if isinstance(value, Action) else Set(span, local, value)


def held(value: Expression | Action, body: list[Statement]) -> Const | Get:
    """An expression that can be read many times, for a value that is worked out once in `body`."""
    if isinstance(value, Const | Get):
        return value
    local = Local("", value.type, value.span)
    body.append(assign(value.span, local, value))
    return get(local)
