"""The parts of the command-line contract that belong to no one tool."""

import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CHAIN = """
    rule share(coin: int, ways: int) -> int = coin / ways rounded down

    rule split_up() -> int:
        return share(10, 0)

    question sure() -> bool:
        prompt "Sure?"
"""


def test_run_gives_json_with_every_value_as_text(rulekeep):
    done = rulekeep("run", "2d6 + 1", "--dice", "3,4", "--watch", "1 < 2", "--json")
    found = json.loads(done.stdout)
    assert (found["result"], found["watch"]) == ("8", {"1 < 2": "true"})
    assert found["events"][0]["faces"] == [3, 4]


@pytest.mark.parametrize(
    ("expression", "dice", "result"),
    [
        ("d20 + 5 >= 15", "10", "true"),
        ("d4 * d4", "2,3", "6"),
        ("-d4", "3", "-3"),
        ("max(d6, d6)", "2,5", "5"),
        ("(d2)d6", "2,1,6", "7"),
    ],
)
def test_dice_in_an_expression_are_rolled(rulekeep, expression, dice, result):
    assert rulekeep("run", expression, "--dice", dice).stdout.splitlines()[-1] == result


def test_watched_dice_are_shown_and_not_rolled(rulekeep):
    assert rulekeep("run", "1", "--watch", "2d6 + 1").stdout == "1\n2d6 + 1: 2d6+1\n"


def test_a_seed_fixes_a_run(rulekeep):
    outputs = [rulekeep("run", "20d6", "--seed", seed).stdout for seed in (1, 1, 2)]
    assert outputs[0] == outputs[1] != outputs[2]


@pytest.mark.parametrize("command", ["run", "sim", "odds"])
def test_a_run_time_error_shows_the_chain_of_rules(rulekeep, make_pack, command):
    done = rulekeep(command, "-p", make_pack({"a.rules": CHAIN}), "split_up() + 1")
    assert done.exit_code == 1
    assert "nothing can be divided by 0" in done.stderr
    assert re.search(
        r"rule `share` at \S*a.rules:2:.*\n.*rule `split_up` at \S*a.rules:5:12", done.stderr
    )


@pytest.mark.parametrize("command", ["run", "sim", "odds"])
def test_a_question_with_no_policy_is_named(rulekeep, make_pack, command):
    done = rulekeep(command, "-p", make_pack({"a.rules": CHAIN}), "ask sure()")
    assert done.exit_code == 1
    assert "`sure`" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["run", "2d"], 1, "EXPR:1:2"),
        (["run", "d6", "--dice", "3,4"], 1, "never rolled: 4"),
        (["run", "d6", "--watch", "d6 > 1"], 1, "only reads"),
        (["run", "d6", "--dice", "x"], 1, "the next scripted die is x"),
        (["run", "d6", "-p", "heros-gambt"], 2, "did you mean `heros-gambit`?"),
        (["run", "d6", "--policy", "frist"], 2, "did you mean `first`?"),
        (["test", "quests", "-k", "no such test"], 1, "no such test"),
    ],
)
def test_exit_status(rulekeep, arguments, status, words):
    done = rulekeep(*arguments)
    assert (done.exit_code, words in done.stderr) == (status, True)


def test_a_damaged_cache_is_checked_afresh(rulekeep, make_pack, tmp_path, monkeypatch):
    monkeypatch.setenv("RULEKEEP_CACHE", str(tmp_path / "cache"))
    pack = make_pack({"a.rules": CHAIN})
    assert rulekeep("run", "-p", pack, "share(9, 3)").stdout == "3\n"
    (cached,) = (tmp_path / "cache").glob("*.program")
    cached.write_bytes(cached.read_bytes()[:100])
    assert rulekeep("run", "-p", pack, "share(9, 3)").stdout == "3\n"
    (pack / "a.rules").write_text("rule share(a: int, b: int) -> int = a + b\n")
    assert rulekeep("run", "-p", pack, "share(9, 3)").stdout == "12\n"


def test_the_interpreter_knows_no_game():
    words = (
        r"\b(feats?|fatigue|milestones?|underspend|soak|venom|initiative|specks?|trauma|kobold)\b"
    )
    sources = [*(ROOT / "dsl").rglob("*.py"), *(ROOT / "interpreter").rglob("*.py")]
    assert sources
    assert [one.name for one in sources if re.search(words, one.read_text("utf-8"), re.I)] == []


@pytest.mark.slow
def test_a_wheel_plays_from_any_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    code = "from rulekeep import loading; from rulekeep.hosts import cli; "
    code += "print(loading.BUNDLED); cli.main(['play'])"
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=tmp_path / "site",
        input="quit\n",
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert str(tmp_path / "site" / "rulekeep" / "rulesets") in done.stdout
    assert "Keep" in done.stdout
