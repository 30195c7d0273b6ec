"""A save holds ids, rolls and portable paths, and never a position or a generator's state."""

import json
import os
import sys

import pytest

from rulekeep.hosts.cli.output import quoted
from rulekeep.play.setup import pack_named_in

DOORS = """
    kind Door in doors:
        name: text
    question door() -> Door:
        for one in doors:
            option one
    rule campaign() -> text:
        let first_door = ask door()
        let luck = roll d1000000
        let second_door = ask door()
        return "{first_door.id} {luck.total} {second_door.id}"
    """


@pytest.fixture
def doors(make_pack, rulekeep, tmp_path):
    """A game saved after the answer `blue` and a roll, and a way to go on with other doors."""

    def play(content, typed, *options):
        pack = make_pack({"a.rules": DOORS, "a.yaml": f"doors: {{{content}}}"})
        played = rulekeep("play", "-p", pack, "--save", tmp_path / "save", *options, input=typed)
        assert played.exit_code == 0, played.output
        return json.loads((tmp_path / "save").read_text("utf-8"))

    saved = play("red: {name: Red}, blue: {name: Blue}", "2\n", "--seed", 1)
    [face] = [one["face"] for one in saved["tail"] if "face" in one]
    return play, saved, f"blue {face} red"


def test_a_new_choice_breaks_no_save(doors):
    """inkle/inky 253."""
    play, _, expected = doors
    content = "green: {name: Green}, red: {name: Red}, blue: {name: Blue}"
    assert play(content, "2\n")["result"] == expected


def test_a_save_holds_its_rolls_whatever_the_generator_would_give(doors, tmp_path):
    """pokemon-showdown 10806."""
    play, saved, expected = doors
    (tmp_path / "save").write_text(json.dumps(saved | {"seed": 2}), "utf-8")
    assert play("red: {name: Red}, blue: {name: Blue}", "1\n")["result"] == expected


def test_windows_paths(monkeypatch, tmp_path):
    def across_drives(*_):
        raise ValueError

    monkeypatch.setattr(os.path, "relpath", across_drives)
    assert pack_named_in(tmp_path, "./mod") == (tmp_path / "mod").resolve()
    monkeypatch.setattr(sys, "platform", "win32")
    assert [quoted(r"C:\games\s.json"), quoted("my game")] == [r"C:\games\s.json", '"my game"']


def test_a_translation_changes_no_id(doors):
    """foundryvtt/pf2e 22156."""
    play, _, expected = doors
    assert play("red: {name: Rouge}, blue: {name: Bleue}", "1\n")["result"] == expected
