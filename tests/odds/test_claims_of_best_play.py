"""`solve` claims only what it has shown, and refuses what it cannot do."""

import json
from fractions import Fraction

import pytest

RULES = """
kind Side in sides:
    size: int = 1
state coin: int = 0
state name: text = ""

question gamble() -> bool:
    default true
question guess() -> int:
    number from 1 to 2
question call() -> int:
    number from 1 to 2
question bid(is_capped: bool) -> int:
    if is_capped:
        number from 1 to 20
    else:
        number from 1
question password() -> text:
    prompt "Password?"
question stall(who: Side) -> bool:
    default false
policy peek:
    answer guess = coin

rule named() -> int:
    name = ask password()
    say "Hello, {name}."
    return ask guess()
rule risky() -> int:
    if ask gamble():
        while roll d1 == 1:
            pass
    return 5
rule tempting() -> int:
    if not ask gamble():
        return 5
    if roll d100 == 1:
        while roll d1 == 1:
            pass
    return 100
rule counting() -> int:
    let turns = 0
    if ask gamble():
        while roll d1 == 1:
            turns += 1
    return min(turns, 0) + 5
rule errand() -> int:
    let has_key = false
    while true:
        if ask gamble():
            has_key = true
        elif has_key:
            return 3
    return 0
rule stalled() -> int:
    while ask stall(sides.them):
        pass
    return ask guess()
rule deep_prize() -> int:
    if not ask gamble():
        return 2
    return 1000000000000000000 if roll d2! > 100 else 1
rule close_call() -> int:
    return -1000000000000000 if roll d2 == 1 else ask guess()
rule by_number() -> bool:
    let clue = 3 - roll d2
    return ask bid(true) == clue
rule by_word() -> bool:
    let clue = ["red", "blue", "green"][roll d3]
    return ask bid(true) == (3 if clue == "red" else 4)
rule second_try() -> int:
    let face = roll d4
    return roll d4 if ask gamble() else face
rule tossed() -> bool:
    coin = pick([1, 2])
    return ask guess() == coin
rule echo() -> bool:
    let called = ask call()
    return ask guess() == called
rule nested(levels: int) -> int = 0 if levels == 0 else (ask guess()) mod 1 + nested(levels - 1)
rule marathon() -> int:
    let far = 0
    while far < 100000000:
        far += roll d6 + ask guess()
    return far
"""


@pytest.fixture
def run(make_pack, rulekeep):
    pack = make_pack({"a.rules": RULES, "a.yaml": "sides: {us: {}, them: {}}"})
    return lambda *arguments: rulekeep(*arguments, "-p", pack)


@pytest.fixture
def solved(run):
    return lambda *arguments: json.loads(run("solve", *arguments, "--json").stdout)


def rows_of(found):
    return [(row["when"], row["answer"]) for row in found["tables"][0]["rows"]]


@pytest.mark.parametrize(
    "arguments",
    [
        ["solve", "ask bid(false) >= 15"],
        ["solve", 'ask password() == "friend"'],
        ["solve", "ask bid(false) + ask guess()", "--choose", "guess", "--policy", "random"],
        ["odds", "ask bid(false) >= 15", "--policy", "random"],
        ["odds", "count(choices(bid(false)))"],
    ],
)
def test_answers_that_cannot_be_listed_are_refused(arguments, run):
    result = run(*arguments)
    assert result.exit_code == 1 and "cannot all be listed" in result.stderr


def test_an_open_question_is_no_bar_where_no_list_is_needed(run, solved):
    assert solved("ask bid(true)")["value"] == "20"
    assert solved("named()")["value"] == "2"
    for policy in "first", "usual":
        found = json.loads(run("odds", "ask bid(false)", "--policy", policy, "--json").stdout)
        assert found["result"] == {"1": "1"}


@pytest.mark.parametrize("game", ["risky()", "tempting()", "counting()"])
def test_an_answer_that_may_never_end_is_not_recommended(game, solved):
    found = solved(game)
    assert (found["value"], rows_of(found)) == ("5", [({}, "no")])


def test_a_table_does_not_merge_its_rows_into_a_loop(solved):
    found = solved("errand()", "--policy", "usual")
    assert {answer for _, answer in rows_of(found)} == {"yes", "no"}
    assert found["policy"]["value"] is None


def test_a_game_that_cannot_be_made_to_end_has_a_chance_but_no_mean(run, solved):
    assert "may never end" in run("solve", "stalled()", "--opponent", "them").stderr
    found = solved("stalled() > 1", "--opponent", "them")
    assert found["value"] == "0" and "not always seen to end" in found["notes"][0]


def test_a_rare_great_prize_is_counted(solved):
    found = solved("deep_prize()")
    truth = 1 + Fraction(10**18 - 1, 2**50)
    assert abs(Fraction(found["value"]) - truth) <= Fraction(found["error"]) < 1e-6


def test_a_small_difference_is_seen_beside_a_great_one(solved):
    found = solved("close_call()", "--policy", "first")
    assert rows_of(found) == [({}, "2")] and found["policy"]["loss"] == "1/2"
    assert [mistake["cost"] for mistake in found["policy"]["mistakes"]] == [1]


def test_a_table_names_the_roll_that_it_depends_on(solved):
    rows = [({"roll d4": "up to 2"}, "yes"), ({"roll d4": "3 or more"}, "no")]
    assert rows_of(solved("second_try()")) == rows


def test_a_column_can_hold_both_numbers_and_words(solved):
    rows = rows_of(solved("by_number() if roll d2 == 1 else by_word()"))
    clues = {answer: when["clue"] for when, answer in rows}
    assert clues == {"1": "1", "2": "2", "3": "red", "4": "blue or green"}


def test_a_policy_that_reads_a_secret_has_its_true_value(solved):
    found = solved("tossed()", "--policy", "peek")
    assert (found["value"], found["policy"]["value"], found["policy"]["fair"]) == (
        "1/2",
        "1",
        False,
    )


def test_the_answers_that_a_policy_gives_are_seen(solved):
    assert solved("echo()", "--choose", "guess", "--policy", "random")["value"] == "1"


def test_the_limit_on_depth_holds(run, solved):
    assert solved("nested(90)")["value"] == "0"
    assert "more than 100 deep" in run("solve", "nested(150)").stderr


def test_a_mean_that_time_ran_out_on_has_no_false_bound(run):
    result = run("solve", "marathon()", "--max-seconds", 1)
    assert "mean at least 0 " in result.stdout and "time ran out" in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["--opponent", "them", "echo()"],
        ["--opponent", "them", "stalled()", "--choose", "guess", "--policy", "usual"],
        ["--choose", "gamble", "echo()", "--choose", "guess", "--policy", "usual"],
        ["--minimise", "d6"],
        ["--policy", "first", "d6"],
    ],
)
def test_an_option_with_no_effect_is_refused(arguments, run):
    result = run("solve", *arguments)
    assert result.exit_code == 2 and f"{arguments[0]} has no effect" in result.stderr
