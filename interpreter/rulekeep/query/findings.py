"""The answer to a query, whether it was solved or sampled."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from rulekeep.chance.distribution import Distribution
from rulekeep.query.query import CheckedQuery
from rulekeep.runtime.outcomes import STOPPED
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.types import BOOL, INT, Enumeration, Type

if TYPE_CHECKING:
    from rulekeep.simulate.counting import Tally

Outcome = int | str
"""A number, or else a value's id. Either way, `str` gives the id."""


@dataclass(frozen=True, slots=True)
class Quantity:
    """An expression that was measured, and its odds."""

    title: str
    type: Type
    odds: Distribution[Outcome]

    @classmethod
    def of(cls, title: str, type_: Type, by_id: Distribution[str]) -> Quantity:
        """Puts the values in their own order, or likeliest first if they have none."""
        odds = by_id.renamed(lambda id_: outcome_called(id_, type_))
        chances = {value: odds.chances[value] for value in in_order(odds.chances, type_)}
        return cls(title, type_, replace(odds, chances=chances))

    @property
    def chances_by_id(self) -> dict[str, Fraction]:
        return {str(value): chance for value, chance in self.odds.chances.items()}

    @property
    def at_least(self) -> Mapping[Outcome, Fraction]:
        """The chance of each value or a later one, if all are numbers or members of an enum."""
        is_ordered = len(ranked(self.odds.chances, self.type)) == len(self.odds.chances)
        return self.odds.at_least if is_ordered else {}


def outcome_called(id_: str, type_: Type) -> Outcome:
    return int(id_) if types.present(type_) is INT and id_ not in ("none", STOPPED) else id_


def ranked(outcomes: Iterable[Outcome], type_: Type) -> list[Outcome]:
    """Those of the outcomes that are numbers or members of an enum, from first to last."""
    found = set(outcomes)
    if isinstance(inner := types.present(type_), Enumeration):
        return [member.name for member in inner.members if member.name in found]
    return [*sorted(outcome for outcome in found if isinstance(outcome, int))]


def in_order(chances: Mapping[Outcome, Fraction], type_: Type) -> list[Outcome]:
    """The outcomes as they are listed: by rank where they have one, and else likeliest first."""
    is_bool = types.present(type_) is BOOL
    own = ["false", "true"] if is_bool else ranked(chances, type_)
    first = dict.fromkeys(value for value in ("none", *own) if own and value in chances)
    rest = sorted(chances.keys() - first, key=lambda value: (-chances[value], str(value)))
    return [*first, *rest]


@dataclass(frozen=True, slots=True)
class Findings:
    """The odds of a query's result and of what it watches. `tally` is there if they are sampled,
    and `habits` if its players have practised.
    """

    result: Quantity
    watch: list[Quantity]
    seconds: float
    tally: Tally | None = None
    habits: list[str] | None = None

    @property
    def quantities(self) -> list[Quantity]:
        return [self.result, *self.watch]

    @property
    def unresolved(self) -> Fraction:
        return self.result.odds.unresolved

    @classmethod
    def of_tally(cls, query: CheckedQuery, tally: Tally) -> Findings:
        result = Distribution.of_counts(tally.result)
        watch = [
            Quantity.of(text, routine.result, Distribution.of_counts(tally.watch.get(text, {})))
            for text, routine in query.watched.items()
        ]
        main = query.main
        quantity = Quantity.of(main.name, main.result, result)
        return cls(quantity, watch, tally.seconds, tally, query.habits)
