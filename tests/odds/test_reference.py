"""The exact odds agree with figures that were worked out by other means."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from rulekeep import loading
from rulekeep.query.odds import solve
from rulekeep.query.query import Query

REFERENCE = Path(__file__).parents[1] / "reference"
DICE = json.loads((REFERENCE / "dice-cases.json").read_text())
FIGHTS = json.loads((REFERENCE / "expected.json").read_text())


def fractions(chances):
    return {value: Fraction(chance) for value, chance in chances.items()}


def drill(name):
    files, watched = loading.find([REFERENCE / "drills"]), tuple(FIGHTS[name]["watch"])
    found = solve(Query(files, f"fight(encounters.{name})", watched, "by_orders").check())
    expected = [FIGHTS[name]["result"], *FIGHTS[name]["watch"].values()]
    return found, list(map(fractions, expected))


@pytest.mark.parametrize("case", DICE, ids=lambda case: case["expr"])
def test_dice(case):
    found = solve(Query([], case["expr"]).check())
    assert sum(found.result.chances_by_id.values()) + found.unresolved == 1
    if "distribution" in case:
        assert found.result.chances_by_id == fractions(case["distribution"])
        return
    assert 0 < found.unresolved <= Fraction(1, 10**9)
    assert abs(found.result.odds.mean - Fraction(case["mean"])) < 1e-6
    some = {value: found.result.chances_by_id.get(value, 0) for value in case["some"]}
    assert some == fractions(case["some"])


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in FIGHTS if FIGHTS[name]["method"] == "exact"])
def test_round_limited_drills_are_exact(name):
    found, expected = drill(name)
    assert [one.chances_by_id for one in found.quantities] == expected
    assert found.unresolved == 0


@pytest.mark.slow
def test_a_fight_with_no_limit_is_within_the_tolerance():
    found, expected = drill("drill_duel")
    assert found.unresolved <= Fraction(1, 10**9)
    for quantity, chances in zip(found.quantities, expected, strict=True):
        assert {
            value: float(chance) for value, chance in quantity.chances_by_id.items()
        } == pytest.approx({value: float(chance) for value, chance in chances.items()}, abs=1e-8)


def test_the_duel_is_solved_exactly():
    files = loading.find([Path(__file__).parents[2] / "examples" / "games" / "duel"])
    found = solve(Query(files, "duel(red, blue)").check())
    first_wins = Fraction(20530156034073496492507542377395, 37062083461945400722851998203904)
    assert found.result.chances_by_id == {"red": first_wins, "blue": 1 - first_wins}
