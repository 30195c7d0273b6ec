"""How a built-in is declared. Its signature and docstring are what authors are shown."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from rulekeep_dsl.checker.scope import Scope
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.types import (
    ListOf,
    Type,
)


@dataclass(frozen=True, slots=True)
class Use:
    """One call of a built-in, with ways to check each argument."""

    scope: Scope
    node: s.Call
    hint: Type | None

    @property
    def name(self) -> str:
        return self.node.name.text

    @property
    def span(self) -> Span:
        return self.node.span

    def __getitem__(self, place: int) -> s.Expression:
        return self.node.arguments[place].value

    def __len__(self) -> int:
        return len(self.node.arguments)

    def typed(self, place: int, wanted: Type) -> t.Expression:
        return self.scope.expect(self[place], wanted)

    def plain(self, place: int, hint: Type | None = None) -> t.Expression:
        return self.scope.plain(self[place], hint)

    def list(self) -> tuple[t.Expression, Type]:
        item_hint = self.hint.item if isinstance(self.hint, ListOf) else self.hint
        return self.scope.a_list(self[0], item_hint)


@dataclass(frozen=True, slots=True)
class BuiltIn:
    """A built-in function: what authors are shown, and what checks a call of it."""

    signature: str
    description: str
    check: Callable[[Use], t.Expression]

    def accepts(self, count: int) -> bool:
        parameters = self.signature.partition("(")[2].removesuffix(")").split(", ")
        least = sum(not parameter.startswith(("[", "...")) for parameter in parameters)
        return least <= count and (count <= len(parameters) or "..." in self.signature)


BUILT_INS: dict[str, BuiltIn] = {}
_Check = Callable[[Use], t.Expression]


def built_in(signature: str, description: str = "") -> Callable[[_Check], _Check]:
    def register(check: _Check) -> _Check:
        BUILT_INS[signature.partition("(")[0]] = BuiltIn(
            signature, description or check.__doc__ or "", check
        )
        return check

    return register
