"""`worth`: what it measures, what it says of each entry, and its gate."""

import json
from dataclasses import replace
from fractions import Fraction
from types import SimpleNamespace

import pytest
from appraising import worths

import rulekeep as api
from rulekeep.chance.intervals import Interval
from rulekeep.play.habits.course import Course
from rulekeep.play.habits.learning import USEFUL_EFFORT
from rulekeep.query.changes import Change
from rulekeep.query.worth import Worth
from rulekeep.query.worth.bench import Bench
from rulekeep.reports.worth import WorthReport


@pytest.fixture
def worth(charms, rulekeep):
    game, mod = charms

    def run(*options, expression="fight(dens.cave)"):
        fixed = "-p", game, "-p", mod, "--setup", "wear(charms.ring)", "--runs", 2_000
        return rulekeep("worth", expression, *fixed, "--jobs", 1, *options)

    return run


def test_it_measures_each_entry_alone_and_among_the_rest(worth):
    told = json.loads(worth("--json").stdout)
    found = {
        each["path"]: (
            float(Fraction(each["alone"])),
            float(Fraction(each["marginal"])),
            each["remark"],
        )
        for each in told["entries"]
    }

    def near(amount):
        return pytest.approx(amount, abs=0.03)

    assert found == {
        "moves.sting": (near(0.4), near(0.1), "always taken"),
        "moves.smash": (near(0.3), 0, None),
        "charms.hide": (near(-0.2), near(-0.2), None),
        "charms.ring": (near(0.1), near(0.1), None),
        "moves.flail": (0, 0, "never worth taking"),
        "charms.relic": (0, 0, "never came up"),
    }
    assert [*found][:3] == ["moves.sting", "moves.smash", "charms.hide"]
    for each in told["entries"]:
        low, high = map(Fraction, each["interval"])
        assert low <= Fraction(each["worth"]) <= high
    assert {each["path"]: each["reason"] for each in told["untried"]} == {
        "dens.cave": "EXPR names it",
        "foes.ogre": "it is part of `dens.cave`, which EXPR names",
        "poisons.venom": "it is tried as part of `moves.sting`",
    }


@pytest.mark.slow
def test_few_runs_still_buy_practice(charms):
    rules, fight = api.load(*charms), "fight(dens.cave)"
    smash = worths(rules, fight, runs=300)["moves.smash"]
    assert (smash.alone, smash.remark) == (pytest.approx(0.3, abs=0.08), None)
    [find] = rules.tune(fight, {"foes.ogre.health": [7]}, (0.3, 0.7), runs=50, seed=1).found
    assert find.habits == ("At `move`, take `sting`.",)


RARE = """
    kind Prize in prizes:
        coin: int
    question claim(is_lucky: bool) -> optional Prize:
        option none
        for prize in prizes where is_lucky:
            option prize
        default none
    rule draw_() -> int:
        let prize = ask claim(roll d500 == 1)
        return prize.coin if prize != none else 0
"""


@pytest.mark.slow
def test_an_option_that_is_seldom_offered_has_its_worth(make_pack):
    prizes = "prizes: {gold: {coin: 500}, gem: {coin: 500}, debt: {coin: -500}}"
    found = worths(api.load(make_pack({"a.rules": RARE, "a.yaml": prizes})), "draw_()")
    for path in "prizes.gold", "prizes.gem":
        low, high = found[path].interval
        assert 0 < low < 1 < high and found[path].marginal == 0
    assert found["prizes.debt"].worth == 0 and found["prizes.debt"].remark != "never came up"


@pytest.mark.slow
def test_a_field_that_a_further_pack_adds_leaves_an_entry_to_be_tried_alone(make_pack):
    base = make_pack({"a.rules": "kind Prize in prizes:\n    coin: int"}, name="base")
    rules = """
        extend kind Prize:
            changing stock: int = 1
        rule best() -> int = max([0] + [prize.coin for prize in prizes])
    """
    prizes = "prizes: {gold: {coin: 5}, gem: {coin: 5}}"
    mod = make_pack({"a.rules": rules, "a.yaml": prizes}, requires=["base"])
    found = worths(api.load(base, mod), "best()", runs=10)
    assert [(each.alone, each.marginal) for each in found.values()] == [(5, 0), (5, 0)]


@pytest.mark.slow
@pytest.mark.parametrize(("dc", "words"), [(1, "98% or more"), (200, "2% or less"), (50, None)])
def test_it_says_when_the_chance_leaves_no_room(dc, words, make_pack, rulekeep):
    pack = make_pack({"a.rules": RARE, "a.yaml": "prizes: {gold: {coin: 1}}"})
    expression = f"(roll d100) + draw_() >= {dc}"
    told = rulekeep("worth", "-p", pack, expression, "--runs", 200, "--jobs", 1).stdout
    assert f"The chance is {words} with" in told if words else "no room" not in told


