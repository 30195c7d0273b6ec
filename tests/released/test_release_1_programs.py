"""A program that uses release 1's API, or reads its commands' JSON, gets what it got then."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parent / "release_1"
COMMANDS = json.loads((FIXTURES / "commands.json").read_bytes())
ANY_TEXT = "<text>"
ANY_NUMBER = "<number>"
# These are keyed by the values that came up, so a further key is a different answer.
DISTRIBUTIONS = {"result", "watch"}


def assert_still_holds(found, released, path):
    """Objects may have gained keys, and prose and timings may have changed."""
    if released == ANY_TEXT:
        assert isinstance(found, str), path
    elif released == ANY_NUMBER:
        assert isinstance(found, int | float), path
    elif isinstance(released, float):
        assert found == pytest.approx(released, abs=1e-6), path
    elif isinstance(released, dict):
        assert found.keys() >= released.keys(), path
        if DISTRIBUTIONS.intersection(path):
            assert found.keys() == released.keys(), path
        for key, value in released.items():
            assert_still_holds(found[key], value, [*path, key])
    elif isinstance(released, list):
        assert len(found) == len(released), path
        for index, value in enumerate(released):
            assert_still_holds(found[index], value, [*path, index])
    else:
        assert found == released, path


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_prints_the_json_that_it_did(rulekeep, monkeypatch, name):
    released = COMMANDS[name]
    monkeypatch.chdir(FIXTURES / "packs")
    done = rulekeep(*released["arguments"])
    assert done.exit_code == released["exit_code"], done.stderr
    assert_still_holds(json.loads(done.stdout), released["output"], [name])


def test_the_api_program_prints_what_it_did(tmp_path):
    command = [sys.executable, FIXTURES / "api_program.py", tmp_path]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stderr
    assert done.stdout == (FIXTURES / "api_program.txt").read_text(encoding="utf-8")
