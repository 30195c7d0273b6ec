"""Turns the texts that authors wrote into phrases, for code whose words a player reads."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from rulekeep.runtime import phrases
from rulekeep.runtime.phrases import LIST_WORDS, Message
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax.words import RESERVED
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Routine
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import NOTHING, TEXT

_ONLY_READ = (P.EQUAL, P.CONTAINS, P.LETTERS)
_ON_CODE = "This is code, which a description may quote. Put it in words."
_QUOTED = re.compile(r'"[^"]*"')
_PATH = re.compile(r"\b[^\W\d][\w.]*+(?![(:])")


def with_marked_data(program: Program) -> Program:
    """A copy in which the texts of entries, defaults and settings are phrases."""
    content = {
        entry: {
            field: _data(given, f"{entry.kind}.{field}", f"{entry}.{field}", field.doc.text)
            for field, given in fields.items()
        }
        for entry, fields in program.content.items()
    }
    defaults = program.defaults | {
        field: _data(default, f"{kind}.{field}", field.doc.text)
        for kind in program.kinds
        for field in kind.own_fields
        if isinstance(default := program.defaults.get(field), t.Const)
    }
    initial = {
        variable: _data(start, variable.name.partition(" ")[0], variable.doc.text)
        for variable, start in program.initial.items()
    }
    return replace(program, content=content, defaults=defaults, initial=initial)


def _data(given: t.Const, context: str, *notes: str) -> t.Const:
    if not isinstance(given.value, str | tuple | dict) or not given.value:
        return given
    return replace(given, value=_value(given.value, context, given.span, notes))


def _value(value: Value, context: str, span: Span, notes: Sequence[str] = ()) -> Value:
    if isinstance(value, str):
        return phrases.marked(value, context, span.pack, span, *notes)
    if type(value) is tuple:
        return tuple(_value(item, context, span, notes) for item in value)
    if type(value) is dict:
        return dict(_pair(key, item, context, span, notes) for key, item in value.items())
    return value


def _pair(key: Value, item: Value, context: str, span: Span, notes: Sequence[str]) -> Value:
    if not isinstance(key, Routine):
        return _value((key, item), context, span, notes)
    # This is what `written` gives. A description may quote a formula, which words can replace.
    is_formula = key.role is Role.FORMULA
    return key, _value(item, context, key.span, (key.name, _ON_CODE)) if is_formula else item


def marked(routine: Routine, body: t.Block) -> t.Block:
    """The same code, at the same price. Ids, errors and texts that are only compared are left."""
    owner, _, field = routine.name.rpartition(".")
    is_in_field = owner and routine.parameters and routine.parameters[0].name == "self"
    context = f"{routine.parameters[0].type}.{field}" if is_in_field else routine.name
    return t.rebuild_all(body, _Marker(context.partition(" ")[0]))


def _is_written_out(node: Any) -> bool:
    return bool(node.is_leaf) or getattr(node, "primitive", None) is P.TEXT


class _Marker:
    def __init__(self, context: str) -> None:
        self._context = context

    def __call__(self, node: Any) -> Any:
        match node:
            case t.Const():
                return _data(node, self._context)
            case t.Op(primitive=P.TEXT):
                return self._phrase(node, _Gaps())
            case t.Op(primitive=P.PLURAL, operands=[rule, number, *forms]):
                gaps = _Gaps()
                forms = [self._phrase(form, gaps) for form in forms]
                return replace(node, operands=(rule, self(number), *forms))
            case t.Op(primitive=P.JOIN_TEXT, operands=[items, _, t.Const(value=last)]) if (
                last in LIST_WORDS and getattr(node.operands[1], "value", None) == ", "
            ):
                return replace(node, operands=(self(items), *node.operands[1:]))
            case t.Op() if node.primitive in _ONLY_READ:
                return t.rebuild(node, lambda each: each if _is_written_out(each) else self(each))
            case t.HostCall(request=Request.OPTION, arguments=[value, id_, label]):
                return replace(node, arguments=(value, id_, self(label)))
            case t.Roll():
                labels = tuple(_value(label, self._context, node.span) for label in node.labels)
                return t.rebuild(replace(node, labels=labels), self)
            case t.Fail():
                return node
        return t.rebuild(node, self)

    def _phrase(self, node: t.Expression, gaps: _Gaps) -> Any:
        if not (isinstance(node, t.Op) and node.primitive is P.TEXT):
            return self(node)
        if any(getattr(piece, "primitive", None) is P.ID_OF for piece in node.operands):
            return node  # The checker made it, as the key of a group.
        values = [piece for piece in node.operands if not isinstance(piece, t.Const)]
        names = dict(zip(values, gaps.names(values), strict=True))
        template = "".join(
            phrases.escaped(piece.value) if isinstance(piece, t.Const) else f"{{{names[piece]}}}"
            for piece in node.operands
        )
        notes = dict.fromkeys(_note_on(name, value) for value, name in names.items())
        message = Message(template, self._context, node.span.pack, node.span, tuple(notes))
        operands = t.Const(node.span, NOTHING, message), *map(self, values)
        return t.Op(node.span, TEXT, P.PHRASE, operands)


class _Gaps:
    """Names the gaps of one message. Its plural forms have the same name for the same code."""

    def __init__(self) -> None:
        self._names: dict[tuple[str, int], str] = {}

    def names(self, values: Sequence[t.Expression]) -> list[str]:
        """Code that is written twice has two names, unless nothing can change in between."""
        only_reads = all(isinstance(node, t.READS) for node in t.walk(*values))
        seen: Counter[str] = Counter()
        names = []
        for value in values:
            code = value.span.text
            seen[code] = 1 if only_reads else seen[code] + 1
            names.append(self._name((code, seen[code]), _name_for(value)))
        return names

    def _name(self, key: tuple[str, int], wanted: str) -> str:
        if key not in self._names:
            choices = (wanted if number == 1 else f"{wanted}_{number}" for number in count(1))
            self._names[key] = next(name for name in choices if name not in self._names.values())
        return self._names[key]


def _name_for(value: t.Expression) -> str:
    """`hero_hp` for `hero.hp`. It goes by the code as written, so that no mod can change it."""
    if isinstance(call := _unwrapped(value), t.Call):
        return call.routine.name.partition(" ")[0]
    paths = [
        path for path in _PATH.findall(_QUOTED.sub("", value.span.text)) if path not in RESERVED
    ]
    steps = paths[0].split(".") if paths else ["value"]
    return "_".join([step for step in steps if step not in ("self", "name")][-2:] or steps[-1:])


def _unwrapped(value: t.Expression) -> t.Expression:
    while isinstance(value, t.Op) and value.primitive in (P.TEXT_OF, P.CAPITALISED, P.SIGNED):
        value = value.operands[0]
    return value


def _note_on(name: str, value: t.Expression) -> str:
    code, type_ = " ".join(value.span.text.split()), types.present(_unwrapped(value).type)
    sort = "a number" if type_ is types.INT else type_
    return f"{{{name}}}: {sort}" if code == name else f"{{{name}}}: {sort}, from {code}"
