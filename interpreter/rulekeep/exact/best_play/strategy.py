"""Best play as tables, and what a policy loses by playing otherwise."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from heapq import nlargest
from typing import NamedTuple

from rulekeep.exact.best_play.decision_tables import Decision, Row, table_of, varying
from rulekeep.exact.best_play.graph import Graph, Sort
from rulekeep.exact.best_play.situations import Situations
from rulekeep.exact.best_play.solving import BestPlay, Estimate, Solved
from rulekeep.exact.best_play.values import TIE
from rulekeep.runtime.errors import Origin, RuleError
from rulekeep_dsl.codes import Code
from rulekeep_dsl.typed.symbols import Policy, Question, Routine

_MOST_DECISIONS = 6_000
_MOST_MISTAKES = 8
_WEIGHED_MISTAKES = 3_000


class Table(NamedTuple):
    question: str
    is_opponents: bool
    rows: list[Row]


class Mistake(NamedTuple):
    """It is made `times` in a game, on average, and each time loses `cost`."""

    question: str
    when: dict[str, str]
    answer: str
    best: str
    times: float
    cost: float


class Verdict(NamedTuple):
    estimate: Estimate
    mistakes: list[Mistake]


def tables(play: BestPlay, solved: Solved, visits: dict[int, float]) -> Iterator[Table]:
    """Of the decisions that best play meets most often."""
    graph, low, situations = solved.values.graph, solved.values.low, Situations(play.explorer)
    met = (node for node in visits if node in solved.choices and len(graph.targets[node]) > 1)
    found: dict[tuple[Question, bool], list[Decision]] = defaultdict(list)
    for node in sorted(nlargest(_MOST_DECISIONS, met, key=visits.__getitem__)):
        targets, chosen = graph.targets[node], solved.choices[node]
        places = (at for at, target in enumerate(targets) if abs(low[target] - low[chosen]) < TIE)
        good = frozenset(situations.answer(node, place) for place in places)
        answer = situations.answer(node, targets.index(chosen))
        key = play.explorer.question_at(node)[0], graph.sorts[node] is Sort.THEIRS
        found[key].append(Decision(situations.at(node), answer, good, visits[node]))
    for question, is_opponents in sorted(found, key=lambda key: key[1]):
        arguments = [parameter.name for parameter in question.parameters]
        yield Table(question.name, is_opponents, table_of(found[question, is_opponents], arguments))


def verdict_on(policy: Policy, play: BestPlay, best: Solved) -> Verdict:
    """The policy makes our choices. An opponent still plays as well as it can."""
    graph, low, situations = best.values.graph, best.values.low, Situations(play.explorer)
    followed, given = _following(policy, play, graph)
    solved = play.valued(followed)
    visits, _ = solved.values.visits(solved.choices)
    slips = (
        (
            visits[node] * weight / weights.total(),
            low[node] - low[graph.targets[node][place]],
            node,
            place,
        )
        for node, weights in given.items()
        if node in visits
        for place, weight in weights.items()
    )
    worst = nlargest(
        _WEIGHED_MISTAKES, (slip for slip in slips if slip[1] > TIE), lambda slip: slip[0] * slip[1]
    )
    mistakes, described = [], {node: situations.at(node) for _, _, node, _ in worst}
    for times, cost, node, place in worst[:_MOST_MISTAKES]:
        question = play.explorer.question_at(node)[0]
        alike = [
            each for at, each in described.items() if play.explorer.question_at(at)[0] is question
        ]
        names = varying(alike) or [parameter.name for parameter in question.parameters]
        when = {name: str(described[node][name]) for name in names if name in described[node]}
        better = graph.targets[node].index(best.choices[node])
        answers = situations.answer(node, place), situations.answer(node, better)
        mistakes.append(Mistake(question.name, when, *answers, times, cost * best.values.width))
    return Verdict(solved.estimate, mistakes)


def _following(
    policy: Policy, play: BestPlay, graph: Graph
) -> tuple[Graph, dict[int, Counter[int]]]:
    """The graph with our choices made, and the weight of each option's place at those nodes."""
    followed, seen, waiting = graph.copy(), {0}, [0]
    given: dict[int, Counter[int]] = {}
    while waiting:
        if graph.sorts[node := waiting.pop()] is Sort.OURS:
            weights = given[node] = _places(policy, play, node)
            targets = tuple(graph.targets[node][place] for place in weights)
            followed.link(node, Sort.CHANCE, targets, tuple(weights.values()))
        waiting += (target for target in set(followed.targets[node]) - seen)
        seen.update(followed.targets[node])
    return followed, given


def _places(policy: Policy, play: BestPlay, node: int) -> Counter[int]:
    question, options = play.explorer.question_at(node)
    way, places = policy.answer_to(question), Counter[int]()
    if isinstance(way, str):
        return Counter(range(len(options)) if way == "random" else [0])
    if not isinstance(way, Routine):
        message = f"the policy `{policy}` has no answer to the question `{question}`"
        raise RuleError(Code.RUN_TIME, message, [Origin(question.menu, question.span)])
    for answer, weight in play.explorer.answers_of(node, way):
        if answer not in options:
            message = (
                f"the policy `{policy}` gives `{question}` an answer that `solve` does not try"
            )
            raise RuleError(Code.RUN_TIME, message, [Origin(way, way.span)])
        places[options.index(answer)] += weight
    return places
