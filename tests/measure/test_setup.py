"""`--setup`: statements that run before the expression, in each run."""

import json

import pytest

GAME = """
    state purse: int = 0
    setting toll: int = 1
    rule left() -> int = purse - toll
"""
SETUP = "--setup", "let gift = 3", "--setup", "purse += gift + 1"


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("run", {"result": "3"}),
        ("odds", {"result": {"3": "1"}}),
        ("sim --runs 9 --jobs 1", {"result": {"3": 9}}),
        ("solve", {"value": "3"}),
        ("diff --set toll=1,2", {"change": {"result": {"2": "1", "3": "-1"}, "watch": {}}}),
        ("tune --vary toll=0..3 --target 2..2 --runs 5 --jobs 1", {"tried": 4, "nearest": None}),
    ],
)
def test_every_measuring_command_runs_it_once_in_each_run(command, expected, make_pack, rulekeep):
    pack = make_pack({"a.rules": GAME})
    result = rulekeep(*command.split(), "left()", "-p", pack, *SETUP, "--json")
    assert expected.items() <= json.loads(result.stdout).items()


@pytest.mark.parametrize(
    ("code", "words"),
    [("purs = 1", "did you mean `purse`"), ("purse = 1 / purse rounded down", "divided by 0")],
)
def test_a_mistake_in_it_is_shown_there(code, words, make_pack, rulekeep):
    result = rulekeep("sim", "left()", "-p", make_pack({"a.rules": GAME}), "--setup", code)
    assert result.exit_code == 1 and words in result.stderr and "--setup:1:" in result.stderr
