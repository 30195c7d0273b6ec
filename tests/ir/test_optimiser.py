"""Optimised code must roll the same dice, take the same steps and reach the same state as play."""

import re
from pathlib import Path
from random import Random

import pytest

from rulekeep import loading
from rulekeep.backends.python.module import compile_module
from rulekeep.ir import Mode
from rulekeep.runtime.host import Host
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.run import Run
from rulekeep.runtime.values import id_of

TESTS = Path(__file__).parents[1]
TRICKY = """
    state total: int = 0

    rule find(wanted: int) -> int:
        for a in 1..4:
            for b in 1..4:
                if a == b:
                    continue
                if a * b == wanted:
                    return a
            if a == roll d6:
                break
        if wanted > 6:
            if wanted == 7:
                return -7
            total += 1
        return 0

    rule swapped() -> int:
        let a = find(roll d12)
        let b = 5
        repeat roll d3 times:
            let held = a
            a = b
            b = held
        let kept = roll 3d6kh2 against a
        let before = kept
        kept = roll d4 against b
        return a * 100 + b + before.faces[1] + kept.margin + total
"""


def state_of(machine):
    return [
        id_of(machine.get(record, field), field.type)
        for entry, record in machine.records.items()
        for field in entry.kind.fields
        if field.changing
    ]


def assert_all_agree(program, text, policy_name, seeds):
    program, [main] = loading.expressions(program, text)
    policy = loading.policy_called(program, policy_name)
    random = Random()

    def die(sides):
        return int(random.random() * sides) + 1

    host = Host(compile_module(program, [main]), die)
    quiet = [
        Machine(compile_module(program, [main], Mode(False, policy, fast)), die)
        for fast in (False, True)
    ]
    for machine in quiet:
        machine.draw_from(random.random)
    for seed in seeds:
        random.seed(seed)
        host.machine.reset()
        run = Run(host, main)
        run.finish(lambda pause: pause.ask_policy(policy, None))
        host.take_events()
        played = run.result, state_of(host.machine), random.random(), host.machine.meter.used
        for machine in quiet:
            random.seed(seed)
            machine.reset()
            result = machine.call(main)
            assert (result, state_of(machine), random.random(), machine.meter.used) == played


def test_returns_inside_loops_and_reused_variables(make_pack):
    program = loading.load([make_pack({"a.rules": TRICKY})]).runnable()
    assert_all_agree(program, "swapped()", None, range(300))


@pytest.mark.slow
def test_a_skirmish():
    program = loading.load([TESTS / "reference" / "drills"]).runnable()
    assert_all_agree(program, "fight(encounters.drill_skirmish)", "by_orders", range(100))


@pytest.mark.slow
@pytest.mark.parametrize("game", ["heros-gambit", "tales-and-tails", "smash-and-flash"])
def test_a_whole_campaign(game):
    assert_all_agree(loading.load([game]).runnable(), "campaign()", None, range(3))


FLOWING = """
    enum Mood: calm, wild
    tuple Pair(first: optional Imp, rest: list of Imp, word: text, size: int)

    kind Charm in charms:
        bonus: int = 0
        span: optional range
        works: formula(imp: Imp) -> bool = true

    kind Imp in imps:
        mood: Mood = calm
        charms: list of Charm
        nests: list of list of Imp
        changing friend: optional Imp
        changing marks: map of Charm to int

    state met: list of Imp

    rule worth(charm: Charm, imp: Imp) -> int:
        let span = charm.span
        let is_open = span != none and span.most == none
        return (charm.bonus if charm.works(imp) else 0) + (100 if is_open else 0)

    rule walk() -> int:
        let imp = pick([imps.a, imps.b, spawn(imps.a, mood: wild), new Imp()])
        let pair = Pair(imp.friend, met, "", count(imp.nests))
        let score = worth(charms.dull, imp) + pair.size + (7 if pair.size < 1 else 0)
        repeat 2 times:
            let friend = imp.friend
            if friend != none and friend.mood == wild:
                score += 1000
            score += imp.marks[charms.keen] + count(met) + count(pair.rest)
            for charm in imp.charms:
                score += worth(charm, imp)
                imp.marks[charm] += 1
            imp.friend = imp
            met += [imp] if imp != imps.a else []
        return score + (5 if pair.first == none else 0)
"""
FLOWING_DATA = """
    charms:
      dull: {}
      keen: {bonus: 3, span: 10+, works: imp.mood == calm}
      lost: {bonus: 9, works: count(met) > 70}
    imps:
      a: {charms: [keen, dull], nests: [[]]}
      b: {friend: a}
"""


@pytest.fixture
def flowing(make_pack):
    return loading.load([make_pack({"a.rules": FLOWING, "a.yaml": FLOWING_DATA})]).runnable()


def test_copies_new_records_and_late_stores_reach_specialised_code(flowing):
    assert_all_agree(flowing, "walk()", None, range(40))


def test_an_entry_that_nothing_holds_leaves_no_code(flowing):
    program, [main] = loading.expressions(flowing, "walk()")
    plain, fast = (compile_module(program, [main], Mode(False, None, on)) for on in (False, True))
    assert "70" in re.findall(r"\w+", plain.text)
    assert "70" not in re.findall(r"\w+", fast.text)


SPACED = """
    kind Being:
        reach: int
        changing spot: int = 0
    kind Hero extends Being in heroes:
        rank: int = 1
    kind Beast extends Being in beasts:
        rank: int = 1

    rule is_wild(who: Being) -> bool = who is Beast

    rule step(who: Being, other: Being) -> int:
        if abs(who.spot - other.spot) <= who.reach:
            return 0
        return 70

    rule meet() -> int:
        let hero = pick(heroes)
        hero.spot += step(hero, beasts.wolf)
        return hero.spot + (80 if is_wild(hero) else 0) + (90 if is_wild(beasts.wolf) else 0)
"""


@pytest.mark.parametrize(("reach", "left"), [(0, {"90"}), (50, {"90"}), (-1, {"70", "90"})])
def test_signs_and_kinds_rule_code_out(make_pack, reach, left):
    data = "{heroes: {ann: {reach: 5}, bo: {reach: REACH}}, beasts: {wolf: {reach: 1}}}"
    pack = make_pack({"a.rules": SPACED, "a.yaml": data.replace("REACH", str(reach))})
    loaded = loading.load([pack]).runnable()
    assert_all_agree(loaded, "meet()", None, range(10))
    program, [main] = loading.expressions(loaded, "meet()")
    text = compile_module(program, [main], Mode(False, None, True)).text
    assert {"70", "80", "90"} & set(re.findall(r"\w+", text)) == left
