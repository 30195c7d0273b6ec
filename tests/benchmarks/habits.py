"""What `learnt` wins and costs, and what it adds to `tune` and `worth`. Times are of the CPU.

Name the parts to run, from `learnt`, `tune` and `worth`; or none, for them all. Each takes a minute
or two.
"""

import os
import sys
import tempfile
from contextlib import closing
from fractions import Fraction
from pathlib import Path
from time import process_time

from harness import DRILLS, REFERENCE, python, report

from rulekeep import loading
from rulekeep.query.query import Query
from rulekeep.query.sampling import counting_of
from rulekeep.query.sweep import Axis
from rulekeep.query.tuning import Tuning
from rulekeep.query.worth import Appraisal
from rulekeep.simulate.plan import Engine, Plan
from rulekeep.simulate.tuning import Target
from rulekeep_dsl.packs.assignments import Assignment

OGRE = """
conditions:
  bleeding: {name: Bleeding, stacking: stack, each_turn: {harm: 1}}
monsters:
  ogre: {name: Ogre, tier: advanced, bonus: 12, soak: 2}
encounters:
  den: {monsters: [ogre]}
feats:
  rend: {name: Rend, tier: basic, skill: combat, inflict: [bleeding]}
"""
DEN = "fight(encounters.den) == victory"
SKIRMISH = "fight(encounters.drill_skirmish) == victory"
QUILLON = "fight(encounters.quillon_at_his_desk) == victory"
TUNING = Plan(2_000, 1, Engine.NATIVE, jobs=1)


def mod(folder, name, favourites, more=""):
    (pack := Path(folder) / name).mkdir()
    (pack / "pack.yaml").write_text(f"{{name: {name}, version: 0.1.0, requires: [heros-gambit]}}")
    patches = (f"{{at: heroes.arden.favourites, append: {feat}}}" for feat in favourites)
    (pack / "a.yaml").write_text(f"{OGRE}{more}patch: [{', '.join(patches)}]\n")
    return pack


def query(pack, expression, policy=None, *settings):
    return Query(loading.find([pack]), expression, (), policy, [*map(Assignment.parse, settings)])


def cpu(work):
    start = process_time()
    result = work()
    return process_time() - start, result


def skirmishes(count, sample=10_000):
    """The seconds that this many of the hand-written skirmishes take, less the start of Python."""

    def seconds(runs):
        before = os.times().children_user
        python(REFERENCE / "fight.py", DRILLS / "drills.yaml", "drill_skirmish", runs)
        return os.times().children_user - before

    return (seconds(sample + 1) - seconds(1)) * count / sample


def harder(spider, priest, goblin, soak=None):
    bonuses = {"spider": spider, "priest": priest, "goblin": goblin}
    settings = [f"monsters.drill_{name}.bonus={bonus}" for name, bonus in bonuses.items()]
    return settings + [
        f"monsters.drill_{name}.soak={soak}" for name in ("spider", "priest") if soak
    ]


def played(checked, runs):
    """The seconds that a run takes, and the share that are won."""
    counting = counting_of(checked, Engine.NATIVE)
    counting.count(7, range(10))
    seconds, tally = cpu(lambda: counting.count(7, range(runs)))
    return seconds / runs, tally.result["true"] / runs


def practised(name, aim, pack, expression, *settings, runs=40_000):
    plain, before = played(query(pack, expression, None, *settings).check(), runs)
    pupil = query(pack, expression, "learnt", *settings).check()
    sampler = pupil.practice_sampler(Engine.NATIVE)
    learning, (lessons, _) = cpu(lambda: pupil.course.learn(sampler, 1))
    playing, after = played(pupil.taught(lessons), runs)
    print(f"{name}: {before:.1%} before, {after:.1%} learnt  (at least {aim}%)")
    for habit in pupil.course.described(lessons):
        print(f"    {habit}")
    report(f"  {runs:,} runs, against the game's policy", runs * playing, runs * plain, 2)
    report("  learning, against 200,000 runs", learning, 200_000 * plain, 1)


def learnt(folder):
    practised("a rider that is ignored", 97, mod(folder, "ignored", ["rend"]), DEN)
    practised("a rider in a submenu", 97, mod(folder, "submenu", []), DEN)
    practised("the hard skirmish", 96.5, DRILLS, SKIRMISH, *harder(12, 10, 8))
    practised("a harder skirmish", 52, DRILLS, SKIRMISH, *harder(14, 12, 10, soak=1))
    quillon = "creatures.quillon.max_dp=30", "creatures.quillon.attack=9"
    practised("Quillon", 97, "tales-and-tails", QUILLON, *quillon, runs=4_000)


def tuned(asked, *axes):
    """The seconds that it takes, once the packs are checked and compiled."""
    target = Target(Fraction(60, 100), Fraction(70, 100), True)
    with closing(Tuning(asked, axes, target, TUNING)) as tuning:
        seconds, _ = cpu(lambda: list(tuning.run(200)))
    assert tuning.variants.is_checked_once
    return seconds


def tune(folder):
    pack = mod(
        folder, "tuned", ["rend"], "  jolt: {name: Jolt, tier: basic, skill: combat, harm: 1}\n"
    )
    boss = Axis("monsters.ogre.bonus", range(8, 31)), Axis("monsters.ogre.soak", range(4))
    times = [tuned(query(pack, DEN, policy), *boss) for policy in (None, "trainer")]
    report("tune with habits, against a named policy", *times, 10)

    asked = query(pack, DEN, "trainer", "heroes.arden.favourites=[jolt, rend]")
    axes = {
        "a number": Axis("monsters.ogre.bonus", range(9, 15)),
        "an amount": Axis("feats.jolt.harm", range(6)),
        "dice": Axis("feats.jolt.harm", ["1d2", "1d3", "1d4", "1d6", "2d2", "2d4"]),
        "a list": Axis(
            "feats.jolt.inflict", [f"[{', '.join(['bleeding'] * n)}]" for n in range(6)]
        ),
    }
    each = {}
    for name, axis in axes.items():
        tuning = Tuning(asked, [axis], Target(0, 1, True), TUNING)
        count = tuning.variants.count
        each[name], _ = cpu(lambda: [count((at,), 1, range(2_000)) for at in range(6)])  # noqa: B023
        assert tuning.variants.is_checked_once
    for name in [*axes][1:]:
        report(f"varying {name}, against a number", each[name], each["a number"], 3)


def worth(folder):
    riders = ["harm: 1", "harm: 1d2", "heal: 1", "inflict: [bleeding]", "push: 5", "range: 30"]
    tiers = "basic", "skilled", "advanced"
    feats = {f"feat_{n}": f"tier: {tiers[n % 3]}, {riders[n // 3 % 6]}" for n in range(19)}
    more = "".join(f"  {id_}: {{name: F, skill: combat, {rest}}}\n" for id_, rest in feats.items())
    pack = mod(folder, "twenty", ["rend", *feats], more)

    def appraised():
        plan = Plan(10_000, 1, jobs=1)
        with closing(Appraisal(query(pack, DEN), ["twenty"], plan)) as appraisal:
            list(appraisal.run())
        return appraisal.ranked

    os.environ["RULEKEEP_CACHE"] = str(Path(folder) / "empty")
    seconds, ranked = cpu(appraised)
    for each in ranked:
        figures = (f"{float(change.amount):+7.1%}" for change in (each.alone, each.marginal))
        print(f"    {each.path:<14}", *figures, each.remark or "")
    report("worth of twenty feats, against 500,000 skirmishes", seconds, skirmishes(500_000), 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for part in learnt, tune, worth:
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(scratch)
