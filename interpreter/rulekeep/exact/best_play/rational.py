"""The value of a game as a fraction, where that is short enough to be worth having."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from math import lcm
from operator import mul

from rulekeep.exact.best_play.graph import NodeType
from rulekeep.exact.best_play.value_iteration import Values

_MOST_NODES = 200_000
_LARGEST_LOOP = 400
_MOST_BITS = 1_500
_ONE = -1
"""In a sum of multiples of nodes' values, the key of the constant."""

Terms = dict[int, Fraction]


def exact_values(values: Values) -> dict[int, Fraction] | None:
    """How far each node's value is above the worst score.

    Each loop is solved for the options that floats chose, which are then checked to be the best.
    """
    graph = values.graph
    if not values.is_complete or len(graph) > _MOST_NODES:
        return None
    known: dict[int, Fraction] = {}

    def best(node: int) -> Fraction:
        type_, following = graph.types[node], map(known.__getitem__, graph.targets[node])
        if type_ is NodeType.END:
            return Fraction(graph.scores[node] - values.worst)
        if type_ is NodeType.CHANCE:
            return _mean(list(following), graph.weights[node]) + graph.gains.get(node, 0)
        return max(following) if type_ is NodeType.OURS else min(following)

    def edges(node: int) -> Iterable[tuple[int, Fraction]]:
        if node in (chosen := values.choices.chosen):
            return [(chosen[node], Fraction(1))]
        pairs = zip(graph.targets[node], graph.weights[node], strict=True)
        total = sum(graph.weights[node])
        return [(target, Fraction(weight, total)) for target, weight in pairs]

    for part in values.parts:
        if not graph.is_loop(part):
            known[part[0]] = best(part[0])
        elif len(part) > _LARGEST_LOOP:
            return None
        else:
            _solve({node: edges(node) for node in part}, known)
            if any(known[node] != best(node) for node in part):
                return None
        if known[part[0]].denominator.bit_length() > _MOST_BITS:
            return None
    return known


def _mean(values: list[Fraction], weights: tuple[int, ...]) -> Fraction:
    """Over one denominator, since adding fractions reduces each partial sum."""
    scale = lcm(*(value.denominator for value in values))
    scaled = (value.numerator * (scale // value.denominator) for value in values)
    return Fraction(sum(map(mul, scaled, weights)), scale * sum(weights))


def _solve(edges: dict[int, Iterable[tuple[int, Fraction]]], known: dict[int, Fraction]) -> None:
    """Gaussian elimination, which adds each node's value to `known`."""
    solved: dict[int, Terms] = {}
    for node, own in edges.items():
        terms: Terms = {}
        for target, chance in own:
            _add(terms, chance, {_ONE: known[target]} if target in known else {target: Fraction(1)})
        for earlier, its_terms in solved.items():
            if earlier in terms:
                _add(terms, terms.pop(earlier), its_terms)
        leaving = 1 - terms.pop(node, 0)
        solved[node] = {key: part / leaving for key, part in terms.items()} if leaving else {}
    for node, terms in reversed(solved.items()):
        parts = (part if key == _ONE else part * known[key] for key, part in terms.items())
        known[node] = sum(parts, Fraction(0))


def _add(terms: Terms, factor: Fraction, more: Terms) -> None:
    for key, part in more.items():
        terms[key] = terms.get(key, 0) + factor * part
