"""Seats: who answers each question, what each is shown, and how a terminal is shared."""

import json
import os
import re
import shutil
import sys
from fractions import Fraction
from pathlib import Path

import pexpect
import pytest

import rulekeep as api

TABLE = Path(__file__).parent / "fixtures" / "table"
PEOPLE = {"ann": "person", "bob": "person"}


@pytest.fixture(scope="module")
def rules():
    return api.load(TABLE)


@pytest.fixture
def rivals(tmp_path):
    folder = shutil.copytree(TABLE, tmp_path / "table")
    (folder / "pack.yaml").write_text("name: table\nversion: 1.0.0\nrivals: players\n")
    return folder


def texts(events):
    return [event.text for event in events]


def cards(game):
    return game.value("players.ann.card"), game.value("players.bob.card")


# Who answers


@pytest.mark.parametrize(
    "command",
    [["run"], ["odds"], ["sim", "--engine", "python"], ["sim", "--engine", "native"]],
    ids=" ".join,
)
def test_each_seat_follows_its_own_policy(command, rulekeep):
    def result(expression, seat):
        runs = ["--runs", 5, "--jobs", 1] if "sim" in command else []
        asked = expression, "-p", TABLE, "--policy", "first", "--seat", seat, "--json"
        found = json.loads(rulekeep(*command, *runs, *asked).stdout)["result"]
        return found if isinstance(found, str) else "".join(found)

    assert result("in_the_open()", "bob=high") == "13"
    assert result("in_the_open()", "players.ann=high") == "31"
    assert result("by_a_copy()", "ann,bob=high") == "3"


def test_seats_in_the_repl_and_in_a_script(rulekeep, tmp_path):
    seated = "-p", TABLE, "--policy", "first", "--seat", "bob=high"
    assert rulekeep("repl", *seated, input="in_the_open()\n").stdout.split() == ["13"]
    script = tmp_path / "script.yaml"
    steps = "[{policy: high, seat: bob=first, result: 31}]"
    script.write_text(f"format: 1\nstart: in_the_open()\nsteps: {steps}\n")
    assert rulekeep("play", "-p", TABLE, "--script", script).exit_code == 0


@pytest.mark.parametrize(
    ("seats", "complaint"),
    [
        (["bob"], "a seat is PARTICIPANT=POLICY"),
        (["players.bobb=high"], "did you mean `players.bob`?"),
        (["bob=hihg"], "did you mean `high`?"),
        (["bob=high", "ann,bob=first"], "two seats"),
        (["bob=person"], "only in `play`"),
    ],
)
def test_a_seat_that_cannot_be_is_refused(seats, complaint, rulekeep):
    result = rulekeep("run", "in_the_open()", "-p", TABLE, *(f"--seat={seat}" for seat in seats))
    assert result.exit_code == 2 and complaint in result.stderr


@pytest.mark.parametrize("option", ["--policy=learnt", "--seat=bob=learnt"])
def test_play_refuses_a_bot_that_must_practise_before_it_begins(option, rulekeep, tmp_path):
    save = tmp_path / "game.json"
    result = rulekeep("play", "-p", TABLE, "--start", "in_the_open()", option, "--save", save)
    assert result.exit_code == 2 and "`search` plays well" in result.stderr
    assert not result.stdout and not save.exists()


def test_a_rival_who_is_not_there_is_reported_in_the_manifest(rivals):
    (rivals / "pack.yaml").write_text("name: table\nversion: 1.0.0\nrivals: [ann, bobby]\n")
    [mistake] = [found for found in api.check(rivals) if found.severity == "error"]
    assert (Path(mistake.file).name, mistake.line, mistake.column) == ("pack.yaml", 3, 15)


