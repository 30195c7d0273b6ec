"""What release 2 (commit 76cb939) stored opens whole. The files in release_2/ are never edited.

Beside each save is what its player had, as that release reported it: the waiting question, some
values, and the gear and conditions that the game's commands showed by name.
"""

import json
from functools import cache
from pathlib import Path

import pytest

from rulekeep import load

FIXTURES = Path(__file__).parent / "release_2"
MODS = Path(__file__).parents[2] / "examples" / "mods"
QUICK = {
    "heros-gambit-held",
    "heros-gambit-pets",
    "heros-gambit-volunteer",
    "tales-and-tails-cubs",
    "tales-and-tails-late",
    "smash-and-flash-exposed",
}


@cache
def rules_of(game, *mods):
    own = [FIXTURES / mod if (FIXTURES / mod).is_dir() else MODS / mod for mod in mods]
    return load(game, *own)


def saves():
    for path in sorted(FIXTURES.glob("saves/*.save")):
        yield pytest.param(path, id=path.stem, marks=() if path.stem in QUICK else pytest.mark.slow)


@pytest.mark.parametrize("save", list(saves()))
def test_a_save_opens_with_all_that_its_player_had(save):
    had = json.loads(save.with_suffix(".json").read_bytes())
    game = rules_of(*had["packs"]).resume(save.read_bytes())

    switches = [text.partition("=")[0] for text in json.loads(save.read_bytes())["set"]]
    assert len(game.notices) == len(switches), game.notices
    assert all(switch in notice for switch, notice in zip(switches, game.notices, strict=True))
    assert (game.question.id, game.question.participant) == (had["question"], had["participant"])
    assert {text: game.value(text) for text in had["values"]} == had["values"]
    shown = " ".join(event.text for command in had["commands"] for event in game.view(command))
    assert [name for name in had["shown"] if name not in shown] == []

    game.answer(game.suggest())
    assert rules_of(*had["packs"]).resume(game.save()).notices == ()


def test_the_game_that_a_page_kept_opens():
    [kept] = json.loads((FIXTURES / "page-storage.json").read_bytes()).values()
    game = rules_of("heros-gambit").resume(json.loads(kept)["save"])
    assert game.notices == ()
    assert game.question.prompt == "There is time for a short rest. Take it?"


def test_a_recording_replays(rulekeep):
    done = rulekeep("play", "--script", FIXTURES / "recording.yaml")
    assert done.exit_code == 0, done.stderr


@pytest.mark.slow
def test_a_recording_replays_without_a_setting_that_is_gone(rulekeep):
    done = rulekeep("play", "--script", FIXTURES / "recording-with-a-switch.yaml")
    assert done.exit_code == 0, done.stderr
    assert "`always_offer_move=true`, which the game no longer takes" in done.stdout
