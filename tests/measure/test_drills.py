"""Hero's Gambit, played from its rules, against figures from an implementation written by hand."""

import json
import math
from fractions import Fraction
from pathlib import Path

import pytest

REFERENCE = Path(__file__).parents[1] / "reference"
EXPECTED = json.loads((REFERENCE / "expected.json").read_text("utf-8"))
RUNS = 20_000


def assert_within_sampling_error(counts, chances, encounter):
    assert set(counts) <= set(chances), encounter
    for value, text in chances.items():
        chance = float(Fraction(text))
        spread = math.sqrt(RUNS * chance * (1 - chance))
        assert abs(counts.get(value, 0) - RUNS * chance) <= 4 * spread + 2, (encounter, value)


@pytest.mark.slow
def test_sim_agrees_with_the_reference(rulekeep, make_pack):
    """The drills differ only in a number, so that they share one piece of native code."""
    chooser = make_pack({"a.rules": "setting drill: int = 1"}, requires=["drills"])
    fight = f"fight([{', '.join(f'encounters.{name}' for name in EXPECTED)}][drill])"
    watched = sorted({text for expected in EXPECTED.values() for text in expected["watch"]})
    options = ["-p", REFERENCE / "drills", "-p", chooser, *(f"--watch={text}" for text in watched)]
    options += ["--policy", "by_orders", "--runs", RUNS, "--seed", 1, "--jobs", 1, "--json"]
    for number, (encounter, expected) in enumerate(EXPECTED.items(), 1):
        found = json.loads(rulekeep("sim", fight, *options, f"--set=drill={number}").stdout)
        assert_within_sampling_error(found["result"], expected["result"], encounter)
        for text, chances in expected["watch"].items():
            assert_within_sampling_error(found["watch"][text], chances, encounter)
