"""`tune`: what it measures, what it claims, and what it refuses."""

import json
from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest
from varied_packs import varied_game

from rulekeep import loading
from rulekeep.chance.distribution import Distribution
from rulekeep.query.query import Query
from rulekeep.query.sampling import simulate
from rulekeep.query.sweep import Axis
from rulekeep.query.variants import Variants
from rulekeep.simulate.plan import Plan
from rulekeep.simulate.sampler import Engine
from rulekeep.simulate.tuning import PassedOver, Target, Tuner
from rulekeep_dsl.diagnostics import InvalidInput

GAME = """
    kind Foe in foes:
        armour: int
        guard: int = armour + 1
    setting bonus: int = 0
    setting heroes: int = 2
    setting idle: int = 0
    state potions: int = 3 * heroes
    rule hits(foe: Foe) -> bool = roll d20 + bonus >= foe.guard
    rule win() -> bool = roll d20 + potions + bonus >= 14
    rule siege() -> bool:
        while roll d6 + bonus < 4:
            pass
        return roll d4 <= bonus
    check "armour is worn":
        for foe in foes:
            require foe.guard > 0 else "{foe} has less than no armour" at foe
"""
FOES = "foes: {rat: {armour: 10}, twin: {based_on: rat}}"


@pytest.fixture
def tune(make_pack, rulekeep):
    pack = make_pack({"a.rules": GAME, "a.yaml": FOES})

    def run(expression, options):
        fixed = "-p", pack, "--seed", 1, "--jobs", 1
        return rulekeep("tune", expression, *fixed, *options.split())

    return run


def one_by_one(measure):
    return lambda points, numbers: [(point, measure(point, numbers)) for point in points]


def found_by(result):
    return [each["set"] for each in json.loads(result.stdout)["found"]]


def test_tune_measures_what_sim_set_does(make_pack):
    ways = []
    for seed in range(16):
        files, paths = varied_game(seed)
        query = Query(loading.find([make_pack(files, f"game{seed}")]), "score()")
        engine = Engine.NATIVE if seed % 4 == 0 else Engine.PYTHON
        variants = Variants(query, [Axis(path, range(1, 9)) for path in paths], engine)
        ways.append(variants.is_checked_once)
        for point in [(6, 2), (1, 7)]:
            plain = Query(query.files, "score()", assignments=variants.row(point)).check()
            *_, tally = simulate(plain, Plan(12, 5, Engine.PYTHON, 1))
            assert variants.count(point, 5, range(12)).results == tally.result, (seed, paths)
    assert ways.count(True) >= 4 and ways.count(False) >= 4


KIT = """
    kind Tag in tags
    kind Spell in spells:
        harm: formula(steps: int) -> dice = 0
        dc: formula() -> int = 10
        blast: dice = 1d4
        marks: list of Tag = []
        ward: optional Tag = none
    rule cast(spell: Spell) -> int:
        let total = roll spell.blast + spell.dc + 10 * count(spell.marks)
        if written(spell.harm) != none:
            total += 100 + roll spell.harm(1)
        if tags.ice in every(Spell.marks):
            total += 1000
        return total + (0 if spell.ward == none else 50)
"""
SPELLS = """
    tags: {fire: {}, ice: {}}
    spells: {bolt: {harm: 1, marks: [fire]}, echo: {based_on: bolt}}
"""


@pytest.mark.parametrize(
    ("path", "values", "is_quick"),
    [
        ("harm", range(3), True),
        ("harm", ["1d6", "0", "2d4 + 1", "steps * 2"], True),
        ("harm", ["steps * 2", "3"], False),
        ("dc", range(9, 12), True),
        ("blast", ["1d4", "2d6", "3"], True),
        ("marks", ["[]", "[ice]", "[fire, ice]", "[{}]"], True),
        ("ward", ["none", "ice"], True),
    ],
)
def test_dice_lists_and_amounts_are_written_in_as_the_checker_reads_them(
    path, values, is_quick, make_pack
):
    query = Query(
        loading.find([make_pack({"a.rules": KIT, "a.yaml": SPELLS})]), "cast(spells.echo)"
    )
    variants = Variants(query, [Axis(f"spells.bolt.{path}", values)], Engine.PYTHON)
    assert variants.is_checked_once == is_quick
    for point in [(place,) for place in range(len(values))]:
        plain = Query(query.files, query.expression, assignments=variants.row(point)).check()
        *_, tally = simulate(plain, Plan(12, 5, Engine.PYTHON, 1))
        assert variants.count(point, 5, range(12)).results == tally.result, point


