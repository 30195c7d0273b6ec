"""`--from`, `--until`, `--only`, `--report`, `tune`, and lists of values."""

import json
from fractions import Fraction

import pytest

GAME = """
    kind Foe in foes:
        name: text
        armour: int
        guard: int = armour + 1
    setting bonus: int = 0
    setting purse: int = 1
    setting motto: text = ""
    state coin: int = purse * 2
    state day: int = 0

    event struck(foe: Foe, damage: int)

    question aim() -> Foe:
        for foe in foes:
            option foe
    rule hits(foe: Foe) -> bool = roll d20 + bonus >= foe.guard
    rule campaign() -> bool:
        go camp()
    rule camp() -> bool:
        day += 1
        let foe = ask aim()
        if hits(foe):
            coin += 1
            announce struck(foe, 3)
        if day < 4:
            go camp()
        go finale()
    rule finale() -> bool = coin >= 4
"""
FOES = "foes: {rat: {name: '<b>Rat', armour: 10}, twin: {based_on: rat}}"


@pytest.fixture
def game(make_pack):
    return make_pack({"a.rules": GAME, "a.yaml": FOES}, "game")


@pytest.fixture
def ask(rulekeep):
    def run(*arguments, status=0):
        result = rulekeep(*arguments, "--json")
        assert result.exit_code == status, result.output
        return json.loads(result.stdout)

    return run


def test_a_measurement_starts_from_a_save_with_a_mod_added(
    game, make_pack, rulekeep, ask, tmp_path
):
    save = tmp_path / "s.json"
    rulekeep("play", "-p", game, "--save", save, "--set", "bonus=30", input="rat\nrat\n")
    mod = make_pack({"m.yaml": "patch: [{at: foes.rat.armour, set: 40}]"}, "mod", ["game"])
    assert ask("run", "[day, coin, bonus]", "--from", save)["result"] == "[3, 4, 30]"
    assert ask("odds", "hits(foes.rat)", "--from", save, "-p", mod)["result"]["true"] == "1/2"
    assert ask("diff", "hits(foes.rat)", "--from", save, "--with", mod)["largest_change"] == "1/2"
    for engine in ("python", "native"):
        found = ask(
            "sim",
            "camp()",
            "--from",
            save,
            "--policy",
            "first",
            "--watch",
            "coin",
            "--runs",
            9,
            "--engine",
            engine,
        )
        assert found["watch"]["coin"] == {"5": 9}
    assert rulekeep("repl", "--from", save, input="day").output == "3\n"


@pytest.mark.parametrize("engine", ["python", "native"])
@pytest.mark.parametrize(
    ("until", "day"), [(["finale"], "4"), (["day == 2"], "2"), (["camp", "day >= 3"], "3")]
)
def test_runs_stop_at_a_rule_or_a_condition(until, day, engine, game, ask):
    stops = [word for text in until for word in ("--until", text)]
    found = ask(
        "sim",
        "campaign()",
        "-p",
        game,
        "--policy",
        "first",
        *stops,
        "--watch",
        "day",
        "--runs",
        20,
        "--engine",
        engine,
    )
    assert (found["result"], found["watch"]["day"]) == ({"stopped": 20}, {day: 20})


def test_only_some_runs_are_counted(game, ask, rulekeep):
    asked = "sim", "campaign()", "-p", game, "--policy", "first", "--seed", 1, "--runs", 400
    every, rich = ask(*asked, "--watch", "coin == 6"), ask(*asked, "--only", "coin == 6")
    assert rich["result"] == {"true": every["watch"]["coin == 6"]["true"]}
    assert (rich["runs"], rich["runs_made"]) == (rich["result"]["true"], 400)
    assert "none of the 400 runs" in rulekeep(*asked, "--only", "coin < 0").stderr


def test_the_report_has_options_and_events_and_changes_no_count(game, ask, tmp_path):
    asked = "sim", "campaign()", "-p", game, "--policy", "first", "--seed", 1, "--runs", 300
    found = ask(*asked, "--watch", '"{foes.rat}"', "--report", tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert found["result"] == ask(*asked)["result"]
    assert "<th>twin</th><td>1,200</td><td>0</td>" in page and "struck: damage" in page
    assert "&lt;b&gt;Rat" in page and "<b>Rat" not in page and "<script" not in page


@pytest.mark.parametrize(
    ("expression", "varied", "best"),
    [
        ("hits(foes.twin)", "foes.rat.armour=1..90", {"foes.rat.armour": "7"}),
        ("hits(foes.rat)", "bonus=-9,0,3,9", {"bonus": "3"}),
        ("d20 <= coin + 1", "purse=4..7", {"purse": "6"}),
    ],
)
def test_tune_follows_copies_defaults_and_starts(expression, varied, best, game, ask):
    found = ask(
        "tune", expression, "-p", game, "--vary", varied, "--target", "62%..68%", "--seed", 1
    )["found"]
    assert [each["set"] for each in found] == [best]
    assert found[0]["interval"][0] < 0.65 < found[0]["interval"][1] and found[0]["runs"] == 10_000


def test_tune_searches_several_values_for_a_mean(game, ask):
    varied = "--vary", "bonus=0..200", "--vary", "foes.rat.armour=0..200"
    found = ask(
        "tune",
        "d6 + bonus * 3 - foes.rat.armour",
        "-p",
        game,
        *varied,
        "--target",
        "40..41",
        "--seed",
        1,
    )
    assert found["found"] and found["tried"] <= 200
    for each in found["found"]:
        assert 3 * int(each["set"]["bonus"]) - int(each["set"]["foes.rat.armour"]) == 37


def test_a_target_out_of_reach_gives_the_nearest(game, ask):
    found = ask(
        "tune",
        "hits(foes.rat)",
        "-p",
        game,
        "--vary",
        "bonus=0..2",
        "--target",
        "90%..95%",
        status=1,
    )
    assert (found["found"], found["nearest"]["set"]) == ([], {"bonus": "2"})


def test_a_target_between_two_values_shows_both(make_pack, rulekeep):
    pack = make_pack({"a.rules": "setting need: int = 1"})
    varied = "--vary", "need=1,2,4,5", "--target", "50%", "--seed", 1
    result = rulekeep("tune", "roll d4 >= need", "-p", pack, *varied)
    assert {line.split()[0] for line in result.stdout.splitlines()[2:4]} == {"2", "4"}
    assert result.exit_code == 1 and "between the two rows" in result.stderr


@pytest.mark.parametrize(
    "command", [["odds", "--set"], ["sim", "--set"], ["tune", "--target", "1..2", "--vary"]]
)
def test_a_run_that_fails_names_its_values(command, make_pack, rulekeep):
    pack = make_pack({"a.rules": "setting parts: int = 1"})
    result = rulekeep(*command, "parts=2,0", "-p", pack, "6 / parts rounded down")
    assert result.exit_code == 1 and "divided by 0 (with parts=0)" in result.stderr


def test_lists_of_values(game, ask):
    swept = ask("odds", "hits(foes.rat)", "-p", game, "--set", "bonus=0, 4,-2")["sweep"]
    assert [row["result"]["true"] for row in swept] == ["1/2", "7/10", "2/5"]
    assert ask("odds", "motto", "-p", game, "--set", "motto=yes,no")["result"] == {"yes,no": "1"}
    for values in (["--set", "bonus=0,4"], ["--set", "bonus=0", "--set", "bonus=4"]):
        change = ask("diff", "hits(foes.rat)", "-p", game, *values)["change"]["result"]["true"]
        assert Fraction(change) == Fraction(1, 5)
