"""`odds` and `sim`, as their users run them."""

import csv
import json
import os
import sys
from fractions import Fraction

import pexpect
import pytest

from rulekeep.query import sampling

RULES = """
enum Door: red, blue

setting target: int = 15
setting bonus: int = 0
state tries: int = 0

question door() -> Door:
    prompt "Which door?"

rule hits() -> bool:
    tries += roll d2
    return roll d20 + bonus >= target

rule share(gold: int) -> int = gold / (roll d6 - 1) rounded down

rule split() -> int = share(60) + 1

rule sprawl() -> bool:
    let seen: list of int = []
    while roll d10 > 1:
        seen += [roll d20]
    return seen != sorted(seen) and sum(seen) >= target
"""


@pytest.fixture
def game(make_pack):
    return make_pack({"game.rules": RULES}, name="game")


def rows_of(result):
    return [line.split() for line in result.stdout.splitlines()]


def test_a_chart_has_exact_and_percent_chances_at_least_and_the_mean(rulekeep):
    rows = rows_of(rulekeep("odds", "2d4 - d2"))
    assert rows[1] == ["value", "chance", "at", "least", "exact"]
    assert rows[3] == ["1", "9.38%", "96.88%", "█" * 10 + "▎", "3/32"]
    assert rows[-1] == ["mean", "3.5", "(7/2)"]


def test_a_long_chart_says_what_it_leaves_out(rulekeep):
    output = rulekeep("odds", "100d6").stdout
    assert "rarer values are left out" in output
    assert "mean 350" in output


def test_json(rulekeep, game):
    found = json.loads(rulekeep("odds", "-p", game, "--json", "--watch", "tries", "hits()").stdout)
    assert found.pop("seconds") > 0
    assert found == {
        "result": {"false": "7/10", "true": "3/10"},
        "watch": {"tries": {"1": "1/2", "2": "1/2"}},
        "unresolved": "0",
        "reason": None,
        "mean": {"result": None, "watch": {"tries": "3/2"}},
    }


def test_json_holds_fractions_longer_than_python_likes(rulekeep):
    found = json.loads(rulekeep("odds", "--json", "10000d6kh1").stdout)
    assert len(found["result"]["1"]) == len("1/") + 7782


def test_csv(rulekeep):
    assert rulekeep("odds", "--csv", "d2-2").stdout.splitlines() == [
        "expression,value,chance,at_least,exact,unresolved",
        "d2-2,-1,0.5,1.0,'1/2,0.0",
        "d2-2,0,0.5,0.5,'1/2,0.0",
    ]


def test_csv_marks_what_a_spreadsheet_would_change(rulekeep):
    changed = ["-1-1", "1/12", "3-4", "May 3", "1:30 pm", "007", "1e5", "50%", " =1", "'a", "#N/A"]
    kept = ["-12", "2d6", "may", "b-1", "sword +1"]
    printed = rulekeep("odds", "--csv", f"pick({json.dumps(changed + kept)})").stdout
    values = {row["value"] for row in csv.DictReader(printed.splitlines())}
    assert values == {*kept, *(f"'{text}" for text in changed)}


def test_csv_calls_nothing_exact_or_certain_that_is_not(rulekeep):
    def first_row(expression):
        return next(csv.DictReader(rulekeep("odds", "--csv", expression).stdout.splitlines()))

    assert first_row("d6!")["exact"] == ""
    assert float(first_row("30d6 == 180")["chance"]) < 1


@pytest.mark.parametrize("command", [["odds"], ["sim", "--runs", 40, "--seed", 1]])
@pytest.mark.parametrize(
    ("expression", "ids"),
    [
        (
            'pick([["a, b"], ["a", "b"], [""], take(["a"], 0)])',
            {'["a, b"]', "[a, b]", '[""]', "[]"},
        ),
        ('first(take(["none"], roll d2 - 1))', {"none", '"none"'}),
        ('pick(["none", "a, b"])', {"none", "a, b"}),
        ("-d2 * count(hp for hp in 1..2)", {"-2", "-4"}),
    ],
)
def test_values_that_differ_are_counted_apart(rulekeep, command, expression, ids):
    assert set(json.loads(rulekeep(*command, expression, "--json").stdout)["result"]) == ids


def test_a_mean_counts_what_is_unresolved(rulekeep):
    assert "mean 0.0000\n" in rulekeep("odds", "5 * d6! - 21").stdout
    found = json.loads(rulekeep("odds", "d6!", "--tolerance", "5%", "--json").stdout)
    low, high = found["mean_interval"]["result"]
    assert found["mean"]["result"] is None
    assert low < 4.2 < high


def test_a_sample_claims_no_certainty(rulekeep):
    rows = rows_of(rulekeep("sim", "3d6", "--runs", 1, "--seed", 1))
    assert rows[2][1:3] == ["all", "runs"]
    assert rows[3][2:] == ["(no", "interval)"]
    found = json.loads(rulekeep("sim", "3d6", "--runs", 1, "--json").stdout)
    assert found["mean_interval"]["result"] == [None, None]


def test_text_stays_in_its_cell(rulekeep, make_pack):
    pack = make_pack(
        {
            "a.rules": "kind Word in words:\n    spelt: text\n",
            "a.yaml": 'words:\n  odd: {spelt: "=1+1"}\n',
        }
    )
    assert ",'=1+1," in rulekeep("odds", "-p", pack, "--csv", "words.odd.spelt").stdout
    assert len(rulekeep("odds", '"one\\ntwo"').stdout.splitlines()) == 3


