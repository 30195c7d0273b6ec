"""The actions that take the place of rolls and shuffles whose lists are only partly seen."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from rulekeep.exact.pools.views import Views
from rulekeep.ir import nodes as ir
from rulekeep_dsl.syntax.tree import node
from rulekeep_dsl.typed.symbols import Routine


class Source(Enum):
    DICE = auto()
    """Its operand is the dice. It gives a natural and faces."""
    REPEAT = auto()
    """Its operands are how many times, and then the arguments of `routine`, which gives an item."""
    DECK = auto()
    """Its operand is the cards. Its views say where the hands lie among them."""
    LIST = auto()
    """Its operand is a list that is still growing."""


@dataclass(frozen=True, eq=False)
class Recipe:
    """`operands`, and what its views are given, are places among the action's operands."""

    source: Source
    operands: tuple[Any, ...]
    views: Views
    routine: Routine | None = None
    reads_natural: bool = False


@node
class Deal(ir.Typed):
    """A point of chance, which gives a stand-in for each of its recipes: one, or two opposed."""

    recipes: tuple[Recipe, ...]
    operands: tuple[ir.Expression, ...]


@node
class StandIn(ir.Typed):
    """Gives the first list that was met among those that can never be told from this one."""

    recipe: Recipe
    operands: tuple[ir.Expression, ...]
