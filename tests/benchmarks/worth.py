"""What each entry of our own making is worth, in a situation of the sort that it was made for.

Run it from the repository's top folder. Name some of the situations in situations/*.yaml; or none,
for them all, which takes some minutes. "Alone" leaves out only the others that a situation `tries`.
"""

import argparse
from contextlib import closing
from pathlib import Path

import yaml

from rulekeep import loading
from rulekeep.query.query import Query
from rulekeep.query.worth import Appraisal
from rulekeep.simulate.plan import Plan
from rulekeep_dsl.packs.assignments import Assignment

SITUATIONS = {
    name: {"pack": "heros-gambit", "runs": 4_000, **situation}
    for table in sorted(Path(__file__).with_name("situations").glob("*.yaml"))
    for name, situation in yaml.safe_load(table.read_bytes()).items()
}


def query(situation):
    fights = (f"fight(new Encounter({each})) == victory" for each in situation.get("fights", []))
    expression = situation.get("expression") or " and ".join(fights)
    setup = situation.get("setup", [])
    if points := situation.get("training"):
        trained = f"{{skill: hero.skills[skill] + {points} for skill in skills}}"
        training = f"for hero in party: hero.skills = {trained}"
        setup = [*setup, training, "for hero in party: refill(hero)"]
    given = situation.get("set", [])
    changes = [
        Assignment.of(each, given[each]) if isinstance(given, dict) else Assignment.parse(each)
        for each in given
    ]
    files = loading.find([situation["pack"], *situation.get("mods", [])])
    return Query(files, expression, (), situation.get("policy"), changes, setup=setup)


def appraised(situation):
    """Only the entries that the situation `tries` are ever withheld, which saves minutes."""
    plan, pack = Plan(situation["runs"], 1, jobs=1), Path(situation["pack"]).name
    with closing(Appraisal(query(situation), [pack], plan)) as appraisal:
        names = [entry.name for entry in appraisal.bench.entries]
        appraisal.places = [names.index(name) for name in situation["tries"]]
        list(appraisal.run())
    assert len(appraisal.ranked) == len(appraisal.places), appraisal.untried
    return appraisal.ranked


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=SITUATIONS)
    parser.add_argument("--habits", action="store_true", help="print how each entry was used")
    options = parser.parse_args()
    for name in options.names:
        print(name, flush=True)
        for each in appraised(SITUATIONS[name]):
            alone = f"{float(each.alone.amount):+6.1%}" if each.alone else "-"
            print(
                f"  {each.path:<30} alone {alone}, marginal {float(each.marginal.amount):+6.1%}"
                f" to {float(each.marginal.after):6.1%}  {each.remark or ''}",
                flush=True,
            )
            for habit in each.habits if options.habits else ():
                print(f"      {habit}")


if __name__ == "__main__":
    main()
