"""What each entry of our own making is worth in Tales & Tails, Smash & Flash and the d20 slice.

Each is tried in a situation of the sort that it was made for, as `rulekeep worth` would try it.
"Alone" leaves out only the others that are listed with it. From the repository's top folder, name
the situations to run from worth_other_games.yaml; or none, for them all, which takes some minutes.
`--habits` prints how each entry was used.
"""

import sys
from contextlib import closing
from pathlib import Path

import yaml

from rulekeep import loading
from rulekeep.query.query import Query
from rulekeep.query.worth import Appraisal
from rulekeep.simulate.plan import Plan
from rulekeep_dsl.packs.assignments import Assignment


def appraise(situation):
    files = loading.find([situation["pack"], *situation.get("mods", [])])
    settings = [Assignment.parse(each) for each in situation.get("set", [])]
    policy, setup = situation.get("policy"), situation.get("setup", [])
    query = Query(files, situation["measure"], (), policy, settings, setup=setup)
    plan = Plan(situation.get("runs", 4_000), 1, jobs=1)
    with closing(Appraisal(query, [Path(situation["pack"]).name], plan)) as appraisal:
        names = [entry.name for entry in appraisal.bench.entries]
        appraisal.places = [names.index(name) for name in situation["entries"]]
        list(appraisal.run())
    return appraisal


def show(appraisal):
    for each in appraisal.ranked:
        best = max(each.changes, key=lambda change: change.amount)
        low, high = map(float, best.interval)
        alone = f"{float(each.alone.amount):+6.1%}" if each.alone else "-"
        print(
            f"  {each.path:<28} alone {alone}, marginal {float(each.marginal.amount):+6.1%};"
            f" at best {float(best.before):.1%} to {float(best.after):.1%}"
            f" ({low:+.1%} to {high:+.1%})  {each.remark or ''}",
            flush=True,
        )
        for habit in each.habits if "--habits" in sys.argv else ():
            print(f"      {habit}")
    for place in set(appraisal.places) - set(appraisal.found):
        path = appraisal.bench.entries[place].name
        print(f"  {path}: {appraisal.untried[path]}")


if __name__ == "__main__":
    situations = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
    for name in [word for word in sys.argv[1:] if word != "--habits"] or situations:
        print(name, flush=True)
        show(appraise(situations[name]))
