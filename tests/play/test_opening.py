"""Which game `play` opens, with which packs, and which files it will write over."""

import json
import shutil
from pathlib import Path

import pytest

import rulekeep as api
from rulekeep.hosts.terminal import opening

SAVE = ("--save", "game.json")


@pytest.fixture
def mods(make_pack, vault):
    for name in "ab":
        make_pack({"m.rules": f'command {name}_word:\n    say "{name} one"'}, name, ["vault"])


@pytest.fixture
def resume(rulekeep, play, mods):
    """Resumes a game that was saved with the mod `a`."""
    play("hall", options=SAVE, pack="a")
    return lambda *options, typed="": rulekeep("play", *SAVE, *options, input=typed)


def saved_packs():
    return json.loads(Path("game.json").read_bytes())["packs"]


def test_a_pack_is_added_to_those_of_the_save(resume):
    shown = resume("-p", "b", typed="a_word\nb_word\n").output
    assert "a one" in shown and "b one" in shown
    assert saved_packs() == ["./a", "./b"]
    assert not Path("game.json.1.bak").exists()


@pytest.mark.parametrize("put", [shutil.copytree, shutil.move])
def test_a_pack_of_the_same_name_takes_the_saved_ones_place(resume, put):
    put("a", "newer")
    Path("newer/m.rules").write_text('command a_word:\n    say "a two"')
    assert "a two" in resume("-p", "newer", typed="a_word\n").output
    assert saved_packs() == ["./newer"]


def test_a_mod_is_dropped_only_when_that_is_asked_for(resume):
    before = Path("game.json").read_bytes()
    shutil.rmtree("a")
    assert "needs the pack `./a`" in resume("-p", "b").stderr
    assert "needs the pack `./a`" in resume("-p", "vault").stderr
    assert "goes on without" in resume("-p", "vault", "--without", "a").output
    assert Path("game.json.1.bak").read_bytes() == before


def test_the_game_stays_when_the_mod_that_required_it_is_dropped(resume):
    assert "What does Kit use?" in resume("--without", "a").output
    assert saved_packs() == ["./vault"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--seed", 4], "keeps its own seed"),
        (["--start", "landing()"], "keeps its own start"),
        (["--set", "rooms.hall.visits=0"], "the save holds `rooms.hall.visits`"),
        (["--without", "b"], "has no pack called `b`"),
        (["--without", "vault"], "the other packs need it"),
    ],
)
def test_an_option_that_cannot_take_effect_is_refused(resume, options, reason):
    before = Path("game.json").read_bytes()
    refused = resume(*options)
    assert refused.exit_code == 2 and reason in " ".join(refused.stderr.split())
    assert Path("game.json").read_bytes() == before


def test_a_policy_is_refused_after_a_script_that_ends_the_game(play):
    play(options=["--policy", "steady", "--record", "all.yaml"])
    refused = play(options=["--script", "all.yaml", "--policy", "steady"])
    assert refused.exit_code == 2 and "nothing to answer" in refused.stderr


def test_a_finished_games_autosave_is_kept(rulekeep, vault, monkeypatch):
    monkeypatch.setattr(opening, "is_attended", lambda: True)
    assert "The end" in rulekeep("play", "-p", vault, input="home\n").output
    finished = Path("autosaves/vault/1.json").read_bytes()
    rulekeep("play", "-p", vault, input="hall\n")
    assert Path("autosaves/vault/1.json").read_bytes() == finished
    assert Path("autosaves/vault/2.json").exists()


def test_only_a_file_of_the_same_kind_is_replaced(play, vault):
    play("hall", options=[*SAVE, "--record", "game.yaml"])
    before = {name: Path(name).read_bytes() for name in ("game.json", "game.yaml")}
    assert "is not a recording" in play("hall", options=["--record", "game.json"]).stderr
    assert "is not a save" in play("hall", options=["--save", "game.yaml"]).stderr
    assert "is not a save" in play("save game.yaml", "yes").stdout
    with pytest.raises(OSError, match="is not a recording"):
        api.load(vault).play().record("game.json")
    assert {name: Path(name).read_bytes() for name in before} == before


def test_a_program_that_is_given_notices_is_given_the_old_save(vault, mods):
    save = api.load("a").play(seed=1).save()
    assert api.load("a").resume(save).old_save is None
    assert api.load(vault).resume(save).old_save == save
