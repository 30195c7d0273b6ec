"""Best play as tables."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from typing import NamedTuple

from rulekeep.exact.best_play.decision_tables import Decision, Row, table_of
from rulekeep.exact.best_play.exploring import Explorer
from rulekeep.exact.best_play.graph import NodeType
from rulekeep.exact.best_play.situations import Situations
from rulekeep.exact.best_play.solving import Solved
from rulekeep_dsl.typed.symbols import Question

_MOST_DECISIONS = 6_000


class Table(NamedTuple):
    question: str
    is_opponents: bool
    rows: list[Row]


def tables(explorer: Explorer, solved: Solved, visits: dict[int, float]) -> Iterator[Table]:
    """Of the decisions that best play meets most often."""
    graph, choices = explorer.graph, solved.choices
    situations = Situations(explorer, solved.alike)
    met = (node for node in visits if node in choices.chosen and len(graph.targets[node]) > 1)
    found: dict[tuple[Question, bool], list[Decision]] = defaultdict(list)
    for node in sorted(nlargest(_MOST_DECISIONS, met, key=visits.__getitem__)):
        targets, as_good = graph.targets[node], choices.good_targets(node)
        places = (place for place, target in enumerate(targets) if target in as_good)
        good = frozenset(situations.answer(node, place) for place in places)
        answer = situations.answer(node, targets.index(choices.chosen[node]))
        key = explorer.question_at(node)[0], graph.types[node] is NodeType.THEIRS
        found[key].append(Decision(situations.at(node), answer, good, visits[node]))
    for question, is_opponents in sorted(found, key=lambda key: key[1]):
        arguments = [parameter.name for parameter in question.parameters]
        yield Table(question.name, is_opponents, table_of(found[question, is_opponents], arguments))
