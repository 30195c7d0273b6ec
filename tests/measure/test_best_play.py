"""`solve`, `search` and `hint`."""

import json
import runpy
from fractions import Fraction
from pathlib import Path

import pytest

import rulekeep as api

REFERENCE = Path(__file__).parents[1] / "reference"
CHOICES = REFERENCE / "choices"
CASES = [case for case in json.loads((REFERENCE / "choices.json").read_bytes()) if "value" in case]
GAMES = """
    kind Player in players:
        name: text
    state deck: list of int

    question door(seen: optional int) -> int:
        number from 1 to 3
    rule monty() -> bool:
        let car = pick(1..3)
        let first = ask door(none)
        let opened = pick(n for n in 1..3 where n != car and n != first)
        say "Not behind {opened}."
        return ask door(first) == car

    question higher(than: int) -> bool:
        default true
    rule from_the_bottom() -> int:
        deck = shuffle(1..5)
        return count(n for n in 1..2 where ask higher(deck[6 - n]) == (deck[5 - n] > deck[6 - n]))
    rule next_card() -> bool = ask higher(0) == (deck[1] > 2)
    rule campaign() -> bool:
        deck = shuffle(1..4)
        go next_card()
    rule long_deck() -> bool:
        let cards = shuffle(1..52)
        return ask higher(cards[1]) == (cards[2] > cards[1])
    rule hidden_hands() -> bool:
        let cards = take(shuffle(1..52), 9)
        return ask higher(0) == (sum(cards) > 240)

    question bet(who: Player, card: int) -> bool:
        default true
    rule bluff() -> int:
        let card = pick(1..2)
        if not ask bet(players.ann, card):
            return -1
        return 1 if not ask bet(players.bob, 0) else 2 if card == 1 else -2
    rule idle_secret() -> bool:
        let card = pick(1..2)
        return ask bet(players.ann, card) == ask bet(players.bob, 0) and card == 1

    question waits() -> bool:
        default false
    rule dithering() -> int:
        while ask waits():
            pass
        return roll d4
    rule pushing() -> int:
        let pot = 0
        while ask waits():
            if roll d4 == 1:
                return 0
            pot += 1
        return pot

    kind Blow in blows:
        bonus: int
    question blow() -> Blow:
        for each in blows:
            option each
    rule duel() -> bool:
        let hits = 0
        repeat 4 times:
            let chosen = ask blow()
            if roll d20 + chosen.bonus >= 15:
                hits += 1
        return hits >= 2
"""
PLAYERS = "players: {ann: {name: Ann}, bob: {name: Bob}}\n"


@pytest.fixture
def games(make_pack):
    return make_pack({"a.rules": GAMES, "a.yaml": PLAYERS + "blows: {jab: {bonus: 1}}"})


def solved(rulekeep, *arguments, status=0):
    result = rulekeep("solve", *arguments, "--json")
    assert result.exit_code == status, result.output
    return json.loads(result.stdout)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["expr"])
def test_reference_values(case, rulekeep):
    found = solved(rulekeep, case["expr"], "-p", CHOICES)
    assert (found["value"], found["error"]) == (case["value"], "0")


@pytest.mark.slow
def test_pig_has_the_value_that_is_found_by_hand(rulekeep):
    by_hand = runpy.run_path(REFERENCE / "pig.py")["first_player_wins"](20)
    found = solved(rulekeep, "pig(20)", "-p", CHOICES, "--opponent", "players.bob")
    assert abs(Fraction(found["value"]) - Fraction(by_hand)) < 1e-9
    assert Fraction(found["error"]) < 1e-9


@pytest.mark.parametrize(
    ("arguments", "value"),
    [
        (["monty()"], "2/3"),
        (["long_deck()"], "77/102"),  # Twice the sum of 26 to 51, in 52 * 51.
        (["dithering()"], "5/2"),
        (["monty()", "--minimise"], "0"),
    ],
)
def test_values_worked_out_by_hand(arguments, value, games, rulekeep):
    assert solved(rulekeep, *arguments, "-p", games)["value"] == value


def test_the_table_and_what_a_policy_loses(rulekeep):
    found = solved(rulekeep, "best_of(2)", "-p", CHOICES, "--policy", "usual")
    rows = [(row["when"], row["answer"]) for row in found["tables"][0]["rows"]]
    assert rows == [({"face": "up to 3"}, "no"), ({"face": "4 or more"}, "yes")]
    assert (found["policy"]["value"], found["policy"]["loss"]) == ("7/2", "3/4")
    assert [mistake["when"]["face"] for mistake in found["policy"]["mistakes"]] == ["1", "2", "3"]


def fits(number, condition):
    match condition.split():
        case ["up", "to", most]:
            return number <= int(most)
        case [least, "or", "more"]:
            return number >= int(least)
        case [least, "to", most]:
            return int(least) <= number <= int(most)
    return condition == str(number)


@pytest.mark.parametrize("target", range(3, 10))
def test_whoever_follows_the_table_plays_best_though_answers_tie(target, make_pack):
    rules = """
        question step(left: int, total: int) -> int:
            number from 1 to 3
        rule lands_on(target: int) -> bool:
            let total = 0
            for left in [3, 2, 1]:
                total += ask step(left, total)
            return total == target
    """
    rows = api.load(make_pack({"a.rules": rules})).solve(f"lands_on({target})").answers
    total = 0
    for left in 3, 2, 1:
        now = {"left": left, "total": total}
        [row] = (row for row in rows if all(fits(now[k], v) for k, v in row["when"].items()))
        total += int(row["answer"])
    assert total == target