def test_two_seats_that_search_play_against_each_other(rules, rivals):
    """The result is ten times Ann's number plus Bob's, each from 1 to 3."""
    both = {"ann": "search", "bob": "search"}
    assert rules.play("in_the_open()", seats=both).result == "31"
    assert rules.play("in_the_open()", seats=dict(reversed(both.items()))).result == "13"
    found = api.load(rivals).simulate("-in_the_open()", 3, policy="search", seed=1)
    assert found.result == {"-13": 3}


# What each is shown


def test_each_seat_is_shown_only_its_own_secrets(rules):
    game = rules.play(seed=1, seats=PEOPLE)
    ann, bob = cards(game)
    assert texts(game.events) == []
    assert texts(game.events_for("ann")) == [f"You are dealt {ann}."]
    assert texts(game.view("status", seat="bob")) == [f"Bob holds {bob}"]
    assert game.question_for("bob") is None and game.question_for("ann").seat == "players.ann"
    game.answer(37)
    assert texts(game.events_for("bob")) == [f"You are dealt {bob}."]
    game.answer(12)
    assert texts(game.events_for("ann")) == texts(game.events) == ["The bids are 37, 12."]


def test_a_lone_player_sees_all_but_what_is_behind_the_screen(rules):
    game = rules.play(seed=1)
    assert texts(game.events) == [f"You are dealt {card}." for card in cards(game)]


def test_an_open_answer_is_told_without_the_words_of_its_menu(rules):
    game = rules.play("rivals_hand()", seats={"bob": "high"})
    assert texts(game.events) == ["Bob (look): yes"]


def test_a_secret_ends_wherever_its_block_is_left(rules):
    assert texts(rules.play("speaks_afterwards()").events) == ["In the open."]


def test_a_resumed_game_keeps_its_seats_and_their_secrets(rules):
    game = rules.play(seed=1, seats={"ann": "high"})
    resumed = rules.resume(game.save())
    assert resumed.seats == game.seats and resumed.question.participant == "bob"
    assert texts(resumed.events) == [f"You are dealt {cards(game)[1]}."]


def test_a_saved_seat_whose_policy_has_gone_is_left_out_with_a_notice(rules):
    save = rules.play(seats={"bob": "high"}).save().replace("=high", "=gone")
    [notice] = rules.resume(save).notices
    assert "players.bob=gone" in notice


def test_undo_stops_at_the_last_secret_that_was_shown(rules):
    game = rules.play("second_thoughts()", seats={"bob": "high"})
    game.answer(1)
    assert game.undo()
    game.answer(1)
    game.answer(2)
    assert game.question.id == "look" and not game.undo()


def test_undo_takes_back_a_card_from_a_hand_but_not_one_from_the_deck(rules):
    game = rules.play("hand_and_deck()", seats={"bob": "high"})
    held = [option.id for option in game.question.options]
    game.answer(held[:1])
    assert game.undo()
    game.answer(held[1:2])
    game.answer([])
    assert len(game.question.options) == 3 and not game.undo()


def test_undo_cannot_unsee_a_rivals_bid(rules):
    game = rules.play(seats={"bob": "high"})
    game.answer(1)
    assert not game.undo()


@pytest.mark.parametrize(
    ("command", "is_resumed", "can_undo"),
    [(None, False, True), ("tally", False, True), ("hand", False, False), (None, True, False)],
)
def test_undo_stops_at_a_secret_that_a_command_has_shown(command, is_resumed, can_undo, make_pack):
    code = """
        kind Player in players
        state deck: list of int = []
        state held: list of int = []
        question more(who: Player) -> bool:
            default true
        command hand:
            say "You hold {held}."
        command tally:
            say "{count(held)} of {sorted(held + deck)}"
        rule campaign() -> int:
            deck = shuffle(1..4)
            while ask more(players.ann):
                held += draw(deck, 1)
            return sum(held) if ask more(players.bob) else 0
    """
    rules = api.load(make_pack({"game.rules": code, "p.yaml": "players: {ann: {}, bob: {}}"}))
    game = rules.play(seats={"bob": "usual"})
    game.view("hand")
    game.answer(True)
    if command:
        game.view(command)
    assert (rules.resume(game.save()) if is_resumed else game).undo() == can_undo


