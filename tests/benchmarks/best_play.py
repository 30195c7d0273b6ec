"""`solve` against Pig solved by hand, and on blackjack."""

import resource

from harness import REFERENCE, python, report, side_by_side, timed

HARDER = {"drill_spider": 12, "drill_priest": 10, "drill_goblin": 8}


def solve(*asked):
    return python("-m", "rulekeep", "solve", *asked).splitlines()[1]


def main():
    for goal in (50, 100):
        asked = f"pig({goal})", "--opponent", "players.bob", "-p", REFERENCE / "choices"
        ours = timed(lambda asked=asked: print(solve(*asked)))
        by_hand = timed(lambda goal=goal: python(REFERENCE / "pig.py", goal))
        report(f"Pig to {goal}", *side_by_side(ours, by_hand, repeats=1), 10)
    print(
        f"peak {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB (under 2,000)"
    )
    blackjack = timed(lambda: print(solve("campaign()", "-p", REFERENCE / "blackjack")))
    print(f"Blackjack, whose mean is -0.0138047, in {blackjack():.1f} s  (at most 20 s)")


if __name__ == "__main__":
    main()