HOARD = """
    kind Gem in gems:
        coin: int
    tuple Chest(gems: list of Gem, lid: optional Gem)
    kind Thief:
        stash: list of Gem = [gems.g]
    setting crown: optional Gem = gems.a
    state ring: optional Gem = none
    state purse: map of Gem to int = {}
    state rooms: map of int to list of Gem = {}
    state chest: optional Chest = none
    question rest() -> bool:
        default true
    rule campaign():
        ring = gems.b
        purse[gems.c] = 1
        rooms[1] = [gems.d]
        chest = Chest([gems.e], gems.f)
        go camp()
    rule camp():
        let rests = ask rest()
    rule price(gem: optional Gem) -> int = gem.coin if gem != none else 0
    rule wealth() -> int:
        let box = certain(chest)
        let thief = new Thief()
        let loose = sum(gem.coin for gem in keys(purse) + rooms[1] + box.gems + thief.stash)
        return price(crown) + price(ring) + price(box.lid) + loose
"""


@pytest.mark.slow
def test_an_entry_is_taken_from_wherever_the_packs_or_a_save_hold_it(make_pack, rulekeep, tmp_path):
    coins = dict(zip("abcdefg", range(1, 8), strict=True))
    gems = json.dumps({"gems": {name: {"coin": coin} for name, coin in coins.items()}})
    pack, save = make_pack({"a.rules": HOARD, "a.yaml": gems}), tmp_path / "save.json"
    save.write_text(api.load(pack).play(seed=1).save(), "utf-8")
    options = "--from", save, "-p", pack, "--runs", 10, "--jobs", 1, "--json"
    told = json.loads(rulekeep("worth", "wealth()", *options).stdout)
    found = {each["path"]: (each["alone"], each["marginal"]) for each in told["entries"]}
    assert found == {f"gems.{name}": (str(coin), str(coin)) for name, coin in coins.items()}


@pytest.mark.slow
def test_a_named_policy_learns_nothing(worth):
    told = json.loads(worth("--policy", "first", "--json").stdout)
    moves = [each for each in told["entries"] if each["path"].startswith("moves")]
    assert {(each["worth"], each["remark"]) for each in moves} == {("0", "never taken")}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("expression", "limit", "status", "words"),
    [
        ("fight(dens.cave)", "21%", 1, "cannot tell if `charms.hide`"),
        ("fight(dens.cave)", "0.5", 0, ""),
        ("blow()", "0.5", 1, "`charms.ring` is worth +0.9"),
        ("blow()", "20%", 2, "has a mean"),
    ],
)
def test_the_gate_passes_only_what_is_shown_to_be_within(expression, limit, status, words, worth):
    result = worth("--max-worth", limit, "--policy", "first", expression=expression)
    assert result.exit_code == status and words in result.stderr


@pytest.mark.slow
def test_the_report_draws_each_entry(worth, tmp_path):
    result = worth("--report", tmp_path / "worth.html", "--max-worth", "50%", "--policy", "first")
    page = (tmp_path / "worth.html").read_text("utf-8")
    assert "Never came up: charms.relic." in result.stdout
    assert page.count('class="bar"') == 5 and "charms.hide" in page


@pytest.mark.slow
def test_the_api_solves_tunes_and_appraises(charms):
    rules, fight = api.load(*charms), "fight(dens.cave)"
    best = rules.solve(fight, policy="first")
    assert (best.value, best.policy_value, best.loss) == (
        Fraction(3, 5),
        Fraction(1, 5),
        Fraction(2, 5),
    )
    assert [row["answer"] for row in best.answers] == ["sting"]

    tuned = rules.tune(fight, {"foes.ogre.health": range(4, 10)}, (0.45, 0.55), runs=500, seed=1)
    [find] = tuned.found
    assert (find.set, find.habits) == ({"foes.ogre.health": 7}, ("At `move`, take `sting`.",))
    assert find.own_policy == pytest.approx(0.1, abs=0.03)

    first, *_ = rules.worth(fight, policy="first", runs=500).entries
    assert (first.path, first.worth) == ("charms.hide", pytest.approx(-0.2, abs=0.06))


def test_its_gate_quotes_the_change_that_is_shown_to_be_too_large():
    unsure = Change(Fraction(0), Fraction(5), Interval(1, 9))
    sure = Change(Fraction(0), Fraction(4), Interval(3, 5))
    appraisal = SimpleNamespace(
        is_chance=False,
        ranked=[Worth("charms.ring", unsure, sure, None, [])],
        untried={},
        bench=SimpleNamespace(query=SimpleNamespace(main="fight()")),
    )
    failures = WorthReport(appraisal, Fraction(2), is_whole=True).failures()
    assert list(failures) == ["`charms.ring` is worth +3 to +5, which is more than 2"]


