"""Hero's Gambit: each campaign policy's wins and speed, and each tactic's wins in side quests."""

import json

from harness import python, report, side_by_side, skirmishes

RUNS = 1_000
TARGETS = {"rusher": "at most 5%", "cautious": "at most 30%", "trainer": "70% to 95%"}
TACTICS = ["many_blows", "heavy_blows", "first_blow", "holding_out"]
SIDE_QUESTS = ["rat_tide", "clay_man", "horn_tower", "trolls_ford"]
PARTY = ["arden.skills.combat=5", "arden.soak=1", "sil.skills.stealth=5", "lyra.skills.arcana=5"]


def simulate(expression, policy, changes=()):
    options = ["--policy", policy, "--runs", RUNS, "--jobs", 1, "--seed", 1, "--json"]
    options += [word for change in changes for word in ("--set", change)]
    return json.loads(python("-m", "rulekeep", "sim", "-p", "heros-gambit", *options, expression))


def compare_tactics():
    print(f"{'wins':<12}", *(f"{tactic:>12}" for tactic in TACTICS))
    party = [f"heroes.{change}" for change in PARTY]
    for quest in SIDE_QUESTS:
        results = [
            simulate(f"try_quest(quests.{quest})", "tactician", [*party, f"tactic={tactic}"])
            for tactic in TACTICS
        ]
        rates = (found["result"].get("victory", 0) / RUNS for found in results)
        print(f"{quest:<12}", *(f"{rate:12.1%}" for rate in rates))


def main():
    for policy, target in TARGETS.items():
        results = {}

        def campaigns(policy=policy, results=results):
            found = simulate("campaign()", policy)
            results.update(found["result"])
            return found["seconds"]

        ours, theirs = side_by_side(campaigns, skirmishes(250 * RUNS), repeats=2)
        report(f"{RUNS:,} {policy} campaigns, against skirmishes", ours, theirs, 1)
        print(f"  wins {results.get('victory', 0) / RUNS:.1%} ({target})")
    compare_tactics()


if __name__ == "__main__":
    main()
