"""A question that takes several of its options at once."""

import json
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

import rulekeep as api
from rulekeep.runtime import several

TABLE = Path(__file__).parent / "fixtures" / "table"
PLAY = "play", "-p", TABLE, "--start", "throw_away(1, 2)"


@pytest.fixture(scope="module")
def rules():
    return api.load(TABLE)


def test_answers_are_listed_and_numbered_as_plain_combinations_would_have_them(rules):
    random = Random(1)
    hands = [[random.randint(1, 4) for _ in range(random.randint(1, 6))] for _ in range(25)]
    cases = [(hand, random.randint(0, 2), random.randint(1, 7)) for hand in hands]
    asked = (f"choices(discard(players.ann, {hand}, {low}, {high}))" for hand, low, high in cases)
    found = json.loads(rules.run(f"[{', '.join(asked)}]").result)
    for (hand, least, most), listed in zip(cases, found, strict=True):
        grouped = sorted(hand, key=hand.index)
        plain = (each for size in range(least, most + 1) for each in combinations(grouped, size))
        assert listed == [list(each) for each in dict.fromkeys(plain)]
        places = [several.place_of(answer, hand, least) for answer in listed]
        assert places == list(range(1, len(listed) + 1))


def test_policies_give_allowed_answers_in_the_order_of_the_menu(rules):
    assert set(rules.odds("throw_away(1, 2)", policy="random").result.values()) == {Fraction(1, 7)}
    assert rules.run("throw_away(2, 3)", policy="usual").result == "[1, 2]"
    assert rules.run("throw_away(0, 3)", policy="high").result == "[1, 2, 2]"
    with pytest.raises(api.Error, match="Nines stay"):
        rules.run("throw_away(0, 4)", policy="high")
    with pytest.raises(api.Error, match="too many or too few"):
        rules.run("ask discard(players.ann, [1], 2, 3)", policy="high")


def test_a_big_hand_is_played_without_listing_its_answers(rules):
    asking = "ask discard(players.ann, 10..49, 0, 40)"
    assert len(rules.simulate(asking, 20, policy="random", seed=1).result) == 20
    game = rules.play(asking)
    game.answer([49, 10])
    assert game.result == "[10, 49]"


@pytest.mark.parametrize("answer", [[], [1, 2, 3], [1, 1], [9], [4], "[1, 2"])
def test_an_answer_that_is_not_allowed_changes_nothing(answer, rules):
    game = rules.play("throw_away(1, 2)")
    with pytest.raises(api.BadAnswer):
        game.answer(answer)
    assert game.question.several == (1, 2)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("3 1", "The end: [1, 3]"),
        ("2,2", "The end: [2, 2]"),
        ("1 1", "more often than it is offered"),
        ("1 2 3", "Choose 1 to 2, not 3."),
        ("none", "Choose 1 to 2, not 0."),
        ("9", "Nines stay"),
    ],
)
def test_at_the_terminal(typed, shown, rulekeep):
    assert shown in rulekeep(*PLAY, input=f"{typed}\n").output.partition("> ")[2]


def test_names_with_spaces_and_ids_with_commas(make_pack, rulekeep):
    code = """
        tuple Card(rank: int, red: bool)
        question keep() -> list of Card:
            several from 0
            for card in [Card(1, true), Card(1, false), Card(2, true), Card(2, true)]:
                option card as "{"Red" if card.red else "Black"} {["ace", "two"][card.rank]}"
        rule campaign() -> int = sum(card.rank * (10 if card.red else 1) for card in ask keep())
    """
    pack = make_pack({"game.rules": code})
    for typed, total in [("red two bl red two", 41), ("1, black ace", 11), ("all", 51)]:
        assert f"The end: {total} " in rulekeep("play", "-p", pack, input=f"{typed}\n").output


def test_it_is_saved_recorded_and_scripted(rules, rulekeep, tmp_path):
    game = rules.play("throw_away(1, 2)")
    game.answer([2, 2])
    assert rules.resume(game.save()).result == "[2, 2]"
    game.record(tmp_path / "recorded.yaml")
    steps = '[{ask: discard, answer: [3, 1], result: "[1, 3]"}]'
    (tmp_path / "written.yaml").write_text(f"format: 1\nsteps: {steps}\n")
    for name in ("recorded.yaml", "written.yaml"):
        assert rulekeep(*PLAY, "--script", tmp_path / name).exit_code == 0


def test_solve_and_search_find_the_best_of_them(rules, rulekeep):
    asking = "sum(throw_away(0, 2))"
    assert json.loads(rulekeep("solve", asking, "-p", TABLE, "--json").stdout)["value"] == "5"
    assert rules.run(asking, policy="search", seed=1).result == "5"


def test_any_ids_are_read_back_as_they_were_written():
    known = ["a", "b", "a, b", "[a]", '"a"', "", " a", "{x: 1, y: 2}", "\\", "1"]
    for ids in (*combinations(known, 1), *combinations(known, 2), ()):
        assert several.ids_in(several.id_of(ids), known) == list(ids)
    assert several.ids_in("{x: 1, y: 2}, a, b", known) == ["{x: 1, y: 2}", "a", "b"]


@pytest.mark.parametrize(
    ("default", "told"), [("default [2]", "Took 2."), ("", "There is no default here.")]
)
def test_an_empty_line_takes_the_default_and_is_no_call_for_help(
    make_pack, rulekeep, default, told
):
    text = f"""
        question picks() -> list of int:
            several from 1 to 2
            for each in 1..3:
                option each
            {default}
        rule campaign():
            let taken = ask picks()
            say "Took {{taken}}."
    """
    assert told in rulekeep("play", "-p", make_pack({"a.rules": text}), input="\n").stdout
