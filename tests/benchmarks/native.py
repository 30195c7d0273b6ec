"""The native engine, `tune` and `hint`, against the hand-written fight and the Python engine."""

import json

from harness import DRILLS, python, report, side_by_side, skirmishes, timed
from simulation import peak_megabytes, simulated

import rulekeep

GAMES = ("heros-gambit", "tales-and-tails", "smash-and-flash")
SKIRMISH = "fight(encounters.drill_skirmish)"


def figures(*options):
    return json.loads(python("-m", "rulekeep", *options, "--json", "--seed", 1, "--jobs", 1))


def campaigns(game, engine, runs):
    def measure():
        found = figures("sim", "-p", game, "campaign()", "--engine", engine, "--runs", runs)
        assert (found["engine"], found["replayed"]) == (engine, 0)
        return found["seconds"] / runs

    return measure


def candidate():
    varied = "--vary", "monsters.drill_spider.bonus=1..20", "--target", "60%..80%"
    found = figures(
        "tune", "-p", DRILLS, "--policy", "by_orders", f"{SKIRMISH} == victory", *varied
    )
    confirming = sum(each["runs"] for each in found["found"]) / 2_000
    return found["seconds"] / (found["tried"] + confirming)


def hints(is_first):
    """The slowest in a campaign's first hundred questions; or the first, with a warm cache."""

    def measure():
        game, times = rulekeep.load("heros-gambit").play(seed=1), []
        for _ in range(1 if is_first else 100):
            times.append(timed(game.hint)())
            game.answer(game.suggest())
        return times[0] if is_first else max(times[1:])

    return measure


def main():
    ours, by_hand = side_by_side(
        simulated(100_000, 1, "native"), skirmishes(100_000, sample=10_000)
    )
    print(f"the skirmish is {by_hand / ours:.1f}x as fast as the hand-written one (at least 15x)")
    for game in GAMES:
        native, in_python = side_by_side(
            campaigns(game, "native", 2_000), campaigns(game, "python", 100), repeats=2
        )
        print(f"{game} is {in_python / native:.0f}x as fast as in Python (at least 25x)")
    print(f"1,000,000 runs peak at {peak_megabytes(1_000_000, 'native'):.0f} MB (under 200)")
    report(
        "a candidate of tune, against 500 skirmishes",
        *side_by_side(candidate, skirmishes(500), repeats=3),
        1,
    )
    for title, is_first in ("the first hint", True), ("the slowest later hint", False):
        measures = hints(is_first), skirmishes(5_000)
        report(f"{title}, against 5,000", *side_by_side(*measures, repeats=2), 1)


if __name__ == "__main__":
    main()
