"""What a policy is worth, and what it loses by not playing as well as it could."""

from __future__ import annotations

from collections import defaultdict
from functools import cache
from heapq import nlargest
from typing import NamedTuple

from rulekeep.chance.intervals import Interval
from rulekeep.exact import odds_of_call
from rulekeep.exact.best_play.decision_tables import ABSENT, varying
from rulekeep.exact.best_play.exploring import Explorer
from rulekeep.exact.best_play.graph import Graph, NodeType
from rulekeep.exact.best_play.situations import Situations
from rulekeep.exact.best_play.solving import BestPlay, NeverEnds, Solved
from rulekeep.ir.answering import unanswered
from rulekeep.runtime.errors import Origin, RuleError
from rulekeep.runtime.memory import DEEP_STACK
from rulekeep.runtime.values import Deferred
from rulekeep_dsl.codes import Code
from rulekeep_dsl.typed.symbols import Policy, Question, Routine
from rulekeep_dsl.typed.types import BOOL

_MOST_MISTAKES = 8
_WEIGHED_MISTAKES = 3_000


class Mistake(NamedTuple):
    """It is made `times` in a game, on average, and each time loses `cost`, on average."""

    question: str
    when: dict[str, str]
    answer: str
    best: str
    times: float
    cost: float


class Verdict(NamedTuple):
    """It has no `bounds` if its game may never end, and so has no value.

    It `is_fair` if its answers follow from what the players have seen. If not, they cannot be set
    beside the best ones, and no mistakes are listed.
    """

    bounds: Interval | None
    mistakes: list[Mistake]
    is_fair: bool = True


class _Unfair(Exception):
    """The policy's answer at this node does not follow from what the players have seen."""

    def __init__(self, way: Routine) -> None:
        self.way = way


def verdict_on(policy: Policy, play: BestPlay, best: Solved) -> Verdict:
    """The policy makes our choices. An opponent still plays as well as it can."""
    try:
        with DEEP_STACK:
            followed, given = _following(policy, play.explorer)
        solved = play.valued(followed)
    except NeverEnds:
        return Verdict(None, [])
    except _Unfair as unfair:
        if play.aim.sides.theirs:
            message = (
                f"the policy `{policy}` gives an answer here that is not allowed, or that does not "
                "follow from what the players have seen, so it cannot be tried against an opponent"
            )
            raise RuleError(Code.RUN_TIME, message, [Origin(unfair.way, unfair.way.span)]) from None
        return Verdict(_by_its_odds(policy, play), [], is_fair=False)
    visits = solved.values.visits(solved.choices.chosen)
    return Verdict(solved.bounds, _mistakes(play, best, given, visits))


def _by_its_odds(policy: Policy, play: BestPlay) -> Interval | None:
    odds = odds_of_call(play.machine, Deferred(play.main, ()), policy, play.limits)
    if odds.reason == "endless" and play.must_end:
        return None
    return odds.interval(odds.chance(True)) if play.main.result is BOOL else odds.mean_interval


def _mistakes(
    play: BestPlay, best: Solved, given: dict[int, range], visits: dict[int, float]
) -> list[Mistake]:
    explorer, situations = play.explorer, Situations(play.explorer, best.alike)
    made: dict[tuple[int, int], float] = defaultdict(float)
    lost = made.copy()
    for node in filter(visits.__contains__, given):
        times, seen_as = visits[node] / len(given[node]), best.alike.get(node, (node,))[0]
        for place in given[node]:
            made[seen_as, place] += times
            lost[seen_as, place] += times * best.cost(node, explorer.graph.targets[node][place])
    slips = ((made[slip], loss / made[slip], *slip) for slip, loss in lost.items() if loss)
    worst = nlargest(_WEIGHED_MISTAKES, slips, lambda slip: slip[0] * slip[1])
    # A column may be the same in every mistake, and yet be what sets them apart from good answers.
    met = nlargest(_WEIGHED_MISTAKES, given.keys() & visits.keys(), visits.__getitem__)
    described = {node: situations.at(node) for node in (*(slip[2] for slip in worst), *met)}
    answers_at = cache(situations.answers)

    @cache
    def columns(question: Question) -> list[str]:
        alike = [each for at, each in described.items() if explorer.question_at(at)[0] is question]
        return varying(alike) or [parameter.name for parameter in question.parameters]

    rows: dict[object, Mistake] = {}  # Slips that would read alike are one mistake.
    for times, cost, node, place in worst:
        question = explorer.question_at(node)[0]
        when = {name: str(described[node].get(name, ABSENT)) for name in columns(question)}
        answers = answers_at(node)[place], answers_at(node)[_best_place(explorer.graph, best, node)]
        if same := rows.get(key := (question, *when.values(), *answers)):
            times += same.times
            cost += (same.cost - cost) * same.times / (times or 1)
        rows[key] = Mistake(question.name, when, *answers, times, cost)
    return nlargest(_MOST_MISTAKES, rows.values(), lambda each: each.times * each.cost)


def _best_place(graph: Graph, best: Solved, node: int) -> int:
    """That of an option that is chosen at every node that cannot be told from this one."""
    chosen = best.choices.chosen
    alike = [each for each in best.alike.get(node, (node,)) if each in chosen]
    options = zip(*(graph.targets[each] for each in alike), strict=True)
    return [*options].index(tuple(chosen[each] for each in alike))


def _following(policy: Policy, explorer: Explorer) -> tuple[Graph, dict[int, range]]:
    """The graph with our choices made, and the places of the options that are taken at each."""
    graph = explorer.graph
    followed, seen, waiting = graph.copy(), {0}, [0]
    given: dict[int, range] = {}
    while waiting:
        if graph.types[node := waiting.pop()] is NodeType.OURS:
            places = given[node] = _places(policy, explorer, node)
            targets = tuple(graph.targets[node][place] for place in places)
            followed.link(node, NodeType.CHANCE, targets, (1,) * len(places))
        waiting += set(followed.targets[node]) - seen
        seen.update(followed.targets[node])
    return followed, given


def _places(policy: Policy, explorer: Explorer, node: int) -> range:
    """Each is as likely as the others."""
    question, options = explorer.question_at(node)
    way = policy.answer_to(question)
    if isinstance(way, str):
        return range(len(options) if way == "random" else 1)
    if way is None:
        message = unanswered(policy, question)
        raise RuleError(Code.RUN_TIME, message, [Origin(question.menu, question.span)])
    if (place := explorer.place_chosen_by(way, node)) is None:
        raise _Unfair(way)
    return range(place, place + 1)
