"""Boils many decisions down to a few rows that a designer can read."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from typing import NamedTuple

from rulekeep.exact.best_play.situations import Situation

_MOST_ROWS = 20
_FAIR = 0.9
"""Rows that are right less often than this say less than a list of the commonest cases."""
_MOST_COLUMNS = 6
_MOST_WORDS = 8
_NOTHING = 1e-15
ANY = "any"
ABSENT = "-"
"""The rules hold nothing of that name at this decision, or the player does not know it."""


class Decision(NamedTuple):
    """`good` are all the answers that are as good as the one that is chosen."""

    situation: Situation
    answer: str
    good: frozenset[str]
    weight: float


class Row(NamedTuple):
    """`share` of the decisions fit it, and its answer is a best one in `accuracy` of those."""

    when: dict[str, str]
    answer: str
    share: float
    accuracy: float


class _Test(NamedTuple):
    """A number passes if it is at most the value, and anything else if it is the value."""

    name: str
    value: int | str

    def passes(self, situation: Situation) -> bool:
        found = situation.get(self.name)
        if isinstance(self.value, int):
            return isinstance(found, int) and found <= self.value
        return found == self.value


@dataclass
class _Branch:
    decisions: Sequence[Decision]
    path: tuple[tuple[_Test, bool], ...] = ()

    def __post_init__(self) -> None:
        self.weight = sum(decision.weight for decision in self.decisions)
        answers = dict.fromkeys(decision.answer for decision in self.decisions)
        self.wrong, self.answer = min((self._wrong_with(answer), answer) for answer in answers)
        self.sides: list[_Branch] = []

    @cached_property
    def split(self) -> tuple[float, _Test] | None:
        """The test that gains most, after what it gains."""
        splits = _splits(self.decisions) if self.wrong else ()
        return max(splits, key=lambda split: round(split[0], 12), default=None)

    def row(self, when: dict[str, str], total: float) -> Row:
        return Row(when, self.answer, self.weight / total, 1 - self.wrong / self.weight)

    def _wrong_with(self, answer: str) -> float:
        return sum(each.weight for each in self.decisions if answer not in each.good)

    def divide(self, test: _Test) -> None:
        for verdict in (True, False):
            own = [each for each in self.decisions if test.passes(each.situation) is verdict]
            self.sides.append(_Branch(own, (*self.path, (test, verdict))))

    def leaves(self) -> list[_Branch]:
        return [leaf for side in self.sides for leaf in side.leaves()] or [self]

    def prune(self) -> None:
        for side in self.sides:
            side.prune()
        if len({leaf.answer for leaf in self.leaves()}) == 1:
            self.sides = []


def table_of(decisions: Sequence[Decision], arguments: Container[str], total: float) -> list[Row]:
    """A decision tree, of the question's arguments if they are enough; or the commonest cases.

    The `total` weight includes that of any decisions that were too rare to be looked at.
    """
    texts = {
        fact for each in decisions for fact in each.situation.items() if isinstance(fact[1], str)
    }
    variety = Counter(name for name, _ in texts)
    for is_used in arguments.__contains__, lambda name: variety[name] <= _MOST_WORDS:
        root = _tree(
            [
                each._replace(
                    situation={
                        name: value for name, value in each.situation.items() if is_used(name)
                    }
                )
                for each in decisions
            ]
        )
        if not (wrong := sum(leaf.wrong for leaf in root.leaves())):
            break
    if wrong > (1 - _FAIR) * root.weight:
        return _commonest(decisions, total)
    return [leaf.row(_conditions(leaf), total) for leaf in root.leaves()]


def _tree(decisions: Sequence[Decision]) -> _Branch:
    """It is grown where that gains most."""
    root = _Branch(decisions)
    while len(leaves := root.leaves()) < _MOST_ROWS and (
        open_ := [(leaf, *leaf.split) for leaf in leaves if leaf.split]
    ):
        leaf, _, test = max(open_, key=lambda each: each[1])
        leaf.divide(test)
    root.prune()
    return root


def varying(situations: Sequence[Situation]) -> list[str]:
    """The first few names that tell them apart, less any that only repeats an earlier one."""
    names = dict.fromkeys(name for situation in situations for name in situation)
    columns = {name: tuple(situation.get(name) for situation in situations) for name in names}
    firsts = {column: name for name, column in reversed(columns.items()) if len(set(column)) > 1}
    return [name for name in names if name in firsts.values()][:_MOST_COLUMNS]


def _commonest(decisions: Sequence[Decision], total: float) -> list[Row]:
    names = varying([decision.situation for decision in decisions])
    cases: dict[tuple[str, ...], list[Decision]] = defaultdict(list)
    for each in decisions:
        cases[tuple(str(each.situation.get(name, ABSENT)) for name in names)].append(each)
    rows = (_Branch(cases[at]).row(dict(zip(names, at, strict=True)), total) for at in cases)
    return nlargest(_MOST_ROWS, rows, key=lambda row: row.share)


def _purity(weights: Collection[float]) -> float:
    total = sum(weights)
    return sum(weight**2 for weight in weights) / total if total > _NOTHING else 0


def _splits(decisions: Sequence[Decision]) -> Iterator[tuple[float, _Test]]:
    """Each test that divides them, with how much purer it leaves their answers (Gini)."""
    whole = dict.fromkeys((decision.answer for decision in decisions), 0.0)
    groups: dict[str, dict[int | str, list[Decision]]] = defaultdict(lambda: defaultdict(list))
    for decision in decisions:
        whole[decision.answer] += decision.weight
        for name, value in decision.situation.items():
            groups[name][value].append(decision)
    for name, by_value in groups.items():
        inside, passed = dict.fromkeys(whole, 0.0), 0
        for value in sorted(by_value, key=lambda value: (isinstance(value, str), value)):
            if isinstance(value, str):
                inside, passed = dict.fromkeys(whole, 0.0), 0
            for decision in by_value[value]:
                inside[decision.answer] += decision.weight
            if (passed := passed + len(by_value[value])) < len(decisions):
                outside = [whole[answer] - weight for answer, weight in inside.items()]
                gain = _purity(inside.values()) + _purity(outside) - _purity(whole.values())
                yield gain, _Test(name, value)


def _conditions(leaf: _Branch) -> dict[str, str]:
    """One name may stand for a number in some decisions, and for something else in others."""
    found = {}
    for name in dict.fromkeys(test.name for test, _ in leaf.path):
        tests = [(test, verdict) for test, verdict in leaf.path if test.name == name]
        seen = {each.situation.get(name, ABSENT) for each in leaf.decisions}
        ends = [(test.value, verdict) for test, verdict in tests if isinstance(test.value, int)]
        most = min((end for end, verdict in ends if verdict), default=None)
        above = max((end for end, verdict in ends if not verdict), default=None)
        words = sorted(value for value in seen if isinstance(value, str))
        if len(seen) == 1:
            found[name] = str(*seen)
        elif not ends:
            found[name] = f"not {' or '.join(str(test.value) for test, _ in tests)}"
        elif most is not None:
            found[name] = f"up to {most}" if above is None else f"{above + 1} to {most}"
        else:
            numbers = f"{(above or 0) + 1} or more" if len(words) < len(seen) else ""
            found[name] = ", or ".join(filter(None, (numbers, " or ".join(words))))
    return found
