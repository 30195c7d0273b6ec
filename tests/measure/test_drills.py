"""Hero's Gambit, played from its rules, against figures from an implementation written by hand."""

import json
import math
from fractions import Fraction
from pathlib import Path

import pytest

REFERENCE = Path(__file__).parents[1] / "reference"
EXPECTED = json.loads((REFERENCE / "expected.json").read_text("utf-8"))
RUNS = 20_000


def assert_within_sampling_error(counts, chances):
    assert set(counts) <= set(chances)
    for value, text in chances.items():
        chance = float(Fraction(text))
        spread = math.sqrt(RUNS * chance * (1 - chance))
        assert abs(counts.get(value, 0) - RUNS * chance) <= 4 * spread + 2, value


@pytest.mark.slow
@pytest.mark.parametrize("encounter", EXPECTED)
def test_sim_agrees_with_the_reference(rulekeep, encounter):
    expected = EXPECTED[encounter]
    watches = [word for text in expected["watch"] for word in ("--watch", text)]
    options = ["-p", REFERENCE / "drills", "--policy", "by_orders", "--runs", RUNS, "--seed", 1]
    done = rulekeep("sim", *options, "--json", *watches, f"fight(encounters.{encounter})")
    found = json.loads(done.stdout)
    assert_within_sampling_error(found["result"], expected["result"])
    for text, chances in expected["watch"].items():
        assert_within_sampling_error(found["watch"][text], chances)
