"""Answers and commands, typed through a pipe."""

from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("surroundings")

TO_THE_ROLL = ("hall", "wire")


def after(result, marker):
    assert result.exit_code == 0, result.stderr
    return result.stdout.rpartition(marker)[2]


def chosen(play, *typed, **how):
    """The ids that the game took."""
    play(*typed, options=["--record", "typed.yaml"], **how)
    lines = Path("typed.yaml").read_text("utf-8").splitlines()
    return [line.split("answer: ")[1].split(",")[0].rstrip("}") for line in lines if "ask:" in line]


@pytest.mark.parametrize("typed", ["2", " 2 ", "key", "KEY", "Skeleton key", "sk", "ke"])
def test_an_answer_is_a_number_a_name_or_a_prefix(play, typed):
    assert chosen(play, "hall", typed) == ["hall", "key"]


def test_enter_takes_the_default(play):
    assert chosen(play, "hall", "", "") == ["hall", "wire", "0"]


@pytest.mark.parametrize(
    ("typed", "explanation"),
    [
        (["7"], "7 is not on offer"),
        (["cellat"], "Did you mean `Cellar`?"),
        (["h"], "could be Hall or Go home"),
        (["\x1b[2J"], "is not an answer here"),
        (["9" * 5000], "is not an answer here"),
        (["hall", "crow"], "Crowbar cannot be chosen: It costs a coin"),
        (["hall", "3"], "Crowbar cannot be chosen: It costs a coin"),
        ([*TO_THE_ROLL, "4"], "Type a number from 0 to 3"),
        (["undo"], "nothing to undo"),
        (["again"], "no earlier answer"),
        (["auto 0"], "a number of answers"),
        (["save"], "Name a file"),
        (["save vault"], "Cannot write vault: it is not an ordinary file"),
        (["save ~nobody-at-all/\0"], "Cannot write"),
    ],
)
def test_a_wrong_answer_is_explained_and_asked_again(play, typed, explanation):
    result = play(*typed, "1")
    assert result.exit_code == 0
    assert explanation in result.stdout
    assert "\x1b" not in result.stdout
    assert len(chosen(play, *typed, "1")) == len(typed)


def test_a_number_that_is_an_answer_is_never_a_place_in_the_list(play, make_pack):
    rules = """
        question bid() -> optional int:
            option none as "Pass" id "pass"
            option 5 as "Five"
            option 1 as "One"
        rule campaign():
            let first_bid = ask bid()
            let second_bid = ask bid()
    """
    assert chosen(play, "2", "1", "p", pack=make_pack({"a.rules": rules})) == ["1", "pass"]


def test_a_slash_tells_a_command_from_an_option_of_its_name(play, edit):
    edit("vault.rules", '"Go home"', '"Quit"')
    assert chosen(play, "quit") == ["home"]
    assert chosen(play, "/quit", "hall") == []


def test_help_lists_the_packs_commands_and_describes_the_question(play):
    shown = after(play("?"), "> ?")
    assert "sheet  Shows what each thief has done." in shown
    assert "Each room has one lock." in shown


def test_why_gives_the_rule_behind_a_roll_and_marks_a_ruling(play):
    shown = after(play(*TO_THE_ROLL, "0", "sheet", "why"), "> why")
    assert "Pick: d20" in shown
    assert "[V-1] A pin sets on 12 or more." in shown
    assert "Our ruling: a natural 1 or 2 snaps the tool." in shown


def test_why_finds_a_handler_inside_its_event(play):
    result = play("hall", "auto 4", "roll", "why", options=["--set", "locks.brass.pins=0"])
    assert "Everyone breathes out.\n  [V-4] Leaving a room" in after(result, "> why")


@pytest.mark.parametrize("words", ["click", "v-1", "snaps", "V-3"])
def test_why_looks_up_a_name_a_clause_or_a_word(play, words):
    assert "[V-" in after(play(f"why {words}"), "> why")


def test_undo_crosses_checkpoints_and_the_dice_fall_the_same(play):
    straight = after(play(*TO_THE_ROLL, "1", "sheet"), "> 1")
    assert (
        after(play("cellar", "2", "3", *["undo"] * 3, *TO_THE_ROLL, "1", "sheet"), "> 1")
        == straight
    )


def test_auto_plays_to_the_next_checkpoint_and_one_undo_takes_it_back(play):
    assert chosen(play, "hall", "auto")[:5] == ["hall", "wire", "1", "wire", "1"]
    assert chosen(play, "hall", "auto")[5:] in ([], ["roll"])
    assert chosen(play, "hall", "auto 1") == ["hall", "wire"]
    assert chosen(play, "hall", "auto", "undo") == ["hall"]
    assert "The end: rich" in play("auto all").stdout


def test_again_repeats_that_participants_turn_in_one_input(play, edit):
    edit("content.yaml", "pins: 3", "pins: 9")
    turns = ["cellar", "key", "2", "wire", "3"]
    assert chosen(play, *turns, "again", "again") == turns + turns[1:]
    shown = play(*turns, "key").stdout
    assert shown.count("`again`") == 1
    assert "`again` tries the last turn: Skeleton key, 2" in shown


def test_again_stops_at_a_new_warning(play, edit):
    edit("content.yaml", "pins: 3", "pins: 9")
    edit("vault.rules", "result.natural <= 2", "true")
    turns = ["cellar", "key", "2", "wire", "3"]
    assert chosen(play, *turns, "again") == turns


def test_a_player_can_type_in_their_own_dice(play):
    result = play("7", "6", *TO_THE_ROLL, "0", "sheet", "20", options=["--own-dice"])
    assert "This die shows 1 to 6." in result.stdout
    assert "it weighs 6 tons" in result.stdout
    assert "Roll a d20 (Pick)" in result.stdout
    assert "d20 [20]" in result.stdout
    assert result.stdout.count("vault[/bold]") == 1


def test_own_dice_survive_a_save_and_leave_lots_to_the_game(play, make_pack):
    rules = """
        rule campaign():
            let name = pick(["Ann", "Bo"])
            let sum = roll 3dF
            say "Total {sum}"
    """
    how = {"pack": make_pack({"a.rules": rules})}
    play("dice", "-1", options=["--own-dice", "--save", "other.json"], **how)
    play("-1", options=["--own-dice", "--save", "game.json"], **how)
    assert "3dF [-1, 0, 1] = 0" in play("0, 1", options=["--save", "game.json"], **how).stdout


def test_save_keeps_a_copy_but_asks_before_replacing_a_game_and_spares_other_files(play):
    Path("notes.txt").write_text("mine")
    play("hall", "save copy.json", "wire", "save copy.json", "", "save notes.txt", "yes")
    assert "What does Kit use?" in play(options=["--save", "copy.json"]).stdout
    assert Path("notes.txt").read_text("utf-8") == "mine"


def test_a_game_with_no_campaign_is_a_misuse(play, make_pack):
    result = play(pack=make_pack({}))
    assert result.exit_code == 2
    assert "no `rule campaign()`" in result.stderr