def test_it_measures_a_game_of_two_rivals(make_pack):
    rules = """
        kind Player in players
        kind Prize in prizes
        question bid(who: Player) -> int:
            number from 1 to 2
        rule lead() -> int = ask bid(players.ann) - ask bid(players.bob) + count(prizes)
    """
    manifest = "{name: sample, version: 1.0.0, rivals: players}"
    entries = "{players: {ann: {}, bob: {}}, prizes: {cup: {}}}"
    game = api.load(make_pack({"pack.yaml": manifest, "a.rules": rules, "a.yaml": entries}))
    assert worths(game, "lead()", runs=10, policy="first")["prizes.cup"].marginal == 1


def test_a_game_that_both_trials_play_is_measured_once(make_pack, monkeypatch):
    varied, vary = [], Bench.vary
    monkeypatch.setattr(Bench, "vary", lambda *given: varied.append(given) or vary(*given))
    pack = make_pack({"a.rules": RARE, "a.yaml": "prizes: {gold: {coin: 1}}"})
    [gold] = api.load(pack).worth("count(prizes)", runs=10).entries
    assert (gold.alone, gold.marginal, len(varied)) == (1, 1, 1)


@pytest.mark.parametrize(("most", "marginal"), [(99, 5), (5, 3)])
def test_what_one_side_alone_has_learnt_is_no_entrys_worth(most, marginal, make_pack, monkeypatch):
    def learn(course, sampler, seed, start, effort, favoured=()):
        """Only the first practice without the ring finds the good move."""
        [smash] = (entry for entry in course.program.content if entry.id == "smash")
        is_lucky = effort > 2 * USEFUL_EFFORT and seed[1]
        lessons = course.eager_for(start, smash) if is_lucky else start or course.blank
        return tuple(replace(each, patience=9, longest=9) for each in lessons), 0

    rules = """
        kind Move in moves
        kind Ring in rings
        question move() -> Move:
            for each in moves:
                option each
        rule blow() -> int = 5 * count(rings) + (2 if ask move() == moves.smash else 0)
    """
    game = make_pack({"a.rules": rules, "a.yaml": "moves: {jab: {}, smash: {}}"}, "game")
    mod = make_pack({"a.yaml": "rings: {gold: {}}"}, "mod", requires=["game"])
    monkeypatch.setattr(Course, "learn", learn)
    [ring] = api.load(game, mod).worth(f"min({most}, blow())", runs=2_000).entries
    assert ring.marginal == marginal


@pytest.mark.parametrize("lucky", [{0}, {2}, {0, 1, 2}])
def test_the_interval_allows_for_the_luck_of_learning(lucky, make_pack, monkeypatch):
    def learn(course, sampler, seed, start, effort, favoured=()):
        """Only some attempts find the good move, which adds 2."""
        [smash] = (entry for entry in course.program.content if entry.id == "smash")
        is_lucky = effort > 2 * USEFUL_EFFORT and seed[2] in lucky
        lessons = course.eager_for(start, smash) if is_lucky else start or course.blank
        return tuple(replace(each, patience=9, longest=9) for each in lessons), 0

    rules = """
        kind Move in moves
        kind Ring in rings
        question move() -> Move:
            for each in moves:
                option each
        rule blow() -> int = count(rings) * ((roll d6) + (2 if ask move() == moves.smash else 0))
    """
    game = make_pack({"a.rules": rules, "a.yaml": "moves: {jab: {}, smash: {}}"}, "game")
    mod = make_pack({"a.yaml": "rings: {gold: {}}"}, "mod", requires=["game"])
    monkeypatch.setattr(Course, "learn", learn)
    [ring] = api.load(game, mod).worth("blow()", runs=2_000).entries
    low, high = ring.interval
    assert ring.worth == pytest.approx(5.5, abs=0.15) and low < 5.5 < high
    assert high - low < 0.2 if len(lucky) == 3 else low < 3.5


def test_the_interval_of_a_chance_stays_within_what_a_chance_can_move(make_pack, monkeypatch):
    rules = "kind Ring in rings\nrule blow() -> bool = count(rings) > 0 and roll d6 > 1"
    game = api.load(make_pack({"a.rules": rules, "a.yaml": "rings: {gold: {}}"}))
    monkeypatch.setattr(Bench, "stretch", lambda *_: 50)
    assert worths(game, "blow()", runs=30)["rings.gold"].interval == (-1, 1)


def test_it_says_why_search_cannot_play(worth):
    assert "`search` is too slow for `worth`" in worth("--policy", "search").stderr
