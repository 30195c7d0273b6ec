"""The policy `learnt`: what it finds, and what it may look at."""

import json

import pytest

import rulekeep as api
from rulekeep import loading
from rulekeep.play.habits import course
from rulekeep.query.query import Query
from rulekeep.simulate.plan import Engine
from rulekeep_dsl.packs.assignments import Assignment

DUEL = """
    kind Move in moves:
        harm: int
        is_tucked_away: bool = false
    kind Fighter in fighters:
        name: text
    enum Ending: lost, won

    question move(who: Fighter) -> optional Move:
        for move in moves where not move.is_tucked_away:
            option move
        option none as "More" id "more"
        default moves.jab
    question other_move(who: Fighter) -> optional Move:
        for move in moves where move.is_tucked_away:
            option move:
                require who == fighters.ann else "not for you"
        option none as "Back" id "back"
        default none

    rule blow(who: Fighter) -> int:
        while true:
            let chosen = ask move(who) otherwise ask other_move(who)
            if chosen != none:
                return chosen.harm + roll d6
    rule duel() -> Ending = won if sum(blow(who) for who in fighters) >= 13 else lost
    goal "win" in duel = result == won
    rule sure_duel() -> Ending = lost if blow(fighters.ann) > 0 else won
    goal "lose" in sure_duel = result == lost
"""
MOVES = """
    fighters: {ann: {name: Ann}, bob: {name: Bob}}
    moves:
      jab: {harm: 1}
      flail: {harm: 0}
      smite: {harm: 5, is_tucked_away: true}
"""
GUESSES = """
    state card: int = 0
    question unseen() -> bool:
        prompt "Is it high?"
    question seen() -> bool:
        prompt "It is {card}. Is it high?"
    rule blind() -> bool:
        card = pick(1..6)
        return (ask unseen()) == (card > 3)
    rule sighted() -> bool:
        card = pick(1..6)
        return (ask seen()) == (card > 3)

    enum Card: gold, lead, tin
    question kept(hand: list of Card) -> list of Card:
        several from 1 to 2
        for each in hand:
            option each
    rule keeping() -> int:
        let cards = ask kept([tin, lead, gold, gold])
        return 3 * count(cards, gold) - count(cards, lead) + roll d2

    kind Player in players
    question bid(who: Player) -> int:
        number from 1 to 3
        default 2
    rule auction() -> int = ask bid(players.ann) - ask bid(players.bob) + roll d2
"""


@pytest.fixture(autouse=True)
def little_practice(monkeypatch):
    monkeypatch.setattr(course, "FULL_EFFORT", 8_000)


@pytest.fixture
def sim(make_pack, rulekeep):
    duel = make_pack({"a.rules": DUEL, "a.yaml": MOVES}, "duel")
    guesses = make_pack({"a.rules": GUESSES, "a.yaml": "players: {ann: {}, bob: {}}"}, "guesses")

    def run(expression, *options, policy="learnt"):
        pack = duel if "duel" in expression else guesses
        fixed = "-p", pack, "--seed", 1, "--jobs", 1, "--runs", 2_000, "--json"
        result = rulekeep("sim", expression, "--policy", policy, *fixed, *options)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return run


def test_it_finds_a_move_in_a_submenu_and_both_engines_learn_alike(sim):
    native, python = (sim("duel() == won", "--engine", each) for each in ("native", "python"))
    assert native["habits"] == python["habits"]
    assert native["result"] == python["result"]
    [habit] = native["habits"]
    assert habit.endswith("takes `none` and then `smite`.")
    assert native["result"]["true"] / 2_000 == pytest.approx(21 / 36, abs=0.04)


@pytest.mark.parametrize(("expression", "win"), [("duel()", "won"), ("duel() == lost", "false")])
def test_it_plays_for_the_goal_where_a_yes_would_be_no_aim(expression, win, sim):
    assert sim(expression)["result"][win] / 2_000 == pytest.approx(21 / 36, abs=0.04)


def test_the_native_code_that_practises_for_a_goal_does_not_make_the_counted_runs(sim):
    native, python = (sim("sure_duel()", "--engine", each) for each in ("native", "python"))
    assert native["result"] == python["result"] == {"lost": 2_000}


@pytest.mark.parametrize("expression", ["duel()", "sighted()", "keeping()"])
def test_habits_answer_alike_in_runs_that_a_report_follows(expression, sim, tmp_path):
    followed = sim(expression, "--report", tmp_path / "report.html")
    assert followed["result"] == sim(expression)["result"]


def test_habits_answer_in_a_run_that_is_told(make_pack):
    rules = api.load(make_pack({"a.rules": GUESSES, "a.yaml": "players: {ann: {}, bob: {}}"}))
    assert {rules.run("sighted()", policy="learnt", seed=n).result for n in range(4)} == {"true"}
    # The pack has no policy to stand in for the search while Ann practises. Both play high.
    beside = rules.run("auction()", policy="learnt", seats={"bob": "search"}, seed=1, dice=[2])
    assert beside.result == str(3 - 1 + 2)


