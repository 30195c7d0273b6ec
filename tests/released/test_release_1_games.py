"""Saves and a recording made with release 1 (commit c7aae35) open with the bundled games."""

import json
from pathlib import Path

import pytest

from rulekeep import load

FIXTURES = Path(__file__).parent / "release_1"
GAMES = ["heros-gambit", "smash-and-flash", "tales-and-tails"]


def each_fixture(name, pattern):
    paths = [path for game in GAMES for path in sorted((FIXTURES / game).glob(pattern))]
    assert paths
    return pytest.mark.parametrize(
        name, paths, ids=lambda path: path.relative_to(FIXTURES).as_posix()
    )


def assert_stands_at(game, expected):
    assert game.result == expected["result"]
    assert (game.question and game.question.id) == expected["question"]
    if game.question:
        allowed = {option.id for option in game.question.options if option.refusal is None}
        assert allowed >= set(expected["options"])
    assert {text: game.value(text) for text in expected["values"]} == expected["values"]


def stay_put_unless(game, question):
    """Smash and Flash now always offers a move after an action, as that release seldom did."""
    if game.question and game.question.id == "destination" != question:
        game.answer("stay")


@pytest.mark.slow
@each_fixture("save", "saves/*.save")
def test_a_save_resumes_in_mid_fight_and_plays_on(save):
    expected = json.loads(save.with_suffix(".json").read_bytes())
    packs = [save.parent / pack if pack.startswith(".") else pack for pack in expected["packs"]]
    game = load(*packs, set=expected["set"]).resume(save.read_bytes())
    assert not game.notices
    assert_stands_at(game, expected["resumed"])
    for step in expected["steps"]:
        question, answer = step.split(" ", 1)
        stay_put_unless(game, question)
        assert game.question.id == question
        game.answer(answer)
    stay_put_unless(game, expected["afterwards"]["question"])
    assert_stands_at(game, expected["afterwards"])


@each_fixture("recording", "recordings/*.yaml")
def test_a_recording_replays(rulekeep, recording):
    done = rulekeep("play", "--script", recording)
    if "smash-and-flash" in recording.parts:  # It meets that corrected rule, and says where.
        assert "expected the question `action`, but the game asks `destination`" in done.stderr
    else:
        assert done.exit_code == 0, done.stderr
