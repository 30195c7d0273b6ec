"""`solve` against a plain memoised solver of Yahtzee, by CPU time. Arguments name the boxes."""

import sys
from collections import Counter
from functools import cache
from itertools import combinations, product
from time import process_time

from harness import REFERENCE, report

from rulekeep import loading
from rulekeep.chance.budget import Limits
from rulekeep.query.best_play import find_best_play
from rulekeep.query.query import Query

UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]
CARDS = [
    ("chance", "yahtzee", "large_straight"),
    ("chance", "three_kind", "four_kind"),
    ("fours", "fives", "sixes"),
]


def points(box, hand):
    if box in UPPER:
        face = UPPER.index(box) + 1
        return face * hand.count(face)
    alike = sorted(Counter(hand).values())

    def has_run(length):
        return any(set(range(low, low + length)) <= set(hand) for low in range(1, 8 - length))

    return {
        "three_kind": sum(hand) * (alike[-1] >= 3),
        "four_kind": sum(hand) * (alike[-1] >= 4),
        "full_house": 25 * (alike == [2, 3]),
        "small_straight": 30 * has_run(4),
        "large_straight": 40 * has_run(5),
        "yahtzee": 50 * (alike == [5]),
        "chance": sum(hand),
    }[box]


def by_hand(boxes):
    @cache
    def throws(count):
        ways = Counter(tuple(sorted(faces)) for faces in product(range(1, 7), repeat=count))
        return [(faces, times / 6**count) for faces, times in ways.items()]

    @cache
    def rest(free, upper):
        return kept(free, upper, (), 2) if free else 35 * (upper >= 63)

    @cache
    def kept(free, upper, dice, left):
        hands = ((tuple(sorted(dice + faces)), chance) for faces, chance in throws(5 - len(dice)))
        return sum(chance * held(free, upper, hand, left) for hand, chance in hands)

    @cache
    def held(free, upper, hand, left):
        if not left:
            return max(filled(free, upper, box, points(box, hand)) for box in free)
        keeps = {dice for count in range(6) for dice in combinations(hand, count)}
        return max(kept(free, upper, dice, left - 1) for dice in keeps)

    def filled(free, upper, box, got):
        return got + rest(free - {box}, min(63, upper + got) if box in UPPER else upper)

    return rest(frozenset(boxes), 0)


def by_solve(boxes):
    expression = f"round([{', '.join(boxes)}], 0, 0)"
    query = Query(loading.find([REFERENCE / "yahtzee"]), expression).check()
    solution = find_best_play(query, Limits(seconds=240, megabytes=1_700), lambda nodes: None)
    return float(solution.bounds.low)


def measured(solver, boxes):
    start = process_time()
    return solver(boxes), process_time() - start


def main():
    for boxes in [sys.argv[1:]] if sys.argv[1:] else CARDS:
        (found, ours), (value, theirs) = measured(by_solve, boxes), measured(by_hand, boxes)
        assert abs(found - value) < 1e-6, (found, value)
        report(f"{', '.join(boxes)}: {value:.6f}", ours, theirs, 100)


if __name__ == "__main__":
    main()
