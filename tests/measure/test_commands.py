"""`odds`, `sim` and `diff`, as their users run them."""

import csv
import json
import os
import sys
from fractions import Fraction

import pexpect
import pytest

from rulekeep.simulate import simulation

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


@pytest.fixture
def harder(make_pack, game):
    patch = "patch:\n  - {at: settings.target, set: 17}\n"
    return make_pack({"patch.yaml": patch}, name="harder", requires=["game"])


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
        "d2-2,-1,0.5,1.0,1/2,0.0",
        "d2-2,0,0.5,0.5,1/2,0.0",
    ]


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
        (["odds", "--set", "a=1..2", "--set", "a=3..4"], "swept twice"),
        (["odds", "--set", "a=1..5000"], "at most 1,000 settings"),
        (["odds", "--tolerance", "2"], "from 0 to 1"),
        (["odds", "--tolerance", "1/0"], "from 0 to 1"),
        (["odds", "--tolerance", "nan"], "from 0 to 1"),
        (["odds", "--json", "--csv"], "choose one"),
        (["sim", "--runs", "0"], "--runs"),
        (["diff"], "--with"),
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
    whole = simulation.simulate

    def interrupted(query, runs, *rest, **options):
        yield from whole(query, 7, *rest, **options)
        raise KeyboardInterrupt

    monkeypatch.setattr(simulation, "simulate", interrupted)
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


def test_diff_is_exact_where_it_can_be(rulekeep, game, harder):
    result = rulekeep("diff", "-p", game, "--with", harder, "hits()")
    assert ["true", "30.00%", "20.00%", "-10.00%", "-1/10"] in rows_of(result)
    assert rulekeep("diff", "--with", harder, "hits()").stdout == result.stdout


@pytest.mark.parametrize(("limit", "status"), [("10%", 0), ("0.099", 1)])
def test_diff_as_a_gate(rulekeep, harder, limit, status):
    result = rulekeep("diff", "--with", harder, "--max-change", limit, "--json", "hits()")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["exceeded"]) == (status, bool(status))
    assert found["change"]["result"] == {"false": "1/10", "true": "-1/10"}
    assert ("moves by +10.00%" in result.stderr) == bool(status)


def test_diff_gates_what_is_watched_and_values_that_are_new(rulekeep, harder):
    result = rulekeep("diff", "--with", harder, "--max-change=50%", "--watch=target", "--csv", "d2")
    rows = list(csv.DictReader(result.stdout.splitlines()))
    assert [(one["value"], one["exact"]) for one in rows[2:]] == [("15", "-1"), ("17", "1")]
    assert result.exit_code == 1


def test_diff_samples_what_it_cannot_solve(rulekeep, harder):
    arguments = "diff", "--with", harder, "--max-megabytes", 10, "--runs", 2000, "sprawl()"
    found = json.loads(rulekeep(*arguments, "--json").stdout)
    low, high = found["intervals"]["result"]["true"]
    assert found["method"] == "sampled"
    assert low < Fraction(found["change"]["result"]["true"]) < high < low + 0.06
    assert rulekeep(*arguments, "--method", "exact").exit_code == 1


def test_diff_needs_something_to_compare(rulekeep, game):
    result = rulekeep("diff", "-p", game, "--with", game, "hits()")
    assert result.exit_code == 2
    assert "nothing to compare" in result.stderr


def test_diff_says_when_only_the_mod_has_a_name(rulekeep, make_pack):
    base = make_pack({}, "base")
    mod = make_pack({"a.rules": "rule bite() -> int = roll d4"}, "mod", ["base"])
    done = rulekeep("diff", "-p", base, "--with", mod, "bite()")
    assert (done.exit_code, "that is without the mod" in done.stderr) == (1, True)
