"""Features: all that a habit may look at. Each is something that the question itself shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from rulekeep.play.habits.keys import Keys, is_scalar
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Question
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import INT, ListOf, MapOf, Struct


class Sort(Enum):
    PARTICIPANT = auto()
    """The first argument, if it is a record."""
    SHOWN = auto()
    DEFAULT = auto()


class Feature(NamedTuple):
    """`value` is code that may read the question's parameters."""

    sort: Sort
    name: str
    value: t.Expression
    keys: Keys


def features_of(program: Program, question: Question) -> list[Feature]:
    """Its arguments, the figures in its prompt, and its default."""
    found: dict[str, Feature] = {}

    def add(sort: Sort, name: str, value: t.Expression) -> None:
        if (keys := Keys(program, value.type)).are_numbers:
            found.setdefault(name, Feature(sort, name, value, keys))

    arguments = tuple(map(build.get, question.parameters))
    for argument in arguments:
        is_participant = argument is arguments[0] and types.is_record(argument.type)
        for name, value in _parts(argument.local.name, argument):
            add(Sort.PARTICIPANT if is_participant else Sort.SHOWN, name, value)
    for name, value in _figures_said(program, question):
        add(Sort.SHOWN, name, value)
    if types.present(question.result) is not INT and not question.several:
        add(Sort.DEFAULT, "", build.call_for(question, question.usual))
    return list(found.values())


def _parts(name: str, value: t.Expression) -> Iterator[tuple[str, t.Expression]]:
    match value.type:
        case ListOf() | MapOf():
            yield f"count({name})", build.count(value)
            if value.type == ListOf(INT):
                yield f"sum({name})", build.op(P.SUM, INT, value)
        case Struct(parts=parts):
            for place, (part, type_) in enumerate(parts):
                yield from _parts(f"{name}.{part}", t.GetPart(value.span, type_, value, place))
        case _:
            yield name, value


def _figures_said(program: Program, question: Question) -> Iterator[tuple[str, t.Expression]]:
    """The numbers, truths and members that are written out, whole, every time that it is asked."""
    menu = program.bodies[question.menu]
    stores = Counter(node.local for node in t.walk(*menu) if isinstance(node, t.Set))
    lets: list[t.Set] = []
    for statement in menu:
        match statement:
            case t.Set() if stores[statement.local] == 1:
                lets.append(statement)
            case t.Aside(body=[t.Evaluate(value=t.HostCall(arguments=[text]) as call)]):
                for value in t.written_in(text) if call.request in _SAYING else ():
                    if is_scalar(value.type) and (alone := _with_lets(value, lets, question)):
                        yield " ".join(value.span.text.split()), alone
            case _ if any(t.each(t.Return, statement)):
                return


_SAYING = Request.PROMPT, Request.SAY


def _with_lets(value: t.Expression, lets: list[t.Set], question: Question) -> t.Expression | None:
    """The value with the `let`s that it needs; or None if it reads any other variable."""
    needed: list[t.Statement] = []
    nodes = list(t.walk(value))
    for let in reversed(lets):
        if any(isinstance(node, t.Get) and node.local is let.local for node in nodes):
            needed.insert(0, let)
            nodes += t.walk(let)
    given = {*question.parameters, *(n.local for n in nodes if isinstance(n, t.Set | t.For))}
    if all(node.local in given for node in nodes if isinstance(node, t.Get)):
        return build.do(needed, value)
    return None
