"""Whole campaigns of Hero's Gambit: each policy's win rate, and its time against skirmishes."""

import json

from harness import python, report, side_by_side, skirmishes

RUNS = 1_000
TARGETS = {"rusher": "at most 5%", "cautious": "at most 30%", "trainer": "70% to 95%"}


def main():
    for policy, target in TARGETS.items():
        results = {}

        def campaigns(policy=policy, results=results):
            options = ["--policy", policy, "--runs", RUNS, "--jobs", 1, "--seed", 1, "--json"]
            output = python("-m", "rulekeep", "sim", "-p", "heros-gambit", *options, "campaign()")
            found = json.loads(output)
            results.update(found["result"])
            return found["seconds"]

        ours, theirs = side_by_side(campaigns, skirmishes(250 * RUNS), repeats=2)
        report(f"{RUNS:,} {policy} campaigns, against skirmishes", ours, theirs, 1)
        print(f"  wins {results.get('victory', 0) / RUNS:.1%} ({target})")


if __name__ == "__main__":
    main()