EXTREMES = """
    kind Door in doors:
        coin: int = 0
    question door() -> Door:
        for each in doors:
            option each
    rule opening() -> int = (ask door()).coin

    question accept(offer: int) -> bool:
        default true
    rule bargain() -> int:
        let offer = (roll d6 - 3) * 100000000000000000
        return offer if ask accept(offer) else 0

    question gamble() -> bool:
        default false
    rule ruin() -> int:
        if ask gamble():
            return -100000 if roll d3000 == 1 else 1
        return 0

    question guess() -> int:
        number from 0 to 100
        default 0
    rule nearness() -> int = -abs(ask guess() - 37)
"""


@pytest.fixture
def learnt(make_pack, monkeypatch):
    monkeypatch.setattr(course, "FULL_EFFORT", 60_000)
    doors = {f"door_{number}": {"coin": int(number == 120)} for number in range(150)}
    rules = api.load(make_pack({"a.rules": EXTREMES, "a.yaml": json.dumps({"doors": doors})}))
    return lambda expression: rules.simulate(expression, 100, policy="learnt", seed=1)


@pytest.mark.slow
def test_it_looks_all_through_a_long_menu(learnt):
    assert learnt("opening()").habits == ("At `door`, take `door_120`.",)


@pytest.mark.slow
def test_a_condition_holds_for_the_largest_numbers(learnt):
    assert min(map(int, learnt("bargain()").result)) == 0


@pytest.mark.slow
def test_a_small_gain_is_not_bought_with_a_rare_disaster(learnt):
    assert learnt("ruin()").habits == ()


@pytest.mark.slow
def test_no_habit_is_listed_that_is_never_followed(learnt):
    assert len(learnt("nearness()").habits) == 1


def test_it_uses_what_the_question_shows_and_nothing_else(sim):
    assert sim("sighted()")["result"] == {"true": 2_000}
    blind = sim("blind()")
    assert (blind["habits"], blind["result"]) == ([], sim("blind()", policy="usual")["result"])


def test_it_chooses_among_several_options(sim):
    found = sim("keeping()")
    assert set(found["result"]) == {"7", "8"}
    assert found["habits"] == ["At `kept`, take as many `gold` as allowed."]


@pytest.mark.parametrize(
    ("seats", "results"),
    [
        (["--seat", "players.bob=learnt"], {"2", "3"}),
        (["--seat", "ann=learnt", "--seat", "bob=first"], {"3", "4"}),
        (["--seat", "ann=learnt", "--seat", "bob=learnt"], {"1", "2"}),
    ],
)
def test_it_plays_its_own_seat(seats, results, sim):
    assert set(sim("auction()", *seats, policy="usual")["result"]) == results


def test_it_finds_best_play_for_a_small_game_and_has_exact_odds(rulekeep):
    result = rulekeep("odds", "best_of(2)", "-p", "tests/reference/choices", "--policy", "learnt")
    assert "17/4" in result.stdout and "`face` is 3 or less" in result.stdout


def test_it_says_that_it_cannot_play_for_what_is_no_score(make_pack, rulekeep):
    pack = make_pack({"a.rules": DUEL, "a.yaml": MOVES})
    result = rulekeep("sim", "[duel()]", "-p", pack, "--policy", "learnt")
    assert result.exit_code == 2 and "compare it with what is wanted" in result.stderr


@pytest.mark.slow
def test_one_heros_way_through_a_submenu_is_tried_among_hundreds():
    """Lyra can keep away from a slow troll, though the fight is lost if everyone runs."""
    troll = {"bonus": 12, "soak": 1, "speed": 40}
    slow = [Assignment.of(f"monsters.bog_troll.{field}", value) for field, value in troll.items()]
    files = loading.find(["examples/mods/bog-troll"])
    query = Query(files, "fight(encounters.bog) == victory", (), "learnt", slow).check()
    sampler = query.practice_sampler(Engine.NATIVE)
    for seed in (1, 2):
        lessons, _ = query.course.learn(sampler, seed, effort=80_000)
        assert any("Lyra takes `move`" in habit for habit in query.course.described(lessons))


@pytest.mark.parametrize(
    ("menu", "score", "habit"),
    [
        ("for n in reversed(1..20):\n        option n", "ask size()", "the first option"),
        ("for n in reversed(1..20):\n        option n", "-(ask size())", "the last option"),
        ("number from 1 to 20", "ask size()", "the highest number"),
        ("number from 1 to 20", "-(ask size())", "the lowest number"),
        ("number from 1", "ask size()", "the tenth lowest number"),
    ],
)
def test_a_habit_names_the_end_of_a_menu_for_what_it_is(menu, score, habit, make_pack):
    rules = f"question size() -> int:\n    {menu}\n    default 5\n"
    found = api.load(make_pack({"a.rules": rules})).simulate(score, 10, policy="learnt", seed=1)
    assert found.habits == (f"At `size`, take {habit}.",)


def test_a_habit_tells_apart_two_participants_with_one_name(make_pack):
    rules = """
        kind Foe in foes:
            name: text
        question flee(who: Foe) -> bool:
            default false
        rule rout() -> int = (1 if ask flee(foes.a) else 0) + (0 if ask flee(foes.b) else 2)
    """
    pack = make_pack({"a.rules": rules, "a.yaml": "foes: {a: {name: Rat}, b: {name: Rat}}"})
    found = api.load(pack).simulate("rout()", 10, policy="learnt", seed=1)
    assert found.habits == ("At `flee`, `a` takes `yes`.",)