def test_with_nothing_hidden_undo_takes_back_a_bots_reply_too(make_pack):
    code = """
        kind Player in players
        question call(who: Player) -> bool:
            default true
        rule campaign() -> bool = ask call(players.ann) == ask call(players.bob)
    """
    pack = make_pack({"game.rules": code, "players.yaml": "players: {ann: {}, bob: {}}"})
    game = api.load(pack).play(seats={"bob": "usual"})
    game.answer(False)
    assert game.result == "false" and game.undo() and game.question.participant == "ann"


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="Windows has no pseudo-terminals")
def test_a_shared_terminal_keeps_nothing_of_the_last_person(rivals):
    ann, bob = cards(api.load(rivals).play(seed=1))
    arguments = ["-m", "rulekeep", "play", "-p", str(rivals), "--seed", "1", "--own-dice"]
    environment = {**os.environ, "TERM": "xterm"}
    child = pexpect.spawn(sys.executable, arguments, env=environment, encoding="utf-8", timeout=60)
    for shown, typed in [("screen to Ann", ""), ("Ann, how many", "37"), ("Next is Bob", "")]:
        child.expect_exact(shown)
        child.expect_exact(">")
        child.sendline(typed)
    child.expect_exact("\x1b[3J")
    seen = ""
    asking = "Bob, how many"
    for shown, typed in [("to Bob", ""), (asking, "look"), (asking, "why"), (asking, "\x1b[A" * 5)]:
        for wanted in (shown, ">"):
            child.expect_exact(wanted)
            seen += child.before
        child.sendline(typed)
    child.expect_exact(asking)  # The oldest line that is recalled is Bob's own `look`.
    child.close(force=True)
    assert bob in seen and not any(secret in seen for secret in (ann, "37", "Twist", "d6"))


# Best play


@pytest.fixture
def solve(rulekeep):
    def solved(expression, *options, pack=TABLE):
        result = rulekeep("solve", expression, "-p", pack, "--json", *options)
        return result.stderr if result.exit_code else Fraction(json.loads(result.stdout)["value"])

    return solved


def test_best_play_does_not_see_another_seats_menu(solve):
    assert solve("rivals_hand()") == 1
    assert solve("rivals_hand()", "--seat", "bob=high") == Fraction(1, 4)


@pytest.mark.parametrize(("witnesses", "chance"), [("", "1/4"), ("bob", "1/4"), ("ann", "1")])
def test_best_play_sees_only_the_rolls_that_it_is_shown(witnesses, chance, solve):
    assert solve(f"behind_the_screen([{witnesses}])", "--seat", "bob=high") == Fraction(chance)


def test_sealed_answers_that_need_a_mixed_strategy_are_refused_at_the_line(solve, rivals):
    refusal = solve("sealed([[0, 1, -1], [-1, 0, 1], [1, -1, 0]])", pack=rivals)
    assert "needs a mixed strategy" in refusal and "let row = ask" in refusal


def test_sealed_answers_with_one_best_pair_are_solved(solve):
    assert solve("sealed([[4, 2, 3], [0, 1, 9]])", "--opponent", "bob") == 2


def test_the_best_reply_to_a_sealed_policy_does_not_see_it(solve, rivals):
    assert solve("sealed([[0, 1], [1, 0]])", "--seat", "ann=random", pack=rivals) == Fraction(1, 2)


# The manual


def test_the_manual_quotes_the_example_as_it_is():
    root = Path(__file__).parents[2]
    files = (root / "examples" / "games" / "magpies").iterdir()
    example = "".join(file.read_text("utf-8") for file in files)
    building = (root / "docs" / "seats.md").read_text("utf-8").partition("## Is it fair?")[0]
    quoted = re.findall(r"```(?:text|yaml)\n(.*?)```", building, re.DOTALL)
    assert quoted and [block for block in quoted if block not in example] == []
