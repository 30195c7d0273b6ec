from fractions import Fraction

import pytest

from rulekeep.chance.writing import percent

pytestmark = pytest.mark.usefixtures("surroundings")

EVERYTHING = ("help", "hall", "key", "0", "why", "sheet", "auto all")


@pytest.fixture
def menu(play, make_pack):
    """How the options of a question look, given its body."""

    def show(*body, declarations=""):
        question = "question pick_one() -> text:\n" + "".join(f"    {line}\n" for line in body)
        rules = f"{declarations}\n{question}rule campaign():\n    let given = ask pick_one()\n"
        result = play(pack=make_pack({"a.rules": rules}))
        assert result.exit_code == 0, result.stderr
        return result.stdout.partition("Pick one?\n")[2].splitlines()[:-1]

    return show


def test_shared_previews_make_a_table(play):
    assert play("hall", options=["--ascii"]).stdout.splitlines()[-7:-1] == [
        "  Pins  .. 0/2",
        "What does Kit use?",
        "    Click             Open  Stuck  Snapped",
        "> 1 Bent wire     +1   65%    25%      10%",
        "  2 Skeleton key  +2   70%    20%      10%",
        "  3 Crowbar       +3 (It costs a coin)",
    ]


def test_a_truth_is_one_figure_and_a_number_is_its_mean(menu):
    assert menu(
        'option "a":', '    preview "Hit": roll d6 > 2', '    preview "Harm": roll 2d6'
    ) == ["         Hit    Harm", "  1 A  66.7%  mean 7"]


def test_a_number_with_few_outcomes_shows_each(menu):
    assert menu('option "sure":', '    preview "Hits": roll 2d2cs>=2') == [
        "    Hits    0    1    2",
        "  1 Sure  25%  50%  25%",
    ]


def test_several_rolls_each_have_a_row_with_their_own_details(menu):
    body = ['option "both":', '    detail "3 points"', '    advise false else "Risky"']
    for name, sides in (("Left", 2), ("Right", 4)):
        body += [f'    detail "d{sides}"', f'    preview "{name}": a if roll d{sides} == 1 else b']
    assert menu(*body, declarations="enum Side: a, b") == [
        "                                 A    B",
        "  1 Both  Left   3 points  d2  50%  50%",
        "          Right            d4  25%  75%",
        "          ! Risky",
    ]


def test_options_without_odds_keep_clear_of_the_figures(menu):
    body = ['option "a":', '    preview "Hit": roll d2 > 1']
    assert menu(*body, 'option "long name":', '    detail "no roll is needed"') == [
        "                                  Hit",
        "  1 A                             50%",
        "  2 Long name  no roll is needed",
    ]


def test_what_is_too_wide_for_a_table_is_wrapped(menu):
    lines = menu(
        f'option "x" as "{"long label " * 12}":',
        f'    detail "{"many words " * 20}"',
        '    preview "Hit": roll d4 > 1',
    )
    assert max(map(len, lines)) <= 80
    assert lines[-1].strip() == "Hit 75%"


def test_a_preview_that_fails_does_not_bar_the_way(play, edit):
    edit("vault.rules", "click(who, each, 0)", "click(who, each, 1 / coin rounded down)")
    result = play("hall", "wire")
    assert "divided by 0" in result.stdout
    assert "How much force?" in result.stdout


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        ("1", "100%"),
        ("1/3", "33.3%"),
        ("13/16", "81.3%"),
        ("1/100000", "<0.1%"),
        ("99999/100000", ">99.9%"),
    ],
)
def test_rounding_never_hides_a_risk(chance, text):
    assert percent(Fraction(chance), 1, trim=True) == text


def test_a_single_option_with_a_default_only_asks_for_enter(play):
    shown = play("hall", "auto 4", options=["--set", "locks.brass.pins=0"]).stdout
    assert shown.endswith("The lid is loose.\n[Roll] > \n")


def test_a_pipe_gets_plain_lines_and_an_authors_brackets_stay(play):
    shown = play(*EVERYTHING).stdout
    assert "The [bold]vault[/bold]" in shown
    assert "\x1b" not in shown
    assert max(map(len, shown.splitlines())) <= 80


def test_ascii_has_nothing_else(play):
    shown = play(*EVERYTHING, options=["--ascii"]).stdout
    assert shown.isascii()
    assert "Zoe" in shown


@pytest.mark.parametrize(
    ("gauge", "drawn"),
    [
        ("5, 8, 2", "xx###... 5/8, 2 locked"),
        ("-3, 0, 0", " -3/0"),
        ("9, 4, 0", "#### 9/4"),
        ("1, 1000000, 0", "#" + "." * 39 + " 1/1000000"),
    ],
)
def test_a_gauge_shows_locked_cells_and_copes_with_any_numbers(play, make_pack, gauge, drawn):
    rules = f"""
        rule campaign():
            show gauge("Pool", {gauge})
            show table([], [])
            show boxes("", [], 3)
            show table(["One"], [["a", "b"], []])
    """
    shown = play(pack=make_pack({"a.rules": rules}), options=["--ascii"]).stdout
    assert f"  Pool  {drawn}\n" in shown


def test_a_roll_shows_why_its_pool_is_that_size(rulekeep, make_pack):
    rules = """
        value pool():
            add 3 as "Skill"
            add -1 as "Dark"
        value need():
            add 4 as "Base"
            add 1 as "Cover"
    """
    pack = make_pack({"a.rules": rules})
    result = rulekeep("run", "-p", pack, "--dice", "6,2", "(pool())d6cs>=(need())")
    reasons = "(dice: 3 Skill - 1 Dark; needs: 4 Base + 1 Cover)"
    assert f"2d6 [6, 2]: 1 shows 5 or more {reasons}" in result.stdout
