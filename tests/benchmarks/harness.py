"""Times two things side by side, so that a figure is a ratio that holds on any machine."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

REFERENCE = Path(__file__).parents[1] / "reference"
DRILLS = REFERENCE / "drills"

# An installed package has its bytecode, so a checkout must be allowed to write its own.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def timed(work):
    """Turns a function into one that gives the seconds it took."""

    def measure():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return measure


def side_by_side(*measures, repeats=5):
    """The best time of each measure. They take turns, so a busy moment hurts them alike."""
    rounds = [[measure() for measure in measures] for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


def python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, check=True, capture_output=True, encoding="utf-8", **options
    ).stdout


IMPORTS = timed(lambda: python("-c", "import lark, yaml, jsonschema, rich.console"))
"""A measure: starting Python and importing the libraries, which start-up is held against."""


def skirmishes(count, sample=5_000):
    """A measure: the seconds that this many of the hand-written skirmishes take."""

    def measure():
        output = python(REFERENCE / "fight.py", DRILLS / "drills.yaml", "drill_skirmish", sample)
        return json.loads(output)["seconds"] * count / sample

    return measure


def report(name, ours, theirs, target):
    print(f"{name:<44} {ours:9.4f} s {theirs:9.4f} s {ours / theirs:7.2f}x  (at most {target}x)")
