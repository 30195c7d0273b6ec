"""The bundled packs' own tests, written in the language, which show that the games are right."""

from pathlib import Path

import pytest

GAMES = ["heros-gambit", "smash-and-flash", "tales-and-tails"]
SLICE = Path(__file__).parents[2] / "examples" / "games" / "d20-slice"


@pytest.mark.parametrize("pack", [*GAMES, "quests", SLICE], ids=lambda pack: Path(pack).name)
def test_a_pack_passes_its_own_tests(rulekeep, pack):
    done = rulekeep("test", pack, *(["--fail-under", 95] if pack in GAMES else []))
    assert done.exit_code == 0, done.output
