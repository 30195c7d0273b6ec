"""Best play as tables."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from typing import NamedTuple

from rulekeep.exact.best_play.choices import Choices
from rulekeep.exact.best_play.decision_tables import Decision, Row, table_of
from rulekeep.exact.best_play.exploring import Explorer
from rulekeep.exact.best_play.graph import Graph, NodeType
from rulekeep.exact.best_play.situations import Situations
from rulekeep.exact.best_play.solving import Solved
from rulekeep_dsl.typed.symbols import Question

_MOST_DECISIONS = 6_000
_LEAST_OF_A_TABLE = 100


class Table(NamedTuple):
    question: str
    is_opponents: bool
    rows: list[Row]


def tables(explorer: Explorer, solved: Solved, visits: dict[int, float]) -> Iterator[Table]:
    """Of the decisions that best play meets most often."""
    graph, choices = explorer.graph, solved.choices
    situations, covered = Situations(explorer, solved.alike), set(visits)

    def decision(node: int) -> Decision:
        chosen, targets = choices.chosen[node], graph.targets[node]
        as_good = {
            target
            for target in choices.good_targets(node)
            if target == chosen or _stays_covered(target, covered, graph, choices)
        }
        answers = situations.answers(node)
        good = frozenset(answers[at] for at, target in enumerate(targets) if target in as_good)
        return Decision(situations.at(node), answers[targets.index(chosen)], good, visits[node])

    met = [node for node in visits if node in choices.chosen and len(graph.targets[node]) > 1]
    common = set(nlargest(_MOST_DECISIONS, met, key=visits.__getitem__))
    found: dict[tuple[Question, bool], list[int]] = defaultdict(list)
    for node in sorted(met):
        found[explorer.question_at(node)[0], graph.types[node] is NodeType.THEIRS].append(node)
    for (question, is_opponents), nodes in sorted(found.items(), key=lambda pair: pair[0][1]):
        kept = common.intersection(nodes).union(
            nlargest(_LEAST_OF_A_TABLE, nodes, visits.__getitem__)
        )
        arguments = [parameter.name for parameter in question.parameters]
        total = sum(map(visits.__getitem__, nodes))
        rows = table_of([*map(decision, sorted(kept))], arguments, total)
        yield Table(question.name, is_opponents, rows)


def _stays_covered(start: int, covered: set[int], graph: Graph, choices: Choices) -> bool:
    """Whether no answer can be wrong from here until play is back among the `covered` nodes.

    A table is fitted to those alone, so it may not send its reader to any other decision.
    """
    waiting, seen = [start], set[int]()
    while waiting:
        if (node := waiting.pop()) not in covered and node not in seen:
            if node in choices.chosen and {*graph.targets[node]} != {*choices.good_targets(node)}:
                return False
            seen.add(node)
            waiting += graph.targets[node]
    covered |= seen
    return True
