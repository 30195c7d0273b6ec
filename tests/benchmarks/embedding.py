"""What a program that keeps `Rules` loaded pays for a small question, in time and in memory."""

import gc

import psutil
from harness import report, side_by_side, timed

import rulekeep


def megabytes_held(ask, count):
    """After the first thousand different expressions, and after them all."""
    held = []
    for number in range(1, count + 1):
        ask(f"coin + {number}")
        if number in (1_000, count):
            gc.collect()
            held.append(psutil.Process().memory_info().rss / 2**20)
    return held


def main():
    rules = rulekeep.load("heros-gambit")
    run, load = timed(lambda: rules.run("1")), timed(lambda: rulekeep.load("heros-gambit"))
    # The last load's garbage is cleared between them, and charged to neither.
    small, warm, _ = side_by_side(run, load, timed(gc.collect), repeats=15)
    report("a small run / a warm load", small, warm, 0.1)
    for name, ask in (("Game.value", rules.play(seed=1).value), ("Rules.run", rules.run)):
        early, late = megabytes_held(ask, 10_000)
        print(f"{name}: {early:.1f} MB held after 1,000 expressions, {late:.1f} MB after 10,000")


if __name__ == "__main__":
    main()
