"""Typed text and dice with faces of their own, in every way that a game is played and kept."""

import json

import pytest

import rulekeep as api

pytestmark = pytest.mark.usefixtures("surroundings")

RULES = """
    enum Mark: hit, crit
    tuple Square(x: int, y: int)
    state name: text = ""
    state die: dice of Mark = d{hit}
    state pool: dice = 1
    state here: Square = Square(0, 0)
    question hero_name() -> text:
        prompt "Who are you?"
    question benny() -> bool:
        default true
    rule hits() -> bool = roll d6 >= 4 or (ask benny() and roll d6 >= 4)
    question act() -> bool:
        option true:
            preview "Hit" under usual: hits()
    rule campaign() -> text:
        name = ask hero_name()
        die = d{[hit, crit], none}
        pool = (2d{0, 5} + d6x)kh1 + 2
        here = Square(1, 2)
        go onward()
    rule onward() -> text:
        say "Hail, {name}."
        ask act()
        let found = roll die
        let fate = roll 2dF
        return "{name}: {found} {fate}"
"""
AWKWARD = ['{coin} [bold]"#1": \\n', "quit", "007", "null", "Zo\u00eb \u9f8d"]


@pytest.fixture
def pack(make_pack):
    return make_pack({"a.rules": RULES})


@pytest.mark.parametrize("name", AWKWARD)
def test_text_stays_text_in_play_saves_and_recordings(name, pack, rulekeep):
    options = ["play", "-p", pack, "--seed", 1, "--save", "s.json"]
    assert f"Hail, {name}." in rulekeep(*options, "--record", "r.yaml", input=f"{name}\n").output
    assert f"Hail, {name}." in rulekeep("play", "--script", "r.yaml").output
    assert f"The end: {name}:" in rulekeep(*options, input="\n").output


@pytest.mark.parametrize("name", ["a\u2028b", "\ufeffKit \U0001f600", "Zoe\u0308"])
def test_a_recording_keeps_text_that_a_file_cannot_hold_as_it_is(name, pack, rulekeep):
    rules = api.load(pack)
    game = rules.play(seed=1)
    game.answer(name)
    game.answer(True)
    game.record("r.yaml")
    assert rulekeep("play", "--script", "r.yaml").exit_code == 0


def test_the_api_says_how_long_a_text_may_be(pack):
    rules = api.load(pack)
    game = rules.play()
    assert game.question.longest_text == 200
    for bad in ("", "x" * 201, "two\nlines", "\x1b[2J"):
        with pytest.raises(api.BadAnswer):
            game.answer(bad)
    game.answer("Kit")
    resumed = rules.resume(game.save())
    for expression in ("name", "die", "pool", "here"):
        assert resumed.value(expression) == game.value(expression)
    assert resumed.previews("true")[0].chances["true"] == 0.75


def test_a_command_starts_with_a_slash_there(pack, rulekeep):
    assert "Takes back your last input" in rulekeep("play", "-p", pack, input="/help\n").output


def test_bots_can_type(pack, rulekeep):
    found = json.loads(rulekeep("playtest", "-p", pack, "--runs", 8, "--json").output)
    assert (found["failures"], sum(found["result"].values())) == ([], 8)


def test_a_player_gives_faces_as_they_are_printed(pack, rulekeep):
    output = rulekeep("play", "-p", pack, "--own-dice", input="Kit\n\ncrit+hit\n+ 0\n").output
    assert "Roll a die with hit+crit or blank." in output
    assert "The end: Kit: hit, crit 1" in output
    ran = rulekeep(
        "run", "-p", pack, "campaign()", "--policy", "first", "--dice", "hit+crit,-,+"
    ).output
    assert ran.endswith(": hit, crit 0\n")