@pytest.mark.parametrize(
    ("expression", "varied", "best"),
    [
        ("hits(foes.twin)", "foes.rat.armour=1..90", {"foes.rat.armour": "7"}),
        ("hits(foes.rat)", "bonus=-9,0,3,9", {"bonus": "3"}),
        ("win()", "heroes=1..3", {"heroes": "2"}),
    ],
)
def test_it_finds_the_value_through_copies_defaults_and_starts(expression, varied, best, tune):
    assert found_by(tune(expression, f"--vary {varied} --target 62%..68% --json")) == [best]


def test_it_searches_several_values_for_a_mean(tune):
    varied = "--vary bonus=0..200 --vary foes.rat.armour=0..200 --runs 200"
    found = found_by(tune("d6 + bonus * 3 - foes.rat.armour", f"{varied} --target 40..41 --json"))
    assert {3 * int(each["bonus"]) - int(each["foes.rat.armour"]) for each in found} == {37}


def test_a_start_that_is_a_multiple_of_one_value_is_not_taken_for_another(tune):
    result = tune("win()", "--vary heroes=1..3 --vary bonus=0..2 --target 95%..100% --json")
    told = json.loads(result.stdout)
    assert (result.exit_code, told["found"], told["out_of_reach"]) == (1, [], True)
    assert told["nearest"]["set"] == {"heroes": "3", "bonus": "2"}
    assert told["nearest"]["interval"][0] < 0.9 < told["nearest"]["interval"][1]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--vary bonus=0..2 --target 90%", "out of reach of any of these values"),
        ("--vary bonus=0,8 --target 70%", "between the two rows"),
        (
            "--vary bonus=0..40 --target 70% --candidates 2",
            "not found among the 2 candidates tried",
        ),
        ("--vary bonus=0..2 --target 55%..55% --runs 50", "cannot tell"),
    ],
)
def test_a_failure_claims_only_what_was_shown(options, words, tune):
    result = tune("hits(foes.rat)", options)
    assert result.exit_code == 1 and words in result.stderr
    assert "These figures are on fresh dice." in result.stdout


def test_a_failure_says_that_it_is_for_learnt_habits(make_pack, rulekeep):
    rules = """
        setting edge: int = 0
        question bold() -> bool:
            default false
        rule win() -> bool = roll d10 + edge + (6 if ask bold() else 0) > 9
    """
    options = [
        "--vary",
        "edge=1..2",
        "--target",
        "15%..25%",
        "--runs",
        "300",
        "--seed",
        "1",
        "--jobs",
        "1",
    ]
    result = rulekeep("tune", "win()", "-p", make_pack({"a.rules": rules}), *options)
    assert "out of reach" in result.stderr and "add --policy usual" in result.stderr
    assert "with learnt habits; the game's own policy gets " in result.stderr


def test_a_result_without_dice_is_exact(tune):
    result = tune("foes.twin.guard", "--vary foes.rat.armour=1..5 --target 4..4 --runs 3")
    assert result.stdout.splitlines()[2].split() == ["3", "4", "exact", "15"]


@pytest.mark.parametrize(
    ("rival", "best", "is_exact"), [("usual", "1", True), ("random", "2", False)]
)
def test_a_seat_brings_chance_only_if_it_draws_lots(make_pack, rulekeep, rival, best, is_exact):
    rules = """
        kind Player in players:
            worth: int
        setting edge: int = 0
        question join_in(who: Player) -> bool:
            default true
        rule total() -> int = edge + sum(who.worth for who in players where ask join_in(who))
    """
    pack = make_pack({"a.rules": rules, "a.yaml": "players: {ann: {worth: 1}, bob: {worth: 2}}"})
    options = f"--vary edge=1..2 --target 3.8..4.2 --seat bob={rival} --runs 200 --jobs 1 --seed 1"
    row = rulekeep("tune", "total()", "-p", pack, *options.split()).stdout.splitlines()[2].split()
    assert (row[0], "exact" in row) == (best, is_exact)


