"""`solve`, where one side's secret changes the value, and yet no mixed strategy is needed."""

import json

import pytest

RULES = """
kind Player in players
question call(who: Player, card: int, most: int) -> int:
    number from 1 to most

## Ann is shown a card, and Bob guesses it.
rule guessing() -> bool:
    let card = pick({1: 1, 2: 2, 3: 1})
    ask call(players.ann, card, 1)
    return ask call(players.bob, 0, 3) != card

## Each holds a card, and stays in with a 2. One who folds alone pays 1, and a showdown is for 3.
rule staying() -> int:
    let cards = shuffle(1..3)
    secretly:
        let ann = ask call(players.ann, cards[1], 2)
        let bob = ask call(players.bob, cards[2], 2)
    if ann == 2 and bob == 2:
        return 3 if cards[1] > cards[2] else -3
    return ann - bob

## Ann may speak before Bob guesses her card.
rule chatting() -> bool:
    let card = pick(1..2)
    ask call(players.ann, card, 2)
    return ask call(players.bob, 0, 2) != card

## Ann may raise, and Bob may then call. Her card wins one time in two.
rule bluffing(stake: int) -> int:
    let card = pick(1..2)
    let sign = 1 if card == 2 else -1
    if ask call(players.ann, card, 2) == 1:
        return sign
    return stake * sign if ask call(players.bob, 0, 2) == 2 else 1

## Each rolls in secret. Ann scores for naming her own roll, or Bob's; Bob, for naming hers.
rule naming() -> int:
    secretly to players.ann:
        let hers = roll d3
    secretly to players.bob:
        let his = roll d3
    secretly:
        let ann = ask call(players.ann, 0, 3)
        let bob = ask call(players.bob, 0, 3)
    return (3 if ann == his else 0) + (1 if ann == hers else 0) - (6 if bob == hers else 0)
"""


@pytest.fixture
def solve(make_pack, rulekeep):
    pack = make_pack({"g.rules": RULES, "p.yaml": "players: {ann: {}, bob: {}}"})
    return lambda game: rulekeep("solve", game, "-p", pack, "--opponent", "bob", "--json")


@pytest.mark.parametrize(
    ("game", "value"),
    [("guessing()", "1/2"), ("staying()", "0"), ("chatting()", "1/2"), ("bluffing(1)", "0")],
)
def test_answers_that_are_the_best_reply_to_each_other_are_found(solve, game, value):
    assert json.loads(solve(game).stdout)["value"] == value


def test_a_bluff_that_pays_only_at_times_is_refused(solve):
    found = solve("bluffing(2)")
    assert found.exit_code and "mixed strategy" in found.stdout + found.stderr


def test_a_table_of_answers_goes_by_what_its_side_has_seen(solve):
    ours, _ = json.loads(solve("naming()").stdout)["tables"]
    rows = [([*row["when"].values()], row["answer"]) for row in ours["rows"]]
    assert rows == [([face], face) for face in "123"]
