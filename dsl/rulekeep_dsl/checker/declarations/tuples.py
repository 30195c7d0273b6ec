"""Declares tuples, each after any that it is made of."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rulekeep_dsl import limits
from rulekeep_dsl.checker import written_types
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.codes import Code
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.names import split
from rulekeep_dsl.typed.symbols import Local, Tuple


def declare(checker: Checker, declarations: Sequence[s.Declaration]) -> None:
    waiting: dict[Tuple, s.Tuple] = {}
    for node in s.only(s.Tuple, declarations):
        checker.check_usable(node.name)
        symbol = Tuple(*node.named)
        for other in checker.program.types.called(symbol.name):
            if other.pack == symbol.pack:
                first = ("it is also declared", other.span)
                checker.error(
                    Code.DUPLICATE, f"`{symbol}` is declared twice", symbol.span, "", first
                )
        if checker.declare(checker.program.tuples, symbol):
            waiting[symbol] = node
    for _ in range(limits.NESTED_TUPLES):
        unfinished = {symbol.name for symbol in waiting}
        for symbol, node in list(waiting.items()):
            if unfinished.isdisjoint(name for part in node.parts for name in _names_in(part.type)):
                symbol.parts = _parts(checker, waiting.pop(symbol))
    for symbol in waiting:
        message = f"`{symbol}` holds itself, or tuples more than {limits.NESTED_TUPLES} deep"
        checker.error(Code.CYCLE, message, symbol.span, "make it a kind")
        checker.doubtful.update(part.name.text for part in waiting[symbol].parts)


def _names_in(written: s.Type) -> Iterator[str]:
    if isinstance(written, s.TypeName):
        yield split(written.name.text)[1]
        yield from (name for inner in written.arguments for name in _names_in(inner))


def _parts(checker: Checker, node: s.Tuple) -> tuple[Local, ...]:
    parts: dict[str, Local] = {}
    for written in node.parts:
        type_, name = written_types.resolve(checker, written.type), written.name.text
        if written.changing or written.default:
            checker.error(Code.SYNTAX, "a tuple's part has only a name and a type", written.span)
        elif name in parts:
            checker.error(Code.DUPLICATE, f"`{name}` is declared twice", written.span)
        elif not types.is_hashable(type_):
            checker.error(Code.TYPE, "a tuple cannot hold a map", written.type.span)
        parts[name] = Local(name, type_, written.name.span)
    if not 0 < len(parts) <= limits.TUPLE_PARTS:
        message = f"a tuple has from 1 to {limits.TUPLE_PARTS} parts"
        checker.error(Code.LIMIT, message, node.name.span)
    return tuple(parts.values())[: limits.TUPLE_PARTS]