def test_a_question_with_no_policy_is_named(rulekeep, game):
    result = rulekeep("odds", "-p", game, "ask door()")
    assert result.exit_code == 1
    assert "the question `door` is asked" in result.stderr
    assert rulekeep("odds", "-p", game, "--policy", "random", "ask door()").exit_code == 0


def test_a_fault_shows_the_chain_of_rules(rulekeep, game):
    result = rulekeep("odds", "-p", game, "split()")
    assert result.exit_code == 1
    assert result.stderr.index("in rule `share`") < result.stderr.index("in rule `split`")
    assert "game.rules:15:" in result.stderr


def test_too_big_a_question_gives_what_it_has_and_suggests_sim(rulekeep, game):
    result = rulekeep("odds", "-p", game, "--json", "--max-megabytes", 20, "sprawl()")
    found = json.loads(result.stdout)
    assert result.exit_code == 1
    assert "is unresolved" in result.stderr
    assert "rulekeep sim" in result.stderr
    assert Fraction(found["result"]["false"]) >= Fraction(1, 10)
    assert sum(map(Fraction, [*found["result"].values(), found["unresolved"]])) == 1


def test_a_sweep_is_a_table(rulekeep, game):
    assert rows_of(rulekeep("odds", "-p", game, "--set", "bonus=-1..1", "hits()"))[1:] == [
        ["bonus", "false", "true"],
        ["-1", "75.00%", "25.00%"],
        ["0", "70.00%", "30.00%"],
        ["1", "65.00%", "35.00%"],
    ]


def test_a_sweep_of_many_numbers_gives_their_spread(rulekeep, game):
    assert rows_of(rulekeep("odds", "-p", game, "--set", "bonus=1..2", "d100 + bonus"))[1:3] == [
        ["bonus", "5%", "median", "95%", "mean"],
        ["1", "6", "51", "96", "51.5"],
    ]


@pytest.mark.parametrize("command", ["odds", "sim"])
def test_two_sweeps_cross(rulekeep, game, command):
    swept = "--set", "bonus=1..2", "--set", "target=10..11"
    found = json.loads(rulekeep(command, "-p", game, *swept, "--json", "bonus * target").stdout)
    assert [(*one["set"].values(), *one["result"]) for one in found["sweep"]] == [
        ("1", "10", "10"),
        ("1", "11", "11"),
        ("2", "10", "20"),
        ("2", "11", "22"),
    ]
    assert rulekeep(command, "-p", game, *swept, "--csv", "1").stdout.startswith("bonus,target,ex")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["odds", "--set", "a=5..1"], "write 1..5"),
        (["odds", "--set", "a=1..2", "--set", "a=3..4"], "is swept"),
        (["odds", "--set", "a=1..5000"], "at most 1,000 settings"),
        (["odds", "--tolerance", "2"], "from 0 to 1"),
        (["odds", "--tolerance", "1/0"], "from 0 to 1"),
        (["odds", "--tolerance", "nan"], "from 0 to 1"),
        (["odds", "--json", "--csv"], "choose one"),
        (["sim", "--runs", "0"], "--runs"),
        (["diff"], "--with"),
        (["sim", "--only", "true", "--only", "false"], "--only can be given only once"),
        (["sim", "--only", " "], "--only needs a condition"),
        (["odds", "--policy", "first", "--policy", "random"], "only once"),
        (["run", "--dice", "1", "--dice", "2"], "only once"),
        (["run", "--trace", "--trace-only", "x"], "--trace has no effect"),
    ],
)
def test_misuse(rulekeep, arguments, message):
    result = rulekeep(*arguments, "d6")
    assert result.exit_code == 2
    assert message in result.stderr


def test_sim_gives_counts_and_wilson_intervals(rulekeep):
    found = json.loads(rulekeep("sim", "--json", "--runs", 100, "--seed", 1, "d1").stdout)
    assert (found["runs"], found["seed"], found["result"]) == (100, 1, {"1": 100})
    assert found["intervals"]["result"]["1"] == pytest.approx([0.9630, 1], abs=1e-4)
    assert "96.30% to 100.00%" in rulekeep("sim", "--runs", 100, "d1").stdout


def test_sim_prints_what_it_has_when_interrupted(rulekeep, monkeypatch):
    whole = sampling.simulate

    def interrupted(query, plan, **options):
        yield from whole(query, plan._replace(runs=7), **options)
        raise KeyboardInterrupt

    monkeypatch.setattr(sampling, "simulate", interrupted)
    result = rulekeep("sim", "--json", "--runs", 1000, "d1")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["result"], found["interrupted"]) == (1, {"1": 7}, True)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no pseudo-terminals")
def test_sim_on_a_terminal_shows_progress_and_survives_ctrl_c():
    arguments = ["-m", "rulekeep", "sim", "d6", "--runs", "900000000", "--jobs", "2"]
    with pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=60) as terminal:
        terminal.setwinsize(24, 100)
        terminal.expect(r"\d{5}/900000000")
        terminal.sendintr()
        output = terminal.read()
    assert "95% interval" in output
    assert "Stopped after" in output
    assert "Traceback" not in output
