"""The built-in functions. Importing a module of them registers them."""

from __future__ import annotations

from dataclasses import replace

from rulekeep_dsl.checker.expressions.arguments import abandon
from rulekeep_dsl.checker.expressions.builtins import chance, content, lists, numbers, records, text
from rulekeep_dsl.checker.expressions.builtins.registry import BUILT_INS, Use
from rulekeep_dsl.checker.scope import Scope
from rulekeep_dsl.codes import Code
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.types import Type

__all__ = ["BUILT_INS", "call", "chance", "content", "lists", "numbers", "records", "text"]


def call(scope: Scope, node: s.Call, hint: Type | None) -> t.Expression:
    built_in = BUILT_INS[node.name.text]
    named = any(argument.name for argument in node.arguments) and node.name.text != "spawn"
    if named or not built_in.accepts(len(node.arguments)):
        message = f"`{node.name.text}` takes " + (
            "no named arguments" if named else "other arguments"
        )
        scope.error(Code.ARGUMENTS, message, node.span, f"it is {built_in.signature}")
        return abandon(scope, node)
    return replace(built_in.check(Use(scope, node, hint)), span=node.span)
