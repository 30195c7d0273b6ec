"""The typed tree, which is lowered to the flat code that back ends run.

It is far smaller than the language: events, conditions, modifiers, questions and comprehensions
have all become routines, variables and loops by the time the checker is done.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from functools import cache
from operator import attrgetter
from typing import Any, TypeAlias, TypeVar

from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax.tree import Node, node
from rulekeep_dsl.typed.dice import Dice
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Entry, Local, Question, Routine, Variable
from rulekeep_dsl.typed.types import Field, Kind, Type

Value: TypeAlias = Any
"""An int (an enum member is its place), bool, str, None, `Dice`, record, tuple or dict.

Tuples are lists and structs. Dicts are maps, and are never changed in place. In a `Const` a record
is its `Entry`, and a field's code is its `Routine`.
"""


class Primitive(Enum):
    """Operations that only read. The comments give the operands where the name does not."""

    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE_DOWN = auto()
    DIVIDE_UP = auto()
    MOD = auto()
    ABS = auto()
    MIN = auto()  # two or more numbers
    MAX = auto()
    BOUNDED = auto()  # a number, which must be within the limit
    NOT = auto()
    EQUAL = auto()
    LESS = auto()
    AT_MOST = auto()
    IS_KIND = auto()  # record, Const(kind)
    ID = auto()
    CERTAIN = auto()  # an optional, which must not be none

    LIST = auto()  # the items; a struct is made the same way
    RANGE = auto()
    COUNT = auto()
    CONTAINS = auto()  # list or map, item
    ITEM = auto()  # list, place from 1
    JOIN_LISTS = auto()
    WITH_ITEM = auto()  # list, place, item
    WITHOUT_ITEM = auto()  # list, item
    PLACE_OF = auto()  # list, item
    TAKE = auto()
    DROP = auto()
    REVERSED = auto()
    SORTED = auto()
    SORTED_BY_KEY = auto()  # a list of (key, item)
    DISTINCT = auto()
    SUM = auto()
    LEAST = auto()  # a list
    GREATEST = auto()
    UNMATCHED = auto()  # two lists, as for the next two
    BEATING = auto()
    PAIR_OFF = auto()
    START_GATHERING = auto()  # an empty list, which only `Gather` may add to
    GATHERED = auto()

    MAP = auto()  # a list of (key, value)
    LOOK_UP = auto()  # map, key
    LOOK_UP_OR = auto()  # map, key, the value if it is missing
    WITH_KEY = auto()  # map, key, value
    WITHOUT_KEY = auto()
    KEYS = auto()
    VALUES = auto()
    TOTAL_WEIGHT = auto()  # a map of weights
    BY_WEIGHT = auto()  # a map of weights, a number from 1 to its total

    TEXT = auto()  # the pieces
    PHRASE = auto()  # Const(message), a text for each gap; it stands for a TEXT that players read
    PLURAL = auto()  # Const(the language's rule), a number, the forms
    TEXT_OF = auto()  # as people read it
    ID_OF = auto()  # as scripts and JSON write it
    JOIN_TEXT = auto()
    SIGNED = auto()
    CAPITALISED = auto()
    LETTERS = auto()
    IS_TYPABLE = auto()  # a text, its greatest length

    DICE = auto()  # the arguments of `make_dice`
    FLAT_DICE = auto()  # a number, as dice
    ADD_DICE = auto()
    SCALE_DICE = auto()
    MIX_DICE = auto()  # the arguments of `mix_dice`
    NAME_DICE = auto()  # dice, a label
    DICE_LEAST = auto()
    DICE_MOST = auto()
    DICE_TOTAL_IN = auto()  # dice, the least, the most
    DICE_MEAN = auto()  # dice, a number to multiply it by
    DICE_CONSTANT = auto()
    DICE_PRICE = auto()  # the steps that rolling them costs
    PARTS = auto()  # the labelled parts of a value's result


@node
class Typed(Node):
    type: Type


@node
class Const(Typed):
    value: Value
    is_leaf = True


@node
class Get(Typed):
    local: Local
    is_leaf = True


@node
class GetVariable(Typed):
    variable: Variable
    is_leaf = True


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
    primitive: Primitive
    operands: tuple[Expression, ...]


@node
class Choose(Typed):
    """One of two values, by a test. `and` and `or` are these, with a constant in one branch."""

    condition: Expression
    then: Expression
    otherwise: Expression


@node
class Do(Typed):
    """Runs the statements, then gives the result."""

    body: Block
    result: Expression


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
    """A new record with these fields. With an `original` it is a copy, and they are its changes."""

    kind: Kind
    original: Expression | None
    fields: tuple[Field, ...]
    values: tuple[Expression, ...]


@node
class Roll(Typed):
    """Gives a `ROLL`, or a `TRIAL` if it has a target. `labels` name the `bonuses`.

    `extra` are the dice that modifiers add, which count in the total alone.
    """

    dice: Expression
    bonuses: tuple[Expression, ...]
    labels: tuple[str, ...]
    target: Expression | None
    title: Expression
    extra: Expression | None = None


@node
class Lot(Typed):
    """A fair number from 1 to `count`. A lot among one uses no die.

    It picks from the list or the map of weights `among`, so that a save can name what was drawn.
    """

    count: Expression
    among: Expression | None = None


@node
class Shuffle(Typed):
    """Each item in turn is drawn by lot from those that remain."""

    items: Expression


@node
class Ask(Typed):
    question: Question
    arguments: tuple[Expression, ...]


@node
class Deferred(Typed):
    """A call that is not made, but handed to the host so that it can work out the odds."""

    routine: Routine
    arguments: tuple[Expression, ...]


@node
class HostCall(Typed):
    """Calls the method `request` of the host: to show something, fill a menu, or script a test."""

    request: Request
    arguments: tuple[Expression, ...]


Expression: TypeAlias = (
    Const | Get | GetVariable | GetField | GetPart | Op | Choose | Do | Call | CallField | New
    | Roll | Lot | Shuffle | Ask | Deferred | HostCall
)  # fmt: skip


@node
class Set(Node):
    local: Local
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
class Evaluate(Node):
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
class Break(Node):
    pass


@node
class Continue(Node):
    pass


@node
class Return(Node):
    """A rule with no result returns the constant None."""

    value: Expression


@node
class Go(Node):
    routine: Routine
    arguments: tuple[Expression, ...]


@node
class Fail(Node):
    message: Expression


@node
class Aside(Node):
    """Statements that only read and show, so they are left out when nobody is listening."""

    body: Block


Statement: TypeAlias = (
    Set | Gather | SetVariable | SetField | Log | Evaluate | If | For | Loop | Break | Continue
    | Return | Go | Fail | Aside
)  # fmt: skip
Block: TypeAlias = tuple[Statement, ...]

AnyNode = TypeVar("AnyNode", bound=Node)
READS = Const | Get | GetVariable | GetField | GetPart | Op | Choose
"""The expressions that do nothing themselves but read."""


def children(parent: Node) -> list[Any]:
    """The nodes directly inside, in the order that they run."""
    found: list[Any] = []
    for value in _getter(parent.__match_args__)(parent):
        if isinstance(value, Node):
            found.append(value)
        elif type(value) is tuple and value and isinstance(value[0], Node):
            found += value
    return found


@cache
def _getter(names: tuple[str, ...]) -> Callable[[Node], tuple[Any, ...]]:
    return attrgetter(*names) if names[1:] else lambda node: (node.span,)


def walk(*roots: Node) -> Iterator[Any]:
    """Every node, each before those inside it."""
    waiting = list(reversed(roots))
    while waiting:
        yield (current := waiting.pop())
        if not current.is_leaf:
            waiting += children(current)[::-1]


def each(sort: type[AnyNode], *roots: Node) -> Iterator[AnyNode]:
    """Every node of one sort."""
    return (found for found in walk(*roots) if isinstance(found, sort))


def draws(*roots: Node) -> Iterator[Set]:
    """Where `draw` takes from a local variable, which is all that an expression can do to one."""
    inside = (statement for expression in each(Do, *roots) for statement in expression.body)
    return (store for store in inside if isinstance(store, Set) and store.local.name)


def is_drawn_from(local: Local, *roots: Node) -> bool:
    return any(draw.local is local for draw in draws(*roots))


def leaves(value: Value) -> Iterator[Value]:
    """All that a value holds, however deeply, but for its lists, maps and structs themselves."""
    if isinstance(value, tuple | list | dict) and not isinstance(value, Dice):
        for part in value.items() if isinstance(value, dict) else value:
            yield from leaves(part)
    else:
        yield value


def entries_in(value: Value) -> Iterator[Entry]:
    return (leaf for leaf in leaves(value) if isinstance(leaf, Entry))


def written_in(text: Expression) -> Iterator[Expression]:
    """The values that a text shows whole."""
    match text:
        case Op(primitive=Primitive.TEXT):
            yield from (value for piece in text.operands for value in written_in(piece))
        case Op(primitive=Primitive.TEXT_OF | Primitive.SIGNED):
            yield text.operands[0]


def rebuild(parent: AnyNode, change: Callable[[Any], Any]) -> AnyNode:
    """A copy with `change` applied to each child. A statement may become a tuple of statements."""
    if parent.is_leaf:
        return parent
    values = list(_getter(parent.__match_args__)(parent))
    for place, value in enumerate(values):
        if isinstance(value, Node):
            values[place] = change(value)
        elif type(value) is tuple and value and isinstance(value[0], Node):
            values[place] = rebuild_all(value, change)
    return type(parent)(*values)


def rebuild_all(nodes: tuple[Any, ...], change: Callable[[Any], Any]) -> tuple[Any, ...]:
    changed: list[Any] = []
    for result in map(change, nodes):
        changed += result if type(result) is tuple else (result,)
    return tuple(changed)


def rewrite(block: Block, special: Callable[[Any], Any]) -> Block:
    """A copy in which each node is replaced by what `special` gives for it, unless that is None."""

    def change(node: Any) -> Any:
        replaced = special(node)
        return rebuild(node, change) if replaced is None else replaced

    return rebuild_all(block, change)


def set_before(place: Span, nodes: Sequence[Node]) -> Iterator[Local]:
    """The variables that are set on the way to a place, and not in a block that has ended."""
    for current in nodes:
        if any(part.span == place for part in walk(current)):
            yield from [current.local] if isinstance(current, For) else ()
            yield from set_before(place, children(current))
            return
        if isinstance(current, Set):
            yield current.local


def falls_through(block: Block) -> bool:
    """Whether the statement after this block can be reached from it."""
    return all(map(_passes, block))


def _passes(statement: Statement) -> bool:
    match statement:
        case Return() | Go() | Fail() | Break() | Continue():
            return False
        case If():
            return falls_through(statement.then) or falls_through(statement.otherwise)
        case Loop():
            return breaks(statement.body)
    return True


def breaks(body: Block) -> bool:
    """Whether a loop's body has a `Break` of its own."""
    return any(
        breaks(node.then + node.otherwise) if isinstance(node, If) else isinstance(node, Break)
        for node in body
    )
