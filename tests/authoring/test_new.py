"""`rulekeep new` starts a pack that already checks, tests and plays."""

import json
import re

import pytest
import yaml
from jsonschema import validate

GAMES = ["heros-gambit", "smash-and-flash", "tales-and-tails"]


def assert_sound(rulekeep, folder):
    for arguments in (["check", "--strict"], ["test", "--fail-under", 100]):
        result = rulekeep(*arguments, folder)
        assert result.exit_code == 0, result.output


def assert_schemas_are_wired_in(folder):
    for path in folder.glob("*.yaml"):
        text = path.read_text(encoding="utf-8")
        schema = folder / re.match(r"# yaml-language-server: \$schema=(.*)", text)[1]
        validate(yaml.safe_load(text), json.loads(schema.read_text(encoding="utf-8")))


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_new_mod_of_each_game(rulekeep, tmp_path, game):
    folder = tmp_path / "Señor's Mod"
    assert rulekeep("new", folder, "-p", game).exit_code == 0
    assert_sound(rulekeep, folder)
    assert_schemas_are_wired_in(folder)
    played = rulekeep("play", "-p", folder, "--seed", 1, input="about_señor_s_mod\nquit\n")
    assert played.exit_code == 0
    assert "Cocked dice" in played.output


def test_a_new_game(rulekeep, tmp_path):
    assert rulekeep("new", tmp_path, "--game", "--name", "climb").exit_code == 0
    assert_sound(rulekeep, tmp_path)
    assert_schemas_are_wired_in(tmp_path)
    played = rulekeep("play", "-p", tmp_path, "--policy", "careful", "--seed", 1)
    assert played.exit_code == 0
    assert re.search("stands on the top|turns back", played.output)


def test_the_patch_that_a_mod_suggests_applies(rulekeep, base, value):
    mod = base.parent / "mod"
    rulekeep("new", mod, "-p", base)
    content = mod / "content.yaml"
    content.write_text(content.read_text("utf-8").replace("#  - {at", "  - {at"), "utf-8")
    assert value("beasts.rat.hp", mod) == "3"


def test_a_mod_far_from_its_game_is_told_to_name_both(rulekeep, base):
    result = rulekeep("new", base.parent / "far" / "mod", "-p", base)
    assert f"mod {base}" in result.output


def test_nothing_is_overwritten(rulekeep, base):
    before = {path: path.read_bytes() for path in base.iterdir()}
    result = rulekeep("new", base, "--game")
    assert result.exit_code == 2
    assert {path: path.read_bytes() for path in base.iterdir()} == before


@pytest.mark.parametrize(
    "arguments",
    [["2024"], ["quests", "--game"], ["mod", "-p", "nothing"], ["a", "--game", "-p", "b"]],
)
def test_misuse_writes_nothing(rulekeep, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    assert rulekeep("new", *arguments).exit_code == 2
    assert list(tmp_path.iterdir()) == []