@pytest.mark.parametrize(
    ("expression", "varied", "best", "reason"),
    [
        ("siege()", "bonus=-3,2", "2", "passed over bonus=-3: "),
        ("d4 <= 4 / bonus rounded down", "bonus=0,2", "2", "bonus=0: nothing can be divided by 0"),
        ("d4 <= abs(foes.twin.armour)", "foes.rat.armour=-2,2", "2", "rat has less than no armour"),
    ],
)
def test_a_candidate_that_fails_or_is_refused_is_passed_over(
    expression, varied, best, reason, tune
):
    result = tune(expression, f"--vary {varied} --target 45%..55% --runs 300 --json")
    assert result.exit_code == 0 and reason in result.stderr
    assert found_by(result) == [{varied.split("=")[0]: best}]


@pytest.mark.parametrize(
    ("expression", "options", "words"),
    [
        ("win()", "--vary idle=1..3 --target 50%", "never reads `idle`"),
        ("win()", "--vary bonus=1..3 --set settings.bonus=2 --target 50%", "a second time"),
        ("win()", "--vary bonus=1..3 --vary bonus=4..5 --target 50%", "a second time"),
        ("win()", "--vary bonus=1..3 --target 50% --policy first", "asks no question"),
        ("win()", "--vary bonus=1..3 --target 1..60", "has a chance"),
        ("d6 + bonus", "--vary bonus=1..3 --target 50%", "has a mean"),
    ],
)
def test_an_option_that_cannot_take_effect_is_refused(expression, options, words, tune):
    result = tune(expression, options)
    assert result.exit_code == 2 and words in result.stderr


def test_two_values_that_are_varied_in_one_place_are_not_written_over_each_other(make_pack):
    query = Query(loading.find([make_pack({"a.rules": GAME, "a.yaml": FOES})]), "hits(foes.rat)")
    axes = [Axis(path, range(1, 4)) for path in ("foes.*.armour", "foes.rat.armour")]
    with pytest.raises(InvalidInput, match="two patches disagree"):
        Variants(query, axes, Engine.PYTHON).count((0, 1), 1, range(1))


def test_finds_are_right_about_as_often_as_their_intervals_say():
    """Every candidate is just outside the target, so the search picks out the luckiest."""
    wrong = 0
    for seed in range(60):
        used = []

        def measure(point, numbers, seed=seed, used=used):
            random = Random(f"{seed} {point} {numbers}")
            used.append(numbers)
            hits = sum(random.random() < 0.5 for _ in numbers)
            return Distribution.of_counts({1: hits, 0: len(numbers) - hits})

        tuner = Tuner(
            [4], one_by_one(measure), Target(Fraction(51, 100), Fraction(9, 10), True), 20, seed
        )
        list(tuner.tune(4))
        wrong += bool(tuner.found)
        rounds = sorted(set(used), key=lambda numbers: numbers.start)
        assert all(a.stop <= b.start for a, b in pairwise(rounds))
    assert wrong <= 6


def test_the_search_closes_in_on_a_target_beside_values_that_fail():
    def measure(point, numbers):
        if point[0] > 700:
            return PassedOver("it never ends")
        return Distribution({point[0]: Fraction(1)})

    tuner = Tuner([1_000], one_by_one(measure), Target(Fraction(680), Fraction(680), False), 1, 1)
    list(tuner.tune(30))
    assert [each.point for each in tuner.found] == [(680,)]


def test_the_search_starts_again_when_confirming_finds_better_play():
    rounds = []

    def measure(point, numbers):
        rounds.append(numbers.start)
        return Distribution({point[0] + 300 * any(rounds): Fraction(1)})

    tuner = Tuner([1_000], one_by_one(measure), Target(Fraction(680), Fraction(680), False), 1, 1)
    list(tuner.tune(60))
    assert [each.point for each in tuner.found] == [(380,)]
