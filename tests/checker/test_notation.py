"""Dice notation from other tools works, gets our form, or gets a note if it reads differently."""

import json
from fractions import Fraction

import pytest


@pytest.mark.parametrize(
    ("written", "ours"),
    [
        ("d{0..3}", "d{0,1,2,3}"),
        ("2d{-1..0,5}", "2d{-1,0,5}"),
        ("2d6!!", "2d6!"),
        ("4df", "4dF"),
        ("3d{0,0,1,2}", "3d([0, 0, 1, 2])"),
        ("d6x=6", "d6x"),
    ],
)
def test_what_works(written, ours, rulekeep):
    theirs, own = (rulekeep("odds", text, "--csv") for text in (written, ours))
    assert theirs.stdout.replace(f'"{written}"', "").replace(written, "") == own.stdout.replace(
        f'"{ours}"', ""
    ).replace(ours, "")
    assert (theirs.exit_code, theirs.stderr) == (0, "")


@pytest.mark.parametrize(
    ("written", "ours"),
    [
        ("3d6[fire]", 'roll 3d6 called "fire"'),
        ("3d6 [fire damage]", 'roll 3d6 called "fire"'),
        ("{4d6,3d8}kh1", "(4d6 + 3d8)kh1"),
        ("(1d4, 2d6)kl1", "(4d6 + 3d8)kh1"),
        ("4d6k3", "kh"),
        ("4d6e6", "x=10"),
        ("3d6x10", "to multiply, write `*`"),
        ("2d6!p", "x>=9"),
        ("d6!5", "x>=9"),
        ("4d6rr1", "ro1"),
        ("8d6mi2", "min"),
        ("4dF.1", "4d{-1,0,0,0,0,1}"),
        ("floor(2d6/2)", "rounded down"),
        ("2d6*1.5", "2d6 * 3 / 2 rounded down"),
        ("/r 2d6", "2d6 + 3"),
        ("[[2d6]]+@str", "2d6 + 3"),
        ("2 d 6", "2d6"),
        ("1d20 adv", "2d20kh1"),
        ("5d6=6", "cs=6"),
    ],
)
def test_what_is_refused_is_given_our_form(written, ours, rulekeep):
    result = rulekeep("run", written)
    assert result.exit_code == 1
    assert ours in result.stderr


@pytest.mark.parametrize(
    ("written", "ours"),
    [
        ("5d10>=8", "5d10cs>=8"),
        ("d66", "d6*10+d6"),
        ("d888", "d8*100+d8*10+d8"),
        ("d10!>=5", "d10x>=5"),
        ("2d6!=5", "2d6x=5"),
        ("4d10!<=3", "4d10x<=3"),
        ("5d10!cs>=8", "5d10xcs>=8"),
    ],
)
def test_what_reads_differently_has_a_note_whose_form_works(written, ours, rulekeep):
    result = rulekeep("run", written)
    assert result.exit_code == 0
    assert f"`{ours}`" in result.stderr
    followed = rulekeep("run", ours)
    assert (followed.exit_code, followed.stderr) == (0, "")


@pytest.mark.parametrize("written", ["5d10 >= 8", "d20>=15", "d6!cs>=7"])
def test_what_reads_the_same_has_none(written, rulekeep):
    assert rulekeep("run", written).stderr == ""


@pytest.mark.parametrize(
    "rolled", ["roll d6", "roll (2d6)", 'roll (2d6 if 1 in [1, 2] else 3d6) called "t"']
)
def test_a_roll_inside_a_product_is_told_that_it_needs_brackets(rolled, rulekeep):
    assert "this roll needs brackets" in rulekeep("run", f"5 * {rolled}").stderr


def test_a_roll_can_be_called_by_any_text(rulekeep):
    assert "Parley" in rulekeep("run", 'roll 2d6 called capitalised("parley")').stdout


@pytest.mark.parametrize("dice", ["d1!", "d(2 - 1)!"])
def test_a_die_that_would_explode_for_ever_is_refused(rulekeep, dice):
    """rpg-dice-roller 94."""
    assert "explode for ever" in rulekeep("run", dice).output


BEASTS = {
    "kinds.rules": """
        kind Beast in beasts:
            hp: int = 1
            name: text = ""
            bite: dice = 1
        """,
    "beasts.yaml": "beasts:\n  wolf: {hp: 8}\n  cub: {based_on: wolf}\n",
}


@pytest.mark.parametrize("minus", ["\u2212", "\u2013"])
def test_a_pasted_minus_subtracts(make_pack, result, minus):
    """Beyond20 1379."""
    assert result(f"1d20{minus}2", "--dice", 10) == "8"
    pack = make_pack(BEASTS | {"a.yaml": f"beasts: {{rat: {{bite: 1d20{minus}2}}}}"})
    assert result("beasts.rat.bite", "-p", pack, "--dice", 10) == "8"


def test_a_negative_count_of_dice_is_an_error(rulekeep):
    """foundryvtt 11010."""
    assert "-3 dice cannot be rolled" in rulekeep("run", "(-3)d6").output


def test_a_threshold_may_be_worked_out(result):
    """foundryvtt 11689."""
    assert result("3d6cs>=(2 + 3)", "--dice", "4,5,6") == "2"


@pytest.mark.parametrize(
    ("dice", "explicit"), [("4d6r1", "ro"), ("4d6k3", "kh"), ("4d6>4", "cs>="), ("4d6<2", "cs<=")]
)
def test_notation_that_rollers_disagree_on_is_refused(rulekeep, dice, explicit):
    ran = rulekeep("run", dice)
    assert ran.exit_code != 0
    assert f"`{explicit}" in ran.output


def test_notation_that_is_settled(odds, result):
    assert odds("d%") == dict.fromkeys(range(1, 101), Fraction(1, 100))
    assert result("3d6kh2kl1", "--dice", "1,4,6") == "4"
    assert result("3d6kl2kh1", "--dice", "1,3,6") == "3"
    assert odds("5d10cs>=6+1") == {n + 1: chance for n, chance in odds("5d10cs>=6").items()}


@pytest.fixture
def odds(rulekeep):
    def chances(expression):
        found = json.loads(rulekeep("odds", "--json", expression).stdout)["result"]
        return {int(value): Fraction(chance) for value, chance in found.items()}

    return chances
