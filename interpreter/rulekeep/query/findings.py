"""The answer to a query, whether it was solved or sampled."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

from rulekeep.query.query import CheckedQuery
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.types import BOOL, INT, Enumeration, Type

if TYPE_CHECKING:
    from rulekeep.simulate.counting import Tally

_Z = 1.959964
"""How many standard errors either way make a 95% interval."""
STOPPED = "stopped"
"""The result of a run that `until` has ended."""
_NO_NUMBERS = ("none", STOPPED)


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Spread:
    """The chances of one expression's values, by id. If they are sampled, it was over `runs`."""

    title: str
    type: Type
    chances: dict[str, Fraction]
    runs: int | None = None

    @classmethod
    def of(
        cls, title: str, type_: Type, chances: Mapping[str, Fraction], runs: int | None = None
    ) -> Spread:
        """Puts the values in their own order, or likeliest first if they have none."""
        match types.present(type_):
            case types.Basic.INT:
                ids = sorted((id_ for id_ in chances if id_ not in _NO_NUMBERS), key=int)
                ids = ["none", *ids] if "none" in chances else ids
            case Enumeration(members=members):
                names = dict.fromkeys(["none", *(member.name for member in members)])
                ids = [name for name in names if name in chances]
            case inner if inner is BOOL:
                ids = [name for name in ("none", "false", "true") if name in chances]
            case _:
                ids = sorted(chances, key=lambda id_: (-chances[id_], id_))
        return cls(title, type_, {id_: chances[id_] for id_ in (*ids, *chances)}, runs)

    @property
    def mean(self) -> Fraction | None:
        """For numbers: the mean of the outcomes that were resolved."""
        if self.type is not INT or not self.chances or STOPPED in self.chances:
            return None
        total = sum(int(value) * chance for value, chance in self.chances.items())
        return total / sum(self.chances.values(), Fraction(0))

    @property
    def mean_margin(self) -> float:
        """How far either way the 95% interval of a sampled mean reaches."""
        if not self.runs or (mean := self.mean) is None:
            return 0
        variance = sum(chance * (int(id_) - mean) ** 2 for id_, chance in self.chances.items())
        return _Z * sqrt(variance / max(1, self.runs - 1))

    @property
    def at_least(self) -> dict[str, Fraction]:
        """For numbers and enum members: the chance of each value or a later one."""
        is_ordered = self.type is INT or isinstance(self.type, Enumeration)
        if not is_ordered or STOPPED in self.chances:
            return {}
        found, so_far = {}, Fraction(0)
        for value, chance in reversed(self.chances.items()):
            found[value] = so_far = so_far + chance
        return found

    def count(self, value: str) -> int:
        return int(self.chances.get(value, 0) * (self.runs or 0))

    def interval(self, value: str) -> Interval:
        """Wilson's 95% interval, which holds up for rare values and for few runs."""
        share = float(self.chances.get(value, 0))
        if not self.runs:
            return Interval(share, share)
        pull = _Z**2 / self.runs
        middle = (share + pull / 2) / (1 + pull)
        margin = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return Interval(middle - margin if share else 0, middle + margin if share < 1 else 1)


@dataclass(frozen=True, slots=True)
class Findings:
    """`reason` and `crowded` say why some chance is unresolved, as in `odds.Distribution`."""

    result: Spread
    watch: list[Spread]
    seconds: float
    unresolved: Fraction = Fraction(0)
    reason: str | None = None
    crowded: Span | None = None
    tally: Tally | None = None

    @property
    def spreads(self) -> list[Spread]:
        return [self.result, *self.watch]

    @classmethod
    def of_tally(cls, query: CheckedQuery, tally: Tally) -> Findings:
        def spread(title: str, type_: Type, counts: Mapping[str, int]) -> Spread:
            shares = {value: Fraction(count, counted) for value, count in counts.items()}
            return Spread.of(title, type_, shares, counted)

        counted = tally.result.total()
        watch = [
            spread(text, routine.result, tally.watch.get(text, {}))
            for text, routine in query.watched.items()
        ]
        result = spread(query.main.name, query.main.result, tally.result)
        return cls(result, watch, tally.seconds, tally=tally)
