"""Which entries play has reached: those that it has read, run, copied, shown or looked up."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import replace
from typing import Any

from rulekeep_dsl.packs.renames import paths_around
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Condition, Entry
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import Type


def with_read_probes(program: Program) -> Program:
    """A copy in which a record passes through the host's `reading` on its way to such a use."""
    return program.rewritten(lambda _, body: t.rebuild_all(body, _probed))


def _probed(node: Any) -> Any:
    match node := t.rebuild(node, _probed):
        case t.GetField():
            return replace(node, record=_reading(node.record))
        case t.CallField(arguments=[record, *rest]):
            return replace(node, arguments=(_reading(record), *rest))
        case t.Call() | t.Go():
            passed = (_reading(each) if _is_label(each.type) else each for each in node.arguments)
            return replace(node, arguments=tuple(passed))
        case t.New(original=original) if original:
            return replace(node, original=_reading(original))
        case t.Op(primitive=P.TEXT_OF | P.LOOK_UP | P.LOOK_UP_OR):
            return replace(node, operands=tuple(map(_reading, node.operands)))
    return node


def _is_label(type_: Type) -> bool:
    """Whether its records hold only words. Such a one, as a trigger is, works by being passed."""
    kind = types.present(type_)
    return isinstance(kind, types.Kind) and all(_is_word(field.type) for field in kind.fields)


def _is_word(type_: Type) -> bool:
    if isinstance(inner := types.present(type_), types.ListOf):
        return _is_word(inner.item)
    return inner in (types.TEXT, types.BOOL) or isinstance(inner, types.Enumeration)


def _reading(value: t.Expression) -> t.Expression:
    if not types.is_record(types.present(value.type)) or isinstance(value.type, Condition):
        return value
    return t.HostCall(value.span, value.type, Request.READING, (value,))


def unreached(program: Program, packs: Container[str], read: Container[Entry]) -> list[Entry]:
    """Those with an id of their own. An entry stands for any that are written inside it."""
    named = {symbol for _, _, symbol in program.named() if symbol.pack in packs}
    missed = [entry for entry in program.content if entry in named and entry not in read]
    paths = {entry.key for entry in missed}
    return [entry for entry in missed if paths.isdisjoint(paths_around(entry.key))]
