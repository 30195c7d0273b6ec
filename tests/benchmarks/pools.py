"""Times the reference pools against icepool, each in a process of its own. Run it as a script."""

import json
import resource
import sys
import time

import icepool
from harness import REFERENCE, python, report, side_by_side
from icepool import Deck, Die, Pool, d

import rulekeep

FLOOR_SECONDS = 0.25


def score():
    return d(6).highest(4, 3)


def vampire():
    marks = d(10).map(lambda face: icepool.Vector((face >= 6, face == 10, face == 1)) * 1)

    def result(normal, hunger):
        tens = normal[1] + hunger[1]
        if normal[0] + hunger[0] + tens // 2 * 2 < 5:
            return "bestial" if hunger[2] else "failure"
        return ("messy" if hunger[1] else "critical") if tens >= 2 else "success"

    return icepool.map(result, 7 @ marks, 3 @ marks, star=False)


def nco():
    left = d(6).pool(11) - d(6).pool(11)

    class Best(icepool.MultisetEvaluator):
        def next_state(self, state, order, outcome, count):
            extra = count - 1 if outcome == 6 else 0
            return max(state or 0, outcome + extra if count else 0)

    return Best().evaluate(left)


def infinity():
    def side(skill):
        return d(20).map(lambda face: 21 if face == skill else face * (face < skill)).pool(5)

    @icepool.multiset_function
    def net(mine, theirs):
        mine, theirs = mine.drop_outcomes([0]), theirs.drop_outcomes([0])
        return mine.versus_all(">", theirs).size(), theirs.versus_all(">", mine).size()

    return net(side(15), side(12)).map(lambda won, lost: won - lost)


def risk():
    @icepool.multiset_function
    def net(mine, theirs):
        return mine.sort_pair(">", theirs).size(), theirs.sort_pair(">", mine).size()

    return net(d(6).pool(12), d(6).pool(11)).map(lambda won, lost: won - lost)


ICEPOOL = {
    "best_six_of_twelve()": lambda: (3 @ d(6)).highest(12, 6),
    "second_best()": lambda: score().pool(6)[4],
    "ore_sets(10)": lambda: d(10).pool(10).all_counts(filter=2),
    "cortex([12,12,10,10,8,8,6])": lambda: (
        Pool([d(sides).map({1: 0}) for sides in (12, 12, 10, 10, 8, 8, 6)]).highest(2).sum()
    ),
    "vampire(7,3,5)": vampire,
    "again(10)": lambda: 10 @ Die([0] * 7 + [1, 1, 1 + icepool.Again], again_depth=10),
    "poker_cards()": lambda: Deck(range(13), times=4).deal(5).all_counts(),
    "aces()": lambda: Deck({1: 4, 0: 48}).deal(5).sum(),
    "top_card()": lambda: Deck({1: 4, 0: 48}).deal(1).sum(),
    "dominates()": lambda: score().pool(6).sort_pair("<", score().pool(6)).size() == 0,
    "nco(11,11)": nco,
    "infinity(5,15,5,12)": infinity,
    "risk_net(12,11)": risk,
}


def first_time(expression, contender):
    """Seconds and peak megabytes, for a question that is new to the process."""
    rules = rulekeep.load(REFERENCE / "pools")
    rules.odds("3d4kh2"), d(4).highest(3, 2)
    start = time.perf_counter()
    rules.odds(expression) if contender == "ours" else ICEPOOL[expression]()
    return time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def compare(expression):
    def measure(contender):
        return lambda: json.loads(python(__file__, expression, contender))

    (ours, megabytes), (theirs, _) = side_by_side(measure("ours"), measure("icepool"), repeats=2)
    report(f"{expression}, {megabytes} MB", ours, theirs, round(max(3, FLOOR_SECONDS / theirs), 1))


if __name__ == "__main__" and sys.argv[1:]:
    print(json.dumps(first_time(*sys.argv[1:])))
elif __name__ == "__main__":
    for case in ICEPOOL:
        compare(case)
