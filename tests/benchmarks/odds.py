"""Times `odds` against icepool, dyce and the hand-written fight. Run it as a script."""

import json
import sys
from functools import cache
from pathlib import Path

import dyce
import icepool
from harness import DRILLS, REFERENCE, python, report, side_by_side, skirmishes, timed

from rulekeep import loading
from rulekeep.query.odds import solve
from rulekeep.query.query import Query

DUEL = Path(__file__).parents[2] / "examples" / "games" / "duel"
FIGHTS = json.loads((REFERENCE / "expected.json").read_text("utf-8"))
TIE_SECONDS = 0.002


def die(sides):
    return icepool.Die(range(1, sides + 1))


def hits(die):
    return die.map(lambda face: int(face >= 5))


def dyce_hits():
    return dyce.H({0: 4, 1: 2})


PEERS = {
    "100d6": (lambda: 100 @ die(6), lambda: 100 @ dyce.H(6)),
    "20d10kh5": (lambda: die(10).highest(20, 5), lambda: (20 @ dyce.P(10)).at(slice(-5, None))),
    "50d10kh10": (lambda: die(10).highest(50, 10), lambda: (50 @ dyce.P(10)).at(slice(-10, None))),
    "30d6cs>=5": (lambda: 30 @ hits(die(6)), lambda: 30 @ dyce_hits()),
    "12d6cs>=5-10d6cs>=5": (
        lambda: 12 @ hits(die(6)) - 10 @ hits(die(6)),
        lambda: 12 @ dyce_hits() - 10 @ dyce_hits(),
    ),
}


def icepool_duel():
    """Round by round. A round in which both miss is rolled again."""
    blow = (die(20) + 5 >= 15).if_else(die(8) + 3, 0)
    blows = icepool.tupleize(blow, blow).reroll([(0, 0)], depth="inf")

    @cache
    def opener_wins(mine, theirs):
        def after(dealt, taken):
            if dealt >= theirs or taken >= mine:
                return dealt >= theirs
            return opener_wins(mine - taken, theirs - dealt)

        return blows.map(after, star=True).simplify()

    return opener_wins(30, 30).probability(True)


def solving(*arguments):
    """A measure: the `seconds` that `rulekeep odds` reports, with nothing kept between runs."""
    query = Query(*arguments).check()
    return lambda: solve(query).seconds


def first_time(expression, contender):
    """The seconds for a question that is new to the process, after another one to warm it up."""
    solving([], "3d4kh2+2d4")()
    die(4).highest(3, 2), (3 @ dyce.P(4)).at(slice(-2, None)), 2 @ die(4), 2 @ dyce.H(4)
    return [solving([], expression), *map(timed, PEERS[expression])][int(contender)]()


def dice():
    """Both libraries keep what they have worked out, so each measure has a process of its own."""
    for expression in PEERS:
        measures = [lambda at=at, e=expression: float(python(__file__, e, at)) for at in range(3)]
        ours, *theirs = side_by_side(*measures, repeats=3)
        tie = " (a tie)" if abs(ours - min(theirs)) <= TIE_SECONDS else ""
        report(f"{expression}{tie}", ours, min(theirs), 1)


def duel():
    query = loading.find([DUEL]), "duel(fighters.red, fighters.blue)"
    assert solve(Query(*query).check()).result.chances_by_id["red"] == icepool_duel()
    report("30 HP duel", *side_by_side(solving(*query), timed(icepool_duel)), 3)


def drills():
    files = loading.find([DRILLS])
    for name, expected in FIGHTS.items():
        if name != "drill_skirmish":
            ours = solving(
                files, f"fight(encounters.{name})", tuple(expected["watch"]), "by_orders"
            )
            theirs = skirmishes(10_000 if expected["method"] == "exact" else 50_000)
            report(name, *side_by_side(ours, theirs, repeats=3), 1)


if __name__ == "__main__" and sys.argv[1:]:
    print(first_time(*sys.argv[1:]))
elif __name__ == "__main__":
    dice()
    duel()
    drills()
