"""A small game to play, away from the saves and the terminal settings of whoever tests."""

import shutil
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[1] / "play" / "fixtures"


@pytest.fixture
def surroundings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RULEKEEP_SAVES", str(tmp_path / "autosaves"))
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("FORCE_COLOR", "NO_COLOR", "LC_ALL", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def vault(tmp_path, surroundings):
    """A copy of the small game, which a test may edit."""
    return Path(shutil.copytree(FIXTURES / "vault", tmp_path / "vault"))


@pytest.fixture
def edit(vault):
    def replace(name, old, new):
        text = (vault / name).read_text("utf-8")
        assert old in text
        (vault / name).write_text(text.replace(old, new), "utf-8")

    return replace


@pytest.fixture
def play(rulekeep, vault):
    """Plays the small game through a pipe, each text being a line that the player types."""

    def run(*typed, options=(), pack=vault):
        lines = "".join(f"{line}\n" for line in typed)
        return rulekeep("play", "-p", pack, "--seed", 3, *options, input=lines)

    return run
