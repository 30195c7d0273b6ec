"""`diff`, and its gate, which passes only on what it has shown."""

import csv
import json
from fractions import Fraction

import pytest

from rulekeep.hosts.cli import measuring

RULES = """
enum Grade: awful, poor, fair, good, great

setting n: int = 0
setting under: bool = false

rule hit() -> bool:
    let r = roll d100
    return r <= 50 if under else r > 50 - n

rule loot() -> optional int:
    return none if roll d4 == 1 else (roll d100).total + n

rule grade() -> Grade:
    let r = roll d10
    if n == 0:
        return awful if r <= 4 else poor if r <= 8 else fair if r == 9 else great
    return awful if r <= 3 else poor if r <= 6 else fair if r <= 8 else great

rule sprawl() -> bool:
    let seen: list of int = []
    while roll d10 > 1:
        seen += [roll d20]
    return seen != sorted(seen) and sum(seen) >= 15 + n
"""
SAMPLED = "--method", "sampled", "--jobs", 1, "--engine", "python"


@pytest.fixture
def game(make_pack):
    return make_pack({"game.rules": RULES}, name="game")


@pytest.fixture
def easier(make_pack, game):
    patch = "patch:\n  - {at: settings.n, set: 10}\n"
    return make_pack({"patch.yaml": patch}, name="easier", requires=["game"])


@pytest.fixture
def diff(rulekeep, game):
    return lambda *arguments: rulekeep("diff", "-p", game, *arguments)


def test_it_is_exact_where_it_can_be(rulekeep, diff, easier):
    printed = diff("--with", easier, "hit()").stdout
    assert ["true", "50.00%", "60.00%", "+10.00%", "1/10"] in map(str.split, printed.splitlines())
    assert rulekeep("diff", "--with", easier, "hit()").stdout == printed


@pytest.mark.parametrize(("limit", "status"), [("10%", 0), ("0.099", 1)])
def test_a_gate(diff, easier, limit, status):
    result = diff("--with", easier, "--max-change", limit, "--json", "hit()")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["exceeded"]) == (status, bool(status))
    assert found["change"]["result"] == {"false": "-1/10", "true": "1/10"}
    assert ("moves by -10.00%" in result.stderr) == bool(status)


@pytest.mark.parametrize(
    ("arguments", "largest", "event"),
    [
        (["d100 + n", "--set", "n=0,1000"], "1", "is at least 1001"),
        (["d100 - n", "--set", "n=0,16"], "4/25", "is at least 1"),
        (["d2", "--watch", "n", "--set", "n=0,1"], "1", "`n` is 0"),
        (["loot()", "--set", "n=0,40"], "3/10", "is at least 41"),
        (["grade()", "--set", "n=0,1"], "1/5", "is fair or later"),
    ],
)
def test_a_gate_counts_tails_and_what_is_watched(diff, arguments, largest, event):
    result = diff(*arguments, "--max-change", "15%", "--json")
    assert (result.exit_code, json.loads(result.stdout)["largest_change"]) == (1, largest)
    assert f"{event} moves by" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "exceeded"),
    [
        (["d6! + n", "--set", "n=0,1", "--max-change", "17%"], False),
        (["d6! + n", "--set", "n=0,1", "--max-change", "16%"], True),
        (["d6! > 200 * n + 200", "--set", "n=0,1", "--max-change", "0"], None),
        (["hit()", "--set", "n=0,4", "--max-change", "5%", *SAMPLED, "--runs", 4000], False),
        (["hit()", "--set", "n=0,4", "--max-change", "5%", *SAMPLED, "--runs", 100], None),
        (["hit()", "--set", "n=0,20", "--max-change", "5%", *SAMPLED, "--runs", 200], True),
        (["n > 5", "--set", "n=0,1", "--max-change", "5%", *SAMPLED, "--runs", 1], None),
    ],
)
def test_a_gate_passes_only_on_what_it_has_shown(diff, arguments, exceeded):
    result = diff(*arguments, "--json")
    assert json.loads(result.stdout)["exceeded"] is exceeded
    assert result.exit_code == (0 if exceeded is False else 1)
    assert ("cannot tell" in result.stderr) == (exceeded is None)


def test_an_interrupted_gate_fails(diff, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(measuring, "progress_bar", interrupt)
    result = diff("hit()", "--set", "n=0,1", "--max-change", "50%", *SAMPLED)
    assert (result.exit_code, result.stdout) == (1, "")


@pytest.mark.parametrize(
    ("values", "change", "margin"), [("n=0,1", 0.01, 0.0046), ("under=false,true", 0, 0.0438)]
)
def test_an_interval_allows_for_the_sides_sharing_dice(diff, values, change, margin):
    found = json.loads(diff("hit()", "--set", values, *SAMPLED, "--runs", 2000, "--json").stdout)
    low, high = found["intervals"]["result"]["true"]
    assert low < change < high
    assert (high - low) / 2 == pytest.approx(margin, abs=0.001)


def test_a_change_with_something_unresolved_is_not_called_exact(diff):
    asked = "d6! + n", "--set", "n=0,1", "--tolerance", "1%"
    first = next(csv.DictReader(diff(*asked, "--csv").stdout.splitlines()))
    assert first["exact"] == ""
    assert float(first["low"]) < -1 / 6 < float(first["high"])
    printed = diff(*asked).stdout
    assert "exact" not in printed.lower()
    assert "0.00% to 0.0" in printed


def test_it_samples_what_it_cannot_solve(diff):
    arguments = "--set", "n=0,20", "--max-megabytes", 10, "sprawl()"
    found = json.loads(diff(*arguments, "--runs", 2000, "--jobs", 1, "--json").stdout)
    low, high = found["intervals"]["result"]["true"]
    assert found["method"] == "sampled"
    assert low < Fraction(found["change"]["result"]["true"]) < high < low + 0.03
    assert diff(*arguments, "--method", "exact").exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--method", "exact", "--runs", 5], "--runs has no effect with `--method exact`"),
        (["--method", "exact", "--seed", 1], "--seed has no effect"),
        (["--method", "sampled", "--tolerance", "1%"], "--tolerance has no effect"),
        (["--policy", "search", "--max-seconds", 5], "--max-seconds has no effect"),
        (["--max-change", 1], "write 1%"),
        (["--max-change", "1%", "--max-change", "50%"], "only once"),
    ],
)
def test_an_option_that_cannot_take_effect_is_refused(diff, arguments, message):
    result = diff("hit()", "--set", "n=0,1", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr


def test_each_mod_must_be_new(diff, game, easier):
    for mods in (["--with", game], ["--with", easier, "--with", game]):
        result = diff(*mods, "hit()")
        assert result.exit_code == 2
        assert "game` is loaded anyway" in result.stderr


def test_it_says_when_only_the_mod_has_a_name(diff, make_pack):
    mod = make_pack({"a.rules": "rule bite() -> int = roll d4"}, "mod", ["game"])
    done = diff("--with", mod, "bite()")
    assert (done.exit_code, "that is without the mod" in done.stderr) == (1, True)
