"""`--from`, `--until`, `--only`, `--report`, and lists of values."""

import json
import re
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
    ("asked", "groups"),
    [
        (["throw()"], ["over 5", "up to 5"]),
        (["throw()", "--only", "face > 4"], ["over 7", "up to 7"]),
        (["throw()", "--until", "face > 8"], ["over 4", "up to 4", "stopped"]),
        (["shift(x, clamp(throw() - 1, 0, 8) / 2 rounded up)"], ["y", "z", "v", "w", "others"]),
    ],
)
def test_a_report_groups_many_results(make_pack, rulekeep, tmp_path, asked, groups):
    rules = """
        enum Letter: x, y, z, v, w
        state face: int = 0
        question bold() -> bool:
            default true
        rule throw() -> int:
            face = roll d10
            ask bold()
            return face
    """
    options = "--policy", "usual", "--seed", 1, "--runs", 500, "--jobs", 1, "--engine", "python"
    page = tmp_path / "r.html"
    rulekeep("sim", *asked, "-p", make_pack({"a.rules": rules}), *options, "--report", page)
    assert re.findall(r"</svg>([\w ]+)", page.read_text(encoding="utf-8")) == groups


@pytest.mark.parametrize("command", ["odds", "sim"])
def test_a_run_that_fails_names_its_values(command, make_pack, rulekeep):
    pack = make_pack({"a.rules": "setting parts: int = 1"})
    result = rulekeep(command, "--set", "parts=2,0", "-p", pack, "6 / parts rounded down")
    assert result.exit_code == 1 and "divided by 0 (with parts=0)" in result.stderr


def test_lists_of_values(game, ask):
    swept = ask("odds", "hits(foes.rat)", "-p", game, "--set", "bonus=0, 4,-2")["sweep"]
    assert [row["result"]["true"] for row in swept] == ["1/2", "7/10", "2/5"]
    assert ask("odds", "motto", "-p", game, "--set", "motto=yes,no")["result"] == {"yes,no": "1"}
    for values in (["--set", "bonus=0,4"], ["--set", "bonus=0", "--set", "bonus=4"]):
        change = ask("diff", "hits(foes.rat)", "-p", game, *values)["change"]["result"]["true"]
        assert Fraction(change) == Fraction(1, 5)


SWEPT = """
    enum Mood: calm, stopped
    tuple Spot(x: int, y: int)
    setting moods: list of Mood = []
    setting prices: map of text to int = {}
    setting blow: dice = 1d4
    setting spot: Spot = Spot(0, 0)
    setting motto: text = ""
    rule mood() -> Mood:
        go later()
    rule later() -> Mood = stopped
    rule plain() -> int = 1
"""


@pytest.mark.parametrize(
    ("expression", "assignment", "results"),
    [
        ("count(moods)", "moods=[],[calm],[calm, stopped]", ["0", "1", "2"]),
        ('prices["a"]', "prices={a: 1},{a: 2, b: 3}", ["1", "2"]),
        ("blow", "blow=d{2,2},3d1+1", ["2", "4"]),
        ("spot.y", "spot=[1, 2],[3, 4]", ["2", "4"]),
        ("spot.y", "spot=1,2", ["2"]),
        ("motto", 'motto="a, b","c"', ["a, b", "c"]),
        ("motto", "motto=Don't, it's hot", ["Don't, it's hot"]),
    ],
)
def test_any_values_can_be_swept(expression, assignment, results, make_pack, ask):
    found = ask("odds", expression, "-p", make_pack({"a.rules": SWEPT}), "--set", assignment)
    assert [result for row in found.get("sweep", [found]) for result in row["result"]] == results


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["plain()", "--until", "spot.x < 5"], "have neither"),
        (["plain()", "--until", "later"], "never comes to `later`"),
        (["mood()", "--until", "spot.x > 5"], "its own result"),
        (["motto", "--set", "motto=1..2", "--set", "settings.motto=a"], "a second time"),
    ],
)
def test_what_sim_would_have_to_ignore_is_refused(arguments, words, make_pack, rulekeep):
    result = rulekeep("sim", "-p", make_pack({"a.rules": SWEPT}), "--runs", 2, *arguments)
    assert result.exit_code == 2 and words in result.stderr


def test_a_zip_can_be_read_again(game, make_pack, rulekeep, ask, tmp_path):
    zipped = tmp_path / "zips" / "game.zip"
    zipped.parent.mkdir()
    rulekeep("pack", game, "--output", zipped)
    mod = make_pack({"m.yaml": "patch: [{at: foes.rat.armour, set: 40}]"}, "mod", ["game"])
    assert ask("diff", "hits(foes.rat)", "-p", zipped, "--with", mod)["largest_change"] == "1/2"
    assert rulekeep("repl", "-p", zipped, input=":reload\ncoin").output == "Reloaded.\n2\n"
