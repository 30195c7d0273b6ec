"""What designers write: the same YAML, with the same tests, in every game."""

import shutil
from pathlib import Path

import pytest

from rulekeep import loading

ROOT = Path(__file__).parents[2]
VOCABULARY = Path(__file__).parent / "vocabulary"
GAMES = {
    "d20-slice": ["shared"],
    "heros-gambit": ["shared", "ground", "fights"],
    "tales-and-tails": ["shared", "ground"],
    "smash-and-flash": ["shared", "ground"],
}


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_vocabulary_works(game, make_pack, rulekeep):
    paths = [path for folder in GAMES[game] for path in (VOCABULARY / folder).iterdir()]
    paths += (VOCABULARY / "games").glob(f"{game}.*")
    mod = make_pack({path.name: path.read_bytes() for path in paths}, requires=[game])
    if game not in loading.bundled_names():  # A pack is also sought beside one that requires it.
        shutil.copytree(ROOT / "examples" / "games" / game, mod.parent / game)
    done = rulekeep("test", mod)
    assert done.exit_code == 0, done.output
