"""What each entry of Hero's Gambit and its mods is worth, in the situations that it was made for.

Name some situations of worth_heros_gambit.yaml to run only those.
"""

import argparse
from contextlib import closing
from pathlib import Path

import yaml

from rulekeep import loading
from rulekeep.query.query import Query
from rulekeep.query.worth import Appraisal, mods_in
from rulekeep.simulate.plan import Plan
from rulekeep_dsl.packs.assignments import Assignment

MODS = Path(__file__).parents[2] / "examples" / "mods"
SITUATIONS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())


def query(situation, policy):
    pack = MODS / situation["mod"] if "mod" in situation else "heros-gambit"
    fights = (f"fight(new Encounter({each})) == victory" for each in situation.get("fights", []))
    expression = situation.get("expression") or " and ".join(fights)
    setup = situation.get("setup", [])
    if points := situation.get("training"):
        trained = f"{{skill: hero.skills[skill] + {points} for skill in skills}}"
        training = f"for hero in party: hero.skills = {trained}"
        setup = [*setup, training, "for hero in party: refill(hero)"]
    changes = [Assignment.of(path, value) for path, value in situation.get("set", {}).items()]
    policy = policy or situation.get("policy")
    return Query(loading.find([pack]), expression, (), policy, changes, setup=setup)


def appraise(situation, policy, runs):
    """Only the entries that the situation `tries` are ever withheld, which saves minutes."""
    asked = query(situation, policy)
    with closing(Appraisal(asked, mods_in(asked.files), Plan(runs, 1, jobs=1))) as appraisal:
        places = {entry.name: place for place, entry in enumerate(appraisal.bench.entries)}
        appraisal.places = [places[path] for path in situation["tries"]]
        list(appraisal.run())
    for each in appraisal.ranked:
        without, with_, (low, high) = each.worth.before, each.worth.after, each.worth.interval
        figures = f"{float(without):6.1%} to {float(with_):6.1%}  ({low:+.1%} to {high:+.1%})"
        marginal = f"marginal {float(each.marginal.amount):+6.1%}"
        print(f"  {each.path:<28} {figures:<38} {marginal}  {each.remark or ''}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=SITUATIONS)
    parser.add_argument("--policy")
    parser.add_argument("--runs", type=int, default=2_000)
    options = parser.parse_args()
    for name in options.names:
        print(name, flush=True)
        appraise(SITUATIONS[name], options.policy, options.runs)


if __name__ == "__main__":
    main()
