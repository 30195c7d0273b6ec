"""The Python engine against the fight written by hand, on two jobs and in memory; and start-up."""

import json
import os
import subprocess
import sys

from harness import DRILLS, IMPORTS, python, report, side_by_side, skirmishes, timed

SKIRMISH = ["-m", "rulekeep", "sim", "-p", DRILLS, "--policy", "by_orders", "--json", "--seed", 1]


def arguments(runs, jobs):
    return [*SKIRMISH, "--runs", runs, "--jobs", jobs, "fight(encounters.drill_skirmish)"]


def simulated(runs, jobs, engine="python"):
    return lambda: json.loads(python(*arguments(runs, jobs), "--engine", engine))["seconds"]


def peak_megabytes(runs, engine="python"):
    command = [sys.executable, *map(str, arguments(runs, 1)), "--engine", engine]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        return os.wait4(process.pid, 0)[2].ru_maxrss / 1024


def main():
    ours, by_hand = side_by_side(simulated(10_000, 1), skirmishes(10_000, sample=10_000))
    report("skirmish, against hand-written Python", ours, by_hand, 3)
    one, two = side_by_side(simulated(40_000, 1), simulated(40_000, 2), repeats=3)
    print(f"two jobs are {one / two:.2f}x as fast as one (at least 1.7x)")
    for runs in (10_000, 100_000):
        print(f"{runs:,} runs peak at {peak_megabytes(runs):.0f} MB (under 150)")
    start_up = timed(lambda: python("-m", "rulekeep", "run", "-p", "heros-gambit", "1d20"))
    report(
        "warm start, against importing the libraries",
        *side_by_side(start_up, IMPORTS, repeats=15),
        1.5,
    )


if __name__ == "__main__":
    main()