def test_a_row_does_not_say_any_of_what_is_not_yet_there(make_pack):
    rules = """
        question digs() -> bool:
            default false
        rule once() -> bool:
            return (ask digs()) != (ask digs())
    """
    rows = api.load(make_pack({"a.rules": rules})).solve("once()").answers
    table = {(*row["when"].values(), row["answer"]) for row in rows}
    assert table in ({("-", "yes"), ("yes", "no")}, {("-", "no"), ("no", "yes")})


def test_mistakes_that_would_read_alike_are_one_row(make_pack):
    rules = """
        question digs() -> bool:
            default false
        rule day() -> int:
            if roll d2 == 1:
                return 2 if ask digs() else 0
            return 6 if ask digs() else 0
    """
    [mistake] = api.load(make_pack({"a.rules": rules})).solve("day()", policy="usual").mistakes
    assert (mistake["times"], mistake["cost"]) == (1, 4)


def test_a_game_with_no_last_position_is_solved_to_the_tolerance(games, rulekeep):
    found = solved(rulekeep, "pushing()", "-p", games)
    assert abs(Fraction(found["value"]) - Fraction(81, 64)) <= Fraction(found["error"]) < 1e-6


def test_a_secret_that_is_of_no_use_does_not_stop_it(games, rulekeep):
    assert solved(rulekeep, "idle_secret()", "--opponent", "bob", "-p", games)["value"] == "0"


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        (["hidden_hands()"], "take(shuffle(1..52), 9)"),
        (["bluff()", "--opponent", "bob"], "ask bet(players.ann"),
    ],
)
def test_a_secret_that_cannot_be_kept_is_refused_at_its_line(arguments, line, games, rulekeep):
    result = rulekeep("solve", *arguments, "-p", games)
    assert result.exit_code == 1 and line in result.stderr and "secret" in result.stderr


def test_too_big_a_game_gets_bounds(rulekeep):
    asked = "pig(100)", "-p", CHOICES, "--opponent", "bob", "--max-seconds", 1, "--json"
    found = json.loads((result := rulekeep("solve", *asked)).stdout)
    assert abs(Fraction(found["value"]) - Fraction("0.5305927253")) <= Fraction(found["error"])
    assert result.exit_code == 1 and "time ran out" in result.stderr and found["seconds"] > 0.7


@pytest.mark.slow
@pytest.mark.parametrize(
    ("expression", "least", "most"), [("monty()", 0.55, 0.78), ("from_the_bottom()", 1.45, 1.85)]
)
def test_search_plays_well_and_sees_no_secret(expression, least, most, games):
    tally = api.load(games).simulate(expression, 150, policy="search", seed=1)
    worth = {"true": 1, "false": 0}
    mean = sum(int(worth.get(id_, id_)) * count for id_, count in tally.result.items()) / 150
    assert least < mean < most


def test_a_saved_deck_is_no_less_secret(games, rulekeep, tmp_path):
    rules = api.load(games)
    save = rules.play(seed=1).save()
    assert all(0.4 < chance < 0.6 for chance in rules.resume(save).hint().values())
    rulekeep("play", "-p", games, "--save", tmp_path / "s.json", input="")
    assert solved(rulekeep, "next_card()", "--from", tmp_path / "s.json")["value"] == "1/2"


@pytest.mark.parametrize(
    "blows", ["{jab: {bonus: 3}, hook: {bonus: 5}}", "{hook: {bonus: 5}, jab: {bonus: 3}}"]
)
def test_search_prefers_what_is_strictly_better(blows, make_pack):
    rules = api.load(make_pack({"a.rules": GAMES, "a.yaml": f"{PLAYERS}blows: {blows}"}))
    assert {rules.play("duel()", seed=seed).suggest("search") for seed in range(4)} == {"hook"}


@pytest.mark.slow
def test_search_is_the_same_on_any_engine_and_any_jobs(rulekeep):
    asked = ["sim", "best_of(3)", "-p", CHOICES, "--policy", "search"]
    asked += ["--seed", 1, "--runs", 40, "--json"]
    ways = (["--engine", "python", "--jobs", 1], ["--engine", "native", "--jobs", 2])
    first, second = (json.loads(rulekeep(*asked, *way).stdout)["result"] for way in ways)
    assert first == second


def test_search_in_a_simulation_knows_what_the_status_line_shows(make_pack):
    text = """
state card: int = 0
command status:
    say "The card is {card}."
question guess() -> int:
    for number in [1, 2, 3]:
        option number
rule game() -> bool:
    card = pick([1, 2, 3])
    return ask guess() == card
"""
    rules = api.load(make_pack({"g.rules": text}))
    assert rules.simulate("game()", 12, policy="search", seed=1).result == {"true": 12}


def test_search_has_no_exact_odds(rulekeep):
    result = rulekeep("odds", "best_of(3)", "-p", CHOICES, "--policy", "search")
    assert result.exit_code == 2 and "`solve`" in result.stderr


@pytest.mark.slow
def test_a_hint_is_the_chance_of_the_goal():
    rules, fight = api.load(REFERENCE / "drills"), "fight(encounters.drill_duel)"
    game = rules.play(fight, seed=2)
    while game.question.id != "action":
        game.answer(game.suggest())
    before, hint = game.save(), game.hint()
    assert set(hint) == {option.id for option in game.question.options if option.refusal is None}
    assert 0 < hint["wait"] < hint[game.suggest()] < 1 and game.save() == before
